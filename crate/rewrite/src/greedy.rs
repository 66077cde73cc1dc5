//! The greedy driver: folds, patterns and clean-ups, until nothing changes.

use std::ops::AddAssign;

use passlab_ir::{
    Body, Departure, Diagnostic, Folded, Listener, Location, Op, OpId, Region, RegionId, Rewriter, RuleKind, Severity,
    SharedListener, Traits, Value, on_pool,
};
use rayon::prelude::*;

use crate::worklist::Worklist;
use crate::{ConstantPool, Patterns, Simplification, erase_unreachable_blocks, simplify_region};

static CONSTANT_WIDTH: Departure = Departure {
    name: "constant-width",
    reference: "mlir-opt reads a constant whose attribute has another width than its value as that attribute, and so \
                may extend it with zeros or use bits that the value lacks",
};

#[derive(Clone, Copy, Debug)]
pub struct GreedyOptions {
    /// Whether each sweep starts at the first op rather than the last.
    pub top_down: bool,
    pub simplification: Simplification,
    /// How many sweeps there may be.
    pub max_iterations: Option<u64>,
    /// How many patterns may apply in one sweep.
    pub max_rewrites: Option<u64>,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self {
            top_down: false,
            simplification: Simplification::Aggressive,
            max_iterations: Some(10),
            max_rewrites: None,
        }
    }
}

/// What a run of the driver did.
#[derive(Clone, Copy, Debug, Default)]
pub struct GreedyOutcome {
    pub folded: usize,
    pub rewritten: usize,
    /// Ops that were found dead.
    pub erased: usize,
    /// Whether it stopped at a limit while things still changed.
    pub hit_limit: bool,
    /// The first of the driver's own limits that it reached, and the op that it was at.
    pub gave_up: Option<(GreedyLimit, Location)>,
}

/// What stops the driver whatever its options are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GreedyLimit {
    SelfUse,
    Visits,
    Growth,
}

impl GreedyOutcome {
    /// Says why the IR is not fully rewritten, if one of the driver's own limits is the cause.
    pub fn warning(&self) -> Option<Diagnostic> {
        let (limit, location) = self.gave_up?;
        let message = match limit {
            GreedyLimit::SelfUse => {
                "rewriting left this op: it uses its own result, and rules apply to it for ever".into()
            }
            GreedyLimit::Visits => {
                format!("rewriting stopped here: rules still applied after {MOST_VISITS_PER_OP} visits per op")
            }
            GreedyLimit::Growth => format!("rewriting stopped here: rules have added over {} MB", MOST_GROWTH >> 20),
        };
        Some(Diagnostic::new(Severity::Warning, location, message))
    }

    fn give_up(&mut self, limit: GreedyLimit, location: Location) {
        self.hit_limit = true;
        self.gave_up.get_or_insert((limit, location));
    }
}

impl AddAssign for GreedyOutcome {
    fn add_assign(&mut self, other: Self) {
        self.folded += other.folded;
        self.rewritten += other.rewritten;
        self.erased += other.erased;
        self.hit_limit |= other.hit_limit;
        self.gave_up = self.gave_up.or(other.gave_up);
    }
}

/// Rewrites everything inside `op`, on the calling thread.
pub fn apply_greedily(body: &mut Body, op: OpId, patterns: &dyn Patterns, options: &GreedyOptions) -> GreedyOutcome {
    apply_greedily_with_listener(body, op, patterns, options, None)
}

/// Like [`apply_greedily`], and tells a listener of each change.
pub fn apply_greedily_with_listener(
    body: &mut Body,
    op: OpId,
    patterns: &dyn Patterns,
    options: &GreedyOptions,
    listener: Option<SharedListener<'_>>,
) -> GreedyOutcome {
    let (body, op) = body.enter(op);
    body.refresh_symbol_view();
    let mut driver = Driver { listener, ..Driver::new(body, patterns, options) };
    if options.max_rewrites.is_some() {
        driver.repeat(|driver| driver.sweep_deep(body, op));
        return driver.outcome;
    }
    for inner in body.nested_bodies_mut(op) {
        driver.outcome += apply_greedily_with_listener(inner, inner.root().id(), patterns, options, listener);
    }
    driver.run_shallow(body, op)
}

/// Like [`apply_greedily`], with each function on a thread of its own unless a budget of rewrites makes order matter.
pub fn apply_greedily_in_parallel(
    body: &mut Body,
    op: OpId,
    patterns: &(dyn Patterns + Sync),
    options: &GreedyOptions,
) -> GreedyOutcome {
    let (body, op) = body.enter(op);
    if options.max_rewrites.is_some() || body.nested_bodies().next().is_none() {
        return apply_greedily(body, op, patterns, options);
    }
    body.refresh_symbol_view();
    let mut driver = Driver::new(body, patterns, options);
    let run = |inner: &mut Body| apply_greedily_in_parallel(inner, inner.root().id(), patterns, options);
    let bodies = body.nested_bodies_mut(op);
    let outcomes: Vec<_> = on_pool(|| bodies.into_par_iter().map(run).collect());
    outcomes.into_iter().for_each(|outcome| driver.outcome += outcome);
    driver.run_shallow(body, op)
}

