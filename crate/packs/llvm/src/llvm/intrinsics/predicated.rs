//! The `vp` intrinsics: ops on those lanes of a vector that a mask picks and that are below a length.

use passlab_ir::{ANY_FLOAT, I32, OpDef, SIGNLESS_INTEGER};

use super::variant;
use crate::llvm::DIALECT;
use crate::llvm::types::{BOOL_VECTOR, COMPATIBLE, FLOAT_VECTOR, INT_VECTOR, PTR, PTR_VECTOR, VECTOR};
use passlab_ir::op_families;

op_families! {
    pub(in crate::llvm) PREDICATED_OPS;

    each {
        results: [res: COMPATIBLE],
        traits: [PURE],
    }
    /// The integer op of this name, on the active lanes.
    VpAdd "llvm.intr.vp.add" { operands: [lhs: INT_VECTOR, rhs: INT_VECTOR, mask: BOOL_VECTOR, length: I32] }
    /// The floating-point op of this name, on the active lanes.
    VpFAdd "llvm.intr.vp.fadd" { operands: [lhs: FLOAT_VECTOR, rhs: FLOAT_VECTOR, mask: BOOL_VECTOR, length: I32] }
    /// `a * b + c` on the active lanes.
    VpFma "llvm.intr.vp.fma" {
        operands: [a: FLOAT_VECTOR, b: FLOAT_VECTOR, c: FLOAT_VECTOR, mask: BOOL_VECTOR, length: I32],
    }
    /// The op of this name, on the active lanes of one vector of floats.
    VpFNeg "llvm.intr.vp.fneg" { operands: [input: FLOAT_VECTOR, mask: BOOL_VECTOR, length: I32] }
    /// The cast of this name, on the active lanes of a vector of integers.
    VpTrunc "llvm.intr.vp.trunc" { operands: [input: INT_VECTOR, mask: BOOL_VECTOR, length: I32] }
    /// The addresses in the active lanes.
    VpPtrToInt "llvm.intr.vp.ptrtoint" { operands: [input: PTR_VECTOR, mask: BOOL_VECTOR, length: I32] }
    /// Combines an integer and the active lanes by the op of this name.
    VpReduceAdd "llvm.intr.vp.reduce.add" {
        operands: [start: SIGNLESS_INTEGER, input: INT_VECTOR, mask: BOOL_VECTOR, length: I32],
    }
    /// Combines a float and the active lanes by the op of this name.
    VpReduceFAdd "llvm.intr.vp.reduce.fadd" {
        operands: [start: ANY_FLOAT, input: FLOAT_VECTOR, mask: BOOL_VECTOR, length: I32],
    }
    /// Each lane from one of two vectors, by a mask and a length.
    VpSelect "llvm.intr.vp.select" { operands: [mask: BOOL_VECTOR, if_true: VECTOR, if_false: VECTOR, length: I32] }
    /// Reads the active lanes.
    VpLoad "llvm.intr.vp.load" { operands: [ptr: PTR, mask: BOOL_VECTOR, length: I32], traits: [] }
    /// Reads the active lanes, a stride apart.
    VpStridedLoad "llvm.intr.experimental.vp.strided.load" {
        operands: [ptr: PTR, stride: SIGNLESS_INTEGER, mask: BOOL_VECTOR, length: I32],
        traits: [],
    }

    each {}
    /// Writes the active lanes.
    VpStore "llvm.intr.vp.store" { operands: [value: VECTOR, ptr: PTR, mask: BOOL_VECTOR, length: I32] }
    /// Writes the active lanes, a stride apart.
    VpStridedStore "llvm.intr.experimental.vp.strided.store" {
        operands: [value: VECTOR, ptr: PTR, stride: SIGNLESS_INTEGER, mask: BOOL_VECTOR, length: I32],
    }
}

/// Variants that no code refers to, and that share the summary too.
macro_rules! unnamed_variants {
    ($($of:ident: $($name:literal)*;)*) => {
        &[$($(&variant(&$of, concat!("llvm.intr.vp.", $name), $of.summary),)*)*]
    };
}

pub(in crate::llvm) static PREDICATED_VARIANTS: &[&OpDef] = unnamed_variants! {
    VpAdd: "sub" "mul" "sdiv" "udiv" "srem" "urem" "ashr" "lshr" "shl" "or" "and" "xor" "smax" "smin" "umax" "umin";
    VpFAdd: "fsub" "fmul" "fdiv" "frem";
    VpFma: "fmuladd";
    VpFNeg: "fptrunc" "fpext" "fptoui" "fptosi";
    VpTrunc: "zext" "sext" "uitofp" "sitofp" "inttoptr";
    VpReduceAdd: "reduce.mul" "reduce.and" "reduce.or" "reduce.xor" "reduce.smax" "reduce.smin" "reduce.umax" "reduce.umin";
    VpReduceFAdd: "reduce.fmul" "reduce.fmax" "reduce.fmin";
    VpSelect: "merge";
};
