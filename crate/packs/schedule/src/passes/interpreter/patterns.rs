//! Applying sets of patterns.

use std::cmp::Reverse;

use passlab_ir::{Context, Op, OpDef, OpId, Pattern, PatternWith, Rewriter};
use passlab_rewrite::{CanonicalPatterns, GreedyOptions, Patterns, Simplification, try_pattern};

use super::rewriting::{eliminate, in_each_body, rewrite_greedily};
use super::{Applied, Failure, Interpreter, Rule, not_interpreted};
use crate::transform::{ApplyPatterns, Canonicalization};

/// How often patterns and CSE may take turns.
const MAX_ROUNDS: usize = 50;

pub static RULES: &[(&OpDef, Rule)] = &[(&ApplyPatterns, apply)];
pub static SETS: &[(&OpDef, PatternSet)] = &[(&Canonicalization, PatternSet::Canonical(|_| true))];

/// The interface of an op that stands for some patterns inside `transform.apply_patterns`.
pub enum PatternSet {
    Fixed(&'static [&'static [Pattern]]),
    /// The canonicalization patterns of the ops that it picks.
    Canonical(fn(&OpDef) -> bool),
    /// Patterns that depend on the op's attributes.
    Computed(fn(Op<'_>, &mut Chosen<'_>) -> Result<(), Failure>),
}

/// A pattern that owns its options.
type Closure = Box<dyn Fn(&mut Rewriter<'_>, OpId) -> Option<()> + Sync>;

/// The patterns of one greedy rewrite. Plain ones are tried first, by benefit; then closures, groups and canonical ones.
pub struct Chosen<'a> {
    listed: Vec<PatternWith<'a>>,
    closures: Vec<(&'static OpDef, &'static str, Closure)>,
    groups: Vec<Box<dyn Patterns + 'a>>,
    canonical: CanonicalPatterns<'a>,
    canonicalized: Vec<fn(&OpDef) -> bool>,
}

impl<'a> Chosen<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            listed: Vec::new(),
            closures: Vec::new(),
            groups: Vec::new(),
            canonical: CanonicalPatterns::all(context),
            canonicalized: Vec::new(),
        }
    }

    pub fn add(&mut self, patterns: &[PatternWith<'a>]) {
        self.listed.extend(patterns);
        self.listed.sort_by_key(|pattern| Reverse(pattern.benefit));
    }

    /// [`Self::add`], as the last expression of a [`PatternSet::Computed`].
    pub fn with(&mut self, patterns: &[PatternWith<'a>]) -> Result<(), Failure> {
        self.add(patterns);
        Ok(())
    }

    pub fn add_closure(&mut self, root: &'static OpDef, name: &'static str, apply: Closure) {
        self.closures.push((root, name, apply));
    }

    pub fn add_group(&mut self, group: Box<dyn Patterns + 'a>) {
        self.groups.push(group);
    }

    /// Adds the canonicalization patterns of the ops that `is_picked` picks.
    pub fn canonicalize(&mut self, is_picked: fn(&OpDef) -> bool) {
        self.canonicalized.push(is_picked);
    }

    fn add_set(&mut self, op: Op<'_>) -> Result<(), Failure> {
        match op.interface::<PatternSet>().ok_or_else(|| not_interpreted(op))? {
            PatternSet::Fixed(lists) => lists.iter().for_each(|list| self.add(list)),
            PatternSet::Canonical(is_picked) => self.canonicalize(*is_picked),
            PatternSet::Computed(choose) => choose(op, self)?,
        }
        Ok(())
    }
}

impl Patterns for Chosen<'_> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        let def = rewriter.op(op).def();
        let mut closures = self.closures.iter().filter(|(root, ..)| *root == def);
        self.listed.apply(rewriter, op)
            || closures.any(|(_, name, apply)| try_pattern(rewriter, op, &PatternWith::with_state(name, &**apply)))
            || self.groups.iter().any(|group| group.apply(rewriter, op))
            || (self.canonicalized.iter().any(|is_picked| is_picked(def)) && self.canonical.apply(rewriter, op))
    }
}

pub fn bottom_up() -> GreedyOptions {
    GreedyOptions { top_down: false, simplification: Simplification::Aggressive, ..GreedyOptions::default() }
}

fn apply(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let apply = ApplyPatterns { op };
    let mut patterns = Chosen::new(interpreter.cx.context());
    apply.patterns().ops().try_for_each(|set| patterns.add_set(set))?;
    let options = GreedyOptions {
        max_iterations: apply.max_iterations().try_into().ok(),
        max_rewrites: apply.max_num_rewrites().try_into().ok(),
        ..bottom_up()
    };
    interpreter.rewrite_each(op, &|body, target, listener| {
        for _ in 0..MAX_ROUNDS {
            if rewrite_greedily(body, target, &patterns, &options, listener) {
                return Err("greedy pattern application failed");
            }
            let revision = body.deep_revision();
            if apply.apply_cse().is_some() {
                in_each_body(body, target, listener, eliminate)?;
            }
            if body.deep_revision() == revision {
                return Ok(());
            }
        }
        Err("fixpoint iteration did not converge")
    })
}
