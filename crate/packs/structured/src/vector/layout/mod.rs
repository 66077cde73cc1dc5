//! Ops that give a vector's elements another arrangement.

mod broadcast;
mod cast;
mod shuffle;
mod transpose;

pub(super) use broadcast::{is_broadcastable, rebroadcast, splat_source};
use passlab_ir::{ANY_TYPE, ANY_VECTOR, Attr, I64Array, Op, Pattern, Type, TypeRule, Value, ops};

use super::shape::{Dim, dims, rank, sizes, vector_of};
use super::{DIALECT, FIXED_VECTOR, OPERAND_ELEMENT, PROPER_VECTOR, SOURCE_ELEMENT, same_element};
use passlab_core::ub::is_poison;
use passlab_ir::name_results_as_declared;

const CONVERSION: &str = "$source attr-dict `:` type($source) `to` type($result)";

ops! {
    pub(super) LAYOUT_OPS;

    /// Repeats a scalar or a vector along new and unit dimensions.
    Broadcast "vector.broadcast" {
        operands: [source: ANY_TYPE],
        results: [result: ANY_VECTOR],
        traits: [PURE],
        types: [SOURCE_ELEMENT],
        format: CONVERSION,
        verify: broadcast::verify,
        folds: [unchanged_type, broadcast::skip_shape_cast, uniform_constant],
        patterns: [Pattern::new("BroadcastFolder", broadcast::merge)],
    }

    /// Gives the same elements, in the same order, another shape.
    ShapeCast "vector.shape_cast" {
        operands: [source: ANY_VECTOR],
        results: [result: ANY_VECTOR],
        traits: [PURE],
        format: CONVERSION,
        verify: cast::verify_shape_cast,
        folds: [unchanged_type, cast::skip_reshaping, cast::undo_broadcast, cast::reshaped_constant],
        patterns: [
            Pattern::new("ShapeCastCreateMaskFolderTrailingOneDim", cast::drop_unit_dims_of_mask),
            Pattern::new("ShapeCastBroadcastFolder", cast::skip_broadcast),
        ],
    }

    /// Reads the bits of each row as elements of another type.
    BitCast "vector.bitcast" {
        operands: [source: ANY_VECTOR],
        results: [result: ANY_VECTOR],
        traits: [PURE],
        types: [TypeRule::Holds {
            check: |op| rank(op.operand(0).ty()) == rank(op.result(0).ty()),
            description: "all of {source, result} have same rank",
        }],
        format: CONVERSION,
        verify: cast::verify_bitcast,
        folds: [unchanged_type, cast::repeated_bitcast, cast::widened_splat],
    }

    /// Reorders the dimensions.
    Transpose "vector.transpose" {
        operands: [vector: ANY_VECTOR],
        results: [result: ANY_VECTOR],
        properties: [permutation: I64Array],
        traits: [PURE],
        types: [OPERAND_ELEMENT],
        format: "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
        verify: transpose::verify,
        folds: [uniform_constant, transpose::nothing_moves],
        patterns: transpose::PATTERNS,
    }

    /// Picks rows of two vectors by their places in the two laid end to end.
    Shuffle "vector.shuffle" {
        operands: [v1: FIXED_VECTOR, v2: FIXED_VECTOR],
        results: [vector: PROPER_VECTOR],
        properties: [mask: I64Array],
        traits: [PURE],
        types: [
            same_element::<0>("first operand v1 and result have same element type"),
            same_element::<1>("second operand v2 and result have same element type"),
        ],
        infer: shuffle::infer,
        format: "operands $mask attr-dict `:` type(operands)",
        verify: shuffle::verify,
        folds: [shuffle::whole_operand, shuffle::constant_elements],
        patterns: shuffle::PATTERNS,
    }

    /// Alternates the elements of two vectors along the last dimension.
    Interleave "vector.interleave" {
        operands: [lhs: ANY_VECTOR, rhs: ANY_VECTOR],
        results: [result: PROPER_VECTOR],
        traits: [PURE],
        types: [
            TypeRule::Same(&["lhs", "rhs"]),
            TypeRule::Derived {
                from: "lhs",
                to: "result",
                derive: |ty| with_last_size(ty, |size| size.saturating_mul(2)),
                description: "type of 'result' is double the width of the inputs",
            },
        ],
        format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
    }

    /// Parts the even elements from the odd ones along the last dimension.
    Deinterleave "vector.deinterleave" {
        operands: [source: PROPER_VECTOR],
        results: [res1: PROPER_VECTOR, res2: PROPER_VECTOR],
        traits: [PURE],
        types: [
            TypeRule::Holds {
                check: |op| sizes(op.operand(0).ty()).last().is_some_and(|size| size % 2 == 0),
                description: "the trailing dimension of the source vector has an even number of elements",
            },
            TypeRule::Derived {
                from: "source",
                to: "res1",
                derive: |ty| with_last_size(ty, |size| (size / 2).max(1)),
                description: "the trailing dimension of the results is half the width of source trailing dimension",
            },
            TypeRule::Same(&["res1", "res2"]),
        ],
        format: "$source attr-dict `:` type($source) `->` type($res1)",
        result_names: name_results_as_declared,
    }
}

fn with_last_size(ty: Type, change: fn(i64) -> i64) -> Option<Type> {
    let mut dims = dims(ty);
    let last = dims.pop().unwrap_or(Dim::UNIT);
    dims.push(Dim { size: change(last.size), ..last });
    Some(vector_of(&dims, ty.element()?))
}

/// An op that makes its first operand into the same type does nothing.
pub(super) fn unchanged_type(op: Op<'_>) -> Option<Value<'_>> {
    Some(op.operand(0)).filter(|source| source.ty() == op.result(0).ty())
}

/// Rearranging a scalar, a splat or poison gives the same in the new shape.
fn uniform_constant(op: Op<'_>) -> Option<Attr> {
    let constant = op.operand(0).constant()?.unsplat();
    let ty = op.result(0).ty();
    let is_element = constant.is_number() && constant.ty() == ty.element();
    if is_element { Some(Attr::splat(ty, constant)) } else { is_poison(constant).then_some(constant) }
}
