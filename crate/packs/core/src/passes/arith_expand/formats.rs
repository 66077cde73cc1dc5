//! The expansions of conversions to and from narrow float formats, into integer ops on the bits of an `f32`.

use crate::arith::IntPredicate::{Eq, Sle, Uge, Ugt};
use crate::arith::{
    AddI, AndI, Bitcast, ExtF, ExtUI, FloatPredicate, MaxNumF, MinNumF, OrI, ShLI, ShRUI, SubI, TruncF, TruncI,
};
use passlab_ir::{Attr, Float, FloatKind, Type, ValueId};

use super::emitter::Emitter;

const I8: Type = Type::I8;
const I32: Type = Type::I32;
/// The bits of an `f32` below its exponent.
const FRACTION_BITS: i64 = 23;

/// The operand, if the conversion is from `kind`.
fn input_of_kind(e: &Emitter<'_, '_>, kind: FloatKind) -> Option<ValueId> {
    Some(e.operand(0)).filter(|&input| e.element_of(input).float_kind() == Some(kind))
}

/// The operand, if the conversion is to `kind` and rounds in the default way.
fn input_for_kind(e: &Emitter<'_, '_>, kind: FloatKind) -> Option<ValueId> {
    (e.result_element().float_kind() == Some(kind) && e.op().attr("roundingmode").is_none()).then(|| e.operand(0))
}

/// A float in another format, with the `inherited` properties of the expanded op.
fn resized(e: &mut Emitter<'_, '_>, value: ValueId, element: Type, inherited: &[&str]) -> ValueId {
    match e.element_of(value).width().cmp(&element.width()) {
        std::cmp::Ordering::Less => e.inheriting(&ExtF, &[value], element, inherited),
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => e.inheriting(&TruncF, &[value], element, inherited),
    }
}

/// A `bf16` is the upper half of an `f32`.
pub(super) fn from_bf16(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let bits = e.cast(&Bitcast, input_of_kind(e, FloatKind::BF16)?, Type::I16);
    let wide = e.cast(&ExtUI, bits, I32);
    let half = e.int(I32, 16)?;
    let shifted = e.binary(&ShLI, wide, half);
    Some(e.cast(&Bitcast, shifted, Type::F32))
}

/// Adding just under half a unit, and one more if the kept part is odd, rounds to nearest with ties to even.
pub(super) fn to_bf16(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let input = input_for_kind(e, FloatKind::BF16)?;
    let is_nan = e.cmpf(FloatPredicate::Une, input, input);
    let under_half = e.int(I32, 0x7fff)?;
    let nan = e.int(Type::I16, 0x7fc0)?;
    let half = e.int(I32, 16)?;
    let one = e.int(I32, 1)?;
    let bits = e.cast(&Bitcast, input, I32);
    let kept = e.binary(&ShRUI, bits, half);
    let parity = e.binary(&AndI, kept, one);
    let bias = e.binary(&AddI, parity, under_half);
    let biased = e.binary(&AddI, bits, bias);
    let rounded = e.binary(&ShRUI, biased, half);
    let narrow = e.cast(&TruncI, rounded, Type::I16);
    let chosen = e.select(is_nan, nan, narrow);
    Some(e.cast(&Bitcast, chosen, e.result_element()))
}

/// An `f8E8M0FNU` is the exponent of an `f32`.
pub(super) fn from_f8e8m0(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let bits = e.cast(&Bitcast, input_of_kind(e, FloatKind::F8E8M0FNU)?, I8);
    let narrow_nan = e.int(I8, -1)?;
    let wide_nan = e.int(I32, -1)?;
    let fraction_bits = e.int(I32, FRACTION_BITS)?;
    let wide = e.cast(&ExtUI, bits, I32);
    let exponent = e.binary(&ShLI, wide, fraction_bits);
    let is_nan = e.cmpi(Eq, bits, narrow_nan);
    let chosen = e.select(is_nan, wide_nan, exponent);
    let single = e.cast(&Bitcast, chosen, Type::F32);
    Some(resized(e, single, e.result_element(), &["fastmath"]))
}

pub(super) fn to_f8e8m0(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let single = resized(e, input_for_kind(e, FloatKind::F8E8M0FNU)?, Type::F32, &["fastmath"]);
    let bits = e.cast(&Bitcast, single, I32);
    let fraction_bits = e.int(I32, FRACTION_BITS)?;
    let exponent = e.binary(&ShRUI, bits, fraction_bits);
    let narrow = e.cast(&TruncI, exponent, I8);
    Some(e.cast(&Bitcast, narrow, e.result_element()))
}

