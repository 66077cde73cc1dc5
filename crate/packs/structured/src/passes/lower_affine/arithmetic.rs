//! Affine expressions as `arith` ops.

use passlab_core::arith::{self, IntPredicate, Overflow, SignedRange, binary, cmpi, index_constant, select};
use passlab_ir::affine::{BinaryOp, ExprKind};
use passlab_ir::{AffineExpr, Attr, Departure, OpDef, OpId, Rewriter, ValueId, ValueIds};
use passlab_loops::affine::{Extreme, Min, ValueMap};

use super::Lowered;

static CEILDIV_OF_LEAST: Departure = Departure {
    name: "ceildiv-of-least",
    reference: "mlir-opt negates the dividend of a `ceildiv`, which gives the wrong sign for the smallest index",
};

/// Checks that [`expand`] is right for these maps: its divisions need positive divisors.
pub fn check_divisors<'a>(maps: impl IntoIterator<Item = &'a ValueMap>) -> Result<(), &'static str> {
    let mut checked = Ok(());
    for result in maps.into_iter().flat_map(|map| &map.map.results) {
        result.walk(&mut |expr| match expr.kind() {
            ExprKind::Binary(op, _, divisor) if divisor.as_constant().is_some_and(|divisor| divisor <= 0) => match op {
                BinaryOp::Add | BinaryOp::Mul => {}
                BinaryOp::Mod => checked = checked.and(Err("modulo by non-positive value is not supported")),
                _ => checked = checked.and(Err("division by non-positive value is not supported")),
            },
            _ => {}
        });
    }
    checked
}

/// A value for each result of the map.
pub fn expand_all(rewriter: &mut Rewriter<'_>, map: &ValueMap) -> ValueIds {
    map.map.results.iter().map(|result| expand(rewriter, result, map)).collect()
}

pub fn expand_extreme(rewriter: &mut Rewriter<'_>, map: &ValueMap, extreme: Extreme) -> ValueId {
    let def = if extreme == Extreme::Min { &arith::MinSI } else { &arith::MaxSI };
    let values = expand_all(rewriter, map).into_iter();
    values.reduce(|best, value| binary(rewriter, def, best, value)).expect("a bound has a result")
}

pub fn expand(rewriter: &mut Rewriter<'_>, expr: &AffineExpr, map: &ValueMap) -> ValueId {
    let (op, lhs, rhs) = match expr.kind() {
        ExprKind::Variable(variable) => return map.operand_for(variable),
        ExprKind::Constant(value) => return index_constant(rewriter, value),
        ExprKind::Binary(op, lhs, rhs) => (op, expand(rewriter, lhs, map), expand(rewriter, rhs, map)),
    };
    match op {
        BinaryOp::Add => binary(rewriter, &arith::AddI, lhs, rhs),
        BinaryOp::Mul => exact(rewriter, &arith::MulI, lhs, rhs, Overflow::NSW),
        BinaryOp::Mod => modulo(rewriter, lhs, rhs),
        BinaryOp::FloorDiv => floor_divide(rewriter, lhs, rhs),
        BinaryOp::CeilDiv if SignedRange::of(rewriter.value(lhs), 64).contains(i64::MIN.into()) => {
            ceil_divide_by_remainder(rewriter, lhs, rhs)
        }
        BinaryOp::CeilDiv => ceil_divide(rewriter, lhs, rhs),
    }
}

/// A sum or a product that is known not to overflow in the ways that `flags` names.
pub fn exact(rewriter: &mut Rewriter<'_>, def: &'static OpDef, lhs: ValueId, rhs: ValueId, flags: Overflow) -> ValueId {
    rewriter.build(def).operands(&[lhs, rhs]).attr("overflowFlags", Attr::from(flags)).value()
}

fn modulo(rewriter: &mut Rewriter<'_>, dividend: ValueId, modulus: ValueId) -> ValueId {
    let remainder = binary(rewriter, &arith::RemSI, dividend, modulus);
    let zero = index_constant(rewriter, 0);
    made_positive(rewriter, remainder, modulus, zero, Overflow::NONE)
}

/// A signed remainder, plus the modulus if it is negative.
pub fn made_positive(
    rewriter: &mut Rewriter<'_>,
    remainder: ValueId,
    modulus: ValueId,
    zero: ValueId,
    flags: Overflow,
) -> ValueId {
    let is_negative = cmpi(rewriter, IntPredicate::Slt, remainder, zero);
    let raised = exact(rewriter, &arith::AddI, remainder, modulus, flags);
    select(rewriter, is_negative, raised, remainder)
}

/// For a negative `a`, this is `-1 - (-1 - a) / b`.
fn floor_divide(rewriter: &mut Rewriter<'_>, dividend: ValueId, divisor: ValueId) -> ValueId {
    let [zero, minus_one] = [0, -1].map(|value| index_constant(rewriter, value));
    let is_negative = cmpi(rewriter, IntPredicate::Slt, dividend, zero);
    let mirror = |rewriter: &mut Rewriter<'_>, value| {
        let mirrored = binary(rewriter, &arith::SubI, minus_one, value);
        select(rewriter, is_negative, mirrored, value)
    };
    let magnitude = mirror(rewriter, dividend);
    let quotient = binary(rewriter, &arith::DivSI, magnitude, divisor);
    mirror(rewriter, quotient)
}

/// This is `(a - 1) / b + 1` for a positive `a`, and otherwise `-(-a / b)`.
fn ceil_divide(rewriter: &mut Rewriter<'_>, dividend: ValueId, divisor: ValueId) -> ValueId {
    let [zero, one] = [0, 1].map(|value| index_constant(rewriter, value));
    let is_low = cmpi(rewriter, IntPredicate::Sle, dividend, zero);
    let negate_or = |rewriter: &mut Rewriter<'_>, value, step: &'static OpDef| {
        let negated = binary(rewriter, &arith::SubI, zero, value);
        let stepped = binary(rewriter, step, value, one);
        select(rewriter, is_low, negated, stepped)
    };
    let magnitude = negate_or(rewriter, dividend, &arith::SubI);
    let quotient = binary(rewriter, &arith::DivSI, magnitude, divisor);
    negate_or(rewriter, quotient, &arith::AddI)
}

/// `a / b`, and one more if that leaves a positive remainder.
fn ceil_divide_by_remainder(rewriter: &mut Rewriter<'_>, dividend: ValueId, divisor: ValueId) -> ValueId {
    let [zero, one] = [0, 1].map(|value| index_constant(rewriter, value));
    let quotient = binary(rewriter, &arith::DivSI, dividend, divisor);
    rewriter.value(quotient).defining_op().inspect(|op| op.depart(&CEILDIV_OF_LEAST));
    let remainder = binary(rewriter, &arith::RemSI, dividend, divisor);
    let is_inexact = cmpi(rewriter, IntPredicate::Sgt, remainder, zero);
    let next = binary(rewriter, &arith::AddI, quotient, one);
    select(rewriter, is_inexact, next, quotient)
}

/// An `affine.apply` is the extreme of its one result.
pub fn lower_evaluation(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let map = ValueMap::of(rewriter.op(op));
    let is_min = rewriter.op(op).is(&Min);
    check_divisors([&map])?;
    Ok(ValueIds::from_elem(expand_extreme(rewriter, &map, if is_min { Extreme::Min } else { Extreme::Max }), 1))
}
