//! The same elements under another shape.

use passlab_ir::{
    ANY_TENSOR, Attr, DYNAMIC, Folded, I64Array, INDEX, Op, OpDef, OpId, Pattern, Rewriter, Type, Value, Verified,
    ensure, ops, type_constraints,
};

use super::cast::{before_forgetting, cast_to, replace_by_cast};
use super::{Cast, DIALECT, Dim, FromElements, Splat, name_result, of_splat, shape};
use passlab_core::arith;
use passlab_core::elementwise::DYNAMIC_CONSTANT;
use passlab_core::indexing::{
    DYNAMIC_INDEX_LIST, IndexLists, Reassociation, Reshapes, make_constants_static, output_shape, statics_of,
    verify_output_shape,
};

type_constraints! {
    SIZES "1D tensor of signless integer or index values" =
        |ty| ty.is_tensor() && ty.rank() == Some(1) && ty.element_or_self().is_signless_integer_or_index();
}

pub(super) static RESHAPES: Reshapes = Reshapes { expand: &ExpandShape, collapse: &CollapseShape, cast: &Cast };

ops! {
    pub(super) OPS;

    /// Merges runs of dimensions.
    CollapseShape "tensor.collapse_shape" {
        operands: [src: ANY_TENSOR],
        results: [result: ANY_TENSOR],
        properties: [reassociation: IndexLists],
        traits: [PURE],
        format: "$src $reassociation attr-dict `:` type($src) `into` type($result)",
        result_names: name_result,
        verify: verify_collapse,
        folds: [undone, of_constant],
        patterns: [
            Pattern::new(
                "ComposeReassociativeReshapeOps<mlir::tensor::CollapseShapeOp, mlir::ReshapeOpKind::kCollapse>",
                |rewriter, op| RESHAPES.merge_same(rewriter, op),
            ),
            Pattern::new(
                "ComposeCollapseOfExpandOp<mlir::tensor::CollapseShapeOp, mlir::tensor::ExpandShapeOp, \
                 mlir::tensor::CastOp, mlir::tensor::DimOp, mlir::RankedTensorType>",
                |rewriter, op| RESHAPES.merge_collapse_of_expand(rewriter, op),
            ),
            Pattern::new("FoldReshapeWithSplat<mlir::tensor::CollapseShapeOp>", resize_splat),
            Pattern::new("FoldReshapeWithFromElements<mlir::tensor::CollapseShapeOp>", relist),
            Pattern::new("FoldCollapseOfCastOp", collapse_before_cast),
        ],
    }

    /// Splits dimensions into runs of several.
    ExpandShape "tensor.expand_shape" {
        operands: [src: ANY_TENSOR, output_shape: INDEX[*]],
        results: [result: ANY_TENSOR],
        properties: [reassociation: IndexLists, static_output_shape: I64Array],
        traits: [PURE],
        format: "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
                 attr-dict `:` type($src) `into` type($result)",
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_result,
        verify: verify_expand,
        folds: [undone, of_constant],
        patterns: [
            Pattern::new(
                "ComposeReassociativeReshapeOps<mlir::tensor::ExpandShapeOp, mlir::ReshapeOpKind::kExpand>",
                |rewriter, op| RESHAPES.merge_same(rewriter, op),
            ),
            Pattern::new(
                "ComposeExpandOfCollapseOp<mlir::tensor::ExpandShapeOp, mlir::tensor::CollapseShapeOp>",
                |rewriter, op| RESHAPES.merge_expand_of_collapse(rewriter, op),
            ),
            Pattern::new("ConvertToStaticExpandShape", expand_to_constant_sizes),
            Pattern::new("FoldReshapeWithSplat<mlir::tensor::ExpandShapeOp>", resize_splat),
            Pattern::new("FoldReshapeWithFromElements<mlir::tensor::ExpandShapeOp>", relist),
        ],
    }

    /// Gives a tensor the shape that another one lists.
    Reshape "tensor.reshape" {
        operands: [source: ANY_TENSOR, shape: SIZES],
        results: [result: ANY_TENSOR],
        traits: [PURE],
        format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        result_names: name_result,
        verify: verify_reshape,
        folds: [of_splat, reshape_of_reshape, to_own_shape],
    }
}

fn verify_collapse(collapse: CollapseShape<'_>) -> Verified {
    verify_types(collapse.op, collapse.src().ty(), collapse.result().ty())
}

fn verify_expand(expand: ExpandShape<'_>) -> Verified {
    verify_output_shape(expand.op)?;
    verify_types(expand.op, expand.result().ty(), expand.src().ty())
}

fn verify_types(op: Op<'_>, expanded: Type, collapsed: Type) -> Verified {
    ensure!(op, expanded.is_ranked_tensor() && collapsed.is_ranked_tensor(), "expected ranked tensors");
    Reassociation::verify(op, expanded, collapsed)?;
    let expected = Type::tensor(collapsed.shape().unwrap_or_default(), expanded.element_or_self());
    let is_same = expanded.element() == collapsed.element();
    ensure!(op, is_same, "expected collapsed type to be '{expected}', but got '{collapsed}'");
    Ok(())
}

