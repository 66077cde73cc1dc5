//! The quotient of `a + bi` and `c + di`.

use passlab_core::arith::FloatPredicate::{Oeq, Olt, One, Ord, Uno};
use passlab_pass::option_enum;

use super::formula::Term;

/// Gives the parts of a result from those of the operands, `a + bi` and `c + di`.
pub type PartsRule = for<'f, 'r, 'a> fn([Term<'f, 'r, 'a>; 4]) -> [Term<'f, 'r, 'a>; 2];

option_enum! {
    /// How much care a complex division takes of overflow and infinities.
    pub enum ComplexRange { Improved = "improved", Basic = "basic", None = "none" }
}

impl ComplexRange {
    pub fn quotient(self) -> PartsRule {
        if self == Self::Improved { by_ratio } else { by_conjugate }
    }
}

fn by_conjugate<'f, 'r, 'a>([a, b, c, d]: [Term<'f, 'r, 'a>; 4]) -> [Term<'f, 'r, 'a>; 2] {
    let norm = c * c + d * d;
    [a * c + b * d, b * c - a * d].map(|part| part / norm)
}

/// Smith's method, which scales by the greater part of the divisor. Where that gives NaN in both parts, the zeros and
/// infinities of the operands settle the result, as in Annex G of the C standard.
fn by_ratio<'f, 'r, 'a>([a, b, c, d]: [Term<'f, 'r, 'a>; 4]) -> [Term<'f, 'r, 'a>; 2] {
    let ratio = c / d;
    let scale = d + ratio * c;
    let if_d_is_greater = [(a * ratio + b) / scale, (b * ratio - a) / scale];
    let ratio = d / c;
    let scale = c + ratio * d;
    let if_c_is_greater = [(a + b * ratio) / scale, (b - a * ratio) / scale];

    let zero = a.formula.constant(0.0);
    let sized = |part: Term<'f, 'r, 'a>, bound| {
        let size = part.abs();
        (size, size.is(Oeq, bound))
    };
    let [(c_size, c_is_zero), (d_size, d_is_zero)] = [c, d].map(|part| sized(part, zero));
    let is_by_zero = (a.is(Ord, zero) | b.is(Ord, zero)) & (c_is_zero & d_is_zero);
    let infinity = a.formula.constant(f64::INFINITY);
    let signed_infinity = infinity.with_sign_of(c);
    let if_by_zero = [signed_infinity * a, signed_infinity * b];

    let divisor_is_finite = c_size.is(One, infinity) & d_size.is(One, infinity);
    let [(a_size, a_is_infinite), (b_size, b_is_infinite)] = [a, b].map(|part| sized(part, infinity));
    let is_of_infinity = (a_is_infinite | b_is_infinite) & divisor_is_finite;
    let one = a.formula.constant(1.0);
    let direction = |part, is_infinite: Term<'f, 'r, 'a>| is_infinite.select(one, zero).with_sign_of(part);
    let x = direction(a, a_is_infinite);
    let y = direction(b, b_is_infinite);
    let real = infinity * (x * c + y * d);
    let subtrahend = x * d;
    let if_of_infinity = [real, infinity * (y * c - subtrahend)];

    let dividend_is_finite = a_size.is(One, infinity) & b_size.is(One, infinity);
    let c_is_infinite = c_size.is(Oeq, infinity);
    let d_is_infinite = d_size.is(Oeq, infinity);
    let is_by_infinity = dividend_is_finite & (c_is_infinite | d_is_infinite);
    let x = direction(c, c_is_infinite);
    let y = direction(d, d_is_infinite);
    let if_by_infinity = [zero * (a * x + b * y), zero * (b * x - a * y)];

    let choose = |condition: Term<'f, 'r, 'a>, first: [_; 2], second: [_; 2]| {
        [0, 1].map(|part| condition.select(first[part], second[part]))
    };
    let usual = choose(c_size.is(Olt, d_size), if_d_is_greater, if_c_is_greater);
    let special = choose(is_by_infinity, if_by_infinity, usual);
    let special = choose(is_of_infinity, if_of_infinity, special);
    let special = choose(is_by_zero, if_by_zero, special);
    choose(usual[0].is(Uno, zero) & usual[1].is(Uno, zero), special, usual)
}
