//! The folds of the ops that move or reduce elements.

use passlab_core::elementwise::zero_of;
use passlab_ir::{Attr, Folded, Op, Value, ValueIds, require};

use super::{filled, unchanged_type};
use crate::tosa::values::{axis_of, constant_shape, dim, splat};
use crate::tosa::{ArgMax, Concat, Pad, Reshape, Resize, Slice, Tile, Transpose};

pub fn along_unit_axis(op: Op<'_>) -> Option<Value<'_>> {
    require!(dim(op.operand(0), axis_of(op) as usize) == 1, "the axis may have several elements");
    unchanged_type(op)
}

pub fn only_index(op: ArgMax<'_>) -> Option<Attr> {
    require!(dim(op.input(), op.axis() as usize) == 1, "the axis may have several elements");
    zero_of(Some(op.output().ty()).filter(|ty| ty.has_static_shape())?)
}

pub fn rearranged_splat(op: Op<'_>) -> Option<Attr> {
    filled(op, splat(op.operand(0))?)
}

/// The most operands that merging gives one op. Each merge of a value with itself would double them.
const MOST_PARTS: usize = 1 << 12;

pub fn nested_concats(op: Concat<'_>) -> Option<Folded> {
    let inner = |input: Value<'_>| {
        let inner = input.defined_by::<Concat>().filter(|inner| inner.axis() == op.axis() && inner.op != op.op);
        inner.map(|inner| inner.inputs().ids())
    };
    require!(op.inputs().any(|input| inner(input).is_some()), "no operand is joined along the same axis");
    let parts: ValueIds =
        op.inputs().flat_map(|input| inner(input).unwrap_or_else(|| [input.id()][..].into())).collect();
    require!(parts.len() <= MOST_PARTS, "there would be too many operands");
    Some(Folded::in_place(move |body, op| body.set_operands(op, &parts)))
}

pub fn no_padding(pad: Pad<'_>) -> Option<Value<'_>> {
    require!(constant_shape(pad.padding())?.iter().all(|&width| width == 0), "there is padding");
    unchanged_type(pad.op)
}

pub fn one_tile(tile: Tile<'_>) -> Option<Value<'_>> {
    require!(constant_shape(tile.multiples())?.iter().all(|&count| count == 1), "the tensor repeats");
    unchanged_type(tile.op)
}

pub fn whole_slice(slice: Slice<'_>) -> Option<Value<'_>> {
    require!(slice.input().ty().has_static_shape(), "the shape is dynamic");
    unchanged_type(slice.op)
}

pub fn one_constant_element(slice: Slice<'_>) -> Option<Attr> {
    require!(slice.output().ty().element_count() == Some(1), "the slice has several elements");
    let start = constant_shape(slice.start())?;
    let is_inside = start.iter().enumerate().all(|(at, index)| (0..dim(slice.input(), at)).contains(index));
    require!(is_inside, "the slice is outside the tensor");
    filled(slice.op, slice.input().constant()?.element_at(&start)?)
}

pub fn identity_permutation(transpose: Transpose<'_>) -> Option<Value<'_>> {
    require!(transpose.perms().is_sorted(), "some dimensions move");
    unchanged_type(transpose.op)
}

pub fn same_shape(reshape: Reshape<'_>) -> Option<Value<'_>> {
    let ty = reshape.input().ty();
    require!(ty.is_ranked_tensor() && ty.dynamic_dimensions() < 2, "several sizes are unknown");
    unchanged_type(reshape.op)
}

pub fn repeated_reshape(reshape: Reshape<'_>) -> Option<Folded> {
    let original = reshape.input().defined_by::<Reshape>()?.input();
    let is_ranked = [reshape.input(), reshape.output()].iter().all(|value| value.ty().is_ranked_tensor());
    require!(is_ranked && original != reshape.input(), "a tensor has no rank");
    Some(Folded::with_operand(0, original))
}

/// A constant that others use too is not copied.
pub fn reshaped_constant(reshape: Reshape<'_>) -> Option<Attr> {
    let dense = reshape.input().constant()?.as_dense()?;
    let ty = reshape.output().ty();
    require!(ty.element() == dense.ty().element(), "the elements are quantized");
    require!(ty.element_count() == Some(dense.count()), "the result's shape is dynamic");
    (dense.is_splat() || reshape.input().has_one_use()).then(|| dense.reshaped(ty))
}

pub fn same_size(resize: Resize<'_>) -> Option<Value<'_>> {
    let is_same = resize.factors()?.iter().all(|&[up, down, offset, border]| up == down && offset == 0 && border == 0);
    require!(is_same, "the image is scaled or moved");
    unchanged_type(resize.op)
}
