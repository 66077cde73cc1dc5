//! Lowers convolutions.

use passlab_core::arith;
use passlab_core::indexing::Reassociation;
use passlab_ir::{AffineExpr, AffineMap, Attr, DYNAMIC, OpId, Rewriter, Type, ValueId, require};
use passlab_structured::linalg;

use super::window::{padded, place_count, steps};
use super::with_zero_points;
use crate::passes::build::{Build, identity, picking, require_plain_tensors, shape_of};
use crate::tosa::values::{element, splat, zero_point};
use crate::tosa::verify::window::{Axis, Window};
use crate::tosa::{Cast, Conv2D, DepthwiseConv2D, Transpose};

/// A convolution whose input has been padded.
struct Prepared {
    input: ValueId,
    weight: ValueId,
    bias: ValueId,
    axes: Vec<Axis>,
    zero_points: [i64; 2],
    ty: Type,
    accumulator: Type,
    /// Those of the result.
    dynamic_sizes: Vec<ValueId>,
}

fn prepare(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Prepared> {
    // Every convolution has its operands and its accumulator in the same places.
    let view = rewriter.view::<Conv2D>(op);
    require_plain_tensors(view.op)?;
    let [input, weight, bias] = [view.input().id(), view.weight().id(), view.bias().id()];
    require!(
        view.weight().ty().has_static_shape() && view.bias().ty().has_static_shape(),
        "the filter or the bias is dynamic"
    );
    require!(view.operands().all(|operand| !element(operand).is_unsigned_integer()), "the elements are unsigned");
    let zero_points = [zero_point(view.input_zp(), false)?, zero_point(view.weight_zp(), false)?];
    let filler = splat(view.input_zp())?;
    let filler = filler.as_float().map_or(filler, |zero| Attr::float(zero.abs()));
    let axes = Window::of(view.op).axes;
    let first_kernel = usize::from(!view.is(&DepthwiseConv2D));
    let accumulator = view.acc_type();
    let ty = view.output().ty();
    let shape = shape_of(ty);
    require!(shape[shape.len() - 1] != DYNAMIC, "the number of channels is dynamic");

    let mut dynamic_sizes = Vec::new();
    for (at, &axis) in axes.iter().enumerate().filter(|&(at, _)| shape[at + 1] == DYNAMIC) {
        let size = rewriter.dim(input, at + 1);
        let kernel = rewriter.dim(weight, first_kernel + at);
        dynamic_sizes.push(place_count(rewriter, size, kernel, axis));
    }
    if shape[0] == DYNAMIC {
        dynamic_sizes.insert(0, rewriter.dim(input, 0));
    }
    let input = padded(rewriter, input, &axes, filler);
    Some(Prepared { input, weight, bias, axes, zero_points, ty, accumulator, dynamic_sizes })
}

impl Prepared {
    /// The bias runs along the channels, unless one number serves for all.
    fn bias_map(&self, rewriter: &Rewriter<'_>) -> AffineMap {
        let shape = shape_of(self.ty);
        let map = picking(shape.len(), [shape.len() - 1]);
        let repeats = shape_of(rewriter.type_of(self.bias)) == [1] && shape[shape.len() - 1] != 1;
        if repeats { map.with_results(vec![AffineExpr::constant(0)]) } else { map }
    }

    fn in_result_type(&self, rewriter: &mut Rewriter<'_>, sum: ValueId, ty: Type) -> ValueId {
        if self.accumulator == ty.element_or_self() {
            sum
        } else {
            Cast::builder(rewriter).input(sum).output(ty).create_value()
        }
    }
}

fn widened(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    let own = rewriter.type_of(value);
    let def = match (ty.is_float(), own.width() < ty.width()) {
        _ if own == ty => return value,
        (true, true) => &arith::ExtF,
        (true, false) => &arith::TruncF,
        (false, true) => &arith::ExtSI,
        (false, false) => &arith::TruncI,
    };
    rewriter.convert(def, value, ty)
}

/// The sums start from the bias.
pub(super) fn full(rewriter: &mut Rewriter<'_>, op: OpId, turns_filters: bool) -> Option<ValueId> {
    let it = prepare(rewriter, op)?;
    let rank = shape_of(it.ty).len();
    let mut weight = it.weight;
    if turns_filters {
        let perms: Vec<_> = (1..rank as i64).chain([0]).collect();
        let own = rewriter.type_of(weight);
        let shape: Vec<_> = perms.iter().map(|&from| shape_of(own)[from as usize]).collect();
        weight = Transpose::builder(rewriter).input(weight).perms(&perms).output(own.with_shape(&shape)).create_value();
    }
    let empty = rewriter.empty(it.ty.with_element(it.accumulator), &it.dynamic_sizes);
    let maps = [it.bias_map(rewriter), identity(rank)];
    let init =
        rewriter.map(&[it.bias], empty, &maps, &|rewriter, elements| widened(rewriter, elements[0], it.accumulator));
    let inputs = with_zero_points(rewriter, [it.input, weight], it.zero_points);
    let [plain, quantized] = match (rank, turns_filters) {
        (4, false) => [&linalg::Conv2DNhwcFhwc, &linalg::Conv2DNhwcFhwcQ],
        (4, true) => [&linalg::Conv2DNhwcHwcf, &linalg::Conv2DNhwcHwcfQ],
        _ => [&linalg::Conv3DNdhwcDhwcf, &linalg::Conv3DNdhwcDhwcfQ],
    };
    let def = if inputs.len() == 2 { plain } else { quantized };
    let sum = linalg::build_named(rewriter, def, &inputs, init)?.attrs(&steps(&it.axes, Type::tensor)).value();
    Some(it.in_result_type(rewriter, sum, it.ty))
}

/// The named op gives each input channel a dimension of output channels. Those are merged before the bias is added.
pub(super) fn depthwise(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let it = prepare(rewriter, op)?;
    let output = it.ty.element_or_self();
    let shape = [&shape_of(it.ty)[..3], &shape_of(rewriter.type_of(it.weight))[2..]].concat();
    let empty = rewriter.empty(Type::tensor(&shape, it.accumulator), &it.dynamic_sizes);
    let zero = rewriter.number(it.accumulator, 0);
    let init = rewriter.fill(zero, empty);
    let result = rewriter.empty(it.ty, &it.dynamic_sizes);
    let inputs = with_zero_points(rewriter, [it.input, it.weight], it.zero_points);
    let def = if inputs.len() == 2 { &linalg::DepthwiseConv2DNhwcHwcm } else { &linalg::DepthwiseConv2DNhwcHwcmQ };
    let sum = linalg::build_named(rewriter, def, &inputs, init)?.attrs(&steps(&it.axes, Type::tensor)).value();
    let sum = it.in_result_type(rewriter, sum, Type::tensor(&shape, output));
    let merged = rewriter.collapse(sum, &Reassociation::from_lengths([1, 1, 1, 2]), it.ty);
    let maps = [it.bias_map(rewriter), identity(4), identity(4)];
    Some(rewriter.map(&[it.bias, merged], result, &maps, &|rewriter, elements| {
        let bias = widened(rewriter, elements[0], output);
        rewriter.binary(if output.is_float() { &arith::AddF } else { &arith::AddI }, bias, elements[1])
    }))
}
