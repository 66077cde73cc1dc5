//! The rules of `vector.shuffle`.

use passlab_ir::{Attr, Body, OpId, OpState, Pattern, Rewriter, Type, Types, Value, Verified, ensure};

use super::{Broadcast, Interleave, Shuffle, rebroadcast};
use crate::vector::element::POISON_INDEX;
use crate::vector::shape::{assemble, rank, sizes};
use passlab_core::arith::replace_by;
use passlab_core::ub::is_poison;

pub(super) fn infer(body: &Body, state: &OpState) -> Option<Types> {
    let first = body.value(*state.operands.first()?).ty();
    let mask = state.get("mask")?.as_int_array(Type::I64)?;
    let shape: Vec<_> = [mask.len() as i64].into_iter().chain(sizes(first).iter().copied().skip(1)).collect();
    Some([Type::vector(&shape, first.element()?)][..].into())
}

fn rows(vector: Value<'_>) -> i64 {
    sizes(vector.ty()).first().copied().unwrap_or(1)
}

pub(super) fn verify(shuffle: Shuffle<'_>) -> Verified {
    let [first, second, result] = [shuffle.v1(), shuffle.v2(), shuffle.vector()].map(|value| sizes(value.ty()));
    ensure!(shuffle, first.len() == second.len() && first.len().max(1) == result.len(), "rank mismatch");
    let have_same_rows = [first, second].iter().all(|shape| shape.is_empty() || shape[1..] == result[1..]);
    ensure!(shuffle, have_same_rows, "dimension mismatch");
    ensure!(shuffle, !shuffle.mask().is_empty(), "invalid mask length");
    ensure!(shuffle, shuffle.mask().len() as i64 == result[0], "mask length mismatch");
    let allowed = POISON_INDEX..rows(shuffle.v1()).saturating_add(rows(shuffle.v2()));
    for (number, index) in (1..).zip(shuffle.mask()) {
        ensure!(shuffle, allowed.contains(index), "mask index #{number} out of range");
    }
    Ok(())
}

impl<'a> Shuffle<'a> {
    /// The operand that an index of the mask picks from, and the row within it.
    pub(in crate::vector) fn source_of(self, index: i64) -> (Value<'a>, i64) {
        if index < rows(self.v1()) { (self.v1(), index) } else { (self.v2(), index - rows(self.v1())) }
    }
}

pub(super) fn whole_operand(shuffle: Shuffle<'_>) -> Option<Value<'_>> {
    let is_picked = |&(vector, start): &(Value<'_>, i64)| {
        vector.ty() == shuffle.vector().ty()
            && shuffle.mask().iter().copied().eq(start..start.saturating_add(rows(vector)))
    };
    [(shuffle.v1(), 0), (shuffle.v2(), rows(shuffle.v1()))].into_iter().find(is_picked).map(|(vector, _)| vector)
}

/// Any number will do for a poison element, so it gets the first one that there is.
pub(super) fn constant_elements(shuffle: Shuffle<'_>) -> Option<Attr> {
    let both = [shuffle.v1().constant()?, shuffle.v2().constant()?];
    if rank(shuffle.v1().ty()) > 0 && both.into_iter().all(is_poison) {
        return Some(both[0]);
    }
    let are_readable = both.iter().all(|&constant| is_poison(constant) || constant.as_dense().is_some());
    let filler = both.into_iter().find_map(Attr::as_dense).filter(|_| are_readable && rank(shuffle.v1().ty()) == 1)?;
    let pick = |&index: &i64| {
        let (vector, row) = shuffle.source_of(index);
        vector.constant().and_then(Attr::as_dense).zip(usize::try_from(row).ok()).unwrap_or_else(|| (filler.clone(), 0))
    };
    Some(assemble(shuffle.vector().ty(), &mut shuffle.mask().iter().map(pick)))
}

pub(super) static PATTERNS: &[Pattern] = &[
    Pattern::new("ShuffleSplat", |rewriter, op| rebroadcast(rewriter, op, 2)),
    Pattern::new("ShuffleInterleave", to_interleave),
    Pattern::new("Canonicalize0DShuffleOp", to_broadcast),
];

fn to_interleave(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let shuffle = rewriter.view::<Shuffle>(op);
    let ty = shuffle.v1().ty();
    let half = rows(shuffle.v1());
    let alternates = shuffle.mask().iter().copied().eq((0..half).flat_map(|row| [row, half.saturating_add(row)]));
    let operands = (rank(ty) <= 1 && ty == shuffle.v2().ty() && alternates).then(|| shuffle.operands().ids())?;
    replace_by(rewriter, op, &Interleave, &operands)
}

fn to_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let shuffle = rewriter.view::<Shuffle>(op);
    let &[index] = shuffle.mask() else { return None };
    let source = (rank(shuffle.v1().ty()) == 0).then(|| shuffle.operand((index != 0).into()).id())?;
    replace_by(rewriter, op, &Broadcast, &[source])
}
