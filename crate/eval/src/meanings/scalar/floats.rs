//! The rules for floats.

use passlab_core::arith::FloatPredicate;
use passlab_ir::number::{Elementary, Rounding};
use passlab_ir::{Attr, Float, FloatKind, PropertyKind, Type};

use super::{Rule, Scalar, Spec, total};
use crate::machine::{Val, sign_extended, width_of};

pub(super) static EXACT: &[Rule] = &[
    ("arith.addf llvm.fadd", |spec| floats(spec, |[lhs, rhs]| lhs.plus(rhs))),
    ("arith.subf llvm.fsub", |spec| floats(spec, |[lhs, rhs]| lhs.minus(rhs))),
    ("arith.mulf llvm.fmul", |spec| floats(spec, |[lhs, rhs]| lhs.times(rhs))),
    ("arith.divf llvm.fdiv", |spec| floats(spec, |[lhs, rhs]| lhs.divided_by(rhs))),
    ("arith.remf llvm.frem", |spec| floats(spec, |[lhs, rhs]| lhs.remainder(rhs))),
    ("arith.negf llvm.fneg", |spec| floats(spec, |[x]| x.negated())),
    ("arith.maximumf llvm.intr.maximum", |spec| floats(spec, |[lhs, rhs]| lhs.maximum(rhs))),
    ("arith.minimumf llvm.intr.minimum", |spec| floats(spec, |[lhs, rhs]| lhs.minimum(rhs))),
    ("math.absf llvm.intr.fabs", |spec| floats(spec, |[x]| x.abs())),
    ("math.copysign llvm.intr.copysign", |spec| floats(spec, |[lhs, rhs]| lhs.with_sign(rhs.is_negative()))),
    ("math.clampf", |spec| floats(spec, |[x, min, max]| x.minimum(max).maximum(min))),
    ("math.ceil llvm.intr.ceil", |spec| floats(spec, |[x]| x.round_to_integral(Rounding::Up))),
    ("math.floor llvm.intr.floor", |spec| floats(spec, |[x]| x.round_to_integral(Rounding::Down))),
    ("math.trunc llvm.intr.trunc", |spec| floats(spec, |[x]| x.round_to_integral(Rounding::TowardZero))),
    ("math.round llvm.intr.round", |spec| floats(spec, |[x]| x.round_to_integral(Rounding::NearestAway))),
    ("math.roundeven llvm.intr.roundeven llvm.intr.rint llvm.intr.nearbyint", |spec| {
        floats(spec, |[x]| x.round_to_integral(Rounding::NearestEven))
    }),
    ("math.sqrt llvm.intr.sqrt", |spec| elementary(spec, Elementary::Sqrt)),
    ("math.fma llvm.intr.fma", |spec| floats(spec, fused)),
    ("arith.cmpf llvm.fcmp", comparison),
    ("math.isfinite", |spec| test(spec, Float::is_finite)),
    ("math.isinf", |spec| test(spec, Float::is_infinite)),
    ("math.isnan", |spec| test(spec, Float::is_nan)),
    ("math.isnormal", |spec| test(spec, Float::is_normal)),
    ("llvm.intr.is.fpclass", |spec| {
        let classes = spec.number("bit");
        test(spec, move |x| classes & class_of(x) != 0)
    }),
];

/// The sign of the zero that `maxnumf` gives is free too.
pub(super) static APPROXIMATE: &[Rule] = &[
    ("arith.maxnumf llvm.intr.maxnum", |spec| floats(spec, |[lhs, rhs]| lhs.max_number(rhs))),
    ("arith.minnumf llvm.intr.minnum", |spec| floats(spec, |[lhs, rhs]| lhs.min_number(rhs))),
    ("llvm.intr.fmuladd", |spec| floats(spec, fused)),
    ("math.acos llvm.intr.acos", |spec| elementary(spec, Elementary::Acos)),
    ("math.acosh", |spec| elementary(spec, Elementary::Acosh)),
    ("math.asin llvm.intr.asin", |spec| elementary(spec, Elementary::Asin)),
    ("math.asinh", |spec| elementary(spec, Elementary::Asinh)),
    ("math.atan llvm.intr.atan", |spec| elementary(spec, Elementary::Atan)),
    ("math.atanh", |spec| elementary(spec, Elementary::Atanh)),
    ("math.cos llvm.intr.cos", |spec| elementary(spec, Elementary::Cos)),
    ("math.cosh llvm.intr.cosh", |spec| elementary(spec, Elementary::Cosh)),
    ("math.erf", |spec| elementary(spec, Elementary::Erf)),
    ("math.erfc", |spec| elementary(spec, Elementary::Erfc)),
    ("math.exp llvm.intr.exp", |spec| elementary(spec, Elementary::Exp)),
    ("math.exp2 llvm.intr.exp2", |spec| elementary(spec, Elementary::Exp2)),
    ("math.expm1", |spec| elementary(spec, Elementary::ExpM1)),
    ("math.log llvm.intr.log", |spec| elementary(spec, Elementary::Log)),
    ("math.log10 llvm.intr.log10", |spec| elementary(spec, Elementary::Log10)),
    ("math.log1p", |spec| elementary(spec, Elementary::Log1p)),
    ("math.log2 llvm.intr.log2", |spec| elementary(spec, Elementary::Log2)),
    ("math.sin llvm.intr.sin", |spec| elementary(spec, Elementary::Sin)),
    ("math.sinh llvm.intr.sinh", |spec| elementary(spec, Elementary::Sinh)),
    ("math.tan llvm.intr.tan", |spec| elementary(spec, Elementary::Tan)),
    ("math.tanh llvm.intr.tanh", |spec| elementary(spec, Elementary::Tanh)),
    ("math.sincos", |spec| elementary(spec, [Elementary::Sin, Elementary::Cos][spec.result])),
    ("llvm.intr.sincos", |spec| {
        let [sin, cos] = [Elementary::Sin, Elementary::Cos].map(|function| elementary(spec, function));
        Box::new(move |values| Ok(Val::list(vec![sin(values)?, cos(values)?])))
    }),
    ("math.cbrt", |spec| floats(spec, |[x]| in_f64(x, libm::cbrt))),
    ("llvm.intr.exp10", |spec| floats(spec, |[x]| in_f64(x, libm::exp10))),
    ("math.rsqrt", |spec| floats(spec, |[x]| Float::from_f64(x.kind(), 1.0).divided_by(in_f64(x, libm::sqrt)))),
    ("math.powf llvm.intr.pow", |spec| {
        floats(spec, |[x, y]| x.power(y).unwrap_or_else(|| in_f64(x, |x| libm::pow(x, y.to_f64()))))
    }),
    ("math.atan2 llvm.intr.atan2", |spec| {
        floats(spec, |[y, x]| y.atan2(x).unwrap_or_else(|| in_f64(y, |y| libm::atan2(y, x.to_f64()))))
    }),
    ("math.fpowi llvm.intr.powi", |spec| with_integer(spec, |x, power| libm::pow(x, power as f64))),
    ("llvm.intr.ldexp", |spec| with_integer(spec, |x, power| libm::ldexp(x, power.clamp(-9999, 9999) as i32))),
];

