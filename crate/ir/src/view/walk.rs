//! Walks over nested ops. None of them recurses.

use smallvec::SmallVec;

use crate::{Block, Op, Region};

/// Ops in source order, each before those that it holds.
pub struct Walk<'a> {
    /// The op to yield first.
    start: Option<Op<'a>>,
    /// The op that was yielded last, if its regions are still to be entered.
    unopened: Option<Op<'a>>,
    /// The next op of each open block, innermost last.
    stack: SmallVec<[Op<'a>; 8]>,
    enters_bodies: bool,
}

impl<'a> Walk<'a> {
    fn over(blocks: impl Iterator<Item = Block<'a>>) -> Self {
        let mut walk = Self { start: None, unopened: None, stack: SmallVec::new(), enters_bodies: false };
        walk.open(blocks);
        walk
    }

    fn open(&mut self, blocks: impl Iterator<Item = Block<'a>>) {
        let depth = self.stack.len();
        self.stack.extend(blocks.filter_map(Block::first_op));
        self.stack[depth..].reverse();
    }

    /// Leaves out what the op that was yielded last holds.
    pub fn skip_regions(&mut self) {
        self.unopened = None;
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Op<'a>;

    #[inline]
    fn next(&mut self) -> Option<Op<'a>> {
        if let Some(op) = self.unopened.take() {
            self.open(op.regions().flat_map(Region::blocks));
        }
        let op = self.start.take().or_else(|| {
            let op = self.stack.pop()?;
            self.stack.extend(op.next());
            Some(op)
        })?;
        if op.has_inline_regions() || (self.enters_bodies && op.is_stub()) {
            self.unopened = Some(op);
        }
        Some(op)
    }
}

impl<'a> Op<'a> {
    /// This op and those inside it that belong to the same body: a stub is yielded, but not entered.
    pub fn walk(self) -> Walk<'a> {
        Walk { start: Some(self), unopened: None, stack: SmallVec::new(), enters_bodies: false }
    }

    /// This op and all inside it. Their ids belong to several bodies.
    pub fn walk_deep(self) -> Walk<'a> {
        Walk { enters_bodies: true, ..self.walk() }
    }

    /// The ops of [`Op::walk`], each after those that it holds.
    pub fn walk_post_order(self) -> impl Iterator<Item = Op<'a>> {
        post_order(self.walk())
    }
}

impl<'a> Block<'a> {
    /// The ops in this block, at any depth within its body.
    pub fn walk(self) -> Walk<'a> {
        Walk::over(std::iter::once(self))
    }
}

impl<'a> Region<'a> {
    /// The ops in this region, at any depth within its body.
    pub fn walk(self) -> Walk<'a> {
        Walk::over(self.blocks())
    }

    pub fn walk_post_order(self) -> impl Iterator<Item = Op<'a>> {
        post_order(self.walk())
    }
}

/// Holds each op back until the walk has left it.
fn post_order(walk: Walk<'_>) -> impl Iterator<Item = Op<'_>> {
    let (mut walk, mut open) = (walk.peekable(), SmallVec::<[Op<'_>; 8]>::new());
    std::iter::from_fn(move || {
        while let Some(op) = walk.next_if(|op| open.last().is_none_or(|&last| op.parent_op() == Some(last))) {
            if !op.has_inline_regions() {
                return Some(op);
            }
            open.push(op);
        }
        open.pop()
    })
}
