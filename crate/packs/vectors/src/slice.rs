//! Lowers strided slices to moves of rows, and those of one dimension to shuffles. Strides are always 1.

use passlab_ir::{OpId, Pattern, Rewriter, ValueId, require};
use passlab_structured::vector::shape::{Dim, dims, is_scalable, rank, sizes, vector_of};
use passlab_structured::vector::{ExtractStridedSlice, InsertStridedSlice};

use crate::build::{VectorBuilder, replace, rows};
use crate::unroll::spread_zero;

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("DecomposeDifferentRankInsertStridedSlice", insert_into_part).rooted_at(&InsertStridedSlice),
    Pattern::new("DecomposeNDExtractStridedSlice", extract_by_rows).rooted_at(&ExtractStridedSlice),
    Pattern::new("ConvertSameRankInsertStridedSliceIntoShuffle", insert_by_rows).rooted_at(&InsertStridedSlice),
    Pattern::new("Convert1DExtractStridedSliceIntoShuffle", extract_by_shuffle).rooted_at(&ExtractStridedSlice),
    Pattern::new("Convert1DExtractStridedSliceIntoExtractInsertChain", extract_one_by_one)
        .rooted_at(&ExtractStridedSlice),
];

pub(crate) fn extract_slice(rewriter: &mut Rewriter<'_>, source: ValueId, offsets: &[i64], sizes: &[i64]) -> ValueId {
    let whole = rewriter.type_of(source);
    let mut shape = dims(whole);
    shape.iter_mut().zip(sizes).for_each(|(dim, &size)| *dim = Dim { size, ..*dim });
    let slice = ExtractStridedSlice::builder(rewriter).source(source).offsets(offsets.into()).sizes(sizes.into());
    slice.strides(vec![1; sizes.len()]).result(vector_of(&shape, whole.element_or_self())).create_value()
}

pub(crate) fn insert_slice(rewriter: &mut Rewriter<'_>, part: ValueId, dest: ValueId, offsets: &[i64]) -> ValueId {
    let strides = vec![1; rank(rewriter.type_of(part))];
    InsertStridedSlice::builder(rewriter).value(part).dest(dest).offsets(offsets.into()).strides(strides).create_value()
}

fn insert_into_part(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let insert = rewriter.view::<InsertStridedSlice>(op);
    let value = insert.value().id();
    let dest = insert.dest().id();
    let offsets = insert.offsets();
    let (outer, inner) = offsets.split_at(rank(insert.dest().ty()) - rank(insert.value().ty()));
    require!(!outer.is_empty(), "the vectors have the same rank");
    let part = rewriter.extract(dest, outer);
    let part = insert_slice(rewriter, value, part, inner);
    let result = rewriter.insert(part, dest, outer);
    replace(rewriter, op, result)
}

fn insert_by_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let insert = rewriter.view::<InsertStridedSlice>(op);
    let value = insert.value().id();
    let dest = insert.dest().id();
    let from = insert.value().ty();
    let to = insert.dest().ty();
    let offsets = insert.offsets();
    require!(rank(from) == rank(to), "the vectors differ in rank");
    let (&first, inner) = offsets.split_first()?;
    let inserted = rows(from)?;
    if inner.is_empty() {
        let lanes = rows(to)?;
        let widened: Vec<_> = lanes.clone().map(|lane| if inserted.contains(&lane) { lane } else { 0 }).collect();
        let pick = |lane: i64| if inserted.contains(&(lane - first)) { lane - first } else { sizes(to)[0] + lane };
        let wide = rewriter.shuffle(value, value, &widened);
        let result = rewriter.shuffle(wide, dest, &lanes.map(pick).collect::<Vec<_>>());
        return replace(rewriter, op, result);
    }
    let mut result = dest;
    for index in inserted {
        let part = rewriter.extract(value, &[index]);
        let old = rewriter.extract(dest, &[first + index]);
        let new = insert_slice(rewriter, part, old, inner);
        result = rewriter.insert(new, result, &[first + index]);
    }
    replace(rewriter, op, result)
}

fn extract_by_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<ExtractStridedSlice>(op);
    let source = extract.source().id();
    let ty = extract.result().ty();
    let offsets = extract.offsets();
    let sizes = extract.sizes();
    require!(offsets.len() > 1, "the slice is along one dimension");
    let rows = rows(ty)?;
    let mut result = spread_zero(rewriter, ty);
    for index in rows {
        let row = rewriter.extract(source, &[offsets[0] + index]);
        let part = extract_slice(rewriter, row, &offsets[1..], &sizes[1..]);
        result = rewriter.insert(part, result, &[index]);
    }
    replace(rewriter, op, result)
}

/// The source of a slice along the first dimension alone, and the rows that it takes.
fn leading_rows(rewriter: &Rewriter<'_>, op: OpId) -> Option<(ValueId, Vec<i64>)> {
    let extract = rewriter.view::<ExtractStridedSlice>(op);
    let offsets = extract.offsets();
    require!(offsets.len() == 1, "the slice is along several dimensions");
    Some((extract.source().id(), rows(extract.result().ty())?.map(|index| offsets[0] + index).collect()))
}

fn extract_by_shuffle(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (source, rows) = leading_rows(rewriter, op)?;
    require!(!is_scalable(rewriter.type_of(source)), "the vector is scalable");
    let result = rewriter.shuffle(source, source, &rows);
    replace(rewriter, op, result)
}

fn extract_one_by_one(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (source, rows) = leading_rows(rewriter, op)?;
    let parts: Vec<_> = rows.into_iter().map(|row| rewriter.extract(source, &[row])).collect();
    let ty = rewriter.op(op).result(0).ty();
    let mut result = rewriter.zero(ty);
    for (index, part) in (0..).zip(parts) {
        result = rewriter.insert(part, result, &[index]);
    }
    replace(rewriter, op, result)
}
