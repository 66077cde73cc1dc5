//! The range of each integer of a program, found by data flow.

mod models;
mod range;
mod rules;
mod solver;

pub(crate) use models::attach;
use passlab_ir::Op;
pub use range::IntRange;
pub use solver::Ranges;

/// An op that can bound its one result. For a vector or a tensor, a range holds for all elements.
pub struct InferRange {
    /// There is an entry for each operand, which is `None` unless that holds integers of at most 64 bits.
    pub infer: fn(Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange>,
}

impl InferRange {
    /// For an op whose result has only elements of its first operand.
    pub const AS_FIRST_OPERAND: Self = Self { infer: |_, operands| operands[0] };
}
