//! Turning small allocations on the heap into ones on the stack, and freeing the others early.

use passlab_core::memref::{Alloc, Alloca, Rank};
use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::interfaces::Point;
use passlab_ir::{Body, EffectKind, Op, OpState, Position, Rewriter, RuleKind, Traits, ValueId};

use super::{freeing_ops, has_known_control_flow, is_loop};
use crate::departures::PROMOTE_FREED;
use crate::flow::{Flow, has_effect_on, is_allocation};

pub struct Limits {
    pub bytes: u32,
    /// For a buffer whose dynamic sizes are all ranks.
    pub rank: u32,
}

pub fn promote(body: &mut Body, limits: &Limits) {
    let flow = Flow::of(body);
    let is_promoted = |&op: &Op<'_>| {
        let is_freed = || op.users().any(|user| has_effect_on(user, EffectKind::Free, op.result(0)));
        if !op.is(&Alloc) || !is_small(op, limits) || is_freed() {
            return false;
        }
        let aliases = flow.aliases(op.result(0).id());
        if !stays_in_scope(op, &aliases) {
            return false;
        }
        let is_safe = freeing_ops(op.body(), &aliases).is_empty();
        if !is_safe {
            op.depart(&PROMOTE_FREED);
        }
        is_safe
    };
    for op in body.root().walk().filter(is_promoted).map(Op::id).collect::<Vec<_>>() {
        body.begin_rule(RuleKind::Step, "promote to stack", op);
        let state = OpState { def: &Alloca, ..OpState::like(body.op(op)) };
        let mut rewriter = Rewriter::new(body);
        let new = rewriter.at(op).create(state);
        rewriter.replace_op_with(op, new);
    }
}

fn is_small(op: Op<'_>, limits: &Limits) -> bool {
    let ty = op.result(0).ty();
    if !ty.has_static_shape() {
        let are_ranks = op.operands().all(|size| size.defined_by::<Rank>().is_some());
        return are_ranks && ty.rank().is_some_and(|rank| rank <= limits.rank as usize);
    }
    let element = ty.element_or_self();
    let each = element.width().map(u64::from).or_else(|| DataLayout::at(op).size(element)?.checked_mul(8));
    let bits = ty.element_count().zip(each).and_then(|(count, each)| count.checked_mul(each));
    bits.is_some_and(|bits| bits <= 8 * u64::from(limits.bytes))
}

/// Whether the stack frame that the buffer would be in lasts as long as its aliases do.
fn stays_in_scope(op: Op<'_>, aliases: &[ValueId]) -> bool {
    for region in std::iter::successors(op.parent_region(), |region| region.parent_region()) {
        let Some(holder) = region.parent_op() else { break };
        let leaves = |user: Op<'_>| {
            user.parent_region() == Some(region) && user.forwarded_out_of_region(Point::Parent).is_some()
        };
        if holder.has(Traits::ALLOCATION_SCOPE) {
            return !aliases.iter().any(|&alias| op.body().value(alias).users().any(leaves));
        }
        if is_loop(holder) || !has_known_control_flow(holder) {
            break;
        }
    }
    false
}

/// Moves the op that frees a buffer up to just after the last use of that, where it is in the allocation's block.
pub fn free_early(body: &mut Body) {
    let flow = Flow::of(body);
    let results = body.root().walk().flat_map(Op::results);
    let buffers: Vec<_> =
        results.filter(|&value| value.ty().is_memref() && is_allocation(value)).map(|it| it.id()).collect();
    for buffer in buffers {
        let [free] = freeing_ops(body, &[buffer])[..] else { continue };
        let Some(block) = body.value(buffer).parent_block().filter(|&block| free.block() == Some(block)) else {
            continue;
        };
        let users = flow.aliases(buffer).into_iter().flat_map(|alias| body.value(alias).users());
        let in_block = users.filter(|&user| user != free).filter_map(|user| block.ancestor_of(user));
        let last = in_block.reduce(|last, user| if last.is_before(user) { user } else { last });
        let is_movable = free.operands().len() == 1 && free.results().is_empty();
        if let Some(last) = last.filter(|last| is_movable && last.next().is_some_and(|next| next != free)) {
            let [free, last] = [free, last].map(Op::id);
            body.begin_rule(RuleKind::Step, "free after last use", free);
            body.place_op(free, Position::After(last));
        }
    }
}
