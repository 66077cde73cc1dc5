//! Simplifying `scf.while`.

use passlab_ir::{Departure, Op, OpId, OpState, Pattern, Position, Rewriter, Value, ValueIds, Values, require};

use super::{Condition, If, While, build_while, end_of};
use crate::arith::{self, CmpI};
use crate::region_branch::{ERASE_UNUSED_INPUTS, FORWARD_INPUTS, MERGE_EQUAL_INPUTS, rebuild};
use crate::uses::{set_uses, uses_in_region};

static REPEATED_CONDITION_VALUE: Departure = Departure {
    name: "repeated-condition-value",
    reference: "mlir-opt gives the body the `else` value where the condition passes on a result of the `scf.if` a \
                second time",
};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("WhileConditionTruth", passed_condition_is_true),
    Pattern::new("WhileCmpCond", repeated_comparison),
    Pattern::new("WhileOpAlignBeforeArgs", align_arguments),
    Pattern::new("WhileMoveIfDown", move_if_down),
    FORWARD_INPUTS,
    MERGE_EQUAL_INPUTS,
    ERASE_UNUSED_INPUTS,
];

/// Each value that the first region passes on, and the second region's argument for it.
fn passed<'a>(while_op: While<'a>) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
    while_op.condition_op().args().zip(while_op.after_block().arguments())
}

fn passed_condition_is_true(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let while_op = rewriter.view::<While>(op);
    let condition = while_op.condition_op().condition();
    let known = passed(while_op).filter(|&(value, argument)| value == condition && !argument.is_unused());
    let known: ValueIds = known.map(|(_, argument)| argument.id()).collect();
    known.first()?;
    let constant = arith::bool_constant(rewriter, true);
    known.into_iter().for_each(|argument| rewriter.replace_all_uses(argument, constant));
    Some(())
}

/// In the second region, the comparison that let control in is true, and its inverse is false.
fn repeated_comparison(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let while_op = rewriter.view::<While>(op);
    let test = while_op.condition_op().condition().defined_by::<CmpI>()?;
    let mut known = Vec::new();
    for (value, argument) in passed(while_op) {
        for side in (0..2).filter(|&side| test.operand(side) == value) {
            let repeats = argument.users().filter_map(Op::cast::<CmpI>);
            let repeats = repeats.filter(|again| again.operand(1 - side) == test.operand(1 - side));
            known.extend(repeats.filter_map(|again| {
                let is_same = again.predicate() == test.predicate();
                (is_same || again.predicate() == test.predicate().inverted()).then(|| (again.id(), is_same))
            }));
        }
    }
    known.first()?;
    for (comparison, truth) in known {
        if !rewriter.op(comparison).is_erased() {
            let constant = arith::bool_constant(rewriter.at(op).locate_at(comparison), truth);
            rewriter.replace_op(comparison, &[constant]);
        }
    }
    Some(())
}

/// A first region that passes on all its arguments, shuffled, passes them on in order instead.
fn align_arguments(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let while_op = rewriter.view::<While>(op);
    let before = while_op.before_block();
    let end = while_op.condition_op();
    let order = end.args().map(|value| (value.argument_of() == Some(before)).then(|| value.index()));
    let order: Vec<_> = order.collect::<Option<_>>()?;
    let mut seen = vec![false; before.arguments().len()];
    let is_permutation = order.len() == seen.len() && order.iter().all(|&at| !std::mem::replace(&mut seen[at], true));
    require!(is_permutation && !order.is_sorted(), "the condition does not pass on the arguments in another order");

    let arguments = before.arguments().ids();
    let inits = while_op.inits().ids();
    let condition = end.condition().id();
    let types = before.arguments().types();
    let before = before.id();
    let after = while_op.after_block().id();
    let end = end.id();
    Condition::builder(rewriter.at(end)).condition(condition).args(&arguments).replace(end);
    let (new, new_before, new_after) = build_while(rewriter.at(op), &inits, &types);
    let shuffled = |values: Values<'_>| order.iter().map(|&at| values.at(at).id()).collect::<ValueIds>();
    rewriter.inline_block(before, Position::End(new_before), &rewriter.block(new_before).arguments().ids());
    rewriter.inline_block(after, Position::End(new_after), &shuffled(rewriter.block(new_after).arguments()));
    rewriter.replace_op(op, &shuffled(rewriter.op(new).results()));
    Some(())
}

/// An `scf.if` on the loop's condition, last in the first region and with nothing to do otherwise, opens the second.
fn move_if_down(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let while_op = rewriter.view::<While>(op);
    let end = while_op.condition_op();
    let if_op = end.previous()?.cast::<If>().filter(|if_op| if_op.condition() == end.condition())?;
    require!(if_op.else_block().is_none_or(|block| block.only_op().is_some()), "the else region does more than yield");

    // All of these are found before any is replaced, since one result may be passed on twice.
    let from_if = passed(while_op).filter(|(value, _)| value.defining_op() == Some(if_op.op));
    let from_if: Vec<_> = from_if.map(|(value, argument)| (value.index(), argument.id())).collect();
    let mut is_passed = vec![false; if_op.results().len()];
    if from_if.iter().any(|&(index, _)| std::mem::replace(&mut is_passed[index], true)) {
        while_op.depart(&REPEATED_CONDITION_VALUE);
    }
    let mut needed = ValueIds::new();
    for value in if_op.then_region().walk_post_order().flat_map(Op::operands) {
        if value.parent_region() == Some(while_op.before()) && !needed.contains(&value.id()) {
            needed.push(value.id());
        }
    }
    let then_region = if_op.then_region().id();
    let then_block = if_op.then_block().id();
    let if_op = if_op.id();
    let end = end.id();
    let after = while_op.after_block().id();
    let outputs = while_op.results().len();
    let mut state = OpState { attributes: Vec::new(), ..OpState::like(while_op.op) };
    state.result_types.extend(needed.iter().map(|&value| rewriter.value(value).ty()));

    for &(index, _) in &from_if {
        let if_op = rewriter.op(if_op);
        rewriter.replace_all_uses(if_op.result(index).id(), end_of(if_op.region(1)).operand(index).id());
    }
    let new = rebuild(rewriter, op, state);
    rewriter.set_operands(end, &[&rewriter.op(end).operands().ids()[..], &needed].concat());
    for value in needed {
        let ty = rewriter.value(value).ty();
        let location = rewriter.location();
        let argument = rewriter.silently().add_argument(after, ty, location);
        set_uses(rewriter, &uses_in_region(rewriter.value(value), rewriter.region(then_region)), argument);
    }
    let then_end = end_of(rewriter.region(then_region)).id();
    for (index, argument) in from_if {
        rewriter.replace_all_uses(argument, rewriter.op(then_end).operand(index).id());
    }
    rewriter.erase_op(then_end);
    rewriter.inline_block(then_block, Position::Start(after), &[]);
    rewriter.erase_op(if_op);
    rewriter.replace_op(op, &rewriter.op(new).results().slice(..outputs).ids());
    Some(())
}
