//! Ops whose regions pass control, and values, among each other.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{Attr, Op, Traits, Values};

/// Where control is: outside the op (before it as a source, after it as a target), or in one of its regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Point {
    Parent,
    Region(usize),
}

pub type Points = SmallVec<[Point; 2]>;

pub struct RegionBranch {
    /// Where control may go from a point.
    pub successors: fn(Op<'_>, from: Point) -> Points,
    /// Where control may go first, if the constants tell more than `successors` does.
    pub entered: fn(Op<'_>, constants: &[Option<Attr>]) -> Option<Points>,
    /// Which of the op's operands are passed to a point that control goes to first.
    pub entry_operands: fn(Op<'_>, to: Point) -> Range<usize>,
    /// The results, or the arguments of a region, that take the values passed to a point.
    pub inputs: fn(Op<'_>, Point) -> Values<'_>,
    /// How often a region runs at most, each time that the op does, if that is known.
    pub most_runs: fn(Op<'_>, region: usize, constants: &[Option<Attr>]) -> Option<u64>,
}

/// A terminator in a [`RegionBranch`] op that does more than one with the trait `RETURN_LIKE`.
pub struct RegionTerminator {
    /// Which of its operands are passed to a point.
    pub forwarded: fn(Op<'_>, to: Point) -> Range<usize>,
    /// Where control may go, if the constants tell more than the parent's `successors` does.
    pub taken: fn(Op<'_>, constants: &[Option<Attr>]) -> Option<Points>,
}

impl Op<'_> {
    /// For a terminator that leaves its region, which of its operands it passes to a point.
    pub fn forwarded_out_of_region(self, to: Point) -> Option<Range<usize>> {
        match self.interface::<RegionTerminator>() {
            Some(terminator) => Some((terminator.forwarded)(self, to)),
            None => self.has(Traits::RETURN_LIKE).then(|| 0..self.operands().len()),
        }
    }
}

/// One way for control to pass inside a [`RegionBranch`] op.
pub struct Edge<'a> {
    /// The op itself, or a terminator in one of its regions.
    pub source: Op<'a>,
    pub from: Point,
    pub to: Point,
    /// Which of the source's operands go to `inputs`.
    pub operands: Range<usize>,
    pub inputs: Values<'a>,
}

impl RegionBranch {
    /// Every edge, those from outside first.
    pub fn edges<'a>(&self, op: Op<'a>) -> Vec<Edge<'a>> {
        let edge = |source, from, to, operands| Edge { source, from, to, operands, inputs: (self.inputs)(op, to) };
        let entries = (self.successors)(op, Point::Parent).into_iter();
        let mut edges: Vec<_> = entries.map(|to| edge(op, Point::Parent, to, (self.entry_operands)(op, to))).collect();
        for (index, region) in op.regions().enumerate() {
            let from = Point::Region(index);
            for last in region.blocks().filter_map(|block| block.last_op()) {
                let exits = (self.successors)(op, from).into_iter();
                edges.extend(exits.filter_map(|to| Some(edge(last, from, to, last.forwarded_out_of_region(to)?))));
            }
        }
        edges
    }
}
