//! The folds and patterns of `arith.select`.

use passlab_ir::{Attr, OpId, OrDecline, Pattern, Rewriter, Type, Value, decline, require};

use crate::arith::build::fuse_locations;
use crate::arith::integer::as_complement;
use crate::arith::{CmpI, ExtUI, IntPredicate, Select, XOrI, binary, bool_constant, replace_by};
use crate::elementwise::{is_affordable, uniform_int};
use crate::ub::is_poison;

pub(super) fn equal_choices(select: Select<'_>) -> Option<Value<'_>> {
    require!(select.true_value() == select.false_value(), "the choices are different values");
    Some(select.true_value())
}

pub(super) fn constant_condition(select: Select<'_>) -> Option<Value<'_>> {
    Some(if uniform_int(select.condition())?.is_zero() { select.false_value() } else { select.true_value() })
}

/// Any value will do in place of poison, so the other choice does.
pub(super) fn poison_choice(select: Select<'_>) -> Option<Value<'_>> {
    let side = (1..=2)
        .find(|&side| select.operand(side).constant().is_some_and(is_poison))
        .or_decline("neither choice is poison")?;
    Some(select.operand(3 - side))
}

/// Where the choices are 1 and 0 in some order, whether the 1 comes first.
fn picks_one_when_true(select: Select<'_>) -> Option<bool> {
    let first = uniform_int(select.true_value())?;
    let second = uniform_int(select.false_value())?;
    require!(
        (first.is_one() && second.is_zero()) || (first.is_zero() && second.is_one()),
        "the choices are not 1 and 0"
    );
    Some(first.is_one())
}

/// `c ? true : false` is `c`.
pub(super) fn choice_of_condition(select: Select<'_>) -> Option<Value<'_>> {
    require!(select.result().ty() == Type::I1, "the result is no i1");
    require!(picks_one_when_true(select)?, "it picks false where the condition holds");
    Some(select.condition())
}

/// `x == y ? x : y` is `y`, and `x != y ? x : y` is `x`.
pub(super) fn choice_between_compared(select: Select<'_>) -> Option<Value<'_>> {
    let compare = select.condition().defined_by::<CmpI>()?;
    let compared = (compare.lhs(), compare.rhs());
    let first = select.true_value();
    let second = select.false_value();
    require!(compared == (first, second) || compared == (second, first), "the choices are not the compared values");
    match compare.predicate() {
        IntPredicate::Eq => Some(second),
        IntPredicate::Ne => Some(first),
        _ => decline("the predicate is neither 'eq' nor 'ne'"),
    }
}

pub(super) fn constant_elements(select: Select<'_>) -> Option<Attr> {
    let dense = |index| select.operand(index).constant()?.as_dense();
    let condition = dense(0)?;
    let first = dense(1)?;
    let second = dense(2)?;
    require!(is_affordable(first.ty(), condition.count()), "the constant would be too large");
    let mut data = Vec::new();
    for index in 0..condition.count() as usize {
        let chosen = if condition.int(index).is_zero() { &second } else { &first };
        data.extend(chosen.element_bytes(index));
    }
    Some(Attr::dense_from_bytes(first.ty(), &data))
}

pub(super) static PATTERNS: &[Pattern] = &[
    Pattern::new("RedundantSelectFalse", |rewriter, op| skip_repeated_choice(rewriter, op, 2)).with_benefit(2),
    Pattern::new("RedundantSelectTrue", |rewriter, op| skip_repeated_choice(rewriter, op, 1)).with_benefit(2),
    Pattern::new("SelectNotCond", swap_for_negated_condition).with_benefit(2),
    Pattern::new("SelectI1ToNot", negate_condition),
    Pattern::new("SelectToExtUI", extend_condition),
];

/// A choice that is itself a select on the same condition goes the same way.
fn skip_repeated_choice(rewriter: &mut Rewriter<'_>, op: OpId, side: usize) -> Option<()> {
    let outer = rewriter.view::<Select>(op);
    let inner = outer.operand(side).defined_by::<Select>()?;
    require!(inner.condition() == outer.condition(), "the inner select has another condition");
    let mut operands = outer.operands().ids();
    let skipped = inner.result().id();
    operands[side] = Some(inner.operand(side).id()).filter(|&choice| choice != skipped)?;
    fuse_locations(rewriter, &[skipped]);
    replace_by(rewriter, op, &Select, &operands)
}

/// `!c ? x : y` is `c ? y : x`.
fn swap_for_negated_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let select = rewriter.view::<Select>(op);
    let operands = [as_complement(select.condition())?.lhs(), select.false_value(), select.true_value()].map(Value::id);
    fuse_locations(rewriter, &[select.condition().id()]);
    replace_by(rewriter, op, &Select, &operands)
}

/// `c ? false : true` is `!c`.
fn negate_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let select = rewriter.view::<Select>(op);
    require!(select.result().ty() == Type::I1, "the result is no i1");
    require!(!picks_one_when_true(select)?, "it picks true where the condition holds");
    let condition = select.condition().id();
    let set = bool_constant(rewriter, true);
    replace_by(rewriter, op, &XOrI, &[condition, set])
}

/// `c ? 1 : 0` is `c`, widened.
fn extend_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let select = rewriter.view::<Select>(op);
    let ty = select.result().ty();
    let mut bit = select.condition().id();
    require!(ty.is_signless_integer() && ty.width() > Some(1), "the type is not an integer of more than one bit");
    if !picks_one_when_true(select)? {
        let set = bool_constant(rewriter, true);
        bit = binary(rewriter, &XOrI, bit, set);
    }
    replace_by(rewriter, op, &ExtUI, &[bit])
}
