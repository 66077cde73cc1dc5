//! A float's literal, digit for digit as MLIR writes it.
//!
//! The first form that reads back as the same bits wins: six digits with an exponent, then as many digits as the
//! format needs if that text has a decimal point, then the bits in hexadecimal. mlir-opt reads every
//! decimal through an `f64`, so a wider value that no `f64` holds is always written as its bits.

use std::fmt;

use num_bigint::BigUint;

use super::{Class, Float, FloatKind, Magnitude};

const SHORT_DIGITS: u32 = 6;
/// The most zeros that the long form writes before it turns to an exponent.
const MAX_PADDING: i32 = 3;
/// A slight overestimate of log2(10), as numerator and denominator. MLIR's digits depend on this very fraction.
const BITS_PER_DIGIT: (u32, u32) = (196, 59);
/// Six digits tell apart all values of a format with at most this precision.
const ALWAYS_SHORT_PRECISION: u32 = 11;

/// This many digits tell apart all values of `f64`.
const F64_DIGITS: usize = 17;
/// No number halfway between two values of a format has more digits.
const TIE_DIGITS: usize = 12_000;
/// Beyond this power of ten, either way, every format has only infinity or zero.
const WIDEST_ORDER: i64 = 5000;

/// `digits * 10^exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    exponent: i32,
}

enum Literal {
    Short(Decimal),
    Scientific(Decimal),
    Fixed(Decimal),
    Hexadecimal,
}

impl Decimal {
    /// `magnitude` to at most `precision` digits, without trailing zeros.
    fn rounded(magnitude: Magnitude, precision: u32) -> Decimal {
        let mut decimal = Decimal::truncated(magnitude, precision);
        if let Some(extra @ 1..) = decimal.len().checked_sub(precision) {
            decimal.digits = (decimal.digits / 10u128.pow(extra - 1) + 5) / 10;
            decimal.exponent += extra as i32;
        }
        while decimal.digits != 0 && decimal.digits.is_multiple_of(10) {
            decimal.digits /= 10;
            decimal.exponent += 1;
        }
        decimal
    }

    /// The exact digits, cut to about `precision` of them by an estimate from their bit count. When the cut leaves
    /// no digit to spare nothing is rounded, which is why `0.7 : f32` is written `0.699999988`.
    fn truncated(magnitude: Magnitude, precision: u32) -> Decimal {
        let zeros = magnitude.significand.trailing_zeros();
        let odd = magnitude.significand >> zeros;
        let binary_exponent = magnitude.exponent + zeros as i32;
        let base = if binary_exponent < 0 { 5u8 } else { 2 };
        let power = binary_exponent.unsigned_abs();
        let (bits, per_digits) = BITS_PER_DIGIT;
        let spare = |length: u32| length.saturating_sub((precision * bits).div_ceil(per_digits)) * per_digits / bits;
        let (digits, cut) = match u128::from(base).checked_pow(power).and_then(|scale| scale.checked_mul(odd)) {
            Some(exact) => {
                let cut = spare(exact.ilog2() + 1);
                (exact / 10u128.pow(cut), cut)
            }
            None => {
                let exact = BigUint::from(base).pow(power) * BigUint::from(odd);
                let cut = spare(exact.bits() as u32);
                Decimal::fit(exact / BigUint::from(10u8).pow(cut), cut)
            }
        };
        Decimal { digits, exponent: binary_exponent.min(0) + cut as i32 }
    }

    /// Cuts further digits until the rest fits. Over 37 remain, which is more than any rounding looks at.
    fn fit(digits: BigUint, cut: u32) -> (u128, u32) {
        u128::try_from(&digits).map_or_else(|_| Decimal::fit(&digits / 10u8, cut + 1), |digits| (digits, cut))
    }

    fn len(self) -> u32 {
        self.digits.checked_ilog10().unwrap_or(0) + 1
    }

    /// The power of ten of the first digit.
    fn leading_exponent(self) -> i32 {
        self.exponent + self.len() as i32 - 1
    }

    /// The digits before and after a point that has `fraction_len` digits to its right.
    fn split(self, fraction_len: u32) -> (u128, u128) {
        10u128.checked_pow(fraction_len).map_or((0, self.digits), |unit| (self.digits / unit, self.digits % unit))
    }

    /// The value of `kind` nearest to a number of at most six digits.
    fn read_as(self, kind: FloatKind) -> Float {
        let power = self.exponent.unsigned_abs();
        // Both parts are exact in an `f64`, so one operation rounds correctly.
        let is_exact = match kind {
            FloatKind::F64 => power <= 22,
            FloatKind::F32 => power <= 10,
            _ => false,
        };
        if is_exact {
            let digits = self.digits as f64;
            let scale = 10u128.pow(power) as f64;
            return Float::from_f64(kind, if self.exponent < 0 { digits / scale } else { digits * scale });
        }
        nearest(kind, self.digits.into(), self.exponent)
    }
}

