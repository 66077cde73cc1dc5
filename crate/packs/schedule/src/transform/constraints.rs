//! What the operands and properties of transform ops may be.

use passlab_ir::{Attr, I64Array, I64ArrayAttr, I64Attr, Type, enum_attr, property_kinds, type_constraints};

use super::types::{Kind, any_op, any_value, is_handle_to, kind_of};

type_constraints! {
    pub HANDLE "TransformHandleTypeInterface instance" = |ty| kind_of(ty) == Some(Kind::Ops);
    pub VALUE_HANDLE "TransformValueHandleTypeInterface instance" = |ty| kind_of(ty) == Some(Kind::Values);
    pub PARAM "TransformParamTypeInterface instance" = |ty| kind_of(ty) == Some(Kind::Params);
    pub ANY_HANDLE "transform operation or value handle" = |ty| matches!(kind_of(ty), Some(Kind::Ops | Kind::Values));
    pub SIZE "transform any param type or any handle type" = |ty| matches!(kind_of(ty), Some(Kind::Ops | Kind::Params));
    pub ANYTHING "any transform handle or parameter" = |ty| kind_of(ty).is_some();
    pub ANY_OP "a handle to any ops", is any_op();
    pub ANY_VALUE "a handle to any values", is any_value();
    pub ALLOC "Transform IR handle to memref.alloc operations" = |ty| is_handle_to(ty, "memref.alloc");
    pub ALLOCA "Transform IR handle to memref.alloca operations" = |ty| is_handle_to(ty, "memref.alloca");
    pub ALLOC_TENSOR "Transform IR handle to bufferization.alloc_tensor operations" =
        |ty| is_handle_to(ty, "bufferization.alloc_tensor");
    pub COLLAPSE "Transform IR handle to tensor.collapse_shape operations" =
        |ty| is_handle_to(ty, "tensor.collapse_shape");
    pub EMPTY "Transform IR handle to tensor.empty operations" = |ty| is_handle_to(ty, "tensor.empty");
    pub EXPAND "Transform IR handle to tensor.expand_shape operations" = |ty| is_handle_to(ty, "tensor.expand_shape");
    pub EXTRACT "Transform IR handle to tensor.extract_slice operations" =
        |ty| is_handle_to(ty, "tensor.extract_slice");
    pub FOR "Transform IR handle to scf.for operations" = |ty| is_handle_to(ty, "scf.for");
    pub PACK "Transform IR handle to linalg.pack operations" = |ty| is_handle_to(ty, "linalg.pack");
    pub PAD "Transform IR handle to tensor.pad operations" = |ty| is_handle_to(ty, "tensor.pad");
    pub TRANSPOSE "Transform IR handle to linalg.transpose operations" = |ty| is_handle_to(ty, "linalg.transpose");
    pub UNPACK "Transform IR handle to linalg.unpack operations" = |ty| is_handle_to(ty, "linalg.unpack");
}

property_kinds! {
    pub Positive "64-bit signless integer attribute whose value is positive": i64 {
        Typed(Type::I64), |attr| I64Attr::read(attr).filter(|&value| value > 0), I64Attr::write
    }
    pub NonNegative "64-bit signless integer attribute whose value is non-negative": i64 {
        Typed(Type::I64), |attr| I64Attr::read(attr).filter(|&value| value >= 0), I64Attr::write
    }
    pub NonNegativeArray "i64 dense array attribute whose value is non-negative", list of i64 {
        IntArray(Type::I64), |attr| I64Array::read(attr).filter(|values| values.iter().all(|&value| value >= 0)),
        I64Array::write,
    }
    pub Triple "i64 dense array attribute with exactly 3 elements", list of i64 {
        IntArray(Type::I64), |attr| I64Array::read(attr).filter(|values| values.len() == 3), I64Array::write,
    }
    pub TripleOrEmpty "i64 dense array attribute with 0 or 3 elements", list of i64 {
        IntArray(Type::I64), |attr| I64Array::read(attr).filter(|values| matches!(values.len(), 0 | 3)),
        I64Array::write,
    }
    pub Strings "string array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_string().is_some()), Attr::array
    }
    pub Bools "1-bit boolean array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_bool().is_some()), Attr::array
    }
    pub TypeList "type array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_type().is_some()), Attr::array
    }
    pub SymbolRefs "symbol ref array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_symbol_ref().is_some()), Attr::array
    }
    pub IntLists "array of arrays of i64", list of Attr {
        Array, |attr| attr.as_array_of(|element| I64ArrayAttr::read(element).is_some()), Attr::array
    }
}

enum_attr! {
    /// What a sequence does when an op in it fails in a way that can be silenced.
    pub FailureMode "Silenceable error propagation policy": Integer(32) {
        Propagate = 1 "propagate", Suppress = 2 "suppress",
    }

    /// The kinds of op that `transform.structured.match` can look for.
    pub MatchedInterface "An interface to match": Integer(32) {
        Linalg = 0 "LinalgOp", Tiling = 1 "TilingInterface", Loop = 2 "LoopLikeInterface",
    }

    pub Comparison "allowed 32-bit signless integer cases: 0, 1, 2, 3, 4, 5": Integer(32) {
        Eq = 0 "eq", Ne = 1 "ne", Lt = 2 "lt", Le = 3 "le", Gt = 4 "gt", Ge = 5 "ge",
    }

    pub Side "Input to transpose when converting matmul ops to transposed variants": Integer(32) {
        Lhs = 0 "lhs", Rhs = 1 "rhs",
    }

    pub WinogradShape "allowed 32-bit signless integer cases: 0, 1, 2": Integer(32) {
        F23 = 0 "F_2_3", F43 = 1 "F_4_3", F25 = 2 "F_2_5",
    }

    pub BoundaryLayout "option for map layout": Integer(32) {
        Inferred = 0 "InferLayoutMap", Identity = 1 "IdentityLayoutMap", Dynamic = 2 "FullyDynamicLayoutMap",
    }

    pub ContractionLowering "control the lowering of `vector.contract` operations.": Integer(32) {
        Dot = 0 "dot", Intrinsic = 1 "llvmintr", OuterProduct = 2 "outerproduct", Arith = 3 "parallelarith",
    }

    pub ReductionLowering "control the lowering of `vector.multi_reduction`.": Integer(32) {
        InnerParallel = 0 "innerparallel", InnerReduction = 1 "innerreduction",
    }

    pub TransposeLowering "control the lowering of `vector.transpose` operations.": Integer(32) {
        Elementwise = 0 "eltwise", Intrinsic = 1 "llvmintr", Shuffle = 2 "shuffle_1d", Shuffle16 = 3 "shuffle_16x16",
    }

    pub TransferSplit "control the splitting of `vector.transfer` operations into in-bounds and out-of-bounds \
        variants.": Integer(32) {
        Off = 0 "none", Transfer = 1 "vector-transfer", LinalgCopy = 2 "linalg-copy", InBounds = 3 "force-in-bounds",
    }
}
