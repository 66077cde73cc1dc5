//! Lowers pools.

use passlab_core::arith::{self, AddI, ExtUI, MulI, SubI, TruncI};
use passlab_core::elementwise::zero_of;
use passlab_core::math;
use passlab_ir::{AffineExpr, Attr, DYNAMIC, OpId, Rewriter, Type, ValueId, require};
use passlab_rewrite::conversion::Converted;
use passlab_structured::linalg;
use passlab_structured::linalg::IteratorType::{Parallel, Reduction};

use super::window::{padded, place_count, steps};
use crate::passes::Lowering;
use crate::passes::build::{Build, dynamic_places, extreme, identity, picking, require_plain_tensors, shape_of};
use crate::tosa::values::{element, zero_point};
use crate::tosa::verify::window::{Axis, Window};
use crate::tosa::{AvgPool2D, MaxPool2D, NanMode, RoundingMode};

fn dynamic_sizes(rewriter: &mut Rewriter<'_>, input: ValueId, axes: &[Axis], ty: Type) -> Vec<ValueId> {
    let size = |at: usize| {
        let size = rewriter.dim(input, at);
        let Some(&axis) = at.checked_sub(1).and_then(|at| axes.get(at)) else { return size };
        let kernel = rewriter.index(axis.kernel);
        place_count(rewriter, size, kernel, axis)
    };
    dynamic_places(ty).map(size).collect()
}

/// The tensor that a pool starts from, and one that only has the window's shape.
fn start_and_window(
    rewriter: &mut Rewriter<'_>,
    start: Attr,
    ty: Type,
    sizes: &[ValueId],
    axes: &[Axis],
) -> [ValueId; 2] {
    let start = arith::constant(rewriter, start);
    let empty = rewriter.empty(ty, sizes);
    [rewriter.fill(start, empty), rewriter.empty(ty.with_shape(&[axes[0].kernel, axes[1].kernel]), &[])]
}

pub(super) fn greatest(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<MaxPool2D>(op);
    require_plain_tensors(view.op)?;
    let own = element(view.input());
    let lowest = extreme(view.op, own, false)?;
    let ignores_nan = own.is_float() && view.nan_mode() == NanMode::Ignore;
    let axes = Window::of(view.op).axes;
    let input = lowering.operands(op)?[0];
    let ty = lowering.result_type(op)?;

    let sizes = dynamic_sizes(lowering, input, &axes, ty);
    let input = padded(lowering, input, &axes, lowest);
    let [init, window] = start_and_window(lowering, lowest, ty, &sizes, &axes);
    if !ignores_nan {
        let def = if own.is_unsigned_integer() { &linalg::PoolingNhwcMaxUnsigned } else { &linalg::PoolingNhwcMax };
        return Some(
            linalg::build_named(lowering, def, &[input, window], init)?
                .attrs(&steps(&axes, Type::vector))
                .value()
                .into(),
        );
    }
    let mut sliding = picking(6, 0..4);
    for (at, axis) in (1..).zip(&axes) {
        sliding.results[at as usize] = AffineExpr::dim(at) * axis.stride + AffineExpr::dim(at + 3);
    }
    let maps = [sliding, picking(6, 4..6), picking(6, 0..4)];
    let iterators = [Parallel, Parallel, Parallel, Parallel, Reduction, Reduction];
    let generic =
        linalg::build_generic(lowering, &[input, window], &[init], &maps, &iterators, &|rewriter, elements| {
            let greater = rewriter.binary(&arith::MaximumF, elements[2], elements[0]);
            let is_nan = rewriter.is_nan(elements[0]);
            vec![rewriter.select(is_nan, elements[2], greater)]
        });
    Some(lowering.op(generic).result(0).id().into())
}

