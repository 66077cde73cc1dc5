//! Patterns that carry a `linalg.fill` past the ops that only move its elements, and those of `linalg.copy`.

use passlab_ir::{
    AffineExpr, AffineMap, Attr, Body, DYNAMIC, FoldResult, OpId, Pattern, Rewriter, Value, ValueId, ValueIds, require,
};

use super::named::build_unary;
use super::structured::{rules, shape_of};
use super::{CopyOp, Fill, Pack, TypeFn};
use crate::tensor::{self, CollapseShape, Concat, ExpandShape, Extract, InsertSlice, Pad};
use passlab_core::indexing::{Slice, known, mixed, statics_of};
use passlab_loops::affine::composed_apply;

pub static FILL_PATTERNS: &[Pattern] = rules::with_shared_patterns![
    Pattern::new("FoldConcatsOfFill", concat_of_fills).rooted_at(&Concat),
    Pattern::new("FoldFillWithTensorExtract", element_of_fill).rooted_at(&Extract),
    Pattern::new("FoldFillWithPad", pad_of_fill).rooted_at(&Pad),
    Pattern::new("FoldFillWithTensorReshape<mlir::tensor::CollapseShapeOp>", reshape_of_fill).rooted_at(&CollapseShape),
    Pattern::new("FoldFillWithTensorReshape<mlir::tensor::ExpandShapeOp>", reshape_of_fill).rooted_at(&ExpandShape),
    Pattern::new("FoldInsertPadIntoFill", insert_pad_into_fill).rooted_at(&InsertSlice),
];

pub static COPY_PATTERNS: &[Pattern] = rules::with_shared_patterns![
    Pattern::new("FoldFillWithCopy", copy_with_fill),
    Pattern::new("EraseSelfCopy", copy_to_itself),
];

/// The patterns by which another op of the dialect takes in the fill that it reads.
pub static FILL_CONSUMER_PATTERNS: &[Pattern] = &[
    Pattern::new("FoldFillWithCopy", copy_with_fill).rooted_at(&CopyOp),
    Pattern::new("FoldFillWithPack", pack_of_fill).rooted_at(&Pack),
    Pattern::new("FoldFillWithTranspose", rearrangement_of_fill).rooted_at(&super::Transpose),
];

/// The scalar and the init of the fill that gives a tensor.
fn filling(tensor: Value<'_>) -> Option<(ValueId, ValueId)> {
    let fill = tensor.defined_by::<Fill>()?;
    Some((fill.operand(0).id(), fill.operand(1).id()))
}

fn replace_with_fill(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId, init: ValueId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let filled = build_unary(rewriter, &Fill, value, init).value();
    let result = tensor::cast_unless_same(rewriter, filled, ty);
    rewriter.replace_op(op, &[result]);
    Some(())
}

/// For an op that rearranges its first operand into its second.
pub fn rearrangement_of_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (value, _) = filling(rewriter.op(op).operand(0))?;
    let init = rewriter.op(op).operand(1);
    let keeps_type = init.ty().element() == Some(rewriter.value(value).ty());
    let init = init.id();
    keeps_type.then(|| replace_with_fill(rewriter, op, value, init))?
}

pub fn pack_of_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pack = rewriter.view::<Pack>(op);
    let (value, _) = filling(pack.source())?;
    let is_uniform = pack.padding_value().is_none_or(|padding| is_same_scalar(rewriter, padding.id(), value));
    (is_uniform && pack.dest().has_one_use()).then(|| rearrangement_of_fill(rewriter, op))?
}

fn is_same_scalar(body: &Body, left: ValueId, right: ValueId) -> bool {
    left == right || body.value(left).constant().is_some_and(|value| body.value(right).constant() == Some(value))
}

fn copy_with_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rearrangement_of_fill(rewriter, op).or_else(|| {
        let copy = rewriter.view::<CopyOp>(op);
        let (_, init) = filling(copy.operand(1))?;
        let input = copy.operand(0).id();
        match copy.conversion() {
            TypeFn::Signed => drop(build_unary(rewriter, &CopyOp, input, init).replace(op)),
            TypeFn::Unsigned => rewriter.set_operand(op, 1, init),
        }
        Some(())
    })
}

fn copy_to_itself(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let copy = rewriter.view::<CopyOp>(op);
    let same = copy.inputs().ids();
    let results = copy.results().len();
    (same == copy.outputs().ids()).then(|| rewriter.replace_op(op, &same[..results]))
}

