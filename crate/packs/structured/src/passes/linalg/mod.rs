//! Passes over linalg's structured ops.

mod generalize;
mod loops;

pub use generalize::LinalgGeneralizeNamedOpsPass;
pub use loops::{ConvertLinalgToAffineLoopsPass, ConvertLinalgToLoopsPass, ConvertLinalgToParallelLoopsPass};
use passlab_ir::Pattern;
use passlab_pass::{PassContext, PassResult};
use passlab_rewrite::{GreedyOptions, apply_greedily, apply_greedily_in_parallel};

/// Applies patterns, and all folds, under the pass's op.
fn rewrite(cx: &mut PassContext, patterns: Vec<Pattern>) -> PassResult {
    let root = cx.op().id();
    let options = GreedyOptions::default();
    let outcome = match cx.is_threaded() {
        true => apply_greedily_in_parallel(cx.body_mut(), root, &patterns, &options),
        false => apply_greedily(cx.body_mut(), root, &patterns, &options),
    };
    cx.count("num-rewritten", outcome.rewritten);
    Ok(())
}

const COUNTERS: [(&str, &str); 1] = [("num-rewritten", "Number of ops rewritten")];
