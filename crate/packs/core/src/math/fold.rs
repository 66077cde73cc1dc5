//! The folds of the `math` ops, all of which take constants.

use passlab_ir::number::{Elementary, Rounding};
use passlab_ir::{Attr, Departure, Float, FloatKind, Int, Op};

use crate::elementwise::{constant_folds, from_float, on_float, on_floats, on_int, on_ints};

static ATAN2_OF_ZEROS: Departure = Departure {
    name: "atan2-of-zeros",
    reference: "mlir-opt folds the angle of two zeros to NaN, where running it gives 0 or π",
};

constant_folds! { elementary:
    constant_acos = Elementary::Acos;
    constant_acosh = Elementary::Acosh;
    constant_asin = Elementary::Asin;
    constant_asinh = Elementary::Asinh;
    constant_atan = Elementary::Atan;
    constant_atanh = Elementary::Atanh;
    constant_cos = Elementary::Cos;
    constant_cosh = Elementary::Cosh;
    constant_erf = Elementary::Erf;
    constant_erfc = Elementary::Erfc;
    constant_exp = Elementary::Exp;
    constant_exp2 = Elementary::Exp2;
    constant_expm1 = Elementary::ExpM1;
    constant_log = Elementary::Log;
    constant_log10 = Elementary::Log10;
    constant_log1p = Elementary::Log1p;
    constant_log2 = Elementary::Log2;
    constant_sin = Elementary::Sin;
    constant_sinh = Elementary::Sinh;
    constant_sqrt = Elementary::Sqrt;
    constant_tan = Elementary::Tan;
    constant_tanh = Elementary::Tanh;
}

/// A logarithm or a root below its domain is left for run time.
fn elementary(op: Op<'_>, function: Elementary) -> Option<Attr> {
    on_float(op, &|x| {
        let is_below_domain = match function {
            Elementary::Log | Elementary::Log2 | Elementary::Log10 | Elementary::Sqrt => x.is_negative(),
            Elementary::Log1p => x.plus(Float::from_f64(x.kind(), 1.0)).is_negative(),
            _ => false,
        };
        function.of(x).filter(|_| !is_below_domain)
    })
}

constant_folds! { on_float:
    constant_float_magnitude = &|x| Some(x.abs());
    constant_ceil = &|x| Some(x.round_to_integral(Rounding::Up));
    constant_floor = &|x| Some(x.round_to_integral(Rounding::Down));
    constant_round = &|x| round_native(x, Rounding::NearestAway);
    constant_round_even = &|x| Some(x.round_to_integral(Rounding::NearestEven));
    constant_trunc = &|x| round_native(x, Rounding::TowardZero);
}

/// mlir-opt folds these only in the formats that C has.
fn round_native(x: Float, rounding: Rounding) -> Option<Float> {
    matches!(x.kind(), FloatKind::F32 | FloatKind::F64).then(|| x.round_to_integral(rounding))
}

constant_folds! { on_floats:
    constant_copysign = |magnitude, sign| Some(magnitude.with_sign(sign.is_negative()));
    constant_float_power = Float::power;
}

pub(super) fn constant_atan2(op: Op<'_>) -> Option<Attr> {
    let angle = on_floats(op, Float::atan2)?;
    if on_floats(op, |y, x| Some(y).filter(|_| !y.is_zero() || !x.is_zero())).is_none() {
        op.depart(&ATAN2_OF_ZEROS);
    }
    Some(angle)
}

constant_folds! { classify:
    constant_is_finite = Float::is_finite;
    constant_is_infinite = Float::is_infinite;
    constant_is_nan = Float::is_nan;
    constant_is_normal = Float::is_normal;
}

fn classify(op: Op<'_>, is_in_class: fn(Float) -> bool) -> Option<Attr> {
    op.operand(0).constant()?.unsplat().as_float()?;
    from_float(op, &|x| Some(Int::from_bool(is_in_class(x))))
}

constant_folds! { count_bits:
    constant_leading_zeros = Int::leading_zeros;
    constant_trailing_zeros = Int::trailing_zeros;
    constant_set_bits = Int::count_ones;
}

fn count_bits(op: Op<'_>, count: fn(&Int) -> u32) -> Option<Attr> {
    on_int(op, &|x| Some(Int::from_u64(x.width(), count(x).into())))
}

constant_folds! { on_int:
    constant_integer_magnitude = &|x| Some(x.wrapping_abs());
}

constant_folds! { on_ints:
    constant_integer_power = integer_power;
}

/// The widest power that is worth working out: the cost grows with the cube of the width.
const MAX_POWER_WIDTH: u32 = 4096;

/// A negative power is one over the positive one, rounded toward zero.
fn integer_power(base: &Int, exponent: &Int) -> Option<Int> {
    let width = Some(base.width()).filter(|&width| width <= MAX_POWER_WIDTH)?;
    if exponent.is_negative() && !base.wrapping_abs().is_one() {
        return (!base.is_zero()).then(|| Int::zero(width));
    }
    let mut power = Int::one(width);
    for bit in (0..exponent.active_bits()).rev() {
        power = power.wrapping_mul(&power);
        if exponent.lshr(bit).trailing_zeros() == 0 {
            power = power.wrapping_mul(base);
        }
    }
    Some(power)
}
