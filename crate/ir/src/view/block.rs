//! Reading blocks and regions.

use std::iter::successors;

use super::value::{Pool, uses_of};
use crate::body::{BlockData, RegionData, Slice};
use crate::{BlockId, Op, OpId, RegionId, Traits, Use, Value, Values};

super::view! {
    /// A list of ops, with arguments.
    Block(BlockId)
}

super::view! {
    /// A list of blocks that an op holds.
    Region(RegionId)
}

impl<'a> Block<'a> {
    #[inline]
    fn data(self) -> &'a BlockData {
        super::entry(&self.body.blocks, self.id.index())
    }

    #[inline]
    pub fn arguments(self) -> Values<'a> {
        Values::new(self.body, Pool::Arguments(self.id), Slice { start: 0, len: self.data().arguments.len() as u32 })
    }

    pub fn argument(self, index: usize) -> Value<'a> {
        self.arguments().at(index)
    }

    #[inline]
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        successors(self.first_op(), |op| op.next())
    }

    pub fn ops_reversed(self) -> impl Iterator<Item = Op<'a>> + Clone {
        successors(self.last_op(), |op| op.previous())
    }

    /// All ops but the last.
    pub fn ops_before_terminator(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.ops().take_while(|op| op.next().is_some())
    }

    /// The ops as they are now, to go through while changing the block.
    pub fn op_ids(self) -> Vec<OpId> {
        self.ops().map(Op::id).collect()
    }

    #[inline]
    pub fn first_op(self) -> Option<Op<'a>> {
        Some(self.body.op(self.data().first?))
    }

    #[inline]
    pub fn last_op(self) -> Option<Op<'a>> {
        Some(self.body.op(self.data().last?))
    }

    /// The op of a block that has exactly one.
    pub fn only_op(self) -> Option<Op<'a>> {
        self.first_op().filter(|op| op.next().is_none())
    }

    /// The last op, if it is a terminator or could be one.
    pub fn terminator(self) -> Option<Op<'a>> {
        self.last_op().filter(|op| op.might_have(Traits::TERMINATOR))
    }

    #[inline]
    pub fn region(self) -> Option<Region<'a>> {
        Some(self.body.region(self.data().parent?))
    }

    #[inline]
    pub fn parent_op(self) -> Option<Op<'a>> {
        self.region()?.parent_op()
    }

    pub fn is_entry(self) -> bool {
        self.data().parent.is_some() && self.data().previous.is_none()
    }

    #[inline]
    pub fn next(self) -> Option<Block<'a>> {
        Some(self.body.block(self.data().next?))
    }

    pub fn previous(self) -> Option<Block<'a>> {
        Some(self.body.block(self.data().previous?))
    }

    pub fn successors(self) -> impl DoubleEndedIterator<Item = Block<'a>> {
        self.last_op().into_iter().flat_map(Op::successors)
    }

    /// The edges into this block, newest first: a branch, and the index among its successors.
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> {
        uses_of(self.body, &self.body.successors, self.id.index(), |op| op.body.extras(op.id).successors)
    }

    /// The block at the start of each edge into this one, newest first.
    pub fn predecessors(self) -> impl Iterator<Item = Block<'a>> {
        self.uses().filter_map(|edge| edge.op.block())
    }

    /// The predecessor, if there is exactly one edge into this block.
    pub fn single_predecessor(self) -> Option<Block<'a>> {
        let mut predecessors = self.predecessors();
        predecessors.next().filter(|_| predecessors.next().is_none())
    }

    /// The op of this block that is `op` or holds it.
    pub fn ancestor_of(self, op: Op<'a>) -> Option<Op<'a>> {
        op.ancestors().find(|ancestor| ancestor.block() == Some(self))
    }
}

impl<'a> Region<'a> {
    #[inline]
    fn data(self) -> &'a RegionData {
        super::entry(&self.body.regions, self.id.index())
    }

    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> + Clone {
        successors(self.entry(), |block| block.next())
    }

    pub fn block_ids(self) -> Vec<BlockId> {
        self.blocks().map(Block::id).collect()
    }

    /// The ops of every block, without those nested in them.
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.blocks().flat_map(Block::ops)
    }

    #[inline]
    pub fn entry(self) -> Option<Block<'a>> {
        Some(self.body.block(self.data().first?))
    }

    pub fn last_block(self) -> Option<Block<'a>> {
        Some(self.body.block(self.data().last?))
    }

    /// The block of a region that has exactly one.
    #[inline]
    pub fn only_block(self) -> Option<Block<'a>> {
        self.entry().filter(|_| self.data().first == self.data().last)
    }

    pub fn is_empty(self) -> bool {
        self.data().first.is_none()
    }

    pub fn has_several_blocks(self) -> bool {
        self.data().first != self.data().last
    }

    #[inline]
    pub fn parent_op(self) -> Option<Op<'a>> {
        Some(self.body.op(self.data().parent?))
    }

    pub fn parent_region(self) -> Option<Region<'a>> {
        self.parent_op()?.parent_region()
    }

    /// Its place among its op's regions.
    pub fn index(self) -> usize {
        self.parent_op().and_then(|op| op.regions().position(|region| region == self)).unwrap_or(0)
    }

    /// Whether `other` is this region or inside it.
    pub fn is_ancestor_of(self, other: Region<'_>) -> bool {
        successors(Some(other), |region| region.parent_region()).any(|region| region == self)
    }

    /// Whether a value must be defined before it is used. That is not so in a graph region, which the one block of an
    /// unregistered op may be.
    #[inline]
    pub fn has_ssa_dominance(self) -> bool {
        self.has_several_blocks() || !self.parent_op().is_some_and(|op| op.might_have(Traits::GRAPH_REGIONS))
    }

    /// The blocks that the entry reaches, each after its successors.
    pub fn post_order(self) -> Vec<Block<'a>> {
        if !self.has_several_blocks() {
            return self.entry().into_iter().collect();
        }
        let mut seen: rustc_hash::FxHashSet<_> = self.entry().map(Block::id).into_iter().collect();
        let mut stack: Vec<_> = self.entry().map(|entry| (entry, entry.successors())).into_iter().collect();
        let mut order = Vec::new();
        while let Some((block, rest)) = stack.last_mut() {
            if let Some(next) = rest.find(|next| seen.insert(next.id)) {
                stack.push((next, next.successors()));
            } else {
                order.push(*block);
                stack.pop();
            }
        }
        order
    }
}
