//! The patterns of the ops that move elements.

use passlab_ir::{DYNAMIC, OpId, OrDecline, Rewriter, Type, ValueId, require};
use passlab_structured::tensor;

use super::constant_shape_op;
use crate::tosa::values::{constant_shape, dim, element};
use crate::tosa::{Concat, Pad, Reshape, Slice, Transpose};

pub fn concat_of_one(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let only = rewriter.op(op).operands().only().or_decline("there are several operands")?.id();
    let ty = rewriter.op(op).result(0).ty();
    let result = tensor::cast_unless_same(rewriter, only, ty);
    rewriter.replace_op(op, &[result]);
    Some(())
}

pub fn merge_transposes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Transpose>(op);
    let inner = outer.input().defined_by::<Transpose>()?;
    let perms: Vec<_> =
        outer.perms().iter().map(|&from| inner.perms().get(from as usize).copied()).collect::<Option<_>>()?;
    let input = inner.input().id();
    let ty = outer.output().ty();
    Transpose::builder(rewriter).input(input).perms(&perms).output(ty).replace(op);
    Some(())
}

/// Moving only dimensions of size 1 moves no element.
pub fn transpose_to_reshape(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let input = transpose.input();
    let mut neighbours = transpose.users().chain(input.defining_op());
    require!(!neighbours.any(|other| other.is(&Transpose)), "it can merge with another transpose");
    require!(input.ty().is_ranked_tensor() && input.ty().dynamic_dimensions() <= 1, "several sizes are unknown");
    let keeps_order = transpose.perms().iter().filter(|&&from| dim(input, from as usize) != 1).is_sorted();
    require!(keeps_order, "the elements change places");
    drop(neighbours);
    let sizes: Vec<_> = transpose.perms().iter().map(|&from| dim(input, from as usize).max(-1)).collect();
    let input = input.id();
    let ty = transpose.output().ty();
    let shape = constant_shape_op(rewriter, &sizes);
    Reshape::builder(rewriter).input(input).shape(shape).output(ty).replace(op);
    Some(())
}

/// The start and the sizes of a slice whose sizes are all given.
fn box_of(slice: Slice<'_>) -> Option<(Vec<i64>, Vec<i64>)> {
    let start = constant_shape(slice.start())?;
    let sizes = constant_shape(slice.size())?;
    require!(start.iter().chain(&sizes).all(|&number| (-1..1 << 60).contains(&number)), "the slice is out of bounds");
    Some((start, sizes))
}

fn replace_slice(rewriter: &mut Rewriter<'_>, op: OpId, input: ValueId, start: &[i64], sizes: &[i64]) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let start = constant_shape_op(rewriter, start);
    let size = constant_shape_op(rewriter, sizes);
    Slice::builder(rewriter).input(input).start(start).size(size).output(ty).replace(op);
    Some(())
}

/// A slice that lies within one of the joined tensors takes from that one.
pub fn slice_of_concat(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<Slice>(op);
    let concat = slice.input().defined_by::<Concat>()?;
    require!(concat.inputs().chain([concat.output()]).all(|part| part.ty().has_static_shape()), "a shape is dynamic");
    let (mut start, sizes) = box_of(slice)?;
    let axis = concat.axis() as usize;
    require!(sizes[axis] >= 0, "the slice reaches to the end");
    let part = concat.inputs().find(|&part| {
        let is_inside = start[axis] >= 0 && start[axis] + sizes[axis] <= dim(part, axis);
        start[axis] -= if is_inside { 0 } else { dim(part, axis) };
        is_inside
    });
    let part = part.or_decline("the slice lies across several operands")?.id();
    replace_slice(rewriter, op, part, &start, &sizes)
}

/// Padding that a slice leaves out is not added.
pub fn slice_of_pad(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<Slice>(op);
    let pad = slice.input().defined_by::<Pad>().filter(|pad| pad.output().has_one_use())?;
    let (mut start, sizes) = box_of(slice)?;
    let old = constant_shape(pad.padding())?;
    let mut shape = pad.input().ty().shape()?.to_vec();
    require!(pad.output().ty().is_ranked_tensor() && old.len() == 2 * start.len(), "the padded tensor has no rank");
    let mut widths = old.clone();
    for (at, size) in shape.iter_mut().enumerate() {
        let [low, high] = [old[2 * at], old[2 * at + 1]];
        if *size == DYNAMIC {
            require!(start[at] == 0 && sizes[at] == -1, "a dynamic dimension is sliced");
            continue;
        }
        let end = start[at] + sizes[at];
        let is_inside =
            low.min(high).min(start[at]) >= 0 && sizes[at] > 0 && end <= size.checked_add(low)?.checked_add(high)?;
        require!(is_inside, "the slice is out of bounds");
        widths[2 * at] = (low - start[at]).max(0);
        widths[2 * at + 1] = (end - low - *size).max(0);
        start[at] = (start[at] - low).max(0);
        *size += widths[2 * at] + widths[2 * at + 1];
    }
    require!(widths != old, "the slice takes all the padding");
    let ty = Type::tensor(&shape, element(pad.output()));
    let input = pad.input().id();
    let filler = pad.pad_const().id();
    let padding = constant_shape_op(rewriter, &widths);
    let padded = Pad::builder(rewriter).input(input).padding(padding).pad_const(filler).output(ty).create_value();
    let start = constant_shape_op(rewriter, &start);
    let size = rewriter.view::<Slice>(op).size().id();
    let ty = rewriter.op(op).result(0).ty();
    Slice::builder(rewriter).input(padded).start(start).size(size).output(ty).replace(op);
    Some(())
}

pub fn known_slice_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<Slice>(op);
    let old = constant_shape(slice.size())?;
    let size = |(at, &size): (usize, &i64)| if size == -1 { dim(slice.output(), at).max(-1) } else { size };
    let sizes: Vec<_> = old.iter().enumerate().map(size).collect();
    require!(sizes != old, "the result tells no size that the operand lacks");
    let [input, start] = [slice.input().id(), slice.start().id()];
    let ty = slice.output().ty();
    let size = constant_shape_op(rewriter, &sizes);
    Slice::builder(rewriter).input(input).start(start).size(size).output(ty).replace(op);
    Some(())
}
