//! Merging slices with each other, and with the reshapes that only add or drop dimensions of size 1.

use passlab_core::indexing::{Slice, all_known_as, dropped_dimensions, statics_of};
use passlab_core::memref::without_dropped;
use passlab_ir::{AffineExpr, AffineMap, Op, OpId, Pattern, Rewriter, Value, ValueId, require};
use passlab_loops::affine::composed_apply;
use passlab_structured::tensor::{
    CollapseShape, ExpandShape, ExtractSlice, InsertSlice, ParallelInsertSlice, build_extract_slice,
};

pub static MERGE_SLICES: &[Pattern] = &[
    Pattern::new("MergeConsecutiveExtractSlice", slice_of_slice).rooted_at(&ExtractSlice),
    Pattern::new("MergeConsecutiveInsertSlice", insertion_of_insertion).rooted_at(&InsertSlice),
    Pattern::new("MergeConsecutiveInsertSlice", insertion_of_insertion).rooted_at(&ParallelInsertSlice),
];

pub static DROP_RANK_EXPANSION: &[Pattern] = &[
    Pattern::new("DropRedundantRankExpansionOnExtractSliceOfInsertSlice", slice_of_widened).rooted_at(&ExtractSlice),
    Pattern::new("DropRedundantRankExpansionOnInsertSliceOfExtractSlice", insertion_of_narrowed)
        .rooted_at(&InsertSlice),
];

pub static FOLD_RESHAPES: &[Pattern] = &[
    Pattern::new("FoldExpandOfRankReducingExtract", expansion_of_slice).rooted_at(&ExpandShape),
    Pattern::new("FoldUnPaddingCollapseIntoExtract", collapse_of_slice).rooted_at(&CollapseShape),
    Pattern::new("FoldInsertOfRankReducingInsert", insertion_of_collapse).rooted_at(&InsertSlice),
    Pattern::new("FoldInsertOfRankReducingInsert", insertion_of_collapse).rooted_at(&ParallelInsertSlice),
    Pattern::new("FoldPaddingExpandIntoInsert", insertion_of_expansion).rooted_at(&InsertSlice),
    Pattern::new("FoldPaddingExpandIntoInsert", insertion_of_expansion).rooted_at(&ParallelInsertSlice),
];

fn sizes(op: Op<'_>) -> Vec<i64> {
    statics_of(&Slice::of(op).sizes)
}

/// The dimensions of a slice that its own tensor lacks. Where there is a choice, they are the first of size 1.
fn dropped(op: Op<'_>, part: Value<'_>) -> Option<Vec<bool>> {
    let reversed = |sizes: &[i64]| sizes.iter().rev().copied().collect::<Vec<_>>();
    let mut dropped = dropped_dimensions(&reversed(&sizes(op)), &reversed(part.ty().shape()?))?;
    dropped.reverse();
    Some(dropped)
}

fn only_lacks_units(reduced: Value<'_>, full: Value<'_>) -> bool {
    let shapes = full.ty().shape().zip(reduced.ty().shape());
    shapes.is_some_and(|(full, reduced)| dropped_dimensions(full, reduced).is_some())
}

/// Whether a slice op covers all of `whole`.
fn covers(op: Op<'_>, whole: Value<'_>) -> bool {
    whole.ty().shape().is_some_and(|shape| Slice::of(op).is_all_of(op.body(), shape))
}

fn replace_by_slice(rewriter: &mut Rewriter<'_>, op: OpId, source: ValueId, slice: &Slice) -> Option<()> {
    let shape = rewriter.op(op).result(0).ty().shape()?;
    build_extract_slice(rewriter, source, slice, shape).replace(op);
    Some(())
}

