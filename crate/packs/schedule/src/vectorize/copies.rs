//! A copy of a memref, or the insertion of a slice, as a read and a write.

use passlab_core::indexing::{Slice, all_known_as, known};
use passlab_core::{arith, memref};
use passlab_ir::{DYNAMIC, OpId, Pattern, Rewriter, Type, Value, ValueId, require};
use passlab_structured::linalg::{Fill, shape_of};
use passlab_structured::tensor::InsertSlice;
use passlab_structured::vector::shape::{Dim, vector_of};
use passlab_structured::vector::{Broadcast, TransferWrite};
use passlab_vectors::build::{VectorBuilder, wrap_in_mask};
use passlab_vectors::transfer::{Access, Direction};

use super::transfers::{Guard, mask_over, origin, read};
use super::{Vectorized, ensure, shape_for};

/// How far back a filler is looked for.
const MOST_MAKERS: usize = 64;

pub static COPIES: &[Pattern] = &[Pattern::new("CopyVectorizationPattern", copy).rooted_at(&memref::CopyOp)];

fn copy(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let [source, target] = [0, 1].map(|at| rewriter.op(op).operand(at).id());
    let [from, to] = [source, target].map(|buffer| rewriter.type_of(buffer));
    let element = from.element_or_self();
    require!(from.has_static_shape() && to.has_static_shape(), "a shape is not static");
    require!(element.is_integer_or_index() || element.is_float(), "an element is no number");
    let ty = vector_of(&shape_for(shape_of(from), &[]).ok()?, element);
    let indices = origin(rewriter, source);
    let padding = rewriter.poison(element);
    let in_bounds = vec![false; indices.len()];
    let access = Access { in_bounds, ..Access::plain(rewriter, Direction::Read { padding }, ty, source, indices) };
    let read = access.create(rewriter);
    let vector = rewriter.op(read).result(0).id();
    let write =
        Access { direction: Direction::Write { vector }, base: target, base_type: to, ..access }.create(rewriter);
    rewriter.replace_op_with(op, write);
    Some(())
}

/// The scalar that a tensor was filled with before anything was inserted into it.
fn filler_of(tensor: Value<'_>) -> Option<ValueId> {
    let earlier = |value: &Value<'_>| {
        let maker = value.defining_op()?;
        let position = usize::from(maker.is(&InsertSlice));
        [&InsertSlice, &TransferWrite, &Broadcast, &Fill].contains(&maker.def()).then(|| maker.operand(position).id())
    };
    let chain = std::iter::successors(Some(tensor), |value| Some(tensor.body().value(earlier(value)?)));
    chain
        .take(MOST_MAKERS)
        .find(|value| !value.ty().is_shaped())
        .filter(|it| Some(it.ty()) == tensor.ty().element())
        .map(Value::id)
}

pub fn insert_slice(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[Dim]) -> Vectorized {
    let [source, dest] = [0, 1].map(|at| rewriter.op(op).operand(at).id());
    let slice = Slice::of(rewriter.op(op));
    let element = rewriter.type_of(source).element_or_self();
    let own = shape_of(rewriter.type_of(source));
    let shape = shape_for(own, sizes)?;
    let (leading, trailing) = slice.sizes.split_at(slice.sizes.len() - own.len());
    let is_same = |(&size, &own): (_, &i64)| own == DYNAMIC || known(rewriter, size) == Some(own);
    ensure(element.is_integer_or_index() || element.is_float(), "an element is no number")?;
    ensure(all_known_as(rewriter, &slice.strides, 1), "the slice has strides")?;
    ensure(
        all_known_as(rewriter, leading, 1) && trailing.iter().zip(own).all(is_same),
        "the slice adds an inner dimension",
    )?;

    let ty = vector_of(&shape, element);
    let padding = filler_of(rewriter.value(dest)).unwrap_or_else(|| rewriter.zero(element));
    origin(rewriter, source);
    let vector = read(rewriter, source, ty, Some(padding), Guard::Mask);
    let indices = slice.offsets.iter().map(|&offset| arith::value_of(rewriter, offset, Type::INDEX)).collect();
    let mut access = Access::plain(rewriter, Direction::Write { vector }, ty, dest, indices);
    if sizes.is_empty() {
        access.in_bounds = shape_of(access.base_type)[leading.len()..].iter().map(|&size| size != DYNAMIC).collect();
    }
    let write = access.create(rewriter);
    // Only the source's elements are written: the rest of the destination stays.
    let mask =
        shape.iter().zip(own).any(|(&dim, &size)| dim != Dim::fixed(size)).then(|| mask_over(rewriter, source, ty));
    let whole = wrap_in_mask(rewriter, write, mask);
    rewriter.replace_op_with(op, whole);
    Ok(())
}
