//! The range of the result of each kind of integer arithmetic.

use passlab_core::arith::{IntPredicate, Overflow};

use super::IntRange;
use super::range::Ends;

#[derive(Clone, Copy)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    ShiftLeft,
    And,
    Or,
    Xor,
    /// The rest come with a sign or without.
    Div(bool),
    CeilDiv(bool),
    FloorDiv,
    Rem(bool),
    Min(bool),
    Max(bool),
    ShiftRight(bool),
}

/// The ends of a function that is monotonic in each operand.
fn corners(lhs: Ends, rhs: Ends, apply: fn(i128, i128) -> i128) -> Ends {
    let all = [apply(lhs[0], rhs[0]), apply(lhs[0], rhs[1]), apply(lhs[1], rhs[0]), apply(lhs[1], rhs[1])];
    [all.into_iter().fold(i128::MAX, i128::min), all.into_iter().fold(i128::MIN, i128::max)]
}

fn floor_div(lhs: i128, rhs: i128) -> i128 {
    (lhs * rhs.signum()).div_euclid(rhs.abs())
}

/// The bits that are set in all numbers of a range, and those that may be set in some.
fn known_bits(range: IntRange) -> Ends {
    let [least, greatest] = range.unsigned;
    let varying = (1 << (i128::BITS - (least ^ greatest).leading_zeros())) - 1;
    [least & !varying, greatest | varying]
}

impl Arithmetic {
    pub fn range(self, lhs: IntRange, rhs: IntRange, flags: Overflow) -> IntRange {
        let whole = IntRange::whole(lhs.width);
        let shifts = rhs.unsigned.map(|amount| amount.min(lhs.width.into()));
        // A result that may wrap can be anything, unless a flag makes it poison.
        let read_as = |is_signed: bool, rhs: Ends, apply| {
            let [lowest, highest] = whole.ends(is_signed);
            let ends = corners(lhs.ends(is_signed), rhs, apply);
            let clamped = ends.map(|end| end.clamp(lowest, highest));
            let is_exact = clamped == ends || flags.contains(if is_signed { Overflow::NSW } else { Overflow::NUW });
            if is_exact { IntRange::wrapping(lhs.width, clamped) } else { whole }
        };
        let one_way = |is_signed, apply| read_as(is_signed, rhs.ends(is_signed), apply);
        let both_ways = |apply| one_way(false, apply).intersection(one_way(true, apply));
        let quotient = |is_signed, apply| match rhs.ends(is_signed) {
            [0, greatest] if !is_signed && greatest > 0 => {
                IntRange::wrapping(lhs.width, [0, corners(lhs.unsigned, [1, greatest], apply)[1]])
            }
            [least, greatest] if least <= 0 && greatest >= 0 => whole,
            _ => one_way(is_signed, apply),
        };
        let [own, other] = [lhs, rhs].map(known_bits);
        match self {
            Self::Add => both_ways(|a, b| a + b),
            Self::Sub => both_ways(|a, b| a - b),
            Self::Mul => both_ways(i128::saturating_mul),
            Self::ShiftLeft if shifts[1] == lhs.width.into() => whole,
            Self::ShiftLeft => read_as(false, shifts, |a, b| a << b).intersection(read_as(true, shifts, |a, b| a << b)),
            Self::ShiftRight(_) if shifts[1] == lhs.width.into() => whole,
            Self::ShiftRight(is_signed) => read_as(is_signed, shifts, |a, b| a >> b),
            Self::And => IntRange::wrapping(lhs.width, [own[0] & other[0], own[1] & other[1]]),
            Self::Or => IntRange::wrapping(lhs.width, [own[0] | other[0], own[1] | other[1]]),
            Self::Xor => {
                let varying = (own[0] ^ own[1]) | (other[0] ^ other[1]);
                IntRange::wrapping(lhs.width, [(own[0] ^ other[0]) & !varying, (own[0] ^ other[0]) | varying])
            }
            Self::Div(is_signed) => quotient(is_signed, |a, b| a / b),
            Self::CeilDiv(is_signed) => quotient(is_signed, |a, b| -floor_div(-a, b)),
            Self::FloorDiv => quotient(true, floor_div),
            Self::Rem(is_signed) => remainder(lhs.ends(is_signed), rhs.ends(is_signed))
                .map_or(whole, |it| IntRange::wrapping(lhs.width, it)),
            Self::Min(is_signed) => one_way(is_signed, i128::min),
            Self::Max(is_signed) => one_way(is_signed, i128::max),
        }
    }
}

/// The remainder that has the sign of the dividend.
fn remainder([least, greatest]: Ends, divisor: Ends) -> Option<Ends> {
    if divisor[0] <= 0 && divisor[1] >= 0 {
        return None;
    }
    let most = divisor[0].abs().max(divisor[1].abs());
    Some(match divisor[0] == divisor[1] && least / most == greatest / most {
        true => [least % most, greatest % most],
        false => [if least < 0 { 1 - most } else { 0 }, if greatest > 0 { most - 1 } else { 0 }],
    })
}

/// The answer of a comparison, if it is the same for all values.
pub fn compare(predicate: IntPredicate, lhs: IntRange, rhs: IntRange) -> Option<bool> {
    let always = |predicate: IntPredicate| match predicate {
        IntPredicate::Eq => lhs.constant().is_some_and(|value| rhs.constant() == Some(value)),
        IntPredicate::Ne => [true, false].into_iter().any(|is_signed| {
            let [a, b] = [lhs, rhs].map(|range| range.ends(is_signed));
            a[1] < b[0] || b[1] < a[0]
        }),
        _ => {
            let [a, b] = [lhs, rhs].map(|range| range.ends(predicate.is_signed()));
            predicate.accepts(a[0].cmp(&b[1])) && predicate.accepts(a[1].cmp(&b[0]))
        }
    };
    [(predicate, true), (predicate.inverted(), false)].into_iter().find(|it| always(it.0)).map(|it| it.1)
}
