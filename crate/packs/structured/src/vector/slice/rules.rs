//! The folds and patterns of the strided slices.

use passlab_interfaces::chain::{Chain, Written};
use passlab_ir::{Attr, Departure, Folded, OpId, Pattern, Rewriter, Type, Value};

use super::{ExtractStridedSlice, InsertStridedSlice, integers, slice_type};
use crate::vector::element::extract;
use crate::vector::layout::{rebroadcast, splat_source};
use crate::vector::mask::Bounds;
use crate::vector::shape::{constant_slice, constant_with_slice, is_scalable, rank, sizes};
use crate::vector::{Broadcast, ShapeCast};
use passlab_core::arith::{self, replace_by};

static OVERLAPPING_SLICE: Departure = Departure {
    name: "overlapping-slice",
    reference: "mlir-opt reads the vector from before an insertion that starts inside the slice",
};

static INSERTIONS: Chain = Chain {
    link: |value| {
        let insert = value.defined_by::<InsertStridedSlice>()?;
        let ranges = insert.offsets().into_iter().zip(insert.extents()).map(|(at, extent)| at..at + extent).collect();
        Some((insert.dest(), Written { ty: Some(insert.value().ty()), ranges }))
    },
};

/// The value that an earlier insertion put all over a box of `vector`, and the box's offsets within that value.
///
/// The box has an extent for each dimension; offsets that it leaves out are zero.
pub(in crate::vector) fn inserted_over<'a>(
    vector: Value<'a>,
    offsets: &[i64],
    extents: &[i64],
    accepts: &dyn Fn(Type) -> bool,
) -> Option<(Value<'a>, Vec<i64>)> {
    let offsets_in_all = || offsets.iter().copied().chain(std::iter::repeat(0));
    let wanted =
        Written { ty: None, ranges: offsets_in_all().zip(extents).map(|(at, extent)| at..at + extent).collect() };
    let source = INSERTIONS.skip(vector, &|written| written.ty.is_some_and(accepts) && written.is_apart_from(&wanted));
    let insert = source.defined_by::<InsertStridedSlice>().filter(|insert| accepts(insert.value().ty()))?;
    let starts: Vec<_> = offsets_in_all().zip(insert.offsets()).map(|(offset, inserted)| offset - inserted).collect();
    let mut spans = starts.iter().zip(extents).zip(insert.extents());
    let missing = extents.len() - rank(insert.value().ty());
    let is_covered = spans.all(|((&start, &extent), room)| start >= 0 && start + extent <= room);
    Some((insert.value(), starts.get(missing..offsets.len()).filter(|_| is_covered)?.to_vec()))
}

/// Whether an insertion covers the slice, if those that start after the slice does are passed over.
fn is_covered_behind_an_overlap(slice: ExtractStridedSlice<'_>) -> bool {
    let ty = slice.result().ty();
    let offsets = slice.offsets();
    let starts_later =
        |written: &Written| written.ranges.iter().zip(&offsets).any(|(range, &offset)| range.start > offset);
    let first = INSERTIONS.skip(slice.source(), &starts_later).defined_by::<InsertStridedSlice>();
    first.is_some_and(|insert| {
        inserted_over(insert.result(), &offsets, sizes(ty), &|part| rank(part) == rank(ty)).is_some()
    })
}

pub(super) fn slice_of_inserted(slice: ExtractStridedSlice<'_>) -> Option<Folded> {
    let ty = slice.result().ty();
    let found = inserted_over(slice.source(), &slice.offsets(), sizes(ty), &|part| rank(part) == rank(ty));
    let Some((value, offsets)) = found else {
        return is_covered_behind_an_overlap(slice).then(|| slice.decline_by(&OVERLAPPING_SLICE))?;
    };
    let value = (slice_type(value.ty(), &slice.sizes()) == ty).then(|| value.id())?;
    Some(Folded::in_place(move |body, op| {
        body.set_operand(op, 0, value);
        body.set_attr(op, &ExtractStridedSlice::key().offsets(), Some(integers(&offsets)));
    }))
}

pub(super) fn slice_of_constant(slice: ExtractStridedSlice<'_>) -> Option<Attr> {
    constant_slice(slice.source().constant()?.as_dense()?, slice.result().ty(), &slice.offsets())
}

pub(super) static EXTRACT: &[Pattern] = &[
    Pattern::new("StridedSliceCreateMaskFolder", slice_computed_mask),
    Pattern::new("StridedSliceConstantMaskFolder", slice_constant_mask),
    Pattern::new("StridedSliceBroadcast", slice_before_broadcast),
    Pattern::new("StridedSliceSplat", |rewriter, op| rebroadcast(rewriter, op, 1)),
    Pattern::new("ContiguousExtractStridedSliceToExtract", extract_whole_rows),
];

