//! Tile sizes that cover a loop without a partial tile, as numbers or as ops that compute them.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::cf;
use passlab_core::indexing::known;
use passlab_ir::{AffineExpr, AffineMap, FoldResult, Name, OpId, Rewriter, ValueId};
use passlab_loops::affine::composed_apply_op;

use super::tile::tileable;
use super::{Done, evaluate, number, value_of};

/// Two sizes near `target` that differ by `divisor` and are multiples of it, and where the larger one takes over.
pub fn two_sizes(length: i64, target: i64, divisor: i64) -> Option<[i64; 3]> {
    let units = Some(length / divisor).filter(|&units| units > 0 && length % divisor == 0)?;
    let tiles = (units - 1) / ((target - 1) / divisor + 1) + 1;
    let low = units / tiles * divisor;
    Some([low, low.checked_add(divisor)?, low * (tiles - units % tiles)])
}

fn apply(rewriter: &mut Rewriter<'_>, expr: AffineExpr, operands: &[ValueId]) -> ValueId {
    let operands: Vec<FoldResult> = operands.iter().map(|&operand| operand.into()).collect();
    composed_apply_op(rewriter, &AffineMap::new(0, operands.len() as u32, vec![expr]), &operands)
}

fn length_of(rewriter: &mut Rewriter<'_>, op: OpId, position: usize) -> Done<FoldResult> {
    let whole = (tileable(rewriter.op(op))?.domain)(rewriter, op);
    Ok(*whole.sizes.get(position).ok_or("could not generate tile size computation")?)
}

/// Like [`two_sizes`], with a check at run time that the sizes cover the loop.
pub fn compute_two_sizes(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    position: usize,
    wanted: [i64; 2],
) -> Done<[ValueId; 3]> {
    let [target, divisor] = wanted.map(|size| value_of(rewriter, number(size)));
    let length = length_of(rewriter, op, position)?;
    let length = value_of(rewriter, length);
    let s = AffineExpr::symbol;
    let rounded_up = || (s(0) + s(1) - 1).floor_div(s(1));
    let units = apply(rewriter, s(0).floor_div(s(1)), &[length, divisor]);
    let per_tile = apply(rewriter, rounded_up(), &[target, divisor]);
    let tiles = apply(rewriter, rounded_up(), &[units, per_tile]);
    let low = apply(rewriter, s(0).floor_div(s(1)) * s(2), &[units, tiles, divisor]);
    let high_tiles = apply(rewriter, s(0).modulo(s(1)), &[units, tiles]);
    let low_tiles = apply(rewriter, s(0) - s(1), &[tiles, high_tiles]);
    let high = apply(rewriter, s(0) + s(1), &[low, divisor]);
    let covered = apply(rewriter, s(0) * s(1) + s(2) * s(3), &[low, low_tiles, high, high_tiles]);
    let is_covered = arith::cmpi(rewriter, IntPredicate::Eq, covered, length);
    cf::Assert::builder(rewriter)
        .arg(is_covered)
        .msg(Name::new("could not compute dynamic multi-size tile shapes"))
        .create();
    Ok([low, high, apply(rewriter, s(0) * s(1), &[low, low_tiles])])
}

/// A size, and then each power of two below it.
fn falling_from(target: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(target), |&size| (size > 1).then(|| 1 << (size - 1).ilog2()))
}

/// Ever smaller sizes from `target` down, each with how much of the loop its tiles cover.
pub fn falling_sizes(mut length: i64, target: i64) -> Vec<[i64; 2]> {
    let chunk = |size: i64| {
        let covered = length / size * size;
        length -= covered;
        (size == target || covered > 0).then_some([size, covered])
    };
    falling_from(target).filter_map(chunk).collect()
}

/// Like [`falling_sizes`].
pub fn compute_falling_sizes(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    position: usize,
    target: i64,
) -> Done<Vec<[ValueId; 2]>> {
    let length = length_of(rewriter, op, position)?;
    let [mut step, mut rest] = [number(target), length].map(|index| value_of(rewriter, index));
    let s = AffineExpr::symbol;
    let mut counts = Vec::new();
    for size in falling_from(target) {
        if size < target {
            step = value_of(rewriter, number(size));
        }
        let count = apply(rewriter, s(0).floor_div(s(1)), &[rest, step]);
        let first_rest = (size == target).then(|| apply(rewriter, s(0).modulo(s(1)), &[rest, step]));
        let folded = evaluate(rewriter, s(0).floor_div(s(1)), 0, &[rest.into(), step.into()]);
        if size == target || known(rewriter, folded) != Some(0) {
            counts.push([step, count]);
        }
        rest = first_rest.unwrap_or_else(|| apply(rewriter, s(0).modulo(s(1)), &[rest, step]));
    }
    Ok(counts.into_iter().map(|[step, count]| [step, apply(rewriter, s(0) * s(1), &[step, count])]).collect())
}
