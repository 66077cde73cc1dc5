//! Lowers a transfer of one dimension whose elements are not consecutive to a loop over its lanes.

use passlab_core::{arith, memref};
use passlab_ir::{OpId, Rewriter, ValueIds, require};
use passlab_structured::vector::shape::{dims, rank};

use super::row::repeat;
use super::unmasked;
use crate::build::{VectorBuilder, scaled};
use crate::transfer::{Access, Direction};

pub(super) fn require_strided(access: &Access) -> Option<()> {
    require!(access.base_type.is_memref() && access.is_of_scalars(), "the base is not a memref of scalars");
    require!(rank(access.vector_type) == 1, "the vector does not have one dimension");
    let is_consecutive = access.along[0].is_some() && access.follows_last_dims() && access.has_unit_stride();
    require!(!is_consecutive, "the elements are consecutive");
    Some(())
}

pub(super) fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let access = unmasked(rewriter, op)?;
    require_strided(&access)?;
    let lanes = dims(access.vector_type)[0];
    let first = arith::index_constant(rewriter, 0);
    let mut count = arith::index_constant(rewriter, lanes.size);
    if lanes.is_scalable {
        count = scaled(rewriter, count);
    }
    let step = arith::index_constant(rewriter, 1);
    let state = match access.direction {
        Direction::Read { padding } => Some(rewriter.broadcast(padding, access.vector_type)),
        Direction::Write { .. } => None,
    };
    let results = repeat(rewriter, [first, count, step], state.as_slice(), &|rewriter, lane, state| {
        let Access { base, indices, .. } = access.row(rewriter, lane);
        let present = |rewriter: &mut Rewriter<'_>| match access.direction {
            Direction::Read { .. } => {
                let element = memref::Load::builder(rewriter).memref(base).indices(&indices).create_value();
                [rewriter.insert_at(element, state[0], lane)][..].into()
            }
            Direction::Write { vector } => {
                let element = rewriter.extract_at(vector, lane);
                memref::Store::builder(rewriter).value(element).memref(base).indices(&indices).create();
                ValueIds::new()
            }
        };
        access.if_has_row(rewriter, lane, state, &present, &|_| {})
    });
    rewriter.replace_op(op, &results);
    Some(())
}
