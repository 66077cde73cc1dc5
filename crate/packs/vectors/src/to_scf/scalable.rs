//! Lowers the write of a transposed scalable vector, whose rows cannot be listed, to a loop over them.

use passlab_core::arith;
use passlab_ir::{OpId, Rewriter, Type, ValueId, require};
use passlab_structured::vector::shape::dims;
use passlab_structured::vector::{ConstantMask, CreateMask, FromElements, Transpose, VScale};

use super::row::repeat;
use super::{Options, unmasked};
use crate::build::{VectorBuilder, indices_along, without_leading};
use crate::transfer::Direction;

pub(super) fn lower(rewriter: &mut Rewriter<'_>, op: OpId, options: Options) -> Option<()> {
    let access = unmasked(rewriter, op)?;
    let Direction::Write { vector } = access.direction else { return None };
    require!(options.lowers_tensors || !access.base_type.is_tensor(), "the base is a tensor");
    require!(access.vector_type.scalable_dimensions() == [true, false], "not just the rows' number is scalable");
    require!(access.along == [Some(0), Some(1)] && access.indices.len() == 2, "the map is not the identity");
    require!(access.in_bounds[0], "the rows may leave the bounds");
    let transpose = rewriter.value(vector).defined_by::<Transpose>().filter(|it| it.permutation() == [1, 0])?;
    let source = transpose.vector().id();
    let shape = dims(access.vector_type);
    let columns = indices_along(shape[1])?;

    let bounds = match access.mask {
        Some(mask) => Some(bounds_of(rewriter, mask)?),
        None => None,
    };
    let columns: Vec<_> = columns.map(|column| rewriter.extract(source, &[column])).collect();
    let first = arith::index_constant(rewriter, 0);
    let count = bounds.map_or_else(|| times_vscale(rewriter, shape[0].size), |[rows, _]| rows);
    let step = arith::index_constant(rewriter, 1);
    let row_type = without_leading(access.vector_type, 1);
    let mask = bounds.map(|[_, width]| {
        CreateMask::builder(rewriter).bounds(&[width]).result(row_type.with_element(Type::I1)).create_value()
    });
    let state = access.base_type.is_tensor().then_some(access.base);
    let results = repeat(rewriter, [first, count, step], state.as_slice(), &|rewriter, row, state| {
        let mut part = access.row(rewriter, row);
        let elements: Vec<_> = columns.iter().map(|&column| rewriter.extract_at(column, row)).collect();
        let vector = FromElements::builder(rewriter).elements(&elements).dest(row_type).create_value();
        part.direction = Direction::Write { vector };
        part.base = state.first().copied().unwrap_or(part.base);
        part.mask = mask;
        let write = part.create(rewriter);
        rewriter.op(write).results().ids()
    });
    rewriter.replace_op(op, &results);
    Some(())
}

fn times_vscale(rewriter: &mut Rewriter<'_>, count: i64) -> ValueId {
    let scale = VScale::builder(rewriter).create_value();
    let count = arith::index_constant(rewriter, count);
    arith::binary(rewriter, &arith::MulI, scale, count)
}

/// How many rows and columns a mask sets.
fn bounds_of(rewriter: &mut Rewriter<'_>, mask: ValueId) -> Option<[ValueId; 2]> {
    if let Some(computed) = rewriter.value(mask).defined_by::<CreateMask>() {
        return Some([0, 1].map(|dim| computed.operand(dim).id()));
    }
    let bounds = rewriter.value(mask).defined_by::<ConstantMask>()?.bounds();
    Some([times_vscale(rewriter, bounds[0]), arith::index_constant(rewriter, bounds[1])])
}