/// Rewrites some ops of one body, and those that this touches within `scope`, in a single sweep. Constants stay where
/// they are, and regions are not simplified.
pub fn apply_to_ops(body: &mut Body, scope: RegionId, ops: &[OpId], patterns: &dyn Patterns) -> GreedyOutcome {
    apply_to_ops_with_listener(body, scope, ops, patterns, None)
}

/// Like [`apply_to_ops`], and tells a listener of each change.
pub fn apply_to_ops_with_listener(
    body: &mut Body,
    scope: RegionId,
    ops: &[OpId],
    patterns: &dyn Patterns,
    listener: Option<SharedListener<'_>>,
) -> GreedyOutcome {
    let options = &GreedyOptions::default();
    let worklist = &Worklist::new(body, scope);
    let mut driver = Driver::new(body, patterns, options);
    ops.iter().for_each(|&op| worklist.push_alone(op));
    driver.drain(&mut Rewriter::with_listener(body, &mut *chain(worklist, listener)), worklist);
    driver.outcome
}

fn chain<'a>(worklist: &'a Worklist, other: Option<SharedListener<'a>>) -> Box<dyn Listener + 'a> {
    match other {
        Some(other) => Box::new((worklist, other)),
        None => Box::new(worklist),
    }
}

struct Driver<'a> {
    patterns: &'a dyn Patterns,
    options: &'a GreedyOptions,
    listener: Option<SharedListener<'a>>,
    outcome: GreedyOutcome,
    /// How many more patterns may apply in this sweep.
    budget: u64,
    /// The footprint past which a body is left as it is.
    ceiling: u64,
}

/// Rules that undo each other would keep one sweep going for ever, so it ends after this many visits per op.
const MOST_VISITS_PER_OP: usize = 1000;
/// A sweep that takes longer passes over an op that uses itself, which a rule can merge with its producer for ever.
const USUAL_VISITS_PER_OP: usize = 10;
/// Rules that grow one op or one constant step by step leave every version behind, so a run ends once it has added this
/// many bytes to a body, and [`MOST_GROWTH_FACTOR`] times what the body held.
pub const MOST_GROWTH: u64 = 256 << 20;
const MOST_GROWTH_FACTOR: u64 = 8;

fn largest_footprint(body: &Body) -> u64 {
    body.nested_bodies().map(|(_, inner)| largest_footprint(inner)).fold(body.footprint(), u64::max)
}

fn uses_itself(op: Op<'_>) -> bool {
    op.operands().any(|operand| operand.defining_op() == Some(op))
}

impl<'a> Driver<'a> {
    fn new(body: &Body, patterns: &'a dyn Patterns, options: &'a GreedyOptions) -> Self {
        let ceiling = MOST_GROWTH + largest_footprint(body) * (1 + MOST_GROWTH_FACTOR);
        Self { patterns, options, listener: None, outcome: GreedyOutcome::default(), budget: u64::MAX, ceiling }
    }

    fn run_shallow(mut self, body: &mut Body, op: OpId) -> GreedyOutcome {
        for region in body.op(op).region_ids() {
            let worklist = Worklist::new(body, region);
            self.repeat(|driver| driver.sweep(body, region, &worklist));
        }
        self.outcome
    }

    fn repeat(&mut self, mut sweep: impl FnMut(&mut Self) -> bool) {
        for _ in 0..self.options.max_iterations.unwrap_or(u64::MAX) {
            self.budget = self.options.max_rewrites.unwrap_or(u64::MAX);
            if !sweep(self) {
                return;
            }
        }
        self.outcome.hit_limit = true;
    }

    /// One sweep of every body, in the order of the sweep's direction, on one budget.
    fn sweep_deep(&mut self, body: &mut Body, op: OpId) -> bool {
        let mut changed = false;
        for region in body.op(op).region_ids() {
            changed |= self.sweep(body, region, &Worklist::new(body, region));
        }
        let mut stubs: Vec<_> = body.op(op).walk().filter(|op| op.is_stub()).map(Op::id).collect();
        if !self.options.top_down {
            stubs.reverse();
        }
        for stub in stubs {
            let (inner, root) = body.enter(stub);
            changed |= self.sweep_deep(inner, root);
        }
        changed
    }

