//! `affine-loop-unroll`.

use crate::affine::{For, ValueMap};
use passlab_core::arith;
use passlab_ir::interfaces::Function;
use passlab_ir::{
    AffineExpr, AffineMap, Departure, Diagnostic, Location, Mapping, Op, OpId, Position, Rewriter, RuleKind, require,
};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashSet;

use super::analysis::TripCount;

/// The most ops that one run may add to a function.
const MAX_NEW_OPS: u64 = 1 << 20;
/// The factor that asks for full unrolling.
const FULL: i64 = -1;

pass! {
    /// Repeats the bodies of innermost affine loops, so that they run fewer iterations.
    pub struct AffineLoopUnroll: "affine-loop-unroll" {
        /// How many copies of its body a loop gets, or -1 for one copy for each iteration.
        unroll_factor: i64 = 4,
        /// Whether a loop with fewer iterations than the factor is unrolled fully.
        unroll_up_to_factor: bool = false,
        /// How many times the loops that are then innermost are unrolled.
        unroll_num_reps: u32 = 1,
        /// If given with a factor of -1, the loops with at most this many iterations are unrolled, at any depth.
        unroll_full_threshold: u32 = 1,
        /// Whether a loop that would need a remainder loop is unrolled fully instead.
        cleanup_unroll: bool = false,
    }
    anchor: Anchor::Function,
    counters: [("num-unrolled", "Number of loops unrolled")],
    schedules: schedules,
}

/// The small powers of two that some innermost loop is long enough for, and full unrolling if one is short.
fn schedules(root: Op<'_>) -> Vec<String> {
    let counts: Vec<_> = root.walk_deep().filter_map(innermost).map(TripCount::constant_of).collect();
    let fits = |factor: &i64| match *factor {
        FULL => counts.iter().flatten().any(|count| (1..=64).contains(count)),
        _ => counts.iter().any(|count| count.is_none_or(|count| count >= *factor as u64)),
    };
    [2, 4, 8, FULL].into_iter().filter(fits).map(|factor| format!("unroll-factor={factor}")).collect()
}

fn innermost(op: Op<'_>) -> Option<For<'_>> {
    op.cast::<For>().filter(|_| !op.walk().skip(1).any(|inner| inner.is(&For)))
}

static CROSSED_BOUNDS: Departure = Departure {
    name: "unroll-crossed-bounds",
    reference: "mlir-opt starts the remainder loop below the lower bound when the upper bound is less than that, \
                which adds iterations",
};
static HUGE_RANGE: Departure = Departure {
    name: "unroll-long-range",
    reference: "mlir-opt computes the unrolled loop's bounds and step with arithmetic that overflows here",
};
static CARRIED_VALUES: Departure = Departure {
    name: "unroll-carried-values",
    reference: "mlir-opt passes the wrong values on when two carried values start equal, or the body yields its own \
                argument",
};

/// The result of a step in planning that fails only by overflow.
fn unless_huge<T>(op: For<'_>, result: Option<T>) -> Option<T> {
    if result.is_none() {
        op.depart(&HUGE_RANGE);
    }
    result
}

impl Pass for AffineLoopUnroll {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        if self.unroll_factor <= 0 && self.unroll_factor != FULL {
            let message = "Invalid option: 'unroll-factor' should be greater than 0 or equal to -1";
            return Err(cx.fail(Diagnostic::error(Location::UNKNOWN, message)));
        }
        let by_length = self.unroll_factor == FULL && cx.pass().options().is_given("unroll-full-threshold");
        let mut budget = MAX_NEW_OPS;
        for _ in 0..if by_length { 1 } else { self.unroll_num_reps } {
            let is_chosen = |op: &Op<'_>| match by_length {
                true => {
                    op.cast().and_then(TripCount::constant_of).is_some_and(|n| n <= self.unroll_full_threshold.into())
                }
                false => innermost(*op).is_some(),
            };
            let mut unrolled = 0;
            for op in cx.op().walk_post_order().filter(is_chosen).map(Op::id).collect::<Vec<_>>() {
                let view: For = cx.op().body().view(op);
                let Some(plan) = self.plan(view) else { continue };
                let new_ops = (view.walk().count() as u64).saturating_mul(plan.factor - 1);
                budget = budget.checked_sub(new_ops).ok_or_else(|| {
                    cx.fail(view.error(format_args!("cannot be unrolled: that would add over {MAX_NEW_OPS} ops")))
                })?;
                plan.apply(&mut cx.edit(), op);
                unrolled += 1;
            }
            cx.count("num-unrolled", unrolled);
            if unrolled == 0 {
                break;
            }
        }
        Ok(())
    }
}

