//! `omp.parallel`: its region becomes a function, which the runtime calls on each thread.

use passlab_ir::{Body, Mapping, Name, Op, OpId, OpState, Position, Rewriter, Type, Types, Value, ValueId};
use passlab_llvm::llvm::intrinsics::{StackRestore, StackSave};
use passlab_llvm::llvm::types::{function, pointer, structure};
use passlab_llvm::llvm::{Func, Linkage, Return, Trunc, ZExt};
use passlab_llvm::passes::to_llvm::{Emitter, LlvmTypes};
use passlab_parallel::omp::{Parallel, Terminator};
use passlab_parallel::passes::outline::captured_values;

use super::Lowering;
use super::reduction::{jump, next_block, redirect};

/// A constant or the address of a symbol is made again, rather than passed.
fn remade_by(value: Value<'_>) -> Option<Op<'_>> {
    value.defining_op().filter(|op| op.operands().is_empty() && op.is_pure())
}

impl Lowering<'_> {
    /// Starts the team ahead of the op, and gives the function.
    pub(super) fn fork(&mut self, emit: &mut Emitter<'_, '_>, op: OpId) -> Body {
        self.complete_region(emit, op);
        let captured = captured_values(emit.op(op));
        let passed: Vec<_> =
            captured.iter().filter(|&&value| remade_by(value).is_none()).map(|value| value.id()).collect();
        let frame = structure(&passed.iter().map(|&value| emit.type_of(value)).collect::<Types>());
        let name = self.unused_name(emit.root());
        let outlined = self.outline(emit.op(op), name, &captured, frame);

        emit.at(op);
        if let Some(count) = team_size(emit, op) {
            self.runtime.call(emit, "__kmpc_push_num_threads", &[count]);
        }
        let stack = emit.make(&StackSave, &[], pointer(0));
        let values = emit.structure(frame, &passed);
        let address = emit.spill(values);
        self.runtime.fork(emit, name, address);
        emit.build(&StackRestore).operand(stack).finish();
        outlined
    }

    /// Gives the region a first block that starts its reductions, and a last one that finishes them and returns.
    fn complete_region(&mut self, emit: &mut Emitter<'_, '_>, op: OpId) {
        let region = emit.op(op).region(0).id();
        let blocks = emit.region(region).block_ids();
        // The first block is still the old one while the reductions look for their arguments.
        let start = emit.create_block(region, None, &[]);
        emit.go_to(Position::End(start));
        let copies = self.start_reductions(emit, op);
        emit.silently().erase_arguments(blocks[0], |argument| argument.is_unused());
        jump(emit, blocks[0], &[]);
        let end = next_block(emit, &[]);
        redirect(emit, &blocks, &Terminator, end);
        blocks.iter().for_each(|&block| emit.silently().place_block(block, region, Some(end)));
        emit.go_to(Position::End(end));
        self.finish_reductions(emit, &copies);
        Return::builder(emit).create();
    }

    fn unused_name(&mut self, host: Op<'_>) -> Name {
        let host = host.symbol_name().unwrap_or_else(|| Name::new(""));
        let mut names = (self.names.len()..).map(|number| Name::new(&format!("{host}..omp_par.{number}")));
        let name = names.find(|&name| self.symbols.get(name).is_none() && !self.names.contains(&name));
        let name = name.expect("the numbers do not end");
        self.names.insert(name);
        name
    }

    /// The function takes two pointers from the runtime, and then one to a `frame` of the values that are passed.
    fn outline(&mut self, op: Op<'_>, name: Name, captured: &[Value<'_>], frame: Type) -> Body {
        let inputs = [pointer(0); 3];
        let mut body = Body::default();
        let region = body.create_region();
        let state = OpState { regions: [region][..].into(), ..OpState::new(&Func) }.with(Func::key().sym_name(), name);
        let state = state.with(Func::key().function_type(), function(None, &inputs, false));
        body.create_root(&state.with(Func::key().linkage(), Linkage::Internal));

        let mut rewriter = Rewriter::new(&mut body);
        let emit = &mut Emitter::new(&mut rewriter, LlvmTypes::new(0));
        let entry = emit.create_block(region, None, &inputs);
        emit.go_to(Position::End(entry));
        let values = emit.load(emit.block(entry).argument(2).id(), frame);
        let mut mapping = Mapping::default();
        let mut field = 0;
        for &value in captured {
            if let Some(maker) = remade_by(value) {
                let copy = emit.silently().clone_op(Some(op.body()), maker.id(), &mut mapping);
                emit.silently().place_op(copy, Position::End(entry));
            } else {
                mapping.values.insert(value.id(), emit.extract(values, &[field]));
                field += 1;
            }
        }
        emit.silently().clone_region(Some(op.body()), op.region(0).id(), region, None, &mut mapping);
        let first = emit.region(region).block_ids()[1];
        jump(emit, first, &[]);

        let origin = Some(op.reference());
        self.origins.extend(body.root().walk().map(|new| (new.reference(), origin)));
        let copies = body.region(region).blocks().skip(1).flat_map(|block| block.walk());
        self.origins.extend(copies.zip(op.region(0).walk()).map(|(new, old)| (new.reference(), Some(old.reference()))));
        body
    }
}

/// The number of threads that the op asks for, as an `i32`. Zero leaves that to the runtime.
fn team_size(emit: &mut Emitter<'_, '_>, op: OpId) -> Option<ValueId> {
    let view = emit.view::<Parallel>(op);
    let [count, condition] = [view.num_threads(), view.condition()].map(|value| value.map(Value::id));
    let count = count.map(|count| match emit.type_of(count).width() {
        Some(32) => count,
        width => emit.make(if width < Some(32) { &ZExt } else { &Trunc }, &[count], Type::I32),
    });
    let Some(condition) = condition else { return count };
    let [any, one] = [0, 1].map(|number| emit.integer(Type::I32, number));
    Some(emit.select(condition, count.unwrap_or(any), one))
}
