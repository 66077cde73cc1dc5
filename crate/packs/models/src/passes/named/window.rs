//! What the lowerings of convolutions and pools share.

use passlab_core::arith::{self, AddI, SubI};
use passlab_ir::{Attr, DYNAMIC, FoldResult, NamedAttr, Rewriter, Type, ValueId};

use crate::passes::build::{Build, shape_of};
use crate::passes::to_tensor::pad_with;
use crate::tosa::verify::window::Axis;

/// How many places the window has along an axis of this size.
pub(super) fn place_count(rewriter: &mut Rewriter<'_>, size: ValueId, kernel: ValueId, axis: Axis) -> ValueId {
    let one = rewriter.index(1);
    let padded = axis.pad.into_iter().fold(size, |size, width| {
        let width = rewriter.index(width);
        rewriter.binary(&AddI, size, width)
    });
    let gaps = rewriter.binary(&SubI, kernel, one);
    let dilation = rewriter.index(axis.dilation);
    let reach = rewriter.binary(&arith::MulI, dilation, gaps);
    let span = rewriter.binary(&AddI, reach, one);
    let travel = rewriter.binary(&SubI, padded, span);
    let stride = rewriter.index(axis.stride);
    let moves = rewriter.binary(&arith::DivUI, travel, stride);
    rewriter.binary(&AddI, moves, one)
}

/// The input with the window's padding, if there is any.
pub(super) fn padded(rewriter: &mut Rewriter<'_>, input: ValueId, axes: &[Axis], filler: Attr) -> ValueId {
    if axes.iter().all(|axis| axis.pad == [0, 0]) {
        return input;
    }
    let ty = rewriter.type_of(input);
    let widths = [&[[0, 0]], &axes.iter().map(|axis| axis.pad).collect::<Vec<_>>()[..], &[[0, 0]]].concat();
    let grown = |(&size, [low, high]): (&i64, &[i64; 2])| match size {
        DYNAMIC => DYNAMIC,
        size => size.checked_add(*low).and_then(|size| size.checked_add(*high)).unwrap_or(DYNAMIC),
    };
    let shape: Vec<_> = shape_of(ty).iter().zip(&widths).map(grown).collect();
    let [low, high] =
        [0, 1].map(|side| widths.iter().map(|pad| FoldResult::from(Attr::index(pad[side]))).collect::<Vec<_>>());
    let filler = arith::constant(rewriter, filler);
    pad_with(rewriter, input, [&low, &high], filler, Type::tensor(&shape, ty.element_or_self()))
}

/// The strides and the dilations of a named op, as constants of a tensor or of a vector.
pub(super) fn steps(axes: &[Axis], container: fn(&[i64], Type) -> Type) -> [NamedAttr; 2] {
    let list = |name, field: fn(&Axis) -> i64| {
        let elements = axes.iter().map(|axis| Attr::integer(Type::I64, field(axis)));
        NamedAttr::new(name, Attr::dense(container(&[axes.len() as i64], Type::I64), elements))
    };
    [list("dilations", |axis| axis.dilation), list("strides", |axis| axis.stride)]
}
