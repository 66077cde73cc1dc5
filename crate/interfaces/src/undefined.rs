//! The ops that stand in for values and paths which a pass has found not to matter.

use passlab_ir::{Context, OpDef};

/// An interface of a dialect.
pub struct Undefined {
    /// Has no operand, and one result of any type.
    pub value: &'static OpDef,
    /// Ends a block that never runs.
    pub terminator: &'static OpDef,
}

impl Undefined {
    /// The model of the first dialect that has one.
    pub fn find(context: &Context) -> Option<&'static Self> {
        context.dialects().find_map(|dialect| dialect.interface())
    }
}
