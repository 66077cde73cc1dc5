//! Drops leading dimensions of size 1: an op works on what `vector.extract` gives, and its result is broadcast.

use passlab_ir::{DYNAMIC, OpId, Pattern, Rewriter, Type, ValueId, ValueIds, require};
use passlab_structured::vector::shape::{Dim, dims, rank, sizes};
use passlab_structured::vector::{
    ConstantMask, Contract, ExtractStridedSlice, Insert, InsertStridedSlice, TransferRead, TransferWrite, masking,
};

use crate::build::{VectorBuilder, like, outside_mask, replace, without_leading};
use crate::contract::{Contraction, Factor};
use crate::sink::lane_wise_result;
use crate::transfer::{Access, Direction};

pub static LEADING: &[Pattern] = &[
    Pattern::new("CastAwayExtractStridedSliceLeadingOneDim", extract_slice).rooted_at(&ExtractStridedSlice),
    Pattern::new("CastAwayInsertStridedSliceLeadingOneDim", insert_slice).rooted_at(&InsertStridedSlice),
    Pattern::new("CastAwayInsertLeadingOneDim", insert).rooted_at(&Insert),
    Pattern::new("CastAwayConstantMaskLeadingOneDim", constant_mask).rooted_at(&ConstantMask),
    Pattern::new("CastAwayTransferReadLeadingOneDim", transfer).rooted_at(&TransferRead),
    Pattern::new("CastAwayTransferWriteLeadingOneDim", transfer).rooted_at(&TransferWrite),
    Pattern::new("CastAwayElementwiseLeadingOneDim", elementwise),
    Pattern::new("CastAwayContractionLeadingOneDim", contraction).rooted_at(&Contract),
];

/// How many dimensions can go. The last always stays.
fn leading_units(ty: Type) -> usize {
    dims(ty).iter().take(rank(ty).saturating_sub(1)).take_while(|&&dim| dim == Dim::UNIT).count()
}

fn some_leading_units(ty: Type) -> Option<usize> {
    require!(leading_units(ty) > 0, "the first dimension cannot be dropped");
    Some(leading_units(ty))
}

fn drop_leading(rewriter: &mut Rewriter<'_>, vector: ValueId, count: usize) -> ValueId {
    if rewriter.type_of(vector).is_vector() { rewriter.extract(vector, &vec![0; count]) } else { vector }
}

fn restore(rewriter: &mut Rewriter<'_>, op: OpId, small: ValueId) -> Option<()> {
    let result = rewriter.broadcast(small, rewriter.op(op).result(0).ty());
    replace(rewriter, op, result)
}

fn extract_slice(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<ExtractStridedSlice>(op);
    let count = some_leading_units(slice.source().ty())?;
    let [offsets, sizes] = [slice.offsets(), slice.sizes()].map(|list| list[count.min(list.len())..].to_vec());
    let source = slice.source().id();
    let source = drop_leading(rewriter, source, count);
    let small = rewriter.extract_slice(source, &offsets, &sizes);
    restore(rewriter, op, small)
}

fn insert_slice(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let slice = rewriter.view::<InsertStridedSlice>(op);
    let [of_part, of_dest] = [slice.value(), slice.dest()].map(|vector| leading_units(vector.ty()));
    require!(of_part + of_dest > 0, "no first dimension can be dropped");
    let offsets = slice.offsets();
    let [part, dest] = [slice.value().id(), slice.dest().id()];
    let part = drop_leading(rewriter, part, of_part);
    let dest = drop_leading(rewriter, dest, of_dest);
    let small = rewriter.insert_slice(part, dest, &offsets[of_dest..]);
    restore(rewriter, op, small)
}

fn insert(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let insert = rewriter.view::<Insert>(op);
    let [of_part, of_dest] = [insert.value(), insert.dest()].map(|vector| leading_units(vector.ty()));
    require!(of_part + of_dest > 0, "no first dimension can be dropped");
    let whole = [insert.position(), &vec![0; of_part]].concat();
    let (dropped, position) = whole.split_at_checked(of_dest)?;
    let skipped = dropped.iter().filter(|&&index| index == DYNAMIC).count();
    let indices = insert.dynamic_position().slice(skipped..).ids();
    let [part, dest] = [insert.value().id(), insert.dest().id()];
    let part = drop_leading(rewriter, part, of_part);
    let dest = drop_leading(rewriter, dest, of_dest);
    let small =
        Insert::builder(rewriter).value(part).dest(dest).dynamic_position(&indices).position(position).create_value();
    restore(rewriter, op, small)
}

