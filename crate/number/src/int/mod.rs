//! Two's complement integers of any width: construction, inspection and resizing.

mod arithmetic;
mod text;

use num_bigint::{BigInt, BigUint, Sign};

/// A fixed number of bits, which each operation reads as signed or as unsigned.
///
/// Binary operations expect operands of one width, and give the left operand's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    bits: Bits,
}

/// The unsigned value, always below `2^width`. It is `Word` exactly when the width is at most 64.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Bits {
    Word(u64),
    Wide(Box<BigUint>),
}

/// The low `width` bits set, for a width of at most 64.
#[inline]
fn word_mask(width: u32) -> u64 {
    u64::MAX.checked_shr(u64::BITS - width).unwrap_or(0)
}

fn power_of_two(exponent: u32) -> BigUint {
    BigUint::from(1u8) << exponent
}

impl Int {
    /// `value`, zero-extended or truncated to `width`.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Int {
        if width > u64::BITS {
            return Int::from_unsigned(width, value.into());
        }
        Int { width, bits: Bits::Word(value & word_mask(width)) }
    }

    /// `value`, sign-extended or truncated to `width`.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Int {
        if width > u64::BITS {
            return Int::from_signed(width, value.into());
        }
        Int::from_u64(width, value as u64)
    }

    /// `value`, zero-extended or truncated to `width`.
    pub fn from_u128(width: u32, value: u128) -> Int {
        if width > u64::BITS { Int::from_unsigned(width, value.into()) } else { Int::from_u64(width, value as u64) }
    }

    /// A one-bit integer.
    pub fn from_bool(value: bool) -> Int {
        Int::from_u64(1, value.into())
    }

    /// Little-endian bytes, zero-extended or truncated to `width`.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Int {
        if width > u64::BITS {
            return Int::from_unsigned(width, BigUint::from_bytes_le(bytes));
        }
        Int::from_u64(width, bytes.iter().take(8).rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    pub fn zero(width: u32) -> Int {
        Int::from_u64(width, 0)
    }

    pub fn one(width: u32) -> Int {
        Int::from_u64(width, 1)
    }

    /// Minus one, which is also the largest unsigned value.
    pub fn all_ones(width: u32) -> Int {
        Int::from_i64(width, -1)
    }

    pub fn signed_min(width: u32) -> Int {
        Int::one(width).shl(width.saturating_sub(1))
    }

    pub fn signed_max(width: u32) -> Int {
        Int::all_ones(width).lshr(1)
    }

    /// The least and the greatest value of this width, read as signed or as unsigned.
    pub fn extremes(width: u32, signed: bool) -> [Int; 2] {
        if signed { [Int::signed_min(width), Int::signed_max(width)] } else { [Int::zero(width), Int::all_ones(width)] }
    }

    pub(crate) fn from_unsigned(width: u32, mut value: BigUint) -> Int {
        if width <= u64::BITS {
            return Int::from_u64(width, value.iter_u64_digits().next().unwrap_or(0));
        }
        if value.bits() > width.into() {
            value &= power_of_two(width) - 1u8;
        }
        Int { width, bits: Bits::Wide(Box::new(value)) }
    }

    pub(crate) fn from_signed(width: u32, value: BigInt) -> Int {
        let (sign, magnitude) = value.into_parts();
        let magnitude = Int::from_unsigned(width, magnitude);
        if sign == Sign::Minus { magnitude.wrapping_neg() } else { magnitude }
    }

    pub(crate) fn unsigned(&self) -> BigUint {
        match &self.bits {
            Bits::Word(word) => BigUint::from(*word),
            Bits::Wide(wide) => (**wide).clone(),
        }
    }

    pub(crate) fn signed(&self) -> BigInt {
        let sign = if self.is_negative() { Sign::Minus } else { Sign::Plus };
        BigInt::from_biguint(sign, self.wrapping_abs().unsigned())
    }

    #[inline]
    fn word(&self) -> Option<u64> {
        match self.bits {
            Bits::Word(word) => Some(word),
            Bits::Wide(_) => None,
        }
    }

    #[inline]
    fn signed_word(&self) -> Option<i64> {
        let word = self.word()?;
        let unused = u64::BITS - self.width;
        Some((word.wrapping_shl(unused) as i64).wrapping_shr(unused))
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.signed_word().or_else(|| i64::try_from(self.signed()).ok())
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.bits {
            Bits::Word(word) => Some(*word),
            Bits::Wide(wide) => u64::try_from(&**wide).ok(),
        }
    }

    /// The unsigned value, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        match &self.bits {
            Bits::Word(word) => Some((*word).into()),
            Bits::Wide(wide) => u128::try_from(&**wide).ok(),
        }
    }

    /// Appends `ceil(width / 8)` bytes, least significant first. Padding bits are zero.
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width.div_ceil(8) as usize;
        match &self.bits {
            Bits::Word(word) => out.extend_from_slice(&word.to_le_bytes()),
            Bits::Wide(wide) => out.extend(wide.to_bytes_le()),
        }
        out.resize(end, 0);
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.active_bits() == self.width
    }

    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && self.count_ones() == 1
    }

    pub fn is_signed_max(&self) -> bool {
        !self.is_negative() && self.count_ones() + 1 == self.width
    }

    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.count_ones(),
            Bits::Wide(wide) => wide.count_ones() as u32,
        }
    }

    pub fn leading_zeros(&self) -> u32 {
        self.width - self.active_bits()
    }

    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.trailing_zeros().min(self.width),
            Bits::Wide(wide) => wide.trailing_zeros().map_or(self.width, |zeros| zeros as u32),
        }
    }

    /// The fewest bits that hold the unsigned value.
    #[inline]
    pub fn active_bits(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => u64::BITS - word.leading_zeros(),
            Bits::Wide(wide) => wide.bits() as u32,
        }
    }

    /// The fewest bits that hold the signed value, its sign bit included.
    pub fn significant_bits(&self) -> u32 {
        1 + if self.is_negative() { self.not().active_bits() } else { self.active_bits() }
    }

    /// Zero-extends or truncates to `width`.
    pub fn resize_unsigned(&self, width: u32) -> Int {
        match self.word() {
            Some(word) => Int::from_u64(width, word),
            None => Int::from_unsigned(width, self.unsigned()),
        }
    }

    /// Sign-extends or truncates to `width`.
    pub fn resize_signed(&self, width: u32) -> Int {
        match self.signed_word() {
            Some(word) => Int::from_i64(width, word),
            None => Int::from_signed(width, self.signed()),
        }
    }
}
