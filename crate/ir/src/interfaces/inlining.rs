//! What a dialect allows the inliner to do.

use crate::{BlockId, Op, OpId, Region, RegionId, Rewriter};

pub type Adapt = fn(&mut Rewriter<'_>, call: OpId, callee: Op<'_>, copy: RegionId);

/// An interface of a dialect. Without it, a function that holds one of the dialect's ops is never inlined.
pub struct Inlining {
    /// Whether a call of this dialect may be replaced by its callee's body.
    pub accepts_call: fn(call: Op<'_>, callee: Op<'_>) -> bool,
    /// Whether the region around a call, which one of this dialect's ops holds, takes the ops of the callee's body.
    pub accepts_region: fn(call: Op<'_>, source: Region<'_>) -> bool,
    /// Whether an op of this dialect may be copied into `destination`.
    pub accepts_op: fn(Op<'_>, destination: Region<'_>) -> bool,
    /// If a terminator of this dialect leaves the function, replaces it by a branch that passes its operands on.
    pub branch_out: fn(&mut Rewriter<'_>, terminator: OpId, destination: BlockId),
    /// For a callee of this dialect, changes the copy of its body before that takes the call's place. The copy is in
    /// no op yet. Its entry block still has its arguments, whose uses get the call's operands afterwards.
    pub adapt: Option<Adapt>,
}

impl Inlining {
    /// The dialect's ops go anywhere, but its regions take nothing.
    pub const OPS: Self = Self {
        accepts_call: |_, _| false,
        accepts_region: |_, _| false,
        accepts_op: |_, _| true,
        branch_out: |_, _, _| {},
        adapt: None,
    };

    pub const OPS_AND_REGIONS: Self = Self { accepts_region: |_, _| true, ..Self::OPS };
}