impl AffineLoopUnroll {
    /// How to unroll a loop, unless it stays as it is.
    fn plan(&self, op: For<'_>) -> Option<Plan> {
        require!(op.lower_bound_map().results.len() == 1 && op.step() > 0, "the loop has no one start and step");
        let trips = unless_huge(op, TripCount::of(op))?;
        let count = trips.as_constant();
        let asked = self.unroll_factor as u64;
        let factor = match count {
            _ if self.unroll_factor == FULL => count?,
            Some(count) if self.unroll_up_to_factor => count.min(asked),
            _ if self.cleanup_unroll && !trips.is_multiple_of(asked) => count?,
            _ => asked,
        };
        let is_useful = if factor == 1 { count == Some(1) } else { op.loop_body().only_op().is_none() };
        if is_useful { Plan::by_factor(op, &trips, factor) } else { None }
    }
}

/// Puts `factor` iterations in the body of a loop, and those that are left over in a loop after it.
pub fn unroll(rewriter: &mut Rewriter<'_>, op: OpId, factor: u64) -> Option<()> {
    let view = rewriter.view::<For>(op);
    require!((view.walk().count() as u64).saturating_mul(factor) <= MAX_NEW_OPS, "the loop would grow too large");
    if factor == 1 {
        inline_if_single(rewriter, op);
    } else if view.loop_body().only_op().is_none() {
        Plan::by_factor(view, &TripCount::of(view)?, factor)?.apply(rewriter, op);
    }
    Some(())
}

impl Plan {
    /// How to have a loop run `factor` iterations at a time, if it has that many.
    pub(super) fn by_factor(op: For<'_>, trips: &TripCount, factor: u64) -> Option<Self> {
        let count = trips.as_constant();
        if factor == 0 || count.is_some_and(|count| count < factor) {
            return None;
        }
        let advance_by =
            |iterations: u64| unless_huge(op, iterations.try_into().ok().and_then(|n| op.step().checked_mul(n)));
        advance_by(factor)?;
        if count == Some(factor) || trips.is_multiple_of(factor) {
            return Some(Plan { factor, split: None });
        }
        advance_by(count.unwrap_or(1))?;
        let [trip_count] = &trips.0.map.results[..] else { return None };
        let whole = (trip_count.clone() - trip_count.clone().modulo(factor as i64)) * op.step();
        let mut point = op.lower_bound();
        let advance = point.absorb(&trips.0.with_results(vec![whole])).pop()?;
        point.map = point.map.map_results(|start| start.clone() + advance.clone());
        let point = point.composed(op.body()).simplified().canonical(op.body());
        Some(Plan { factor, split: Some(Split { point, can_precede_start: trips.can_be_negative(op) }) })
    }
}

pub(super) struct Plan {
    factor: u64,
    split: Option<Split>,
}

/// Where the iterations begin that do not fill an unrolled body.
struct Split {
    point: ValueMap,
    /// Whether the loop's bounds can be the wrong way round, which puts the point ahead of both.
    can_precede_start: bool,
}

impl Plan {
    /// Whether mlir-opt mixes up the carried values. It gives the remainder loop its initial values by value, not by
    /// position, and does not follow a yielded argument from one copy of the body to the next.
    fn confuses_reference(&self, op: For<'_>) -> bool {
        let mut seen = FxHashSet::default();
        let starts_equal = !op.inits().all(|init| seen.insert(init.id()));
        let mut yields = op.terminator().operands().zip(op.carried());
        let yields_argument = yields.any(|(value, own)| value != own && value.argument_of() == Some(op.loop_body()));
        (starts_equal && self.split.is_some()) || (yields_argument && self.factor > 1)
    }

