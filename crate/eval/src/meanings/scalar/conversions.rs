//! The rules that take a number to another type.

use passlab_core::arith::RoundingMode;
use passlab_ir::number::Rounding;
use passlab_ir::{Float, FloatKind, PropertyKind};

use super::integers::forbidden_wraps;
use super::{Rule, Scalar, Spec, total};
use crate::machine::{Val, width_of};

pub(super) static RULES: &[Rule] = &[
    ("arith.extsi arith.index_cast index.casts llvm.sext", |spec| resize(spec, true)),
    (
        "arith.extui arith.index_castui arith.trunci index.castu llvm.zext llvm.trunc llvm.ptrtoint llvm.inttoptr",
        |spec| resize(spec, false),
    ),
    ("arith.bitcast llvm.addrspacecast", |_| total(|values| Some(values[0].clone()))),
    ("arith.sitofp llvm.sitofp", |spec| to_float(spec, true)),
    ("arith.uitofp llvm.uitofp", |spec| to_float(spec, false)),
    ("arith.fptosi llvm.fptosi", |spec| to_integer(spec, Rounding::TowardZero, true)),
    ("arith.fptoui llvm.fptoui", |spec| to_integer(spec, Rounding::TowardZero, false)),
    ("llvm.intr.lround llvm.intr.llround", |spec| to_integer(spec, Rounding::NearestAway, true)),
    ("llvm.intr.lrint llvm.intr.llrint", |spec| to_integer(spec, Rounding::NearestEven, true)),
    ("arith.extf arith.truncf llvm.fpext llvm.fptrunc", between_floats),
    ("arith.scaling_extf", |spec| scaling(spec, Float::times)),
    ("arith.scaling_truncf", |spec| scaling(spec, Float::divided_by)),
];

fn resize(spec: Spec<'_>, is_signed: bool) -> Scalar {
    let [from, to] = [spec.input, spec.output].map(width_of);
    let [keeps_sign, keeps_bits] = forbidden_wraps(spec);
    let is_positive = spec.attr("nonNeg").is_some();
    total(move |values| {
        let number = values[0].int(from)?;
        let resized = if is_signed { number.resize_signed(to) } else { number.resize_unsigned(to) };
        let is_broken = (keeps_sign && resized.resize_signed(from) != number)
            || (keeps_bits && resized.resize_unsigned(from) != number)
            || (is_positive && number.is_negative());
        (!is_broken).then(|| Val::of_int(resized))
    })
}

fn to_float(spec: Spec<'_>, is_signed: bool) -> Scalar {
    let width = width_of(spec.input);
    let kind = spec.output.float_kind();
    total(move |values| Some(Val::of_float(Float::from_int(kind?, &values[0].int(width)?, is_signed))))
}

/// A number that the integer cannot hold gives poison.
fn to_integer(spec: Spec<'_>, rounding: Rounding, is_signed: bool) -> Scalar {
    let kind = spec.input.float_kind();
    let width = width_of(spec.output);
    total(move |values| values[0].float(kind?)?.round_to_integral(rounding).to_int(width, is_signed).map(Val::of_int))
}

fn between_floats(spec: Spec<'_>) -> Scalar {
    let [from, to] = [spec.input, spec.output].map(|ty| ty.float_kind());
    let mode = spec.attr("roundingmode").and_then(RoundingMode::read).unwrap_or(RoundingMode::NearestEven);
    total(move |values| Some(Val::of_float(rounded(values[0].float(from?)?, to?, mode))))
}

/// The nearest number is moved to its neighbour if the mode wants the other side.
fn rounded(x: Float, kind: FloatKind, mode: RoundingMode) -> Float {
    let nearest = x.convert(kind).0;
    let error = nearest.abs().to_f64() - x.abs().to_f64();
    let step = |by: i128| Float::from_bits(kind, nearest.bits().wrapping_add_signed(by));
    let wants_larger = match mode {
        _ if error == 0.0 || error.is_nan() => return nearest,
        RoundingMode::NearestEven => return nearest,
        RoundingMode::NearestAway => error > 0.0 || step(1).abs().to_f64() - x.abs().to_f64() == -error,
        RoundingMode::TowardZero => false,
        RoundingMode::Upward => !x.is_negative(),
        RoundingMode::Downward => x.is_negative(),
    };
    if wants_larger == (error > 0.0) { nearest } else { step(if wants_larger { 1 } else { -1 }) }
}

/// Only the exponent of the scale counts.
fn scaling(spec: Spec<'_>, apply: fn(Float, Float) -> Float) -> Scalar {
    let [from, scale, to] = [spec.input, spec.second, spec.output].map(|ty| ty.float_kind());
    total(move |values| {
        let wide = |x: Float| x.convert(FloatKind::F64).0;
        let scale = values[1].float(scale?)?.convert(FloatKind::F8E8M0FNU).0;
        Some(Val::of_float(apply(wide(values[0].float(from?)?), wide(scale)).convert(to?).0))
    })
}
