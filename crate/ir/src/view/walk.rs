//! Walks over nested ops. None of them recurses.

use smallvec::SmallVec;

use crate::{Block, Op, Region};

/// Ops in source order, each before those that it holds.
pub struct Walk<'a> {
    /// The next op of the innermost open block.
    upcoming: Option<Op<'a>>,
    /// The op that the walk is over, whose neighbours it leaves out.
    top: Option<Op<'a>>,
    /// The op that was yielded last, if its regions are still to be entered.
    unopened: Option<Op<'a>>,
    /// The next op of each other open block, innermost last.
    stack: SmallVec<[Op<'a>; 8]>,
    enters_bodies: bool,
}

impl<'a> Walk<'a> {
    #[inline]
    fn new(top: Option<Op<'a>>) -> Self {
        Self { upcoming: top, top, unopened: None, stack: SmallVec::new(), enters_bodies: false }
    }

    fn open_region(&mut self, region: Region<'a>) {
        let blocks = std::iter::successors(region.last_block(), |block| block.previous());
        for first in blocks.filter_map(Block::first_op) {
            if let Some(later) = self.upcoming.replace(first) {
                self.stack.push(later);
            }
        }
    }

    #[inline(never)]
    fn open(&mut self, op: Op<'a>) {
        op.regions().rev().for_each(|region| self.open_region(region));
    }

    /// Leaves out what the op that was yielded last holds.
    pub fn skip_regions(&mut self) {
        self.unopened = None;
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Op<'a>;

    #[cfg_attr(target_family = "wasm", inline)]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next(&mut self) -> Option<Op<'a>> {
        if let Some(op) = self.unopened.take() {
            self.open(op);
        }
        let op = self.upcoming.or_else(|| self.stack.pop())?;
        self.upcoming = if self.top.take().is_some() { None } else { op.next() };
        if op.has_inline_regions() || (self.enters_bodies && op.is_stub()) {
            self.unopened = Some(op);
        }
        Some(op)
    }
}

impl<'a> Op<'a> {
    /// This op and those inside it that belong to the same body: a stub is yielded, but not entered.
    #[inline]
    pub fn walk(self) -> Walk<'a> {
        Walk::new(Some(self))
    }

    /// This op and all inside it. Their ids belong to several bodies.
    #[inline]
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
        Walk { upcoming: self.first_op(), ..Walk::new(None) }
    }
}

impl<'a> Region<'a> {
    /// The ops in this region, at any depth within its body.
    pub fn walk(self) -> Walk<'a> {
        let mut walk = Walk::new(None);
        walk.open_region(self);
        walk
    }

    pub fn walk_post_order(self) -> impl Iterator<Item = Op<'a>> {
        post_order(self.walk())
    }
}

/// Holds each op back until the walk has left it.
fn post_order(walk: Walk<'_>) -> impl Iterator<Item = Op<'_>> {
    let mut walk = walk.peekable();
    let mut open = SmallVec::<[Op<'_>; 8]>::new();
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
