//! Tiles of `linalg.softmax`.

use passlab_ir::{Departure, Op, OpId, Rewriter};
use passlab_structured::linalg::{IteratorType, Softmax};

use super::{OVER_RESULT, parallel_over};
use crate::structured::tile::{Obstacle, Tile, Tileable, sizes_of};
use crate::structured::{number, value_of};

static NORMALIZED: Obstacle = Obstacle {
    reason: "a softmax needs all of the dimension that it normalizes",
    departure: &Departure {
        name: "tiled-softmax-dimension",
        reference: "mlir-opt tiles the dimension of a softmax, so that each tile adds up to one",
    },
};

pub static MODEL: Tileable = Tileable {
    iterators,
    check: |op| op.operands().all(|it| it.ty().rank().is_some()).then_some(()).ok_or("an operand has no rank"),
    obstacle: |op, position, _| (Softmax { op }.dimension() == position as i64).then_some(&NORMALIZED),
    domain,
    ..OVER_RESULT
};

fn iterators(op: Op<'_>) -> Vec<IteratorType> {
    let mut iterators = parallel_over::<0>(op);
    iterators[Softmax { op }.dimension() as usize] = IteratorType::Reduction;
    iterators
}

fn domain(rewriter: &mut Rewriter<'_>, op: OpId) -> Tile {
    // mlir-opt leaves the step behind.
    let [zero, _] = [0, 1].map(|value| value_of(rewriter, number(value)));
    let sizes = sizes_of(rewriter, rewriter.op(op).operand(0).id());
    Tile { offsets: vec![zero.into(); sizes.len()], sizes }
}