/// A sum over each window, divided by how many of its pixels are not padding.
pub(super) fn average(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<AvgPool2D>(op);
    require_plain_tensors(view.op)?;
    let input = view.input().id();
    let own = element(view.input());
    let points = [zero_point(view.input_zp(), false)?, zero_point(view.output_zp(), false)?];
    let axes = Window::of(view.op).axes;
    let wide = view.acc_type();
    let ty = view.output().ty();
    let output = ty.element_or_self();
    require!(!shape_of(ty)[1..].contains(&DYNAMIC), "not only the batch is dynamic");
    require!(
        own == output && !own.is_unsigned_integer() && own.width() <= wide.width(),
        "the elements do not suit the sum"
    );

    let sizes = dynamic_sizes(rewriter, input, &axes, ty);
    let input = padded(rewriter, input, &axes, zero_of(own)?);
    let [init, window] = start_and_window(rewriter, zero_of(wide)?, ty.with_element(wide), &sizes, &axes);
    let sums = linalg::build_named(rewriter, &linalg::PoolingNhwcSum, &[input, window], init)?;
    let sums = sums.attrs(&steps(&axes, Type::vector)).value();
    let counts = [1, 2].map(|at| rewriter.dim(sums, at));
    let one = rewriter.index(1);
    let lasts = counts.map(|count| rewriter.binary(&SubI, count, one));
    let init = rewriter.empty(ty, &sizes);
    Some(rewriter.map(&[sums], init, &[identity(4), identity(4)], &|rewriter, elements| {
        let zero = rewriter.index(0);
        let [height, width] = [0, 1].map(|at| covered(rewriter, axes[at], at + 1, lasts[at], [zero, one]));
        let area = rewriter.binary(&MulI, height, width);
        let count = rewriter.convert(&arith::IndexCast, area, Type::I32);
        if !wide.is_float() {
            return integer_mean(rewriter, elements[0], count, points, output);
        }
        let count = rewriter.convert(&arith::SIToFP, count, wide);
        let mean = rewriter.binary(&arith::DivF, elements[0], count);
        if wide == output { mean } else { rewriter.convert(&arith::TruncF, mean, output) }
    }))
}

/// How much of the window lies inside the input, along one dimension.
fn covered(
    rewriter: &mut Rewriter<'_>,
    axis: Axis,
    dimension: usize,
    last: ValueId,
    [zero, one]: [ValueId; 2],
) -> ValueId {
    let stride = rewriter.index(axis.stride);
    let mut length = rewriter.index(axis.kernel);
    let from_start = rewriter.counter(dimension);
    let from_end = rewriter.binary(&SubI, last, from_start);
    let distances = [from_start, from_end].map(|places| rewriter.binary(&MulI, places, stride));
    for (distance, pad) in distances.into_iter().zip(axis.pad).filter(|&(_, pad)| pad != 0) {
        let pad = rewriter.index(pad);
        let margin = rewriter.binary(&SubI, distance, pad);
        let overhang = rewriter.binary(&arith::MinSI, margin, zero);
        length = rewriter.binary(&AddI, length, overhang);
    }
    rewriter.binary(&arith::MaxSI, one, length)
}

/// Divides by scaling with `(2^30 + 1) * 2^bits / count`, where `bits` is what `count - 1` takes.
fn integer_mean(
    rewriter: &mut Rewriter<'_>,
    mut sum: ValueId,
    count: ValueId,
    points: [i64; 2],
    output: Type,
) -> ValueId {
    if points[0] != 0 {
        let point = rewriter.number(Type::I32, points[0]);
        let excess = rewriter.binary(&MulI, count, point);
        sum = rewriter.binary(&SubI, sum, excess);
    }
    let [one, thirty_two] = [1, 32].map(|number| rewriter.number(Type::I32, number));
    let less = rewriter.binary(&SubI, count, one);
    let zeros = rewriter.unary(&math::CountLeadingZeros, less);
    let bits = rewriter.binary(&SubI, thirty_two, zeros);
    let wide_bits = rewriter.convert(&ExtUI, bits, Type::I64);
    let unit = rewriter.number(Type::I64, (1 << 30) + 1);
    let numerator = rewriter.binary(&arith::ShLI, unit, wide_bits);
    let wide_count = rewriter.convert(&ExtUI, count, Type::I64);
    let multiplier = rewriter.binary(&arith::DivUI, numerator, wide_count);
    let multiplier = rewriter.convert(&TruncI, multiplier, Type::I32);
    let narrow_bits = rewriter.convert(&TruncI, bits, Type::I8);
    let thirty = rewriter.number(Type::I8, 30);
    let shift = rewriter.binary(&AddI, narrow_bits, thirty);
    let mut mean = rewriter.apply_scale(sum, multiplier, shift, RoundingMode::Single);
    if points[1] != 0 {
        let point = rewriter.number(Type::I32, points[1]);
        mean = rewriter.binary(&AddI, mean, point);
    }
    rewriter.saturate(mean, output, true)
}