fn kind_of(ty: Type) -> FloatKind {
    ty.float_kind().unwrap_or(FloatKind::F64)
}

/// Whether the op's flags allow a number, as an operand and as a result.
fn allowed(spec: Spec<'_>) -> impl Fn(&Float) -> bool + use<> {
    let liberties = spec.liberties();
    let [no_nan, no_infinity] = ["nnan", "ninf"].map(|flag| liberties.contains(flag) || liberties == "fast");
    move |x| !(no_nan && x.is_nan() || no_infinity && x.is_infinite())
}

fn floats<const N: usize>(spec: Spec<'_>, compute: impl Fn([Float; N]) -> Float + 'static) -> Scalar {
    let compute: Box<dyn Fn([Float; N]) -> Float> = Box::new(compute);
    boxed(spec, compute)
}

fn boxed<const N: usize>(spec: Spec<'_>, compute: Box<dyn Fn([Float; N]) -> Float>) -> Scalar {
    let kind = kind_of(spec.input);
    let is_allowed = allowed(spec);
    total(move |values| {
        let mut operands = [Float::zero(kind); N];
        for (operand, value) in operands.iter_mut().zip(values) {
            *operand = value.float(kind).filter(&is_allowed)?;
        }
        Some(compute(operands)).filter(&is_allowed).map(Val::of_float)
    })
}

fn in_f64(x: Float, function: impl Fn(f64) -> f64) -> Float {
    Float::from_f64(x.kind(), function(x.to_f64()))
}

fn elementary(spec: Spec<'_>, function: Elementary) -> Scalar {
    let widely = move |x: f64| function.of(Float::from_f64(FloatKind::F64, x)).map_or(f64::NAN, Float::to_f64);
    floats(spec, move |[x]| function.of(x).unwrap_or_else(|| in_f64(x, widely)))
}

fn fused([a, b, c]: [Float; 3]) -> Float {
    let [x, y, z] = [a, b, c].map(Float::to_f64);
    let sum =
        if a.kind() == FloatKind::F32 { libm::fmaf(x as f32, y as f32, z as f32).into() } else { libm::fma(x, y, z) };
    Float::from_f64(a.kind(), sum)
}

fn with_integer(spec: Spec<'_>, function: fn(f64, i64) -> f64) -> Scalar {
    let kind = kind_of(spec.input);
    let width = width_of(spec.second).clamp(1, 64);
    total(move |values| {
        let integer = sign_extended(values[1].bits()?, width);
        Some(Val::of_float(in_f64(values[0].float(kind)?, |x| function(x, integer))))
    })
}

fn test(spec: Spec<'_>, holds: impl Fn(Float) -> bool + 'static) -> Scalar {
    let kind = kind_of(spec.input);
    total(move |values| Some(Val::of_bool(holds(values[0].float(kind)?))))
}

fn comparison(spec: Spec<'_>) -> Scalar {
    let kind = kind_of(spec.input);
    let is_allowed = allowed(spec);
    let predicate = FloatPredicate::read(Attr::integer(Type::I64, spec.number("predicate") as i64));
    total(move |values| {
        let operand = |at: usize| values[at].float(kind).filter(&is_allowed);
        Some(Val::of_bool(predicate?.holds(operand(0)?, operand(1)?)))
    })
}

/// The bits by which LLVM names a number's class. They go from negative infinity up, after the two kinds of NaN.
fn class_of(x: Float) -> u64 {
    let distance = match () {
        () if x.is_nan() => return 0b11,
        () if x.is_zero() => 0,
        () if x.is_infinite() => 3,
        () => 1 + u32::from(x.is_normal()),
    };
    1 << if x.is_negative() { 5 - distance } else { 6 + distance }
}
