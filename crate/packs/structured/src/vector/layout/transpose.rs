//! The rules of `vector.transpose`.

use passlab_ir::{OpId, Pattern, Rewriter, Value, Verified, ensure};

use super::{Broadcast, ShapeCast, Transpose, rebroadcast, unchanged_type};
use crate::vector::FromElements;
use crate::vector::mask::Bounds;
use crate::vector::shape::{Dim, count, delinearize, dims, linearize, rank, sizes};
use passlab_core::arith::replace_by;

pub(super) fn verify(transpose: Transpose<'_>) -> Verified {
    let from = sizes(transpose.vector().ty());
    let to = sizes(transpose.result().ty());
    let permutation = transpose.permutation();
    ensure!(transpose, from.len() == to.len(), "vector result rank mismatch: {}", to.len());
    ensure!(transpose, permutation.len() == to.len(), "transposition length mismatch: {}", permutation.len());
    let mut seen = vec![false; to.len()];
    for (&dim, &size) in permutation.iter().zip(to) {
        ensure!(transpose, (0..to.len() as i64).contains(&dim), "transposition index out of range: {dim}");
        ensure!(transpose, !std::mem::replace(&mut seen[dim as usize], true), "duplicate position index: {dim}");
        ensure!(transpose, from[dim as usize] == size, "dimension size mismatch at: {dim}");
    }
    Ok(())
}

impl Transpose<'_> {
    /// Where the element at a position of the result lies in the operand.
    pub(in crate::vector) fn source_position(self, position: &[i64]) -> Vec<i64> {
        let mut source = position.to_vec();
        self.permutation().iter().zip(position).for_each(|(&dim, &at)| source[dim as usize] = at);
        source
    }
}

/// Whether only unit dimensions change places, so that the elements keep their order.
pub(super) fn keeps_order(transpose: Transpose<'_>) -> bool {
    let dims = dims(transpose.vector().ty());
    transpose.permutation().iter().filter(|&&dim| dims[dim as usize] != Dim::UNIT).is_sorted()
}

pub(super) fn nothing_moves(transpose: Transpose<'_>) -> Option<Value<'_>> {
    unchanged_type(transpose.op).filter(|_| keeps_order(transpose))
}

pub(super) static PATTERNS: &[Pattern] = &[
    Pattern::new("FoldTransposeCreateMask", permute_mask),
    Pattern::new("FoldTransposeShapeCast", absorb_in_shape_cast),
    Pattern::new("TransposeFolder", compose),
    Pattern::new("FoldTransposeSplat", |rewriter, op| rebroadcast(rewriter, op, 1)),
    Pattern::new("FoldTransposeFromElements", permute_elements),
    Pattern::new("FoldTransposeBroadcast", absorb_in_broadcast),
];

fn permute_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let order = transpose.permutation().iter().map(|&dim| dim as usize);
    Bounds::of(transpose.vector()).filter(|_| order.len() > 0)?.picked(order).replace(rewriter, op);
    Some(())
}

fn absorb_in_shape_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector().defined_by::<ShapeCast>().filter(|_| keeps_order(transpose))?.source().id();
    replace_by(rewriter, op, &ShapeCast, &[source])
}

fn compose(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Transpose>(op);
    let inner = outer.vector().defined_by::<Transpose>()?;
    let both: Vec<_> = outer.permutation().iter().map(|&dim| inner.permutation()[dim as usize]).collect();
    let source = inner.vector().id();
    let ty = outer.result().ty();
    Transpose::builder(rewriter).vector(source).permutation(&both).result(ty).replace(op);
    Some(())
}

fn permute_elements(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let listed = transpose.vector().defined_by::<FromElements>()?;
    let ty = transpose.result().ty();
    let source_index =
        |index| linearize(&transpose.source_position(&delinearize(index, sizes(ty))), sizes(listed.dest().ty()));
    let elements: Vec<_> = (0..count(ty)).map(|index| listed.operand(source_index(index) as usize).id()).collect();
    replace_by(rewriter, op, &FromElements, &elements)
}

/// A transpose does nothing to a broadcast if it leaves the source's own dimensions where they are, and moves no
/// other across them.
fn absorb_in_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector().defined_by::<Broadcast>()?.source();
    let permutation = transpose.permutation();
    let mut own = (permutation.len() - rank(source.ty())..).zip(dims(source.ty())).filter(|&(_, dim)| dim != Dim::UNIT);
    let stays = |at: usize| permutation[at] == at as i64 && permutation[..at].iter().all(|&dim| dim < at as i64);
    let source = own.all(|(at, _)| stays(at)).then(|| source.id())?;
    replace_by(rewriter, op, &Broadcast, &[source])
}
