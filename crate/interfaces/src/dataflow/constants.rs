//! Which blocks can run, and which values are the same constant whenever they do.

use std::collections::VecDeque;

use passlab_ir::{Attr, Block, Body, BodyId, Dialect, FoldResult, Op, OpRef, Region, Value};
use passlab_rewrite::MOST_GROWTH;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{BlockKey, Program, Transfer, ValueKey, block_key, leaves_region, value_key};

/// In bytes.
const LARGE_CONSTANT: u64 = 1024;

/// What is known of a value that some running code defines.
#[derive(Clone, Copy)]
enum Fact {
    /// With the dialect that can make an op for it.
    Constant(Attr, &'static Dialect),
    Varying,
}

#[derive(Default)]
pub struct Constants {
    running: FxHashSet<BlockKey>,
    facts: FxHashMap<ValueKey, Fact>,
}

impl Constants {
    /// Starts from "nothing runs", and adds only what must be added.
    pub fn solve(program: &Program<'_>) -> Self {
        let (known, queue, queued, watchers, scratch, folded_bytes) = Default::default();
        let mut solver = Solver { program, known, queue, queued, watchers, scratch, folded_bytes };
        for entry in program.root().regions().filter_map(Region::entry) {
            solver.enter(entry);
            entry.arguments().for_each(|argument| solver.join(argument, Fact::Varying));
        }
        while let Some(op) = solver.queue.pop_front() {
            solver.queued.remove(&op.reference());
            solver.visit(op);
        }
        solver.known
    }

    pub fn can_run(&self, block: Block<'_>) -> bool {
        self.running.contains(&block_key(block))
    }

    pub fn constant(&self, value: Value<'_>) -> Option<(Attr, &'static Dialect)> {
        match *self.facts.get(&value_key(value))? {
            Fact::Constant(constant, dialect) => Some((constant, dialect)),
            Fact::Varying => None,
        }
    }

    /// The constant of each operand, once something is known of them all.
    pub fn of_operands(&self, op: Op<'_>) -> Option<Vec<Option<Attr>>> {
        let fitted = |value: Value<'_>| self.constant(value)?.0.fitted_to(value.ty());
        let known = |value| self.facts.contains_key(&value_key(value)).then(|| fitted(value));
        op.operands().map(known).collect()
    }
}

struct Solver<'p, 'a> {
    program: &'p Program<'a>,
    known: Constants,
    queue: VecDeque<Op<'a>>,
    queued: FxHashSet<OpRef>,
    /// The ops that fold to a value which is not their operand.
    watchers: FxHashMap<ValueKey, Vec<Op<'a>>>,
    /// Copies of bodies, on which folds see the constants found so far.
    scratch: FxHashMap<BodyId, Body>,
    /// The size of the constants that folds have made. Past [`MOST_GROWTH`], no fold on a large one is tried.
    folded_bytes: u64,
}

impl<'a> Solver<'_, 'a> {
    fn enqueue(&mut self, op: Op<'a>) {
        if op.block().is_some_and(|block| self.known.can_run(block)) && self.queued.insert(op.reference()) {
            self.queue.push_back(op);
        }
    }

    fn enter(&mut self, block: Block<'a>) {
        if self.known.running.insert(block_key(block)) {
            block.ops().for_each(|op| self.enqueue(op));
        }
    }

    fn join(&mut self, value: Value<'a>, fact: Fact) {
        let joined = match (self.known.facts.get(&value_key(value)), fact) {
            (None, _) => fact,
            (Some(Fact::Varying), _) => return,
            (Some(&Fact::Constant(old, _)), Fact::Constant(new, _)) if old == new => return,
            _ => Fact::Varying,
        };
        self.known.facts.insert(value_key(value), joined);
        let watchers = self.watchers.remove(&value_key(value)).unwrap_or_default();
        value.users().chain(watchers).for_each(|user| self.enqueue(user));
    }

    fn copy(&mut self, from: Value<'a>, to: Value<'a>) {
        if let Some(&fact) = self.known.facts.get(&value_key(from)) {
            self.join(to, if from.ty() == to.ty() { fact } else { Fact::Varying });
        }
    }

    fn visit(&mut self, op: Op<'a>) {
        let constants = self.known.of_operands(op);
        let is_explained = self.program.explains_results_of(op);
        if !is_explained && (op.regions().len() > 0 || op.called_symbol().is_some()) {
            op.results().for_each(|result| self.join(result, Fact::Varying));
        } else if let Some(constants) = constants.as_ref().filter(|_| !is_explained && !op.results().is_empty()) {
            self.fold(op, constants);
        }
        // A branch waits to hear of its operands, since they may rule out a way. Calls and other regions need not.
        let chooses = op.successors().len() > 0 || leaves_region(op) || (is_explained && op.regions().len() > 0);
        if let Some(constants) = constants.or_else(|| (!chooses).then(|| vec![None; op.operands().len()])) {
            self.program.transfers(op, &constants).into_iter().for_each(|transfer| self.follow(op, transfer));
        }
    }

    fn follow(&mut self, op: Op<'a>, transfer: Transfer<'a>) {
        transfer.block.into_iter().for_each(|block| self.enter(block));
        transfer.unfed().for_each(|value| self.join(value, Fact::Varying));
        op.operands().slice(transfer.operands).zip(transfer.inputs).for_each(|(from, to)| self.copy(from, to));
    }

    fn fold(&mut self, op: Op<'a>, constants: &[Option<Attr>]) {
        let results = self.fold_results(op, constants);
        let Some(dialect) = op.def().dialect.filter(|_| results.len() == op.results().len()) else {
            return op.results().for_each(|result| self.join(result, Fact::Varying));
        };
        for (result, folded) in op.results().zip(results) {
            match folded {
                FoldResult::Constant(constant) => {
                    self.folded_bytes += if op.operands().is_empty() { 0 } else { constant.dense_bytes() };
                    self.join(result, Fact::Constant(constant, dialect));
                }
                FoldResult::Value(value) => {
                    self.watchers.entry((op.body().id(), value)).or_default().push(op);
                    self.copy(op.body().value(value), result);
                }
            }
        }
    }

    /// Empty if the op does not fold, or only changes in place.
    fn fold_results(&mut self, op: Op<'a>, constants: &[Option<Attr>]) -> Vec<FoldResult> {
        if let Some(constant) = op.constant() {
            return vec![constant.into()];
        }
        if self.folded_bytes > MOST_GROWTH && constants.iter().flatten().any(|it| it.dense_bytes() > LARGE_CONSTANT) {
            return Vec::new();
        }
        let news = op.operands().zip(constants).filter(|(operand, _)| operand.constant().is_none());
        let news: Vec<_> = news.filter_map(|(operand, &constant)| Some((operand.id(), constant?))).collect();
        let subject = if news.is_empty() {
            op
        } else {
            let scratch = self.scratch.entry(op.body().id()).or_insert_with(|| op.body().clone());
            scratch.assume_constants(news);
            scratch.op(op.id())
        };
        let results = subject.fold().map(|(_, folded)| folded.results().to_vec());
        if constants.contains(&None) {
            subject.forget_keeping();
        }
        results.unwrap_or_default()
    }
}
