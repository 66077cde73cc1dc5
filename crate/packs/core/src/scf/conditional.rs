//! Simplifying one `scf.if` or `scf.index_switch`.

use passlab_ir::{
    Attr, Block, Folded, Op, OpId, OpState, OrDecline, Pattern, Rewriter, Type, Value, ValueId, ValueIds, require,
};

use super::flow::chosen_region;
use super::{If, IndexSwitch, Yield, block_of, combine, end_of};
use crate::arith;
use crate::cf::LONG_BLOCK;
use crate::region_branch::{ERASE_UNUSED_INPUTS, FORWARD_INPUTS, MERGE_EQUAL_INPUTS, rebuild};
use crate::uses::{set_uses, uses_in_region};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("CombineIfs", combine::adjacent),
    Pattern::new("CombineNestedIfs", combine::nested),
    Pattern::new("ConditionPropagation", propagate_condition),
    Pattern::new("ConvertTrivialIfToSelect", select_outer_values),
    Pattern::new("RemoveEmptyElseBranch", drop_empty_else),
    Pattern::new("RemoveStaticCondition", constant_condition),
    Pattern::new("ReplaceIfYieldWithConditionOrValue", forward_known_results),
    FORWARD_INPUTS,
    MERGE_EQUAL_INPUTS,
    ERASE_UNUSED_INPUTS,
];

/// `c`, for a condition that is `c xor true`.
pub fn negated(condition: Value<'_>) -> Option<Value<'_>> {
    let xor = condition.defined_by::<arith::XOrI>()?;
    xor.operand(1).constant()?.as_bool()?.then(|| xor.operand(0))
}

/// `if (!c) a else b` is `if (c) b else a`.
pub fn swap_on_negation(if_op: If<'_>) -> Option<Folded> {
    let then = if_op.then_block().id();
    let otherwise = if_op.else_block().or_decline("it has no else region")?.id();
    let first = if_op.then_region().id();
    let second = if_op.else_region().id();
    let condition = negated(if_op.condition())
        .filter(|&inner| inner != if_op.condition())
        .or_decline("the condition is no negation")?
        .id();
    Some(Folded::in_place(move |body, op| {
        body.set_operand(op, 0, condition);
        body.place_block(then, second, None);
        body.place_block(otherwise, first, None);
    }))
}

/// For each result, what the two regions yield.
fn yielded_pairs(if_op: If<'_>) -> Option<Vec<(ValueId, ValueId)>> {
    let then = end_of(if_op.then_region());
    let otherwise = if_op.else_block()?.last_op()?;
    Some(then.operands().map(Value::id).zip(otherwise.operands().map(Value::id)).collect())
}

/// Inside either region the condition is a constant.
fn propagate_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let if_op = rewriter.view::<If>(op);
    let condition = Some(if_op.condition())
        .filter(|value| value.constant().is_none() && !value.has_one_use())
        .or_decline("the condition is a constant, or has no other use")?;
    // The next op is about to merge with this one. Waiting for that keeps a long run of them linear.
    let is_followed = if_op.next().and_then(Op::cast::<If>).is_some_and(|next| next.condition() == condition);
    if is_followed && if_op.then_block().ops().nth(LONG_BLOCK).is_some() {
        return None;
    }
    let mut sides = [(true, 0), (false, 1)].map(|(truth, at)| (truth, uses_in_region(condition, if_op.region(at))));
    // The newest use decides which constant comes first.
    if let (Some(&first), Some(&second)) = (sides[0].1.first(), sides[1].1.first())
        && condition.uses().map(|used| (used.op.id(), used.index)).find(|used| [first, second].contains(used))
            == Some(second)
    {
        sides.reverse();
    }
    require!(sides.iter().any(|(_, uses)| !uses.is_empty()), "neither region uses the condition");
    for (truth, uses) in sides.iter().filter(|(_, uses)| !uses.is_empty()) {
        let constant = arith::bool_constant(rewriter, *truth);
        set_uses(rewriter, uses, constant);
    }
    Some(())
}

