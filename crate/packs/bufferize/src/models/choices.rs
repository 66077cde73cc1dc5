//! The ops of `scf` that run one of their regions once, and the terminators of all its ops.

use passlab_core::scf::{Condition, ExecuteRegion, For, If, IndexSwitch, While, Yield};
use passlab_ir::{Op, OpId, Region, Type, Use, Value, ValueId, ValueIds};

use super::Models;
use super::func::{block_argument_type, branch_operands_for};
use crate::bufferizable::{Alias, Aliases, Bufferizable, Outcome, Sources, value_of};
use crate::departures::SWITCH_RESULT;
use crate::one_shot::{BufferTypes, Facts, Lowering};

const CHOICE: Bufferizable = Bufferizable {
    sources: Some(sources),
    buffer_type: Some(buffer_type),
    lower: lower_choice,
    ..Bufferizable::READER
};

const TERMINATOR: Bufferizable = Bufferizable { stays_in_place: true, lower: lower_terminator, ..Bufferizable::READER };

pub static MODELS: Models = &[
    (&If, CHOICE),
    (&IndexSwitch, CHOICE),
    (&ExecuteRegion, Bufferizable { allows_branches: true, ..CHOICE }),
    (&Yield, Bufferizable { aliases: result_of_choice, ..TERMINATOR }),
    (&Condition, TERMINATOR),
];

fn yields_of(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(Region::blocks).filter_map(|block| block.last_op()).filter(|end| end.is(&Yield))
}

fn link<T>(op: Op<'_>, end: T) -> Alias<T> {
    Alias { is_definite: yields_of(op).nth(1).is_none(), ..Alias::same(end) }
}

fn sources(value: Value<'_>) -> Sources<'_> {
    match value.defining_op() {
        Some(op) => yields_of(op).map(|end| link(op, Use { op: end, index: value.index() })).collect(),
        None => branch_operands_for(value),
    }
}

fn result_of_choice<'a>(used: Use<'a>, facts: &Facts<'_>) -> Aliases<'a> {
    let is_outer = |op: Op<'_>| !value_of(used).is_defined_inside(op) || !facts.sources(value_of(used)).is_empty();
    let is_choice = |&op: &Op<'_>| {
        op.is(&If) || op.is(&ExecuteRegion) || op.is(&IndexSwitch) && is_outer(op) && facts.corrects(op, &SWITCH_RESULT)
    };
    used.op.parent_op().filter(is_choice).map(|op| link(op, op.result(used.index))).into_iter().collect()
}

fn buffer_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let Some(op) = value.defining_op() else { return block_argument_type(value, types) };
    let mismatch = match op.is(&If) {
        true => "inconsistent memory space on then/else branches",
        false => "inconsistent memory space on switch cases",
    };
    types.common(op, yields_of(op).map(|end| end.operand(value.index())), mismatch)
}

fn lower_choice(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.op(id);
    let blocks: Vec<_> = op.regions().flat_map(Region::block_ids).collect();
    let operands = op.operands().ids();
    let types = lowering.buffer_types(&op.results().ids())?;
    blocks.into_iter().try_for_each(|block| lowering.lower_block_signature(block))?;
    lowering.replace_by_same(id, operands, types)
}

/// Each buffer is cast to the type of the value that receives it.
fn lower_terminator(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.op(id);
    let parent = op.parent_op().expect("a terminator is in an op");
    let receivers: ValueIds = match parent.cast::<While>() {
        Some(repeat) if op.is(&Yield) => repeat.before_block().arguments().ids(),
        Some(repeat) => std::iter::once(op.operand(0)).chain(repeat.after_block().arguments()).map(Value::id).collect(),
        None if parent.is(&For) || parent.is(&If) || parent.is(&IndexSwitch) || parent.is(&ExecuteRegion) => {
            parent.results().ids()
        }
        None => return Err(op.plain_error("unsupported scf::YieldOp parent")),
    };
    let mut operands = op.operands().ids();
    for (operand, receiver) in operands.iter_mut().zip(receivers) {
        *operand = passed_to(lowering, *operand, receiver)?;
    }
    lowering.rewriter.set_operands(id, &operands);
    Ok(())
}

fn passed_to(lowering: &mut Lowering<'_>, value: ValueId, receiver: ValueId) -> Outcome<ValueId> {
    let buffer = lowering.buffer(value)?;
    let ty = lowering.buffer_type(receiver)?;
    Ok(lowering.cast(buffer, ty))
}
