//! The rules that relate a transfer on a tensor to an earlier one.

use passlab_interfaces::chain::{Chain, Written};
use passlab_ir::{Attr, Departure, OpId, Rewriter, Value, require};

use super::{Transfer, TransferRead, TransferWrite, is_trailing};
use crate::vector::mask::masking;
use crate::vector::shape::{Dim, dims, is_scalable, sizes, vector_of};
use crate::vector::{Broadcast, Transpose, chain};
use passlab_core::arith;

static MASKED_TENSOR_COPY: Departure = Departure {
    name: "masked-tensor-copy",
    reference: "mlir-opt takes this for a copy of the whole tensor, and ignores the mask",
};

/// The writes that made a tensor, the latest first.
fn earlier_writes(tensor: Value<'_>) -> impl Iterator<Item = Transfer<'_>> {
    chain(tensor.defined_by::<TransferWrite>(), TransferWrite::base).map(|write| Transfer::of(write.op))
}

static WRITES: Chain = Chain {
    link: |value| value.defined_by::<TransferWrite>().map(|write| (write.base(), extent_of(&Transfer::of(write.op)))),
};

/// The elements that a transfer may touch, as far as its indices are constants.
fn extent_of(transfer: &Transfer<'_>) -> Written {
    let range = |(dim, index): (usize, Value<'_>)| {
        let start = index.constant_i64()?;
        let extent = transfer.vector_dim_along(dim).unwrap_or(Dim::UNIT);
        Some(start..if extent.is_scalable { i64::MAX } else { start.saturating_add(extent.size) })
    };
    let ranges = transfer.indices.clone().enumerate().map(|dim| range(dim).unwrap_or(Written::ANYWHERE)).collect();
    Written { ty: Some(transfer.vector.ty()), ranges }
}

/// The latest write that made a transfer's tensor and may overlap with it.
fn last_overlapping<'a>(transfer: &Transfer<'a>) -> Option<Transfer<'a>> {
    let own = extent_of(transfer);
    let tensor = WRITES.skip(transfer.base, &|written| written.ty == own.ty && written.is_apart_from(&own));
    tensor.defined_by::<TransferWrite>().map(|write| Transfer::of(write.op))
}

/// Reading what was just written gives that vector. With a mask, it must equal the padding.
pub(super) fn read_after_write(op: TransferRead<'_>) -> Option<Value<'_>> {
    op.base().defined_by::<TransferWrite>().filter(|_| masking(op.op).is_none())?;
    let read = Transfer::of(op.op);
    let write = last_overlapping(&read)?;
    let is_padding =
        || write.vector.constant().and_then(Attr::as_splat).is_some_and(|splat| op.padding().constant() == Some(splat));
    let masks_agree = match (write.mask, read.mask) {
        (written, None) => written.is_none(),
        (written, Some(mask)) => written.is_none_or(|written| written == mask) && is_padding(),
    };
    (write.is_in_bounds() && write.has_same_place_as(&read) && masks_agree).then_some(write.vector)
}

/// The write, and the read of the vector that it writes, if both are on tensors.
fn with_read(write: TransferWrite<'_>) -> Option<[Transfer<'_>; 2]> {
    let read = write.vector().defined_by::<TransferRead>().filter(|read| read.base().ty() == write.base().ty())?;
    write.updated()?;
    Some([write.op, read.op].map(Transfer::of))
}

/// Writing all of one tensor over another gives the first.
pub(super) fn copy_of_whole_tensor(write: TransferWrite<'_>) -> Option<Value<'_>> {
    let is_whole = |transfer: &Transfer<'_>| {
        let vector = transfer.vector.ty();
        let map = transfer.map;
        let covers =
            transfer.base.ty().shape() == Some(sizes(vector)) && !is_scalable(vector) && !map.results.is_empty();
        covers
            && is_trailing(map)
            && transfer.is_in_bounds()
            && transfer.indices.clone().all(|index| index.constant_i64() == Some(0))
    };
    let both = with_read(write).filter(|both| both.iter().all(is_whole))?;
    if both.iter().any(Transfer::is_masked) { write.decline_by(&MASKED_TENSOR_COPY) } else { Some(both[1].base) }
}

/// Writing back what was just read changes nothing.
pub(super) fn write_after_read(write: TransferWrite<'_>) -> Option<Value<'_>> {
    let [write, read] = with_read(write).filter(|both| !both.iter().any(Transfer::is_masked))?;
    (write.base == read.base && write.has_same_place_as(&read)).then_some(read.base)
}

/// An earlier write to the same place is dropped from the chain, if nothing between could see it.
pub(super) fn skip_overwritten(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rewriter
        .view::<TransferWrite>(op)
        .base()
        .defined_by::<TransferWrite>()
        .filter(|_| masking(rewriter.op(op)).is_none())?;
    let last = Transfer::of(rewriter.op(op));
    let earlier =
        last_overlapping(&last).filter(|earlier| earlier.has_same_place_as(&last) && earlier.mask == last.mask)?;
    let mut successor = op;
    for between in earlier_writes(last.base).take_while(|between| between.op != earlier.op) {
        successor = between.op.result(0).has_one_use().then(|| between.op.id())?;
    }
    let is_next = rewriter.op(successor).operand(1) == earlier.op.result(0) && earlier.base != earlier.op.result(0);
    let skipped = is_next.then(|| earlier.base.id())?;
    rewriter.set_operand(successor, 1, skipped);
    Some(())
}

/// Reading what was just written, under another map, is a broadcast and a transpose of that vector.
pub(super) fn rearrange_written(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let write = earlier_writes(rewriter.op(op).operand(0)).next()?;
    let read = Transfer::of(rewriter.op(op));
    let ty = rewriter.op(op).result(0).ty();
    let is_plain = |transfer: &Transfer<'_>| transfer.is_in_bounds() && !transfer.is_masked();
    let is_same_extent = |dim| match (read.vector_dim_along(dim), write.vector_dim_along(dim)) {
        (Some(Dim::UNIT), None) => true,
        (read, written) => read == written,
    };
    let is_same_box = (0..read.indices.len()).all(is_same_extent);
    let has_same_elements = [ty, write.vector.ty()].iter().all(|vector| vector.element() == read.base.ty().element());
    require!(
        is_plain(&read)
            && is_plain(&write)
            && is_same_box
            && has_same_elements
            && read.indices.clone().eq(write.indices),
        "the read and the write do not cover the same elements"
    );
    // The broadcast puts the new dimensions first, and the written ones after them.
    let repeated = read.map.results.len() - write.map.results.len();
    let mut next_repeated = 0..;
    let place = |result| write.map.results.iter().position(|written| written == result).map(|dim| repeated + dim);
    let permutation: Vec<_> =
        read.map.results.iter().map(|result| place(result).or_else(|| next_repeated.next())).collect::<Option<_>>()?;
    let mut broadcast_dims = dims(ty);
    permutation.iter().zip(dims(ty)).for_each(|(&from, dim)| broadcast_dims[from] = dim);
    let written = write.vector.id();
    let permutation = permutation.iter().map(|&dim| dim as i64).collect::<Vec<_>>();
    let broadcast = arith::convert(rewriter, &Broadcast, written, vector_of(&broadcast_dims, ty.scalar()));
    Transpose::builder(rewriter).vector(broadcast).permutation(&permutation).result(ty).replace(op);
    Some(())
}
