//! Conversions between formats, and between floats and integers.

use num_bigint::BigUint;

use super::{Class, Float, FloatKind, Magnitude, QUIET, Rounding};
use crate::Int;

impl FloatKind {
    /// Whether every finite value of `other` is one of this format too.
    pub fn includes(self, other: FloatKind) -> bool {
        let smallest = Float::from_bits(other, (!other.is_exponent_only()).into());
        let is_exact = |value: Float| value.convert(self).1;
        self.precision() >= other.precision() && is_exact(smallest) && is_exact(Float::largest(other).negated())
    }
}

impl Float {
    /// The value of `kind` nearest to `value`.
    pub fn from_f64(kind: FloatKind, value: f64) -> Float {
        match kind {
            FloatKind::F64 => Float::from_bits(kind, value.to_bits().into()),
            FloatKind::F32 if !value.is_nan() => Float::from_bits(kind, (value as f32).to_bits().into()),
            _ => Float::from_f64(FloatKind::F64, value).convert(kind).0,
        }
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        let single = f32::from_bits(self.bits() as u32);
        match self.kind {
            FloatKind::F32 if !single.is_nan() => single.into(),
            _ => f64::from_bits(self.convert(FloatKind::F64).0.bits() as u64),
        }
    }

    /// The nearest value of `kind`, and whether the conversion is exact.
    pub fn convert(self, kind: FloatKind) -> (Float, bool) {
        if kind == self.kind {
            return (self, true);
        }
        let negative = self.is_negative();
        match self.class() {
            Class::Finite(magnitude) => magnitude.round(kind, negative),
            Class::Infinite => (Float::infinity(kind).with_sign(negative), kind.has_infinity()),
            Class::Zero => {
                let zero = Float::zero(kind).with_sign(negative);
                (zero, zero.is_zero() && zero.is_negative() == negative)
            }
            Class::Nan(payload) => self.convert_nan(payload, kind),
        }
    }

    fn convert_nan(self, payload: u128, kind: FloatKind) -> (Float, bool) {
        // The one NaN of a format without negative zero has the sign bit set, but no sign.
        let negative = self.is_negative() && !self.abs().is_negative();
        if !kind.has_infinity() {
            return (Float::nan(kind).with_sign(negative), kind.has_nan() && !self.kind.has_infinity());
        }
        let fraction_bits = kind.precision() - 1;
        let nan = Float::from_bits(kind, Float::nan(kind).bits() | payload >> (u128::BITS - fraction_bits));
        (nan.with_sign(negative), payload & QUIET != 0 && payload << fraction_bits == 0)
    }

    /// The value of `kind` nearest to `value`, read as signed or as unsigned.
    pub fn from_int(kind: FloatKind, value: &Int, signed: bool) -> Float {
        let negative = signed && value.is_negative();
        let absolute = if negative { value.wrapping_neg() } else { value.clone() };
        let magnitude = match absolute.to_u128() {
            Some(0) => return Float::zero(kind),
            Some(significand) => Magnitude { significand, exponent: 0 },
            None => Magnitude::narrow(&absolute.unsigned(), 0),
        };
        magnitude.round(kind, negative).0
    }

    /// The value rounded toward zero, if a signed or unsigned integer of `width` holds it.
    pub fn to_int(self, width: u32, signed: bool) -> Option<Int> {
        let magnitude = match self.class() {
            Class::Finite(magnitude) if magnitude.log2() >= 0 => magnitude,
            Class::Finite(_) | Class::Zero => return Some(Int::zero(width)),
            Class::Infinite | Class::Nan(_) => return None,
        };
        if magnitude.log2() as u32 >= width || self.is_negative() && !signed {
            return None;
        }
        let absolute = match u32::try_from(magnitude.exponent) {
            Ok(shift) => Int::from_unsigned(width, BigUint::from(magnitude.significand) << shift),
            Err(_) => Int::from_u128(width, magnitude.split_at(0).0),
        };
        let value = if self.is_negative() { absolute.wrapping_neg() } else { absolute };
        (!signed || value.is_negative() == self.is_negative()).then_some(value)
    }

    /// The whole number that `rounding` picks, in the same format.
    pub fn round_to_integral(self, rounding: Rounding) -> Float {
        let magnitude = match self.class() {
            Class::Finite(magnitude) if magnitude.exponent < 0 => magnitude,
            _ => return self.quieted(),
        };
        let (whole, rest) = magnitude.split_at(0);
        match whole + u128::from(rounding.grows(self.is_negative(), whole, rest)) {
            0 => Float::zero(self.kind).with_sign(self.is_negative()),
            significand => Magnitude { significand, exponent: 0 }.round(self.kind, self.is_negative()).0,
        }
    }
}
