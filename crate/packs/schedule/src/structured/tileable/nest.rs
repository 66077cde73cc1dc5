//! Tiles of a structured op: the slices of its operands, and a copy of it that works on those.
//!
//! The copy counts from zero again, so it is right only if moving a tile moves what each subscript reaches as a whole,
//! and never backwards. Sums of loops with positive factors always do. A division or a remainder does if tiles start at
//! multiples of its divisor.

use passlab_core::indexing::{Slice, known};
use passlab_ir::affine::{BinaryOp, ExprKind, Variable};
use passlab_ir::{AffineExpr, AffineMap, Departure, FoldResult, Op, OpId, Position, Rewriter, ValueIds};
use passlab_structured::linalg::{Structured, is_projected_permutation};

use crate::structured::bounds::may_be_empty;
use crate::structured::tile::{Obstacle, Tile, Tileable, Tiled, copy_with, extract, size_of};
use crate::structured::{evaluate, number, value_of};

static UNEVEN_SUBSCRIPT: Departure = Departure {
    name: "tiled-uneven-subscript",
    reference: "mlir-opt slices an operand as if a subscript rose evenly, even if it falls, divides or wraps around",
};

static UNEVEN: Obstacle = Obstacle {
    reason: "a subscript falls with it, or divides it by a number that the tiles do not start at multiples of",
    departure: &UNEVEN_SUBSCRIPT,
};

pub static MODEL: Tileable = Tileable {
    iterators: |op| Structured { op }.iterators(),
    check: |_| Ok(()),
    obstacle,
    domain: |rewriter, op| Tile::at_origin(loop_sizes(rewriter, op)),
    compute,
    result_slice,
    tile_for,
};

