//! Integers to and from digits.

use std::fmt;

use num_bigint::BigUint;

use super::Int;

/// A larger number is shown in hexadecimal, since finding decimal digits takes quadratic time.
const MOST_DECIMAL_BITS: u64 = 1 << 16;

impl Int {
    /// The unsigned value of `digits` (no sign, no prefix), in the fewest bits that hold it.
    ///
    /// The result's width tells whether it fits a type; `resize_unsigned` then gives it the type's width.
    pub fn parse(digits: &str, radix: u32) -> Option<Int> {
        if !digits.chars().all(|digit| digit.is_digit(radix)) {
            return None;
        }
        if let Ok(word) = u64::from_str_radix(digits, radix) {
            return Some(Int::from_u64(u64::BITS - word.leading_zeros(), word));
        }
        let wide = BigUint::parse_bytes(digits.as_bytes(), radix)?;
        Some(Int::from_unsigned(wide.bits().try_into().ok()?, wide))
    }

    /// The signed value in decimal.
    pub fn display_signed(&self) -> impl fmt::Display + '_ {
        Decimal { value: self, signed: true }
    }

    /// The unsigned value in decimal.
    pub fn display_unsigned(&self) -> impl fmt::Display + '_ {
        Decimal { value: self, signed: false }
    }
}

struct Decimal<'a> {
    value: &'a Int,
    signed: bool,
}

impl fmt::Display for Decimal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.value.word().zip(self.value.signed_word()), self.signed) {
            (Some((_, signed)), true) => signed.fmt(f),
            (Some((unsigned, _)), false) => unsigned.fmt(f),
            (None, signed) => {
                let wide = if signed { self.value.signed() } else { BigUint::clone(&self.value.unsigned()).into() };
                if wide.bits() > MOST_DECIMAL_BITS { write!(f, "{wide:#X}") } else { wide.fmt(f) }
            }
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : i{}", self.display_signed(), self.width)
    }
}
