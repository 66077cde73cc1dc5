//! The sizes of an op's results, computed from its operands alone.

use passlab_ir::{FoldResult, OpId, Rewriter};

/// For each result, the size of each dimension.
pub type Shapes = Vec<Vec<FoldResult>>;

pub struct ResultShapes {
    /// Creates the ops that the sizes need, at the rewriter's position. It creates none if it gives `None`.
    pub reify: fn(&mut Rewriter<'_>, OpId) -> Option<Shapes>,
}

/// The sizes of the op's results, if it can tell them.
pub fn reify(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    (rewriter.op(op).interface::<ResultShapes>()?.reify)(rewriter, op)
}
