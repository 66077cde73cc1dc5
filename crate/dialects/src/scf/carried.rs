//! Tensors that an `scf.for` carries.

use passlab_ir::*;

use super::For;
use super::conditional::replace_yield;
use crate::region_branch::rebuild;
use crate::tensor::{before_forgetting, cast_to};

/// The loop carries a tensor from before a cast that forgot its sizes, and casts it for the body and for the result.
pub fn absorb_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let for_op = rewriter.view::<For>(op);
    let (at, source) = for_op.inits().zip(for_op.results()).find_map(|(init, result)| {
        let source = before_forgetting(init).filter(|source| source.ty() != init.ty() && result.has_one_use())?;
        Some((result.index(), source))
    })?;
    let (coarse, fine, argument) = (for_op.result(at).ty(), source.ty(), for_op.carried().at(at).id());
    let (block, end, mut state) = (for_op.loop_body().id(), for_op.yield_op().id(), OpState::like(for_op.op));
    (state.operands[3 + at], state.result_types[at]) = (source.id(), fine);
    let new = rebuild(rewriter, op, state);

    rewriter.silently().set_type(argument, fine);
    let inside = cast_to(rewriter.go_to(Position::Start(block)), argument, coarse);
    rewriter.replace_uses_if(argument, inside, &|used| used.op.results().all(|result| result.id() != inside));
    let mut yielded = rewriter.op(end).operands().ids();
    yielded[at] = cast_to(rewriter.go_to(Position::Before(end)), yielded[at], fine);
    replace_yield(rewriter, end, &yielded);

    let mut results = rewriter.op(new).results().ids();
    results[at] = cast_to(rewriter.at(op), results[at], coarse);
    rewriter.replace_op(op, &results);
    Some(())
}