fn slice_computed_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<ExtractStridedSlice>(op);
    let Bounds::Computed(mut bounds) = Bounds::of(slice.source())? else { return None };
    for (bound, offset) in bounds.iter_mut().zip(slice.offsets()) {
        let offset = arith::index_constant(rewriter, offset);
        *bound = arith::binary(rewriter, &arith::SubI, *bound, offset);
    }
    Bounds::Computed(bounds).replace(rewriter, op);
    Some(())
}

fn slice_constant_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<ExtractStridedSlice>(op);
    let Bounds::Constant(mut bounds) = Bounds::of(slice.source())? else { return None };
    bounds.iter_mut().zip(slice.offsets()).for_each(|(bound, offset)| *bound -= offset);
    Bounds::clamped(bounds, slice.result().ty()).replace(rewriter, op);
    Some(())
}

/// A slice of a broadcast is a broadcast of a slice of its source.
fn slice_before_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<ExtractStridedSlice>(op);
    let source = slice.source().defined_by::<Broadcast>()?.source();
    let added = rank(slice.result().ty()) - rank(source.ty());
    let own = sizes(source.ty());
    let listed = slice.offsets().into_iter().zip(slice.sizes()).skip(added);
    let (offsets, extents): (Vec<_>, Vec<_>) =
        listed.zip(own).map(|(span, &size)| if size == 1 { (0, 1) } else { span }).unzip();
    let mut value = source.id();
    let ty = source.ty();
    if !own.starts_with(&extents) {
        let key = ExtractStridedSlice::key;
        value = ExtractStridedSlice::builder(rewriter)
            .source(value)
            .result(slice_type(ty, &extents))
            .with_attribute(key().offsets(), integers(&offsets))
            .with_attribute(key().sizes(), integers(&extents))
            .with_attribute(key().strides(), integers(&vec![1; extents.len()]))
            .create_value();
    }
    replace_by(rewriter, op, &Broadcast, &[value])
}

/// A slice that is one element thick in its leading dimensions and whole in the others is an extraction.
fn extract_whole_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<ExtractStridedSlice>(op);
    let source = slice.source();
    let extents = slice.sizes();
    let offsets = slice.offsets();
    let cut = 1 + extents.iter().zip(sizes(source.ty())).rposition(|(extent, size)| extent != size)?;
    let thin = extents.iter().take_while(|&&extent| extent == 1).count();
    let source = (cut <= thin && cut < rank(source.ty()) && !is_scalable(source.ty())).then(|| source.id())?;
    let rows = extract(rewriter, source, &offsets[..cut.max(thin.min(extents.len() - 1))]).value();
    replace_by(rewriter, op, &ShapeCast, &[rows])
}

pub(super) static INSERT: &[Pattern] = &[
    Pattern::new("FoldInsertStridedSliceSplat", |rewriter, op| keep_destination(rewriter, op, is_same_splat)),
    Pattern::new("FoldInsertStridedSliceOfExtract", |rewriter, op| keep_destination(rewriter, op, is_put_back)),
    Pattern::new("InsertStridedSliceConstantFolder", insert_into_constant),
];

fn is_same_splat(insert: InsertStridedSlice<'_>) -> bool {
    splat_source(insert.value()).is_some_and(|scalar| splat_source(insert.dest()) == Some(scalar))
}

fn is_put_back(insert: InsertStridedSlice<'_>) -> bool {
    let slice = insert.value().defined_by::<ExtractStridedSlice>();
    slice.is_some_and(|slice| slice.source() == insert.dest() && slice.offsets() == insert.offsets())
}

fn keep_destination(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    changes_nothing: fn(InsertStridedSlice<'_>) -> bool,
) -> Option<()> {
    let dest = Some(rewriter.view(op)).filter(|&insert| changes_nothing(insert))?.dest().id();
    rewriter.replace_op(op, &[dest]);
    Some(())
}

fn insert_into_constant(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let insert = rewriter.view::<InsertStridedSlice>(op);
    let whole = insert.dest().constant()?.as_dense()?;
    let part = insert.value().constant()?.as_dense()?;
    let merged = constant_with_slice(whole, part, &insert.offsets(), !insert.dest().has_one_use())?;
    arith::Constant::builder(rewriter).value(merged).replace(op);
    Some(())
}
