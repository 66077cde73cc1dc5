//! One thread's write to a part of a tensor that the threads of a loop share.

use passlab_ir::{Op, OpDef, Use, Value};

/// The op writes its first operand into its second, and has no result.
pub struct ParallelWrite {
    /// The op that has the same operands and properties, and gives the updated tensor.
    pub sequential: &'static OpDef,
}

impl ParallelWrite {
    /// The operand that is written to.
    pub const DESTINATION: usize = 1;
}

/// The shared tensor that the op writes to, if it is such a write.
pub fn shared_destination(op: Op<'_>) -> Option<Value<'_>> {
    op.interface::<ParallelWrite>().map(|_| op.operand(ParallelWrite::DESTINATION))
}

/// Whether a thread writes to the value here.
pub fn is_parallel_write(used: Use<'_>) -> bool {
    used.index == ParallelWrite::DESTINATION && used.op.interface::<ParallelWrite>().is_some()
}
