//! Casts between tensor types, and what lets other ops absorb them.

use passlab_ir::{
    ANY_TENSOR, DYNAMIC, Op, OpId, Pattern, Rewriter, Type, Value, ValueId, Verified, ensure, ops,
    shapes_are_compatible, type_constraints,
};

use super::{DIALECT, create, name_result, slice_rules};

type_constraints! {
    NUMBERS "tensor of signless integer or unsigned integer or signed integer or floating-point values" in Tensor =
        |ty| ty.is_tensor() && ty.element_or_self().width().is_some();
}

ops! {
    pub(super) OPS;

    /// The same bits as elements of another type.
    Bitcast "tensor.bitcast" {
        operands: [source: NUMBERS],
        results: [dest: NUMBERS],
        traits: [PURE, CAST],
        format: "$source attr-dict `:` type($source) `to` type($dest)",
        verify: verify,
        patterns: [Pattern::new("ChainedTensorBitcast", merge_bitcasts)],
    }

    /// The same tensor under a type that tells more or less of its shape.
    Cast "tensor.cast" {
        operands: [source: ANY_TENSOR],
        results: [dest: ANY_TENSOR],
        traits: [PURE, CAST],
        format: "$source attr-dict `:` type($source) `to` type($dest)",
        result_names: name_result,
        verify: verify,
        patterns: [
            create::CAST_OF_EMPTY,
            Pattern::new("ChainedTensorCast", merge_casts),
            Pattern::new("TensorCastExtractSlice", slice_rules::cast_of_slice),
        ],
    }
}

fn verify(op: Op<'_>) -> Verified {
    let from = op.operand(0).ty();
    let to = op.result(0).ty();
    let old = from.element_or_self();
    let new = to.element_or_self();
    let is_valid =
        from.has_shape_compatible_with(to) && if op.is(&Cast) { old == new } else { old.width() == new.width() };
    ensure!(op, is_valid, "operand type '{from}' and result type '{to}' are cast incompatible");
    Ok(())
}

/// A `tensor.cast`, even to the type that the value has.
pub fn cast_to(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    Cast::builder(rewriter).source(value).dest(ty).create_value()
}

pub fn cast_unless_same(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    if rewriter.value(value).ty() == ty { value } else { cast_to(rewriter, value, ty) }
}

/// Replaces an op by a cast of `value` to its result's type.
pub(super) fn replace_by_cast(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    passlab_core::arith::replace_by(rewriter, op, &Cast, &[value])
}

/// Whether `finer` has every static size that `coarser` has, and differs from it in nothing but sizes.
pub fn refines(finer: Type, coarser: Type) -> bool {
    let Some((fine, coarse)) = finer.shape().zip(coarser.shape()) else { return false };
    (finer.element(), finer.encoding(), fine.len()) == (coarser.element(), coarser.encoding(), coarse.len())
        && fine.iter().zip(coarse).all(|(&fine, &coarse)| fine != DYNAMIC || coarse == DYNAMIC)
}

/// The source of the cast that gives `value`, if that cast only forgets sizes.
pub fn before_forgetting(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_by::<Cast>()?.source()).filter(|&source| source != value && refines(source.ty(), value.ty()))
}

fn merge_bitcasts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Bitcast>(op);
    let source = outer.source().defined_by::<Bitcast>()?.source();
    let source = source.ty().has_shape_compatible_with(outer.dest().ty()).then(|| source.id())?;
    passlab_core::arith::replace_by(rewriter, op, &Bitcast, &[source])
}

/// Two casts are one, unless the type between them asserts something of its own.
fn merge_casts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Cast>(op);
    let source = outer.source().defined_by::<Cast>()?.source();
    let ends = most_static(source.ty(), outer.dest().ty())?;
    let source = (most_static(ends, outer.source().ty())?.shape() == ends.shape()).then(|| source.id())?;
    replace_by_cast(rewriter, op, source)
}

/// The type with all that either tells of the shape, unless they contradict each other.
fn most_static(left: Type, right: Type) -> Option<Type> {
    match (left.shape(), right.shape()) {
        (None, _) => Some(right),
        (_, None) => Some(left),
        (Some(a), Some(b)) => shapes_are_compatible(a, b)
            .then(|| left.with_shape(&a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect::<Vec<_>>())),
    }
}
