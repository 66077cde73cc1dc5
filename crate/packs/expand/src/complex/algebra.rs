//! Sums, products, quotients and comparisons. The operands are `a + bi` and `c + di`.

use passlab_core::arith::{self, FloatPredicate};
use passlab_ir::OpDef;
use passlab_structured::complex::formula::Term;
use passlab_structured::complex::{Im, Re};

use super::number::{Number, RealFunctions};

impl<'f, 'r, 'a> Number<'f, 'r, 'a> {
    pub fn partwise(self, def: &'static OpDef, other: Self) -> Self {
        let [real, imaginary] = [&Re, &Im].map(|part| self.part(part).compute(def, &[other.part(part)]));
        self.make(real, imaginary)
    }

    pub fn times(self, other: Self) -> Self {
        let [a, b] = self.parts();
        let [c, d] = other.parts();
        self.make(a * c - b * d, b * c + a * d)
    }

    pub fn divided_by(self, other: Self) -> Self {
        let [a, b] = self.parts();
        let [c, d] = other.parts();
        let [real, imaginary] = self.range.quotient()([a, b, c, d]);
        self.make(real, imaginary)
    }

    pub fn negated(self) -> Self {
        let [a, b] = self.parts();
        self.make(a.apply(&arith::NegF, &[]), b.apply(&arith::NegF, &[]))
    }

    pub fn conjugate(self) -> Self {
        let [a, b] = self.parts();
        self.make(a, b.apply(&arith::NegF, &[]))
    }

    /// Compares each part, and combines the two answers.
    pub fn compare(self, predicate: FloatPredicate, combine: &'static OpDef, other: Self) -> Term<'f, 'r, 'a> {
        let [a, b] = self.parts();
        let [c, d] = other.parts();
        a.is(predicate, c).apply(combine, &[b.is(predicate, d)])
    }

    pub fn angle(self) -> Term<'f, 'r, 'a> {
        let [a, b] = self.parts();
        b.atan2(a)
    }

    /// `z / |z|`, and a zero as it is.
    pub fn direction(self) -> Term<'f, 'r, 'a> {
        let [a, b] = self.parts();
        let [zero] = self.constants([0.0]);
        let is_zero = a.is(FloatPredicate::Oeq, zero) & b.is(FloatPredicate::Oeq, zero);
        let magnitude = self.magnitude();
        is_zero.select(self.whole, self.make(a / magnitude, b / magnitude).whole)
    }

    /// `-i log((w + iz) / sqrt(w² + z²))`
    pub fn atan2(self, other: Self) -> Self {
        let length = other.times(other).partwise(&arith::AddF, self.times(self)).root();
        let [zero, one] = self.constants([0.0, 1.0]);
        let turned = self.make(zero, one).times(self);
        let log = other.partwise(&arith::AddF, turned).divided_by(length).log();
        let [minus_one] = self.constants([-1.0]);
        self.make(zero, minus_one).times(log)
    }
}
