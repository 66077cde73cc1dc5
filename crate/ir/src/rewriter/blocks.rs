//! The rewriter's changes to blocks and regions.

use crate::{
    BlockId, Body, Location, Mapping, OpDef, OpId, OpState, Position, RegionId, Rewriter, Traits, Type, ValueId,
};

impl Rewriter<'_> {
    /// Creates a block in `region`, ahead of `next` or last. The position stays where it is.
    pub fn create_block(&mut self, region: RegionId, next: Option<BlockId>, arguments: &[Type]) -> BlockId {
        let block = self.body.create_block();
        let location = self.location();
        for &ty in arguments {
            self.body.add_argument(block, ty, location);
        }
        self.body.place_block(block, region, next);
        block
    }

    /// Erases a block that nothing refers to, and its ops.
    pub fn erase_block(&mut self, block: BlockId) {
        self.erase_ops_of(block);
        self.body.erase_block(block);
    }

    /// Moves the ops from a position on into a new block, which follows the old one.
    pub fn split_block(&mut self, position: Position) -> BlockId {
        let (block, first) = self.resolve(position);
        let region = self.block(block).region().expect("the block is in a region").id();
        let tail = self.create_block(region, self.block(block).next().map(|next| next.id()), &[]);
        let moved: Vec<_> = std::iter::successors(first, |&op| Some(self.op(op).next()?.id())).collect();
        for op in moved.into_iter().rev() {
            self.body.place_op(op, Position::Start(tail));
            self.notify_inserted(op);
        }
        tail
    }

    /// Moves a block's ops, its terminator too, to a position, with `arguments` for its own; then erases the block.
    pub fn inline_block(&mut self, block: BlockId, position: Position, arguments: &[ValueId]) {
        for (old, &new) in self.block(block).arguments().ids().into_iter().zip(arguments) {
            self.replace_all_uses(old, new);
        }
        let (destination, next) = self.resolve(position);
        let position = next.map_or(Position::End(destination), Position::Before);
        for op in self.block(block).op_ids() {
            self.body.place_op(op, position);
            self.notify_inserted(op);
        }
        if self.position == Some(Position::End(block)) {
            self.position = Some(position);
        }
        self.body.erase_block(block);
    }

    /// Moves all blocks of a region into `target`, ahead of `next` or last.
    pub fn inline_region(&mut self, region: RegionId, target: RegionId, next: Option<BlockId>) {
        for block in self.region(region).block_ids() {
            self.body.place_block(block, target, next);
        }
    }

    /// Copies all blocks of a region of this body into `target`, ahead of `next` or last.
    pub fn clone_region(&mut self, region: RegionId, target: RegionId, next: Option<BlockId>, mapping: &mut Mapping) {
        self.body.clone_region(None, region, target, next, mapping);
        if let Some(listener) = &mut self.listener {
            let copies = self.body.region(region).blocks().map(|block| self.body.block(mapping.block(block.id())));
            copies.flat_map(|block| block.walk()).for_each(|op| listener.inserted(op));
        }
    }

    /// Replaces an op by the ops of one of its blocks, and its results by the operands of that block's terminator.
    pub fn replace_op_with_block(&mut self, op: OpId, block: BlockId, arguments: &[ValueId]) {
        let terminator = self.block(block).last_op().expect("the block has a terminator").id();
        self.inline_block(block, Position::Before(op), arguments);
        self.replace_op(op, &self.op(terminator).operands().ids());
        self.erase_op(terminator);
    }
}

impl Body {
    /// Gives a region a block if it has none, and its last block a bare `terminator` unless it ends in one.
    pub fn ensure_terminator(&mut self, region: RegionId, terminator: &'static OpDef, location: Location) {
        let block = self.region(region).last_block().map(|block| block.id()).unwrap_or_else(|| {
            let block = self.create_block();
            self.place_block(block, region, None);
            block
        });
        if !self.block(block).last_op().is_some_and(|last| last.has(Traits::TERMINATOR)) {
            let op = self.create_op(OpState { location, ..OpState::new(terminator) });
            self.place_op(op, Position::End(block));
        }
    }
}
