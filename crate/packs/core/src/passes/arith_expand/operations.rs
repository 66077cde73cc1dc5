//! The expansions of divisions, minima, maxima and scaled conversions.

use crate::arith::{
    AddI, AndI, Bitcast, DivF, DivSI, DivUI, ExtF, FastMath, FloatPredicate, IntPredicate, MaxNumF, MaxSI, MaxUI,
    MaximumF, MinSI, MinUI, MinimumF, MulF, MulI, OrI, SubI, TruncF,
};
use crate::elementwise::uniform_float;
use passlab_ir::{Departure, Float, FloatKind, Op, PropertyKind, Type, ValueId};

use super::emitter::Emitter;

static EXTREME_OF_ZEROS: Departure = Departure {
    name: "extreme-of-zeros",
    reference: "mlir-opt gives the second of two equal operands, which is wrong when they are +0 and -0",
};

/// `a == 0 ? 0 : (a - 1) / b + 1`.
pub(super) fn unsigned_ceiling(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let a = e.operand(0);
    let b = e.operand(1);
    let ty = e.result_element();
    let zero = e.int(ty, 0)?;
    let is_zero = e.cmpi(IntPredicate::Eq, a, zero);
    let one = e.int(ty, 1)?;
    let below = e.binary(&SubI, a, one);
    let quotient = e.binary(&DivUI, below, b);
    let ceiling = e.binary(&AddI, quotient, one);
    Some(e.select(is_zero, zero, ceiling))
}

/// The quotient rounded toward zero, and whether that dropped a remainder.
fn truncated_quotient(e: &mut Emitter<'_, '_>) -> (ValueId, ValueId) {
    let a = e.operand(0);
    let b = e.operand(1);
    let quotient = e.binary(&DivSI, a, b);
    let product = e.binary(&MulI, quotient, b);
    (quotient, e.cmpi(IntPredicate::Ne, a, product))
}

/// Whether the quotient is inexact and the operands' signs compare as `signs` asks.
fn needs_step(e: &mut Emitter<'_, '_>, is_inexact: ValueId, zero: ValueId, signs: IntPredicate) -> ValueId {
    let [a, b] = [0, 1].map(|index| e.cmpi(IntPredicate::Slt, e.operand(index), zero));
    let signs_match = e.cmpi(signs, a, b);
    e.binary(&AndI, is_inexact, signs_match)
}

pub(super) fn signed_ceiling(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let zero = e.int(e.result_element(), 0)?;
    let one = e.int(e.result_element(), 1)?;
    let (quotient, is_inexact) = truncated_quotient(e);
    let rounds_up = needs_step(e, is_inexact, zero, IntPredicate::Eq);
    let above = e.binary(&AddI, quotient, one);
    Some(e.select(rounds_up, above, quotient))
}

pub(super) fn signed_floor(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let (quotient, is_inexact) = truncated_quotient(e);
    let zero = e.int(e.result_element(), 0)?;
    let rounds_down = needs_step(e, is_inexact, zero, IntPredicate::Ne);
    let minus_one = e.int(e.result_element(), -1)?;
    let below = e.binary(&AddI, quotient, minus_one);
    Some(e.select(rounds_down, below, quotient))
}

pub(super) fn integer_extreme(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    use IntPredicate::*;
    let (_, predicate) =
        [(&MaxSI, Sgt), (&MaxUI, Ugt), (&MinSI, Slt), (&MinUI, Ult)].into_iter().find(|(def, _)| e.op().is(def))?;
    let a = e.operand(0);
    let b = e.operand(1);
    let picks_a = e.cmpi(predicate, a, b);
    Some(e.select(picks_a, a, b))
}

/// An unordered comparison picks `a` for any NaN. Then `b` wins if it is the NaN to pass on, or `a` is one to ignore.
pub(super) fn float_extreme(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let a = e.operand(0);
    let b = e.operand(1);
    let op = e.op();
    let predicate = if op.is(&MaximumF) || op.is(&MaxNumF) { FloatPredicate::Ugt } else { FloatPredicate::Ult };
    let tested = if op.is(&MaximumF) || op.is(&MinimumF) { b } else { a };
    let picks_a = e.cmpf(predicate, a, b);
    let mut picked = e.select(picks_a, a, b);
    if may_pick_wrong_zero(e.op()) {
        e.op().depart(&EXTREME_OF_ZEROS);
        picked = with_ordered_zeros(e, picked)?;
    }
    let is_nan = e.cmpf(FloatPredicate::Uno, tested, tested);
    Some(e.select(is_nan, b, picked))
}

/// Whether the first operand can be the zero that must win, and the second the other one.
fn may_pick_wrong_zero(op: Op<'_>) -> bool {
    let flags = op.attr("fastmath").and_then(FastMath::read).unwrap_or(FastMath::NONE);
    let may_be_zero = |at, is_negative| {
        uniform_float(op.operand(at)).is_none_or(|known| known.is_zero() && known.is_negative() == is_negative)
    };
    let has_two_zeros = |kind| Float::zero(kind).is_zero() && Float::zero(kind).negated().is_negative();
    (op.is(&MaximumF) || op.is(&MinimumF))
        && !flags.contains(FastMath::NO_SIGNED_ZEROS)
        && op.result(0).ty().scalar().float_kind().is_some_and(has_two_zeros)
        && may_be_zero(0, op.is(&MinimumF))
        && may_be_zero(1, op.is(&MaximumF))
}

/// Equal operands differ at most in their signs. The maximum has the sign if both do, and the minimum if either does.
fn with_ordered_zeros(e: &mut Emitter<'_, '_>, picked: ValueId) -> Option<ValueId> {
    let float = e.result_element();
    let integer = Type::integer(float.width()?);
    let are_equal = e.cmpf(FloatPredicate::Oeq, e.operand(0), e.operand(1));
    let [a, b] = [0, 1].map(|index| e.cast(&Bitcast, e.operand(index), integer));
    let bits = e.binary(if e.op().is(&MaximumF) { &AndI } else { &OrI }, a, b);
    let tie = e.cast(&Bitcast, bits, float);
    Some(e.select(are_equal, tie, picked))
}

const FASTMATH: &[&str] = &["fastmath"];

/// The power of two in the scale operand, as a float of type `element`.
fn scale_as(e: &mut Emitter<'_, '_>, element: Type) -> Option<ValueId> {
    let mut scale = e.operand(1);
    let exponent_only = Type::float(FloatKind::F8E8M0FNU);
    if e.element_of(scale).width()? >= 16 {
        scale = e.inheriting(&TruncF, &[scale], exponent_only, FASTMATH);
    }
    let can_extend = e.element_of(scale) == exponent_only && element.width() > exponent_only.width();
    can_extend.then(|| e.inheriting(&ExtF, &[scale], element, FASTMATH))
}

pub(super) fn scaled_extension(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let wide = e.result_element();
    let scale = scale_as(e, wide)?;
    let input = e.inheriting(&ExtF, &[e.operand(0)], wide, FASTMATH);
    Some(e.inheriting(&MulF, &[input, scale], wide, FASTMATH))
}

pub(super) fn scaled_truncation(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let input = e.operand(0);
    let wide = e.element_of(e.operand(0));
    let scale = scale_as(e, wide)?;
    let scaled = e.inheriting(&DivF, &[input, scale], wide, FASTMATH);
    Some(e.inheriting(&TruncF, &[scaled], e.result_element(), &["fastmath", "roundingmode"]))
}