    fn sweep(&mut self, body: &mut Body, region: RegionId, worklist: &Worklist) -> bool {
        let mut listener = chain(worklist, self.listener);
        let rewriter = &mut Rewriter::with_listener(body, &mut *listener);
        self.fill(rewriter, region, worklist);
        let changed = erase_unreachable_blocks(rewriter, region) | self.drain(rewriter, worklist);
        // A sweep that found no dead op leaves only cycles of them, and straight-line code has no cycles.
        let is_straight = |region: Region<'_>| !region.has_several_blocks() && region.has_ssa_dominance();
        if !changed && self.budget > 0 && rewriter.all_regions().all(is_straight) {
            return false;
        }
        changed | simplify_region(rewriter, region, self.options.simplification)
    }

    fn drain(&mut self, rewriter: &mut Rewriter<'_>, worklist: &Worklist) -> bool {
        let mut changed = false;
        let ops = rewriter.op_capacity() + 100;
        let mut is_stuck = false;
        for visits in 0.. {
            let Some(op) = worklist.pop(rewriter).filter(|_| self.budget > 0) else { return changed && !is_stuck };
            if visits / MOST_VISITS_PER_OP >= ops {
                self.outcome.give_up(GreedyLimit::Visits, rewriter.op(op).location());
                break;
            } else if visits / USUAL_VISITS_PER_OP > ops && uses_itself(rewriter.op(op)) {
                is_stuck = true;
                self.outcome.give_up(GreedyLimit::SelfUse, rewriter.op(op).location());
            } else if self.visit(rewriter, op) {
                changed = true;
                if rewriter.footprint() > self.ceiling {
                    self.outcome.give_up(GreedyLimit::Growth, rewriter.op(op).location());
                    break;
                }
            }
        }
        false
    }

    fn fill(&self, rewriter: &mut Rewriter<'_>, region: RegionId, worklist: &Worklist) {
        worklist.clear();
        let mut ops = Vec::with_capacity(rewriter.op_capacity());
        let region = rewriter.region(region);
        let mut note = |op: Op<'_>| ops.push((op.id(), op.has(Traits::CONSTANT_LIKE)));
        if self.options.top_down {
            region.walk().for_each(&mut note)
        } else {
            region.walk_post_order().for_each(note)
        }
        let mut constants = ConstantPool::default();
        for (op, is_constant) in ops {
            if is_constant && !constants.admit(rewriter, op) {
                continue;
            }
            if self.options.top_down { worklist.push_alone(op) } else { worklist.push(rewriter.op(op)) }
        }
        if self.options.top_down {
            worklist.reverse();
        }
    }

    fn visit(&mut self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        if rewriter.op(op).is_trivially_dead() {
            rewriter.silently().begin_rule(RuleKind::Step, "erase dead op", op);
            rewriter.erase_op(op);
            self.outcome.erased += 1;
        } else if fold_once(rewriter, op) {
            self.outcome.folded += 1;
        } else if self.patterns.apply(rewriter, op) {
            self.outcome.rewritten += 1;
            self.budget -= 1;
        } else {
            return false;
        }
        true
    }
}

/// Applies the first fold of an op that matches, and tells whether there was one.
pub fn fold_once(rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
    if rewriter.op(op).has(Traits::CONSTANT_LIKE) {
        return false;
    }
    let Some((fold, folded)) = rewriter.op(op).fold() else {
        if rewriter.keeps_attempts() {
            record_declined_folds(rewriter.silently(), op);
        }
        return false;
    };
    if rewriter.op(op).operands().any(is_refitted) {
        rewriter.op(op).depart(&CONSTANT_WIDTH);
    }
    rewriter.silently().begin_rule(RuleKind::Fold, fold.name(), op);
    match folded {
        Folded::InPlace(edit) => rewriter.modify(op, |body| edit(body, op)),
        folded => match rewriter.at(op).materialize(op, folded.results()) {
            Some(values) => rewriter.replace_op(op, &values),
            None => return false,
        },
    }
    true
}

/// Whether a value is another unsigned number than the attribute of its constant op.
fn is_refitted(value: Value<'_>) -> bool {
    let written = value.defining_op().and_then(Op::constant).filter(|written| written.ty() != Some(value.ty()));
    let both = written.and_then(|written| written.as_int().zip(value.constant()?.as_int()));
    both.is_some_and(|(written, fitted)| written.to_u128() != fitted.to_u128())
}

/// Tries each of the op's folds again by itself, to learn its reason.
#[cold]
fn record_declined_folds(body: &mut Body, op: OpId) {
    for fold in body.op(op).def().folds {
        body.begin_rule(RuleKind::Fold, fold.name(), op);
        (fold.apply)(body.op(op), fold);
        body.decline_rule();
    }
}
