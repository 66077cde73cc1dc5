//! Moves the reordering and the repeating out of a transfer, into a transpose and a broadcast.

use passlab_ir::{OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_structured::vector::shape::{Dim, dims, vector_of};
use passlab_structured::vector::{TransferRead, TransferWrite, masking};

use super::{Access, Direction};
use crate::build::{VectorBuilder, permuted, replace, without_leading};

pub static PERMUTATIONS: &[Pattern] = &[
    Pattern::new("TransferReadPermutationLowering", reorder).rooted_at(&TransferRead),
    Pattern::new("TransferWritePermutationLowering", reorder).rooted_at(&TransferWrite),
    Pattern::new("TransferOpReduceRank", drop_leading_repeats).rooted_at(&TransferRead),
    Pattern::new("TransferWriteNonPermutationLowering", add_skipped_dims).rooted_at(&TransferWrite),
];

fn unmasked(rewriter: &Rewriter<'_>, op: OpId) -> Option<Access> {
    require!(masking(rewriter.op(op)).is_none(), "the transfer is inside a vector.mask");
    let access = Access::of(rewriter.op(op));
    require!(access.rank() > 0, "the vector has no dimensions");
    Some(access)
}

/// The place of each dimension of the vector once it follows the base's last ones. Those that repeat fill the gaps.
fn places(access: &Access) -> Option<Vec<i64>> {
    let place = |dim: usize| (dim + access.rank()).checked_sub(access.indices.len());
    let taken: Vec<_> = access.along.iter().flatten().map(|&dim| place(dim)).collect::<Option<_>>()?;
    let mut gaps = (0..).filter(|place| !taken.contains(place));
    access.along.iter().map(|dim| Some(dim.map_or_else(|| gaps.next(), place)? as i64)).collect()
}

fn reorder(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut access = unmasked(rewriter, op)?;
    let mut places = places(&access)?;
    require!(!places.is_sorted(), "the dimensions are in order");
    let mut shape = dims(access.vector_type);
    // The dimensions of a base's own vectors stay last.
    let own = access.rank() as i64..shape.len() as i64;
    let mut order: Vec<_> = (0..access.rank() as i64).collect();
    order.sort_by_key(|&dim| places[dim as usize]);
    access.along = permuted(&access.along, &order);
    access.in_bounds = permuted(&access.in_bounds, &order);
    order.extend(own.clone());
    places.extend(own);
    shape = permuted(&shape, &order);
    access.vector_type = vector_of(&shape, access.vector_type.element_or_self());
    if let Direction::Write { vector } = &mut access.direction {
        *vector = rewriter.transpose(*vector, &order);
        let write = access.create(rewriter);
        rewriter.replace_op_with(op, write);
        return Some(());
    }
    let read = access.create(rewriter);
    let result = rewriter.transpose(rewriter.op(read).result(0).id(), &places);
    replace(rewriter, op, result)
}

fn drop_leading_repeats(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut access = unmasked(rewriter, op)?;
    let ty = access.vector_type;
    let count = access.along.iter().take_while(|dim| dim.is_none()).count();
    require!(count > 0, "the first dimension does not repeat");
    access.along.drain(..count);
    access.in_bounds.drain(..count);
    access.vector_type = without_leading(ty, count);
    require!(access.follows_last_dims(), "the vector does not run along the last dimensions");
    let read = access.create(rewriter);
    let result = rewriter.broadcast(rewriter.op(read).result(0).id(), ty);
    replace(rewriter, op, result)
}

/// A write that passes over some dimensions of its base gets a unit dimension for each.
fn add_skipped_dims(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut access = unmasked(rewriter, op)?;
    let Direction::Write { vector } = access.direction else { return None };
    let first = *access.along.iter().flatten().min()?;
    let skipped: Vec<_> = (first..access.indices.len()).map(Some).filter(|dim| !access.along.contains(dim)).collect();
    require!(!skipped.is_empty(), "the write passes over no dimension");
    let vector = with_leading_units(rewriter, vector, skipped.len());
    // A mask has its dimensions in the order of the base.
    let mut mask_dims = access.along.clone();
    mask_dims.sort_unstable();
    mask_dims.splice(..0, skipped.iter().copied());
    let mut order: Vec<_> = (0..mask_dims.len() as i64).collect();
    order.sort_by_key(|&dim| mask_dims[dim as usize]);
    access.mask = access.mask.map(|mask| {
        let wide = with_leading_units(rewriter, mask, skipped.len());
        rewriter.transpose(wide, &order)
    });
    access.direction = Direction::Write { vector };
    access.in_bounds.splice(..0, vec![true; skipped.len()]);
    access.along.splice(..0, skipped);
    let write = access.create(rewriter);
    rewriter.replace_op_with(op, write);
    Some(())
}

fn with_leading_units(rewriter: &mut Rewriter<'_>, vector: ValueId, count: usize) -> ValueId {
    let ty: Type = rewriter.type_of(vector);
    rewriter.broadcast(vector, vector_of(&[vec![Dim::UNIT; count], dims(ty)].concat(), ty.element_or_self()))
}
