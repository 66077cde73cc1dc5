//! The models of [`Tileable`] for the ops of linalg and tensor.

pub mod nest;
mod pad;
mod relayout;
mod softmax;
mod winograd;

use passlab_ir::{Op, View};
use passlab_structured::linalg::{self, IteratorType, Structured, shape_of};
use passlab_structured::tensor;

use super::tile::{Tile, Tileable, Tiled, sizes_of};

pub fn attach() {
    linalg::DIALECT.all_ops().filter(|def| Structured::matches(def)).for_each(|def| def.attach(&nest::MODEL));
    tensor::Pad.attach(&pad::MODEL);
    linalg::Pack.attach(&relayout::PACK);
    linalg::Unpack.attach(&relayout::UNPACK);
    linalg::Softmax.attach(&softmax::MODEL);
    linalg::WinogradFilterTransform.attach(&winograd::FILTER);
    linalg::WinogradInputTransform.attach(&winograd::INPUT);
    linalg::WinogradOutputTransform.attach(&winograd::OUTPUT);
}

fn parallel_over<const OPERAND: usize>(op: Op<'_>) -> Vec<IteratorType> {
    vec![IteratorType::Parallel; shape_of(op.operand(OPERAND).ty()).len()]
}

/// For an op with an input and an init, and a loop for each dimension of the init.
const OVER_RESULT: Tileable = Tileable {
    iterators: parallel_over::<1>,
    check: |_| Ok(()),
    obstacle: |_, _, _| None,
    domain: |rewriter, op| Tile::at_origin(sizes_of(rewriter, rewriter.op(op).operand(1).id())),
    compute: |rewriter, op, tile| {
        let slices = [0, 1].map(|operand| super::tile::extract_operand(rewriter, op, operand, tile));
        Tiled::on_slices(rewriter, op, slices.into())
    },
    result_slice: |_, _, _, tile| tile.slice(),
    tile_for: |_, _, _, slice| Some(Tile::of(slice)),
};
