//! A complex value in a formula, and the real functions that the formulas use.

use passlab_core::arith::{self, FastMath};
use passlab_core::math;
use passlab_ir::{NamedAttr, OpDef};
use passlab_structured::complex::formula::Term;
use passlab_structured::complex::{ComplexRange, Create, Im, Re};

pub fn flag_attributes(flags: FastMath) -> Vec<NamedAttr> {
    vec![NamedAttr::new("fastmath", flags.into())]
}

/// A complex value, with the settings of the op that is being written out.
#[derive(Clone, Copy)]
pub struct Number<'f, 'r, 'a> {
    pub whole: Term<'f, 'r, 'a>,
    pub flags: FastMath,
    pub range: ComplexRange,
}

impl<'f, 'r, 'a> Number<'f, 'r, 'a> {
    pub fn part(self, def: &'static OpDef) -> Term<'f, 'r, 'a> {
        self.whole.build(def, &[], &[], self.whole.ty().complex_part().expect("the value is complex"))
    }

    pub fn parts(self) -> [Term<'f, 'r, 'a>; 2] {
        [&Re, &Im].map(|def| self.part(def))
    }

    /// Another number of the same type.
    pub fn make(self, real: Term<'f, 'r, 'a>, imaginary: Term<'f, 'r, 'a>) -> Self {
        Self { whole: real.build(&Create, &[imaginary], &[], self.whole.ty()), ..self }
    }

    pub fn constants<const N: usize>(self, values: [f64; N]) -> [Term<'f, 'r, 'a>; N] {
        values.map(|value| self.whole.formula.constant(value))
    }

    /// Whether the flags promise that no NaN and no infinity occurs.
    pub fn is_finite(self) -> bool {
        self.flags.contains(FastMath::NO_NANS.union(FastMath::NO_INFINITIES))
    }

    /// Writes steps that meet NaN or an infinity even for a finite number, such as `0 / 0`.
    pub fn beyond_finite<T>(self, write: impl FnOnce() -> T) -> T {
        let others = [
            FastMath::REASSOCIATE,
            FastMath::NO_SIGNED_ZEROS,
            FastMath::RECIPROCAL,
            FastMath::CONTRACT,
            FastMath::APPROXIMATE,
        ];
        let kept = self.flags.intersection(others.into_iter().fold(FastMath::NONE, FastMath::union));
        self.whole.formula.with_flags(flag_attributes(kept), write)
    }
}

macro_rules! real_functions {
    ($($name:ident($($other:ident),*) = $def:path;)*) => {
        /// Each makes one op, with the formula's flags.
        pub trait RealFunctions: Sized {
            $(fn $name(self $(, $other: Self)*) -> Self;)*
        }

        impl RealFunctions for Term<'_, '_, '_> {
            $(fn $name(self $(, $other: Self)*) -> Self {
                self.compute(&$def, &[$($other),*])
            })*
        }
    };
}

real_functions! {
    atan2(x) = math::Atan2;
    copysign(sign) = math::CopySign;
    cos() = math::Cos;
    exp() = math::Exp;
    expm1() = math::ExpM1;
    fma(factor, addend) = math::Fma;
    log() = math::Log;
    log1p() = math::Log1p;
    maximum(other) = arith::MaximumF;
    minimum(other) = arith::MinimumF;
    negated() = arith::NegF;
    powf(exponent) = math::PowF;
    rsqrt() = math::Rsqrt;
    sin() = math::Sin;
    sqrt() = math::Sqrt;
}
