//! The ops that move elements.

use passlab_ir::{I32Array, I32Attr, Pattern, TypeRule, op_families};

use super::FORMAT;
use crate::tosa::patterns::layout as patterns;
use crate::tosa::types::{POSITIONS, RANK_3, RANK_4, SCALAR, SHAPE, SHAPE_2, SHAPE_4, TENSOR, WITH_AXES};
use crate::tosa::verify::layout as verify;
use crate::tosa::{DIALECT, ResizeMode, fold, infer, syntax};

op_families! {
    pub(in crate::tosa) LAYOUT_OPS;

    each { results: [output: WITH_AXES], traits: [PURE], format: FORMAT, }
    /// Joins tensors along an axis.
    Concat "tosa.concat" {
        operands: [inputs: WITH_AXES[*]],
        properties: [axis: I32Attr],
        verify: verify::concat,
        folds: [fold::nested_concats],
        patterns: [Pattern::new("ConcatOptimization", patterns::concat_of_one)],
        interfaces: [infer::CONCAT],
    }
    /// Surrounds a tensor with a constant.
    Pad "tosa.pad" {
        operands: [input: WITH_AXES, padding: SHAPE, pad_const: SCALAR],
        verify: verify::pad,
        folds: [fold::no_padding],
        interfaces: [infer::PAD],
    }
    /// Turns the order along an axis around.
    Reverse "tosa.reverse" {
        operands: [input: WITH_AXES],
        properties: [axis: I32Attr],
        verify: verify::reverse,
        folds: [fold::rearranged_splat, fold::along_unit_axis],
        interfaces: [infer::LIKE_INPUT],
    }
    /// Takes a box out of a tensor. A size of -1 reaches to the end.
    Slice "tosa.slice" {
        operands: [input: WITH_AXES, start: SHAPE, size: SHAPE],
        verify: verify::slice,
        folds: [fold::whole_slice, fold::rearranged_splat, fold::one_constant_element],
        patterns: [
            Pattern::new("ConcatSliceOptimization", patterns::slice_of_concat),
            Pattern::new("PadSliceOptimization", patterns::slice_of_pad),
            Pattern::new("SliceDynamicSizeCanonicalization", patterns::known_slice_sizes),
        ],
        interfaces: [infer::SLICE],
    }
    /// Repeats a tensor along each dimension.
    Tile "tosa.tile" {
        operands: [input: WITH_AXES, multiples: SHAPE],
        verify: verify::tile,
        folds: [fold::one_tile],
        interfaces: [infer::TILE],
    }
    /// Reorders the dimensions.
    Transpose "tosa.transpose" {
        operands: [input: WITH_AXES],
        properties: [perms: I32Array],
        types: [TypeRule::Holds {
            check: |op| op.operand(0).ty().element() == op.result(0).ty().element(),
            description: "all of {input1, output} have same element type",
        }],
        verify: verify::transpose,
        folds: [fold::rearranged_splat, fold::identity_permutation],
        patterns: [
            Pattern::new("ConsolidateTransposeOptimization", patterns::merge_transposes),
            Pattern::new("TransposeIsReshape", patterns::transpose_to_reshape),
        ],
        interfaces: [infer::TRANSPOSE],
    }

    each { traits: [PURE], format: FORMAT, }
    /// Gives the same elements another shape, in which one size may be -1.
    Reshape "tosa.reshape" {
        operands: [input: TENSOR, shape: SHAPE],
        results: [output: TENSOR],
        verify: verify::reshape,
        folds: [fold::same_shape, fold::repeated_reshape, fold::reshaped_constant],
        interfaces: [infer::RESHAPE],
    }
    /// Picks rows of each matrix of a batch.
    Gather "tosa.gather" {
        operands: [values: RANK_3, indices: POSITIONS],
        results: [output: RANK_3],
        verify: verify::gather,
        interfaces: [infer::GATHER],
    }
    /// Replaces rows of each matrix of a batch.
    Scatter "tosa.scatter" {
        operands: [values: RANK_3, indices: POSITIONS, input: RANK_3],
        results: [output: RANK_3],
        verify: verify::scatter,
        interfaces: [infer::SCATTER],
    }

    each {}
    /// Scales images up or down.
    Resize "tosa.resize" {
        operands: [input: RANK_4, scale: SHAPE_4, offset: SHAPE_2, border: SHAPE_2],
        results: [output: RANK_4],
        properties: [mode: ResizeMode],
        traits: [PURE],
        parse: syntax::parse,
        print: syntax::print,
        verify: verify::resize,
        folds: [fold::same_size],
        interfaces: [infer::RESIZE],
    }
}
