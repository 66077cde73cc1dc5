//! Functions, calls and branches.

use passlab_core::cf::{Br, CondBr, Switch};
use passlab_core::func::{Call, Func, Return};
use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, Op, OpId, Type, Use, Value, ValueIds};
use passlab_structured::bufferization::ToBuffer;

use super::Models;
use crate::bufferizable::{Alias, Aliases, Bufferizable, Operand, Outcome, Sources, any_alias, owner_of, value_of};
use crate::one_shot::{BufferTypes, Cause, Facts, Functions, Lowering, returns_of};

/// A branch is rewritten with the blocks that it leads to.
const BRANCH: Bufferizable = Bufferizable { aliases: block_arguments_of, ..Bufferizable::VIEW };

pub static MODELS: Models = &[
    (&Br, BRANCH),
    (&CondBr, BRANCH),
    (&Switch, BRANCH),
    (&Return, Bufferizable::READER),
    (
        &Func,
        Bufferizable {
            sources: Some(branch_operands_for),
            is_writable: |value, _| !is_parameter(value) || Functions::may_write(owner_of(value), value.index()),
            allows_branches: true,
            buffer_type: Some(|value, types| match is_parameter(value) {
                true => Ok(Functions::boundary_type(owner_of(value), Some(value.index()), value.ty(), types.options)),
                false => block_argument_type(value, types),
            }),
            lower: lower_function,
            ..Bufferizable::READER
        },
    ),
    (
        &Call,
        Bufferizable {
            reads: |used, facts| facts.functions.summary_for(used.op).is_none_or(|it| it.arguments[used.index].is_read),
            writes: |used, facts| {
                facts.functions.summary_for(used.op).is_none_or(|it| it.arguments[used.index].is_written)
            },
            aliases: results_of_call,
            is_writable: |value, facts| {
                facts.functions.summary_for(owner_of(value)).is_none_or(|it| !it.read_only[value.index()])
            },
            buffer_type: Some(|value, types| Ok(signature(owner_of(value), types.functions)?.1[value.index()])),
            lower: lower_call,
            ..Bufferizable::READER
        },
    ),
];

fn is_parameter(value: Value<'_>) -> bool {
    value.argument_of().is_some_and(|block| block.is_entry())
}

fn block_arguments_of<'a>(used: Use<'a>, _: &Facts<'_>) -> Aliases<'a> {
    let argument = |(successor, block): (usize, Block<'a>)| {
        let forwarded = (used.op.interface::<Branch>()?.forwarded)(used.op, successor);
        forwarded.contains(&used.index).then(|| Alias::choice(block.argument(used.index - forwarded.start)))
    };
    used.op.successors().enumerate().filter_map(argument).collect()
}

/// What the branches to a block pass for one of its arguments.
pub fn branch_operands_for(argument: Value<'_>) -> Sources<'_> {
    let edges = argument.argument_of().into_iter().flat_map(|block| block.uses());
    let operands = edges.filter_map(|Use { op, index: successor }| {
        let branch = op.interface::<Branch>()?;
        let place = argument.index().checked_sub((branch.produced)(op, successor))?;
        Some(Use { op, index: (branch.forwarded)(op, successor).nth(place)? })
    });
    operands.map(Alias::choice).collect()
}

pub fn block_argument_type(argument: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let mut incoming: Vec<_> = branch_operands_for(argument).iter().map(|source| value_of(source.end)).collect();
    // The search starts from a value that does not depend on the argument, such as the one that enters a loop.
    incoming.reverse();
    let mismatch = format!(
        "'{}' op incoming operands of block argument have inconsistent memory spaces",
        owner_of(argument).name()
    );
    let mut outcome = types.carried(argument, &incoming, &mismatch);
    for _ in 1..incoming.len() {
        if outcome.is_err() {
            incoming.rotate_left(1);
            outcome = types.carried(argument, &incoming, &mismatch);
        }
    }
    outcome
}

fn results_of_call<'a>(used: Use<'a>, facts: &Facts<'_>) -> Aliases<'a> {
    let Some(summary) = facts.functions.summary_for(used.op) else { return any_alias(used) };
    match &summary.arguments[used.index].aliases[..] {
        &[only] if summary.equivalents[only].is_some() => Aliases::from_elem(Alias::same(used.op.result(only)), 1),
        several => several.iter().map(|&result| Alias::overlap(used.op.result(result))).collect(),
    }
}

fn signature(call: Op<'_>, functions: &Functions) -> Outcome<(&'static [Type], &'static [Type])> {
    functions.signature_for(call).ok_or_else(|| call.error("calls a function that is not bufferized with it"))
}

fn lower_call(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let (inputs, results) = signature(lowering.rewriter.op(op), lowering.functions)?;
    let mut operands = ValueIds::new();
    for (index, &ty) in inputs.iter().enumerate() {
        let buffer = lowering.operand_buffer(op, index)?;
        lowering.cause = Some(Cause::Layout { user: Operand { op, index } });
        let passed = lowering.cast_or_copy(buffer, ty);
        operands.push(passed);
    }
    lowering.replace_by_same(op, operands, results.into())
}

fn lower_function(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let function = lowering.rewriter.op(id);
    let ty = Functions::boundary_signature(function, lowering.options);
    let results = ty.signature().map_or(&[][..], |(_, results)| results);
    let returns: Vec<_> = returns_of(function).map(Op::id).collect();
    for block in function.region(0).block_ids() {
        lowering.lower_block_signature(block)?;
    }
    for op in returns {
        for (index, &ty) in results.iter().enumerate() {
            let tensor = lowering.rewriter.op(op).operand(index).id();
            if lowering.type_of(tensor).is_tensor() {
                let bridge = ToBuffer::builder(lowering.rewriter.at(op)).tensor(tensor).buffer(ty).create();
                lowering.blame(bridge, Cause::Layout { user: Operand { op, index } });
                lowering.rewriter.set_operand(op, index, lowering.rewriter.op(bridge).result(0).id());
            }
        }
    }
    if (Func { op: lowering.rewriter.op(id) }).function_type() != ty {
        lowering.rewriter.set_property(id, Func::key().function_type(), ty);
    }
    Ok(())
}
