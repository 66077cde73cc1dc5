//! `tosa-to-linalg-named`: the ops that `linalg` has a named op for.

mod convolution;
mod pool;
mod window;

use passlab_core::arith;
use passlab_core::elementwise::zero_of;
use passlab_ir::{OpId, Rewriter, Type, ValueId, require};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Legality, Mode};
use passlab_structured::{linalg, tensor};

use super::build::{Build, dynamic_places, require_plain_tensors, sizes_of};
use super::{LOWERED, Lowerings};
use crate::tosa::values::zero_point;
use crate::tosa::{AvgPool2D, Conv2D, Conv3D, DepthwiseConv2D, MatMul, MaxPool2D, Transpose};

pass! {
    /// Lowers the convolutions, pools, products and transposes of `tosa` to named `linalg` ops.
    pub struct TosaToLinalgNamed: "tosa-to-linalg-named" {
        /// Transpose the filters of a 2-D convolution, so that the output channels come last.
        prefer_conv2d_kernel_layout_hwcf: bool = false,
    }
    anchor: Anchor::Function,
    counters: [LOWERED],
}

impl Pass for TosaToLinalgNamed {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let turns_filters = self.prefer_conv2d_kernel_layout_hwcf;
        let mut lowerings = Lowerings::new();
        lowerings.0.target.others(Legality::Legal);
        lowerings
            .add_plain(&Conv2D, "ConvConverter", move |rewriter, op| convolution::full(rewriter, op, turns_filters));
        lowerings.add_plain(&Conv3D, "ConvConverter", |rewriter, op| convolution::full(rewriter, op, true));
        lowerings.add_plain(&DepthwiseConv2D, "DepthwiseConvConverter", convolution::depthwise);
        lowerings.add(&MaxPool2D, "MaxPool2dConverter", pool::greatest);
        lowerings.add_plain(&AvgPool2D, "AvgPool2dConverter", pool::average);
        lowerings.add_plain(&MatMul, "MatMulConverter", matmul);
        lowerings.add_plain(&Transpose, "TransposeConverter", transpose);
        lowerings.apply(cx, Mode::Full)
    }
}

/// The inputs of a product: its two factors, and then their zero points unless both are zero.
fn with_zero_points(rewriter: &mut Rewriter<'_>, factors: [ValueId; 2], points: [i64; 2]) -> Vec<ValueId> {
    let points = points.into_iter().filter(|_| points != [0, 0]);
    factors.into_iter().chain(points.map(|point| rewriter.number(Type::I32, point))).collect()
}

fn matmul(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<MatMul>(op);
    require_plain_tensors(view.op)?;
    let factors = [view.a().id(), view.b().id()];
    let points = [zero_point(view.a_zp(), false)?, zero_point(view.b_zp(), false)?];
    let ty = view.output().ty();
    require!(!ty.element_or_self().is_unsigned_integer(), "the elements are unsigned");
    let sizes: Vec<_> = dynamic_places(ty).map(|at| rewriter.dim(factors[at / 2], at)).collect();
    let zero = arith::constant(rewriter, zero_of(ty.element_or_self())?);
    let empty = rewriter.empty(ty, &sizes);
    let init = rewriter.fill(zero, empty);
    let inputs = with_zero_points(rewriter, factors, points);
    let def = if inputs.len() == 2 { &linalg::BatchMatmul } else { &linalg::QuantizedBatchMatmul };
    Some(linalg::build_named(rewriter, def, &inputs, init)?.value())
}

fn transpose(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Transpose>(op);
    require!(view.input().ty().is_ranked_tensor(), "the tensor has no rank");
    let input = view.input().id();
    let perms = view.perms();
    let ty = view.output().ty();
    let sizes = sizes_of(rewriter, input);
    let sizes: Vec<_> = perms.iter().map(|&from| sizes[from as usize]).collect();
    let init = tensor::empty(rewriter, &sizes, ty.element_or_self());
    let turned = linalg::build_transpose(rewriter, input, init, perms);
    Some(rewriter.cast(turned, ty))
}
