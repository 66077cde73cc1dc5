//! The folds and patterns of `linalg.pack` and `linalg.unpack`.

use passlab_ir::{Attr, DYNAMIC, Departure, FoldResult, Op, OpId, Rewriter, Value, ValueId, require};

use super::{Pack, Tiling, Unpack, padding_of};
use crate::linalg::rearrange::without_dimensions;
use crate::linalg::structured::shape_of;
use crate::tensor::{self, ExtractSlice};
use passlab_core::indexing::{Slice, all_known_as, statics_of, with_list};

static UNPACK_SLICE: Departure = Departure {
    name: "unpack-slice",
    reference: "mlir-opt unpacks straight into the slice, which is wrong when a dynamic size of the slice is less \
                than the whole",
};

pub fn of_splat(op: Op<'_>) -> Option<Attr> {
    let scalar = op.operand(0).constant()?.as_splat()?;
    let ty = op.result(0).ty();
    let is_uniform = padding_of(op).is_none_or(|padding| padding.constant() == Some(scalar));
    (is_uniform && ty.has_static_shape() && scalar.ty() == ty.element()).then(|| Attr::splat(ty, scalar))
}

/// Creates the same op on other operands and tiles.
fn rebuild(rewriter: &mut Rewriter<'_>, op: OpId, [source, dest]: [ValueId; 2], tiles: &[FoldResult]) -> ValueId {
    let old = rewriter.op(op);
    let padding = old.values_named("padding_value").map(|padding| padding.ids());
    let builder = rewriter.build_like(op).operand(source).operand(dest);
    let builder = padding.iter().fold(builder, |builder, padding| builder.operands(padding));
    with_list(builder, "static_inner_tiles", tiles).value()
}

fn replace_through_cast(rewriter: &mut Rewriter<'_>, op: OpId, new: ValueId) -> Option<()> {
    let result = tensor::cast_unless_same(rewriter, new, rewriter.op(op).result(0).ty());
    rewriter.replace_op(op, &[result]);
    Some(())
}

/// Takes the sources of casts that forget sizes. A tile size that the packed type then shows becomes static.
pub fn absorb_casts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op);
    old.operands().slice(..2).find_map(tensor::before_forgetting)?;
    let operands = [0, 1].map(|index| tensor::before_forgetting(old.operand(index)).unwrap_or(old.operand(index)));
    let packed = shape_of(operands[usize::from(old.is(&Pack))].ty());
    let mut tiles = Tiling::of(old).tiles;
    for (tile, &size) in tiles.iter_mut().rev().zip(packed.iter().rev()).filter(|(_, size)| **size != DYNAMIC) {
        *tile = Attr::index(size).into();
    }
    let new = rebuild(rewriter, op, operands.map(Value::id), &tiles);
    replace_through_cast(rewriter, op, new)
}

/// What `inner` took, if `outer` undoes it.
fn round_trip<'a>(outer: Op<'a>, inner: Op<'a>) -> Option<Value<'a>> {
    let is_undone = inner.operand(0).ty() == outer.operand(1).ty()
        && padding_of(outer).or(padding_of(inner)).is_none()
        && Tiling::of(outer).is_same_as(&Tiling::of(inner), outer.body());
    is_undone.then(|| inner.operand(0))
}

/// Casts the source and the destination to the sizes that either knows.
fn share_static_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<[ValueId; 2]> {
    let mut shapes = Tiling::of(rewriter.op(op)).with_shared_sizes()?;
    shapes.rotate_left(rewriter.op(op).is(&Unpack).into());
    Some([0, 1].map(|index| {
        let operand = rewriter.op(op).operand(index);
        let (operand, ty) = (operand.id(), operand.ty().with_shape(&shapes[index]));
        tensor::cast_unless_same(rewriter, operand, ty)
    }))
}

pub fn simplify_pack(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pack = rewriter.view::<Pack>(op);
    if let Some(original) = pack.source().defined_by::<Unpack>().and_then(|inner| round_trip(*pack, *inner)) {
        rewriter.replace_op(op, &[original.id()]);
        return Some(());
    }
    let tiling = Tiling::of(*pack);
    let is_static = !statics_of(&tiling.tiles).contains(&DYNAMIC)
        && tiling.tiled.iter().all(|&dim| tiling.plain[dim as usize] != DYNAMIC);
    if pack.padding_value().is_some() && is_static && !tiling.has_partial_tiles(rewriter) {
        rewriter.set_group(op, Pack::key().padding_value(), &[]);
        return Some(());
    }
    let operands = share_static_sizes(rewriter, op)?;
    let new = rebuild(rewriter, op, operands, &tiling.tiles);
    replace_through_cast(rewriter, op, new)
}

pub fn simplify_unpack(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let unpack = rewriter.view::<Unpack>(op);
    if let Some(pack) = unpack.source().defined_by::<Pack>() {
        let original = round_trip(*unpack, *pack)?.id();
        rewriter.replace_op(op, &[original]);
        return Some(());
    }
    // Every element of the destination is overwritten.
    if let Some(earlier) = tensor::destination_of(unpack.dest()).map(Value::id) {
        rewriter.set_operand(op, 1, earlier);
        return Some(());
    }
    absorb_slice(rewriter, op).or_else(|| {
        let tiles = Tiling::of(rewriter.op(op)).tiles;
        let operands = share_static_sizes(rewriter, op)?;
        let new = rebuild(rewriter, op, operands, &tiles);
        replace_through_cast(rewriter, op, new)
    })
}

/// An unpack can itself drop less than a tile from the end of each tiled dimension.
fn absorb_slice(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let unpack = Some(rewriter.view::<Unpack>(op)).filter(|unpack| unpack.result().has_one_use())?;
    let user = unpack.users().next()?.cast::<ExtractSlice>()?;
    let slice = Slice::of(*user);
    let tiling = Tiling::of(*unpack);
    let ty = user.result().ty();
    let shape = shape_of(ty);
    let outer = tiling.outer_sizes();
    let ends_in_last_tile = |(&dim, tile): (&i64, i64)| {
        let [size, count, tile] = [shape[dim as usize], outer[dim as usize], tile];
        ![size, count, tile].contains(&DYNAMIC) && count.saturating_mul(tile) - size < tile
    };
    let only_drops_padding = shape.len() == tiling.plain.len()
        && all_known_as(rewriter, &slice.offsets, 0)
        && all_known_as(rewriter, &slice.strides, 1)
        && tiling.tiled.iter().zip(statics_of(&tiling.tiles)).all(ends_in_last_tile)
        && without_dimensions(shape, tiling.tiled) == without_dimensions(&outer, tiling.tiled);
    require!(only_drops_padding, "the slice drops more than padding");
    if shape.contains(&DYNAMIC) {
        return unpack.decline_by(&UNPACK_SLICE);
    }
    let user = user.id();
    let dest = unpack.dest().id();
    let [offsets, strides] = [0, 1].map(|number| vec![Attr::index(number).into(); shape.len()]);
    let dest =
        Slice { offsets, strides, ..slice }.add_to(rewriter.build(&ExtractSlice).operand(dest)).result(ty).value();
    rewriter.set_operand(op, 1, dest);
    rewriter.set_result_type(op, 0, ty);
    rewriter.replace_op_with(user, op);
    Some(())
}
