//! Tiles of `linalg.pack` and `linalg.unpack`.
//!
//! A pack's loops are its outer dimensions, so each tile has whole inner tiles. An unpack's loops are those of its
//! result. Where a tile may start or end inside an inner tile, more is unpacked than is needed, and then sliced.

use passlab_core::arith;
use passlab_core::indexing::{Slice, all_known_as, known};
use passlab_ir::{AffineExpr, AffineMap, Departure, FoldResult, OpId, Rewriter, Type};
use passlab_loops::affine::composed_apply_op;
use passlab_structured::linalg::{Pack, Tiling, inverse, permuted};
use passlab_structured::tensor;

use super::{OVER_RESULT, parallel_over};
use crate::structured::bounds::{grain_of, may_be_empty, upper_bound};
use crate::structured::tile::{Tile, Tileable, Tiled, extract_operand, extract_value, sizes_of};
use crate::structured::{difference, evaluate, least, maker_of, number, value_of};

static UNALIGNED_UNPACK: Departure = Departure {
    name: "unpack-tile-offset",
    reference: "mlir-opt takes a tile of a linalg.unpack to start at an inner tile if its size is a multiple of one",
};

pub static PACK: Tileable = Tileable {
    iterators: parallel_over::<0>,
    domain: |rewriter, op| {
        let mut sizes = sizes_of(rewriter, rewriter.op(op).operand(1).id());
        sizes.truncate(Tiling::of(rewriter.op(op)).plain.len());
        Tile::at_origin(sizes)
    },
    compute: compute_pack,
    result_slice: |rewriter, op, _, tile| with_inner_tiles(rewriter, op, tile).slice(),
    tile_for: outer_tile_for,
    ..OVER_RESULT
};

pub static UNPACK: Tileable = Tileable { compute: compute_unpack, ..OVER_RESULT };

fn with_inner_tiles(rewriter: &mut Rewriter<'_>, op: OpId, outer: &Tile) -> Tile {
    let mut tile = outer.clone();
    let sizes = sizes_of(rewriter, rewriter.op(op).operand(1).id());
    sizes[outer.sizes.len()..].iter().for_each(|&size| tile.push(number(0), size));
    tile
}

fn outer_tile_for(rewriter: &mut Rewriter<'_>, op: OpId, _: usize, slice: &Slice) -> Option<Tile> {
    let tiling = Tiling::of(rewriter.op(op));
    let rank = tiling.plain.len();
    let are_equal = |(&a, &b)| a == b || known(rewriter, a).is_some_and(|size| known(rewriter, b) == Some(size));
    let has_whole_tiles = all_known_as(rewriter, &slice.offsets[rank..], 0)
        && slice.sizes[rank..].iter().zip(&tiling.tiles).all(are_equal);
    has_whole_tiles.then(|| Tile { offsets: slice.offsets[..rank].into(), sizes: slice.sizes[..rank].into() })
}

fn inner_size(tiling: &Tiling, dimension: usize) -> Option<FoldResult> {
    tiling.tiled.iter().position(|&tiled| tiled == dimension as i64).map(|at| tiling.tiles[at])
}

