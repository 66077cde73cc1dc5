//! The interfaces through which `mem2reg` and `sroa` see stack memory.
//!
//! A *slot* is the memory that an allocation's one result points to.

use passlab_ir::{Op, OpId, Rewriter, Type, Value, ValueId};

/// An allocation whose slot may become SSA values.
pub struct PromotableAllocation {
    /// The type of the one value that the slot holds, if it holds only one.
    pub content: fn(Op<'_>) -> Option<Type>,
    /// Creates the value that the slot holds before any store. Its op may be erased again.
    pub initial_value: fn(&mut Rewriter<'_>, content: Type) -> ValueId,
}

/// What an op does with the whole content of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotAccess {
    /// Its one result is the content.
    Load,
    Store(ValueId),
}

/// An op that may go when a slot that it uses becomes SSA values.
pub struct PromotableAccess {
    /// `None` if the op needs the pointer for anything else.
    pub access: fn(Op<'_>, pointer: Value<'_>, content: Type) -> Option<SlotAccess>,
}

/// An allocation whose slot may be split into one for each of its parts.
pub struct DestructurableAllocation {
    /// How many parts the slot has, if it is worth splitting.
    pub parts: fn(Op<'_>) -> Option<usize>,
    /// Creates the allocation of one part, and gives its pointer.
    pub allocate_part: fn(&mut Rewriter<'_>, allocation: OpId, part: usize) -> ValueId,
}

/// An op that may use one part of a slot in place of the whole.
pub struct DestructurableAccess {
    /// The one part that the op touches, if that is all that it does with the pointer.
    pub part: fn(Op<'_>, pointer: Value<'_>) -> Option<usize>,
    /// Makes the op use the pointer to that part.
    pub rewire: fn(&mut Rewriter<'_>, OpId, part: ValueId),
}
