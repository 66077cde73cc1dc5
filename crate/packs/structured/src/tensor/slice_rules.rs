//! The canonical form of slices: as static as can be, with casts moved outward.

use passlab_ir::{
    Attr, DYNAMIC, Departure, Op, OpId, Position, Rewriter, Type, Value, ValueId, require, shapes_are_compatible,
};

use super::cast::{before_forgetting, cast_to, cast_unless_same, refines};
use super::{Cast, ExtractSlice, ParallelInsertSlice, shape};
use passlab_core::indexing::{
    Slice, dropped_dimensions, dropped_dimensions_by, known, statics_of, without_leading_units,
};

static SLICE_DROPPED_DIMENSION: Departure = Departure {
    name: "slice-dropped-dimension",
    reference: "mlir-opt takes the first dimensions of size 1 for those that the slice drops, and so reorders its \
                sizes and reads other elements",
};

fn extract(rewriter: &mut Rewriter<'_>, whole: ValueId, slice: &Slice, ty: Type) -> ValueId {
    slice.add_to(rewriter.build(&ExtractSlice).operand(whole)).result(ty).value()
}

/// Replaces an op by a value, through a cast if their types differ.
fn replace_by_value(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    let value = cast_unless_same(rewriter, value, rewriter.op(op).result(0).ty());
    rewriter.replace_op(op, &[value]);
    Some(())
}

/// The slice of `op` with constants made static, and the type that it then gives `part`.
fn with_static_constants(
    op: Op<'_>,
    whole: Value<'_>,
    part: Value<'_>,
    strides: fn(i64) -> bool,
) -> Option<(Slice, Type)> {
    let mut slice = Slice::of(op);
    require!(
        slice.make_constants_static(op.body(), strides) && slice.may_fit(op.body(), shape(whole)),
        "no operand is a constant, or the slice would be out of bounds"
    );
    let sizes = statics_of(&slice.sizes);
    let old = shape(part);
    let mut new = without_leading_units(&sizes, old.len());
    if !shapes_are_compatible(&new, old) {
        // The dimensions that were dropped are not the first ones of size 1, and must stay the same.
        let dropped = dropped_dimensions(&statics_of(&Slice::of(op).sizes), old)?;
        op.depart(&SLICE_DROPPED_DIMENSION);
        new = sizes.iter().zip(dropped).filter(|&(_, is_dropped)| !is_dropped).map(|(&size, _)| size).collect();
    }
    Some((slice, whole.ty().with_shape(&new)))
}

/// Casts wait until constants have become static.
fn has_constant_index(op: Op<'_>) -> bool {
    op.operands().any(|operand| operand.constant_i64().is_some())
}

pub(super) fn extract_at_constants(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.view::<ExtractSlice>(op);
    let (slice, ty) = with_static_constants(old.op, old.source(), old.result(), |_| true)?;
    let new = extract(rewriter, rewriter.op(op).operand(0).id(), &slice, ty);
    replace_by_value(rewriter, op, new)
}

pub(super) fn extract_before_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.view::<ExtractSlice>(op);
    let whole = before_forgetting(old.source()).filter(|_| !has_constant_index(old.op))?;
    let slice = Some(Slice::of(old.op)).filter(|slice| slice.may_fit(rewriter, shape(whole)))?;
    let whole = whole.id();
    let ty = old.result().ty();
    let new = extract(rewriter, whole, &slice, ty);
    replace_by_value(rewriter, op, new)
}

/// A slice takes on the static sizes that a cast gives it.
pub(super) fn cast_of_slice(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let cast = rewriter.view::<Cast>(op);
    let old = cast.source().defined_by::<ExtractSlice>()?;
    let from = cast.source().ty();
    let to = cast.dest().ty();
    let mut slice = (refines(to, from) && to != from).then(|| Slice::of(old.op))?;
    let kept = slice.sizes.iter_mut().zip(dropped_dimensions(old.static_sizes(), from.shape()?)?).filter(|it| !it.1);
    for ((size, _), &known) in kept.zip(to.shape()?).filter(|&(_, &known)| known != DYNAMIC) {
        *size = Attr::index(known).into();
    }
    let whole = slice.may_fit(rewriter, shape(old.source())).then(|| old.source().id())?;
    let new = extract(rewriter, whole, &slice, to);
    replace_by_value(rewriter, op, new)
}

/// Replaces an insertion by one of the same kind. A cast gives `part` the type `ty` if it has another.
fn reinsert(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    [mut part, whole]: [ValueId; 2],
    ty: Type,
    slice: &Slice,
) -> Option<()> {
    let old = rewriter.op(op);
    let def = old.def();
    // Nothing but insertions may stand beside a parallel one.
    let cast_before = if old.is(&ParallelInsertSlice) { old.parent_op()?.id() } else { op };
    if rewriter.value(part).ty() != ty {
        part = rewriter.inside(Position::Before(cast_before), |rewriter| cast_to(rewriter, part, ty));
    }
    let new = slice.add_to(rewriter.build(def).operand(part).operand(whole)).finish();
    match rewriter.op(new).results().only().map(Value::id) {
        Some(result) => return replace_by_value(rewriter, op, result),
        None => rewriter.erase_op(op),
    }
    Some(())
}

pub(super) fn insert_at_constants(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op);
    let (slice, ty) = with_static_constants(old, old.operand(1), old.operand(0), |stride| stride != 0)?;
    reinsert(rewriter, op, [old.operand(0).id(), old.operand(1).id()], ty, &slice)
}

pub(super) fn insert_before_casts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = Some(rewriter.op(op)).filter(|&old| !has_constant_index(old))?;
    let [part, whole] = [0, 1].map(|index| before_forgetting(old.operand(index)).unwrap_or(old.operand(index)));
    let mut slice = (part != old.operand(0) || whole != old.operand(1)).then(|| Slice::of(old))?;
    let may_match = |size, kept| size == kept || (size != 1 && (size == DYNAMIC || kept == DYNAMIC));
    let dropped = dropped_dimensions_by(&statics_of(&slice.sizes), shape(part), may_match)?;
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|&(_, is_dropped)| !is_dropped);
    for ((size, _), &known) in kept.zip(shape(part)).take_while(|&(_, &known)| known != DYNAMIC) {
        *size = Attr::index(known).into();
    }
    dropped_dimensions(&statics_of(&slice.sizes), shape(part)).filter(|_| slice.may_fit(rewriter, shape(whole)))?;
    reinsert(rewriter, op, [part.id(), whole.id()], part.ty(), &slice)
}

/// Casts what is inserted to the static sizes of the slice.
pub(super) fn refine_inserted(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op);
    let part = old.operand(0);
    let whole = old.operand(1);
    let slice = Slice::of(old);
    require!(
        part.ty().rank() == whole.ty().rank() && slice.may_fit(rewriter, shape(whole)),
        "the slice drops a dimension, or is out of bounds"
    );
    let sizes = slice.sizes.iter().zip(shape(part)).map(|(&size, &own)| match known(rewriter, size) {
        Some(size) => (size >= 0).then_some(size),
        None => Some(own),
    });
    let sizes: Vec<_> = sizes.collect::<Option<_>>()?;
    require!(
        sizes != shape(part) && sizes == statics_of(&slice.sizes),
        "the source's type has the slice's constant sizes already"
    );
    reinsert(rewriter, op, [part.id(), whole.id()], part.ty().with_shape(&sizes), &slice)
}
