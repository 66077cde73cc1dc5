//! The `math` dialect: elementary functions, rounding and bit counts.

mod fold;

use passlab_ir::interfaces::Inlining;
use passlab_ir::{BOOL_LIKE, Dialect, FLOAT_LIKE, Traits, TypeRule};

use self::fold::{
    constant_acos, constant_acosh, constant_asin, constant_asinh, constant_atan, constant_atan2, constant_atanh,
    constant_ceil, constant_copysign, constant_cos, constant_cosh, constant_erf, constant_erfc, constant_exp,
    constant_exp2, constant_expm1, constant_float_magnitude, constant_float_power, constant_floor,
    constant_integer_magnitude, constant_integer_power, constant_is_finite, constant_is_infinite, constant_is_nan,
    constant_is_normal, constant_leading_zeros, constant_log, constant_log1p, constant_log2, constant_log10,
    constant_round, constant_round_even, constant_set_bits, constant_sin, constant_sinh, constant_sqrt, constant_tan,
    constant_tanh, constant_trailing_zeros, constant_trunc,
};
use crate::arith::{self, ELEMENTWISE, FastMath, INT_LIKE, UNIFORM, bool_of_same_shape};
use passlab_ir::{name_results_as_declared, op_families};

pub static DIALECT: Dialect = Dialect {
    summary: "Elementary functions, rounding and bit counts.",
    ops: &[OPS],
    materialize_constant: arith::materialize_constant,
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("math")
};

const SAME_SHAPE: Traits = ELEMENTWISE.union(Traits::SAME_OPERANDS_AND_RESULT_SHAPE);

