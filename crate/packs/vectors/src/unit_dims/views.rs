//! Drops dimensions of size 1 from transfers, by a subview of the base that lacks them.

use passlab_core::arith;
use passlab_core::memref::{Layout, build_subview, subview_type};
use passlab_ir::{OpId, Pattern, Rewriter, Type, ValueId, ValueIds, require};
use passlab_structured::tensor::leading_slice;
use passlab_structured::vector::shape::{Dim, dims, vector_of};
use passlab_structured::vector::{CreateMask, ShapeCast, TransferRead, TransferWrite, masking};

use super::without_units;
use crate::build::{outside_mask, replace, sizes_of, wrap_in_mask};
use crate::transfer::{Access, Direction};

pub static BY_SUBVIEWS: &[Pattern] = &[
    Pattern::new("TransferReadDropUnitDimsPattern", drop_all).rooted_at(&TransferRead),
    Pattern::new("TransferWriteDropUnitDimsPattern", drop_all).rooted_at(&TransferWrite),
];

pub static INNERMOST: &[Pattern] = &[
    Pattern::new("DropInnerMostUnitDimsTransferRead", drop_innermost).rooted_at(&TransferRead),
    Pattern::new("DropInnerMostUnitDimsTransferWrite", drop_innermost).rooted_at(&TransferWrite),
];

fn on_memref(rewriter: &Rewriter<'_>, op: OpId) -> Option<(Access, Layout)> {
    let access = Access::of(rewriter.op(op));
    require!(access.base_type.is_memref(), "the base is no memref");
    require!(access.is_plain(), "the vector does not run along the last dimensions");
    let layout = Layout::of(access.base_type)?;
    Some((access, layout))
}

fn view_without(
    rewriter: &mut Rewriter<'_>,
    base: ValueId,
    dropped: &[bool],
    respell: fn(Type) -> Option<Type>,
) -> Option<ValueId> {
    let slice = leading_slice(sizes_of(rewriter, base));
    let ty = respell(subview_type(rewriter.value(base).ty(), &slice, dropped)?)?;
    Some(build_subview(rewriter, base, &slice, ty).value())
}

fn cast(rewriter: &mut Rewriter<'_>, vector: ValueId, ty: Type) -> ValueId {
    ShapeCast::builder(rewriter).source(vector).result(ty).create_folded()
}

/// Replaces `root` by the transfer, between casts from and to the vectors that it had.
fn replace_by_smaller(
    rewriter: &mut Rewriter<'_>,
    root: OpId,
    mut access: Access,
    mask: Option<ValueId>,
) -> Option<()> {
    if let Direction::Write { vector } = &mut access.direction {
        *vector = cast(rewriter, *vector, access.vector_type);
    }
    let transfer = access.create(rewriter);
    let mask = mask.map(|mask| cast(rewriter, mask, access.vector_type.with_element(Type::I1)));
    let transfer = wrap_in_mask(rewriter, transfer, mask);
    let Some(old) = rewriter.op(root).results().only().map(|result| result.ty()) else {
        rewriter.erase_op(root);
        return Some(());
    };
    let result = cast(rewriter, rewriter.op(transfer).result(0).id(), old);
    replace(rewriter, root, result)
}

fn drop_all(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (access, _) = on_memref(rewriter, op)?;
    require!(access.is_in_bounds(), "the transfer may leave its bounds");
    let dropped: Vec<_> = access.base_type.shape()?.iter().map(|&size| size == 1).collect();
    let shape = without_units(&dims(access.vector_type));
    require!(dropped.contains(&true), "the base has no dimension of size 1");
    require!(
        dropped.iter().filter(|&&is| !is).count() == shape.len(),
        "the vector would have another rank than the base"
    );
    require!(access.indices.iter().all(|&index| rewriter.value(index).constant_i64() == Some(0)), "an index is not 0");
    let around = masking(rewriter.op(op));
    require!(around.is_none_or(|it| it.passthru().is_none() && !shape.is_empty()), "the vector.mask cannot be kept");
    let ty = vector_of(&shape, access.vector_type.element_or_self());
    let mut bounds = None;
    if let Some(mask) = access.mask {
        let all = rewriter.value(mask).defined_by::<CreateMask>()?.bounds().zip(dims(access.vector_type));
        let (units, kept): (Vec<_>, Vec<_>) = all.partition(|(_, dim)| *dim == Dim::UNIT);
        require!(!units.is_empty(), "the mask has no dimension of size 1");
        require!(
            units.iter().all(|(bound, _)| bound.constant_i64() == Some(1)),
            "a dropped dimension may be masked off"
        );
        bounds = Some(kept.iter().map(|(bound, _)| bound.id()).collect::<ValueIds>()).filter(|kept| !kept.is_empty());
    }

    let (root, around) = outside_mask(rewriter, op);
    let mask = bounds
        .map(|bounds| CreateMask::builder(rewriter).bounds(&bounds).result(ty.with_element(Type::I1)).create_value());
    let view =
        view_without(rewriter, access.base, &dropped, |ty| Some(Layout::of(ty)?.memref_by_map(ty.shape()?, ty)))?;
    let zeros = ValueIds::from_elem(arith::index_constant(rewriter, 0), shape.len());
    let smaller = Access { mask, ..Access::plain(rewriter, access.direction, ty, view, zeros) };
    replace_by_smaller(rewriter, root, smaller, around)
}

fn drop_innermost(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (access, layout) = on_memref(rewriter, op)?;
    require!(access.mask.is_none() && masking(rewriter.op(op)).is_none(), "the transfer is masked");
    let shape = dims(access.vector_type);
    require!(shape.len() > 1, "the vector has one dimension at most");
    let of_base = access.base_type.shape()?.iter().zip(&layout.strides).rev();
    let is_unit = |(dim, (size, stride)): &(&Dim, (&i64, &i64))| **dim == Dim::UNIT && **size == 1 && **stride == 1;
    let count = shape.iter().rev().zip(of_base).take_while(is_unit).count();
    require!(count > 0, "the last dimension cannot be dropped");
    let (in_bounds, of_dropped) = access.in_bounds.split_at(shape.len() - count);
    require!(!of_dropped.contains(&false), "a dropped dimension may be out of bounds");
    let kept = access.indices.len() - count;
    let dropped: Vec<_> = (0..access.indices.len()).map(|dim| dim >= kept).collect();
    let view = view_without(rewriter, access.base, &dropped, Some)?;
    let ty = vector_of(&shape[..in_bounds.len()], access.vector_type.element_or_self());
    let smaller = Access::plain(rewriter, access.direction, ty, view, access.indices[..kept].into());
    replace_by_smaller(rewriter, op, Access { in_bounds: in_bounds.to_vec(), ..smaller }, None)
}
