//! Stack allocations, and the places where one would pile up or be shared.

use passlab_ir::interfaces::{Point, RegionBranch};
use passlab_ir::{Block, Op, Region, Traits};
use rustc_hash::FxHashSet;

/// Marks an op that takes room on the stack. Once loops are lowered, only a return or an explicit scope frees that.
pub struct StackSlot;

/// Marks a loop whose iterations may run at the same time.
pub struct Concurrent;

/// The stack allocations in a function's body that last until it returns.
pub fn lasting_slots(body: Region<'_>) -> Vec<Op<'_>> {
    let mut slots = Vec::new();
    let mut walk = body.walk();
    while let Some(op) = walk.next() {
        if op.interface::<StackSlot>().is_some() {
            slots.push(op);
        } else if op.has(Traits::ALLOCATION_SCOPE) && !op.has(Traits::LOOP) {
            walk.skip_regions();
        }
    }
    slots
}

/// Whether several runs of an op's regions may overlap in time. That is so for one that runs them in its own way, as a
/// structured op does for each element.
pub fn is_concurrent(op: Op<'_>) -> bool {
    let is_opaque = op.interface::<RegionBranch>().is_none() && !op.has(Traits::LOOP);
    op.interface::<Concurrent>().is_some() || (is_opaque && !op.might_have(Traits::ISOLATED_FROM_ABOVE))
}

/// Whether a block may run more than once in one run of its function.
pub fn may_repeat(block: Block<'_>) -> bool {
    let mut blocks = std::iter::successors(Some(block), |block| block.parent_op()?.block());
    blocks.any(|block| is_on_cycle(block) || block.region().is_some_and(is_repeated_by_owner))
}

fn is_on_cycle(block: Block<'_>) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![block];
    while let Some(next) = pending.pop() {
        pending.extend(next.successors().filter(|successor| seen.insert(successor.id())));
    }
    seen.contains(&block.id())
}

fn is_repeated_by_owner(region: Region<'_>) -> bool {
    let Some(owner) = region.parent_op() else { return false };
    let leads_back = |branch: &RegionBranch| {
        let start = Point::Region(region.index());
        let mut seen = FxHashSet::default();
        let mut pending = vec![start];
        while let Some(point) = pending.pop() {
            let successors = (branch.successors)(owner, point).into_iter();
            pending.extend(successors.filter(|&next| next != Point::Parent && seen.insert(next)));
        }
        seen.contains(&start)
    };
    owner.has(Traits::LOOP) || is_concurrent(owner) || owner.interface::<RegionBranch>().is_some_and(leads_back)
}
