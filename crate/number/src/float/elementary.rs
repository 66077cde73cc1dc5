//! Elementary functions of `f32` and `f64` values, in software, so that every machine gives the same bits.

use super::{Float, FloatKind};

/// A function of one float.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Elementary {
    Acos,
    Acosh,
    Asin,
    Asinh,
    Atan,
    Atanh,
    Cos,
    Cosh,
    Erf,
    Erfc,
    Exp,
    Exp2,
    ExpM1,
    Log,
    Log10,
    Log1p,
    Log2,
    Sin,
    Sinh,
    Sqrt,
    Tan,
    Tanh,
}

impl Elementary {
    /// The function's value, for an `f32` or an `f64`.
    pub fn of(self, x: Float) -> Option<Float> {
        x.through_f64(x, &|x, _| self.of_f64(x))
    }

    fn of_f64(self, x: f64) -> f64 {
        match self {
            Self::Acos => libm::acos(x),
            Self::Acosh => libm::acosh(x),
            Self::Asin => libm::asin(x),
            Self::Asinh => libm::asinh(x),
            Self::Atan => libm::atan(x),
            Self::Atanh => libm::atanh(x),
            Self::Cos => libm::cos(x),
            Self::Cosh => libm::cosh(x),
            Self::Erf => libm::erf(x),
            Self::Erfc => libm::erfc(x),
            Self::Exp => libm::exp(x),
            Self::Exp2 => libm::exp2(x),
            Self::ExpM1 => libm::expm1(x),
            Self::Log => libm::log(x),
            Self::Log10 => libm::log10(x),
            Self::Log1p => libm::log1p(x),
            Self::Log2 => libm::log2(x),
            Self::Sin => libm::sin(x),
            Self::Sinh => libm::sinh(x),
            Self::Sqrt => libm::sqrt(x),
            Self::Tan => libm::tan(x),
            Self::Tanh => libm::tanh(x),
        }
    }
}

impl Float {
    /// This `f32` or `f64` to the power of another.
    pub fn power(self, exponent: Float) -> Option<Float> {
        self.through_f64(exponent, &libm::pow)
    }

    /// The angle of the point (`x`, `self`), for an `f32` or an `f64`.
    pub fn atan2(self, x: Float) -> Option<Float> {
        self.through_f64(x, &libm::atan2)
    }

    /// Which NaN comes out is decided here, since machines differ in that.
    fn through_f64(self, other: Float, function: &dyn Fn(f64, f64) -> f64) -> Option<Float> {
        let result =
            matches!(self.kind, FloatKind::F32 | FloatKind::F64).then(|| function(self.to_f64(), other.to_f64()))?;
        Some(self.first_nan(other).filter(|_| result.is_nan()).unwrap_or_else(|| Float::from_result(self.kind, result)))
    }
}
