//! Floating-point values of every format: their bits, and what the bits mean.

mod arithmetic;
mod composed;
mod convert;
mod elementary;
mod kind;
mod precise;
mod round;
mod text;

use std::cmp::Ordering;

pub use arithmetic::Rounding;
pub use elementary::Elementary;
pub use kind::FloatKind;
use kind::Specials;

use crate::Int;

/// A value of some format. Equality is by bits, so a NaN equals itself and the two zeros differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    /// Low half first. A `u128` would force 16-byte alignment on everything that holds a `Float`.
    halves: [u64; 2],
    kind: FloatKind,
}

/// What a value's bits mean, apart from the sign.
#[derive(Clone, Copy)]
enum Class {
    Zero,
    Finite(Magnitude),
    Infinite,
    /// The fraction bits, aligned to the top, where the first says that the NaN is quiet.
    Nan(u128),
}

/// `significand * 2^exponent`, above zero.
#[derive(Clone, Copy)]
struct Magnitude {
    significand: u128,
    exponent: i32,
}

impl Magnitude {
    /// The exponent of the leading one.
    fn log2(self) -> i32 {
        self.exponent + self.significand.ilog2() as i32
    }
}

const QUIET: u128 = 1 << 127;

/// The low `count` bits set.
fn low_bits(count: u32) -> u128 {
    u128::MAX.checked_shr(u128::BITS.saturating_sub(count)).unwrap_or(0)
}

impl Float {
    /// The value with these bits. Bits beyond the format's width are dropped.
    pub fn from_bits(kind: FloatKind, bits: u128) -> Float {
        let bits = bits & low_bits(kind.width());
        Float { halves: [bits as u64, (bits >> 64) as u64], kind }
    }

    pub fn bits(self) -> u128 {
        u128::from(self.halves[1]) << 64 | u128::from(self.halves[0])
    }

    /// The bits, as an integer of the format's width.
    pub fn to_bit_pattern(self) -> Int {
        Int::from_u128(self.kind.width(), self.bits())
    }

    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// Positive zero, or the smallest value of a format that has no zero.
    pub fn zero(kind: FloatKind) -> Float {
        Float::from_bits(kind, 0)
    }

    /// Positive infinity. A format without one gives NaN, or failing that its largest value.
    pub fn infinity(kind: FloatKind) -> Float {
        match kind.format().specials {
            Specials::Ieee => Float::from_fields(kind, kind.max_field(), 1 << (kind.precision() - 1)),
            _ => Float::nan(kind),
        }
    }

    /// The default quiet NaN. A format without one gives its largest value.
    pub fn nan(kind: FloatKind) -> Float {
        match kind.format().specials {
            Specials::Ieee => Float::from_fields(kind, kind.max_field(), 3 << (kind.precision() - 2)),
            Specials::NanNegativeZero => Float::from_bits(kind, kind.sign_mask()),
            Specials::NanAllOnes | Specials::FiniteOnly => Float::from_bits(kind, !kind.sign_mask()),
        }
    }

    /// The largest finite value.
    pub fn largest(kind: FloatKind) -> Float {
        match kind.format().specials {
            Specials::Ieee => Float::from_fields(kind, kind.max_field() - 1, u128::MAX),
            Specials::NanAllOnes => Float::from_bits(kind, Float::nan(kind).bits() - 1),
            Specials::NanNegativeZero | Specials::FiniteOnly => Float::from_bits(kind, !kind.sign_mask()),
        }
    }

    /// A positive value from its exponent field and its significand, leading one included.
    fn from_fields(kind: FloatKind, field: u128, significand: u128) -> Float {
        Float::from_bits(kind, field << kind.stored_bits() | significand & low_bits(kind.stored_bits()))
    }

    fn class(self) -> Class {
        let kind = self.kind;
        let format = self.kind.format();
        let unsigned = self.bits() & !kind.sign_mask();
        let field = unsigned >> kind.stored_bits();
        let fraction_bits = format.precision - 1;
        let payload = unsigned.checked_shl(u128::BITS - fraction_bits).unwrap_or(QUIET);
        let lacks_stored_one = kind == FloatKind::F80 && field != 0 && unsigned >> fraction_bits & 1 == 0;
        match format.specials {
            Specials::Ieee if lacks_stored_one => return Class::Nan(payload),
            Specials::Ieee if field == kind.max_field() => {
                return if payload == 0 { Class::Infinite } else { Class::Nan(payload) };
            }
            Specials::NanAllOnes if unsigned == Float::nan(kind).bits() => return Class::Nan(payload),
            Specials::NanNegativeZero if self == Float::nan(kind) => return Class::Nan(QUIET),
            _ => {}
        }
        let is_normal = field as i32 >= kind.min_normal_field();
        let significand = unsigned & low_bits(kind.stored_bits()) | u128::from(is_normal) << fraction_bits;
        let exponent = (field as i32).max(kind.min_normal_field()) - format.bias - fraction_bits as i32;
        if significand == 0 { Class::Zero } else { Class::Finite(Magnitude { significand, exponent }) }
    }

    pub fn is_nan(self) -> bool {
        matches!(self.class(), Class::Nan(_))
    }

    pub fn is_infinite(self) -> bool {
        matches!(self.class(), Class::Infinite)
    }

    pub fn is_finite(self) -> bool {
        matches!(self.class(), Class::Zero | Class::Finite(_))
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.class(), Class::Zero)
    }

    pub fn is_one(self) -> bool {
        self == Float::from_f64(self.kind, 1.0)
    }

    /// Whether this is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        self.log2().is_some_and(|log2| log2 + self.kind.format().bias >= self.kind.min_normal_field())
    }

    /// Whether the sign bit is set.
    pub fn is_negative(self) -> bool {
        self.bits() & self.kind.sign_mask() != 0
    }

    /// The exponent of the leading one of a finite value other than zero.
    pub fn log2(self) -> Option<i32> {
        match self.class() {
            Class::Finite(magnitude) => Some(magnitude.log2()),
            _ => None,
        }
    }

    /// This value with the given sign, where the format has such a value.
    pub fn with_sign(self, negative: bool) -> Float {
        let sign = self.kind.sign_mask();
        let unsigned = self.bits() & !sign;
        if unsigned == 0 && self.kind.format().specials == Specials::NanNegativeZero {
            return self;
        }
        Float::from_bits(self.kind, if negative { unsigned | sign } else { unsigned })
    }

    pub fn negated(self) -> Float {
        self.with_sign(!self.is_negative())
    }

    pub fn abs(self) -> Float {
        self.with_sign(false)
    }

    /// The numeric order of two values of one format, in which the zeros are equal and NaN has no place.
    pub fn compare(self, rhs: Float) -> Option<Ordering> {
        let rank = |value: Float| {
            let magnitude = value.abs().bits() as i128;
            (!value.is_nan()).then_some(if value.is_negative() { -magnitude } else { magnitude })
        };
        Some(rank(self)?.cmp(&rank(rhs)?))
    }
}
