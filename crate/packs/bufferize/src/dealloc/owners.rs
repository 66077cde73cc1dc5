//! Which block must free which buffer, as far as the pass has come.

use passlab_core::arith;
use passlab_ir::{BlockId, Body, OpId, Position, Region, Rewriter, Value, ValueId, ValueIds};
use passlab_pass::Liveness;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub enum Ownership {
    /// The block owns the buffer if this `i1` is true.
    Flag(ValueId),
    /// The buffer may be any of several, whose flags differ.
    Mixed,
}

pub struct Owners<'r> {
    pub rewriter: Rewriter<'r>,
    liveness: Liveness,
    /// The results of the ops that were rebuilt since the liveness was found.
    pub renamed: FxHashMap<ValueId, ValueId>,
    ownerships: FxHashMap<(ValueId, BlockId), Ownership>,
    /// The buffers that each block may have to free.
    candidates: FxHashMap<BlockId, Vec<ValueId>>,
}

impl<'r> Owners<'r> {
    pub fn new(body: &'r mut Body) -> Self {
        let liveness = Liveness::of(body.root());
        let (renamed, ownerships, candidates) = Default::default();
        Self { rewriter: Rewriter::new(body), liveness, renamed, ownerships, candidates }
    }

    pub fn get(&self, buffer: ValueId, block: BlockId) -> Option<Ownership> {
        self.ownerships.get(&(buffer, block)).copied()
    }

    pub fn flag(&self, buffer: ValueId, block: BlockId) -> Option<ValueId> {
        if let Ownership::Flag(flag) = self.get(buffer, block)? { Some(flag) } else { None }
    }

    pub fn set(&mut self, buffer: ValueId, block: BlockId, flag: ValueId) {
        self.ownerships.insert((buffer, block), Ownership::Flag(flag));
    }

    /// Adds one more buffer that this one may be.
    pub fn merge(&mut self, buffer: ValueId, block: BlockId, other: Option<Ownership>) {
        let constant = |flag: ValueId| self.rewriter.value(flag).constant();
        let are_equal = |left, right| left == right || constant(left).is_some() && constant(left) == constant(right);
        let merged = match (self.get(buffer, block), other) {
            (_, None) => return,
            (None, Some(other)) => other,
            (Some(Ownership::Flag(own)), Some(Ownership::Flag(other))) if are_equal(own, other) => Ownership::Flag(own),
            _ => Ownership::Mixed,
        };
        self.ownerships.insert((buffer, block), merged);
    }

    pub fn add_candidate(&mut self, buffer: ValueId, block: BlockId) {
        self.candidates.entry(block).or_default().push(buffer);
    }

    /// The block frees the buffer if the flag is true.
    pub fn own(&mut self, buffer: ValueId, block: BlockId, flag: ValueId) {
        self.set(buffer, block, flag);
        self.add_candidate(buffer, block);
    }

    pub fn take_candidates(&mut self, block: BlockId) -> Vec<ValueId> {
        self.candidates.remove(&block).unwrap_or_default()
    }

    pub fn home_of(&self, value: ValueId) -> BlockId {
        self.rewriter.value(value).parent_block().expect("the value is in a block").id()
    }

    pub fn block_of(&self, op: OpId) -> BlockId {
        self.rewriter.op(op).block().expect("the op is in a block").id()
    }

    pub fn constant_at(&mut self, position: Position, value: bool) -> ValueId {
        self.rewriter.inside(position, |rewriter| arith::bool_constant(rewriter, value))
    }

    pub fn live_in(&self, block: BlockId) -> ValueIds {
        self.sorted_buffers(self.liveness.live_in(block).iter().copied())
    }

    /// The buffers that are needed on the way from one block to another.
    pub fn live_across(&self, from: BlockId, to: BlockId) -> ValueIds {
        let wanted: FxHashSet<_> = self.liveness.live_in(to).iter().collect();
        self.sorted_buffers(self.liveness.live_out(from).iter().filter(|value| wanted.contains(value)).copied())
    }

    /// Block arguments come first, by their number, and then results, by where their ops are.
    fn sorted_buffers(&self, values: impl Iterator<Item = ValueId>) -> ValueIds {
        let current = values.map(|value| self.rewriter.value(self.renamed.get(&value).copied().unwrap_or(value)));
        let mut buffers: Vec<_> = current.filter(|value| value.ty().is_memref()).collect();
        let depth =
            |value: &Value<'_>| std::iter::successors(value.parent_region(), |it| Region::parent_region(*it)).count();
        buffers.sort_by_cached_key(|value| match value.defining_op() {
            None => (false, value.index(), depth(value)),
            Some(_) => (true, 0, depth(value)),
        });
        buffers.into_iter().map(Value::id).collect()
    }
}
