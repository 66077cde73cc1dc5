//! What transform scripts do to structured ops: tiling, fusion, padding, packing, and other spellings.

pub mod allocation;
pub mod bounds;
pub mod classify;
pub mod convolution;
pub mod decompose;
pub mod destination;
pub mod fusion;
pub mod hoist_pad;
pub mod loops;
pub mod lower_pack;
pub mod pack;
pub mod pad;
pub mod promote;
pub mod rearrange;
pub mod reduction;
pub mod reuse;
pub mod sizes;
pub mod split_reduction;
pub mod threads;
pub mod tile;
pub mod tileable;
pub mod winograd;

use passlab_core::arith;
use passlab_ir::{AffineExpr, AffineMap, Attr, FoldResult, Op, OpId, Position, Rewriter, Type, ValueId};
use passlab_loops::affine::{composed_apply, composed_max, composed_min};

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

fn difference(rewriter: &mut Rewriter<'_>, lhs: FoldResult, rhs: FoldResult) -> FoldResult {
    evaluate(rewriter, AffineExpr::dim(0) - AffineExpr::dim(1), 2, &[lhs, rhs])
}

fn least(rewriter: &mut Rewriter<'_>, lhs: FoldResult, rhs: FoldResult) -> FoldResult {
    composed_min(rewriter, &AffineMap::identity(2), &[lhs, rhs])
}

fn greatest(rewriter: &mut Rewriter<'_>, lhs: FoldResult, rhs: FoldResult) -> FoldResult {
    composed_max(rewriter, &AffineMap::identity(2), &[lhs, rhs])
}

fn result_of(rewriter: &Rewriter<'_>, op: OpId) -> ValueId {
    rewriter.op(op).result(0).id()
}

/// The op behind a value that was just made.
fn maker_of(rewriter: &Rewriter<'_>, value: ValueId) -> OpId {
    rewriter.value(value).defining_op().expect("an op made the value").id()
}

/// Where new ops follow this one, in the order in which they are made.
fn position_after(op: Op<'_>) -> Position {
    let end = || op.block().map_or(Position::After(op.id()), |block| Position::End(block.id()));
    op.next().map_or_else(end, |next| Position::Before(next.id()))
}
