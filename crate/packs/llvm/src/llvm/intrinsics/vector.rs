//! Intrinsics over vectors and matrices.

use passlab_ir::{
    ANY_FLOAT, DictionaryArray, I32Attr, I64Attr, Op, OpDef, SIGNLESS_INTEGER, Type, TypeRule, UnitAttr, Verified,
    ensure,
};

use super::{CALL, variants};
use crate::llvm::attrs::I1Attr;
use crate::llvm::types::{BOOL_VECTOR, COMPATIBLE, FLOAT_VECTOR, INT_VECTOR, PTR, PTR_VECTOR, VECTOR, is_scalable};
use crate::llvm::{DIALECT, FastMath};
use passlab_ir::op_families;

op_families! {
    pub(in crate::llvm) VECTOR_OPS;

    each {
        results: [res: COMPATIBLE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE],
    }
    /// The sum of a vector's integers.
    ReduceAdd "llvm.intr.vector.reduce.add" { operands: [input: INT_VECTOR] }
    /// The greatest of a vector's floats, ignoring NaNs.
    ReduceFMax "llvm.intr.vector.reduce.fmax" {
        operands: [input: FLOAT_VECTOR],
        properties: [fastmath as "fastmathFlags": FastMath = FastMath::NONE],
        format: CALL,
    }
    /// The sum of a float and those of a vector.
    ReduceFAdd "llvm.intr.vector.reduce.fadd" {
        operands: [start: ANY_FLOAT, input: FLOAT_VECTOR],
        properties: [fastmath as "fastmathFlags": FastMath = FastMath::NONE],
    }
    /// A mask of the lanes whose index, counted from a base, is below a limit.
    ActiveLaneMask "llvm.intr.get.active.lane.mask" {
        operands: [base: SIGNLESS_INTEGER, limit: SIGNLESS_INTEGER],
        traits: [PURE],
        format: "$base `,` $limit attr-dict `:` type($base) `,` type($limit) `to` type($res)",
    }
    /// The elements of two vectors in turn.
    Interleave2 "llvm.intr.vector.interleave2" {
        operands: [vec1: VECTOR, vec2: VECTOR],
        traits: [PURE],
        types: [
            TypeRule::Same(&["vec1", "vec2"]),
            TypeRule::Holds { check: is_twice_as_long, description: "result has twice as many elements as 'vec1'" },
        ],
    }
    /// The even elements of a vector, and the odd ones.
    Deinterleave2 "llvm.intr.vector.deinterleave2" { operands: [vec: VECTOR], traits: [PURE] }

    each { results: [res: VECTOR], }
    /// A vector with a run of its elements replaced.
    VectorInsert "llvm.intr.vector.insert" {
        operands: [dstvec: VECTOR, srcvec: VECTOR],
        properties: [pos: I64Attr],
        traits: [PURE],
        types: [TypeRule::Same(&["dstvec", "res"]), SMALL_ENOUGH, TypeRule::Holds {
            check: |op| is_scalable(op.operand(0).ty()) || !is_scalable(op.operand(1).ty()),
            description: "it is not inserting scalable into fixed-length vectors.",
        }],
        format: "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
    }
    /// A run of a vector's elements.
    VectorExtract "llvm.intr.vector.extract" {
        operands: [srcvec: VECTOR],
        properties: [pos: I64Attr],
        traits: [PURE],
        types: [SMALL_ENOUGH, TypeRule::Holds {
            check: |op| is_scalable(op.operand(0).ty()) || !is_scalable(op.result(0).ty()),
            description: "it is not extracting scalable from fixed-length vectors.",
        }],
        format: "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)",
    }
    /// Reads the elements that a mask picks.
    MaskedLoad "llvm.intr.masked.load" {
        operands: [data: PTR, mask: BOOL_VECTOR, pass_thru: VECTOR[?]],
        properties: [alignment: I32Attr, nontemporal: UnitAttr[?]],
        format: "operands attr-dict `:` functional-type(operands, results)",
    }
    /// Reads through the pointers that a mask picks.
    MaskedGather "llvm.intr.masked.gather" {
        operands: [ptrs: PTR_VECTOR, mask: BOOL_VECTOR, pass_thru: VECTOR[*]],
        properties: [alignment: I32Attr],
        format: "operands attr-dict `:` functional-type(operands, results)",
        verify: verify_pointers,
    }
    /// Reads a matrix, column by column.
    MatrixLoad "llvm.intr.matrix.column.major.load" {
        operands: [data: PTR, stride: SIGNLESS_INTEGER],
        properties: [is_volatile as "isVolatile": I1Attr, rows: I32Attr, columns: I32Attr],
        format: "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` type($data) \
                 `stride` type($stride)",
    }
    /// The product of two matrices.
    MatrixMultiply "llvm.intr.matrix.multiply" {
        operands: [lhs: VECTOR, rhs: VECTOR],
        properties: [lhs_rows: I32Attr, lhs_columns: I32Attr, rhs_columns: I32Attr],
        format: "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)",
    }
    /// The transpose of a matrix.
    MatrixTranspose "llvm.intr.matrix.transpose" {
        operands: [matrix: VECTOR],
        properties: [rows: I32Attr, columns: I32Attr],
        format: "$matrix attr-dict `:` type($matrix) `into` type($res)",
    }

    each {}
    /// Writes a matrix, column by column.
    MatrixStore "llvm.intr.matrix.column.major.store" {
        operands: [matrix: VECTOR, data: PTR, stride: SIGNLESS_INTEGER],
        properties: [is_volatile as "isVolatile": I1Attr, rows: I32Attr, columns: I32Attr],
        format: "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($matrix) `to` type($data) \
                 `stride` type($stride)",
    }
    /// Writes the elements that a mask picks.
    MaskedStore "llvm.intr.masked.store" {
        operands: [value: VECTOR, data: PTR, mask: BOOL_VECTOR],
        properties: [alignment: I32Attr],
        format: "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)",
    }
    /// Writes through the pointers that a mask picks.
    MaskedScatter "llvm.intr.masked.scatter" {
        operands: [value: VECTOR, ptrs: PTR_VECTOR, mask: BOOL_VECTOR],
        properties: [alignment: I32Attr],
        format: "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)",
        verify: verify_pointers,
    }
    /// Reads adjacent values into the lanes that a mask picks.
    ExpandLoad "llvm.intr.masked.expandload" {
        operands: [ptr: PTR, mask: BOOL_VECTOR, pass_thru: VECTOR],
        results: [res: COMPATIBLE],
        properties: [arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?]],
    }
    /// Writes the lanes that a mask picks next to each other.
    CompressStore "llvm.intr.masked.compressstore" {
        operands: [value: VECTOR, ptr: PTR, mask: BOOL_VECTOR],
        properties: [arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?]],
    }
    /// The factor by which scalable vectors are longer than their type says.
    VScale "llvm.intr.vscale" { results: [res: COMPATIBLE] }
    /// The vector 0, 1, 2 and so on.
    StepVector "llvm.intr.stepvector" { results: [res: INT_VECTOR], traits: [PURE], format: "attr-dict `:` type($res)" }
}

