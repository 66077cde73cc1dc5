//! The definitions of the floating-point ops.

use passlab_ir::{FLOAT_LIKE, Pattern};

use super::rules::{
    cancel_negations, constant_difference, constant_greater_number, constant_lesser_number, constant_maximum,
    constant_minimum, constant_negation, constant_product, constant_quotient, constant_remainder, constant_sum,
    nan_is_neutral, negative_infinity_is_neutral, negative_zero_is_neutral, one_is_neutral,
    positive_infinity_is_neutral, positive_zero_is_neutral, zero_absorbs,
};
use crate::arith::{COMMUTATIVE, DIALECT, FastMath, UNIFORM};
use crate::elementwise::equal_operands;
use passlab_ir::op_families;

op_families! {
    pub(in crate::arith) FLOAT_OPS;

    each { results: [result: FLOAT_LIKE], properties: [fastmath: FastMath = FastMath::NONE], traits: UNIFORM, }
    /// Flips the sign.
    NegF "arith.negf" {
        operands: [operand: FLOAT_LIKE],
        format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        traits: [PURE, ELEMENTWISE, SAME_OPERANDS_AND_RESULT_TYPE, INVOLUTION],
        folds: [constant_negation],
    }

    each {
        operands: [lhs: FLOAT_LIKE, rhs: FLOAT_LIKE],
        results: [result: FLOAT_LIKE],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// Floating-point addition.
    AddF "arith.addf" { traits: COMMUTATIVE, folds: [negative_zero_is_neutral, constant_sum] }
    /// Floating-point subtraction.
    SubF "arith.subf" { folds: [positive_zero_is_neutral, constant_difference] }
    /// Floating-point multiplication.
    MulF "arith.mulf" {
        traits: COMMUTATIVE,
        folds: [one_is_neutral, zero_absorbs, constant_product],
        patterns: [Pattern::new("MulFOfNegF", cancel_negations).with_benefit(3)],
    }
    /// Floating-point division.
    DivF "arith.divf" {
        folds: [one_is_neutral, constant_quotient],
        patterns: [Pattern::new("DivFOfNegF", cancel_negations).with_benefit(3)],
    }
    /// The remainder of a division rounded toward zero.
    RemF "arith.remf" { folds: [constant_remainder] }
    /// The greater of two floats, or NaN if either is.
    MaximumF "arith.maximumf" {
        traits: COMMUTATIVE,
        folds: [equal_operands, negative_infinity_is_neutral, constant_maximum],
    }
    /// The lesser of two floats, or NaN if either is.
    MinimumF "arith.minimumf" {
        traits: COMMUTATIVE,
        folds: [equal_operands, positive_infinity_is_neutral, constant_minimum],
    }
    /// The greater of two floats, ignoring a NaN.
    MaxNumF "arith.maxnumf" { traits: COMMUTATIVE, folds: [equal_operands, nan_is_neutral, constant_greater_number] }
    /// The lesser of two floats, ignoring a NaN.
    MinNumF "arith.minnumf" { traits: COMMUTATIVE, folds: [equal_operands, nan_is_neutral, constant_lesser_number] }
}
