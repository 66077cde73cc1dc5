//! The ops that compute each element by itself. An operand's dimension of size 1 repeats to match the others.

use passlab_ir::{BoolAttr, Pattern, Traits, op_families};

use super::FORMAT;
use crate::tosa::attrs::Number;
use crate::tosa::infer::{BROADCAST, LIKE_INPUT, PRODUCT};
use crate::tosa::types::{
    BOOLS, FLOATS, I8_LIKE, INT_LIKE, MULTIPLIERS, RANK_1, SCALAR_I8, SHIFTS, TENSOR, WIDE_INTS, ZERO_POINT,
};
use crate::tosa::verify::elementwise as verify;
use crate::tosa::{DIALECT, NanMode, RoundingMode, fold, patterns, syntax};

const SAME_ELEMENTS: Traits = Traits::PURE.union(Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE);
const UNARY: Traits = SAME_ELEMENTS.union(Traits::SAME_OPERANDS_AND_RESULT_SHAPE);
const SYMMETRIC: Traits = SAME_ELEMENTS.union(Traits::COMMUTATIVE);

op_families! {
    pub(in crate::tosa) ELEMENTWISE_OPS;

    each {
        operands: [input: TENSOR],
        results: [output: TENSOR],
        traits: UNARY,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// The absolute value.
    Abs "tosa.abs" { folds: [fold::repeated_abs] }
    /// Flips every bit.
    BitwiseNot "tosa.bitwise_not" {}
    /// Rounds up.
    Ceil "tosa.ceil" {}
    /// Counts the leading zero bits.
    Clz "tosa.clz" {}
    /// The error function.
    Erf "tosa.erf" {}
    /// The exponential.
    Exp "tosa.exp" {}
    /// Rounds down.
    Floor "tosa.floor" {}
    /// The natural logarithm.
    Log "tosa.log" {}
    /// `1 / x`.
    Reciprocal "tosa.reciprocal" { folds: [fold::constant_reciprocal] }
    /// One over the square root.
    Rsqrt "tosa.rsqrt" {}
    /// `1 / (1 + exp(-x))`.
    Sigmoid "tosa.sigmoid" {}
    /// The hyperbolic tangent.
    Tanh "tosa.tanh" {}
    /// Keeps each element between two bounds.
    Clamp "tosa.clamp" {
        properties: [min_val: Number, max_val: Number, nan_mode: NanMode = NanMode::Propagate],
        format: "",
        parse: syntax::parse,
        print: syntax::print,
        verify: verify::clamp,
        patterns: [
            Pattern::new("ClampIsNoOp", patterns::clamp::without_effect),
            Pattern::new("ClampClampOptimization", patterns::clamp::merge),
        ],
    }

    each {
        operands: [input: FLOATS],
        results: [output: FLOATS],
        traits: UNARY,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// The cosine.
    Cos "tosa.cos" {}
    /// The sine.
    Sin "tosa.sin" {}

    each {
        operands: [input: BOOLS],
        results: [output: BOOLS],
        traits: UNARY,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// Whether it is false.
    LogicalNot "tosa.logical_not" {}

    each {
        operands: [lhs: TENSOR, rhs: TENSOR],
        results: [output: TENSOR],
        traits: SYMMETRIC,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// The sum.
    Add "tosa.add" { folds: [fold::plus_zero, fold::constant_sum] }
    /// The bits that both have.
    BitwiseAnd "tosa.bitwise_and" {}
    /// The bits that either has.
    BitwiseOr "tosa.bitwise_or" {}
    /// The bits that just one has.
    BitwiseXor "tosa.bitwise_xor" {}
    /// The greater.
    Maximum "tosa.maximum" { properties: [nan_mode: NanMode = NanMode::Propagate], format: "", parse: syntax::parse, print: syntax::print }
    /// The lesser.
    Minimum "tosa.minimum" { properties: [nan_mode: NanMode = NanMode::Propagate], format: "", parse: syntax::parse, print: syntax::print }

    each {
        operands: [lhs: TENSOR, rhs: TENSOR],
        results: [output: TENSOR],
        traits: SAME_ELEMENTS,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// The difference.
    Sub "tosa.sub" { folds: [fold::minus_zero, fold::constant_difference] }
    /// The first to the power of the second.
    Pow "tosa.pow" {}
    /// Shifts left.
    LogicalLeftShift "tosa.logical_left_shift" {}
    /// Shifts right, and fills with zeros.
    LogicalRightShift "tosa.logical_right_shift" {}
    /// Shifts right, keeps the sign, and may round to nearest.
    ArithmeticRightShift "tosa.arithmetic_right_shift" { properties: [round: BoolAttr] }

    each {
        operands: [lhs: WIDE_INTS, rhs: WIDE_INTS],
        results: [output: WIDE_INTS],
        traits: SAME_ELEMENTS,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// The quotient, rounded toward zero.
    IntDiv "tosa.intdiv" { folds: [fold::quotient] }

    each {
        operands: [lhs: BOOLS, rhs: BOOLS],
        results: [output: BOOLS],
        traits: SYMMETRIC,
        format: FORMAT,
        verify: verify::broadcast,
        interfaces: [BROADCAST],
    }
    /// Whether both hold.
    LogicalAnd "tosa.logical_and" {}
    /// Whether either holds.
    LogicalOr "tosa.logical_or" {}
    /// Whether just one holds.
    LogicalXor "tosa.logical_xor" {}

    each {
        operands: [lhs: TENSOR, rhs: TENSOR],
        results: [output: BOOLS],
        traits: [PURE],
        format: FORMAT,
        verify: verify::comparison,
        interfaces: [BROADCAST],
        folds: [fold::comparison],
    }
    /// Whether the two are equal.
    Equal "tosa.equal" { traits: [PURE, COMMUTATIVE] }
    /// Whether the first is greater.
    Greater "tosa.greater" {}
    /// Whether the first is greater or equal.
    GreaterEqual "tosa.greater_equal" {}

    each { results: [output: TENSOR], traits: [PURE], format: FORMAT, }
    /// The product, which for `i32` is shifted right and rounded.
    Mul "tosa.mul" {
        operands: [lhs: TENSOR, rhs: TENSOR, shift: SCALAR_I8],
        verify: verify::mul,
        folds: [fold::times_zero_or_one, fold::constant_product],
        interfaces: [PRODUCT],
    }
    /// Negates, around the zero points of the input and the output.
    Negate "tosa.negate" {
        operands: [input: TENSOR, input_zp: ZERO_POINT, output_zp: ZERO_POINT],
        verify: verify::negate,
        folds: [fold::repeated_negation],
        interfaces: [LIKE_INPUT],
    }
    /// One of two elements, by a condition.
    Select "tosa.select" {
        operands: [condition: BOOLS, if_true: TENSOR, if_false: TENSOR],
        verify: verify::select,
        folds: [fold::decided_choice],
        patterns: [Pattern::new("SelectOfNot", patterns::swap_choices)],
        interfaces: [BROADCAST],
    }
    /// Converts to another element type. A float is rounded to the nearest integer, and saturates.
    Cast "tosa.cast" {
        operands: [input: TENSOR],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_SHAPE],
        folds: [fold::unchanged_type, fold::constant_cast],
        interfaces: [LIKE_INPUT],
    }
    /// Its operand.
    Identity "tosa.identity" { operands: [input: TENSOR], interfaces: [LIKE_INPUT] }
    /// Looks each element up in a table, between whose entries an `i16` interpolates.
    Table "tosa.table" {
        operands: [input: TENSOR, table: RANK_1],
        verify: verify::table,
        interfaces: [LIKE_INPUT],
    }
    /// Moves integers to another scale and zero point.
    Rescale "tosa.rescale" {
        operands: [input: TENSOR, multiplier: MULTIPLIERS, shift: SHIFTS, input_zp: ZERO_POINT, output_zp: ZERO_POINT],
        properties: [
            scale32: BoolAttr,
            rounding_mode: RoundingMode,
            per_channel: BoolAttr,
            input_unsigned: BoolAttr,
            output_unsigned: BoolAttr,
        ],
        format: "",
        parse: syntax::parse,
        print: syntax::print,
        verify: verify::rescale,
        interfaces: [LIKE_INPUT],
    }

    each {}
    /// `value * multiplier`, shifted right and rounded.
    ApplyScale "tosa.apply_scale" {
        operands: [value: INT_LIKE, multiplier: INT_LIKE, shift: I8_LIKE],
        results: [output: INT_LIKE],
        properties: [rounding_mode: RoundingMode],
        traits: [PURE, ELEMENTWISE],
        parse: syntax::parse,
        print: syntax::print,
    }
}
