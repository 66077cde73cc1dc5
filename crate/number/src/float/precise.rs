//! Elementary functions with about 100 bits, so that rounding them to an `f64` almost always gives the nearest one.
//!
//! Each gives `None` outside the range in which it has that precision.

use std::f64::consts::{FRAC_PI_2, LN_2};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The sum of two floats, the second of which is below half a unit of the first.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub nearest: f64,
    rest: f64,
}

const LOG_OF_TWO: Pair = Pair { nearest: LN_2, rest: 2.319_046_813_846_299_6e-17 };
const QUARTER_TURN: Pair = Pair { nearest: FRAC_PI_2, rest: 6.123_233_995_736_766e-17 };
/// Below this, a difference from one or from a quarter turn has lost too many bits.
const CANCELLED: f64 = 1e-8;
/// Enough terms of a Taylor series for an argument below one.
const TERMS: u32 = 28;

impl From<f64> for Pair {
    fn from(nearest: f64) -> Self {
        Self { nearest, rest: 0.0 }
    }
}

fn exact_sum(a: f64, b: f64) -> Pair {
    let nearest = a + b;
    let b_part = nearest - a;
    Pair { nearest, rest: (a - (nearest - b_part)) + (b - b_part) }
}

impl Add for Pair {
    type Output = Self;

    fn add(self, rhs: Self) -> Self {
        let sum = exact_sum(self.nearest, rhs.nearest);
        exact_sum(sum.nearest, sum.rest + self.rest + rhs.rest)
    }
}

impl Neg for Pair {
    type Output = Self;

    fn neg(self) -> Self {
        Self { nearest: -self.nearest, rest: -self.rest }
    }
}

impl Sub for Pair {
    type Output = Self;

    fn sub(self, rhs: Self) -> Self {
        self + -rhs
    }
}

impl Mul for Pair {
    type Output = Self;

    fn mul(self, rhs: Self) -> Self {
        let product = self.nearest * rhs.nearest;
        let error = libm::fma(self.nearest, rhs.nearest, -product);
        exact_sum(product, error + self.nearest * rhs.rest + self.rest * rhs.nearest)
    }
}

impl Div for Pair {
    type Output = Self;

    fn div(self, rhs: Self) -> Self {
        let quotient = self.nearest / rhs.nearest;
        exact_sum(quotient, (self - rhs * quotient.into()).nearest / rhs.nearest)
    }
}

/// `x` as a whole number of units and a remainder of at most half a unit.
fn reduce(x: Pair, unit: Pair) -> (i32, Pair) {
    let count = libm::round(x.nearest / unit.nearest);
    (count as i32, x - unit * count.into())
}

/// The sums of the terms `x^n / n!` whose `n` is 0, 1, 2 and 3 modulo 4.
fn series(x: Pair) -> [Pair; 4] {
    let mut sums = [Pair::from(0.0); 4];
    let mut term = Pair::from(1.0);
    for n in 0..TERMS {
        sums[n as usize % 4] = sums[n as usize % 4] + term;
        term = term * x / f64::from(n + 1).into();
    }
    sums
}

pub(super) fn exp(x: Pair) -> Option<Pair> {
    let (doublings, remainder) = (x.nearest.abs() < 600.0).then(|| reduce(x, LOG_OF_TWO))?;
    let [a, b, c, d] = series(remainder);
    Some((a + b + c + d) * libm::scalbn(1.0, doublings).into())
}

/// One step of Newton's method doubles the precision of a first guess.
pub(super) fn log(x: f64) -> Option<Pair> {
    let guess = Pair::from(Some(libm::log(x)).filter(|guess| guess.abs() > CANCELLED)?);
    Some(guess + (exp(-guess)? * x.into() - 1.0.into()))
}

pub(super) fn sin_cos(x: f64) -> Option<(Pair, Pair)> {
    let (quarters, remainder) = (x.abs() < 1e4).then(|| reduce(x.into(), QUARTER_TURN))?;
    let [a, b, c, d] = (remainder.nearest.abs() > CANCELLED).then(|| series(remainder))?;
    Some((0..quarters.rem_euclid(4)).fold((b - d, a - c), |(sin, cos), _| (cos, -sin)))
}

/// The angle of a point, from a guess and the tangent of what that is off by.
pub(super) fn angle(y: Pair, x: Pair) -> Option<Pair> {
    let guess = libm::atan2(y.nearest, x.nearest);
    let (sin, cos) = sin_cos(guess).filter(|_| (1e-100..1e100).contains(&x.nearest.abs()))?;
    Some(Pair::from(guess) + (y * cos - x * sin) / (x * cos + y * sin))
}

/// The other side of a right triangle whose hypotenuse is one.
pub(super) fn other_side(side: f64) -> Pair {
    let square = Pair::from(1.0) - Pair::from(side) * side.into();
    let guess = Pair::from(libm::sqrt(square.nearest));
    (guess + square / guess) * 0.5.into()
}
