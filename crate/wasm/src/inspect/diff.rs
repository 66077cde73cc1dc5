//! Compares two versions of an op by the identity of the ops inside it.

use std::cell::RefCell;
use std::sync::Arc;

use passlab::ir::{Block, Body, BodyId, Op, OpRef, Region, Value, on_pool};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::known_op;

/// `OpStatus` of web/lib/types.ts.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Same,
    Added,
    Removed,
    Changed,
    Moved,
}

/// How many ops have each status.
#[derive(Default, Serialize, Tsify)]
pub struct DiffTotals {
    added: usize,
    removed: usize,
    changed: usize,
    moved: usize,
}

/// For each body that differs, the status of each op.
pub struct Comparison(FxHashMap<BodyId, Statuses>);

type Statuses = Arc<Vec<Status>>;

thread_local! {
    /// Those of the last comparison, by the versions of the two bodies. The next one, after an edit, needs most again.
    static LAST: RefCell<FxHashMap<[Option<u64>; 2], Statuses>> = RefCell::default();
}

impl Comparison {
    pub fn new(before: Option<Op<'_>>, after: Option<Op<'_>>) -> Self {
        let mut old_bodies = bodies_of(before);
        let mut pairs: Vec<_> =
            bodies_of(after).into_iter().map(|(id, new)| (id, old_bodies.remove(&id), Some(new))).collect();
        pairs.extend(old_bodies.into_iter().map(|(id, old)| (id, Some(old), None)));
        pairs.retain(|(_, old, new)| old.map(std::ptr::from_ref) != new.map(std::ptr::from_ref));
        let last = LAST.take();
        let versions =
            |&(_, old, new): &(_, Option<&Body>, Option<&Body>)| [old.map(Body::version), new.map(Body::version)];
        let find = |pair| last.get(&versions(pair)).cloned().unwrap_or_else(|| Arc::new(statuses(pair.1, pair.2)));
        let found: Vec<_> = on_pool(|| pairs.par_iter().map(find).collect());
        LAST.set(pairs.iter().map(versions).zip(found.iter().cloned()).collect());
        Self(pairs.iter().map(|&(id, ..)| id).zip(found).collect())
    }

    pub fn status(&self, op: OpRef) -> Status {
        self.0.get(&op.body).map_or(Status::Same, |statuses| statuses[op.op.index()])
    }

    pub fn has_changes(&self) -> bool {
        self.0.values().any(|statuses| statuses.iter().any(|&status| status != Status::Same))
    }

    pub fn totals(&self) -> DiffTotals {
        let mut counts = [0; 5];
        for statuses in self.0.values() {
            statuses.iter().for_each(|&status| counts[status as usize] += 1);
        }
        let [_, added, removed, changed, moved] = counts;
        DiffTotals { added, removed, changed, moved }
    }
}

fn statuses(old: Option<&Body>, new: Option<&Body>) -> Vec<Status> {
    let mut statuses = vec![Status::Same; old.map_or(0, Body::op_capacity).max(new.map_or(0, Body::op_capacity))];
    for op in old.into_iter().flat_map(own_ops).filter(|&op| new.and_then(|new| counterpart(new, op)).is_none()) {
        statuses[op.id().index()] = Status::Removed;
    }
    // A change says more than a move, and an op is met after the one that holds it.
    for op in new.into_iter().flat_map(own_ops) {
        match old.and_then(|old| counterpart(old, op)) {
            None => statuses[op.id().index()] = Status::Added,
            Some(other) if !is_same(other, op) => statuses[op.id().index()] = Status::Changed,
            Some(_) => {}
        }
        if let Some(old) = old.filter(|_| op.has_inline_regions()) {
            op.regions().flat_map(Region::blocks).for_each(|block| mark_moved(old, block, &mut statuses));
        }
    }
    statuses
}

/// An op has moved if it is in another block, or is not among the most ops of its block that kept their order.
fn mark_moved(old: &Body, block: Block<'_>, statuses: &mut [Status]) {
    let survivors = block.ops().filter_map(|op| counterpart(old, op));
    let (stayed, arrived): (Vec<_>, Vec<_>) = survivors.partition(|op| op.block().map(Block::id) == Some(block.id()));
    arrived.into_iter().chain(out_of_order(&stayed)).for_each(|op| statuses[op.id().index()] = Status::Moved);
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
        && (!old.has_inline_regions() || entry_types(old) == entry_types(new))
}

/// The ops of one block that are left over from a longest run that is in the block's order.
fn out_of_order<'a>(ops: &[Op<'a>]) -> Vec<Op<'a>> {
    if ops.is_sorted_by(|a, &b| a.is_before(b)) {
        return Vec::new();
    }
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
