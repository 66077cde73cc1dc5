//! Views that split dimensions or merge them.

use passlab_interfaces::alias::ViewLike;
use passlab_ir::{
    Attr, DYNAMIC, I64Array, INDEX, Op, OpBuilder, OpId, Pattern, Rewriter, Type, Value, ValueId, Verified, ensure,
    ops, require,
};

use super::cast::CONTRADICTING_CAST;
use super::constraints::{STRIDED, shape_of};
use super::layout::{may_equal, product};
use super::{Cast, DIALECT, Layout, are_cast_compatible, more_static_source, replace_with_cast};
use crate::indexing::{
    self, DYNAMIC_INDEX_LIST, IndexLists, Reassociation, Reshapes, make_constants_static, statics_of,
};

ops! {
    pub(super) REASSOCIATE_OPS;

    /// A view with each dimension split into a run of dimensions.
    ExpandShape "memref.expand_shape" {
        operands: [source: STRIDED, output_shape: INDEX[*]],
        results: [result: STRIDED],
        properties: [reassociation: IndexLists, static_output_shape: I64Array],
        traits: [PURE],
        format: "$source $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
                 attr-dict `:` type($source) `into` type($result)",
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_expansion,
        verify: verify_expansion,
        folds: [reshape_back],
        patterns: [
            Pattern::new(
                "ComposeReassociativeReshapeOps<mlir::memref::ExpandShapeOp, mlir::ReshapeOpKind::kExpand>",
                |rewriter, op| RESHAPES.merge_same(rewriter, op),
            ),
            Pattern::new(
                "ComposeExpandOfCollapseOp<mlir::memref::ExpandShapeOp, mlir::memref::CollapseShapeOp>",
                |rewriter, op| RESHAPES.merge_expand_of_collapse(rewriter, op),
            ),
            Pattern::new("ExpandShapeOpMemRefCastFolder", expansion_of_cast),
        ],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// A view with each run of dimensions merged into one.
    CollapseShape "memref.collapse_shape" {
        operands: [source: STRIDED],
        results: [result: STRIDED],
        properties: [reassociation: IndexLists],
        traits: [PURE],
        format: "$source $reassociation attr-dict `:` type($source) `into` type($result)",
        result_names: name_collapse,
        verify: verify_collapse,
        folds: [reshape_back],
        patterns: [
            Pattern::new(
                "ComposeReassociativeReshapeOps<mlir::memref::CollapseShapeOp, mlir::ReshapeOpKind::kCollapse>",
                |rewriter, op| RESHAPES.merge_same(rewriter, op),
            ),
            Pattern::new(
                "ComposeCollapseOfExpandOp<mlir::memref::CollapseShapeOp, mlir::memref::ExpandShapeOp, \
                 mlir::memref::CastOp, mlir::memref::DimOp, mlir::MemRefType>",
                |rewriter, op| RESHAPES.merge_collapse_of_expand(rewriter, op),
            ),
            Pattern::new("CollapseShapeOpMemRefCastFolder", collapse_of_cast),
        ],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }
}

super::result_names!(name_expansion "expand_shape", name_collapse "collapse_shape");

static RESHAPES: Reshapes = Reshapes { expand: &ExpandShape, collapse: &CollapseShape, cast: &Cast };

fn plain(source: Type, shape: &[i64]) -> Type {
    Type::memref(shape, source.element_or_self(), None, source.memory_space())
}

pub fn expanded_type(source: Type, shape: &[i64], groups: &Reassociation) -> Option<Type> {
    if source.has_identity_layout() {
        return Some(plain(source, shape));
    }
    let Layout { offset, strides: outer } = Layout::of(source)?;
    let mut strides = vec![1; shape.len()];
    for (group, mut stride) in groups.groups.iter().zip(outer) {
        for index in group.clone().rev() {
            strides[index] = stride;
            stride = product(stride, shape[index]);
        }
    }
    Some(Layout { offset, strides }.memref(shape, source))
}

/// `None` if the elements of a group are known not to be evenly spaced.
pub fn collapsed_type(source: Type, groups: &Reassociation) -> Option<Type> {
    let sizes = source.shape()?;
    let shape = groups.collapse(sizes);
    if source.has_identity_layout() {
        return Some(plain(source, &shape));
    }
    let Layout { offset, strides: inner } = Layout::of(source)?;
    let mut strides = Vec::new();
    for group in &groups.groups {
        // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
        let last = group.clone().rev().find(|&index| sizes[index] != 1).unwrap_or(group.start);
        let mut stride = if sizes[last] != DYNAMIC || last == group.start { inner[last] } else { DYNAMIC };
        strides.push(stride);
        for index in (group.start + 1..group.end).rev() {
            stride = product(stride, sizes[index]);
            require!(
                sizes[index - 1] == 1 || may_equal(stride, inner[index - 1]),
                "the dimensions to collapse are not contiguous"
            );
        }
    }
    Some(Layout { offset, strides }.memref(&shape, source))
}

fn verify_groups(op: Op<'_>, collapsed: &[i64], expanded: &[i64]) -> Verified {
    let lists = op.attr("reassociation").and_then(Attr::as_array).unwrap_or_default();
    let found = lists.len();
    let wanted = collapsed.len();
    let mut next = 0;
    ensure!(op, found == wanted, "invalid number of reassociation groups: found {found}, expected {wanted}");
    for (dimension, (list, &size)) in lists.iter().filter_map(|list| list.as_array()).zip(collapsed).enumerate() {
        let start = next;
        ensure!(op, !list.is_empty(), "reassociation indices must not be empty");
        for index in list {
            ensure!(op, index.as_i64() == Some(next as i64), "reassociation indices must be contiguous");
            ensure!(op, next < expanded.len(), "reassociation index {next} is out of bounds");
            next += 1;
        }
        let total = indexing::product(&expanded[start..next]);
        ensure!(
            op,
            (size == DYNAMIC) == (total == DYNAMIC),
            "collapsed dim ({dimension}) must be dynamic if and only if reassociation group is dynamic"
        );
        ensure!(op, size == total, "collapsed dim size ({size}) must equal reassociation group size ({total})");
    }
    if collapsed.is_empty() {
        let are_units = expanded.iter().all(|&size| size == 1);
        ensure!(op, are_units, "rank 0 memrefs can only be extended/collapsed with/from ones");
    } else {
        let rank = expanded.len();
        ensure!(op, next == rank, "expanded rank ({rank}) inconsistent with number of reassociation indices ({next})");
    }
    Ok(())
}

fn verify_expansion(op: ExpandShape<'_>) -> Verified {
    let from = shape_of(op.source());
    let to = shape_of(op.result());
    let found = op.result().ty();
    let before = from.len();
    let rank = to.len();
    ensure!(
        op,
        before <= rank,
        "has source rank {before} and result rank {rank}. This is not an expansion ({before} > {rank})."
    );
    verify_groups(op.op, from, to)?;
    let Some(wanted) = expanded_type(op.source().ty(), to, &Reassociation::of(op.op)) else {
        return Err(op.error("invalid source layout map"));
    };
    ensure!(op, wanted == found, "expected expanded type to be '{wanted}' but found '{found}'");
    let given = op.static_output_shape();
    ensure!(
        op,
        given.len() == rank,
        "expected number of static shape bounds to be equal to the output rank ({rank}) but found {} inputs instead",
        given.len()
    );
    indexing::verify_output_shape(op.op)?;
    match to.iter().zip(given).position(|(&size, &given)| size != DYNAMIC && size != given) {
        Some(position) => Err(op.error(format_args!("invalid output shape provided at pos {position}"))),
        None => Ok(()),
    }
}

fn verify_collapse(op: CollapseShape<'_>) -> Verified {
    let from = shape_of(op.source());
    let to = shape_of(op.result());
    let found = op.result().ty();
    let before = from.len();
    let rank = to.len();
    ensure!(
        op,
        before >= rank,
        "has source rank {before} and result rank {rank}. This is not a collapse ({before} < {rank})."
    );
    verify_groups(op.op, to, from)?;
    let Some(wanted) = collapsed_type(op.source().ty(), &Reassociation::of(op.op)) else {
        return Err(op.error("invalid source layout map or collapsing non-contiguous dims"));
    };
    ensure!(op, wanted == found, "expected collapsed type to be '{wanted}' but found '{found}'");
    Ok(())
}

fn reshape_back(op: Op<'_>) -> Option<Value<'_>> {
    RESHAPES.original(op)
}

/// Moves a cast of the source past the op, which `build` starts anew unless `ty` is its type already.
fn move_cast_past(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    source: ValueId,
    ty: Type,
    build: &dyn for<'r, 'a> Fn(&'r mut Rewriter<'a>) -> OpBuilder<'r, 'a>,
) -> Option<()> {
    let old = rewriter.op(op).result(0).ty();
    if ty == old {
        rewriter.set_operand(op, 0, source);
    } else if are_cast_compatible(ty, old) {
        let view = build(rewriter).result(ty).value();
        replace_with_cast(rewriter, op, view);
    } else {
        return rewriter.op(op).decline_by(&CONTRADICTING_CAST);
    }
    Some(())
}

/// The new sizes must be dynamic in just those groups whose source dimension is.
fn expansion_of_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = more_static_source(op.operand(0))?;
    let groups = Reassociation::of(op);
    let mut sizes = indexing::output_shape(op);
    make_constants_static(rewriter, &mut sizes, |size| size >= 0);
    let shape = statics_of(&sizes);
    if groups.collapse(&shape) != shape_of(source) {
        return None;
    }
    let ty = expanded_type(source.ty(), &shape, &groups)?;
    let source = source.id();
    move_cast_past(rewriter, id, source, ty, &|rewriter| RESHAPES.build_expand(rewriter, source, &groups, &sizes))
}

fn collapse_of_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = more_static_source(op.operand(0))?;
    let groups = Reassociation::of(op);
    groups.checked_collapse(op, shape_of(source))?;
    let ty = collapsed_type(source.ty(), &groups)?;
    let source = source.id();
    move_cast_past(rewriter, id, source, ty, &|rewriter| RESHAPES.build_collapse(rewriter, source, &groups))
}