/// The value of `kind` nearest to `digits * 10^exponent`, where `digits` is not zero.
fn nearest(kind: FloatKind, digits: BigUint, exponent: i32) -> Float {
    let scale = BigUint::from(10u8).pow(exponent.unsigned_abs());
    let magnitude = match exponent {
        ..0 => Magnitude::quotient(digits, &scale, 0),
        0.. => Magnitude::narrow(&(digits * scale), 0),
    };
    magnitude.round(kind, false).0
}

fn is_wider_than_f64(kind: FloatKind) -> bool {
    kind.precision() > FloatKind::F64.precision()
}

impl Float {
    /// Reads a decimal literal. It is rounded to `f64` first, as in MLIR, unless the format is wider and
    /// the literal has digits or an exponent that only such a format can hold.
    pub fn from_decimal(kind: FloatKind, text: &str, is_negative: bool) -> Option<Float> {
        let double: f64 = text.parse().ok()?;
        let wide = is_wider_than_f64(kind).then(|| Float::from_long_decimal(kind, text, double.is_normal()));
        let signed = wide.flatten().map(|wide| wide.with_sign(is_negative));
        Some(signed.unwrap_or_else(|| Float::from_f64(kind, if is_negative { -double } else { double })))
    }

    fn from_long_decimal(kind: FloatKind, text: &str, is_in_f64_range: bool) -> Option<Float> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let all = [whole, fraction].concat();
        let digits = all.trim_matches('0');
        if digits.is_empty() || (digits.len() <= F64_DIGITS && is_in_f64_range) {
            return None;
        }
        let leading_zeros = all.len() - all.trim_start_matches('0').len();
        let order = i64::from(exponent.parse::<i32>().ok()?) + whole.len() as i64 - leading_zeros as i64;
        // Of the digits past those that can decide a tie, it matters only that they are not all zero.
        let digits = digits.get(..TIE_DIGITS).map_or(digits.into(), |kept| [kept, "1"].concat());
        let exponent = (order.abs() <= WIDEST_ORDER).then(|| order as i32 - digits.len() as i32)?;
        Some(nearest(kind, digits.parse().ok()?, exponent))
    }

    /// Whether the literal is the bits in hexadecimal, which cannot be read without the type.
    pub fn displays_as_hex(self) -> bool {
        matches!(self.literal(), Literal::Hexadecimal)
    }

    fn literal(self) -> Literal {
        let magnitude = match self.class() {
            Class::Zero => return Literal::Short(Decimal { digits: 0, exponent: 0 }),
            Class::Finite(magnitude) => magnitude,
            Class::Infinite | Class::Nan(_) => return Literal::Hexadecimal,
        };
        if is_wider_than_f64(self.kind) && !self.convert(FloatKind::F64).1 {
            return Literal::Hexadecimal;
        }
        let short = Decimal::rounded(magnitude, SHORT_DIGITS);
        if self.kind.precision() <= ALWAYS_SHORT_PRECISION || short.read_as(self.kind) == self.abs() {
            return Literal::Short(short);
        }
        let precision = 2 + self.kind.precision() * BITS_PER_DIGIT.1 / BITS_PER_DIGIT.0;
        let long = Decimal::rounded(magnitude, precision);
        match long.exponent {
            ..0 if long.leading_exponent() >= -MAX_PADDING => Literal::Fixed(long),
            0..=MAX_PADDING if long.leading_exponent() < precision as i32 => Literal::Hexadecimal,
            _ => Literal::Scientific(long),
        }
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative() { "-" } else { "" };
        match self.literal() {
            Literal::Hexadecimal => write!(f, "0x{:X}", self.bits()),
            Literal::Short(decimal) => {
                let padded = decimal.digits as u32 * 10u32.pow(SHORT_DIGITS + 1 - decimal.len());
                let unit = 10u32.pow(SHORT_DIGITS);
                write!(f, "{sign}{}.{:06}e{:+03}", padded / unit, padded % unit, decimal.leading_exponent())
            }
            Literal::Scientific(decimal) => {
                let width = decimal.len() - 1;
                let (first, rest) = decimal.split(width);
                write!(f, "{sign}{first}.{rest:0width$}E{:+}", decimal.leading_exponent(), width = width as usize)
            }
            Literal::Fixed(decimal) => {
                let width = decimal.exponent.unsigned_abs();
                let (whole, fraction) = decimal.split(width);
                write!(f, "{sign}{whole}.{fraction:0width$}", width = width as usize)
            }
        }
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.kind.name())
    }
}