fn slice_of_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = rewriter.op(id).operand(0).defined_by::<ExtractSlice>().filter(|outer| outer.id() != id)?;
    let dropped = dropped(outer.op, outer.result())?;
    let source = outer.source().id();
    let mut merged = Slice::of(outer.op);
    let inner = Slice::of(rewriter.op(id));
    let [first, second, third] = [0, 1, 2].map(AffineExpr::symbol);
    let product = AffineMap::new(0, 2, vec![first.clone() * second.clone()]);
    let place = AffineMap::new(0, 3, vec![first * second + third]);
    for (own, at) in without_dropped(0..dropped.len(), &dropped).into_iter().enumerate() {
        let stride = merged.strides[at];
        merged.offsets[at] = composed_apply(rewriter, &place, &[inner.offsets[own], stride, merged.offsets[at]]);
        merged.sizes[at] = inner.sizes[own];
        merged.strides[at] = composed_apply(rewriter, &product, &[inner.strides[own], stride]);
    }
    replace_by_slice(rewriter, id, source, &merged)
}

/// Gives an insertion another source, if its sizes allow that.
fn insert_instead(rewriter: &mut Rewriter<'_>, id: OpId, source: ValueId) -> Option<()> {
    dropped(rewriter.op(id), rewriter.value(source))?;
    rewriter.set_operand(id, 0, source);
    Some(())
}

fn insertion_of_insertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let inner = rewriter.op(id).operand(0).defined_by::<InsertSlice>().filter(|inner| inner.id() != id)?;
    let is_dense = |op| all_known_as(rewriter, &Slice::of(op).strides, 1);
    require!(is_dense(inner.op) && is_dense(rewriter.op(id)), "a stride is not 1");
    let is_whole = inner.dest().ty().has_static_shape() && only_lacks_units(inner.source(), inner.dest());
    require!(is_whole, "the first insertion may leave a part of its destination");
    insert_instead(rewriter, id, inner.source().id())
}

fn slice_of_widened(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let widening = op.operand(0).defined_by::<InsertSlice>().filter(|it| it.result().has_one_use())?;
    require!(covers(widening.op, widening.dest()), "the insertion does more than add dimensions");
    let added = dropped(widening.op, widening.source())?;
    let removed = dropped(op, op.result(0))?;
    require!(
        added.iter().zip(removed).all(|(&is_added, is_removed)| !is_added || is_removed),
        "an added dimension stays"
    );
    let Slice { offsets, sizes, strides } = Slice::of(op);
    let [offsets, sizes, strides] = [offsets, sizes, strides].map(|list| without_dropped(list, &added));
    let source = widening.source().id();
    let widening = widening.id();
    replace_by_slice(rewriter, id, source, &Slice { offsets, sizes, strides })?;
    rewriter.erase_op(widening);
    Some(())
}

fn insertion_of_narrowed(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let narrowing = op.operand(0).defined_by::<ExtractSlice>().filter(|it| it.result().has_one_use())?;
    require!(covers(op, op.operand(1)), "the insertion does more than add dimensions");
    dropped(narrowing.op, op.result(0))?;
    let unused = narrowing.id();
    replace_by_slice(rewriter, id, narrowing.source().id(), &Slice::of(narrowing.op))?;
    rewriter.erase_op(unused);
    Some(())
}

fn expansion_of_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let slice = op.operand(0).defined_by::<ExtractSlice>()?;
    require!(op.result(0).ty().shape()? == sizes(slice.op), "the expansion does not undo what the slice drops");
    replace_by_slice(rewriter, id, slice.source().id(), &Slice::of(slice.op))
}

fn collapse_of_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let slice = op.operand(0).defined_by::<ExtractSlice>().filter(|slice| slice.result().has_one_use())?;
    require!(only_lacks_units(op.result(0), op.operand(0)), "the collapse joins dimensions of other sizes than 1");
    replace_by_slice(rewriter, id, slice.source().id(), &Slice::of(slice.op))
}

fn insertion_of_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = rewriter.op(id).operand(0).result_of(&CollapseShape)?.operand(0);
    require!(source.ty().shape()? == sizes(rewriter.op(id)), "the insertion does not undo the collapse");
    insert_instead(rewriter, id, source.id())
}

fn insertion_of_expansion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let expansion = rewriter.op(id).operand(0).result_of(&ExpandShape)?;
    require!(only_lacks_units(expansion.operand(0), expansion.result(0)), "the expansion splits a dimension");
    insert_instead(rewriter, id, expansion.operand(0).id())
}
