//! The ops that combine many elements into each: convolutions, pools, products, transforms and reductions.

use passlab_ir::{BoolAttr, I32Attr, Pattern, name_results_as_declared, op_families};

use super::FORMAT;
use crate::tosa::attrs::{Accumulator, Four, Six, Three, Two};
use crate::tosa::types::{
    MICRO, MICRO_3, MICRO_SCALES, MICRO_SCALES_3, RANK_1, RANK_3, RANK_4, RANK_5, TENSOR, WITH_AXES, ZERO_POINT,
};
use crate::tosa::verify::{tensor as verify, window};
use crate::tosa::{BlockSize, DIALECT, NanMode, fold, infer, patterns, syntax};

const ABSORB_PAD: Pattern = Pattern::new("FoldPadToTensorOp", patterns::window::absorb_pad);

op_families! {
    pub(in crate::tosa) TENSOR_OPS;

    each {
        operands: [input: RANK_4, weight: RANK_4, bias: RANK_1, input_zp: ZERO_POINT, weight_zp: ZERO_POINT],
        results: [output: RANK_4],
        properties: [pad: Four, stride: Two, dilation: Two, acc_type: Accumulator, local_bound: BoolAttr[?] = false],
        traits: [PURE],
        format: FORMAT,
        verify: window::convolution,
        patterns: [ABSORB_PAD],
        interfaces: [infer::WINDOWED],
    }
    /// Convolves images with filters, and adds a bias.
    Conv2D "tosa.conv2d" {}
    /// Convolves each channel of images by itself, and adds a bias.
    DepthwiseConv2D "tosa.depthwise_conv2d" {}

    each { traits: [PURE], format: FORMAT, }
    /// Convolves volumes with filters, and adds a bias.
    Conv3D "tosa.conv3d" {
        operands: [input: RANK_5, weight: RANK_5, bias: RANK_1, input_zp: ZERO_POINT, weight_zp: ZERO_POINT],
        results: [output: RANK_5],
        properties: [pad: Six, stride: Three, dilation: Three, acc_type: Accumulator, local_bound: BoolAttr[?] = false],
        verify: window::convolution,
        interfaces: [infer::WINDOWED],
    }
    /// Spreads each pixel over a filter's window, and adds a bias.
    TransposeConv2D "tosa.transpose_conv2d" {
        operands: [input: RANK_4, weight: RANK_4, bias: RANK_1, input_zp: ZERO_POINT, weight_zp: ZERO_POINT],
        results: [output: RANK_4],
        properties: [out_pad: Four, stride: Two, acc_type: Accumulator, local_bound: BoolAttr[?] = false],
        verify: window::transposed,
        interfaces: [infer::TRANSPOSED_CONVOLUTION],
    }
    /// The mean of each window, without its padding.
    AvgPool2D "tosa.avg_pool2d" {
        operands: [input: RANK_4, input_zp: ZERO_POINT, output_zp: ZERO_POINT],
        results: [output: RANK_4],
        properties: [kernel: Two, stride: Two, pad: Four, acc_type: Accumulator],
        verify: window::average_pool,
        interfaces: [infer::WINDOWED],
    }
    /// Multiplies a batch of matrices.
    MatMul "tosa.matmul" {
        operands: [a: RANK_3, b: RANK_3, a_zp: ZERO_POINT, b_zp: ZERO_POINT],
        results: [output: RANK_3],
        verify: verify::matmul,
        interfaces: [infer::MATMUL],
    }

    each {
        results: [output_real: RANK_3, output_imag: RANK_3],
        format: FORMAT,
        result_names: name_results_as_declared,
        verify: verify::fourier,
        interfaces: [infer::FOURIER],
    }
    /// The Fourier transform of a batch of complex images, or its inverse.
    Fft2D "tosa.fft2d" {
        operands: [input_real: RANK_3, input_imag: RANK_3],
        properties: [inverse: BoolAttr, local_bound: BoolAttr[?] = false],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE, SAME_OPERANDS_AND_RESULT_SHAPE],
    }
    /// The half of the Fourier transform of real images that determines the rest.
    Rfft2D "tosa.rfft2d" {
        operands: [input_real: RANK_3],
        properties: [local_bound: BoolAttr[?] = false],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE],
    }

    each { traits: [PURE], parse: syntax::parse, print: syntax::print, }
    /// The greatest of each window.
    MaxPool2D "tosa.max_pool2d" {
        operands: [input: RANK_4],
        results: [output: RANK_4],
        properties: [kernel: Two, stride: Two, pad: Four, nan_mode: NanMode = NanMode::Propagate],
        verify: window::max_pool,
        patterns: [Pattern::new("MaxPool2dIsNoOp", patterns::window::pool_of_one_pixel), ABSORB_PAD],
        interfaces: [infer::WINDOWED],
    }
    /// The index of the first greatest element along an axis.
    ArgMax "tosa.argmax" {
        operands: [input: WITH_AXES],
        results: [output: TENSOR],
        properties: [axis: I32Attr, nan_mode: NanMode = NanMode::Propagate],
        verify: verify::argmax,
        folds: [fold::only_index],
        interfaces: [infer::WITHOUT_AXIS],
    }
    /// Multiplies matrices by transposed ones, where each block of elements has a scale.
    MatMulBlockScaled "tosa.matmul_t_block_scaled" {
        operands: [a_data: MICRO_3, a_scale: MICRO_SCALES_3, b_data: MICRO_3, b_scale: MICRO_SCALES_3],
        results: [output_data: RANK_3],
        properties: [block_size: BlockSize],
        verify: verify::scaled_matmul,
        interfaces: [infer::SCALED_MATMUL],
    }
    /// Multiplies each block of elements by its scale.
    CastFromBlockScaled "tosa.cast_from_block_scaled" {
        operands: [input_data: MICRO, input_scale: MICRO_SCALES],
        results: [output_data: WITH_AXES],
        properties: [block_size: BlockSize],
        verify: verify::scaled_cast,
        interfaces: [infer::LIKE_INPUT],
    }
    /// Parts each block of elements into a scale and narrow floats.
    CastToBlockScaled "tosa.cast_to_block_scaled" {
        operands: [input_data: WITH_AXES],
        results: [output_data: MICRO, output_scale: MICRO_SCALES],
        properties: [block_size: BlockSize],
        result_names: name_results_as_declared,
        verify: verify::scaled_cast,
        interfaces: [infer::DATA_AND_SCALES],
    }

    each {
        operands: [input: WITH_AXES],
        results: [output: WITH_AXES],
        traits: [PURE],
        verify: verify::reduction,
        folds: [fold::along_unit_axis],
        interfaces: [infer::REDUCED],
    }
    /// Whether all elements along an axis hold.
    ReduceAll "tosa.reduce_all" { properties: [axis: I32Attr], format: FORMAT }
    /// Whether any element along an axis holds.
    ReduceAny "tosa.reduce_any" { properties: [axis: I32Attr], format: FORMAT }
    /// The product along an axis.
    ReduceProduct "tosa.reduce_product" { properties: [axis: I32Attr], format: FORMAT }
    /// The sum along an axis.
    ReduceSum "tosa.reduce_sum" { properties: [axis: I32Attr], format: FORMAT }
    /// The greatest along an axis.
    ReduceMax "tosa.reduce_max" {
        properties: [axis: I32Attr, nan_mode: NanMode = NanMode::Propagate],
        parse: syntax::parse,
        print: syntax::print,
    }
    /// The least along an axis.
    ReduceMin "tosa.reduce_min" {
        properties: [axis: I32Attr, nan_mode: NanMode = NanMode::Propagate],
        parse: syntax::parse,
        print: syntax::print,
    }
}
