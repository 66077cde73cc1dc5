//! Ops in destination-passing style, each of whose results is an updated copy of one operand.

use std::ops::Range;

use passlab_ir::{Op, Value};

pub struct Destinations {
    /// Which operands the op writes to. Those that are tensors go with the results, in order.
    pub operands: fn(Op<'_>) -> Range<usize>,
}

/// The operand that `result` is an updated copy of.
pub fn destination_of(result: Value<'_>) -> Option<Value<'_>> {
    let op = result.defining_op()?;
    let written = op.operands().slice((op.interface::<Destinations>()?.operands)(op));
    written.filter(|operand| operand.ty().is_tensor()).nth(result.index())
}