fn compute_pack(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> Tiled {
    let tiling = Tiling::of(rewriter.op(op));
    let is_padded = rewriter.view::<Pack>(op).padding_value().is_some();
    let back = inverse(&tiling.outer_order);
    let mut part = Tile { offsets: permuted(&tile.offsets, &back), sizes: permuted(&tile.sizes, &back) };
    let whole = sizes_of(rewriter, rewriter.op(op).operand(0).id());
    for (at, &whole) in whole.iter().enumerate() {
        if let Some(inner) = inner_size(&tiling, at) {
            for index in [&mut part.offsets[at], &mut part.sizes[at]] {
                *index = evaluate(rewriter, AffineExpr::dim(0) * AffineExpr::symbol(0), 1, &[*index, inner]);
            }
        }
        if is_padded && may_be_empty(rewriter, part.sizes[at]) {
            part.clamp(rewriter, (op, 0), at);
        } else if is_padded {
            let left = difference(rewriter, whole, part.offsets[at]);
            part.sizes[at] = least(rewriter, part.sizes[at], left);
        }
    }
    let source = extract_operand(rewriter, op, 0, &part);
    let packed = with_inner_tiles(rewriter, op, tile);
    let dest = extract_operand(rewriter, op, 1, &packed);
    Tiled::on_slices(rewriter, op, vec![source, dest])
}

/// What is unpacked for one dimension of a tile.
struct Span {
    /// The first inner tile, and how many there are.
    first: FoldResult,
    count: FoldResult,
    /// If the tile may not start with the first of them, where it does, and how many elements they have.
    excess: Option<(FoldResult, FoldResult)>,
}

fn span(rewriter: &mut Rewriter<'_>, op: OpId, [offset, size, inner]: [FoldResult; 3]) -> Span {
    let [lhs, rhs] = [0, 1].map(AffineExpr::dim);
    let numbers = upper_bound(rewriter, size).zip(known(rewriter, inner).filter(|&inner| inner > 0));
    if let Some((most, width)) = numbers.filter(|(most, width)| most % width == 0) {
        if grain_of(rewriter, offset).is_multiple_of(width as u64) {
            let first = evaluate(rewriter, lhs.clone().floor_div(rhs.clone()), 2, &[offset, inner]);
            let count = if most == width && !may_be_empty(rewriter, size) {
                number(1)
            } else {
                evaluate(rewriter, lhs.ceil_div(rhs), 2, &[size, inner])
            };
            return Span { first, count, excess: None };
        }
        rewriter.op(op).depart(&UNALIGNED_UNPACK);
    }
    let divide = |rewriter: &mut Rewriter<'_>, index: FoldResult| {
        let operands = [index, inner].map(|operand| value_of(rewriter, operand).into());
        [lhs.clone().floor_div(rhs.clone()), lhs.clone().modulo(rhs.clone())]
            .map(|expr| FoldResult::from(composed_apply_op(rewriter, &AffineMap::new(2, 0, vec![expr]), &operands)))
    };
    let [first, start] = divide(rewriter, offset);
    let end = evaluate(rewriter, lhs.clone() + rhs.clone(), 2, &[offset, size]);
    let last = difference(rewriter, end, number(1));
    let [last, _] = divide(rewriter, last);
    let others = difference(rewriter, last, first);
    let count = evaluate(rewriter, lhs.clone() + 1, 1, &[others]);
    let factors = [count, inner].map(|factor| value_of(rewriter, factor));
    let length = rewriter.build(&arith::MulI).operands(&factors).result(Type::INDEX).folded();
    Span { first, count, excess: Some((start, length.into())) }
}

fn compute_unpack(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> Tiled {
    let tiling = Tiling::of(rewriter.op(op));
    let mut outer = tile.clone();
    // Where the tile is in what is unpacked, and how large that is.
    let mut wanted = Tile::at_origin(tile.sizes.clone());
    let mut unpacked = tile.sizes.clone();
    let mut is_exact = true;
    for (at, unpacked) in unpacked.iter_mut().enumerate() {
        let Some(inner) = inner_size(&tiling, at) else { continue };
        let span = span(rewriter, op, [tile.offsets[at], tile.sizes[at], inner]);
        outer.offsets[at] = span.first;
        outer.sizes[at] = span.count;
        if let Some((start, length)) = span.excess {
            wanted.offsets[at] = start;
            *unpacked = length;
            is_exact = false;
        }
    }
    let order = &tiling.outer_order;
    let mut packed = Tile { offsets: permuted(&outer.offsets, order), sizes: permuted(&outer.sizes, order) };
    for (dimension, at) in order.iter().map(|&at| at as usize).enumerate() {
        let inner = inner_size(&tiling, at).filter(|_| !is_exact && may_be_empty(rewriter, tile.sizes[at]));
        if let Some(inner) = inner {
            packed.clamp(rewriter, (op, 0), dimension);
            let length = AffineExpr::dim(0) * AffineExpr::symbol(0);
            unpacked[at] = evaluate(rewriter, length, 1, &[packed.sizes[dimension], inner]);
        }
    }
    tiling.tiles.iter().for_each(|&size| packed.push(number(0), size));
    let source = extract_operand(rewriter, op, 0, &packed);
    if is_exact {
        let dest = extract_operand(rewriter, op, 1, tile);
        return Tiled::on_slices(rewriter, op, vec![source, dest]);
    }
    let empty = tensor::empty_as(rewriter, &unpacked, rewriter.op(op).result(0).ty());
    let larger = Tiled::on_slices(rewriter, op, vec![source, maker_of(rewriter, empty)]);
    let result = extract_value(rewriter, larger.results[0], &wanted.slice());
    Tiled { op: larger.op, results: [result][..].into(), slices: vec![source] }
}
