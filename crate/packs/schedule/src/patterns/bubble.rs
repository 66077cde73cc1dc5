//! Taking a slice ahead of a reshape, where it is a slice of the reshape's source too.

use std::ops::Range;

use passlab_core::arith;
use passlab_core::indexing::{Reassociation, Slice, all_known_as, known, output_shape, statics_of, values_of};
use passlab_ir::{
    AffineExpr, AffineMap, Body, DYNAMIC, FoldResult, Op, OpId, Pattern, Rewriter, Type, ValueIds, require,
};
use passlab_loops::affine::{LinearizeIndex, composed_apply};
use passlab_structured::tensor::{self, CollapseShape, ExpandShape, ExtractSlice};

use crate::structured::number;

pub static BUBBLE_UP_SLICE: &[Pattern] = &[
    Pattern::new("BubbleUpExtractSliceThroughExpandShape", through_expansion).rooted_at(&ExtractSlice),
    Pattern::new("BubbleUpExtractSliceThroughCollapseShape", through_collapse).rooted_at(&ExtractSlice),
];

fn dense_slice(op: Op<'_>) -> Option<Slice> {
    let slice = Slice::of(op);
    require!(all_known_as(op.body(), &slice.strides, 1), "a stride is not 1");
    require!(op.result(0).ty().rank() == Some(slice.sizes.len()), "the slice drops a dimension");
    Some(slice)
}

fn through_expansion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let expansion = rewriter.op(id).operand(0).result_of(&ExpandShape)?;
    let slice = dense_slice(rewriter.op(id))?;
    let groups = Reassociation::of(expansion);
    let shape = output_shape(expansion);
    let source = expansion.operand(0).id();
    let is_one = |&at: &usize| known(rewriter, slice.sizes[at]) == Some(1);
    let is_whole = |at: usize| {
        let size = known(rewriter, slice.sizes[at]);
        let is_as_long = slice.sizes[at] == shape[at] || (size.is_some() && size == known(rewriter, shape[at]));
        is_as_long && known(rewriter, slice.offsets[at]) == Some(0)
    };
    let is_contiguous = |group: &Range<usize>| group.clone().skip_while(is_one).skip(1).all(is_whole);
    require!(groups.groups.iter().all(is_contiguous), "the slice has gaps in the source");

    let product = AffineMap::new(2, 0, vec![AffineExpr::dim(0) * AffineExpr::dim(1)]);
    let mut flat = tensor::leading_slice(vec![number(1); groups.groups.len()]);
    for (at, group) in groups.groups.iter().enumerate() {
        for &size in &slice.sizes[group.clone()] {
            flat.sizes[at] = composed_apply(rewriter, &product, &[flat.sizes[at], size]);
        }
        let offsets = slice.offsets[group.clone()].iter();
        let offsets: ValueIds = offsets.map(|&offset| arith::value_of(rewriter, offset, Type::INDEX)).collect();
        let basis = &shape[group.clone()];
        flat.offsets[at] = LinearizeIndex::builder(rewriter)
            .multi_index(&offsets)
            .dynamic_basis(&values_of(basis))
            .static_basis(&statics_of(basis))
            .disjoint(true)
            .create_value()
            .into();
    }
    let ty = rewriter.op(id).result(0).ty();
    let part = tensor::build_extract_slice(rewriter, source, &flat, &statics_of(&flat.sizes)).value();
    let wanted = rewriter.value(part).ty().with_shape(&groups.collapse(ty.shape()?));
    let part = tensor::cast_unless_same(rewriter, part, wanted);
    let expanded = tensor::expand(rewriter, part, &groups, &slice.sizes);
    rewriter.replace_op(id, &[expanded]);
    Some(())
}

/// The offset and the size along each of some dimensions, for a run of their elements that is a box.
fn as_box(body: &Body, shape: &[i64], offset: FoldResult, size: FoldResult) -> Option<Vec<[FoldResult; 2]>> {
    let mut parts = vec![[number(0), number(1)]; shape.len()];
    let Some((mut offset, mut size)) = known(body, offset).zip(known(body, size)).filter(|_| !shape.contains(&DYNAMIC))
    else {
        let mut long = (0..shape.len()).filter(|&at| shape[at] != 1);
        let only = long.next().filter(|_| long.next().is_none())?;
        parts[only] = [offset, size];
        return Some(parts);
    };
    let mut is_cut = false;
    for (part, &extent) in parts.iter_mut().zip(shape).rev() {
        let start = offset.checked_rem(extent)?;
        let taken = size.min(extent);
        // mlir-opt also declines a run that ends where its dimension does.
        let fits = if size < extent { is_cut || start + size < extent } else { start == 0 && size % extent == 0 };
        require!(fits, "the slice is no box in the source");
        *part = [number(start), number(taken)];
        is_cut |= size < extent;
        offset /= extent;
        size = if size < extent { 1 } else { size / extent };
    }
    Some(parts)
}

fn through_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let collapse = rewriter.op(id).operand(0).result_of(&CollapseShape)?;
    let slice = dense_slice(rewriter.op(id))?;
    let groups = Reassociation::of(collapse);
    let shape = collapse.operand(0).ty().shape()?;
    let source = collapse.operand(0).id();
    let mut wide = tensor::leading_slice(vec![number(1); shape.len()]);
    for (at, group) in groups.groups.iter().enumerate() {
        let parts = as_box(rewriter, &shape[group.clone()], slice.offsets[at], slice.sizes[at])?;
        for (at, part) in group.clone().zip(parts) {
            [wide.offsets[at], wide.sizes[at]] = part;
        }
    }
    let part = tensor::build_extract_slice(rewriter, source, &wide, &statics_of(&wide.sizes)).value();
    let collapsed = tensor::collapse(rewriter, part, &groups);
    let value = tensor::cast_unless_same(rewriter, collapsed, rewriter.op(id).result(0).ty());
    rewriter.replace_op(id, &[value]);
    Some(())
}
