//! Lowers the ops that only move elements.

use passlab_core::arith;
use passlab_ir::{DYNAMIC, OpId, Rewriter, Type, ValueId, require};
use passlab_structured::tensor;

use crate::passes::build::{self, Build, dynamic_places, picking, require_plain_tensors, shape_of};
use crate::tosa::patterns::constant_shape_op;
use crate::tosa::values::constant_shape;
use crate::tosa::{Gather, Reshape, Reverse, Tile};

pub(super) fn identity(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let input = rewriter.op(op).operand(0);
    let ty = rewriter.op(op).result(0).ty();
    require!(
        input.ty().element() == ty.element() && input.ty().has_shape_compatible_with(ty),
        "the result has another type"
    );
    Some(rewriter.cast(input.id(), ty))
}

pub(super) fn gather(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Gather>(op);
    require_plain_tensors(view.op)?;
    let [values, indices] = [view.values().id(), view.indices().id()];
    let ty = view.output().ty();
    let size = |at: usize| {
        let size = tensor::size_of(rewriter, if at == 1 { indices } else { values }, at);
        arith::value_of(rewriter, size, Type::INDEX)
    };
    let sizes: Vec<_> = dynamic_places(ty).map(size).collect();
    let init = rewriter.empty(ty, &sizes);
    Some(rewriter.map(&[indices], init, &[picking(3, 0..2), build::identity(3)], &|rewriter, elements| {
        let batch = rewriter.counter(0);
        let row = rewriter.convert(&arith::IndexCast, elements[0], Type::INDEX);
        let channel = rewriter.counter(2);
        rewriter.element_at(values, &[batch, row, channel])
    }))
}

pub(super) fn reverse(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Reverse>(op);
    require_plain_tensors(view.op)?;
    let input = view.input().id();
    let axis = view.axis() as usize;
    let ty = view.output().ty();
    let rank = shape_of(ty).len();
    let sizes = rewriter.dynamic_dims(input);
    let length = rewriter.dim(input, axis);
    let init = rewriter.empty(rewriter.type_of(input), &sizes);
    let reversed = rewriter.map(&[], init, &[build::identity(rank)], &|rewriter, _| {
        let index = |at: usize| {
            let counter = rewriter.counter(at);
            if at != axis {
                return counter;
            }
            let one = rewriter.index(1);
            let last = rewriter.binary(&arith::SubI, length, one);
            rewriter.binary(&arith::SubI, last, counter)
        };
        let indices: Vec<_> = (0..rank).map(index).collect();
        rewriter.element_at(input, &indices)
    });
    Some(rewriter.cast(reversed, ty))
}

/// The tensor is repeated along a new dimension ahead of each of its own, and a reshape then merges each pair.
pub(super) fn tile(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Tile>(op);
    require_plain_tensors(view.op)?;
    let multiples = constant_shape(view.multiples())?;
    let input = view.input().id();
    let own = shape_of(view.input().ty());
    let ty = view.output().ty();
    require!(!multiples.contains(&-1), "a number of repeats is unknown");
    require!(ty.dynamic_dimensions() <= 1, "a reshape cannot give several dynamic sizes");
    let paired: Vec<_> = multiples.iter().zip(own).flat_map(|(&count, &size)| [count, size]).collect();
    let sizes = rewriter.dynamic_dims(input);
    let init = rewriter.empty(Type::tensor(&paired, ty.element_or_self()), &sizes);
    let maps = [picking(paired.len(), (1..paired.len()).step_by(2)), build::identity(paired.len())];
    let repeated = rewriter.map(&[input], init, &maps, &|_, elements| elements[0]);
    let merged: Vec<_> = shape_of(ty).iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect();
    let shape = constant_shape_op(rewriter, &merged);
    Some(Reshape::builder(rewriter).input(repeated).shape(shape).output(ty).create_value())
}
