//! The definitions of the comparisons.

use passlab_ir::*;

use crate::arith::{DIALECT, FastMath, FloatPredicate, INT_LIKE, IntPredicate};
use crate::family::op_families;

op_families! {
    pub(in crate::arith) COMPARE_OPS;

    each {
        results: [result: BOOL_LIKE],
        traits: [PURE, ELEMENTWISE, SAME_TYPE_OPERANDS],
        types: [TypeRule::Derived {
            from: "lhs",
            to: "result",
            derive: |ty| Some(ty.with_element(Type::I1)),
            description: "result type has i1 element type and same shape as operands",
        }],
    }
    /// Compares two integers.
    CmpI "arith.cmpi" {
        operands: [lhs: INT_LIKE, rhs: INT_LIKE],
        properties: [predicate: IntPredicate],
        format: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
    }
    /// Compares two floats.
    CmpF "arith.cmpf" {
        operands: [lhs: FLOAT_LIKE, rhs: FLOAT_LIKE],
        properties: [predicate: FloatPredicate, fastmath: FastMath = FastMath::NONE],
        format: "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
    }
}
