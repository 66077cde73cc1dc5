//! Giving successive iterations of a loop their own copies of a buffer.

use passlab_core::arith;
use passlab_core::indexing::mixed;
use passlab_core::memref::{Alloc, CopyOp, Dealloc, build_subview, subview_type};
use passlab_core::scf;
use passlab_ir::{AffineExpr, AffineMap, Dominance, FoldResult, Op, OpId, Position, Rewriter, Traits, Type, Value};
use passlab_loops::affine::{self, composed_apply_op};
use passlab_structured::tensor::leading_slice;

use super::retype::{replace_buffer, view_types};
use crate::structured::number;

fn loop_around(op: Op<'_>) -> Option<Op<'_>> {
    op.ancestors().skip(1).find(|outer| outer.has(Traits::LOOP))
}

pub fn is_only_used_in_loops(alloc: Op<'_>) -> bool {
    alloc.users().all(|user| user.is(&Dealloc) || loop_around(user).is_some())
}

/// The loop in which each iteration starts afresh with the buffer.
fn owning_loop(alloc: Op<'_>, trusts_script: bool) -> Option<Op<'_>> {
    let dominance = Dominance::new(alloc.body());
    alloc.users().filter(|user| !user.is(&Dealloc)).find_map(|user| {
        let around = loop_around(user).filter(|around| !around.is_ancestor_of(alloc))?;
        let is_inside = |other: Op<'_>| other.is(&Dealloc) || (other != around && around.is_ancestor_of(other));
        let overwrites = user.cast::<CopyOp>().is_some_and(|copy| copy.target() == alloc.result(0));
        let comes_first = || overwrites && alloc.users().all(|other| dominance.dominates(user, other));
        ((trusts_script || comes_first()) && alloc.users().all(is_inside)).then_some(around)
    })
}

/// A loop's variable, its start and its step.
fn counter(around: Op<'_>) -> Option<(Value<'_>, [FoldResult; 2])> {
    if let Some(counted) = around.cast::<scf::For>() {
        return Some((counted.induction_variable(), [counted.lower_bound().into(), counted.step().into()]));
    }
    if let Some(counted) = around.cast::<affine::For>() {
        return Some((counted.variable(), [number(counted.lower_bound().map.as_constant()?), number(counted.step())]));
    }
    let counted = around.cast::<scf::Forall>()?;
    let [lower, _, step] = counted.ranges();
    Some((counted.induction_variables().only()?, [lower[0], step[0]]))
}

/// Gives the allocation that has `factor` copies.
pub fn multibuffer(rewriter: &mut Rewriter<'_>, id: OpId, factor: i64, trusts_script: bool) -> Option<OpId> {
    let alloc = rewriter.op(id).cast::<Alloc>().filter(|alloc| alloc.symbols().is_empty())?;
    let (variable, range) = counter(owning_loop(alloc.op, trusts_script)?).filter(|(it, _)| it.ty().is_index())?;
    let block = variable.argument_of()?.id();
    let variable = variable.id();
    let old = alloc.memref();
    let shape = old.ty().shape()?;
    let ty = Type::memref(&[&[factor], shape].concat(), old.ty().element()?, None, old.ty().memory_space());
    let mut slice = leading_slice([vec![number(1)], mixed(shape, alloc.dynamic_sizes())].concat());
    slice.offsets[0] = variable.into();
    let dropped: Vec<_> = (0..=shape.len()).map(|at| at == 0).collect();
    let view_type = subview_type(ty, &slice, &dropped)?;
    let views = view_types(old, view_type)?;
    let frees: Vec<_> = alloc.users().filter(|user| user.is(&Dealloc)).map(Op::id).collect();
    let sizes = alloc.dynamic_sizes().ids();
    let old = old.id();

    let new = rewriter.at(id).build_like(id).operands(&sizes).operands(&[]).result(ty).finish();
    let whole = rewriter.op(new).result(0).id();
    rewriter.go_to(Position::Start(block));
    let [start, step] = range.map(|entry| arith::value_of(rewriter, entry, Type::INDEX).into());
    let turn = (AffineExpr::dim(0) - AffineExpr::dim(1)).floor_div(AffineExpr::dim(2)).modulo(factor);
    slice.offsets[0] =
        composed_apply_op(rewriter, &AffineMap::new(3, 0, vec![turn]), &[variable.into(), start, step]).into();
    let view = build_subview(rewriter, whole, &slice, view_type).value();
    frees.into_iter().for_each(|free| rewriter.set_operand(free, 0, whole));
    replace_buffer(rewriter, old, view, &views);
    rewriter.erase_op(id);
    Some(new)
}
