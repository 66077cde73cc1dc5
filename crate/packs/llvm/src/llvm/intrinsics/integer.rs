//! Intrinsics over integers.

use passlab_ir::{Op, OpDef, Verified, ensure};

use super::{CALL, variants};
use crate::llvm::DIALECT;
use crate::llvm::attrs::I1Attr;
use crate::llvm::types::{COMPATIBLE, INTS};
use passlab_ir::op_families;

op_families! {
    pub(in crate::llvm) INTEGER_OPS;

    each {
        results: [res: COMPATIBLE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
    }
    /// The number of bits that are set.
    CtPop "llvm.intr.ctpop" { operands: [input: INTS], format: CALL }
    /// The greater signed integer.
    SMax "llvm.intr.smax" { operands: [a: INTS, b: INTS], format: CALL }
    /// The high half of two joined integers, shifted left.
    FShl "llvm.intr.fshl" { operands: [a: INTS, b: INTS, c: INTS], format: CALL }
    /// The number of zeros above the highest bit that is set.
    CtLz "llvm.intr.ctlz" { operands: [input: INTS], properties: [is_zero_poison: I1Attr] }
    /// The magnitude of an integer.
    Abs "llvm.intr.abs" { operands: [input: INTS], properties: [is_int_min_poison: I1Attr], traits: [PURE] }
    /// A signed sum, and whether it overflowed.
    SAddWithOverflow "llvm.intr.sadd.with.overflow" {
        operands: [a: INTS, b: INTS],
        traits: [PURE],
        verify: verify_same_elements,
    }

    each {}
    /// -1, 0 or 1, by the order of two signed integers.
    SCmp "llvm.intr.scmp" {
        operands: [a: INTS, b: INTS],
        results: [res: INTS],
        traits: [PURE, SAME_TYPE_OPERANDS],
        format: CALL,
    }
}

variants! {
    INTEGER_VARIANTS;

    like CtPop { BitReverse "bitreverse": "The bits in reverse order.", ByteSwap "bswap": "The bytes in reverse order." }
    like SMax {
        SMin "smin": "The lesser signed integer.",
        UMax "umax": "The greater unsigned integer.",
        UMin "umin": "The lesser unsigned integer.",
        SAddSat "sadd.sat": "A signed sum that stops at the limits.",
        UAddSat "uadd.sat": "An unsigned sum that stops at the limit.",
        SSubSat "ssub.sat": "A signed difference that stops at the limits.",
        USubSat "usub.sat": "An unsigned difference that stops at zero.",
        SShlSat "sshl.sat": "A signed shift left that stops at the limits.",
        UShlSat "ushl.sat": "An unsigned shift left that stops at the limit.",
    }
    like FShl { FShr "fshr": "The low half of two joined integers, shifted right." }
    like CtLz { CtTz "cttz": "The number of zeros below the lowest bit that is set." }
    like SCmp { UCmp "ucmp": "-1, 0 or 1, by the order of two unsigned integers." }
    like SAddWithOverflow {
        UAddWithOverflow "uadd.with.overflow": "An unsigned sum, and whether it overflowed.",
        SSubWithOverflow "ssub.with.overflow": "A signed difference, and whether it overflowed.",
        USubWithOverflow "usub.with.overflow": "An unsigned difference, and whether it overflowed.",
        SMulWithOverflow "smul.with.overflow": "A signed product, and whether it overflowed.",
        UMulWithOverflow "umul.with.overflow": "An unsigned product, and whether it overflowed.",
    }
}

fn verify_same_elements(op: Op<'_>) -> Verified {
    let holds = op.operand(0).ty().element_or_self() == op.operand(1).ty().element_or_self();
    ensure!(op, holds, "requires the same element type for all operands");
    Ok(())
}
