//! Spelling a pack or an unpack with a reshape and a transpose.
//!
//! Between the two is the strip-mined tensor: the plain one, with each tiled dimension split into its tiles and the
//! elements of a tile.

use passlab_core::indexing::{Reassociation, dropped_dimensions, known, statics_of};
use passlab_ir::{AffineExpr, DYNAMIC, OpId, Rewriter, Value};
use passlab_structured::linalg::{CopyOp, NamedOp, Pack, Tiling, build_transpose, inverse, permuted};
use passlab_structured::tensor::{self, UniformPad, leading_slice};

use super::pad::scalar;
use super::tile::extract_value;
use super::{Done, evaluate, maker_of, number};

/// For each dimension of the strip-mined tensor, that of the packed one, and how they merge into the plain ones.
fn strip_mined(tiling: &Tiling) -> (Vec<i64>, Reassociation) {
    let rank = tiling.plain.len() as i64;
    let inner = |dimension| tiling.tiled.iter().position(|&tiled| tiled == dimension).map(|at| rank + at as i64);
    let outers = (0..).zip(inverse(&tiling.outer_order));
    let groups: Vec<Vec<_>> = outers.map(|(at, outer)| [outer].into_iter().chain(inner(at)).collect()).collect();
    (groups.concat(), Reassociation::from_lengths(groups.iter().map(Vec::len)))
}

/// Whether there is one tile, whose dimensions are in their own order.
fn is_one_tile(tiling: &Tiling) -> bool {
    let rank = tiling.plain.len();
    tiling.tiled.iter().copied().eq(0..rank as i64) && tiling.packed[..rank].iter().all(|&size| size == 1)
}

/// Gives the pad, and the reshape and the transpose if there are any.
pub fn lower_pack(rewriter: &mut Rewriter<'_>, op: OpId, may_insert: bool) -> Done<Vec<OpId>> {
    let pack = rewriter.view::<Pack>(op);
    let tiling = Tiling::of(pack.op);
    if statics_of(&tiling.tiles).contains(&DYNAMIC) {
        return Err("cannot lower to pad + expand + transpose".into());
    }
    let [source, dest] = [pack.source(), pack.dest()].map(Value::id);
    let element = pack.source().ty().element_or_self();
    let padding = pack.padding_value().map(Value::id);
    let (order, groups) = strip_mined(&tiling);
    let shape = permuted(tiling.packed, &order);
    let outers = inverse(&tiling.outer_order);
    let mut high = vec![number(0); tiling.plain.len()];
    for (&at, &tile) in tiling.tiled.iter().zip(&tiling.tiles) {
        let size = tensor::size_of(rewriter, source, at as usize);
        let count = tensor::size_of(rewriter, dest, outers[at as usize] as usize);
        let rest = AffineExpr::dim(0) * AffineExpr::symbol(0) - AffineExpr::dim(1);
        high[at as usize] = evaluate(rewriter, rest, 2, &[count, size, tile]);
    }
    let padding = padding.map_or_else(|| scalar(rewriter, None, element), Ok)?;
    // A size that only the source's type tells is part of the pad's.
    let merged = groups.collapse(&shape);
    let tells = |at: usize| {
        known(rewriter, high[at]).filter(|_| tiling.plain[at] != DYNAMIC).map(|high| tiling.plain[at] + high)
    };
    let refined = (0..merged.len()).map(|at| tells(at).unwrap_or(merged[at])).collect();
    let padded = UniformPad::after(high, refined, padding, false).create(rewriter, source);
    let pad = maker_of(rewriter, padded);
    let padded = tensor::cast_unless_same(rewriter, padded, rewriter.value(padded).ty().with_shape(&merged));
    if may_insert && is_one_tile(&tiling) && dropped_dimensions(tiling.packed, &merged).is_some() {
        let slice = leading_slice(tensor::sizes_of(rewriter, dest));
        tensor::build_insert_slice(rewriter, padded, dest, &slice).replace(op);
        return Ok(vec![pad]);
    }
    let expanded = tensor::expand_to(rewriter, padded, &groups, &shape);
    let transposed = build_transpose(rewriter, expanded, dest, &inverse(&order));
    rewriter.replace_op(op, &[transposed]);
    Ok(vec![pad, maker_of(rewriter, expanded), maker_of(rewriter, transposed)])
}

/// Gives the empty tensor, the transpose, the reshape and the slice, as far as they are needed.
pub fn lower_unpack(rewriter: &mut Rewriter<'_>, op: OpId, may_extract: bool) -> [Option<OpId>; 4] {
    let tiling = Tiling::of(rewriter.op(op));
    let [source, dest] = [0, 1].map(|at| rewriter.op(op).operand(at).id());
    if tiling.plain.contains(&0) {
        rewriter.replace_op(op, &[dest]);
        return [None; 4];
    }
    if may_extract && is_one_tile(&tiling) {
        let mut sizes = vec![number(1); tiling.plain.len()];
        sizes.extend(tensor::sizes_of(rewriter, dest));
        let slice = tensor::build_extract_slice(rewriter, source, &leading_slice(sizes), tiling.plain).replace(op);
        return [None, None, None, Some(slice)];
    }
    let (order, groups) = strip_mined(&tiling);
    let sizes = permuted(&tensor::sizes_of(rewriter, source), &order);
    let empty = tensor::empty_as(rewriter, &sizes, rewriter.value(source).ty());
    let transposed = build_transpose(rewriter, source, empty, &order);
    let collapsed = tensor::collapse(rewriter, transposed, &groups);
    let wanted = leading_slice(tensor::sizes_of(rewriter, dest));
    let part = extract_value(rewriter, collapsed, &wanted);
    let copy = NamedOp::new(&CopyOp, &[part], dest).create_value(rewriter);
    rewriter.replace_op(op, &[copy.unwrap_or(part)]);
    [empty, transposed, collapsed, part].map(|value| Some(maker_of(rewriter, value)))
}
