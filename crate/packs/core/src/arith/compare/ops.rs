//! The definitions of the comparisons.

use passlab_ir::{BOOL_LIKE, FLOAT_LIKE, Pattern, Type, TypeRule};

use super::converted::compare_as_integers;
use super::rules::{
    CMPI, compare_with_itself, constant_float_comparison, constant_integer_comparison, constant_to_the_right,
    test_of_bit,
};
use crate::arith::{DIALECT, FastMath, FloatPredicate, INT_LIKE, IntPredicate};
use passlab_ir::op_families;

/// The rule that the result has a bit for each element of the operand `from`.
pub const fn bool_of_same_shape(from: &'static str) -> TypeRule {
    TypeRule::Derived {
        from,
        to: "result",
        derive: |ty| Some(ty.with_element(Type::I1)),
        description: "result type has i1 element type and same shape as operands",
    }
}

op_families! {
    pub(in crate::arith) COMPARE_OPS;

    each {
        results: [result: BOOL_LIKE],
        traits: [PURE, ELEMENTWISE, SAME_TYPE_OPERANDS],
        types: [bool_of_same_shape("lhs")],
    }
    /// Compares two integers.
    CmpI "arith.cmpi" {
        operands: [lhs: INT_LIKE, rhs: INT_LIKE],
        properties: [predicate: IntPredicate],
        format: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
        folds: [compare_with_itself, test_of_bit, constant_to_the_right, constant_integer_comparison],
        patterns: CMPI,
    }
    /// Compares two floats.
    CmpF "arith.cmpf" {
        operands: [lhs: FLOAT_LIKE, rhs: FLOAT_LIKE],
        properties: [predicate: FloatPredicate, fastmath: FastMath = FastMath::NONE],
        format: "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
        folds: [constant_float_comparison],
        patterns: [Pattern::new("CmpFIntToFPConst", compare_as_integers)],
    }
}