fn element_of_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    filling(rewriter.op(op).operand(0)).map(|(value, _)| rewriter.replace_op(op, &[value]))
}

fn reshape_of_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op);
    let (value, init) = filling(old.operand(0))?;
    let sizes = old.operands().slice(1..).ids();
    let ty = old.result(0).ty();
    let init = rewriter.build_like(op).operand(init).operands(&sizes).result(ty).value();
    replace_with_fill(rewriter, op, value, init)
}

fn concat_of_fills(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let concat = rewriter.view::<Concat>(op);
    let (values, inits): (ValueIds, ValueIds) = concat.operands().map(filling).collect::<Option<_>>()?;
    let &value = values.first()?;
    let ty = concat.result().ty();
    require!(values.iter().all(|&other| is_same_scalar(rewriter, other, value)), "the fills are of different values");
    let init = rewriter.build_like(op).operands(&inits).result(ty).value();
    replace_with_fill(rewriter, op, value, init)
}

fn sum(rewriter: &mut Rewriter<'_>, terms: &[FoldResult], variable: fn(u32) -> AffineExpr) -> FoldResult {
    let sum = (0..terms.len() as u32).map(variable).fold(AffineExpr::constant(0), |sum, term| sum + term);
    composed_apply(rewriter, &AffineMap::infer(vec![sum]), terms)
}

fn pad_of_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pad = rewriter.view::<Pad>(op);
    let (value, _) =
        filling(pad.source()).filter(|&(value, _)| tensor::uniform_padding(pad).map(Value::id) == Some(value))?;
    let low = mixed(pad.static_low(), pad.low());
    let high = mixed(pad.static_high(), pad.high());
    let source = pad.source().id();
    let ty = pad.result().ty();
    let sizes = shape_of(ty).iter().enumerate().map(|(dim, &size)| match size {
        DYNAMIC => {
            let inner = tensor::size_of(rewriter, source, dim);
            sum(rewriter, &[inner, low[dim], high[dim]], AffineExpr::dim)
        }
        _ => Attr::index(size).into(),
    });
    let sizes: Vec<_> = sizes.collect();
    let init = tensor::empty(rewriter, &sizes, ty.element_or_self());
    replace_with_fill(rewriter, op, value, init)
}

/// Padding that lands on elements which a fill has given the same value need not be inserted.
fn insert_pad_into_fill(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let keeps_rank = |insert: InsertSlice<'_>| insert.source().ty().rank() == insert.dest().ty().rank();
    let insert = Some(rewriter.view::<InsertSlice>(op)).filter(|&insert| keeps_rank(insert))?;
    let pad = insert.source().defined_by::<Pad>()?;
    let mut slice = Slice::of(*insert);
    let mut base = insert.dest();
    for _ in 0..rewriter.op_capacity() {
        let Some(earlier) = base.defined_by::<InsertSlice>() else { break };
        require!(
            keeps_rank(earlier) && are_disjoint(&Slice::of(*earlier), &slice),
            "an earlier slice may overlap this one, or drops a dimension"
        );
        base = earlier.dest();
    }
    require!(tensor::uniform_padding(pad)?.id() == filling(base)?.0, "the padding is not the value of the fill");
    let source = pad.source().id();
    let dest = insert.dest().id();
    let low = mixed(pad.static_low(), pad.low());
    let is_unit = |(&stride, &low)| known(rewriter, stride) == Some(1) || known(rewriter, low) == Some(0);
    require!(slice.strides.iter().zip(&low).all(is_unit), "the slice has a stride other than 1");
    for (offset, low) in slice.offsets.iter_mut().zip(low) {
        *offset = sum(rewriter, &[low, *offset], AffineExpr::symbol);
    }
    slice.sizes = (0..slice.sizes.len()).map(|dim| tensor::size_of(rewriter, source, dim)).collect();
    slice.add_to(rewriter.build(&InsertSlice).operand(source).operand(dest)).replace(op);
    Some(())
}

/// Whether two slices lie apart along some dimension where both are static.
fn are_disjoint(first: &Slice, second: &Slice) -> bool {
    let span = |slice: &Slice, dim: usize| {
        let numbers = statics_of(&[slice.offsets[dim], slice.sizes[dim], slice.strides[dim]]);
        let [start, size, stride] = [0, 1, 2].map(|index| i128::from(numbers[index]));
        (!numbers.contains(&DYNAMIC) && stride > 0).then_some((start, start + (size - 1) * stride))
    };
    (0..first.offsets.len())
        .any(|dim| span(first, dim).zip(span(second, dim)).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0))
}
