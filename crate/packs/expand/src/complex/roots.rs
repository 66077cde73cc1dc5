//! Magnitudes, roots and powers of `a + bi`, in polar form.

use passlab_core::arith;
use passlab_core::arith::FloatPredicate::{Oeq, Ogt, Ole, Olt, One, Uno};
use passlab_structured::complex::formula::Term;

use super::number::{Number, RealFunctions};

impl<'f, 'r, 'a> Number<'f, 'r, 'a> {
    /// A function of the magnitude, which is `larger * sqrt(stretch)` so that no square overflows. `finish` gets the
    /// larger part, the stretch and the smaller part. It gives the usual value, and the one for where the ratio of the
    /// parts is NaN, which is when both are zero or both infinite.
    fn of_magnitude(
        self,
        [a, b]: [Term<'f, 'r, 'a>; 2],
        finish: impl FnOnce([Term<'f, 'r, 'a>; 3]) -> [Term<'f, 'r, 'a>; 2],
    ) -> Term<'f, 'r, 'a> {
        let [one] = self.constants([1.0]);
        let [width, height] = [a, b].map(Term::abs);
        let larger = width.maximum(height);
        let smaller = width.minimum(height);
        self.beyond_finite(|| {
            let ratio = smaller / larger;
            let [usual, fallback] = finish([larger, ratio * ratio + one, smaller]);
            usual.is_fast(Uno, usual).select(fallback, usual)
        })
    }

    pub fn magnitude(self) -> Term<'f, 'r, 'a> {
        self.of_magnitude(self.parts(), |[larger, stretch, smaller]| [larger * stretch.sqrt(), smaller])
    }

    pub fn root(self) -> Self {
        let [zero, half] = self.constants([0.0, 0.5]);
        let [a, b] = self.parts();
        let length = self.of_magnitude([a, b], |[larger, stretch, smaller]| {
            let [quarter] = self.constants([0.25]);
            [larger.sqrt() * stretch.powf(quarter), smaller]
        });
        let angle = b.atan2(a) * half;
        let cos = angle.cos();
        let sin = angle.sin();
        let is_real = sin.is_fast(Oeq, zero);
        let mut real = length * cos;
        let mut imaginary = is_real.select(zero, length * sin);
        if !self.is_finite() {
            let [infinity, minus_infinity, nan] = self.constants([f64::INFINITY, f64::NEG_INFINITY, f64::NAN]);
            let height = b.abs();
            let b_is_infinite = height.is_fast(Oeq, infinity);
            let b_is_finite = height.is_fast(One, infinity);
            let is_far_right = a.is_fast(Oeq, infinity);
            let is_far_left = a.is_fast(Oeq, minus_infinity);
            real = (is_far_left & b_is_finite).select(zero, real);
            real = (b_is_infinite | is_far_right).select(infinity, real);
            let signed_infinity = infinity.copysign(b);
            imaginary = length.is(Uno, length).select(nan, imaginary);
            imaginary = (b_is_infinite | is_far_left).select(signed_infinity, imaginary);
        }
        let is_zero = length.is_fast(Oeq, zero);
        self.make(is_zero.select(zero, real), is_zero.select(zero, imaginary))
    }

    pub fn reciprocal_root(self) -> Self {
        let [zero, infinity, minus_half, nan] = self.constants([0.0, f64::INFINITY, -0.5, f64::NAN]);
        let [a, b] = self.parts();
        let length = self.of_magnitude([a, b], |[larger, stretch, smaller]| {
            let shrink = stretch.rsqrt();
            let fallback = smaller.rsqrt();
            [larger.rsqrt() * shrink.sqrt(), fallback]
        });
        let angle = b.atan2(a) * minus_half;
        let cos = angle.cos();
        let sin = angle.sin();
        let mut real = length * cos;
        let mut imaginary = length * sin;
        if !self.is_finite() {
            let [minus_one] = self.constants([-1.0]);
            let real_zero = zero.copysign(a);
            let imaginary_zero = minus_one * zero.copysign(b);
            let [width, height] = [a, b].map(Term::abs);
            let b_is_infinite = height.is_fast(Oeq, infinity);
            let a_is_nan = a.is_fast(Uno, a);
            let a_is_infinite = width.is_fast(Oeq, infinity);
            let vanishes = (b_is_infinite & a_is_nan) | a_is_infinite;
            real = vanishes.select(real_zero, real);
            imaginary = vanishes.select(imaginary_zero, imaginary);
        }
        let is_zero = a.is_fast(Oeq, zero) & b.is_fast(Oeq, zero);
        self.make(is_zero.select(infinity, real), is_zero.select(nan, imaginary))
    }

    pub fn integer_power(self, exponent: Term<'f, 'r, 'a>) -> Self {
        let part = self.whole.ty().complex_part().expect("the value is complex");
        let real = exponent.build(&arith::SIToFP, &[], &[], part);
        let [zero] = self.constants([0.0]);
        self.power(self.make(real, zero))
    }

    /// `|z|^c e^(-d arg z)` at the angle `c arg z + d log |z|`, for the exponent `c + di`. Powers of 0, 1 and infinity,
    /// and the zeroth power, are picked apart.
    pub fn power(self, exponent: Self) -> Self {
        let [c, d] = exponent.parts();
        let [a, b] = self.parts();
        let magnitude = self.magnitude();
        let scale = magnitude.powf(c);
        let minus_d = RealFunctions::negated(d);
        let angle = b.atan2(a);
        let length = scale * (minus_d * angle).exp();
        let log = magnitude.log();
        let turn = c * angle + d * log;
        let cos = turn.cos();
        let sin = turn.sin();

        let [infinity, zero, one] = self.constants([f64::INFINITY, 0.0, 1.0]);
        let [whole_one, whole_zero, whole_infinity] = [one, zero, infinity].map(|real| self.make(real, zero).whole);
        let [is_of_zero, d_is_zero, c_is_zero, b_is_zero] = [magnitude, d, c, b].map(|term| term.is_fast(Oeq, zero));
        let c_is_not_negative = zero.is_fast(Ole, c);
        let real = length * cos;
        let imaginary = length * sin;
        let of_zero = c_is_zero.select(whole_one, whole_zero);
        let usual = self.make(real, imaginary).whole;
        let mut whole = (is_of_zero & d_is_zero & c_is_not_negative).select(of_zero, usual);
        whole = (c_is_zero & d_is_zero).select(whole_one, whole);
        whole = (a.is_fast(Oeq, one) & b_is_zero).select(whole_one, whole);
        let is_of_infinity = a.is_fast(Oeq, infinity) & b_is_zero;
        for (side, limit) in [(Ogt, whole_infinity), (Olt, whole_zero)] {
            whole = (is_of_infinity & (d_is_zero & c.is_fast(side, zero))).select(limit, whole);
        }
        Self { whole, ..self }
    }
}
