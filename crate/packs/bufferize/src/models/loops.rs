//! The loops of `scf`. Each trip works in the buffers that the last one yielded.

use passlab_core::indexing::known;
use passlab_core::scf::{For, Forall, While};
use passlab_ir::{Block, Op, OpId, Position, Region, Type, Types, Use, Value, ValueIds, Values, Verified};
use passlab_structured::bufferization::ToTensor;
use smallvec::smallvec;

use super::Models;
use crate::bufferizable::{Alias, Aliases, Bufferizable, Operand, Outcome, owner_of, tensor_operands, value_of};
use crate::one_shot::{BufferTypes, Cause, Copies, Facts, Lowering};

/// The bounds and the step come ahead of the values that an `scf.for` carries.
const RANGE_OPERANDS: usize = 3;

const LOOP: Bufferizable = Bufferizable { writes: |_, _| true, repeats: |_| true, ..Bufferizable::READER };

pub static MODELS: Models = &[
    (
        &For,
        Bufferizable {
            reads: for_reads,
            aliases: |used, facts| {
                let index = used.index - RANGE_OPERANDS;
                carried_to(used.op.result(index), for_keeps_buffer(For { op: used.op }, index, facts))
            },
            check_analysis: |op, facts| {
                let op = For { op };
                check_hand_over(op.carried(), op.yield_op(), "Yield operand", facts)
            },
            insert_copies: copy_foreign_yields,
            buffer_type: Some(for_type),
            lower: lower_for,
            ..LOOP
        },
    ),
    (
        &While,
        Bufferizable {
            aliases: while_aliases,
            check_analysis: |op, facts| {
                let op = While { op };
                check_hand_over(op.before_block().arguments(), op.condition_op().op, "Condition arg", facts)?;
                check_hand_over(op.after_block().arguments(), op.yield_op(), "Yield operand", facts)
            },
            insert_copies: copy_foreign_conditions,
            buffer_type: Some(while_type),
            lower: lower_while,
            ..LOOP
        },
    ),
    (
        &Forall,
        Bufferizable {
            repeats: has_several_threads,
            is_parallel: true,
            buffer_type: Some(|value, types| {
                let op = Forall { op: owner_of(value) };
                let skipped = if value.defining_op().is_some() { 0 } else { op.induction_variables().len() };
                types.of(op.shared().at(value.index() - skipped))
            }),
            lower: lower_forall,
            ..Bufferizable::UPDATER
        },
    ),
];

fn carried_to(result: Value<'_>, keeps_buffer: bool) -> Aliases<'_> {
    smallvec![if keeps_buffer { Alias::same(result) } else { Alias::overlap(result) }]
}

/// A loop that makes no trip gives its initial values.
fn for_reads(used: Use<'_>, facts: &Facts<'_>) -> bool {
    let op = For { op: used.op };
    let bounds = op.lower_bound().constant_i64().zip(op.upper_bound().constant_i64());
    bounds.is_none_or(|(lower, upper)| upper <= lower) || facts.is_read(op.carried().at(used.index - RANGE_OPERANDS))
}

fn for_keeps_buffer(op: For<'_>, index: usize, facts: &Facts<'_>) -> bool {
    facts.are_equivalent(op.carried().at(index), op.yield_op().operand(index))
}

/// The values that a terminator of a loop hands on, without the condition of an `scf.while`.
fn handed_on(end: Op<'_>) -> Values<'_> {
    end.values_named("args").unwrap_or_else(|| end.operands())
}

fn hands_on_own_buffer(arguments: Values<'_>, end: Op<'_>, index: usize, facts: &Facts<'_>) -> bool {
    arguments.get(index).zip(handed_on(end).get(index)).is_some_and(|(own, next)| facts.are_equivalent(own, next))
}

fn check_hand_over(arguments: Values<'_>, end: Op<'_>, what: &str, facts: &Facts<'_>) -> Verified {
    let mut tensors = handed_on(end).enumerate().filter(|(_, value)| value.ty().is_tensor());
    match tensors.find(|&(index, _)| !hands_on_own_buffer(arguments.clone(), end, index, facts)) {
        Some((index, _)) if !facts.options.allow_return_allocs_from_loops => {
            Err(end.plain_error(format_args!("{what} #{index} is not equivalent to the corresponding iter bbArg")))
        }
        _ => Ok(()),
    }
}

fn copy_each(copies: &mut Copies<'_>, operands: Vec<Operand>) -> Outcome {
    operands.into_iter().try_for_each(|yielded| copies.replace_operand(yielded, true, Cause::LeavesLoop { yielded }))
}

/// A result is taken to alias only its own initial value, so any other buffer from outside is yielded as a copy.
fn copy_foreign_yields(copies: &mut Copies<'_>, id: OpId) -> Outcome {
    copies.resolve_operands(id)?;
    let Some(decisions) = copies.facts.decisions else { return Ok(()) };
    let op = copies.rewriter.view::<For>(id);
    let is_foreign = |used: &Use<'_>| {
        let own = op.carried().at(used.index);
        let mut aliases = decisions.aliases.members(value_of(*used).id()).map(|alias| op.body().value(alias));
        aliases.any(|alias| {
            alias != own && (alias.argument_of() == Some(op.loop_body()) || !alias.is_defined_inside(op.op))
        })
    };
    let foreign = tensor_operands(op.yield_op()).filter(is_foreign).map(Operand::of).collect();
    copy_each(copies, foreign)
}

fn while_keeps_buffer(op: While<'_>, index: usize, facts: &Facts<'_>) -> bool {
    hands_on_own_buffer(op.before_block().arguments(), op.condition_op().op, index, facts)
        && hands_on_own_buffer(op.after_block().arguments(), op.yield_op(), index, facts)
}

fn while_aliases<'a>(used: Use<'a>, facts: &Facts<'_>) -> Aliases<'a> {
    let result = used.op.results().get(used.index).filter(|result| result.ty() == value_of(used).ty());
    let keeps_buffer = || while_keeps_buffer(While { op: used.op }, used.index, facts);
    result.map(|result| carried_to(result, keeps_buffer())).unwrap_or_default()
}

fn copy_foreign_conditions(copies: &mut Copies<'_>, id: OpId) -> Outcome {
    copies.resolve_operands(id)?;
    let op = copies.rewriter.view::<While>(id);
    let is_foreign =
        |used: &Use<'_>| copies.facts.decisions.is_some() && !while_keeps_buffer(op, used.index - 1, &copies.facts);
    let foreign = tensor_operands(op.condition_op().op).filter(is_foreign).map(Operand::of).collect();
    copy_each(copies, foreign)
}

fn carried_type(
    argument: Value<'_>,
    initial: Value<'_>,
    yielded: Value<'_>,
    types: &mut BufferTypes<'_>,
) -> Outcome<Type> {
    let name = owner_of(argument).name();
    let mismatch = format!("'{name}' op init_arg and yielded value bufferize to inconsistent memory spaces");
    types.carried(argument, &[initial, yielded], &mismatch)
}

fn for_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let op = For { op: owner_of(value) };
    let index = value.index() - usize::from(value.defining_op().is_none());
    carried_type(op.carried().at(index), op.inits().at(index), op.yield_op().operand(index), types)
}

