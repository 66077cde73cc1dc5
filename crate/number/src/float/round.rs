//! Rounding an exact number to the nearest value of a format, ties to even.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::{Float, FloatKind, Magnitude, low_bits};

/// Enough bits that the lowest lies below every format's rounding bit, so it can stand for all that were dropped.
const WORKING_BITS: u64 = 120;

impl Magnitude {
    /// A stand-in for `significand * 2^exponent` that rounds the same way in every format.
    pub(super) fn narrow(significand: &BigUint, exponent: i32) -> Magnitude {
        let dropped = significand.bits().saturating_sub(WORKING_BITS);
        let sticky = significand.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let kept = u128::try_from(significand >> dropped).unwrap_or(u128::MAX);
        Magnitude { significand: kept | u128::from(sticky), exponent: exponent + dropped as i32 }
    }

    /// A stand-in for `numerator / denominator * 2^exponent`. Neither part is zero.
    pub(super) fn quotient(numerator: BigUint, denominator: &BigUint, exponent: i32) -> Magnitude {
        let scale = denominator.bits() + WORKING_BITS;
        let scaled = numerator << scale;
        let mut quotient = &scaled / denominator;
        if &quotient * denominator != scaled {
            quotient.set_bit(0, true);
        }
        Magnitude::narrow(&quotient, exponent - scale as i32)
    }

    /// The whole multiples of `2^unit`, and how the rest, if any, compares with half a unit.
    pub(super) fn split_at(self, unit: i32) -> (u128, Option<Ordering>) {
        let Ok(dropped @ 1..) = u32::try_from(unit - self.exponent) else {
            return (self.significand << (self.exponent - unit), None);
        };
        let rest = self.significand & low_bits(dropped);
        let against_half = 1u128.checked_shl(dropped - 1).map_or(Ordering::Less, |half| rest.cmp(&half));
        (self.significand.checked_shr(dropped).unwrap_or(0), (rest != 0).then_some(against_half))
    }

    /// The nearest value of `kind`, and whether it is exact.
    pub(super) fn round(self, kind: FloatKind, negative: bool) -> (Float, bool) {
        let fraction_bits = kind.precision() as i32 - 1;
        let bias = kind.format().bias;
        let mut field = (self.log2() + bias).max(kind.min_normal_field());
        let (mut significand, rest) = self.split_at(field - bias - fraction_bits);
        significand += u128::from(rounds_up_to_even(significand, rest));
        if significand >> kind.precision() != 0 {
            significand >>= 1;
            field += 1;
        }
        let field = if significand >> fraction_bits == 0 { 0 } else { field as u128 };
        let rounded = Float::from_fields(kind, field, significand);
        if field > kind.max_field() || rounded.bits() > Float::largest(kind).bits() {
            return (Float::infinity(kind).with_sign(negative), false);
        }
        let rounded = rounded.with_sign(negative);
        (rounded, rest.is_none() && rounded.is_negative() == negative)
    }
}

pub(super) fn rounds_up_to_even(whole: u128, rest: Option<Ordering>) -> bool {
    rest == Some(Ordering::Greater) || rest == Some(Ordering::Equal) && whole & 1 == 1
}
