//! Patterns by which any rearrangement of empty tensors is an empty tensor.

use passlab_core::indexing::Slice;
use passlab_core::indexing::values_of;
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{OpId, Pattern, Rewriter, require};

use crate::tensor::{self, CollapseShape, Concat, Empty, ExpandShape, ExtractSlice};

pub static FOLD_TENSOR_EMPTY: &[Pattern] = &[
    Pattern::new("FoldEmptyTensorWithExtractSliceOp", slice_of_empty).rooted_at(&ExtractSlice),
    Pattern::new("FoldEmptyTensorWithReshapeOp", reshape_of_empty).rooted_at(&ExpandShape),
    Pattern::new("FoldEmptyTensorWithReshapeOp", reshape_of_empty).rooted_at(&CollapseShape),
    Pattern::new("FoldConcatsOfEmpty", concat_of_empties).rooted_at(&Concat),
];

/// The same, but for an empty tensor that has other uses.
pub static FOLD_SINGLE_USE_EMPTY: &[Pattern] = &[
    Pattern::new("FoldEmptyTensorWithExtractSliceOp", |rewriter, op| if_sole_user(rewriter, op, slice_of_empty))
        .rooted_at(&ExtractSlice),
    Pattern::new("FoldEmptyTensorWithReshapeOp", |rewriter, op| if_sole_user(rewriter, op, reshape_of_empty))
        .rooted_at(&ExpandShape),
    Pattern::new("FoldEmptyTensorWithReshapeOp", |rewriter, op| if_sole_user(rewriter, op, reshape_of_empty))
        .rooted_at(&CollapseShape),
    Pattern::new("FoldConcatsOfEmpty", concat_of_empties).rooted_at(&Concat),
];

fn if_sole_user(rewriter: &mut Rewriter<'_>, op: OpId, fold: fn(&mut Rewriter<'_>, OpId) -> Option<()>) -> Option<()> {
    require!(rewriter.op(op).operand(0).has_one_use(), "the source has other uses");
    fold(rewriter, op)
}

fn slice_of_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractSlice>(id);
    op.source().defined_by::<Empty>()?;
    let sizes = values_of(&Slice::of(*op).sizes);
    let ty = op.result().ty();
    Empty::builder(rewriter).dynamic_sizes(&sizes).result(ty).replace(id);
    Some(())
}

fn replace_by_empty(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let sizes = reify(rewriter, op)?.pop()?;
    let empty = tensor::empty_as(rewriter, &sizes, ty);
    let value = tensor::cast_unless_same(rewriter, empty, ty);
    rewriter.replace_op(op, &[value]);
    Some(())
}

fn reshape_of_empty(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rewriter.op(op).operand(0).defined_by::<Empty>()?;
    replace_by_empty(rewriter, op)
}

fn concat_of_empties(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    require!(rewriter.op(op).operands().all(|input| input.defined_by::<Empty>().is_some()), "an input is not empty");
    replace_by_empty(rewriter, op)
}
