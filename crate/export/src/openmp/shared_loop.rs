//! `omp.wsloop`: the iterations are numbered in a row, and each thread runs one stretch of them.

use passlab_ir::{OpId, Position, Type, ValueId};
use passlab_llvm::llvm::intrinsics::{StackRestore, StackSave};
use passlab_llvm::llvm::types::pointer;
use passlab_llvm::llvm::{Add, CondBr, IntPredicate, Mul, SExt, Sub, Trunc, UDiv, URem};
use passlab_llvm::passes::to_llvm::Emitter;
use passlab_parallel::omp::{LoopNest, Wsloop, Yield};

use super::Lowering;
use super::reduction::{jump, next_block, redirect};

/// The runtime's number for one equal stretch for each thread.
const STATIC_SCHEDULE: i64 = 34;

/// One loop of a nest, in 64 bits.
struct Range {
    lower: ValueId,
    step: ValueId,
    trips: ValueId,
}

impl Range {
    fn new(emit: &mut Emitter<'_, '_>, bounds: [ValueId; 3], is_inclusive: bool) -> Self {
        let [lower, upper, step] =
            bounds.map(|it| if emit.type_of(it) == Type::I64 { it } else { emit.make(&SExt, &[it], Type::I64) });
        let [zero, one] = [0, 1].map(|number| emit.integer(Type::I64, number));
        let falls = emit.compare(IntPredicate::Slt, step, zero);
        let negated = emit.binary(&Sub, zero, step);
        let [least, most, stride] =
            [[upper, lower], [lower, upper], [negated, step]].map(|[down, up]| emit.select(falls, down, up));
        let is_empty = emit.compare(if is_inclusive { IntPredicate::Slt } else { IntPredicate::Sle }, most, least);
        let length = emit.binary(&Sub, most, least);
        let reach = if is_inclusive { length } else { emit.binary(&Sub, length, one) };
        let later = emit.binary(&UDiv, reach, stride);
        let trips = emit.binary(&Add, later, one);
        Self { lower, step, trips: emit.select(is_empty, zero, trips) }
    }
}

fn product(emit: &mut Emitter<'_, '_>, first: ValueId, ranges: &[Range]) -> ValueId {
    ranges.iter().fold(first, |product, range| emit.binary(&Mul, product, range.trips))
}

impl Lowering<'_> {
    /// Leaves the op empty, at the start of the block that follows the loop.
    pub(super) fn share_loop(&mut self, emit: &mut Emitter<'_, '_>, op: OpId) {
        let waits = emit.view::<Wsloop>(op).nowait().is_none();
        let nest =
            emit.op(op).region(0).ops().find_map(|inner| inner.cast::<LoopNest>()).expect("the clauses were checked");
        let [lowers, uppers, steps] = [0, 1, 2].map(|group| nest.operand_group(group).ids());
        let (shared, is_inclusive) = (nest.collapse_num_loops() as usize, nest.loop_inclusive().is_some());
        let (work, blocks) = (nest.region().id(), nest.region().block_ids());
        let (before, _) = emit.resolve(Position::Before(op));
        let after = emit.split_block(Position::Before(op));
        emit.go_to(Position::End(before));
        let stack = emit.make(&StackSave, &[], pointer(0));
        let copies = self.start_reductions(emit, op);
        let ranges: Vec<_> =
            (0..steps.len()).map(|at| Range::new(emit, [lowers[at], uppers[at], steps[at]], is_inclusive)).collect();
        let [start, end] =
            self.own_stretch(emit, &ranges[..shared]).map(|bound| product(emit, bound, &ranges[shared..]));

        let exit = next_block(emit, &[]);
        let latch = next_block(emit, &[]);
        let trip = next_block(emit, &[]);
        let head = next_block(emit, &[Type::I64]);
        let number = emit.block(head).argument(0).id();
        jump(emit, head, &[start]);
        emit.go_to(Position::End(head));
        let goes_on = emit.compare(IntPredicate::Slt, number, end);
        CondBr::builder(emit).condition(goes_on).true_dest(trip).false_dest(exit).create();

        emit.go_to(Position::End(trip));
        let counters = counters_at(emit, number, &ranges, emit.type_of(steps[0]));
        jump(emit, blocks[0], &counters);
        let region = emit.block(latch).region().expect("the block is in a region").id();
        emit.inline_region(work, region, Some(latch));
        redirect(emit, &blocks, &Yield, latch);

        emit.go_to(Position::End(latch));
        let one = emit.integer(Type::I64, 1);
        let next = emit.binary(&Add, number, one);
        jump(emit, head, &[next]);

        emit.go_to(Position::End(exit));
        self.runtime.call(emit, "__kmpc_for_static_fini", &[]);
        self.finish_reductions(emit, &copies);
        if waits {
            self.runtime.call(emit, "__kmpc_barrier", &[]);
        }
        emit.build(&StackRestore).operand(stack).finish();
        jump(emit, after, &[]);
    }

    /// The number of this thread's first iteration, and the one after its last.
    fn own_stretch(&mut self, emit: &mut Emitter<'_, '_>, ranges: &[Range]) -> [ValueId; 2] {
        let [zero, one] = [0, 1].map(|number| emit.integer(Type::I64, number));
        let total = product(emit, ranges[0].trips, &ranges[1..]);
        let last = emit.binary(&Sub, total, one);
        let [schedule, no] = [STATIC_SCHEDULE, 0].map(|number| emit.integer(Type::I32, number));
        let [has_last, first, last, stride] = [no, zero, last, one].map(|value| emit.spill(value));
        self.runtime.call(emit, "__kmpc_for_static_init_8", &[schedule, has_last, first, last, stride, one, zero]);
        let [first, last] = [first, last].map(|address| emit.load(address, Type::I64));
        [first, emit.binary(&Add, last, one)]
    }
}

/// The induction variables in the iteration of this number.
fn counters_at(emit: &mut Emitter<'_, '_>, number: ValueId, ranges: &[Range], ty: Type) -> Vec<ValueId> {
    let mut rest = number;
    let mut counters = Vec::new();
    for (depth, range) in ranges.iter().enumerate().rev() {
        let mut trip = rest;
        if depth > 0 {
            trip = emit.binary(&URem, rest, range.trips);
            rest = emit.binary(&UDiv, rest, range.trips);
        }
        let distance = emit.binary(&Mul, trip, range.step);
        let counter = emit.binary(&Add, range.lower, distance);
        counters.insert(0, if ty == Type::I64 { counter } else { emit.make(&Trunc, &[counter], ty) });
    }
    counters
}