    pub(super) fn split_off_rest(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        if let Some(split) = &self.split {
            split.apply(rewriter, op);
        }
    }

    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        rewriter.silently().begin_rule(RuleKind::Step, "unroll loop", op);
        if self.confuses_reference(rewriter.view(op)) {
            rewriter.op(op).depart(&CARRIED_VALUES);
        }
        self.split_off_rest(rewriter, op);
        repeat_body(rewriter, op, self.factor as i64);
        inline_if_single(rewriter, op);
    }
}

impl Split {
    /// Ends the loop at the point, and adds a copy of it that goes on from there.
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        let rest = rewriter.go_to(Position::After(op)).clone_op(op, &mut Mapping::default());
        let results = rewriter.op(op).results().ids();
        for (&old, new) in results.iter().zip(rewriter.op(rest).results().ids()) {
            rewriter.replace_all_uses(old, new);
        }
        rewriter.set_group(rest, For::key().inits(), &results);
        let mut start = self.point.clone();
        if self.can_precede_start {
            rewriter.op(op).depart(&CROSSED_BOUNDS);
            let original = start.absorb(&rewriter.view::<For>(op).lower_bound());
            start.map.results.extend(original);
            start = start.canonical(rewriter);
        }
        rewriter.modify(rest, |body| For::set_lower_bound(body, rest, &start));
        inline_if_single(rewriter, rest);
        rewriter.modify(op, |body| For::set_upper_bound(body, op, &self.point));
    }
}

/// Makes one iteration do the work of `factor`.
fn repeat_body(rewriter: &mut Rewriter<'_>, op: OpId, factor: i64) {
    let view = rewriter.view::<For>(op);
    let step = view.step();
    let variable = view.variable().id();
    let is_counted = !view.variable().is_unused();
    let ops: Vec<_> = view.loop_body().ops_before_terminator().map(Op::id).collect();
    let terminator = view.terminator().id();
    let carried = view.carried().ids();
    let yielded = view.terminator().operands().ids();
    let mut latest = yielded.clone();
    rewriter.at(terminator).locate_at(op);
    for copy in 1..factor {
        let mut mapping = Mapping::default();
        mapping.values.extend(carried.iter().copied().zip(latest));
        if is_counted {
            let later = ValueMap::new(AffineMap::new(1, 0, vec![AffineExpr::dim(0) + copy * step]), &[variable]);
            mapping.values.insert(variable, later.apply(rewriter));
        }
        for &inner in &ops {
            rewriter.clone_op(inner, &mut mapping);
        }
        latest = yielded.iter().map(|&value| mapping.value(value)).collect();
    }
    rewriter.set_operands(terminator, &latest);
    rewriter.set_property(op, For::key().step(), step * factor);
}

/// Replaces a loop that runs once by its body.
pub fn inline_if_single(rewriter: &mut Rewriter<'_>, op: OpId) {
    let view = rewriter.view::<For>(op);
    if TripCount::constant_of(view) != Some(1) {
        return;
    }
    let start = view.lower_bound();
    let block = view.loop_body().id();
    let mut arguments = view.inits().ids();
    let function = view.ancestors().find(|outer| outer.interface::<Function>().is_some());
    let top = function.and_then(|function| function.region(0).entry()).map(|entry| Position::Start(entry.id()));
    let first = match start.map.as_constant() {
        _ if view.variable().is_unused() => view.variable().id(),
        Some(value) => arith::index_constant(rewriter.at(op).go_to(top.unwrap_or(Position::Before(op))), value),
        None if start.map == AffineMap::identity(1) => start.operands[0],
        None => start.apply(rewriter.at(op)),
    };
    arguments.insert(0, first);
    rewriter.replace_op_with_block(op, block, &arguments);
}
