//! The table of named ops. [`Named`] explains the layouts.

use passlab_ir::{ANY_SHAPED, ANY_TYPE, Attr, RANKED_TENSOR, Type, Verified, ensure, property_kinds};

use super::Formula::{self, Apply, MultiplyAdd, Pool, Quantized};
use super::{Named, STRUCTURE, parse, print, verify_window};
use crate::linalg::structured::{rules, scalar_of, structured_ops};
use crate::linalg::{DIALECT, ElementwiseKind as Kind, TypeFn, fill};
use passlab_core::memref::look_through_casts;

fn per_axis(attr: Attr, axes: i64) -> Option<Attr> {
    let ty = attr.as_dense()?.ty();
    (ty.element() == Some(Type::I64) && ty.shape() == Some(&[axes])).then_some(attr)
}

property_kinds! {
    pub Axes1 "64-bit signless int elements attribute of shape [1]": Attr { Any, |attr| per_axis(attr, 1), |attr| attr }
    pub Axes2 "64-bit signless int elements attribute of shape [2]": Attr { Any, |attr| per_axis(attr, 2), |attr| attr }
    pub Axes3 "64-bit signless int elements attribute of shape [3]": Attr { Any, |attr| per_axis(attr, 3), |attr| attr }
}

/// Each row is `View "name" "layout" formula, "summary";`, after an `@each` with the keys of its family.
macro_rules! named_ops {
    ($(@each { $($shared:tt)* } $($view:ident $name:literal $layout:literal $formula:expr, $summary:literal;)*)*) => {
        structured_ops! {
            NAMED_OPS;
            $(
                each {
                    operands: [inputs: ANY_TYPE[*], outputs: ANY_SHAPED[*]],
                    results: [result_tensors: RANKED_TENSOR[*]],
                    regions: [payload as "region": Any],
                    parse: parse,
                    print: print,
                    folds: [look_through_casts],
                    $($shared)*
                }
                $(
                    #[doc = $summary]
                    $view $name { interfaces: [Named::new($layout, $formula), STRUCTURE, rules::DESTINATION] }
                )*
            )*
        }
    };
}

