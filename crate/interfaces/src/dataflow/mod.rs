//! Sparse data flow across blocks, regions and calls.
//!
//! A [`Program`] says where each op can send control and values. [`Constants`] follows that forward, which also finds
//! the code that never runs, and [`LiveValues`] follows it backward. Both are analyses of the pass manager.

mod constants;
mod liveness;
mod program;

pub use constants::*;
pub use liveness::*;
use passlab_ir::{Block, BlockId, BodyId, Op, Value, ValueId};
use passlab_pass::{Analysis, PassContext};
pub use program::*;

/// A value of any body.
type ValueKey = (BodyId, ValueId);
type BlockKey = (BodyId, BlockId);

fn value_key(value: Value<'_>) -> ValueKey {
    (value.body().id(), value.id())
}

fn block_key(block: Block<'_>) -> BlockKey {
    (block.body().id(), block.id())
}

impl<'a> Program<'a> {
    /// The program under an op that a pass works on.
    pub fn under(op: Op<'a>, cx: &PassContext) -> Self {
        Self::new(op, op == cx.op() && cx.ancestors().next().is_none())
    }
}

impl Analysis for Constants {
    const NAME: &'static str = "SparseConstantPropagation";
    const IS_TIMED: bool = false;

    fn compute(op: Op<'_>, cx: &PassContext) -> Self {
        Self::solve(&Program::under(op, cx))
    }
}

impl Analysis for LiveValues {
    const NAME: &'static str = "RunLivenessAnalysis";

    fn compute(op: Op<'_>, cx: &PassContext) -> Self {
        Self::solve(&Program::under(op, cx), &cx.child_analysis(op))
    }
}
