//! Replacing a value where more is known about it: inside one block or region.

use passlab_ir::{Block, Op, OpId, Region, Rewriter, Value, ValueId};

/// The uses of `value` by the ops of a scope, newest first. `ops` lists the scope and `contains` tests for it, so
/// the work is bounded by the shorter of the two lists.
fn uses_among<'a>(
    value: Value<'a>,
    ops: &dyn Fn() -> Box<dyn Iterator<Item = Op<'a>> + 'a>,
    contains: &dyn Fn(Op<'a>) -> bool,
) -> Vec<(OpId, usize)> {
    const FEW: usize = 16;
    let is_widely_used = value.uses().nth(FEW).is_some() && value.uses().nth(value.uses().zip(ops()).count()).is_some();
    if !is_widely_used {
        return value.uses().filter(|used| contains(used.op)).map(|used| (used.op.id(), used.index)).collect();
    }
    let mut uses = Vec::new();
    for op in ops() {
        uses.extend(op.operands().enumerate().filter(|&(_, operand)| operand == value).map(|(at, _)| (op.id(), at)));
    }
    uses.reverse();
    uses
}

/// The uses of a value by the ops directly in a block.
pub fn uses_in_block<'a>(value: Value<'a>, block: Block<'a>) -> Vec<(OpId, usize)> {
    uses_among(value, &|| Box::new(block.ops()), &|op| op.block() == Some(block))
}

/// The uses of a value in a region, at any depth.
pub fn uses_in_region<'a>(value: Value<'a>, region: Region<'a>) -> Vec<(OpId, usize)> {
    let contains = |op: Op<'a>| op.parent_region().is_some_and(|own| region.is_ancestor_of(own));
    uses_among(value, &|| Box::new(region.walk()), &contains)
}

pub fn set_uses(rewriter: &mut Rewriter<'_>, uses: &[(OpId, usize)], new: ValueId) {
    uses.iter().for_each(|&(user, index)| rewriter.set_operand(user, index, new));
}
