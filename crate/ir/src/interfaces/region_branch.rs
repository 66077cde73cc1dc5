//! Ops whose regions pass control, and values, among each other.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{Attr, Diagnostic, Op, Traits, Values, Verified, ensure};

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
        let mut edges = Vec::new();
        self.for_each_edge(op, |edge| edges.push(edge));
        edges
    }

    #[inline]
    fn for_each_edge<'a>(&self, op: Op<'a>, mut visit: impl FnMut(Edge<'a>)) {
        let edge = |source, from, to, operands| Edge { source, from, to, operands, inputs: (self.inputs)(op, to) };
        for &to in &(self.successors)(op, Point::Parent) {
            visit(edge(op, Point::Parent, to, (self.entry_operands)(op, to)));
        }
        for (index, region) in op.regions().enumerate() {
            let from = Point::Region(index);
            for last in region.blocks().filter_map(|block| block.last_op()) {
                for &to in &(self.successors)(op, from) {
                    if let Some(operands) = last.forwarded_out_of_region(to) {
                        visit(edge(last, from, to, operands));
                    }
                }
            }
        }
    }

    /// Checks that each edge passes as many values as its target takes, and of the same types.
    pub fn verify(&self, op: Op<'_>) -> Verified {
        let mut first_error = None;
        self.for_each_edge(op, |edge| {
            if first_error.is_none() {
                first_error = edge.verify(op).err();
            }
        });
        first_error.map_or(Ok(()), Err)
    }
}

impl Edge<'_> {
    fn verify(&self, op: Op<'_>) -> Verified {
        let operands = self.source.operands().slice(self.operands.clone());
        let given = operands.len();
        let wanted = self.inputs.len();
        if given != wanted {
            let counts = format!("has {given} operands, but region successor needs {wanted} inputs");
            return Err(self.error(op, &format!("region branch point {counts}")));
        }
        let types = operands.zip(self.inputs.clone()).map(|(operand, input)| (operand.ty(), input.ty()));
        if let Some((at, (given, wanted))) = types.enumerate().find(|(_, (given, wanted))| given != wanted) {
            let message =
                format!("successor operand type #{at} '{given}' should match successor input type #{at} '{wanted}'");
            return Err(self.error(op, &message));
        }
        Ok(())
    }

    fn error(&self, op: Op<'_>, message: &str) -> Diagnostic {
        let from = if self.source == op { "parent".into() } else { format!("Operation {}", self.source.name()) };
        let to = if let Point::Region(index) = self.to { format!("Region #{index}") } else { "parent".into() };
        op.error(format_args!("along control flow edge from {from} to {to}: {message}"))
            .with_note(self.source.location(), "region branch point")
    }
}

/// Checks that a loop's results, and the values that it starts with, carries and yields, agree in number and type.
pub fn verify_loop_carried(op: Op<'_>, inits: Values<'_>, carried: Values<'_>, yielded: Values<'_>) -> Verified {
    const CARRIED: &str = "region iter_arg";
    // A loop that yields nothing is left to the check of its edges.
    let yielded = if yielded.is_empty() { carried.clone() } else { yielded };
    let count = carried.len();
    let results = op.results();
    ensure!(op, inits.len() == count, "different number of inits and {CARRIED}s: {} != {count}", inits.len());
    let found = yielded.len();
    ensure!(op, found == count, "different number of {CARRIED}s and yielded values: {count} != {found}");
    let found = results.len();
    ensure!(op, found == count, "different number of loop results and {CARRIED}s: {found} != {count}");
    let agree = |at: usize, (left, a): (&str, &Values<'_>), (right, b): (&str, &Values<'_>)| {
        let a = a.at(at).ty();
        let b = b.at(at).ty();
        ensure!(op, a == b, "{at}-th {left} and {at}-th {right} have different type: '{a}' != '{b}'");
        Ok(())
    };
    for at in 0..count {
        agree(at, ("init", &inits), (CARRIED, &carried))?;
        agree(at, (CARRIED, &carried), ("yielded value", &yielded))?;
    }
    (0..count).try_for_each(|at| agree(at, (CARRIED, &carried), ("loop result", &results)))
}
