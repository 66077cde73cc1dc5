//! The verifiers of the memory ops.

use passlab_ir::{Op, Type, Verified, ensure};

use super::{CompressStore, ExpandLoad, Load, MaskedAccess, Store, TypeCast, is_read};
use crate::vector::shape::{count, is_scalable, rank, sizes};
use passlab_core::memref::Layout;

pub(super) fn load(load: Load<'_>) -> Verified {
    let too_small = "destination memref has lower rank than the result vector";
    unmasked(load.op, load.base().ty(), load.result().ty(), too_small)
}

pub(super) fn store(store: Store<'_>) -> Verified {
    unmasked(store.op, store.base().ty(), store.value().ty(), "source memref has lower rank than the vector to store")
}

fn role(op: Op<'_>) -> &'static str {
    if is_read(op) { "result" } else { "valueToStore" }
}

/// Whether a vector's rows are consecutive in a memref.
pub(super) fn has_dense_rows(base: Type, vector: Type) -> bool {
    let has_unit_stride =
        || Layout::of(base).is_some_and(|layout| layout.strides.last().is_none_or(|&stride| stride == 1));
    (count(vector) == 1 && !is_scalable(vector)) || has_unit_stride()
}

fn unmasked(op: Op<'_>, base: Type, vector: Type, too_small: &str) -> Verified {
    let element = base.element_or_self();
    let base_rank = base.rank().unwrap_or_default();
    ensure!(op, has_dense_rows(base, vector), "most minor memref dim must have unit stride");
    ensure!(op, base_rank >= rank(vector), "{too_small}");
    ensure!(op, !element.is_vector() || element == vector, "base memref and {} vector types should match", role(op));
    let plural = if is_read(op) { "s" } else { "" };
    ensure!(op, element.scalar() == vector.scalar(), "base and {} element type{plural} should match", role(op));
    ensure!(
        op,
        op.values_named("indices").is_some_and(|indices| indices.len() == base_rank),
        "requires {base_rank} indices"
    );
    Ok(())
}

pub(super) fn masked(op: Op<'_>) -> Verified {
    let MaskedAccess { base, start, distances, mask, value } = MaskedAccess::of(op);
    let vector = if is_read(op) { op.result(0) } else { value }.ty();
    let role = role(op);
    ensure!(op, base.ty().element() == vector.element(), "base and {role} element type should match");
    let base_rank = base.ty().rank().unwrap_or_default();
    ensure!(op, start.len() == base_rank, "requires {base_rank} indices");
    ensure!(
        op,
        distances.is_none_or(|lanes| sizes(lanes.ty()) == sizes(vector)),
        "expected {role} dim to match indices dim"
    );
    let is_packed = op.is(&ExpandLoad) || op.is(&CompressStore);
    let fits = if is_packed { sizes(mask.ty())[0] == sizes(vector)[0] } else { sizes(mask.ty()) == sizes(vector) };
    let what = if is_packed || distances.is_some() { "dim" } else { "shape" };
    ensure!(op, fits, "expected {role} {what} to match mask {what}");
    ensure!(op, value.ty() == vector, "expected pass_thru of same type as result type");
    Ok(())
}

pub(super) fn type_cast(cast: TypeCast<'_>) -> Verified {
    let from = cast.memref().ty();
    let to = cast.result().ty();
    let is_row_major = |ty: Type| ty.layout().is_none() || Layout::of(ty) == ty.shape().map(Layout::row_major);
    ensure!(cast, is_row_major(from), "expects operand to be a memref with identity layout");
    ensure!(cast, to.layout().is_none(), "expects result to be a memref with identity layout");
    ensure!(cast, from.memory_space() == to.memory_space(), "expects result in same memory space");
    let scalar = |ty: Type| ty.element_or_self().element_or_self();
    ensure!(cast, scalar(from) == scalar(to), "expects result and operand with same underlying scalar type: '{to}'");
    let shape = |ty: Type| [ty.shape().unwrap_or_default(), sizes(ty.element_or_self())].concat();
    ensure!(cast, shape(from) == shape(to), "expects concatenated result and operand shapes to be equal: '{to}'");
    Ok(())
}
