//! Which values are live where a block starts and ends.

use passlab_ir::{Block, BlockId, Op, Region, Value, ValueId};

use crate::{Analysis, PassContext};

/// Liveness in the op's own body. A use inside a region counts as a use by the op that holds the region.
pub struct Liveness {
    live_in: Vec<Vec<ValueId>>,
    live_out: Vec<Vec<ValueId>>,
}

impl Liveness {
    /// The values from outside the block that it, or a block that it leads to, uses.
    pub fn live_in(&self, block: BlockId) -> &[ValueId] {
        self.live_in.get(block.index()).map_or(&[], Vec::as_slice)
    }

    /// The values that are live into one of the block's successors.
    pub fn live_out(&self, block: BlockId) -> &[ValueId] {
        self.live_out.get(block.index()).map_or(&[], Vec::as_slice)
    }

    /// Whether nothing that follows `op` in its region uses `value`.
    pub fn is_dead_after(&self, value: Value<'_>, op: Op<'_>) -> bool {
        let Some(block) = op.block() else { return true };
        let comes_later = |user| block.ancestor_of(user).is_some_and(|user| op.is_before(user));
        !self.live_out(block.id()).contains(&value.id()) && !value.users().any(comes_later)
    }

    /// Walks back from each use to the definition. Values come in turn, so each is last in a list that has it.
    fn add<'a>(&mut self, value: Value<'a>, pending: &mut Vec<Block<'a>>) {
        let insert = |list: &mut Vec<ValueId>| {
            let is_new = list.last() != Some(&value.id());
            list.extend(is_new.then_some(value.id()));
            is_new
        };
        let home = value.parent_block();
        pending.extend(value.users().filter_map(Op::block));
        while let Some(block) = pending.pop() {
            if Some(block) == home || !insert(&mut self.live_in[block.id().index()]) {
                continue;
            }
            pending.extend(block.predecessors().filter(|from| insert(&mut self.live_out[from.id().index()])));
            if block.region() != value.parent_region() {
                pending.extend(block.parent_op().and_then(Op::block));
            }
        }
    }
}

impl Analysis for Liveness {
    const NAME: &'static str = "Liveness";

    fn compute(op: Op<'_>, _: &PassContext) -> Self {
        Self::of(op)
    }
}

impl Liveness {
    /// For a pass that needs it of a body that it is about to change.
    pub fn of(op: Op<'_>) -> Self {
        let lists = vec![Vec::new(); op.body().block_capacity()];
        let mut liveness = Self { live_in: lists.clone(), live_out: lists };
        let mut pending = Vec::new();
        let holders = op.body().root().walk().filter(|op| op.has_inline_regions());
        for block in holders.flat_map(Op::regions).flat_map(Region::blocks) {
            for value in block.arguments().chain(block.ops().flat_map(Op::results)) {
                liveness.add(value, &mut pending);
            }
        }
        liveness
    }
}
