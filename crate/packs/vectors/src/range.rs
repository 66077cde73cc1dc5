//! What is known of the size of an index, from the few ops that lead up to it.

use passlab_core::{arith, scf};
use passlab_ir::affine::{BinaryOp, ExprKind};
use passlab_ir::{AffineExpr, Value};
use passlab_loops::affine::{self, ValueMap};

/// How many ops deep the search goes.
const DEPTH: u32 = 6;

/// The least and the greatest value, both of which fit in 64 bits.
#[derive(Clone, Copy)]
struct Range(i128, i128);

impl Range {
    const ANY: Self = Self::signed(64);

    const fn signed(width: u32) -> Self {
        Self(-(1 << (width - 1)), (1 << (width - 1)) - 1)
    }

    fn is_within(self, other: Self) -> bool {
        other.0 <= self.0 && self.1 <= other.1
    }

    /// The range of an operation that has its extremes at the corners, unless it may wrap.
    fn combine(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let corners = [(self.0, other.0), (self.0, other.1), (self.1, other.0), (self.1, other.1)];
        let values = corners.map(|(lhs, rhs)| operation(lhs, rhs));
        let range = Self(values.into_iter().fold(i128::MAX, i128::min), values.into_iter().fold(i128::MIN, i128::max));
        if range.is_within(Self::ANY) { range } else { Self::ANY }
    }
}

/// Whether an index surely keeps its value as an `i32`.
pub fn fits_32_bits(index: Value<'_>) -> bool {
    range_of(index, DEPTH).is_within(Range::signed(32))
}

/// The least and the greatest value that an index can have.
pub fn bounds_of(index: Value<'_>) -> (i128, i128) {
    let Range(least, greatest) = range_of(index, DEPTH);
    (least, greatest)
}

fn range_of(value: Value<'_>, depth: u32) -> Range {
    if let Some(constant) = value.constant_i64() {
        return Range(constant.into(), constant.into());
    }
    depth
        .checked_sub(1)
        .and_then(|depth| of_result(value, depth).or_else(|| of_counter(value, depth)))
        .unwrap_or(Range::ANY)
}

fn of_result(value: Value<'_>, depth: u32) -> Option<Range> {
    let op = value.defining_op()?;
    let binary = |operation| Some(range_of(op.operand(0), depth).combine(range_of(op.operand(1), depth), operation));
    match () {
        () if op.is(&arith::AddI) => binary(|lhs, rhs| lhs + rhs),
        () if op.is(&arith::SubI) => binary(|lhs, rhs| lhs - rhs),
        () if op.is(&arith::MulI) => binary(|lhs, rhs| lhs * rhs),
        () if op.is(&arith::MinSI) => binary(i128::min),
        () if op.is(&arith::MaxSI) => binary(i128::max),
        () if op.is(&arith::IndexCast) => {
            Some(Range::signed(op.operand(0).ty().width().filter(|width| (1..64).contains(width))?))
        }
        () if op.is(&arith::RemSI) || op.is(&arith::RemUI) => {
            let divisor = i128::from(op.operand(1).constant_i64().filter(|&divisor| divisor > 0)?);
            Some(Range(-divisor, divisor))
        }
        () if op.is(&affine::Apply) || op.is(&affine::Min) => of_map(value, &ValueMap::of(op), i128::min, depth),
        () if op.is(&affine::Max) => of_map(value, &ValueMap::of(op), i128::max, depth),
        () => None,
    }
}

fn of_counter(value: Value<'_>, depth: u32) -> Option<Range> {
    let owner = value.argument_of().filter(|_| value.index() == 0)?.parent_op()?;
    if let Some(counted) = owner.cast::<scf::For>().filter(|counted| !counted.is_unsigned()) {
        return Some(Range(range_of(counted.lower_bound(), depth).0, range_of(counted.upper_bound(), depth).1));
    }
    let counted = owner.cast::<affine::For>()?;
    let lower = of_map(value, &counted.lower_bound(), i128::max, depth)?;
    let upper = of_map(value, &counted.upper_bound(), i128::min, depth)?;
    Some(Range(lower.0, upper.1))
}

fn of_map(near: Value<'_>, map: &ValueMap, extreme: fn(i128, i128) -> i128, depth: u32) -> Option<Range> {
    let inputs: Vec<_> = map.operands.iter().map(|&operand| range_of(near.body().value(operand), depth)).collect();
    let results = map.map.results.iter().map(|result| of_expression(result, map.map.dims, &inputs));
    results.reduce(|lhs, rhs| lhs.combine(rhs, extreme))
}

fn of_expression(expression: &AffineExpr, dims: u32, inputs: &[Range]) -> Range {
    let (operation, lhs, rhs) = match expression.kind() {
        ExprKind::Constant(constant) => return Range(constant.into(), constant.into()),
        ExprKind::Variable(variable) => return inputs[variable.input_index(dims)],
        ExprKind::Binary(operation, lhs, rhs) => {
            (operation, of_expression(lhs, dims, inputs), of_expression(rhs, dims, inputs))
        }
    };
    match operation {
        BinaryOp::Add => lhs.combine(rhs, |lhs, rhs| lhs + rhs),
        BinaryOp::Mul => lhs.combine(rhs, |lhs, rhs| lhs * rhs),
        _ if rhs.0 <= 0 => Range::ANY,
        BinaryOp::Mod => Range(0, rhs.1),
        BinaryOp::FloorDiv => lhs.combine(rhs, i128::div_euclid),
        BinaryOp::CeilDiv => lhs.combine(rhs, |lhs, rhs| -(-lhs).div_euclid(rhs)),
    }
}