op_families! {
    OPS;

    each {
        operands: [operand: FLOAT_LIKE],
        results: [result: FLOAT_LIKE],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: UNIFORM,
        format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// The magnitude of a float.
    AbsF "math.absf" { folds: [constant_float_magnitude] }
    /// The inverse cosine.
    Acos "math.acos" { folds: [constant_acos] }
    /// The inverse hyperbolic cosine.
    Acosh "math.acosh" { folds: [constant_acosh] }
    /// The inverse sine.
    Asin "math.asin" { folds: [constant_asin] }
    /// The inverse hyperbolic sine.
    Asinh "math.asinh" { folds: [constant_asinh] }
    /// The inverse tangent.
    Atan "math.atan" { folds: [constant_atan] }
    /// The inverse hyperbolic tangent.
    Atanh "math.atanh" { folds: [constant_atanh] }
    /// The cube root.
    Cbrt "math.cbrt" {}
    /// Rounds up to a whole number.
    Ceil "math.ceil" { folds: [constant_ceil] }
    /// The cosine.
    Cos "math.cos" { folds: [constant_cos] }
    /// The hyperbolic cosine.
    Cosh "math.cosh" { folds: [constant_cosh] }
    /// The error function.
    Erf "math.erf" { folds: [constant_erf] }
    /// One minus the error function.
    Erfc "math.erfc" { folds: [constant_erfc] }
    /// A power of e.
    Exp "math.exp" { folds: [constant_exp] }
    /// A power of two.
    Exp2 "math.exp2" { folds: [constant_exp2] }
    /// A power of e, minus one.
    ExpM1 "math.expm1" { folds: [constant_expm1] }
    /// Rounds down to a whole number.
    Floor "math.floor" { folds: [constant_floor] }
    /// The natural logarithm.
    Log "math.log" { folds: [constant_log] }
    /// The decimal logarithm.
    Log10 "math.log10" { folds: [constant_log10] }
    /// The natural logarithm of one more than the operand.
    Log1p "math.log1p" { folds: [constant_log1p] }
    /// The binary logarithm.
    Log2 "math.log2" { folds: [constant_log2] }
    /// Rounds to the nearest whole number, ties away from zero.
    Round "math.round" { folds: [constant_round] }
    /// Rounds to the nearest whole number, ties to even.
    RoundEven "math.roundeven" { folds: [constant_round_even] }
    /// One over the square root.
    Rsqrt "math.rsqrt" {}
    /// The sine.
    Sin "math.sin" { folds: [constant_sin] }
    /// The hyperbolic sine.
    Sinh "math.sinh" { folds: [constant_sinh] }
    /// The square root.
    Sqrt "math.sqrt" { folds: [constant_sqrt] }
    /// The tangent.
    Tan "math.tan" { folds: [constant_tan] }
    /// The hyperbolic tangent.
    Tanh "math.tanh" { folds: [constant_tanh] }
    /// Rounds toward zero to a whole number.
    Trunc "math.trunc" { folds: [constant_trunc] }

    each {
        operands: [lhs: FLOAT_LIKE, rhs: FLOAT_LIKE],
        results: [result: FLOAT_LIKE],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// The angle of the point whose y is the first operand, and whose x is the second.
    Atan2 "math.atan2" { folds: [constant_atan2] }
    /// The magnitude of the first operand with the sign of the second.
    CopySign "math.copysign" { folds: [constant_copysign] }
    /// A float to the power of a float.
    PowF "math.powf" { folds: [constant_float_power] }

    each { properties: [fastmath: FastMath = FastMath::NONE], }
    /// Limits a float to a range.
    ClampF "math.clampf" {
        operands: [value: FLOAT_LIKE, min: FLOAT_LIKE, max: FLOAT_LIKE],
        results: [result: FLOAT_LIKE],
        traits: UNIFORM,
        format: "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// `a * b + c`, rounded once.
    Fma "math.fma" {
        operands: [a: FLOAT_LIKE, b: FLOAT_LIKE, c: FLOAT_LIKE],
        results: [result: FLOAT_LIKE],
        traits: UNIFORM,
        format: "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// A float to the power of a signed integer.
    FPowI "math.fpowi" {
        operands: [lhs: FLOAT_LIKE, rhs: INT_LIKE],
        results: [result: FLOAT_LIKE],
        traits: SAME_SHAPE,
        types: [TypeRule::Same(&["lhs", "result"])],
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)",
    }
    /// The sine and the cosine at once.
    Sincos "math.sincos" {
        operands: [operand: FLOAT_LIKE],
        results: [sin: FLOAT_LIKE, cos: FLOAT_LIKE],
        traits: SAME_SHAPE,
        types: [TypeRule::Same(&["operand", "sin", "cos"])],
        format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)",
        result_names: name_results_as_declared,
    }

    each {
        operands: [operand: FLOAT_LIKE],
        results: [result: BOOL_LIKE],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: ELEMENTWISE,
        types: [bool_of_same_shape("operand")],
        format: "$operand attr-dict `:` type($operand)",
    }
    /// Whether a float is neither infinite nor NaN.
    IsFinite "math.isfinite" { folds: [constant_is_finite] }
    /// Whether a float is infinite.
    IsInf "math.isinf" { folds: [constant_is_infinite] }
    /// Whether a float is NaN.
    IsNaN "math.isnan" { folds: [constant_is_nan] }
    /// Whether a float is finite, and neither zero nor subnormal.
    IsNormal "math.isnormal" { folds: [constant_is_normal] }

    each {
        operands: [operand: INT_LIKE],
        results: [result: INT_LIKE],
        traits: UNIFORM,
        format: "$operand attr-dict `:` type($result)",
    }
    /// The magnitude of a signed integer.
    AbsI "math.absi" { folds: [constant_integer_magnitude] }
    /// Counts the zeros above the highest set bit.
    CountLeadingZeros "math.ctlz" { folds: [constant_leading_zeros] }
    /// Counts the zeros below the lowest set bit.
    CountTrailingZeros "math.cttz" { folds: [constant_trailing_zeros] }
    /// Counts the set bits.
    CtPop "math.ctpop" { folds: [constant_set_bits] }

    each { operands: [lhs: INT_LIKE, rhs: INT_LIKE], results: [result: INT_LIKE], traits: UNIFORM, }
    /// A signed integer to the power of another.
    IPowI "math.ipowi" { format: "$lhs `,` $rhs attr-dict `:` type($result)", folds: [constant_integer_power] }
}
