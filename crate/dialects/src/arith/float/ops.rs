//! The definitions of the floating-point ops.

use passlab_ir::*;

use crate::arith::{COMMUTATIVE, DIALECT, FastMath, UNIFORM};
use crate::family::op_families;

op_families! {
    pub(in crate::arith) FLOAT_OPS;

    each { results: [result: FLOAT_LIKE], properties: [fastmath: FastMath = FastMath::NONE], traits: UNIFORM, }
    /// Flips the sign.
    NegF "arith.negf" {
        operands: [operand: FLOAT_LIKE],
        format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }

    each {
        operands: [lhs: FLOAT_LIKE, rhs: FLOAT_LIKE],
        results: [result: FLOAT_LIKE],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// Floating-point addition.
    AddF "arith.addf" { traits: COMMUTATIVE }
    /// Floating-point subtraction.
    SubF "arith.subf" {}
    /// Floating-point multiplication.
    MulF "arith.mulf" { traits: COMMUTATIVE }
    /// Floating-point division.
    DivF "arith.divf" {}
    /// The remainder of a division rounded toward zero.
    RemF "arith.remf" {}
    /// The greater of two floats, or NaN if either is.
    MaximumF "arith.maximumf" { traits: COMMUTATIVE }
    /// The lesser of two floats, or NaN if either is.
    MinimumF "arith.minimumf" { traits: COMMUTATIVE }
    /// The greater of two floats, ignoring a NaN.
    MaxNumF "arith.maxnumf" { traits: COMMUTATIVE }
    /// The lesser of two floats, ignoring a NaN.
    MinNumF "arith.minnumf" { traits: COMMUTATIVE }
}
