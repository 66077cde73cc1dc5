//! Correctly rounded arithmetic on two values of one format.
//!
//! The hardware's `f64` does the work wherever that is exact. NaNs never reach it, because which NaN it returns
//! differs between machines.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};

use super::round::rounds_up_to_even;
use super::{Class, Float, FloatKind, Magnitude};

/// How to pick between the two whole numbers around a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// Whether the magnitude `whole` grows by one, given how the rest compares with a half.
    pub(super) fn grows(self, negative: bool, whole: u128, rest: Option<Ordering>) -> bool {
        match self {
            Rounding::NearestEven => rounds_up_to_even(whole, rest),
            Rounding::NearestAway => rest.is_some_and(Ordering::is_ge),
            Rounding::TowardZero => false,
            Rounding::Up => rest.is_some() && !negative,
            Rounding::Down => rest.is_some() && negative,
        }
    }
}

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    fn on_f64(self, lhs: f64, rhs: f64) -> f64 {
        match self {
            Operator::Add => lhs + rhs,
            Operator::Multiply => lhs * rhs,
            Operator::Divide => lhs / rhs,
            Operator::Remainder => libm::fmod(lhs, rhs),
        }
    }
}

impl Float {
    pub fn plus(self, rhs: Float) -> Float {
        self.apply(Operator::Add, rhs)
    }

    pub fn minus(self, rhs: Float) -> Float {
        if self.kind.is_exponent_only() {
            return Float::from_f64(self.kind, self.to_f64() - rhs.to_f64());
        }
        self.plus(if rhs.is_nan() { rhs } else { rhs.negated() })
    }

    pub fn times(self, rhs: Float) -> Float {
        self.apply(Operator::Multiply, rhs)
    }

    pub fn divided_by(self, rhs: Float) -> Float {
        self.apply(Operator::Divide, rhs)
    }

    /// The remainder of a division rounded toward zero, as C's `fmod`.
    pub fn remainder(self, rhs: Float) -> Float {
        self.apply(Operator::Remainder, rhs)
    }

    /// The greater value, or NaN if either is.
    pub fn maximum(self, rhs: Float) -> Float {
        self.first_nan(rhs).unwrap_or_else(|| self.extreme(rhs, Ordering::Greater))
    }

    /// The lesser value, or NaN if either is.
    pub fn minimum(self, rhs: Float) -> Float {
        self.first_nan(rhs).unwrap_or_else(|| self.extreme(rhs, Ordering::Less))
    }

    /// The greater value, ignoring a NaN.
    pub fn max_number(self, rhs: Float) -> Float {
        self.extreme_number(rhs, Ordering::Greater)
    }

    /// The lesser value, ignoring a NaN.
    pub fn min_number(self, rhs: Float) -> Float {
        self.extreme_number(rhs, Ordering::Less)
    }

    fn extreme_number(self, rhs: Float, wanted: Ordering) -> Float {
        if self.is_nan() { rhs } else { self.extreme(rhs, wanted) }
    }

    /// `rhs` if it lies on the wanted side of `self`, counting negative zero as below positive zero.
    fn extreme(self, rhs: Float, wanted: Ordering) -> Float {
        let order = rhs.compare(self).map(|order| order.then(self.is_negative().cmp(&rhs.is_negative())));
        if order == Some(wanted) { rhs } else { self }
    }

    pub(super) fn quieted(self) -> Float {
        if self.kind.has_infinity() && self.is_nan() {
            return Float::from_bits(self.kind, self.bits() | Float::nan(self.kind).bits());
        }
        self
    }

    pub(super) fn first_nan(self, rhs: Float) -> Option<Float> {
        [self, rhs].into_iter().find(|value| value.is_nan()).map(Float::quieted)
    }

    fn apply(self, operator: Operator, rhs: Float) -> Float {
        if let Some(nan) = self.first_nan(rhs) {
            return nan;
        }
        if matches!(self.kind, FloatKind::F80 | FloatKind::F128) {
            return self.apply_wide(operator, rhs);
        }
        // Rounding twice is harmless here: `f64` has over twice the precision of every narrower format.
        Float::from_result(self.kind, operator.on_f64(self.to_f64(), rhs.to_f64()))
    }

    fn from_result(kind: FloatKind, result: f64) -> Float {
        if result.is_nan() { Float::nan(kind) } else { Float::from_f64(kind, result) }
    }

    fn apply_wide(self, operator: Operator, rhs: Float) -> Float {
        match (operator, self.class(), rhs.class()) {
            (_, Class::Finite(left), Class::Finite(right)) => self.apply_finite(operator, rhs, left, right),
            (Operator::Add, Class::Finite(_), Class::Zero) => self,
            (Operator::Add, Class::Zero, Class::Finite(_)) => rhs,
            (Operator::Remainder, Class::Finite(_), Class::Infinite) => self,
            // The result is a zero, an infinity or NaN, whatever the size of a finite operand.
            _ => Float::from_result(self.kind, operator.on_f64(self.representative(), rhs.representative())),
        }
    }

    /// An `f64` of the same class and sign.
    fn representative(self) -> f64 {
        match self.class() {
            Class::Finite(_) if self.is_negative() => -1.0,
            Class::Finite(_) => 1.0,
            _ => self.to_f64(),
        }
    }

    fn apply_finite(self, operator: Operator, rhs: Float, left: Magnitude, right: Magnitude) -> Float {
        let signs_differ = self.is_negative() != rhs.is_negative();
        let unit = left.exponent.min(right.exponent);
        let in_units = |value: Magnitude| BigUint::from(value.significand) << (value.exponent - unit) as u32;
        let signed = |value: Float, magnitude| {
            BigInt::from_biguint(if value.is_negative() { Sign::Minus } else { Sign::Plus }, in_units(magnitude))
        };
        let (negative, magnitude) = match operator {
            Operator::Add => {
                let sum = signed(self, left) + signed(rhs, right);
                (sum.sign() == Sign::Minus, Magnitude::narrow(sum.magnitude(), unit))
            }
            Operator::Multiply => {
                let product = BigUint::from(left.significand) * BigUint::from(right.significand);
                (signs_differ, Magnitude::narrow(&product, left.exponent + right.exponent))
            }
            Operator::Divide => {
                let exponent = left.exponent - right.exponent;
                (signs_differ, Magnitude::quotient(left.significand.into(), &right.significand.into(), exponent))
            }
            Operator::Remainder => (self.is_negative(), Magnitude::narrow(&(in_units(left) % in_units(right)), unit)),
        };
        if magnitude.significand == 0 {
            return Float::zero(self.kind).with_sign(negative);
        }
        magnitude.round(self.kind, negative).0
    }
}
