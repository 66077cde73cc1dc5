//! Evaluating an op on constants, element by element.
//!
//! Every number is handled as its bits, so that one loop serves integers, floats and the casts between them.

use passlab_ir::{Attr, Dense, Departure, Float, FloatKind, Int, Op, OrDecline, Type, Value, require};

use crate::ub::is_poison;

pub static DYNAMIC_CONSTANT: Departure = Departure {
    name: "dynamic-constant",
    reference: "mlir-opt folds this to a constant of dynamic shape, which does not parse",
};

const NO_RESULT: &str = "the result is undefined, inexact or too large for these constants";

/// The integer that a value is, or that all its elements are.
#[inline]
pub fn uniform_int(value: Value<'_>) -> Option<&'static Int> {
    value.constant()?.unsplat().as_int().or_decline("the constant is not one integer throughout")
}

/// The float that a value is, or that all its elements are.
#[inline]
pub fn uniform_float(value: Value<'_>) -> Option<Float> {
    value.constant()?.unsplat().as_float().or_decline("the constant is not one float throughout")
}

/// `scalar` in every element of `ty`, which takes a static shape.
pub fn filled(ty: Type, scalar: Attr) -> Option<Attr> {
    (!ty.is_shaped() || ty.has_static_shape()).then(|| Attr::splat(ty, scalar))
}

/// The zero of a type of numbers with a static shape.
pub fn zero_of(ty: Type) -> Option<Attr> {
    let element = ty.element_or_self();
    let float = element.float_kind().map(|kind| Attr::float(Float::from_f64(kind, 0.0)));
    filled(ty, float.unwrap_or_else(|| Attr::integer(element, 0)))
}

/// The greater or the lesser of a value and itself is that value.
pub fn equal_operands(op: Op<'_>) -> Option<Value<'_>> {
    require!(op.operand(0) == op.operand(1), "the operands are different values");
    Some(op.operand(0))
}

fn float_of_bits(kind: FloatKind, bits: &Int) -> Float {
    Float::from_bits(kind, bits.to_u128().unwrap_or_default())
}

fn bits_of(scalar: Attr) -> Option<Int> {
    scalar.as_int().cloned().or_else(|| Some(scalar.as_float()?.to_bit_pattern()))
}

const MOST_WIDTH: u32 = 1 << 16;
const MOST_WIDE_BITS: u64 = 1 << 24;

/// Whether this many numbers of a type are worth working out. Very wide ones take minutes to multiply and to print,
/// and constants are never freed.
pub fn is_affordable(ty: Type, count: u64) -> bool {
    let width = ty.element_or_self().width().unwrap_or(0);
    width <= 128 || (width <= MOST_WIDTH && count.saturating_mul(width.into()) <= MOST_WIDE_BITS)
}

/// A constant of type `ty` whose elements `compute` gives, unless it refuses one. Poison spreads.
pub fn map(lhs: Attr, rhs: Attr, ty: Type, compute: &dyn Fn(&Int, &Int) -> Option<Int>) -> Option<Attr> {
    if let Some((lhs, rhs)) = bits_of(lhs).zip(bits_of(rhs)) {
        let bits = (is_affordable(ty, 1) && lhs.width() <= MOST_WIDTH).then(|| compute(&lhs, &rhs))??;
        return Some(
            ty.float_kind().map_or_else(|| Attr::int(ty, &bits), |kind| Attr::float(float_of_bits(kind, &bits))),
        );
    }
    let Some((lhs, rhs)) = lhs.as_dense().zip(rhs.as_dense()) else {
        return [lhs, rhs].into_iter().find(|&constant| is_poison(constant));
    };
    let count = if lhs.is_splat() && rhs.is_splat() { 1 } else { lhs.count() };
    let is_small = is_affordable(lhs.ty(), count) && is_affordable(ty, count);
    if lhs.ty() != rhs.ty() || lhs.ty().shape() != ty.shape() || !is_small {
        return None;
    }
    let mut data = Vec::new();
    for index in 0..count as usize {
        Dense::encode_int(&compute(&lhs.int(index), &rhs.int(index))?, &mut data);
    }
    Some(Attr::dense_from_bytes(ty, &data))
}

/// Result `index` of an op with two operands, if both are constants or either is poison.
pub fn binary_result(op: Op<'_>, index: usize, compute: &dyn Fn(&Int, &Int) -> Option<Int>) -> Option<Attr> {
    match (op.operand(0).constant(), op.operand(1).constant()) {
        (Some(lhs), Some(rhs)) => map(lhs, rhs, op.result(index).ty(), compute).or_decline(NO_RESULT),
        // Asking again makes the left operand the reason.
        (None, Some(rhs)) if !is_poison(rhs) => op.operand(0).constant(),
        (lhs, rhs) => lhs.or(rhs).filter(|&constant| is_poison(constant)),
    }
}

/// For the ops that mlir-opt leaves alone when an operand is poison.
pub fn unless_poison(result: Option<Attr>) -> Option<Attr> {
    result.filter(|&constant| !is_poison(constant))
}

pub fn on_int(op: Op<'_>, compute: &dyn Fn(&Int) -> Option<Int>) -> Option<Attr> {
    let input = op.operand(0).constant()?;
    map(input, input, op.result(0).ty(), &|input, _| compute(input)).or_decline(NO_RESULT)
}

pub fn on_ints(op: Op<'_>, compute: fn(&Int, &Int) -> Option<Int>) -> Option<Attr> {
    binary_result(op, 0, &compute)
}

/// For an op that turns a float into an integer, or into the bits of another float.
pub fn from_float(op: Op<'_>, compute: &dyn Fn(Float) -> Option<Int>) -> Option<Attr> {
    on_int(op, &|bits| compute(float_of_bits(op.operand(0).ty().scalar().float_kind()?, bits)))
}

pub fn on_float(op: Op<'_>, compute: &dyn Fn(Float) -> Option<Float>) -> Option<Attr> {
    from_float(op, &|input| Some(compute(input)?.to_bit_pattern()))
}

pub fn on_floats(op: Op<'_>, compute: fn(Float, Float) -> Option<Float>) -> Option<Attr> {
    binary_result(op, 0, &|lhs, rhs| {
        let kind = op.operand(0).ty().scalar().float_kind()?;
        Some(compute(float_of_bits(kind, lhs), float_of_bits(kind, rhs))?.to_bit_pattern())
    })
}

/// Declares a fold for each `name = argument;`, which calls `$evaluate` with the op and that argument.
macro_rules! constant_folds {
    ($evaluate:path: $($name:ident = $compute:expr;)*) => {$(
        pub(super) fn $name(op: passlab_ir::Op<'_>) -> Option<passlab_ir::Attr> {
            $evaluate(op, $compute)
        }
    )*};
}

pub(crate) use constant_folds;
