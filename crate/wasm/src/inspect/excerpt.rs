//! Ends the two sides of a long diff at the same op.

use passlab::syntax::Listing;
use rustc_hash::FxHashMap;

use super::diff::{Comparison, Status};

/// Cuts listings of at most `most` ops each, unless both are whole. Tells whether it did.
pub fn cut(sides: &mut [Listing; 2], most: usize, comparison: &Comparison) -> bool {
    if sides.iter().all(|side| side.ops.len() < most) {
        return false;
    }
    let [before, after] = &*sides;
    let later: FxHashMap<_, _> = after.ops.iter().map(|&(op, _)| op).zip(0..).collect();
    let in_both = before.ops.iter().enumerate().rev().find_map(|(index, &(op, _))| {
        let stays_put = matches!(comparison.status(op), Status::Same | Status::Changed);
        Some([index, *later.get(&op).filter(|_| stays_put)?])
    });
    // A lowering may keep no op but the outermost.
    let ends = in_both.filter(|&[old, new]| old.max(new) >= most / 2).unwrap_or([most - 1; 2]);
    sides.iter_mut().zip(ends).for_each(|(side, end)| end_before(side, end));
    true
}

/// Puts `...` in the place of the op with this index and all after it. The ops around it end there.
fn end_before(Listing { text, ops, .. }: &mut Listing, index: usize) {
    let start = ops.get(index).map_or(text.len(), |(_, range)| range.start);
    text.truncate(start);
    text.push_str("...");
    ops.truncate(index);
    ops.iter_mut().filter(|(_, range)| range.end > start).for_each(|(_, range)| range.end = text.len());
}