fn while_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let (op, index) = (While { op: owner_of(value) }, value.index());
    if value.argument_of() == Some(op.before_block()) {
        return carried_type(value, op.operand(index), op.yield_op().operand(index), types);
    }
    types.of(op.condition_op().args().at(index))
}

/// The op's operands as buffers, the last of them cast to `types`.
fn initial_buffers(lowering: &mut Lowering<'_>, op: OpId, types: &[Type]) -> Outcome<ValueIds> {
    let mut operands = lowering.operand_buffers(op)?;
    let first = operands.len() - types.len();
    operands[first..].iter_mut().zip(types).for_each(|(buffer, &ty)| *buffer = lowering.cast(*buffer, ty));
    Ok(operands)
}

fn argument_types(lowering: &Lowering<'_>, block: Block<'_>) -> Outcome<Types> {
    lowering.buffer_types(&block.arguments().ids())
}

fn lower_for(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let body = lowering.rewriter.view::<For>(id).loop_body();
    let (body, types) = (body.id(), argument_types(lowering, body)?);
    let operands = initial_buffers(lowering, id, &types[1..])?;
    lowering.retype_arguments(body, &types, true);
    lowering.replace_by_same(id, operands, types[1..].into())
}

fn lower_while(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.view::<While>(id);
    let (before, before_types) = (op.before_block().id(), argument_types(lowering, op.before_block())?);
    let (after, after_types) = (op.after_block().id(), argument_types(lowering, op.after_block())?);
    let operands = initial_buffers(lowering, id, &before_types)?;
    lowering.retype_arguments(before, &before_types, true);
    lowering.retype_arguments(after, &after_types, true);
    lowering.replace_by_same(id, operands, after_types)
}

fn has_several_threads(region: Region<'_>) -> bool {
    let Some(op) = region.parent_op().and_then(Op::cast::<Forall>) else { return false };
    let ranges = op.ranges();
    (0..ranges[0].len()).any(|dimension| match ranges.each_ref().map(|list| known(op.body(), list[dimension])) {
        [Some(lower), Some(upper), Some(step)] => lower.saturating_add(step) < upper,
        _ => true,
    })
}

/// The threads write straight to the shared buffers, so the loop has no outputs any more.
fn lower_forall(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.view::<Forall>(id);
    let (body, rank) = (op.loop_body().id(), op.induction_variables().len());
    let arguments = op.shared_arguments().ids();
    let buffers: ValueIds =
        op.shared().ids().into_iter().map(|shared| lowering.buffer(shared)).collect::<Outcome<_>>()?;
    for (&argument, &buffer) in arguments.iter().zip(&buffers).rev() {
        let ty = lowering.type_of(argument);
        let tensor = lowering.rewriter.inside(Position::Start(body), |rewriter| {
            ToTensor::builder(rewriter).buffer(buffer).result(ty).create_value()
        });
        lowering.rewriter.replace_all_uses(argument, tensor);
    }
    lowering.rewriter.silently().erase_arguments(body, |argument| argument.index() >= rank);
    lowering.rewriter.set_group(id, Forall::key().shared(), &[]);
    lowering.rebuild(id, lowering.rewriter.op(id).operands().ids(), Types::new());
    lowering.replace(id, &buffers)
}
