//! A region that ends the stack allocations made in it.

use passlab_interfaces::stack::is_concurrent;
use passlab_ir::interfaces::{Point, RegionBranch};
use passlab_ir::text::{OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{
    ANY_TYPE, Block, Departure, Mapping, Op, OpId, OpState, Pattern, Position, Region, Rewriter, Traits, ops,
};
use smallvec::smallvec;

use super::{Alloca, DIALECT};

ops! {
    pub(super) SCOPE_OPS;

    /// Runs a region once, and then frees what that put on the stack.
    AllocaScope "memref.alloca_scope" {
        results: [outputs: ANY_TYPE[*]],
        regions: [body_region as "bodyRegion": One],
        terminator: AllocaScopeReturn,
        traits: [ALLOCATION_SCOPE, RECURSIVE_EFFECTS, NO_REGION_ARGUMENTS],
        parse: parse,
        print: print,
        patterns: [Pattern::new("AllocaScopeInliner", inline_scope), Pattern::new("AllocaScopeHoister", hoist_allocations)],
        interfaces: [RUNS_ONCE],
    }

    /// Leaves an allocation scope with its results.
    AllocaScopeReturn "memref.alloca_scope.return" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        parents: [AllocaScope],
        format: "attr-dict ($values^ `:` type($values))?",
    }
}

const RUNS_ONCE: RegionBranch = RegionBranch {
    successors: |_, from| smallvec![if from == Point::Parent { Point::Region(0) } else { Point::Parent }],
    entered: |_, _| None,
    entry_operands: |_, _| 0..0,
    inputs: |op, point| if point == Point::Parent { op.results() } else { op.results().slice(..0) },
    most_runs: |_, _, _| None,
};

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    state.result_types = parser.take_arrow_types()?;
    let region = parser.region(&[])?;
    parser.body().ensure_terminator(region, &AllocaScopeReturn, state.location);
    state.regions.push(region);
    parser.attr_dict(state)
}

fn print(printer: &mut dyn OpPrinter, scope: AllocaScope<'_>) {
    let has_results = !scope.outputs().is_empty();
    printer.text(" ");
    if has_results {
        printer.text(" -> (");
        printer.types(&scope.outputs().types());
        printer.text(")");
    }
    printer.text(" ");
    printer.region(scope.body_region(), RegionParts::NO_ARGUMENTS.with_terminators(has_results));
    printer.attr_dict(scope.op, &[]);
}

fn is_scope(op: Op<'_>) -> bool {
    op.has(Traits::ALLOCATION_SCOPE)
}

/// Whether nothing but the terminator runs after this op in its region.
fn ends_region(op: Op<'_>) -> bool {
    let block = op.parent_region().and_then(Region::only_block);
    op.next().is_some_and(|next| Some(next) == block.and_then(Block::terminator))
}

fn might_allocate_on_stack(scope: Op<'_>) -> bool {
    let mut walk = scope.region(0).walk();
    while let Some(op) = walk.next() {
        if op.is(&Alloca) || (!op.has(Traits::RECURSIVE_EFFECTS) && op.effects().is_none()) {
            return true;
        }
        if is_scope(op) {
            walk.skip_regions();
        }
    }
    false
}

/// A scope is needless if it allocates nothing, or if the scope around it ends right after it.
fn inline_scope(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let scope = rewriter.op(op);
    let is_needless = (is_scope(scope.parent_op()?) && ends_region(scope)) || !might_allocate_on_stack(scope);
    let block = scope.region(0).entry()?.id();
    is_needless.then(|| rewriter.replace_op_with_block(op, block, &[]))
}

static SHARED_SLOT: Departure = Departure {
    name: "alloca-out-of-parallel-loop",
    reference: "mlir-opt hoists a stack allocation out of a parallel loop, whose threads then share it",
};

/// Allocations move out to the scope around this one, if that ends right after it anyway.
fn hoist_allocations(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let scope = rewriter.op(op);
    let between: Vec<_> = scope.ancestors().skip(1).take_while(|&outer| !is_scope(outer)).collect();
    let outermost = *between.last().filter(|outermost| outermost.parent_op().is_some())?;
    if !ends_region(scope) || !between.into_iter().all(ends_region) {
        return None;
    }
    let can_move =
        |inner: &Op<'_>| inner.is(&Alloca) && !inner.operands().any(|size| size.is_defined_inside(outermost));
    let is_per_thread = |inner: &Op<'_>| {
        let mut left = inner.ancestors().skip(1).take_while(|&outer| outermost.is_ancestor_of(outer));
        left.any(is_concurrent)
    };
    let (private, movable): (Vec<_>, Vec<_>) = scope.walk().filter(can_move).partition(is_per_thread);
    private.into_iter().for_each(|allocation| allocation.depart_by_keeping(&SHARED_SLOT));
    let allocations: Vec<_> = movable.into_iter().map(Op::id).collect();
    let destination = outermost.id();
    for &allocation in &allocations {
        let copy = rewriter.go_to(Position::Before(destination)).clone_op(allocation, &mut Mapping::default());
        rewriter.replace_op_with(allocation, copy);
    }
    (!allocations.is_empty()).then_some(())
}
