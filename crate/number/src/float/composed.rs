//! The functions that glibc composes of simpler ones. Each step rounds to the operand's format, as it does there.

use std::f64::consts::{LN_2, LOG10_2, LOG10_E};

use super::{Elementary, Float, FloatKind};

/// Beyond this, `e^-x` is nothing beside `e^x`.
const ONE_SIDED: f64 = 22.0;

pub(super) fn tanh(x: Float) -> Option<Float> {
    let size = x.abs();
    let [one, two] = [1.0, 2.0].map(|value| Float::from_f64(x.kind, value));
    let magnitude = if size.to_f64() >= 1.0 {
        one.minus(two.divided_by(Elementary::ExpM1.of(two.times(size))?.plus(two)))
    } else {
        let excess = Elementary::ExpM1.of(two.times(size).negated())?;
        excess.divided_by(excess.plus(two))
    };
    Some(magnitude.with_sign(x.is_negative()))
}

pub(super) fn cosh(x: Float) -> Option<Float> {
    let size = x.abs();
    let [half, one] = [0.5, 1.0].map(|value| Float::from_f64(x.kind, value));
    if size.to_f64() < LN_2 / 2.0 {
        let excess = Elementary::ExpM1.of(size)?;
        let power = one.plus(excess);
        return Some(one.plus(excess.times(excess).divided_by(power.plus(power))));
    }
    let power = Elementary::Exp.of(size).filter(|_| size.to_f64() < ONE_SIDED)?;
    Some(half.times(power).plus(half.divided_by(power)))
}

/// The exponent and the significand count apart. `log10(2)` comes in two parts, the first of which is short enough
/// that its product with any exponent is exact.
pub(super) fn log10(x: Float) -> Option<Float> {
    let exponent = x.log2().filter(|_| !x.is_negative()).map(|exponent| exponent + i32::from(exponent < 0))?;
    let (head, tail) = match x.kind {
        FloatKind::F32 => (0.301_029_205_322_265_6, LOG10_2 - 0.301_029_205_322_265_6),
        _ => (0.301_029_995_663_611_77, 3.694_239_077_158_931e-13),
    };
    let [significand, exponent, head, tail, scale] =
        [libm::scalbn(x.to_f64(), -exponent), exponent.into(), head, tail, LOG10_E]
            .map(|it| Float::from_f64(x.kind, it));
    Some(exponent.times(tail).plus(scale.times(Elementary::Log.of(significand)?)).plus(exponent.times(head)))
}
