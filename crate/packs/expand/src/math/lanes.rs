//! An op on vectors as one scalar op for each lane.

use passlab_core::arith;
use passlab_ir::{Attr, Departure, Float, Op, OpId, Type, ValueIds, require};
use passlab_rewrite::conversion::Converted;
use passlab_structured::vector::{Extract, Insert};

use crate::expansion::Expander;

static SCALABLE_LANES: Departure = Departure {
    name: "scalable-lanes",
    reference: "mlir-opt makes a call for each lane of a scalable vector's least size, and leaves zeros in all others",
};

const MOST_LANES: u64 = 1 << 20;

/// The lanes of a scalable vector cannot be listed, so an op on one stays.
pub fn stays_scalable(op: Op<'_>) -> bool {
    let is_scalable = op.result(0).ty().scalable_dimensions().contains(&true);
    if is_scalable {
        op.depart_by_keeping(&SCALABLE_LANES);
    }
    is_scalable
}

fn position_of(mut lane: i64, shape: &[i64]) -> Vec<i64> {
    let mut position = vec![0; shape.len()];
    for (index, size) in position.iter_mut().zip(shape).rev() {
        *index = lane % size;
        lane /= size;
    }
    position
}

fn zeros(ty: Type) -> Attr {
    let element = ty.element_or_self();
    Attr::splat(
        ty,
        element.float_kind().map_or_else(|| Attr::integer(element, 0), |kind| Attr::float(Float::zero(kind))),
    )
}

pub fn unroll(expander: &mut Expander<'_>, op: OpId) -> Option<Converted> {
    let def = expander.op(op).def();
    let ty = expander.op(op).result(0).ty();
    require!(ty.is_vector(), "the result is not a vector");
    let count = ty.element_count()?;
    require!(count <= MOST_LANES, "the vector has too many lanes");
    let vectors = expander.operands(op)?;
    let mut result = arith::constant(expander, zeros(ty));
    for lane in 0..count as i64 {
        let position = position_of(lane, ty.shape()?);
        let extract = |&vector| {
            let element = expander.value(vector).ty().element_or_self();
            Extract::builder(expander).source(vector).position(&position).result(element).create_value()
        };
        let scalars: ValueIds = vectors.iter().map(extract).collect();
        let scalar = expander.build(def).operands(&scalars).result(ty.element_or_self()).value();
        result = Insert::builder(expander).value(scalar).dest(result).position(&position).result(ty).create_value();
    }
    Some(result.into())
}
