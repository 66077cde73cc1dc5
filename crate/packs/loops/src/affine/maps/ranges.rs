//! Simplifying a map by what the bounds and steps of loops tell about its operands.

use passlab_ir::affine::{BinaryOp, ExprKind, Range, gcd};
use passlab_ir::{AffineExpr, Body};

use super::ValueMap;
use crate::affine::{Extreme, For, loop_of_variable};

impl ValueMap {
    /// Carries out the divisions whose outcome the operands' ranges and strides decide.
    pub(in crate::affine) fn with_divisions_decided(self, body: &Body) -> Self {
        let facts = Facts::new(&self, body);
        Self { map: self.map.map_results(|result| facts.simplify(result)), ..self }
    }

    /// Drops the results that can never be the least, or the greatest.
    pub(in crate::affine) fn without_dominated_results(self, body: &Body, extreme: Extreme) -> Self {
        if self.operands.is_empty() {
            return self;
        }
        let facts = Facts::new(&self, body);
        let ranges: Vec<_> = self.map.results.iter().map(|result| facts.range(result)).collect();
        let beats = |winner: usize, loser: usize| {
            let (low, high) = if extreme == Extreme::Min { (winner, loser) } else { (loser, winner) };
            let is_tie = ranges[low].as_constant().is_some() && ranges[low] == ranges[high];
            let is_ordered = ranges[low].max.zip(ranges[high].min).is_some_and(|(low, high)| low <= high);
            if is_tie { winner < loser } else { is_ordered && winner != loser }
        };
        let kept = (0..ranges.len()).filter(|&index| !(0..ranges.len()).any(|other| beats(other, index)));
        let kept = kept.map(|index| ranges[index].as_constant().map_or(self.map.results[index].clone(), Into::into));
        let kept: Vec<_> = kept.collect();
        // Inside a loop that never runs, ranges are empty and each result beats the others.
        if kept.is_empty() { self } else { self.with_results(kept) }
    }
}

struct Facts<'a> {
    dims: u32,
    /// For each input, the loop that counts with it.
    loops: Vec<Option<For<'a>>>,
    ranges: Vec<Range>,
}

impl<'a> Facts<'a> {
    fn new(map: &ValueMap, body: &'a Body) -> Self {
        let loops: Vec<_> = map.operands.iter().map(|&operand| loop_of_variable(body.value(operand))).collect();
        let ranges = loops.iter().map(|owner| owner.map(For::variable_range).unwrap_or_default()).collect();
        Self { dims: map.map.dims, loops, ranges }
    }

    fn range(&self, expr: &AffineExpr) -> Range {
        expr.range(self.dims, &self.ranges)
    }

    fn loop_of(&self, expr: &AffineExpr) -> Option<For<'a>> {
        self.loops[expr.as_dim()? as usize]
    }

    fn divisor(&self, expr: &AffineExpr) -> u64 {
        let Some(owner) = self.loop_of(expr) else { return expr.largest_known_divisor() };
        let starts = owner.lower_bound_map().results.iter().map(AffineExpr::largest_known_divisor);
        starts.fold(owner.step().unsigned_abs(), gcd)
    }

    /// Whether a constant or an induction variable is in `0..limit`.
    fn is_below(&self, expr: &AffineExpr, limit: u64) -> bool {
        let constant = expr.as_constant().and_then(|value| Some((value, value.checked_add(1)?)));
        let bounds = constant.or_else(|| self.loop_of(expr)?.constant_bounds());
        bounds.is_some_and(|(start, end)| start >= 0 && i128::from(end) <= i128::from(limit))
    }

    fn simplify(&self, expr: &AffineExpr) -> AffineExpr {
        let ExprKind::Binary(op, lhs, rhs) = expr.kind() else { return expr.clone() };
        let rebuilt = AffineExpr::binary(op, self.simplify(lhs), self.simplify(rhs));
        let decided = match rebuilt.kind() {
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Mul, ..) => None,
            ExprKind::Binary(op, dividend, divisor) => {
                divisor.as_constant().filter(|&divisor| divisor > 0).and_then(|by| self.divide(op, dividend, by))
            }
            _ => None,
        };
        decided.unwrap_or(rebuilt)
    }

    fn divide(&self, op: BinaryOp, dividend: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
        if let Range { min: Some(min), max: Some(max) } = self.range(dividend) {
            if op != BinaryOp::Mod && op.evaluate(min, divisor) == op.evaluate(max, divisor) {
                return op.evaluate(min, divisor).map(Into::into);
            }
            if op == BinaryOp::Mod && (0..divisor).contains(&min) && max < divisor {
                return Some(dividend.clone());
            }
        }
        let size = divisor.unsigned_abs();
        let splits = dividend.as_binary(BinaryOp::Add).into_iter().flat_map(|(lhs, rhs)| [(lhs, rhs), (rhs, lhs)]);
        let split = splits.into_iter().find(|(multiple, rest)| self.is_below(rest, self.divisor(multiple)));
        match (op, split) {
            (BinaryOp::FloorDiv, Some((multiple, _))) => {
                size.is_multiple_of(self.divisor(multiple)).then(|| multiple.clone().floor_div(divisor))
            }
            (BinaryOp::Mod, Some((multiple, rest))) => {
                self.divisor(multiple).is_multiple_of(size).then(|| rest.clone().modulo(divisor))
            }
            (BinaryOp::FloorDiv, None) => self.is_below(dividend, size).then(|| 0.into()),
            (BinaryOp::Mod, None) => self.divisor(dividend).is_multiple_of(size).then(|| 0.into()),
            _ => None,
        }
    }
}