fn verify_reshape(reshape: Reshape<'_>) -> Verified {
    let from = reshape.source().ty();
    let to = reshape.result().ty();
    let length = shape(reshape.shape())[0];
    let is_same = from.element() == to.element();
    ensure!(reshape, is_same, "element types of source and destination tensor types should be the same");
    let Some(rank) = to.rank() else { return Ok(()) };
    let counts_agree = from.element_count().zip(to.element_count()).is_none_or(|(from, to)| from == to);
    ensure!(reshape, counts_agree, "source and destination tensor should have the same number of elements");
    ensure!(
        reshape,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type"
    );
    ensure!(reshape, length == rank as i64, "length of shape operand differs from the result's tensor rank");
    Ok(())
}

fn undone(op: Op<'_>) -> Option<Value<'_>> {
    RESHAPES.original(op)
}

fn of_constant(op: Op<'_>) -> Option<Attr> {
    let dense = op.operand(0).constant()?.as_dense()?;
    let ty = op.result(0).ty();
    if !ty.has_static_shape() {
        return op.decline_by(&DYNAMIC_CONSTANT);
    }
    (ty.element_count() == Some(dense.count())).then(|| dense.reshaped(ty))
}

fn reshape_of_reshape(reshape: Reshape<'_>) -> Option<Folded> {
    let source = reshape.source().defined_by::<Reshape>()?.source();
    let counts = source.ty().element_count().zip(reshape.result().ty().element_count());
    (source != reshape.source() && counts.is_none_or(|(from, to)| from == to)).then(|| Folded::with_operand(0, source))
}

fn to_own_shape(reshape: Reshape<'_>) -> Option<Value<'_>> {
    let source = Some(reshape.source()).filter(|source| source.ty() == reshape.result().ty())?;
    if source.ty().rank()? <= 1 {
        return Some(source);
    }
    let is_own = |(index, (size, &own)): (i64, (Value<'_>, &i64))| match size.defined_by::<Dim>() {
        Some(dim) => dim.source() == source && dim.index().constant_i64() == Some(index),
        None => size.constant_i64() == Some(own),
    };
    (0..).zip(reshape.shape().defined_by::<FromElements>()?.elements().zip(shape(source))).all(is_own).then_some(source)
}

/// Makes the source anew under the result's shape, if it is a static one of the kind `def`.
fn remake(rewriter: &mut Rewriter<'_>, op: OpId, def: &'static OpDef) -> Option<()> {
    let source = rewriter.op(op).operand(0);
    let result = rewriter.op(op).result(0);
    let maker = source.defining_op().filter(|maker| maker.is(def))?;
    let operands = (source.ty().element_count()? == result.ty().element_count()?).then(|| maker.operands().ids())?;
    arith::replace_by(rewriter, op, def, &operands)
}

fn resize_splat(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    remake(rewriter, op, &Splat)
}

fn relist(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    remake(rewriter, op, &FromElements)
}

/// A cast that forgets sizes moves past the collapse.
fn collapse_before_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let collapse = rewriter.view::<CollapseShape>(op);
    let source = before_forgetting(collapse.src())?;
    let old = collapse.result().ty();
    let groups = Reassociation::of(collapse.op);
    let (source, ty) = (source.id(), old.with_shape(&groups.checked_collapse(collapse.op, shape(source))?));
    if ty == old {
        rewriter.set_operand(op, 0, source);
        return Some(());
    }
    let collapsed = RESHAPES.build_collapse(rewriter, source, &groups).result(ty).value();
    replace_by_cast(rewriter, op, collapsed)
}

/// Constant sizes become static, in each run whose total was static before a cast forgot it.
fn expand_to_constant_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let expand = rewriter.view::<ExpandShape>(op);
    let totals = shape(before_forgetting(expand.src())?);
    let groups = Reassociation::of(expand.op);
    let mut sizes = output_shape(expand.op);
    let mut has_changed = false;
    for (size, &known) in sizes.iter_mut().zip(shape(expand.result())).filter(|&(_, &known)| known != DYNAMIC) {
        *size = Attr::index(known).into();
    }
    for (group, _) in groups.groups.iter().zip(totals).filter(|&(_, &total)| total != DYNAMIC) {
        has_changed |= make_constants_static(rewriter, &mut sizes[group.clone()], |size| size >= 0);
    }
    let source = expand.src().id();
    let expanded = has_changed.then(|| statics_of(&sizes))?;
    let from = expand.src().ty().with_shape(&groups.checked_collapse(expand.op, &expanded)?);
    let to = expand.result().ty().with_shape(&expanded);
    let source = cast_to(rewriter, source, from);
    let expanded = RESHAPES.build_expand(rewriter, source, &groups, &sizes).result(to).value();
    replace_by_cast(rewriter, op, expanded)
}