fn obstacle(op: Op<'_>, position: usize, grain: u64) -> Option<&'static Obstacle> {
    let grain = i64::try_from(grain).unwrap_or(1);
    let moves_on = |subscript: &AffineExpr| shift(subscript, position as u32, grain).is_some_and(|shift| shift >= 0);
    let is_even = Structured { op }.maps().iter().flat_map(|map| &map.results).all(moves_on);
    (!is_even).then_some(&UNEVEN)
}

/// How much a subscript grows when one loop grows by `amount`, if that is the same everywhere.
fn shift(subscript: &AffineExpr, position: u32, amount: i64) -> Option<i64> {
    let ExprKind::Binary(op, lhs, rhs) = subscript.kind() else {
        return Some(if subscript.as_dim() == Some(position) { amount } else { 0 });
    };
    let inner = shift(lhs, position, amount)?;
    if op == BinaryOp::Add {
        return inner.checked_add(shift(rhs, position, amount)?);
    }
    match (op, rhs.as_constant()?) {
        (BinaryOp::Mul, factor) => inner.checked_mul(factor),
        (_, divisor) if divisor <= 0 || inner % divisor != 0 => None,
        (BinaryOp::Mod, _) => Some(0),
        (_, divisor) => Some(inner / divisor),
    }
}

/// Whether no iteration of a tile reaches further than its last one does.
fn peaks_at_end(subscript: &AffineExpr, lasts: &[Option<i64>]) -> bool {
    let ExprKind::Binary(op, lhs, rhs) = subscript.kind() else { return true };
    let last = || lhs.evaluate(&|variable| lasts[variable.input_index(lasts.len() as u32)]);
    peaks_at_end(lhs, lasts)
        && match (op, rhs.as_constant()) {
            (BinaryOp::Add, _) => peaks_at_end(rhs, lasts),
            (BinaryOp::Mod, Some(modulus @ 1..)) => {
                let stays_below = |last| last < modulus && lhs.evaluate(&|_| Some(0)) >= Some(0);
                last().is_some_and(|last| stays_below(last) || last.rem_euclid(modulus) == modulus - 1)
            }
            (_, factor) => factor > Some(0),
        }
}

/// How many iterations each loop has. The ops that tell are put ahead of the op.
pub fn loop_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<FoldResult> {
    let view = rewriter.view::<Structured>(op);
    let mut sizes = vec![None; view.iterators().len()];
    let operands: Vec<_> = view.operands().ids().into_iter().zip(view.maps()).collect();
    rewriter.inside(Position::Before(op), |rewriter| {
        for (operand, map) in operands {
            for (dimension, subscript) in map.results.iter().enumerate() {
                let size = size_of(rewriter, operand, dimension);
                subscript.as_dim().map(|position| sizes[position as usize].get_or_insert(size));
            }
        }
        let sizes = sizes.into_iter().map(|size| size.expect("each loop of a verified op is a subscript"));
        sizes.map(|size| evaluate(rewriter, AffineExpr::dim(0), 1, &[size])).collect()
    })
}

fn uses_loops(subscript: &AffineExpr) -> bool {
    !subscript.is_symbolic_or_constant()
}

/// The last iteration of each loop, counted from the tile's first.
fn lasts(rewriter: &mut Rewriter<'_>, tile: &Tile) -> Vec<FoldResult> {
    tile.sizes.iter().map(|&size| evaluate(rewriter, AffineExpr::dim(0) - 1, 1, &[size])).collect()
}

/// The part of one of the op's operands that a tile reaches.
fn slice_of(
    rewriter: &mut Rewriter<'_>,
    (op, at): (OpId, usize),
    map: &AffineMap,
    tile: &Tile,
    lasts: &[FoldResult],
) -> Slice {
    let operand = rewriter.op(op).operand(at).id();
    let numbers: Vec<_> = lasts.iter().map(|&last| known(rewriter, last)).collect();
    let mut part = Tile::at_origin(Vec::new());
    for (dimension, subscript) in map.results.iter().enumerate() {
        if !uses_loops(subscript) {
            part.push(number(0), size_of(rewriter, operand, dimension));
            continue;
        }
        // The copy of the op adds the subscript's constant again.
        let constant = subscript.evaluate(&|_| Some(0)).unwrap_or(0);
        let offset = evaluate(rewriter, subscript.clone() - constant, lasts.len(), &tile.offsets);
        let size = if peaks_at_end(subscript, &numbers) {
            let last = evaluate(rewriter, subscript.clone(), lasts.len(), lasts);
            evaluate(rewriter, AffineExpr::symbol(0) + 1, 0, &[last])
        } else {
            rewriter.op(op).depart(&UNEVEN_SUBSCRIPT);
            let whole = size_of(rewriter, operand, dimension);
            evaluate(rewriter, AffineExpr::symbol(0) - AffineExpr::dim(0), 1, &[offset, whole])
        };
        part.push(offset, size);
        let empties = |(position, &size): (usize, &FoldResult)| {
            subscript.uses(Variable::of_input(position, map.dims)) && may_be_empty(rewriter, size)
        };
        if subscript.as_dim().is_none() && tile.sizes.iter().enumerate().any(empties) {
            part.clamp(rewriter, (op, at), dimension);
        }
    }
    part.slice()
}

/// The tile's part of the op's first `count` operands, and the slices among them. One that needs no slice is itself.
pub fn operands(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile, count: usize) -> (ValueIds, Vec<OpId>) {
    let view = rewriter.view::<Structured>(op);
    let inputs = view.inputs().len();
    let maps = view.maps();
    let mut operands = view.operands().slice(..count).ids();
    let lasts = lasts(rewriter, tile);
    let mut plans = Vec::new();
    for (at, map) in maps.iter().enumerate().take(count) {
        if map.results.iter().any(uses_loops) || (at >= inputs && rewriter.value(operands[at]).ty().is_tensor()) {
            plans.push((at, slice_of(rewriter, (op, at), map, tile, &lasts)));
        }
    }
    let mut slices = Vec::new();
    for (at, plan) in plans {
        let slice = extract(rewriter, operands[at], &plan);
        operands[at] = rewriter.op(slice).result(0).id();
        slices.push(slice);
    }
    (operands, slices)
}

fn compute(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> Tiled {
    let (operands, slices) = operands(rewriter, op, tile, rewriter.op(op).operands().len());
    let copy = copy_with(rewriter, op, &operands);
    shift_counters(rewriter, copy, tile);
    Tiled::by(rewriter, copy, slices)
}

/// Has each `linalg.index` of a tile's op count as it did in the whole.
pub fn shift_counters(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) {
    for (counter, position) in rewriter.view::<Structured>(op).counters() {
        let own = rewriter.op(counter).result(0).id();
        let shifted = rewriter.inside(Position::After(counter), |rewriter| {
            let sum = AffineExpr::dim(0) + AffineExpr::dim(1);
            let sum = evaluate(rewriter, sum, 2, &[own.into(), tile.offsets[position]]);
            value_of(rewriter, sum)
        });
        if shifted != own {
            rewriter.replace_uses_if(own, shifted, &|used| !used.op.results().any(|result| result.id() == shifted));
        }
    }
}

/// The number of the init for a result, and its map.
fn init_for(op: Structured<'_>, result: usize) -> (usize, AffineMap) {
    let mut tensors = (op.inputs().len()..op.operands().len()).filter(|&at| op.operand(at).ty().is_tensor());
    let at = tensors.nth(result).expect("each result has an init");
    (at, op.maps().swap_remove(at))
}

fn result_slice(rewriter: &mut Rewriter<'_>, op: OpId, result: usize, tile: &Tile) -> Slice {
    let (init, map) = init_for(rewriter.view::<Structured>(op), result);
    let lasts = lasts(rewriter, tile);
    slice_of(rewriter, (op, init), &map, tile, &lasts)
}

fn tile_for(rewriter: &mut Rewriter<'_>, op: OpId, result: usize, slice: &Slice) -> Option<Tile> {
    let map = Some(init_for(rewriter.view::<Structured>(op), result).1).filter(is_projected_permutation)?;
    let mut tile = Tile::at_origin(loop_sizes(rewriter, op));
    for (dimension, position) in map.results.iter().filter_map(AffineExpr::as_dim).enumerate() {
        tile.offsets[position as usize] = slice.offsets[dimension];
        tile.sizes[position as usize] = slice.sizes[dimension];
    }
    Some(tile)
}