/// The `f32` is the sum of three bit fields: the sign, the top of the exponent, and its lowest bit with the fraction.
pub(super) fn from_f4e2m1(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let i4 = Type::integer(4);
    let bits = e.cast(&Bitcast, input_of_kind(e, FloatKind::F4E2M1FN)?, i4);
    let zero = e.int(i4, 0)?;
    let one = e.int(i4, 1)?;
    let two = e.int(i4, 2)?;
    let four = e.int(i4, 4)?;
    let seven = e.int(i4, 7)?;
    let magnitude = e.binary(&AndI, bits, seven);
    let low_place = e.int(I32, FRACTION_BITS - 3)?;
    let low = e.binary(&ShLI, magnitude, two);
    let is_subnormal = e.cmpi(Eq, magnitude, one);
    let low = e.select(is_subnormal, zero, low);
    let low = e.cast(&ExtUI, low, I32);
    let low = e.binary(&ShLI, low, low_place);

    let no_bits = e.int(I32, 0)?;
    let from_two = e.int(I32, 0x4000_0000)?;
    let below_two = e.int(I32, 0x3f00_0000)?;
    let is_from_two = e.cmpi(Uge, magnitude, four);
    let high = e.select(is_from_two, from_two, below_two);
    let is_zero = e.cmpi(Eq, magnitude, zero);
    let high = e.select(is_zero, no_bits, high);

    let wide_sign = e.int(I32, 0x8000_0000)?;
    let narrow_sign = e.int(i4, 8)?;
    let is_negative = e.cmpi(Uge, bits, narrow_sign);
    let sign = e.select(is_negative, wide_sign, no_bits);

    let unsigned = e.binary(&AddI, low, high);
    let all = e.binary(&AddI, unsigned, sign);
    let single = e.cast(&Bitcast, all, Type::F32);
    Some(resized(e, single, e.result_element(), &[]))
}

/// Clamps to the format's range, packs sign, exponent and top fraction bit, and then rounds.
pub(super) fn to_f4e2m1(e: &mut Emitter<'_, '_>) -> Option<ValueId> {
    let i4 = Type::integer(4);
    let input = Some(e.operand(0)).filter(|_| e.result_element().float_kind() == Some(FloatKind::F4E2M1FN))?;
    let single = resized(e, input, Type::F32, &[]);
    let one = e.int(i4, 1)?;
    let three = e.int(i4, 3)?;
    let top_place = e.int(I32, FRACTION_BITS - 1)?;
    let zero_byte = e.int(I8, 0)?;
    let minus_one_byte = e.int(I8, -1)?;
    let no_bits = e.int(I32, 0)?;
    let [highest, lowest] = [6.0, -6.0].map(|limit| e.constant(Attr::float(Float::from_f64(FloatKind::F32, limit))));
    let capped = e.binary(&MinNumF, highest?, single);
    let clamped = e.binary(&MaxNumF, lowest?, capped);
    let bits = e.cast(&Bitcast, clamped, I32);

    let sign_place = e.int(I32, 31)?;
    let sign = e.binary(&ShRUI, bits, sign_place);
    let sign = e.cast(&TruncI, sign, i4);
    let sign = e.binary(&ShLI, sign, three);
    let bias = e.int(I32, 126)?;
    let fraction_bits = e.int(I32, FRACTION_BITS)?;
    let biased = e.binary(&ShRUI, bits, fraction_bits);
    let exponent = e.binary(&SubI, biased, bias);
    let field = e.cast(&TruncI, exponent, i4);
    let field = e.binary(&ShLI, field, one);
    let packed = e.binary(&AddI, sign, field);
    let top_mask = e.int(I32, 1 << (FRACTION_BITS - 1))?;
    let top = e.binary(&AndI, bits, top_mask);
    let top = e.binary(&ShRUI, top, top_place);
    let top = e.cast(&TruncI, top, i4);
    let packed = e.binary(&AddI, packed, top);

    let fraction_mask = e.int(I32, (1 << FRACTION_BITS) - 1)?;
    let exponent = e.cast(&TruncI, exponent, I8);
    let is_subnormal = e.cmpi(Sle, exponent, zero_byte);
    let is_quarter = e.cmpi(Eq, exponent, minus_one_byte);
    let fraction = e.binary(&AndI, bits, fraction_mask);
    let has_fraction = e.cmpi(Ugt, fraction, no_bits);
    let rounds_to_half = e.binary(&AndI, is_quarter, has_fraction);
    let is_half = e.cmpi(Eq, exponent, zero_byte);
    let before_zero = e.int(i4, -1)?;
    let before_half = e.int(i4, 0)?;
    let truncated = e.select(is_subnormal, before_zero, packed);
    let truncated = e.select(rounds_to_half, before_half, truncated);
    let truncated = e.select(is_half, packed, truncated);

    let rest_mask = e.int(I32, (1 << (FRACTION_BITS - 1)) - 1)?;
    let midpoint = e.int(I32, 1 << (FRACTION_BITS - 2))?;
    let rest = e.binary(&AndI, bits, rest_mask);
    let is_past_midpoint = e.cmpi(Uge, rest, midpoint);
    let rounds_up = e.binary(&OrI, is_past_midpoint, is_subnormal);
    let next = e.binary(&AddI, truncated, one);
    let rounded = e.select(rounds_up, next, truncated);
    Some(e.cast(&Bitcast, rounded, e.result_element()))
}
