//! Reading, building and verifying an `affine.for`.

use passlab_ir::affine::Range;
use passlab_ir::interfaces::{Point, Points, RegionBranch, verify_loop_carried};
use passlab_ir::{Block, Body, Op, OpId, Rewriter, Type, Value, Values, Verified, View, ensure};

use super::{For, Yield};
use crate::affine::{ValueMap, verify_roles};

impl<'a> For<'a> {
    pub fn loop_body(self) -> Block<'a> {
        self.loop_region().entry().expect("a verified loop has a body")
    }

    pub fn variable(self) -> Value<'a> {
        self.loop_body().argument(0)
    }

    /// The arguments of the body that carry values from one iteration to the next.
    pub fn carried(self) -> Values<'a> {
        self.loop_body().arguments().slice(1..)
    }

    pub fn terminator(self) -> Op<'a> {
        self.loop_body().last_op().expect("a verified loop has a terminator")
    }

    pub fn lower_bound(self) -> ValueMap {
        ValueMap::new(self.lower_bound_map().clone(), &self.lower_bound_operands().ids())
    }

    pub fn upper_bound(self) -> ValueMap {
        ValueMap::new(self.upper_bound_map().clone(), &self.upper_bound_operands().ids())
    }

    pub fn set_lower_bound(body: &mut Body, op: OpId, bound: &ValueMap) {
        body.set_group(op, For::key().lower_bound_operands(), &bound.operands);
        body.set_property(op, For::key().lower_bound_map(), &bound.map);
    }

    pub fn set_upper_bound(body: &mut Body, op: OpId, bound: &ValueMap) {
        body.set_group(op, For::key().upper_bound_operands(), &bound.operands);
        body.set_property(op, For::key().upper_bound_map(), &bound.map);
    }

    pub fn constant_bounds(self) -> Option<(i64, i64)> {
        self.lower_bound_map().as_constant().zip(self.upper_bound_map().as_constant())
    }

    /// The number of iterations, if both bounds are plain constants.
    pub fn literal_trip_count(self) -> Option<u64> {
        let (start, end) = self.constant_bounds().filter(|_| self.step() > 0)?;
        Some(if start < end { start.abs_diff(end).div_ceil(self.step().unsigned_abs()) } else { 0 })
    }

    /// The first and the last value of the induction variable, as far as the bounds are plain constants.
    pub(in crate::affine) fn variable_range(self) -> Range {
        let min = self.lower_bound_map().as_constant();
        let below_end = self.upper_bound_map().as_constant().and_then(|end| end.checked_sub(1));
        let overshoot = || below_end?.checked_sub(min?)?.checked_rem(self.step());
        Range { min, max: below_end.and_then(|last| last.checked_sub(overshoot().unwrap_or(0))) }
    }
}

/// Creates an `affine.for` that carries no values, whose body holds only its terminator.
pub fn for_loop(rewriter: &mut Rewriter<'_>, lower: &ValueMap, upper: &ValueMap, step: i64) -> OpId {
    let region = rewriter.silently().create_region();
    let location = rewriter.location();
    rewriter.create_block(region, None, &[Type::INDEX]);
    rewriter.silently().ensure_terminator(region, &Yield, location);
    For::builder(rewriter)
        .lower_bound_map(&lower.map)
        .lower_bound_operands(&lower.operands)
        .upper_bound_map(&upper.map)
        .upper_bound_operands(&upper.operands)
        .step(step)
        .loop_region(region)
        .create()
}

/// With a larger step, the induction variable could wrap around past the upper bound.
pub fn always_ends(op: For<'_>) -> bool {
    op.step() == 1
}

pub static BRANCH: RegionBranch = RegionBranch {
    successors: |op, from| {
        Points::from_slice(match (from, For::wrap(op).literal_trip_count()) {
            (Point::Parent, Some(0)) | (Point::Region(_), Some(1)) => &[Point::Parent],
            (Point::Parent, Some(_)) => &[Point::Region(0)],
            (Point::Region(_), Some(0)) => &[],
            _ => &[Point::Region(0), Point::Parent],
        })
    },
    entered: |_, _| None,
    entry_operands: |op, _| op.operand_group_range(2),
    inputs: |op, point| if point == Point::Parent { op.results() } else { For::wrap(op).carried() },
    most_runs: |_, _, _| None,
};

pub fn verify(op: For<'_>) -> Verified {
    let counts = op.loop_body().arguments().get(0).is_some_and(|variable| variable.ty().is_index());
    ensure!(op, counts, "expected body to have a single index argument for the induction variable");
    let bounds = [
        ("lower", op.lower_bound_map(), op.lower_bound_operands()),
        ("upper", op.upper_bound_map(), op.upper_bound_operands()),
    ];
    for (_, map, operands) in bounds.clone() {
        verify_roles(*op, operands, map.dims)?;
    }
    for (side, map, operands) in bounds {
        ensure!(op, !map.results.is_empty(), "expected {side} bound map to have at least one result");
        ensure!(op, map.inputs() == operands.len(), "expected {side} bound to have an operand for each map input");
    }
    if let count @ 1.. = op.results().len() {
        ensure!(op, op.inits().len() == count, "mismatch between the number of loop-carried values and results");
        ensure!(op, op.carried().len() == count, "mismatch between the number of basic block args and results");
    }
    verify_loop_carried(*op, op.inits(), op.carried(), op.terminator().operands())
}