named_ops! {
    @each { verify: verify_fill, patterns: fill::FILL_PATTERNS, }
    Fill "linalg.fill" "" Formula::Copy, "Sets every element to a scalar.";

    @each { properties: [conversion as "cast": TypeFn[?] = TypeFn::Signed], patterns: fill::COPY_PATTERNS, }
    CopyOp "linalg.copy" "" Formula::Copy, "Copies elements, and converts them to the type of the output.";

    @each {}
    FillRng2D "linalg.fill_rng_2d" "mn: - - - mn" Formula::Random, "Fills a matrix with pseudo-random numbers.";
    Exp "linalg.exp" "" Apply(Kind::Exp), "The exponential of each element.";
    Log "linalg.log" "" Apply(Kind::Log), "The natural logarithm of each element.";
    Abs "linalg.abs" "" Apply(Kind::Abs), "The magnitude of each element.";
    Ceil "linalg.ceil" "" Apply(Kind::Ceil), "Rounds each element up.";
    Floor "linalg.floor" "" Apply(Kind::Floor), "Rounds each element down.";
    NegF "linalg.negf" "" Apply(Kind::NegF), "Negates each element.";
    Reciprocal "linalg.reciprocal" "" Apply(Kind::Reciprocal), "One over each element.";
    Round "linalg.round" "" Apply(Kind::Round), "Rounds each element to the nearest integer.";
    Sqrt "linalg.sqrt" "" Apply(Kind::Sqrt), "The square root of each element.";
    Rsqrt "linalg.rsqrt" "" Apply(Kind::Rsqrt), "One over the square root of each element.";
    Square "linalg.square" "" Apply(Kind::Square), "The square of each element.";
    Tanh "linalg.tanh" "" Apply(Kind::Tanh), "The hyperbolic tangent of each element.";
    Erf "linalg.erf" "" Apply(Kind::Erf), "The error function of each element.";
    Add "linalg.add" "" Apply(Kind::Add), "Adds element by element.";
    Sub "linalg.sub" "" Apply(Kind::Sub), "Subtracts element by element.";
    Mul "linalg.mul" "" Apply(Kind::Mul), "Multiplies element by element.";
    Div "linalg.div" "" Apply(Kind::Div), "Divides element by element.";
    DivUnsigned "linalg.div_unsigned" "" Apply(Kind::DivUnsigned), "Divides unsigned integers element by element.";
    Max "linalg.max" "" Apply(Kind::MaxSigned), "The greater of each two elements.";
    Min "linalg.min" "" Apply(Kind::MinSigned), "The lesser of each two elements.";
    PowF "linalg.powf" "" Apply(Kind::PowF), "Raises each element to the power of another.";
    Select "linalg.select" "" Apply(Kind::Select), "Picks one of each two elements, by a third.";

    Dot "linalg.dot" "k: k k -" MultiplyAdd, "The inner product of two vectors.";
    Matvec "linalg.matvec" "mk: mk k m" MultiplyAdd, "A matrix times a vector.";
    Vecmat "linalg.vecmat" "nk: k kn n" MultiplyAdd, "A vector times a matrix.";
    BatchMatvec "linalg.batch_matvec" "bmk: bmk bk bm" MultiplyAdd, "A batch of matrices times vectors.";
    BatchVecmat "linalg.batch_vecmat" "bnk: bk bkn bn" MultiplyAdd, "A batch of vectors times matrices.";
    Mmt4D "linalg.mmt4d" "mnkxyz: mkxz nkyz mnxy" MultiplyAdd, "A tiled matrix times a tiled and transposed one.";
    BatchMmt4D "linalg.batch_mmt4d" "bmnkxyz: bmkxz bnkyz bmnxy" MultiplyAdd, "A batch of `linalg.mmt4d`.";
    QuantizedMatmul "linalg.quantized_matmul" "mnk: mk kn - - mn" Quantized, "A matrix product with zero points.";
    QuantizedBatchMatmul "linalg.quantized_batch_matmul" "bmnk: bmk bkn - - bmn" Quantized,
        "A batch of matrix products with zero points.";

    @each { verify: verify_window, }
    Conv1D "linalg.conv_1d" "wW: w W w" MultiplyAdd, "1-D convolution without channels.";
    Conv2D "linalg.conv_2d" "hwHW: hw HW hw" MultiplyAdd, "2-D convolution without channels.";
    Conv3D "linalg.conv_3d" "dhwDHW: dhw DHW dhw" MultiplyAdd, "3-D convolution without channels.";

    @each { properties: [strides: Axes1[?], dilations: Axes1[?]], verify: verify_window, }
    Conv1DNwcWcf "linalg.conv_1d_nwc_wcf" "nwfWc: nwc Wcf nwf" MultiplyAdd, "1-D convolution, channels last.";
    Conv1DNcwFcw "linalg.conv_1d_ncw_fcw" "nfwcW: ncw fcW nfw" MultiplyAdd, "1-D convolution, channels first.";
    DepthwiseConv1DNwcWc "linalg.depthwise_conv_1d_nwc_wc" "nwcW: nwc Wc nwc" MultiplyAdd,
        "1-D convolution of each channel, channels last.";
    DepthwiseConv1DNcwCw "linalg.depthwise_conv_1d_ncw_cw" "nwcW: ncw cW ncw" MultiplyAdd,
        "1-D convolution of each channel, channels first.";
    DepthwiseConv1DNwcWcm "linalg.depthwise_conv_1d_nwc_wcm" "nwcmW: nwc Wcm nwcm" MultiplyAdd,
        "Several 1-D convolutions of each channel.";
    PoolingNwcSum "linalg.pooling_nwc_sum" "nwcW: nwc W nwc" Pool(Kind::Add), "1-D sum pooling, channels last.";
    PoolingNcwSum "linalg.pooling_ncw_sum" "ncwW: ncw W ncw" Pool(Kind::Add), "1-D sum pooling, channels first.";
    PoolingNwcMax "linalg.pooling_nwc_max" "nwcW: nwc W nwc" Pool(Kind::MaxSigned), "1-D max pooling, channels last.";
    PoolingNcwMax "linalg.pooling_ncw_max" "ncwW: ncw W ncw" Pool(Kind::MaxSigned), "1-D max pooling, channels first.";
    PoolingNwcMin "linalg.pooling_nwc_min" "nwcW: nwc W nwc" Pool(Kind::MinSigned), "1-D min pooling.";
    PoolingNwcMaxUnsigned "linalg.pooling_nwc_max_unsigned" "nwcW: nwc W nwc" Pool(Kind::MaxUnsigned),
        "1-D max pooling of unsigned integers.";
    PoolingNwcMinUnsigned "linalg.pooling_nwc_min_unsigned" "nwcW: nwc W nwc" Pool(Kind::MinUnsigned),
        "1-D min pooling of unsigned integers.";

    @each { properties: [strides: Axes2[?], dilations: Axes2[?]], verify: verify_window, }
    Conv2DNhwcHwcf "linalg.conv_2d_nhwc_hwcf" "nhwfHWc: nhwc HWcf nhwf" MultiplyAdd,
        "2-D convolution, channels and filters last.";
    Conv2DNhwcHwcfQ "linalg.conv_2d_nhwc_hwcf_q" "nhwfHWc: nhwc HWcf - - nhwf" Quantized,
        "2-D convolution with zero points, channels and filters last.";
    Conv2DNhwcFhwc "linalg.conv_2d_nhwc_fhwc" "nhwfHWc: nhwc fHWc nhwf" MultiplyAdd,
        "2-D convolution, channels last and filters first.";
    Conv2DNhwcFhwcQ "linalg.conv_2d_nhwc_fhwc_q" "nhwfHWc: nhwc fHWc - - nhwf" Quantized,
        "2-D convolution with zero points, channels last and filters first.";
    Conv2DNchwFchw "linalg.conv_2d_nchw_fchw" "nfhwcHW: nchw fcHW nfhw" MultiplyAdd, "2-D convolution, channels first.";
    Conv2DNchwFchwQ "linalg.conv_2d_nchw_fchw_q" "nfhwcHW: nchw fcHW - - nfhw" Quantized,
        "2-D convolution with zero points, channels first.";
    Conv2DNgchwFgchw "linalg.conv_2d_ngchw_fgchw" "ngfhwcHW: ngchw fgcHW ngfhw" MultiplyAdd,
        "Grouped 2-D convolution, channels first and filters ahead of groups.";
    Conv2DNgchwGfchw "linalg.conv_2d_ngchw_gfchw" "ngfhwcHW: ngchw gfcHW ngfhw" MultiplyAdd,
        "Grouped 2-D convolution, channels first.";
    Conv2DNgchwGfchwQ "linalg.conv_2d_ngchw_gfchw_q" "ngfhwcHW: ngchw gfcHW - - ngfhw" Quantized,
        "Grouped 2-D convolution with zero points, channels first.";
    Conv2DNhwgcGfhwc "linalg.conv_2d_nhwgc_gfhwc" "nhwgfHWc: nhwgc gfHWc nhwgf" MultiplyAdd,
        "Grouped 2-D convolution, channels last.";
    Conv2DNhwgcGfhwcQ "linalg.conv_2d_nhwgc_gfhwc_q" "nhwgfHWc: nhwgc gfHWc - - nhwgf" Quantized,
        "Grouped 2-D convolution with zero points, channels last.";
    DepthwiseConv2DNhwcHwc "linalg.depthwise_conv_2d_nhwc_hwc" "nhwcHW: nhwc HWc nhwc" MultiplyAdd,
        "2-D convolution of each channel, channels last.";
    DepthwiseConv2DNhwcHwcQ "linalg.depthwise_conv_2d_nhwc_hwc_q" "nhwcHW: nhwc HWc - - nhwc" Quantized,
        "2-D convolution of each channel with zero points.";
    DepthwiseConv2DNchwChw "linalg.depthwise_conv_2d_nchw_chw" "nhwcHW: nchw cHW nchw" MultiplyAdd,
        "2-D convolution of each channel, channels first.";
    DepthwiseConv2DNhwcHwcm "linalg.depthwise_conv_2d_nhwc_hwcm" "nhwcmHW: nhwc HWcm nhwcm" MultiplyAdd,
        "Several 2-D convolutions of each channel.";
    DepthwiseConv2DNhwcHwcmQ "linalg.depthwise_conv_2d_nhwc_hwcm_q" "nhwcmHW: nhwc HWcm - - nhwcm" Quantized,
        "Several 2-D convolutions of each channel with zero points.";
    PoolingNhwcSum "linalg.pooling_nhwc_sum" "nhwcHW: nhwc HW nhwc" Pool(Kind::Add), "2-D sum pooling, channels last.";
    PoolingNchwSum "linalg.pooling_nchw_sum" "nchwHW: nchw HW nchw" Pool(Kind::Add), "2-D sum pooling, channels first.";
    PoolingNhwcMax "linalg.pooling_nhwc_max" "nhwcHW: nhwc HW nhwc" Pool(Kind::MaxSigned),
        "2-D max pooling, channels last.";
    PoolingNchwMax "linalg.pooling_nchw_max" "nchwHW: nchw HW nchw" Pool(Kind::MaxSigned),
        "2-D max pooling, channels first.";
    PoolingNhwcMin "linalg.pooling_nhwc_min" "nhwcHW: nhwc HW nhwc" Pool(Kind::MinSigned), "2-D min pooling.";
    PoolingNhwcMaxUnsigned "linalg.pooling_nhwc_max_unsigned" "nhwcHW: nhwc HW nhwc" Pool(Kind::MaxUnsigned),
        "2-D max pooling of unsigned integers.";
    PoolingNhwcMinUnsigned "linalg.pooling_nhwc_min_unsigned" "nhwcHW: nhwc HW nhwc" Pool(Kind::MinUnsigned),
        "2-D min pooling of unsigned integers.";

    @each { properties: [strides: Axes3[?], dilations: Axes3[?]], verify: verify_window, }
    Conv3DNdhwcDhwcf "linalg.conv_3d_ndhwc_dhwcf" "ndhwfDHWc: ndhwc DHWcf ndhwf" MultiplyAdd,
        "3-D convolution, channels last.";
    Conv3DNdhwcDhwcfQ "linalg.conv_3d_ndhwc_dhwcf_q" "ndhwfDHWc: ndhwc DHWcf - - ndhwf" Quantized,
        "3-D convolution with zero points.";
    Conv3DNcdhwFcdhw "linalg.conv_3d_ncdhw_fcdhw" "nfdhwcDHW: ncdhw fcDHW nfdhw" MultiplyAdd,
        "3-D convolution, channels first.";
    DepthwiseConv3DNdhwcDhwc "linalg.depthwise_conv_3d_ndhwc_dhwc" "ndhwDHWc: ndhwc DHWc ndhwc" MultiplyAdd,
        "3-D convolution of each channel, channels last.";
    DepthwiseConv3DNcdhwCdhw "linalg.depthwise_conv_3d_ncdhw_cdhw" "ndhwDHWc: ncdhw cDHW ncdhw" MultiplyAdd,
        "3-D convolution of each channel, channels first.";
    DepthwiseConv3DNdhwcDhwcm "linalg.depthwise_conv_3d_ndhwc_dhwcm" "ndhwmDHWc: ndhwc DHWcm ndhwcm" MultiplyAdd,
        "Several 3-D convolutions of each channel.";
    PoolingNdhwcSum "linalg.pooling_ndhwc_sum" "ndhwcDHW: ndhwc DHW ndhwc" Pool(Kind::Add), "3-D sum pooling.";
    PoolingNdhwcMax "linalg.pooling_ndhwc_max" "ndhwcDHW: ndhwc DHW ndhwc" Pool(Kind::MaxSigned), "3-D max pooling.";
    PoolingNdhwcMin "linalg.pooling_ndhwc_min" "ndhwcDHW: ndhwc DHW ndhwc" Pool(Kind::MinSigned), "3-D min pooling.";
}

fn verify_fill(op: Fill<'_>) -> Verified {
    let Some((value, output)) = op.inputs().only().zip(op.outputs().only()) else {
        return Err(op.plain_error("expected op with 1 input and 1 output"));
    };
    let value = value.ty();
    let element = output.ty().element_or_self();
    if scalar_of(value) != value {
        return Err(op.plain_error("expected op with scalar input"));
    }
    ensure!(op, value == element, "expected fill value type ('{value}') to match output element type ('{element}')");
    Ok(())
}
