//! The folds of the comparisons, and the patterns of `arith.cmpi`.

use std::cmp::Ordering;

use passlab_ir::{Attr, Folded, Int, OpDef, OpId, OrDecline, Pattern, Rewriter, Value, decline, require};

use crate::arith::build::inputs_of_both;
use crate::arith::{CmpF, CmpI, ExtSI, ExtUI, IntPredicate, cmpi};
use crate::elementwise::{DYNAMIC_CONSTANT, binary_result, filled, uniform_int, unless_poison};

pub(super) fn compare_with_itself(compare: CmpI<'_>) -> Option<Attr> {
    require!(compare.lhs() == compare.rhs(), "the operands are different values");
    let answer = compare.predicate().accepts(Ordering::Equal);
    filled(compare.result().ty(), Attr::bool(answer)).or_else(|| compare.decline_by(&DYNAMIC_CONSTANT))
}

/// `bit != 0` and `bit == 1` are the bit, and so is `extension(bit) != 0`.
pub(super) fn test_of_bit(compare: CmpI<'_>) -> Option<Value<'_>> {
    let lhs = compare.lhs();
    let rhs = uniform_int(compare.rhs())?;
    let tested = match compare.predicate() {
        IntPredicate::Eq if rhs.is_one() => lhs,
        IntPredicate::Ne if rhs.is_zero() => {
            lhs.defining_op().filter(|op| op.is(&ExtSI) || op.is(&ExtUI)).map_or(lhs, |extension| extension.operand(0))
        }
        _ => return decline("the comparison is neither '== 1' nor '!= 0'"),
    };
    require!(tested.ty() == compare.result().ty(), "the left operand is no single bit");
    Some(tested)
}

pub(super) fn constant_to_the_right(compare: CmpI<'_>) -> Option<Folded> {
    compare.lhs().constant()?;
    require!(compare.rhs().constant().is_none(), "the right operand is a constant too");
    let predicate = compare.predicate().swapped();
    let lhs = compare.lhs().id();
    let rhs = compare.rhs().id();
    Some(Folded::in_place(move |body, op| {
        body.set_property(op, CmpI::key().predicate(), predicate);
        body.set_operand(op, 0, rhs);
        body.set_operand(op, 1, lhs);
    }))
}

pub(super) fn constant_integer_comparison(compare: CmpI<'_>) -> Option<Attr> {
    unless_poison(binary_result(compare.op, 0, &|lhs, rhs| Some(Int::from_bool(compare.predicate().holds(lhs, rhs)))))
}

/// One NaN settles the answer, whatever the other operand is.
pub(super) fn constant_float_comparison(compare: CmpF<'_>) -> Option<Attr> {
    let [lhs, rhs] = [compare.lhs(), compare.rhs()].map(|operand| operand.constant()?.as_float());
    let nan = lhs.into_iter().chain(rhs).find(|known| known.is_nan());
    Some(Attr::bool(
        compare.predicate().holds(lhs.or(nan).or_decline("the left operand is not a constant")?, rhs.or(nan)?),
    ))
}

pub(super) static CMPI: &[Pattern] = &[
    Pattern::new("CmpIExtSI", |rewriter, op| compare_unextended(rewriter, op, &ExtSI)).with_benefit(3),
    Pattern::new("CmpIExtUI", |rewriter, op| compare_unextended(rewriter, op, &ExtUI)).with_benefit(3),
];

/// Two extended values are equal exactly when the narrow ones are.
fn compare_unextended(rewriter: &mut Rewriter<'_>, op: OpId, extension: &'static OpDef) -> Option<()> {
    let predicate = rewriter.view::<CmpI>(op).predicate();
    require!(matches!(predicate, IntPredicate::Eq | IntPredicate::Ne), "the predicate is neither 'eq' nor 'ne'");
    let [lhs, rhs] = inputs_of_both(rewriter, op, extension)?;
    let narrow = cmpi(rewriter, predicate, lhs, rhs);
    rewriter.replace_op(op, &[narrow]);
    Some(())
}
