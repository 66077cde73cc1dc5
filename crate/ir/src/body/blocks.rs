//! Creating, moving and erasing regions, blocks and block arguments.

use super::{BlockData, RegionData, ValueOwner};
use crate::{BlockId, Body, Change, Location, Op, RegionId, Type, Value, ValueId};

impl Body {
    /// Creates an empty region, to be handed to an op's [`OpState`](crate::OpState).
    pub fn create_region(&mut self) -> RegionId {
        self.regions.push(RegionData::default());
        RegionId::from_index(self.regions.len() - 1)
    }

    /// Creates an empty block outside any region.
    pub fn create_block(&mut self) -> BlockId {
        self.blocks.push(BlockData::default());
        self.successors.add_target();
        BlockId::from_index(self.blocks.len() - 1)
    }

    /// Puts a block into `region` ahead of `next`, or last, taking it from its old region if it has one.
    pub fn place_block(&mut self, block: BlockId, region: RegionId, next: Option<BlockId>) {
        if next == Some(block) {
            return;
        }
        self.record(Change::Changed, self.regions[region.index()].parent);
        self.note_changed(self.block(block).parent_op().map(Op::id));
        self.unlink_block(block);
        let previous = match next {
            Some(next) => self.blocks[next.index()].previous.replace(block),
            None => self.regions[region.index()].last.replace(block),
        };
        match previous {
            Some(previous) => self.blocks[previous.index()].next = Some(block),
            None => self.regions[region.index()].first = Some(block),
        }
        let data = &mut self.blocks[block.index()];
        (data.parent, data.previous, data.next) = (Some(region), previous, next);
    }

    fn unlink_block(&mut self, block: BlockId) {
        let data = &mut self.blocks[block.index()];
        let Some(region) = data.parent.take() else { return };
        let previous = data.previous.take();
        let next = data.next.take();
        match previous {
            Some(previous) => self.blocks[previous.index()].next = next,
            None => self.regions[region.index()].first = next,
        }
        match next {
            Some(next) => self.blocks[next.index()].previous = previous,
            None => self.regions[region.index()].last = previous,
        }
    }

    /// Erases a block and its ops. Nothing outside should refer to them.
    pub fn erase_block(&mut self, block: BlockId) {
        self.record_change_of_owner(block);
        while let Some(op) = self.blocks[block.index()].last {
            self.erase_op(op);
        }
        self.unlink_block(block);
    }

    pub fn clear_region(&mut self, region: RegionId) {
        while let Some(block) = self.regions[region.index()].last {
            self.erase_block(block);
        }
    }

    pub fn add_argument(&mut self, block: BlockId, ty: Type, location: Location) -> ValueId {
        self.insert_argument(block, self.blocks[block.index()].arguments.len(), ty, location)
    }

    pub fn insert_argument(&mut self, block: BlockId, index: usize, ty: Type, location: Location) -> ValueId {
        self.record_change_of_owner(block);
        let value = self.create_value(ty, ValueOwner::Block { block, index: 0 });
        self.blocks[block.index()].arguments.insert(index, (value, location));
        self.renumber_arguments(block, index);
        value
    }

    /// Erases the arguments that `is_unwanted` picks. They should have no uses left.
    pub fn erase_arguments(&mut self, block: BlockId, mut is_unwanted: impl FnMut(Value<'_>) -> bool) {
        let mut kept = self.blocks[block.index()].arguments.clone();
        kept.retain(|&mut (value, _)| !is_unwanted(self.value(value)));
        if kept.len() < self.blocks[block.index()].arguments.len() {
            self.record_change_of_owner(block);
            self.blocks[block.index()].arguments = kept;
            self.renumber_arguments(block, 0);
        }
    }

    /// Takes all arguments from a block. They keep their uses, in a block that is in no region.
    pub fn detach_arguments(&mut self, block: BlockId) -> crate::ValueIds {
        self.record_change_of_owner(block);
        let holder = self.create_block();
        self.blocks[holder.index()].arguments = std::mem::take(&mut self.blocks[block.index()].arguments);
        self.renumber_arguments(holder, 0);
        self.block(holder).arguments().ids()
    }

    /// Gives a block's arguments and the edges into it to another, which has neither.
    pub fn move_entrance(&mut self, from: BlockId, to: BlockId) {
        self.record_change_of_owner(from);
        self.blocks[to.index()].arguments = std::mem::take(&mut self.blocks[from.index()].arguments);
        self.renumber_arguments(to, 0);
        let edges: Vec<_> = self.block(from).uses().map(|edge| (edge.op.id(), edge.index)).collect();
        // A new edge goes to the head of the list, so this keeps their order.
        edges.into_iter().rev().for_each(|(op, index)| self.set_successor(op, index, to));
    }

    pub fn set_argument_location(&mut self, argument: ValueId, location: Location) {
        if let ValueOwner::Block { block, index } = self.values[argument.index()].owner
            && self.value(argument).location() != location
        {
            self.record(Change::Changed, None);
            self.blocks[block.index()].arguments[index as usize].1 = location;
        }
    }

    fn renumber_arguments(&mut self, block: BlockId, from: usize) {
        for (index, (value, _)) in self.blocks[block.index()].arguments.iter().enumerate().skip(from) {
            self.values[value.index()].owner = ValueOwner::Block { block, index: index as u32 };
        }
    }

    fn record_change_of_owner(&mut self, block: BlockId) {
        self.record(Change::Changed, self.block(block).parent_op().map(Op::id));
    }
}
