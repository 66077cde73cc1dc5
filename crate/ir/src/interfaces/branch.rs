//! Terminators that pass values to other blocks of their region.

use std::ops::Range;

use crate::{Attr, Body, Op, OpId, ValueIds, Values, Verified};

pub struct Branch {
    /// Which of the op's operands become the arguments of one successor.
    pub forwarded: fn(Op<'_>, successor: usize) -> Range<usize>,
    /// How many of a successor's first arguments the op itself produces.
    pub produced: fn(Op<'_>, successor: usize) -> usize,
    /// Replaces the operands that go to each successor.
    pub set_forwarded: fn(&mut Body, OpId, &[ValueIds]),
    /// The one successor that is taken, if the constants decide that.
    pub taken: fn(Op<'_>, constants: &[Option<Attr>]) -> Option<usize>,
}

impl Branch {
    pub fn operands_for<'a>(&self, op: Op<'a>, successor: usize) -> Values<'a> {
        op.operands().slice((self.forwarded)(op, successor))
    }

    pub(crate) fn verify(&self, op: Op<'_>) -> Verified {
        for (successor, block) in op.successors().enumerate() {
            let operands = self.operands_for(op, successor);
            let produced = (self.produced)(op, successor);
            let given = produced + operands.len();
            let wanted = block.arguments().len();
            if given != wanted {
                return Err(op.plain_error(format_args!(
                    "branch has {given} operands for successor #{successor}, but target block has {wanted}"
                )));
            }
            if let Some((_, argument)) = operands.zip(block.arguments().skip(produced)).find(|(a, b)| a.ty() != b.ty())
            {
                let index = argument.index();
                return Err(
                    op.plain_error(format_args!("type mismatch for bb argument #{index} of successor #{successor}"))
                );
            }
        }
        Ok(())
    }
}
