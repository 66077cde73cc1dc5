//! Elementary functions of `f32` and `f64` values, in software, so that every machine gives the same bits.
//!
//! mlir-opt asks its C library. To agree with that most often, a function is correctly rounded where glibc's is, or
//! nearly so. Otherwise it takes glibc's steps, or comes from `libm`, which shares glibc's ancestry.

use super::precise::{self, Pair};
use super::{Float, FloatKind, composed};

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

/// A function's version for `f64`, and that for `f32` unless rounding the first is better.
type Versions = (fn(f64) -> f64, Option<fn(f32) -> f32>);

impl Elementary {
    /// The function's value, for an `f32` or an `f64`.
    pub fn of(self, x: Float) -> Option<Float> {
        let composed = match self {
            _ if x.is_nan() => None,
            Self::Cosh => composed::cosh(x),
            Self::Log10 => composed::log10(x),
            Self::Tanh => composed::tanh(x),
            _ => None,
        };
        composed.or_else(|| self.directly(x))
    }

    fn directly(self, x: Float) -> Option<Float> {
        let (double, single) = self.versions();
        let wide = x.to_f64();
        let result = match x.kind {
            // At its limit, `atanf` falls one unit short of a quarter turn.
            FloatKind::F32 if self == Self::Atan && wide.abs() > 1e7 => double(wide),
            FloatKind::F32 => single.map_or_else(|| double(wide), |single| single(wide as f32).into()),
            FloatKind::F64 => self.precisely(wide).map_or_else(|| double(wide), |precise| precise.nearest),
            _ => return None,
        };
        Some(x.outcome(x, result, !matches!(self, Self::Acos | Self::Asin)))
    }

    fn versions(self) -> Versions {
        match self {
            Self::Acos => (libm::acos, None),
            Self::Acosh => (libm::acosh, Some(libm::acoshf)),
            Self::Asin => (libm::asin, None),
            Self::Asinh => (libm::asinh, Some(libm::asinhf)),
            Self::Atan => (libm::atan, Some(libm::atanf)),
            Self::Atanh => (libm::atanh, Some(libm::atanhf)),
            Self::Cos => (libm::cos, None),
            Self::Cosh => (libm::cosh, Some(libm::coshf)),
            Self::Erf => (libm::erf, Some(libm::erff)),
            Self::Erfc => (libm::erfc, Some(libm::erfcf)),
            Self::Exp => (libm::exp, None),
            Self::Exp2 => (libm::exp2, None),
            Self::ExpM1 => (libm::expm1, Some(libm::expm1f)),
            Self::Log => (libm::log, None),
            Self::Log10 => (libm::log10, None),
            Self::Log1p => (libm::log1p, Some(libm::log1pf)),
            Self::Log2 => (libm::log2, None),
            Self::Sin => (libm::sin, None),
            Self::Sinh => (libm::sinh, Some(libm::sinhf)),
            Self::Sqrt => (libm::sqrt, None),
            Self::Tan => (libm::tan, None),
            Self::Tanh => (libm::tanh, None),
        }
    }

    fn precisely(self, x: f64) -> Option<Pair> {
        match self {
            Self::Acos => precise::angle(precise::other_side(x), x.into()),
            Self::Asin => precise::angle(x.into(), precise::other_side(x)),
            Self::Atan => precise::angle(x.into(), 1.0.into()),
            Self::Cos => precise::sin_cos(x).map(|(_, cos)| cos),
            Self::Sin => precise::sin_cos(x).map(|(sin, _)| sin),
            Self::Tan => precise::sin_cos(x).map(|(sin, cos)| sin / cos),
            Self::Exp => precise::exp(x.into()),
            Self::Log => precise::log(x),
            Self::Log2 => Some(precise::log(x)? / precise::log(2.0)?),
            _ => None,
        }
    }
}

impl Float {
    /// This `f32` or `f64` to the power of another.
    pub fn power(self, exponent: Float) -> Option<Float> {
        let x = self.to_f64();
        let y = exponent.to_f64();
        let rough = libm::pow(x, y);
        let precise = || precise::exp(precise::log(x.abs()).filter(|_| !rough.is_nan())? * y.into());
        let result = match self.kind {
            FloatKind::F32 => rough,
            FloatKind::F64 => precise().map_or(rough, |magnitude| magnitude.nearest.copysign(rough)),
            _ => return None,
        };
        Some(self.outcome(exponent, result, true))
    }

    /// The angle of the point (`x`, `self`), for an `f32` or an `f64`.
    pub fn atan2(self, x: Float) -> Option<Float> {
        let up = self.to_f64();
        let across = x.to_f64();
        let result = match self.kind {
            FloatKind::F32 => libm::atan2f(up as f32, across as f32).into(),
            FloatKind::F64 => {
                precise::angle(up.into(), across.into()).map_or(libm::atan2(up, across), |angle| angle.nearest)
            }
            _ => return None,
        };
        Some(self.outcome(x, result, true))
    }

    /// Machines differ in which NaN they give, so that is decided here: an operand's, or else the one of x86.
    fn outcome(self, other: Float, result: f64, is_nan_negative: bool) -> Float {
        if !result.is_nan() {
            return Float::from_f64(self.kind, result);
        }
        self.first_nan(other).unwrap_or(Float::nan(self.kind).with_sign(is_nan_negative))
    }
}
