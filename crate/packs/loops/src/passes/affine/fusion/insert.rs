//! Putting a slice into its host.

use passlab_ir::{BlockId, Mapping, Op, OpId, Position, Rewriter};
use rustc_hash::FxHashSet;

use super::slice::Slice;
use crate::affine::{For, loop_of_variable};
use crate::passes::affine::analysis::TripCount;
use crate::passes::affine::unroll::inline_if_single;

/// Copies the guest to a position in the body of the slice's host loop, with the slice's bounds, and dissolves its loops
/// that then run once. Gives the host loop, which is a new op if it took over the carried values of `reductions`.
pub fn insert_slice(
    rewriter: &mut Rewriter<'_>,
    guest: OpId,
    slice: &Slice,
    position: impl FnOnce(BlockId) -> Position,
    reductions: &[OpId],
) -> OpId {
    let mut host = slice.host;
    let position = position(rewriter.view::<For>(host).loop_body().id());
    let mut mapping = Mapping::default();
    rewriter.go_to(position).clone_op(guest, &mut mapping);
    let copy_of = |rewriter: &Rewriter<'_>, op: OpId| {
        let variable = mapping.values.get(&rewriter.view::<For>(op).variable().id())?;
        loop_of_variable(rewriter.value(*variable)).map(|copy| copy.id())
    };
    for cut in slice.cuts.iter().filter(|cut| !cut.is_whole()) {
        if let Some(copy) = copy_of(rewriter, cut.op) {
            let [lower, upper] = slice.bounds(cut).map(|bound| bound.canonical(rewriter));
            For::set_lower_bound(rewriter.silently(), copy, &lower);
            For::set_upper_bound(rewriter.silently(), copy, &upper);
        }
    }
    let loops = slice.cuts.iter().map(|cut| cut.op).chain(slice.branches.iter().copied());
    for (op, copy) in loops.filter_map(|op| Some((op, copy_of(rewriter, op)?))).collect::<Vec<_>>() {
        let view = rewriter.view::<For>(copy);
        let is_direct = view.parent_op().map(Op::id) == Some(host) && TripCount::constant_of(view) == Some(1);
        match reductions.contains(&op) && is_direct {
            true => host = merge_reduction(rewriter, copy, host),
            false => inline_if_single(rewriter, copy),
        }
    }
    host
}

/// The ops that use the results of an op, directly or not.
pub fn dependents(op: Op<'_>) -> Vec<Op<'_>> {
    let mut found = FxHashSet::from_iter([op.id()]);
    let uses_found = |found: &FxHashSet<OpId>, next: Op<'_>| {
        next.walk().flat_map(Op::operands).filter_map(|it| it.defining_op()).any(|maker| found.contains(&maker.id()))
    };
    let later = std::iter::successors(op.next(), |op| op.next());
    later.filter(|&next| uses_found(&found, next) && found.insert(next.id())).collect()
}

/// Has the host carry the values of a loop in its body that runs once. What used their final values moves after it.
fn merge_reduction(rewriter: &mut Rewriter<'_>, op: OpId, host: OpId) -> OpId {
    let (inner, outer) = (rewriter.view::<For>(op), rewriter.view::<For>(host));
    let users: Vec<_> = dependents(*inner).into_iter().map(Op::id).collect();
    let (inner_body, outer_body) = (inner.loop_body().id(), outer.loop_body().id());
    let (yielded, terminator) = (inner.terminator().id(), outer.terminator().id());
    let inits = [outer.inits().ids(), inner.inits().ids()].concat();
    let old_results = [outer.results().ids(), inner.results().ids()].concat();
    let types: Vec<_> = inits.iter().map(|&init| rewriter.value(init).ty()).collect();
    let (lower, upper, step, kept) = (outer.lower_bound(), outer.upper_bound(), outer.step(), outer.results().len());
    let (old_region, location) = (outer.region(0).id(), outer.location());
    let mut arguments = vec![outer.variable().id()];

    arguments.extend(types[kept..].iter().map(|&ty| rewriter.silently().add_argument(outer_body, ty, location)));
    let region = rewriter.silently().create_region();
    rewriter.inline_region(old_region, region, None);
    let merged = For::builder(rewriter.at(host))
        .lower_bound_map(&lower.map)
        .lower_bound_operands(&lower.operands)
        .upper_bound_map(&upper.map)
        .upper_bound_operands(&upper.operands)
        .inits(&inits)
        .outputs(&types)
        .step(step)
        .loop_region(region)
        .create();
    for (&old, new) in old_results.iter().zip(rewriter.op(merged).results().ids()) {
        rewriter.replace_all_uses(old, new);
    }
    users.iter().rev().for_each(|&user| rewriter.move_op(user, Position::After(merged)));
    rewriter.inline_block(inner_body, Position::Before(op), &arguments);
    let values = [terminator, yielded].map(|op| rewriter.op(op).operands().ids()).concat();
    rewriter.set_operands(terminator, &values);
    [yielded, op, host].into_iter().for_each(|op| rewriter.erase_op(op));
    merged
}