variants! {
    VECTOR_VARIANTS;

    like ReduceAdd {
        ReduceMul "vector.reduce.mul": "The product of a vector's integers.",
        ReduceAnd "vector.reduce.and": "The bits that all elements have.",
        ReduceOr "vector.reduce.or": "The bits that any element has.",
        ReduceXOr "vector.reduce.xor": "The bits that an odd number of elements have.",
        ReduceSMax "vector.reduce.smax": "The greatest of a vector's signed integers.",
        ReduceSMin "vector.reduce.smin": "The least of a vector's signed integers.",
        ReduceUMax "vector.reduce.umax": "The greatest of a vector's unsigned integers.",
        ReduceUMin "vector.reduce.umin": "The least of a vector's unsigned integers.",
    }
    like ReduceFMax {
        ReduceFMin "vector.reduce.fmin": "The least of a vector's floats, ignoring NaNs.",
        ReduceFMaximum "vector.reduce.fmaximum": "The greatest of a vector's floats, or NaN if any is.",
        ReduceFMinimum "vector.reduce.fminimum": "The least of a vector's floats, or NaN if any is.",
    }
    like ReduceFAdd { ReduceFMul "vector.reduce.fmul": "The product of a float and those of a vector." }
}

const SMALL_ENOUGH: TypeRule = TypeRule::Holds {
    check: |op| {
        let bits = |ty: Type| ty.element_count()?.checked_mul(ty.element_or_self().width().unwrap_or(0).into());
        op.operands().chain(op.results()).all(|value| bits(value.ty()).is_some_and(|bits| bits <= 1 << 17))
    },
    description: "vectors are not bigger than 2^17 bits.",
};

fn is_twice_as_long(op: Op<'_>) -> bool {
    let half = op.operand(0).ty();
    let whole = op.result(0).ty();
    half.element() == whole.element()
        && is_scalable(half) == is_scalable(whole)
        && half.element_count().and_then(|count| count.checked_mul(2)) == whole.element_count()
}

/// A gather or a scatter has one pointer for each element.
fn verify_pointers(op: Op<'_>) -> Verified {
    let at = usize::from(op.results().is_empty());
    let pointers = op.operand(at).ty();
    let values = op.results().get(0).unwrap_or(op.operand(0)).ty();
    let wanted = values.with_element(pointers.element_or_self());
    ensure!(op, pointers == wanted, "expected operand #{} type to be '{wanted}'", at + 1);
    Ok(())
}
