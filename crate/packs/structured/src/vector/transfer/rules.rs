//! The rules that simplify a transfer by what is known of its operands.

use passlab_ir::{FoldResult, Folded, Op, OpId, OpState, OrDecline, PropertyKind, Rewriter, require};

use super::{Flags, Transfer, TransferRead, TransferWrite};
use crate::tensor::{ABSORB_CASTS, ExtractSlice, before_forgetting};
use crate::vector::mask::{masking, uniform_mask};
use crate::vector::shape::{Dim, SCALABLE_SIZE, dims};
use passlab_core::indexing::Slice;

/// Marks each dimension whose constant index leaves room for the vector. One that repeats is marked last of all.
pub(super) fn known_in_bounds(op: Op<'_>) -> Option<Folded> {
    let transfer = Some(Transfer::of(op))
        .filter(|transfer| !transfer.is_in_bounds())
        .or_decline("it is marked as in bounds already")?;
    let shape = transfer.base.ty().shape()?;
    let results = &transfer.map.results;
    let mut flags = transfer.in_bounds.clone();
    for ((flag, result), dim) in flags.iter_mut().zip(results).zip(dims(transfer.vector.ty())) {
        let fits = |along: u32| {
            let end = transfer.indices.at(along as usize).constant_i64().and_then(|start| start.checked_add(dim.size));
            let least_fits = end.is_some_and(|end| end <= shape[along as usize]);
            if least_fits && dim.is_scalable && !*flag {
                op.depart_by_keeping(&SCALABLE_SIZE);
            }
            least_fits && !dim.is_scalable
        };
        *flag |= result.as_dim().is_some_and(fits);
    }
    if flags.iter().zip(results).all(|(&flag, result)| flag || result.as_dim().is_none()) {
        flags.fill(true);
    }
    let flags = (flags != transfer.in_bounds)
        .then(|| Flags::write(flags))
        .or_decline("no further dimension is known to be in bounds")?;
    Some(Folded::in_place(move |body, op| body.set_attr(op, "in_bounds", Some(flags))))
}

pub(super) fn drop_full_mask(op: Op<'_>) -> Option<Folded> {
    let is_full = uniform_mask(op.values_named("mask")?.only().or_decline("it has no mask")?);
    require!(is_full == Some(true), "the mask may not be all true");
    Some(Folded::in_place(|body, op| body.set_operand_group(op, "mask", &[])))
}

pub(super) fn look_through_tensor_cast(read: TransferRead<'_>) -> Option<Folded> {
    Some(Folded::with_operand(0, before_forgetting(read.base())?))
}

/// Inside a `vector.mask` there is no room for the cast of the result.
pub(super) fn absorb_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    masking(rewriter.op(op)).is_none().then(|| ABSORB_CASTS.apply(rewriter, op))?
}

/// Where a write fills a tensor only for a slice of it to be inserted elsewhere, it goes to that place directly.
pub(super) fn write_into_slice(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let inserted = rewriter.op(op).operand(0);
    let dest = rewriter.op(op).operand(1).id();
    let extract = inserted.defined_by::<ExtractSlice>().filter(|_| inserted.has_one_use())?;
    let write = Transfer::of(
        extract.operand(0).defined_by::<TransferWrite>().filter(|write| write.result(0).has_one_use())?.op,
    );
    let from = Slice::of(extract.op);
    let to = Slice::of(rewriter.op(op));
    let constant = |entry: &FoldResult| match *entry {
        FoldResult::Value(value) => rewriter.value(value).constant_i64(),
        FoldResult::Constant(constant) => constant.as_i64(),
    };
    let is_at_origin = from.offsets.iter().all(|offset| constant(offset) == Some(0))
        && write.indices.clone().all(|index| index.constant_i64() == Some(0));
    let is_dense = from.strides.iter().chain(&to.strides).all(|stride| constant(stride) == Some(1));
    let is_same = |(a, b)| a == b || constant(a).is_some_and(|a| constant(b) == Some(a));
    let have_same_sizes = from.sizes.len() == to.sizes.len() && from.sizes.iter().zip(&to.sizes).all(is_same);
    let mut shape = write.base.ty().shape()?.iter().enumerate();
    let fills = shape.all(|(dim, &size)| write.vector_dim_along(dim) == Some(Dim::fixed(size))) && write.mask.is_none();
    require!(
        is_at_origin && is_dense && have_same_sizes && fills && inserted.ty().rank() == write.base.ty().rank(),
        "the write does not fill the slice exactly"
    );
    let ty = inserted.ty();
    let extract = extract.id();
    let mut state = OpState::like(write.op);
    state.set("in_bounds", Flags::write(vec![false; write.in_bounds.len()]));
    state.result_types[0] = ty;
    state.operands[1] = to.add_to(rewriter.locate_at(extract).build(&ExtractSlice).operand(dest)).result(ty).value();
    let written = rewriter.create(state);
    rewriter.set_operand(op, 0, rewriter.op(written).result(0).id());
    Some(())
}
