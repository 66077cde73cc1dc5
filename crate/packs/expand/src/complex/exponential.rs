//! The exponential of `a + bi`, the logarithm, and the circular and hyperbolic functions.

use passlab_core::arith;
use passlab_core::arith::FloatPredicate::{Oeq, Oge, Ogt, Uno};
use passlab_ir::{Attr, Departure, Type};
use passlab_structured::complex::formula::Term;

use super::number::{Number, RealFunctions};

static LOG1P_OF_MINUS_ONE: Departure = Departure {
    name: "log1p-of-minus-one",
    reference: "mlir-opt gives 0 for the real part where the operand is -1, in place of minus infinity",
};

/// The polynomial in `x²`, highest power first, that is nearest to `(cos x - 1 + x² / 2) / x⁴` for `|x| < π / 4`.
const COSINE_TAIL: [f64; 7] = [
    4.737_750_796_424_621e-14,
    -1.147_028_484_342_536e-11,
    2.087_675_428_708_152e-9,
    -2.755_731_921_499_979e-7,
    2.480_158_730_157_055e-5,
    -0.001_388_888_888_888_887_2,
    0.041_666_666_666_666_664,
];

/// About `(π / 4)²`.
const SMALL_SQUARE: f64 = 0.61685;

impl<'f, 'r, 'a> Number<'f, 'r, 'a> {
    /// Where `e^a` overflows but its product with the cosine or the sine need not, it is applied in two halves.
    pub fn exp(self) -> Self {
        let [a, b] = self.parts();
        let [zero, half, infinity] = self.constants([0.0, 0.5, f64::INFINITY]);
        let length = a.exp();
        let root = (a * half).exp();
        let cos = b.cos();
        let sin = b.sin();
        let overflows = length.is_fast(Oeq, infinity);
        let is_real = b.is(Oeq, zero);
        let [real, imaginary] = [cos, sin].map(|factor| {
            let usual = length * factor;
            overflows.select(root * factor * root, usual)
        });
        self.make(real, is_real.select(zero, imaginary))
    }

    pub fn exp_minus_one(self) -> Self {
        let [a, b] = self.parts();
        let [zero, one] = self.constants([0.0, 1.0]);
        let growth = a.expm1();
        let length = growth + one;
        let sin = b.sin();
        let dip = self.cos_minus_one(b);
        let real = growth * (dip + one) + dip;
        self.make(real, b.is_fast(Oeq, zero).select(zero, length * sin))
    }

    /// Near zero the subtraction would cancel all digits, so a polynomial takes over.
    fn cos_minus_one(self, x: Term<'f, 'r, 'a>) -> Term<'f, 'r, 'a> {
        let [minus_half, minus_one] = self.constants([-0.5, -1.0]);
        let if_large = x.cos() + minus_one;
        let square = x * x;
        let fourth = square * square;
        let highest = x.formula.constant(COSINE_TAIL[0]);
        let tail = COSINE_TAIL[1..].iter().fold(highest, |sum, &next| sum.fma(square, x.formula.constant(next)));
        let if_small = (fourth * tail).apply(&arith::AddF, &[minus_half * square]);
        square.is_fast(Oge, x.formula.constant(SMALL_SQUARE)).select(if_large, if_small)
    }

    pub fn log(self) -> Self {
        self.make(self.magnitude().log(), self.angle())
    }

    /// The real part is `log(larger) + log(1 + ratio²) / 2`, for the parts of `1 + z`. The first term alone
    /// serves where the ratio is NaN.
    pub fn log_of_one_more(self) -> Self {
        let [a, b] = self.parts();
        let [half, one] = self.constants([0.5, 1.0]);
        let shifted = a + one;
        let [width, height] = [shifted, b].map(Term::abs);
        let larger = width.maximum(height);
        let smaller = width.minimum(height);
        let excess = shifted.is_fast(Ogt, height).select(a, larger - one);
        let ratio = self.beyond_finite(|| smaller / larger);
        let log_of_larger = excess.log1p();
        let real = self.beyond_finite(|| {
            let usual = half * (ratio * ratio).log1p() + log_of_larger;
            usual.is_fast(Uno, usual).select(if self.is_finite() { smaller } else { log_of_larger }, usual)
        });
        if !self.is_finite() {
            real.formula.rewriter().value(real.value).defining_op().inspect(|op| op.depart(&LOG1P_OF_MINUS_ONE));
        }
        self.make(real, b.atan2(shifted))
    }

    /// `e^b / 2`, `e^-b / 2`, `sin a` and `cos a`.
    fn circular_terms(self) -> [Term<'f, 'r, 'a>; 4] {
        let [a, b] = self.parts();
        let [half] = self.constants([0.5]);
        let exp = b.exp();
        [half * exp, half / exp, a.sin(), a.cos()]
    }

    pub fn cos(self) -> Self {
        let [rising, falling, sin, cos] = self.circular_terms();
        self.make((falling + rising) * cos, (falling - rising) * sin)
    }

    pub fn sin(self) -> Self {
        let [rising, falling, sin, cos] = self.circular_terms();
        self.make((rising + falling) * sin, (rising - falling) * cos)
    }

    pub fn tanh(self) -> Self {
        let [a, b] = self.parts();
        let [minus_one] = self.constants([-1.0]);
        let [real, imaginary] = self.tanh_of(a, b, minus_one);
        self.make(real, imaginary)
    }

    /// `-i tanh(iz)`
    pub fn tan(self) -> Self {
        let [a, b] = self.parts();
        let [minus_one] = self.constants([-1.0]);
        let [real, imaginary] = self.tanh_of(b * minus_one, a, minus_one);
        self.make(imaginary, real * minus_one)
    }

    /// `(sinh 2a + i sin 2b) / (cosh 2a + cos 2b)`, with both sides doubled and written with `expm1`.
    fn tanh_of(self, a: Term<'f, 'r, 'a>, b: Term<'f, 'r, 'a>, minus_one: Term<'f, 'r, 'a>) -> [Term<'f, 'r, 'a>; 2] {
        let [infinity, four] = self.constants([f64::INFINITY, 4.0]);
        let double = a + a;
        let [rising, falling] = [double, minus_one * double].map(RealFunctions::expm1);
        let real_numerator = rising - falling;
        let cos = b.cos();
        let circular = cos * cos * four;
        let imaginary_numerator = four * (cos * b.sin());
        let hyperbolic = rising + falling;
        let denominator = hyperbolic + circular;
        let real = hyperbolic.is_fast(Oeq, infinity).select(minus_one.copysign(a), real_numerator / denominator);
        let imaginary = imaginary_numerator / denominator;
        if self.is_finite() {
            return [real, imaginary];
        }
        let width = a.abs();
        let [zero, nan] = self.constants([0.0, f64::NAN]);
        let a_is_infinite = width.is_fast(Oeq, infinity);
        let b_is_zero = b.is_fast(Oeq, zero);
        let a_is_not_infinite = a_is_infinite.apply(&arith::XOrI, &[a.formula.literal(Attr::bool(true), Type::I1)]);
        let has_no_angle = imaginary_numerator.is_fast(Uno, imaginary_numerator);
        let is_undefined = has_no_angle & a_is_not_infinite;
        let is_real = b_is_zero | (a_is_infinite & has_no_angle);
        [is_undefined.select(nan, real), is_real.select(zero, imaginary)]
    }
}
