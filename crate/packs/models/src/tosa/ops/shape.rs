//! The ops that compute shapes.

use passlab_ir::{I32Attr, op_families};

use super::FORMAT;
use crate::tosa::DIALECT;
use crate::tosa::attrs::Indices;
use crate::tosa::types::{SCALAR_I32, SHAPE, WITH_AXES};
use crate::tosa::verify::program as verify;

op_families! {
    pub(in crate::tosa) SHAPE_OPS;

    each {
        operands: [lhs: SHAPE, rhs: SHAPE],
        results: [output: SHAPE],
        traits: [PURE],
        format: FORMAT,
        verify: verify::same_ranks,
    }
    /// The sum of each pair of sizes.
    AddShape "tosa.add_shape" {}
    /// The difference of each pair of sizes.
    SubShape "tosa.sub_shape" {}
    /// The product of each pair of sizes.
    MulShape "tosa.mul_shape" {}
    /// The quotient of each pair of sizes, rounded up.
    DivCeilShape "tosa.div_ceil_shape" {}
    /// The quotient of each pair of sizes, rounded down.
    DivFloorShape "tosa.div_floor_shape" {}
    /// The remainder of each pair of sizes.
    ModShape "tosa.mod_shape" {}
    /// The greater of each pair of sizes.
    MaxShape "tosa.max_shape" {}
    /// The lesser of each pair of sizes.
    MinShape "tosa.min_shape" {}

    each { operands: [input: SHAPE], results: [output: SHAPE], traits: [PURE], format: FORMAT, verify: verify::same_ranks, }
    /// Two to the power of each size.
    Exp2Shape "tosa.exp2_shape" {}
    /// The binary logarithm of each size, rounded up.
    Log2CeilShape "tosa.log2_ceil_shape" {}
    /// The binary logarithm of each size, rounded down.
    Log2FloorShape "tosa.log2_floor_shape" {}

    each { results: [output: SHAPE], traits: [PURE], format: FORMAT, }
    /// A constant shape.
    ConstShape "tosa.const_shape" {
        properties: [values: Indices],
        traits: [PURE, CONSTANT_LIKE],
        verify: verify::constant_shape,
    }
    /// Joins shapes.
    ConcatShape "tosa.concat_shape" { operands: [inputs: SHAPE[*]], verify: verify::joined_shape }
    /// A run of a shape's sizes.
    SliceShape "tosa.slice_shape" {
        operands: [input: SHAPE, start: SCALAR_I32, size: SCALAR_I32],
        verify: verify::sliced_shape,
    }
    /// The size of one dimension of a tensor.
    Dim "tosa.dim" { operands: [input: WITH_AXES], properties: [axis: I32Attr], verify: verify::dimension }
}
