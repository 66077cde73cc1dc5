//! The rules of `vector.shape_cast` and `vector.bitcast`.

use passlab_ir::{Attr, Dense, Departure, FloatKind, Folded, OpId, Rewriter, Type, Value, Verified, ensure, require};

use super::transpose::keeps_order;
use super::{BitCast, Broadcast, ShapeCast, Transpose, is_broadcastable};
use crate::vector::mask::Bounds;
use crate::vector::shape::{Dim, count, dims, rank, row_bits, sizes};
use passlab_core::arith::replace_by;
use passlab_core::ub::is_poison;

static RESHAPED_BROADCAST: Departure = Departure {
    name: "reshaped-broadcast",
    reference: "mlir-opt makes one broadcast of these two ops, which repeats the elements in another order",
};

fn scalable_count(ty: Type) -> usize {
    ty.scalable_dimensions().iter().filter(|&&is_scalable| is_scalable).count()
}

pub(super) fn verify_shape_cast(cast: ShapeCast<'_>) -> Verified {
    let from = cast.source().ty();
    let to = cast.result().ty();
    ensure!(cast, from.element() == to.element(), "has different source and result element types");
    let counts = [
        ("elements", count(from), count(to)),
        ("scalable dims", scalable_count(from) as i64, scalable_count(to) as i64),
    ];
    for (what, before, after) in counts {
        ensure!(cast, before == after, "has different number of {what} at source ({before}) and result ({after})");
    }
    Ok(())
}

/// An earlier op that left the elements in their order is of no use to a shape cast.
pub(super) fn skip_reshaping(cast: ShapeCast<'_>) -> Option<Folded> {
    let earlier = cast.source().defining_op()?;
    let is_reshaping = earlier.is(&ShapeCast) || earlier.cast::<Transpose>().is_some_and(keeps_order);
    is_reshaping.then(|| Folded::with_operand(0, earlier.operand(0)))
}

pub(super) fn undo_broadcast(cast: ShapeCast<'_>) -> Option<Value<'_>> {
    cast.source().defined_by::<Broadcast>().map(Broadcast::source).filter(|source| source.ty() == cast.result().ty())
}

pub(super) fn reshaped_constant(cast: ShapeCast<'_>) -> Option<Attr> {
    let constant = cast.source().constant()?;
    constant.as_dense().map(|dense| dense.reshaped(cast.result().ty())).or(is_poison(constant).then_some(constant))
}

/// A mask whose trailing unit dimensions are set is made without them.
pub(super) fn drop_unit_dims_of_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let cast = rewriter.view::<ShapeCast>(op);
    let bounds = Bounds::of(cast.source())?;
    let mut trimmed = dims(cast.source().ty());
    while trimmed.len() > 1 && trimmed.last() == Some(&Dim::UNIT) {
        trimmed.pop();
    }
    let mut dropped = trimmed.len()..rank(cast.source().ty());
    let applies = trimmed == dims(cast.result().ty()) && dropped.all(|dim| bounds.known(rewriter, dim) == Some(1));
    applies.then(|| bounds.picked(0..trimmed.len()).replace(rewriter, op))
}

pub(super) fn skip_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let cast = rewriter.view::<ShapeCast>(op);
    let source = cast.source().defined_by::<Broadcast>()?.source();
    let ty = cast.result().ty();
    if source.ty().is_vector() && count(source.ty()) == count(ty) && scalable_count(source.ty()) == scalable_count(ty) {
        return replace_by(rewriter, op, &ShapeCast, &[source.id()]);
    }
    // Each element must be repeated in runs of the same length, and as often, before and after the cast.
    let runs = |target: Type| {
        let pairs = sizes(source.ty()).iter().rev().zip(sizes(target).iter().rev());
        let strides = pairs.scan(1, |stride: &mut i64, (&from, &to)| {
            Some((from, std::mem::replace(stride, stride.saturating_mul(to))))
        });
        strides.filter(|&(from, _)| from != 1).collect::<Vec<_>>()
    };
    require!(is_broadcastable(source.ty(), ty), "the source cannot be broadcast to the result's shape");
    if runs(cast.source().ty()) != runs(ty) {
        return cast.decline_by(&RESHAPED_BROADCAST);
    }
    replace_by(rewriter, op, &Broadcast, &[source.id()])
}

pub(super) fn verify_bitcast(cast: BitCast<'_>) -> Verified {
    let from = cast.source().ty();
    let to = cast.result().ty();
    for dim in 0..rank(from).saturating_sub(1) {
        ensure!(cast, sizes(from)[dim] == sizes(to)[dim], "dimension size mismatch at: {dim}");
    }
    let rows = if rank(from) == 0 { "0-D vector element types" } else { "minor 1-D vectors" };
    ensure!(cast, row_bits(from) == row_bits(to), "source/result bitwidth of the {rows} must be equal");
    Ok(())
}

pub(super) fn repeated_bitcast(cast: BitCast<'_>) -> Option<Folded> {
    let source = cast.source().defined_by::<BitCast>()?.source();
    Some(if source.ty() == cast.result().ty() { source.into() } else { Folded::with_operand(0, source) })
}

/// A splat of integers, or of `f16` read as `f32`, fills each wider element with copies.
pub(super) fn widened_splat(cast: BitCast<'_>) -> Option<Attr> {
    let narrow = cast.source().constant()?.as_splat()?;
    let ty = cast.result().ty();
    let bits = match narrow.as_float() {
        Some(half) => (half.kind() == FloatKind::F16 && ty.scalar() == Type::F32).then(|| half.to_bit_pattern())?,
        None => narrow.as_int().filter(|_| ty.scalar().is_integer() && narrow.ty() != Some(Type::INDEX))?.clone(),
    };
    let width =
        ty.scalar().width().filter(|&width| width > bits.width() && width.checked_rem(bits.width()) == Some(0))?;
    let mut wide = bits.resize_unsigned(width);
    let mut filled = bits.width();
    while filled < width {
        (wide, filled) = (wide.or(&wide.shl(filled)), 2 * filled);
    }
    let mut data = Vec::new();
    Dense::encode_int(&wide, &mut data);
    Some(Attr::dense_from_bytes(ty, &data))
}
