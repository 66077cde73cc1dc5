//! The folds and patterns of `memref.subview`.

use passlab_ir::{Attr, AttrKind, DYNAMIC, OpId, OrDecline, Rewriter, Value, ValueId, require};

use super::{SubView, build_subview, subview_type};
use crate::indexing::{Slice, all_known_as};
use crate::memref::cast::CONTRADICTING_CAST;
use crate::memref::constraints::shape_of;
use crate::memref::{are_cast_compatible, more_static_source, replace_or_cast, replace_with_cast};

/// A subview that has the type of its source is that source, if the type leaves nothing open or the subview repeats
/// the sizes of the one before it.
pub(super) fn subview_of_same_type(op: SubView<'_>) -> Option<Value<'_>> {
    let ty = Some(op.result().ty())
        .filter(|&ty| ty == op.source().ty())
        .or_decline("the result has another type than the source")?;
    let has_static_layout = match ty.layout().map(Attr::kind) {
        Some(AttrKind::Strided { strides, offset }) => offset != DYNAMIC && !strides.contains(&DYNAMIC),
        Some(AttrKind::AffineMap(map)) => map.symbols == 0,
        _ => true,
    };
    let repeats = |inner: SubView<'_>| {
        let Slice { offsets, sizes, strides } = Slice::of(op.op);
        all_known_as(op.body(), &offsets, 0)
            && all_known_as(op.body(), &strides, 1)
            && sizes == Slice::of(inner.op).sizes
    };
    ((ty.has_static_shape() && has_static_layout) || op.source().defined_by().is_some_and(repeats)).then(|| op.source())
}

/// Replaces a subview by a cast of one whose type follows from `source` and `slice`.
fn rebuild(rewriter: &mut Rewriter<'_>, id: OpId, source: ValueId, slice: &Slice) -> Option<()> {
    let op = rewriter.view::<SubView>(id);
    let source_type = rewriter.value(source).ty();
    let ty = subview_type(source_type, slice, &op.dropped()?)?;
    require!(slice.may_fit(rewriter, source_type.shape()?), "the slice would be out of bounds");
    if !are_cast_compatible(ty, op.result().ty()) {
        return op.decline_by(&CONTRADICTING_CAST);
    }
    let view = build_subview(rewriter, source, slice, ty).value();
    replace_with_cast(rewriter, id, view);
    Some(())
}

/// Constant operands move into the lists, and from there into the type.
pub(super) fn constant_arguments(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.op(op).operand(0).id();
    let mut slice = Slice::of(rewriter.op(op));
    slice.make_constants_static(rewriter, |stride| stride != 0).then(|| rebuild(rewriter, op, source, &slice))?
}

/// A cast that forgets something moves past a subview. Constant operands are dealt with first.
pub(super) fn subview_of_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SubView>(id);
    if op.operands().any(|operand| operand.constant_i64().is_some()) {
        return None;
    }
    rebuild(rewriter, id, more_static_source(op.source())?.id(), &Slice::of(op.op))
}

/// A subview of all elements is its source, or a cast of that.
pub(super) fn subview_of_all(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SubView>(id);
    let source = op.source();
    let ty = op.result().ty();
    if ty.rank() != source.ty().rank() || !Slice::of(op.op).is_all_of(rewriter, shape_of(source)) {
        return None;
    }
    replace_or_cast(rewriter, id, source.id());
    Some(())
}
