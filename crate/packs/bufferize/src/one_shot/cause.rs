//! Why a buffer was allocated.

use passlab_ir::{OpId, ValueId};

use crate::bufferizable::Operand;

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// The tensor was loaded from a global, to which the writer may store ahead of the reader.
    GlobalChanges { value: ValueId, writer: OpId, reader: OpId },
    /// In one buffer, the write would replace the definition's elements ahead of the read that needs them.
    ReadAfterWrite { definition: ValueId, write: Operand, read: Operand },
    /// The write would go to a buffer that must not change.
    ReadOnly { value: ValueId, write: Operand },
    /// The threads of a loop would all write to the buffer of a value from outside it.
    SharedByThreads { definition: ValueId, write: Operand },
    /// There was no analysis to show that the operand can be used in place.
    Unanalyzed { write: Operand },
    /// A loop may only hand on its own buffer or a new one.
    LeavesLoop { yielded: Operand },
    /// The op needs its operand in another layout.
    Layout { user: Operand },
    /// The op is one that puts a tensor into another.
    Insertion { source: Operand },
    /// The op makes a tensor from no other.
    NewTensor { value: ValueId },
}
