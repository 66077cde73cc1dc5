//! The order of ops in a block.

use crate::{BlockId, Body, Change, OpId};

/// A place between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Before(OpId),
    After(OpId),
    Start(BlockId),
    End(BlockId),
}

/// The order number of a block's first op, which leaves room on both sides.
const MIDDLE: u64 = 1 << 62;
const GAP: u64 = 1 << 24;

impl Body {
    /// The block of a position, and the op that follows it.
    pub fn resolve(&self, position: Position) -> (BlockId, Option<OpId>) {
        let parent = |op: OpId| self.ops[op.index()].parent.expect("a position is inside a block");
        match position {
            Position::Before(op) => (parent(op), Some(op)),
            Position::After(op) => (parent(op), self.ops[op.index()].next),
            Position::Start(block) => (block, self.blocks[block.index()].first),
            Position::End(block) => (block, None),
        }
    }

    /// Puts an op at a position, taking it from its old one if it has one.
    pub fn place_op(&mut self, op: OpId, position: Position) {
        let (block, next) = self.resolve(position);
        if next == Some(op) {
            return;
        }
        self.record(Change::Moved, self.ops[op.index()].parent.and(Some(op)));
        self.unlink_op(op);
        let previous = match next {
            Some(next) => self.ops[next.index()].previous.replace(op),
            None => self.blocks[block.index()].last.replace(op),
        };
        match previous {
            Some(previous) => self.ops[previous.index()].next = Some(op),
            None => self.blocks[block.index()].first = Some(op),
        }
        let order = |neighbour: Option<OpId>| neighbour.map(|neighbour| self.ops[neighbour.index()].order);
        let before = order(previous);
        let after = order(next);
        let data = &mut self.ops[op.index()];
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
        match (before, after) {
            (None, None) => data.order = MIDDLE,
            (Some(before), None) => data.order = before + GAP,
            (None, Some(after)) => data.order = after - GAP,
            (Some(before), Some(after)) if after - before > 1 => data.order = before + (after - before) / 2,
            (Some(before), Some(_)) => self.spread_orders(op, before),
        }
    }

    /// Renumbers the shortest run from `first` on that has room to spare, so an insertion costs O(log n) amortized.
    fn spread_orders(&mut self, first: OpId, floor: u64) {
        let mut count = 1;
        let mut end = self.ops[first.index()].next;
        let step = loop {
            let Some(op) = end.map(|op| &self.ops[op.index()]) else { break GAP };
            let step = (op.order - floor) / (count + 1);
            if step > count {
                break step;
            }
            (count, end) = (count + 1, op.next);
        };
        let mut current = Some(first);
        let mut order = floor;
        while let Some(op) = current.filter(|_| current != end) {
            order += step;
            self.ops[op.index()].order = order;
            current = self.ops[op.index()].next;
        }
    }

    pub(super) fn unlink_op(&mut self, op: OpId) {
        let data = &mut self.ops[op.index()];
        let Some(block) = data.parent.take() else { return };
        let previous = data.previous.take();
        let next = data.next.take();
        match previous {
            Some(previous) => self.ops[previous.index()].next = next,
            None => self.blocks[block.index()].first = next,
        }
        match next {
            Some(next) => self.ops[next.index()].previous = previous,
            None => self.blocks[block.index()].last = previous,
        }
    }
}
