//! What transform scripts do to structured ops: tiling, fusion, splitting and vectorization.

pub mod fusion;
pub mod loops;
pub mod rearrange;
pub mod reduction;
pub mod tile;

use passlab_core::arith;
use passlab_ir::{AffineExpr, AffineMap, Attr, FoldResult, Rewriter, Type, ValueId};
use passlab_loops::affine::composed_apply;

/// The error says why the op cannot be transformed.
pub type Done<T> = Result<T, String>;

pub fn number(value: i64) -> FoldResult {
    Attr::index(value).into()
}

fn value_of(rewriter: &mut Rewriter<'_>, index: FoldResult) -> ValueId {
    arith::value_of(rewriter, index, Type::INDEX)
}

/// The value of an expression whose first `dims` inputs are dimensions, and whose others are symbols.
fn evaluate(rewriter: &mut Rewriter<'_>, expr: AffineExpr, dims: usize, inputs: &[FoldResult]) -> FoldResult {
    composed_apply(rewriter, &AffineMap::new(dims as u32, (inputs.len() - dims) as u32, vec![expr]), inputs)
}
