//! The folds of elementwise ops.

use std::cmp::Ordering;

use passlab_ir::number::Rounding;
use passlab_ir::{Attr, Departure, Float, FoldResult, Int, Op, Type, Value, decline, require};

use super::{filled, if_fitting};
use crate::tosa::values::{element, splat, zero_point};
use crate::tosa::{Abs, Cast, Equal, Greater, Mul, Negate, Select};

static FLOAT_IDENTITY: Departure = Departure {
    name: "tosa-float-identity",
    reference: "mlir-opt takes x + 0 for x and x * 0 for 0, which is wrong for negative zero, negative numbers and NaN",
};

fn is_zero(scalar: Attr) -> bool {
    scalar.as_int().is_some_and(Int::is_zero) || scalar.as_float().is_some_and(Float::is_zero)
}

/// The operand that stays as it is beside a zero. Among floats, only a zero of one sign leaves it so.
fn beside_zero<'a>(op: Op<'a>, kept: usize, needs_negative: bool) -> Option<Value<'a>> {
    let zero = splat(op.operand(1 - kept)).filter(|&scalar| is_zero(scalar))?;
    let kept = if_fitting(op, op.operand(kept))?;
    let may_be_zero = splat(kept).is_none_or(is_zero);
    if may_be_zero && zero.as_float().is_some_and(|zero| zero.is_negative() != needs_negative) {
        if splat(kept).is_none() {
            op.depart_by_keeping(&FLOAT_IDENTITY);
        }
        return decline("that zero turns a negative zero into a positive one");
    }
    Some(kept)
}