fn constant_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mask = rewriter.view::<ConstantMask>(op);
    let count = some_leading_units(mask.result().ty())?;
    let ty = without_leading(mask.result().ty(), count);
    // If one bound is 0, all are.
    let bounds = &mask.bounds()[count..];
    let small = ConstantMask::builder(rewriter).bounds(bounds).result(ty).create_value();
    restore(rewriter, op, small)
}

fn transfer(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    require!(masking(rewriter.op(op)).is_none(), "the transfer is inside a vector.mask");
    let mut access = Access::of(rewriter.op(op));
    require!(access.is_of_scalars(), "the base holds vectors");
    let count = some_leading_units(access.vector_type)?;
    require!(!access.in_bounds[..count].contains(&false), "a dropped dimension may be out of bounds");
    if let Some(mask) = access.mask {
        // A mask has its dimensions in the order of the base, and none for those that repeat.
        let dropped: Vec<_> = access.along[..count].iter().flatten().collect();
        let kept: Vec<_> = access.along[count..].iter().flatten().collect();
        let is_leading = !kept.is_empty() && dropped.iter().max() < kept.iter().min();
        let mut shape: Vec<_> = access.along.iter().zip(dims(access.vector_type)).skip(count).collect();
        shape.retain(|(along, _)| along.is_some());
        shape.sort_by_key(|(along, _)| **along);
        let mut shape: Vec<_> = shape.into_iter().map(|(_, dim)| dim).collect();
        shape.resize(shape.len().max(1), Dim::UNIT);
        let mask =
            if is_leading { drop_leading(rewriter, mask, dropped.len()) } else { rewriter.shape_cast(mask, &shape) };
        access.mask = Some(mask);
    }
    access.along.drain(..count);
    access.in_bounds.drain(..count);
    access.vector_type = without_leading(access.vector_type, count);
    if let Direction::Write { vector } = &mut access.direction {
        *vector = drop_leading(rewriter, *vector, count);
        let write = access.create(rewriter);
        rewriter.replace_op_with(op, write);
        return Some(());
    }
    let read = access.create(rewriter);
    restore(rewriter, op, rewriter.op(read).result(0).id())
}

fn elementwise(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = lane_wise_result(rewriter.op(op))?;
    let count = some_leading_units(ty)?;
    let operands = rewriter.op(op).operands().ids();
    let operands: ValueIds = operands.into_iter().map(|operand| drop_leading(rewriter, operand, count)).collect();
    let small = like(rewriter, op, &operands, without_leading(ty, count));
    restore(rewriter, op, small)
}

/// The iterator of the accumulator's first dimension goes.
fn contraction(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut contraction = Contraction::of(rewriter.view(op))?;
    some_leading_units(contraction.ty)?;
    let iterator = contraction.accumulator.iterators[0];
    let is_only = |factor: &Factor| factor.iterators == [iterator];
    require!(!is_only(&contraction.lhs) && !is_only(&contraction.rhs), "a factor would become a scalar");
    let (root, mask) = outside_mask(rewriter, op);
    for factor in [&mut contraction.lhs, &mut contraction.rhs, &mut contraction.accumulator] {
        if let Some(dim) = factor.dim_of(iterator) {
            factor.value = drop_dim(rewriter, factor.value, dim);
            factor.iterators.remove(dim);
        }
        factor.iterators.iter_mut().filter(|other| **other > iterator).for_each(|other| *other -= 1);
    }
    contraction.iterators.remove(iterator);
    contraction.mask = mask.map(|mask| drop_dim(rewriter, mask, iterator));
    let small = contraction.create(rewriter);
    restore(rewriter, root, small)
}

/// Drops a dimension of size 1, which is first moved to the front unless only such dimensions are ahead of it.
fn drop_dim(rewriter: &mut Rewriter<'_>, mut vector: ValueId, dim: usize) -> ValueId {
    let shape = sizes(rewriter.type_of(vector));
    if shape[..dim].iter().any(|&size| size != 1) {
        let mut order: Vec<_> = (0..shape.len() as i64).collect();
        order[..=dim].rotate_right(1);
        vector = rewriter.transpose(vector, &order);
    }
    drop_leading(rewriter, vector, 1)
}
