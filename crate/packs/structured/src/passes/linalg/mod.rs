//! Passes over linalg's structured ops, and the sets of patterns that they apply.

pub mod elementwise;
pub mod fuse;
mod generalize;
mod loops;
pub mod morph;
pub mod pad;
pub mod scalar_operands;
pub mod specialize;
pub mod unit_dims;
pub mod unused;

pub use generalize::{GENERALIZE, LinalgGeneralizeNamedOpsPass};
pub use loops::{
    ConvertLinalgToAffineLoopsPass, ConvertLinalgToLoopsPass, ConvertLinalgToParallelLoopsPass, lower_to_loops,
};
use passlab_ir::Pattern;
use passlab_pass::{PassContext, PassResult};
use passlab_rewrite::GreedyOptions;

use super::drivers::{COUNTERS, greedily};

/// Applies patterns, and all folds, under the pass's op.
fn rewrite(cx: &mut PassContext, patterns: Vec<Pattern>) -> PassResult {
    greedily(cx, &patterns, &GreedyOptions::default());
    Ok(())
}
