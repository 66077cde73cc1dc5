//! Compares two versions of an op by the identity of the ops inside it.

use passlab::ir::{Block, Body, BodyId, Op, OpRef, Region, Value};
use rustc_hash::FxHashMap;

use super::known_op;

/// `OpStatus` of web/lib/types.ts.
#[derive(Clone, Copy)]
pub enum Status {
    Same,
    Added,
    Removed,
    Changed,
    Moved,
}

/// The ops that are not the same on both sides.
#[derive(Default)]
pub struct Comparison(FxHashMap<OpRef, Status>);

impl Comparison {
    pub fn new(before: Option<Op<'_>>, after: Option<Op<'_>>) -> Self {
        let old_bodies = bodies_of(before);
        let new_bodies = bodies_of(after);
        let mut comparison = Self::default();
        for (id, &old) in &old_bodies {
            let new = new_bodies.get(id).copied();
            if !new.is_some_and(|new| std::ptr::eq(old, new)) {
                comparison.mark_missing(old, new, Status::Removed);
            }
        }
        for (id, &new) in &new_bodies {
            let old = old_bodies.get(id).copied();
            if !old.is_some_and(|old| std::ptr::eq(old, new)) {
                comparison.mark_missing(new, old, Status::Added);
                old.into_iter().for_each(|old| comparison.mark_moved(old, new));
            }
        }
        // This comes last, since a change says more than a move.
        for (id, &new) in &new_bodies {
            let Some(&old) = old_bodies.get(id).filter(|&&old| !std::ptr::eq(old, new)) else { continue };
            let changed = own_ops(new).filter(|&op| counterpart(old, op).is_some_and(|other| !is_same(other, op)));
            comparison.0.extend(changed.map(|op| (op.reference(), Status::Changed)));
        }
        comparison
    }

    pub fn status(&self, op: OpRef) -> Status {
        self.0.get(&op).copied().unwrap_or(Status::Same)
    }

    fn mark_missing(&mut self, body: &Body, other: Option<&Body>, status: Status) {
        let missing = own_ops(body).filter(|&op| other.and_then(|other| counterpart(other, op)).is_none());
        self.0.extend(missing.map(|op| (op.reference(), status)));
    }

    /// An op has moved if it is in another block, or is not among the most ops of its block that kept their order.
    fn mark_moved(&mut self, old: &Body, new: &Body) {
        for block in own_ops(new).flat_map(Op::regions).flat_map(Region::blocks) {
            let survivors = block.ops().filter_map(|op| counterpart(old, op));
            let (stayed, arrived): (Vec<_>, Vec<_>) =
                survivors.partition(|op| op.block().map(Block::id) == Some(block.id()));
            let moved = arrived.into_iter().chain(out_of_order(&stayed));
            self.0.extend(moved.map(|op| (op.reference(), Status::Moved)));
        }
    }
}

fn bodies_of(root: Option<Op<'_>>) -> FxHashMap<BodyId, &Body> {
    let mut bodies = FxHashMap::default();
    let mut pending = Vec::from_iter(root.map(|root| root.contents().body()));
    while let Some(body) = pending.pop() {
        bodies.insert(body.id(), body);
        pending.extend(body.nested_bodies().map(|(_, inner)| &**inner));
    }
    bodies
}

/// A stub is left to its own body.
fn own_ops(body: &Body) -> impl Iterator<Item = Op<'_>> {
    body.root().walk().filter(|op| !op.is_stub())
}

fn counterpart<'a>(body: &'a Body, op: Op<'_>) -> Option<Op<'a>> {
    known_op(body, op.id()).filter(|other| !other.is_erased())
}

fn is_same(old: Op<'_>, new: Op<'_>) -> bool {
    let entry_types = |op: Op<'_>| {
        op.regions().map(|region| region.entry().map(|entry| entry.arguments().types())).collect::<Vec<_>>()
    };
    old.has_same_shape_as(new)
        && old.operands().map(Value::id).eq(new.operands().map(Value::id))
        && old.successors().map(Block::id).eq(new.successors().map(Block::id))
        && entry_types(old) == entry_types(new)
}

/// The ops of one block that are left over from a longest run that is in the block's order.
fn out_of_order<'a>(ops: &[Op<'a>]) -> Vec<Op<'a>> {
    // `ends[n]` is the last op of the best run of `n + 1` ops so far.
    let mut ends = Vec::<usize>::new();
    let mut previous = Vec::with_capacity(ops.len());
    for (index, &op) in ops.iter().enumerate() {
        let length = ends.partition_point(|&end| ops[end].is_before(op));
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() { ends.push(index) } else { ends[length] = index }
    }
    let mut is_kept = vec![false; ops.len()];
    std::iter::successors(ends.last().copied(), |&index| previous[index]).for_each(|index| is_kept[index] = true);
    ops.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept).map(|(&op, _)| op).collect()
}
