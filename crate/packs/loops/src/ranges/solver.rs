//! Following ranges forward through ops, branches, regions and calls.
//!
//! The solver starts from "nothing runs", and lets ranges only grow. A value that a terminator passes on is given up
//! once it grows, and any other after a few times, so that loops come to an end.

use std::collections::VecDeque;

use passlab_core::scf;
use passlab_interfaces::dataflow::{Program, Transfer, leaves_region};
use passlab_ir::{Attr, Block, BlockId, BodyId, FoldResult, Op, OpRef, Region, Traits, Value, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::range::Ends;
use super::{InferRange, IntRange};
use crate::affine;

/// How often a range may grow before it is given up.
const MOST_GROWTHS: u32 = 16;

#[derive(Clone, Copy)]
struct Fact {
    /// `None` for a value that holds no integers.
    range: Option<IntRange>,
    growths: u32,
}

/// The ranges of the values that some running code defines.
#[derive(Default)]
pub struct Ranges(FxHashMap<(BodyId, ValueId), Fact>);

impl Ranges {
    pub fn solve(program: &Program<'_>) -> Self {
        let (known, running, queue, queued) = Default::default();
        let mut solver = Solver { program, known, running, queue, queued };
        for entry in program.root().regions().filter_map(Region::entry) {
            solver.enter(entry);
            entry.arguments().for_each(|argument| solver.join(argument, None));
        }
        while let Some(op) = solver.queue.pop_front() {
            solver.queued.remove(&op.reference());
            solver.visit(op);
        }
        solver.known
    }

    fn fact(&self, value: Value<'_>) -> Option<Fact> {
        self.0.get(&(value.body().id(), value.id())).copied()
    }

    pub fn of(&self, value: Value<'_>) -> Option<IntRange> {
        self.fact(value)?.range
    }

    /// The one constant that a value can be.
    pub fn constant(&self, value: Value<'_>) -> Option<Attr> {
        let (number, ty) = (self.of(value)?.constant()?, value.ty());
        (!ty.is_shaped() || ty.has_static_shape()).then(|| Attr::splat(ty, Attr::int(ty.scalar(), &number)))
    }
}

struct Solver<'p, 'a> {
    program: &'p Program<'a>,
    known: Ranges,
    running: FxHashSet<(BodyId, BlockId)>,
    queue: VecDeque<Op<'a>>,
    queued: FxHashSet<OpRef>,
}

impl<'a> Solver<'_, 'a> {
    fn enqueue(&mut self, op: Op<'a>) {
        let runs = op.block().is_some_and(|block| self.running.contains(&(block.body().id(), block.id())));
        if runs && self.queued.insert(op.reference()) {
            self.queue.push_back(op);
        }
    }

    fn enter(&mut self, block: Block<'a>) {
        if self.running.insert((block.body().id(), block.id())) {
            block.ops().for_each(|op| self.enqueue(op));
        }
    }

    /// Allows for more values, which with `None` are all of the type.
    fn join(&mut self, value: Value<'a>, range: Option<IntRange>) {
        let whole = IntRange::of_type(value.ty());
        let range = range.filter(|range| whole.is_some_and(|whole| whole.width == range.width)).or(whole);
        let mut fact = Fact { range, growths: 0 };
        if let Some(old) = self.known.fact(value) {
            fact = Fact { range: old.range.zip(range).map(|(old, new)| old.union(new)), growths: old.growths + 1 };
            if fact.range == old.range {
                return;
            }
            let is_computed = value.defining_op().is_some_and(|op| op.interface::<InferRange>().is_some());
            if fact.growths > MOST_GROWTHS || (is_computed && value.users().any(|user| user.has(Traits::TERMINATOR))) {
                fact.range = whole;
            }
        }
        self.known.0.insert((value.body().id(), value.id()), fact);
        value.users().for_each(|user| self.enqueue(user));
    }

    fn visit(&mut self, op: Op<'a>) {
        let operands: Option<Vec<_>> = op.operands().map(|operand| Some(self.known.fact(operand)?.range)).collect();
        let is_explained = self.program.explains_results_of(op);
        match (op.interface::<InferRange>(), &operands) {
            (Some(model), Some(operands)) => self.join(op.result(0), (model.infer)(op, operands)),
            (None, _) if !is_explained => op.results().for_each(|result| self.join(result, None)),
            _ => {}
        }
        // A branch waits to hear of its operands, since they may rule out a way. Calls and other regions need not.
        let chooses = op.successors().len() > 0 || leaves_region(op) || (is_explained && op.regions().len() > 0);
        if operands.is_some() || !chooses {
            let constants: Vec<_> = op.operands().map(|operand| self.known.constant(operand)).collect();
            self.program.transfers(op, &constants).into_iter().for_each(|transfer| self.follow(op, transfer));
        }
    }

    fn follow(&mut self, op: Op<'a>, transfer: Transfer<'a>) {
        transfer.block.into_iter().for_each(|block| self.enter(block));
        for value in transfer.unfed() {
            match self.counter_ends(value).zip(IntRange::of_type(value.ty())) {
                // The loop has no iteration, so far.
                Some(([first, last], _)) if first > last => {}
                ends => self.join(value, ends.map(|(ends, whole)| IntRange::wrapping(whole.width, ends))),
            }
        }
        for (from, to) in op.operands().slice(transfer.operands).zip(transfer.inputs) {
            if let Some(fact) = self.known.fact(from) {
                self.join(to, fact.range);
            }
        }
    }

    /// The least and the greatest that a value can be, if it is the counter of a loop.
    fn counter_ends(&self, value: Value<'a>) -> Option<Ends> {
        let (op, at) = (value.argument_of()?.parent_op()?, value.index());
        let whole = IntRange::of_type(value.ty())?;
        let is_signed = !op.cast::<scf::For>().is_some_and(scf::For::is_unsigned);
        let bounds: [Option<FoldResult>; 2] = if let Some(op) = op.cast::<affine::For>() {
            [op.lower_bound_map(), op.upper_bound_map()].map(|map| Some(Attr::index(map.as_constant()?).into()))
        } else if let Some(op) = op.cast::<scf::Forall>() {
            let [lowers, uppers, _] = op.ranges();
            [lowers, uppers].map(|list| list.get(at).copied())
        } else if op.is(&scf::For) || op.is(&scf::Parallel) {
            [0, 1].map(|group| Some(op.operand_group(group).get(at)?.into()))
        } else {
            return None;
        };
        let [lower, upper] = bounds.map(|bound| match bound? {
            FoldResult::Constant(number) => Some(IntRange::exactly(whole.width, number.as_i64()?.into())),
            FoldResult::Value(bound) => self.known.of(op.body().value(bound)),
        });
        let first = lower.unwrap_or(whole).ends(is_signed)[0];
        Some([first, upper.unwrap_or(whole).ends(is_signed)[1] - 1])
    }
}
