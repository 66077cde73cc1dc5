//! Tiles of the three Winograd transforms.
//!
//! A filter's loops are F, H, W and C. Those of the other two are the dimensions of the transformed image: the rows and
//! the columns of one Winograd tile, the rows and the columns of such tiles, N, and the channels.

use passlab_core::indexing::known;
use passlab_ir::{AffineExpr, AffineMap, Departure, FoldResult, Op, OpId, Rewriter};
use passlab_loops::affine::composed_apply_op;
use passlab_structured::linalg::shape_of;

use super::{OVER_RESULT, parallel_over};
use crate::structured::bounds::may_be_empty;
use crate::structured::number;
use crate::structured::tile::{Obstacle, Tile, Tileable, Tiled, extract_operand, size_of, sizes_of};
use crate::structured::winograd::size_of_transform;

static WINDOW: Obstacle = Obstacle {
    reason: "a Winograd transform needs all of each window",
    departure: &Departure {
        name: "tiled-winograd-window",
        reference: "mlir-opt repeats a Winograd transform for each tile of its window, and so adds up outputs too often",
    },
};

static PLAIN_AXIS: Departure = Departure {
    name: "tiled-winograd-plain-axis",
    reference: "mlir-opt slices one element of an axis that a Winograd transform leaves alone, whatever the tile's size",
};

const OVER_INPUT: Tileable = Tileable {
    iterators: parallel_over::<0>,
    obstacle: |_, position, _| (position < 2).then_some(&WINDOW),
    domain: |rewriter, op| Tile::at_origin(sizes_of(rewriter, rewriter.op(op).operand(0).id())),
    tile_for: |_, _, _, _| None,
    ..OVER_RESULT
};

pub static FILTER: Tileable = Tileable {
    obstacle: |_, position, _| matches!(position, 1 | 2).then_some(&WINDOW),
    compute: |rewriter, op, tile| {
        let input = extract_operand(rewriter, op, 0, &with_whole(rewriter.op(op), 0, tile, 1));
        let output = extract_operand(rewriter, op, 1, &transformed_filter(rewriter.op(op), tile));
        Tiled::on_slices(rewriter, op, vec![input, output])
    },
    result_slice: |rewriter, op, _, tile| transformed_filter(rewriter.op(op), tile).slice(),
    ..OVER_INPUT
};

pub static INPUT: Tileable = Tileable {
    iterators: parallel_over::<1>,
    domain: OVER_RESULT.domain,
    compute: |rewriter, op, tile| {
        let image = image_for(rewriter, op, 1, tile);
        let input = extract_operand(rewriter, op, 0, &image);
        let output = extract_operand(rewriter, op, 1, &with_whole(rewriter.op(op), 1, tile, 0));
        Tiled::on_slices(rewriter, op, vec![input, output])
    },
    result_slice: |rewriter, op, _, tile| with_whole(rewriter.op(op), 1, tile, 0).slice(),
    ..OVER_INPUT
};

pub static OUTPUT: Tileable = Tileable {
    compute: |rewriter, op, tile| {
        let input = extract_operand(rewriter, op, 0, &with_whole(rewriter.op(op), 0, tile, 0));
        let image = image_for(rewriter, op, 0, tile);
        let output = extract_operand(rewriter, op, 1, &image);
        Tiled::on_slices(rewriter, op, vec![input, output])
    },
    result_slice: |rewriter, op, _, tile| image_for(rewriter, op, 0, tile).slice(),
    ..OVER_INPUT
};

/// A tile of an operand that takes all of the two dimensions from `first` on, where they are static.
fn with_whole(op: Op<'_>, operand: usize, tile: &Tile, first: usize) -> Tile {
    let mut tile = tile.clone();
    let sizes = shape_of(op.operand(operand).ty()).iter().enumerate().skip(first).take(2);
    for (at, &size) in sizes.filter(|(_, size)| **size >= 0) {
        tile.offsets[at] = number(0);
        tile.sizes[at] = number(size);
    }
    tile
}

fn transformed_filter(op: Op<'_>, tile: &Tile) -> Tile {
    let (m, r) = size_of_transform(op).m_and_r();
    let window = shape_of(op.operand(0).ty())[1..3].iter().map(|&size| number(if size == 1 { 1 } else { m + r - 1 }));
    let mut part = Tile::at_origin(window.collect());
    [3, 0].into_iter().for_each(|at| part.push(tile.offsets[at], tile.sizes[at]));
    part
}

/// The part of the NHWC image for a tile of the operand `transformed`. The windows of an input overlap.
fn image_for(rewriter: &mut Rewriter<'_>, op: OpId, transformed: usize, tile: &Tile) -> Tile {
    let (m, r) = size_of_transform(rewriter.op(op)).m_and_r();
    let overlap = if transformed == 1 { r - 1 } else { 0 };
    let windows = rewriter.op(op).operand(transformed).id();
    let is_plain = [0, 1].map(|axis| size_of(rewriter, windows, axis) == number(1));
    let mut apply = |expr: AffineExpr, index: FoldResult| {
        FoldResult::from(composed_apply_op(rewriter, &AffineMap::new(1, 0, vec![expr]), &[index]))
    };
    let offsets =
        [0, 1].map(|axis| apply(AffineExpr::dim(0) * if is_plain[axis] { 1 } else { m }, tile.offsets[axis + 2]));
    let sizes = [0, 1].map(|axis| apply(AffineExpr::dim(0) * m + overlap, tile.sizes[axis + 2]));
    let mut image = Tile { offsets: vec![tile.offsets[4]], sizes: vec![tile.sizes[4]] };
    for axis in 0..2 {
        let own = tile.sizes[axis + 2];
        if is_plain[axis] && known(rewriter, own) != Some(1) {
            rewriter.op(op).depart(&PLAIN_AXIS);
        }
        image.push(offsets[axis], if is_plain[axis] { own } else { sizes[axis] });
        if overlap > 0 && may_be_empty(rewriter, own) {
            image.clamp(rewriter, (op, 0), axis + 1);
        }
    }
    image.push(tile.offsets[5], tile.sizes[5]);
    image
}