/// A result for which both regions yield values from outside is a selection between those.
fn select_outer_values(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let if_op = rewriter.view::<If>(op);
    let pairs = yielded_pairs(if_op).or_decline("it has no else region")?;
    let condition = if_op.condition().id();
    let is_inner = |value| rewriter.value(value).parent_block().and_then(Block::parent_op) == Some(if_op.op);
    let stays: Vec<_> = pairs.iter().map(|&(then, otherwise)| is_inner(then) || is_inner(otherwise)).collect();
    require!(stays.contains(&false), "every result stays");

    let kept: (ValueIds, ValueIds) =
        pairs.iter().zip(&stays).filter(|(_, stays)| **stays).map(|(&pair, _)| pair).unzip();
    let result_types = kept.0.iter().map(|&value| rewriter.value(value).ty()).collect();
    let new = rebuild(rewriter, op, OpState { result_types, attributes: Vec::new(), ..OpState::like(if_op.op) });
    let mut outputs = rewriter.op(new).results().ids().into_iter();
    let results = pairs.iter().zip(stays).filter_map(|(&(then, otherwise), stays)| match stays {
        true => outputs.next(),
        false if then == otherwise => Some(then),
        false => Some(arith::select(rewriter.at(new), condition, then, otherwise)),
    });
    let results: ValueIds = results.collect();
    for (region, values) in [kept.0, kept.1].iter().enumerate() {
        replace_yield(rewriter, end_of(rewriter.op(new).region(region)).id(), values);
    }
    rewriter.replace_op(op, &results);
    Some(())
}

pub fn replace_yield(rewriter: &mut Rewriter<'_>, old: OpId, values: &[ValueId]) {
    Yield::builder(rewriter.at(old)).values(values).replace(old);
}

fn drop_empty_else(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let if_op = rewriter.view::<If>(op);
    require!(
        if_op.else_block().and_then(Block::only_op).is_some() && if_op.results().is_empty(),
        "it has no else region that does nothing"
    );
    let then = if_op.then_region().id();
    let condition = if_op.condition().id();
    let new = rewriter.build_like(op).operand(condition).finish();
    rewriter.inline_region(then, rewriter.op(new).region(0).id(), None);
    rewriter.erase_op(op);
    Some(())
}

fn constant_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let if_op = rewriter.view::<If>(op);
    match if_op.region(usize::from(!if_op.condition().constant()?.as_bool()?)).entry() {
        Some(block) => rewriter.replace_op_with_block(op, block.id(), &[]),
        None => rewriter.erase_op(op),
    }
    Some(())
}

/// A result is the value that both regions yield; or the condition, or its negation, if they yield the two booleans.
fn forward_known_results(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let if_op = rewriter.view::<If>(op);
    let pairs = yielded_pairs(if_op).or_decline("it has no else region")?;
    let results = if_op.results().ids();
    let condition = if_op.condition().id();
    let mut changed = None;
    for ((then, otherwise), result) in pairs.into_iter().zip(results) {
        let truths = [then, otherwise].map(|value| rewriter.value(value).constant().and_then(Attr::as_bool));
        let known = match truths {
            _ if rewriter.value(result).is_unused() => continue,
            _ if then == otherwise => then,
            [Some(true), Some(false)] => condition,
            [Some(false), Some(true)] => {
                let dialect = rewriter.value(otherwise).defining_op().and_then(|constant| constant.def().dialect);
                let Some(one) = dialect.and_then(|dialect| rewriter.constant(dialect, Attr::bool(true), Type::I1))
                else {
                    continue;
                };
                arith::binary(rewriter, &arith::XOrI, condition, one)
            }
            _ => continue,
        };
        rewriter.silently().replace_all_uses(result, known);
        changed = Some(());
    }
    changed.or_decline("no result is the same in both regions, or the condition itself")
}

pub fn constant_case(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let switch = rewriter.view::<IndexSwitch>(op);
    let block = block_of(switch.region(chosen_region(switch, switch.arg().constant())?));
    rewriter.replace_op_with_block(op, block.id(), &[]);
    Some(())
}
