//! Integer arithmetic, bit operations and comparison.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::{Int, power_of_two};

impl Int {
    #[inline]
    fn combine(&self, rhs: &Int, word: impl FnOnce(u64, u64) -> u64, wide: fn(BigUint, BigUint) -> BigUint) -> Int {
        match self.word().zip(rhs.word()) {
            Some((lhs, rhs)) => Int::from_u64(self.width, word(lhs, rhs)),
            None => self.combine_wide(rhs, wide),
        }
    }

    #[cold]
    fn combine_wide(&self, rhs: &Int, wide: fn(BigUint, BigUint) -> BigUint) -> Int {
        Int::from_unsigned(self.width, wide(self.unsigned(), rhs.unsigned()))
    }

    pub fn wrapping_add(&self, rhs: &Int) -> Int {
        self.combine(rhs, u64::wrapping_add, |lhs, rhs| lhs + rhs)
    }

    pub fn wrapping_sub(&self, rhs: &Int) -> Int {
        self.wrapping_add(&rhs.wrapping_neg())
    }

    pub fn wrapping_mul(&self, rhs: &Int) -> Int {
        self.combine(rhs, u64::wrapping_mul, |lhs, rhs| lhs * rhs)
    }

    pub fn wrapping_neg(&self) -> Int {
        match self.word() {
            Some(word) => Int::from_u64(self.width, word.wrapping_neg()),
            None => Int::from_unsigned(self.width, power_of_two(self.width) - self.unsigned()),
        }
    }

    /// The magnitude, which is right even for the signed minimum when read as unsigned.
    pub fn wrapping_abs(&self) -> Int {
        self.negated_if(self.is_negative())
    }

    fn negated_if(&self, negate: bool) -> Int {
        if negate { self.wrapping_neg() } else { self.clone() }
    }

    /// The sum, unless it overflows as a signed number.
    pub fn checked_add_signed(&self, rhs: &Int) -> Option<Int> {
        let sum = self.wrapping_add(rhs);
        (self.is_negative() != rhs.is_negative() || sum.is_negative() == self.is_negative()).then_some(sum)
    }

    /// The sum, unless it overflows as an unsigned number.
    pub fn checked_add_unsigned(&self, rhs: &Int) -> Option<Int> {
        Some(self.wrapping_add(rhs)).filter(|sum| sum.cmp_unsigned(self).is_ge())
    }

    /// The difference, unless it overflows as a signed number.
    pub fn checked_sub_signed(&self, rhs: &Int) -> Option<Int> {
        let difference = self.wrapping_sub(rhs);
        (self.is_negative() == rhs.is_negative() || difference.is_negative() == self.is_negative())
            .then_some(difference)
    }

    /// The difference, unless it is below zero.
    pub fn checked_sub_unsigned(&self, rhs: &Int) -> Option<Int> {
        self.cmp_unsigned(rhs).is_ge().then(|| self.wrapping_sub(rhs))
    }

    /// The product, unless it overflows as a signed number.
    pub fn checked_mul_signed(&self, rhs: &Int) -> Option<Int> {
        let low = self.wrapping_mul(rhs);
        (self.mul_high_signed(rhs) == low.ashr(self.width)).then_some(low)
    }

    /// The product, unless it overflows as an unsigned number.
    pub fn checked_mul_unsigned(&self, rhs: &Int) -> Option<Int> {
        self.mul_high_unsigned(rhs).is_zero().then(|| self.wrapping_mul(rhs))
    }

    /// The upper half of the signed product at twice the width.
    pub fn mul_high_signed(&self, rhs: &Int) -> Int {
        match self.signed_word().zip(rhs.signed_word()) {
            Some((lhs, rhs)) => Int::from_i64(self.width, ((i128::from(lhs) * i128::from(rhs)) >> self.width) as i64),
            None => Int::from_signed(self.width, (self.signed() * rhs.signed()) >> self.width),
        }
    }

    /// The upper half of the unsigned product at twice the width.
    pub fn mul_high_unsigned(&self, rhs: &Int) -> Int {
        match self.word().zip(rhs.word()) {
            Some((lhs, rhs)) => Int::from_u128(self.width, (u128::from(lhs) * u128::from(rhs)) >> self.width),
            None => Int::from_unsigned(self.width, (self.unsigned() * rhs.unsigned()) >> self.width),
        }
    }

    /// The quotient, unless `rhs` is zero.
    pub fn div_unsigned(&self, rhs: &Int) -> Option<Int> {
        (!rhs.is_zero()).then(|| self.combine(rhs, |lhs, rhs| lhs / rhs, |lhs, rhs| lhs / rhs))
    }

    /// The remainder, unless `rhs` is zero.
    pub fn rem_unsigned(&self, rhs: &Int) -> Option<Int> {
        (!rhs.is_zero()).then(|| self.combine(rhs, |lhs, rhs| lhs % rhs, |lhs, rhs| lhs % rhs))
    }

