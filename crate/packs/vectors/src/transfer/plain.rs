//! Lowers transfers along the last dimensions of a memref to loads and stores.

use passlab_core::arith;
use passlab_ir::{Departure, OpId, Pattern, Rewriter, Type, require};
use passlab_structured::vector::shape::{Dim, dims, rank, vector_of};
use passlab_structured::vector::{
    CreateMask, Load, MaskedLoad, MaskedStore, Store, TransferRead, TransferWrite, masking,
};

use super::{Access, Direction};
use crate::build::{VectorBuilder, replace, size_of};

/// For vectors of at most `MOST_DIMS` dimensions.
pub fn to_loads_and_stores<const MOST_DIMS: usize>() -> Vec<Pattern> {
    let lower: fn(&mut Rewriter<'_>, OpId) -> Option<()> = |rewriter, op| lower(rewriter, op, MOST_DIMS);
    vec![
        Pattern::new("TransferReadToVectorLoadLowering", lower).rooted_at(&TransferRead),
        Pattern::new("TransferWriteToVectorStoreLowering", lower).rooted_at(&TransferWrite),
    ]
}

fn lower(rewriter: &mut Rewriter<'_>, op: OpId, most_dims: usize) -> Option<()> {
    let access = Access::of(rewriter.op(op));
    let Access { base, ref indices, mask, vector_type, .. } = access;
    require!(rank(vector_type) <= most_dims, "the vector has too many dimensions");
    require!(masking(rewriter.op(op)).is_none(), "the transfer is inside a vector.mask");
    require!(access.follows_last_dims(), "the vector does not run along the last dimensions");
    require!(access.has_unit_stride(), "the base is not a memref with consecutive elements");
    require!(access.is_in_bounds(), "the transfer may leave its bounds");
    require!(mask.is_none() || rank(vector_type) == 1, "the mask has several dimensions");
    let mut shape = dims(vector_type);
    shape.iter_mut().zip(&access.along).filter(|(_, along)| along.is_none()).for_each(|(dim, _)| *dim = Dim::UNIT);
    let ty = vector_of(&shape, vector_type.element_or_self());
    require!(access.is_of_scalars() || access.base_type.element() == Some(ty), "the base has other elements");

    let mut loaded = match (access.direction, mask) {
        (Direction::Write { vector }, None) => {
            Store::builder(rewriter).value(vector).base(base).indices(indices).replace(op);
            return Some(());
        }
        (Direction::Write { vector }, Some(mask)) => {
            MaskedStore::builder(rewriter).base(base).indices(indices).mask(mask).value(vector).replace(op);
            return Some(());
        }
        (Direction::Read { .. }, None) => Load::builder(rewriter).base(base).indices(indices).result(ty).create_value(),
        (Direction::Read { padding }, Some(mask)) => {
            let fill = rewriter.broadcast(padding, ty);
            let load = MaskedLoad::builder(rewriter).base(base).indices(indices).mask(mask);
            load.pass_thru(fill).result(ty).create_value()
        }
    };
    if access.along.contains(&None) {
        loaded = rewriter.broadcast(loaded, vector_type);
    }
    replace(rewriter, op, loaded)
}

static MASK_DIMENSION: Departure = Departure {
    name: "transfer-mask-dimension",
    reference: "mlir-opt masks a transfer by the room in the base's last dimension, also when it runs along another",
};

/// A transfer of one dimension gets a mask for the lanes that are inside its base.
pub(crate) fn mask_out_of_bounds(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let access = Access::of(rewriter.op(op));
    require!(!access.is_in_bounds(), "the transfer stays in its bounds");
    require!(rank(access.vector_type) == 1, "the vector has several dimensions");
    require!(masking(rewriter.op(op)).is_none(), "the transfer is inside a vector.mask");
    let dim = access.along[0]?;
    if dim + 1 != access.indices.len() {
        rewriter.op(op).depart(&MASK_DIMENSION);
    }
    let size = size_of(rewriter, access.base, dim);
    let room = arith::binary(rewriter, &arith::SubI, size, access.indices[dim]);
    let mask_type = access.vector_type.with_element(Type::I1);
    let inside = CreateMask::builder(rewriter).bounds(&[room]).result(mask_type).create_value();
    let mask = access.mask.map_or(inside, |own| arith::binary(rewriter, &arith::AndI, inside, own));
    rewriter.modify(op, |body| match access.direction {
        Direction::Read { .. } => {
            body.set_group(op, TransferRead::key().mask(), &[mask]);
            body.set_property(op, TransferRead::key().in_bounds(), vec![true]);
        }
        Direction::Write { .. } => {
            body.set_group(op, TransferWrite::key().mask(), &[mask]);
            body.set_property(op, TransferWrite::key().in_bounds(), vec![true]);
        }
    });
    Some(())
}
