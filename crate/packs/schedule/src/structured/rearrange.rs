//! Reordering the loops of a structured op, and cutting one of them in two.

use passlab_core::indexing::known;
use passlab_ir::{AffineExpr, AffineMap, Attr, FoldResult, OpId, Rewriter, ValueIds};
use passlab_loops::affine::composed_min;
use passlab_structured::linalg::{Generic, Index, Structured, maps_attr, replace_counters};
use passlab_structured::tensor::build_insert_slice;

use super::tile::{Tile, loop_sizes, require_tileable};
use super::{Done, evaluate, number};

/// The loop that was at `order[i]` comes to be at `i`.
pub fn interchange(rewriter: &mut Rewriter<'_>, op: OpId, order: &[u32]) -> Done<()> {
    let view = rewriter.view::<Structured>(op);
    let iterators = view.iterators();
    if order.len() != iterators.len() {
        let counts = format_args!(
            "({}) different from the number of loops in the target operation ({})",
            order.len(),
            iterators.len()
        );
        return Err(format!("\"iterator_interchange\" has length {counts}"));
    }
    let back = AffineMap::permutation(order).inverse_permutation().ok_or("the order is no permutation")?;
    let maps: Vec<_> = view.maps().iter().map(|map| map.compose(&back)).collect();
    let iterators: Vec<_> = order.iter().map(|&at| Attr::from(iterators[at as usize])).collect();
    rewriter.set_attr(op, &Generic::key().indexing_maps(), Some(maps_attr(&maps)));
    rewriter.set_attr(op, &Generic::key().iterator_types(), Some(Attr::array(&iterators)));
    replace_counters(rewriter, op, &mut |rewriter, position| {
        let all: ValueIds = (0..order.len()).map(|at| Index::builder(rewriter).dim(at as i64).create_value()).collect();
        Some(
            passlab_loops::affine::ValueMap::new(back.with_results(vec![back.results[position].clone()]), &all)
                .apply(rewriter),
        )
    });
    Ok(())
}

/// Computes the iterations of one loop that come before `point` by one op, and the rest by another.
pub fn split(rewriter: &mut Rewriter<'_>, op: OpId, position: usize, point: FoldResult) -> Done<[OpId; 2]> {
    require_tileable(rewriter, op)?;
    if position >= rewriter.view::<Structured>(op).iterators().len() {
        return Err(format!("dimension {position} does not exist in target op"));
    }
    let sizes = loop_sizes(rewriter.at(op), op);
    let whole = sizes[position];
    let point = composed_min(rewriter, &AffineMap::identity(2), &[point, whole]);
    let rest = evaluate(rewriter, AffineExpr::dim(0) - AffineExpr::dim(1), 2, &[whole, point]);
    if [point, rest].iter().any(|&size| known(rewriter, size).is_some_and(|size| size <= 0)) {
        return Err("splitting does not produce the second part for a subset of targets".into());
    }
    let mut operands = rewriter.op(op).operands().ids();
    let first_init = operands.len() - rewriter.op(op).results().len();
    let parts = [(number(0), point), (point, rest)].map(|(offset, size)| {
        let mut tile = Tile { offsets: vec![number(0); sizes.len()], sizes: sizes.clone() };
        tile.offsets[position] = offset;
        tile.sizes[position] = size;
        let part = tile.compute(rewriter, op, &operands).op;
        for (result, (slice, init)) in
            tile.result_slices(rewriter, op).iter().zip(&mut operands[first_init..]).enumerate()
        {
            let computed = rewriter.op(part).result(result).id();
            *init = build_insert_slice(rewriter, computed, *init, slice).value();
        }
        part
    });
    rewriter.replace_op(op, &operands[first_init..]);
    Ok(parts)
}