pub fn plus_zero(op: Op<'_>) -> Option<Value<'_>> {
    beside_zero(op, 0, true).or_else(|| beside_zero(op, 1, true))
}

pub fn minus_zero(op: Op<'_>) -> Option<Value<'_>> {
    beside_zero(op, 0, false)
}

fn on_splats(
    op: Op<'_>,
    on_ints: &dyn Fn(&Int, &Int) -> Option<Int>,
    on_floats: fn(Float, Float) -> Float,
) -> Option<Attr> {
    let lhs = splat(op.operand(0))?;
    let rhs = splat(op.operand(1)).filter(|rhs| rhs.ty() == lhs.ty())?;
    let ty = element(op.result(0));
    require!(ty.is_integer() || ty.is_float(), "the elements are quantized");
    let scalar = match lhs.as_int().zip(rhs.as_int()) {
        Some((lhs, rhs)) => Attr::int(ty, &on_ints(lhs, rhs)?),
        None => Attr::float(on_floats(lhs.as_float()?, rhs.as_float()?)),
    };
    filled(op, scalar)
}

pub fn constant_sum(op: Op<'_>) -> Option<Attr> {
    on_splats(op, &|lhs, rhs| Some(lhs.wrapping_add(rhs)), Float::plus)
}

pub fn constant_difference(op: Op<'_>) -> Option<Attr> {
    on_splats(op, &|lhs, rhs| Some(lhs.wrapping_sub(rhs)), Float::minus)
}

/// Only a product of `i32` is shifted.
fn shift_of(mul: Mul<'_>) -> Option<u32> {
    let shift = if element(mul.output()) == Type::I32 { splat(mul.shift())?.as_i64()? } else { 0 };
    u32::try_from(shift).ok().filter(|&shift| shift < 63)
}

pub fn times_zero_or_one(mul: Mul<'_>) -> Option<FoldResult> {
    let unit = 1_i64 << shift_of(mul)?;
    [(mul.lhs(), mul.rhs()), (mul.rhs(), mul.lhs())].into_iter().find_map(|(factor, other)| {
        let other = if_fitting(mul.op, other)?;
        let scalar = splat(factor)?;
        if scalar.as_i64() == Some(unit) || scalar.as_float().is_some_and(Float::is_one) {
            return Some(other.into());
        }
        let zero = filled(mul.op, Some(scalar).filter(|&scalar| is_zero(scalar))?)?;
        if scalar.as_float().is_some() && splat(other).is_none() {
            mul.depart_by_keeping(&FLOAT_IDENTITY);
        }
        require!(scalar.as_float().is_none(), "a float times zero may be negative zero or NaN");
        Some(zero.into())
    })
}

pub fn constant_product(mul: Mul<'_>) -> Option<Attr> {
    let shift = shift_of(mul)?;
    let width = element(mul.output()).width()?;
    let multiply = |lhs: &Int, rhs: &Int| {
        if shift == 0 {
            return Some(lhs.resize_signed(width).wrapping_mul(&rhs.resize_signed(width)));
        }
        let product = (lhs.to_i64()? * rhs.to_i64()? + (1 << (shift - 1))) >> shift;
        i32::try_from(product).ok().map(|_| Int::from_i64(width, product))
    };
    on_splats(mul.op, &multiply, Float::times)
}

pub fn quotient(op: Op<'_>) -> Option<FoldResult> {
    require!(op.operand(0).ty() == op.operand(1).ty(), "the operands differ in shape");
    let number = |index| splat(op.operand(index))?.as_int();
    if number(1).is_some_and(Int::is_one) {
        return if_fitting(op, op.operand(0)).map(FoldResult::from);
    }
    let lhs = number(0)?;
    let result = if lhs.is_zero() { lhs.clone() } else { lhs.div_signed(number(1)?)? };
    filled(op, Attr::int(element(op.result(0)), &result)).map(FoldResult::from)
}

pub fn comparison(op: Op<'_>) -> Option<Attr> {
    let ty = element(op.operand(0));
    if op.is(&Equal) && op.operand(0) == op.operand(1) && ty.is_integer() {
        return filled(op, Attr::bool(true));
    }
    let lhs = splat(op.operand(0))?;
    let rhs = splat(op.operand(1))?;
    let order = match lhs.as_int().zip(rhs.as_int()) {
        Some((lhs, rhs)) if ty.is_unsigned_integer() => Some(lhs.cmp_unsigned(rhs)),
        Some((lhs, rhs)) => ty.is_integer().then(|| Some(lhs.cmp_signed(rhs)))?,
        None => lhs.as_float()?.compare(rhs.as_float()?),
    };
    let holds = match order {
        Some(Ordering::Equal) => !op.is(&Greater),
        Some(Ordering::Greater) => !op.is(&Equal),
        Some(Ordering::Less) | None => false,
    };
    filled(op, Attr::bool(holds))
}

pub fn constant_reciprocal(op: Op<'_>) -> Option<Attr> {
    let number = splat(op.operand(0))?.as_float()?;
    filled(op, Attr::float(Float::from_f64(number.kind(), 1.0).divided_by(number)))
}

pub fn constant_cast(cast: Cast<'_>) -> Option<Attr> {
    let scalar = splat(cast.input())?;
    let [from, to] = [cast.input(), cast.output()].map(element);
    require!(scalar.ty() == Some(from), "the elements are quantized");
    let is_signed = |ty: Type| !ty.is_unsigned_integer() && ty != Type::I1;
    let width = to.width()?;
    let result = match (scalar.as_int(), to.float_kind()) {
        _ if to == Type::I1 => Attr::bool(!is_zero(scalar)),
        (Some(number), Some(kind)) => Attr::float(Float::from_int(kind, number, is_signed(from))),
        (Some(number), None) if is_signed(from) => Attr::int(to, &number.resize_signed(width)),
        (Some(number), None) => Attr::int(to, &number.resize_unsigned(width)),
        (None, Some(kind)) => Attr::float(scalar.as_float()?.convert(kind).0),
        (None, None) => {
            let rounded = scalar.as_float()?.round_to_integral(Rounding::NearestEven);
            let [least, most] = Int::extremes(width, is_signed(to));
            let saturated = if rounded.is_nan() {
                Int::zero(width)
            } else if rounded.is_negative() {
                least
            } else {
                most
            };
            Attr::int(to, &rounded.to_int(width, is_signed(to)).unwrap_or(saturated))
        }
    };
    filled(cast.op, result)
}

pub fn repeated_abs(abs: Abs<'_>) -> Option<Value<'_>> {
    if_fitting(abs.op, abs.input().defined_by::<Abs>()?.output())
}

static SATURATED_NEGATION: Departure = Departure {
    name: "tosa-double-negation",
    reference: "mlir-opt folds two negations of an integer away, though the first one saturates at the least value",
};

pub fn repeated_negation(outer: Negate<'_>) -> Option<Value<'_>> {
    let inner = outer.input().defined_by::<Negate>()?;
    let points = [outer.input_zp(), outer.output_zp(), inner.input_zp(), inner.output_zp()];
    require!(points.iter().all(|&point| zero_point(point, false) == Some(0)), "a zero point may not be zero");
    let original = if_fitting(outer.op, inner.input())?;
    // The negation of the least `i32` is undefined, while narrower integers saturate.
    if !element(original).is_float() && element(original).width() < Some(32) {
        outer.depart_by_keeping(&SATURATED_NEGATION);
        return decline("the first negation may saturate");
    }
    Some(original)
}

pub fn decided_choice(select: Select<'_>) -> Option<Value<'_>> {
    let is_first = select.if_true() == select.if_false() || splat(select.condition())?.as_bool()?;
    if_fitting(select.op, if is_first { select.if_true() } else { select.if_false() })
}