    /// The quotient rounded up, unless `rhs` is zero.
    pub fn ceil_div_unsigned(&self, rhs: &Int) -> Option<Int> {
        let inexact = !self.rem_unsigned(rhs)?.is_zero();
        Some(self.div_unsigned(rhs)?.wrapping_add(&Int::from_u64(self.width, inexact.into())))
    }

    /// The quotient rounded toward zero, unless `rhs` is zero or the quotient overflows.
    pub fn div_signed(&self, rhs: &Int) -> Option<Int> {
        if self.is_signed_min() && rhs.is_all_ones() {
            return None;
        }
        let magnitude = self.wrapping_abs().div_unsigned(&rhs.wrapping_abs())?;
        Some(magnitude.negated_if(self.is_negative() != rhs.is_negative()))
    }

    /// The remainder, which has the sign of `self`, unless `rhs` is zero.
    pub fn rem_signed(&self, rhs: &Int) -> Option<Int> {
        Some(self.wrapping_abs().rem_unsigned(&rhs.wrapping_abs())?.negated_if(self.is_negative()))
    }

    /// The quotient rounded up, unless `rhs` is zero or the quotient overflows.
    pub fn ceil_div_signed(&self, rhs: &Int) -> Option<Int> {
        let rounds_up = self.is_negative() == rhs.is_negative() && !self.rem_signed(rhs)?.is_zero();
        Some(self.div_signed(rhs)?.wrapping_add(&Int::from_u64(self.width, rounds_up.into())))
    }

    /// The quotient rounded down, unless `rhs` is zero or the quotient overflows.
    pub fn floor_div_signed(&self, rhs: &Int) -> Option<Int> {
        let rounds_down = self.is_negative() != rhs.is_negative() && !self.rem_signed(rhs)?.is_zero();
        Some(self.div_signed(rhs)?.wrapping_sub(&Int::from_u64(self.width, rounds_down.into())))
    }

    pub fn and(&self, rhs: &Int) -> Int {
        self.combine(rhs, |lhs, rhs| lhs & rhs, |lhs, rhs| lhs & rhs)
    }

    pub fn or(&self, rhs: &Int) -> Int {
        self.combine(rhs, |lhs, rhs| lhs | rhs, |lhs, rhs| lhs | rhs)
    }

    pub fn xor(&self, rhs: &Int) -> Int {
        self.combine(rhs, |lhs, rhs| lhs ^ rhs, |lhs, rhs| lhs ^ rhs)
    }

    pub fn not(&self) -> Int {
        self.xor(&Int::all_ones(self.width))
    }

    /// This value as the amount of a shift, if it is below its width.
    pub fn as_shift_amount(&self) -> Option<u32> {
        u32::try_from(self.to_u64()?).ok().filter(|&places| places < self.width)
    }

    /// Shifts left. An amount of the width or more gives zero.
    pub fn shl(&self, amount: u32) -> Int {
        match self.word() {
            Some(word) => Int::from_u64(self.width, word.checked_shl(amount).unwrap_or(0)),
            None => Int::from_unsigned(self.width, self.unsigned() << amount.min(self.width)),
        }
    }

    /// Shifts right, bringing in zeros.
    pub fn lshr(&self, amount: u32) -> Int {
        match self.word() {
            Some(word) => Int::from_u64(self.width, word.checked_shr(amount).unwrap_or(0)),
            None => Int::from_unsigned(self.width, self.unsigned() >> amount),
        }
    }

    /// Shifts right, bringing in copies of the sign bit.
    pub fn ashr(&self, amount: u32) -> Int {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    pub fn max_signed(&self, rhs: &Int) -> Int {
        if self.cmp_signed(rhs).is_ge() { self.clone() } else { rhs.clone() }
    }

    pub fn max_unsigned(&self, rhs: &Int) -> Int {
        if self.cmp_unsigned(rhs).is_ge() { self.clone() } else { rhs.clone() }
    }

    pub fn min_signed(&self, rhs: &Int) -> Int {
        if self.cmp_signed(rhs).is_le() { self.clone() } else { rhs.clone() }
    }

    pub fn min_unsigned(&self, rhs: &Int) -> Int {
        if self.cmp_unsigned(rhs).is_le() { self.clone() } else { rhs.clone() }
    }

    pub fn cmp_unsigned(&self, rhs: &Int) -> Ordering {
        match self.word().zip(rhs.word()) {
            Some((lhs, rhs)) => lhs.cmp(&rhs),
            None => self.unsigned().cmp(&rhs.unsigned()),
        }
    }

    pub fn cmp_signed(&self, rhs: &Int) -> Ordering {
        rhs.is_negative().cmp(&self.is_negative()).then_with(|| self.cmp_unsigned(rhs))
    }
}
