//! The folds and patterns of the `complex` ops.

use passlab_ir::{Attr, Float, FoldResult, Op, OpId, Rewriter, Value, require};

use super::{Add, Bitcast, Create, Exp, Im, Log, Neg, Re, Sub};
use passlab_core::arith::{self, replace_by};

/// `(x - y) + y` is `x`.
pub(super) fn sum_undoes_difference(sum: Add<'_>) -> Option<Value<'_>> {
    let minuend = |side: usize| sum.operand(side).defined_by::<Sub>().filter(|sub| sub.rhs() == sum.operand(1 - side));
    minuend(0).or_else(|| minuend(1)).map(Sub::lhs)
}

/// `(x + y) - y` is `x`.
pub(super) fn difference_undoes_sum(difference: Sub<'_>) -> Option<Value<'_>> {
    difference.lhs().defined_by::<Add>().filter(|sum| sum.rhs() == difference.rhs()).map(Add::lhs)
}

/// The real part of a constant whose imaginary part is zero.
fn as_real(value: Value<'_>) -> Option<Float> {
    let &[real, imaginary] = value.constant()?.as_array()? else { return None };
    real.as_float().filter(|_| imaginary.as_float().is_some_and(Float::is_zero))
}

pub(super) fn zero_is_neutral(op: Op<'_>) -> Option<Value<'_>> {
    as_real(op.operand(1))?.is_zero().then(|| op.operand(0))
}

pub(super) fn one_is_neutral(op: Op<'_>) -> Option<Value<'_>> {
    as_real(op.operand(1))?.is_one().then(|| op.operand(0))
}

pub(super) fn exp_of_log(exp: Exp<'_>) -> Option<Value<'_>> {
    exp.complex().defined_by::<Log>().map(Log::complex)
}

pub(super) fn log_of_exp(log: Log<'_>) -> Option<Value<'_>> {
    log.complex().defined_by::<Exp>().map(Exp::complex)
}

/// A part of a constant, or of a number that was just put together.
pub(super) fn known_part(part: Op<'_>) -> Option<FoldResult> {
    let number = part.operand(0);
    let index = usize::from(part.is(&Im));
    match number.constant().and_then(Attr::as_array) {
        Some(parts) => Some((*parts.get(index)?).into()),
        None => Some(number.defined_by::<Create>()?.operand(index).into()),
    }
}

/// A number put together from its own parts is that number.
pub(super) fn parts_of_one_number(create: Create<'_>) -> Option<Value<'_>> {
    let number = create.real().defined_by::<Re>()?.complex();
    (create.imaginary().defined_by::<Im>()?.complex() == number).then_some(number)
}

/// A part of `-(a + bi)` is `-a` or `-b`.
pub(super) fn negate_part(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let part = rewriter.op(op);
    let create = part.operand(0).defined_by::<Neg>()?.complex().defined_by::<Create>()?;
    replace_by(rewriter, op, &arith::NegF, &[create.operand(usize::from(part.is(&Im))).id()])
}

/// Two bitcasts, of which at least one is this dialect's, are one, unless both ends are different complex types.
pub(super) fn merge_bitcasts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.op(op);
    let inner = outer.operand(0).defining_op().filter(|inner| *inner != outer)?;
    require!(
        inner.is(&Bitcast) || (inner.is(&arith::Bitcast) && outer.is(&Bitcast)),
        "the operand is not a bitcast that this one can merge with"
    );
    let from = inner.operand(0).ty();
    let to = outer.result(0).ty();
    let def = match (from.complex_part(), to.complex_part()) {
        (None, None) => {
            [from, to].into_iter().all(|ty| ty.is_float() || ty.is_signless_integer()).then_some(&arith::Bitcast)?
        }
        (Some(_), Some(_)) if from != to => return None,
        _ => &Bitcast,
    };
    replace_by(rewriter, op, def, &[inner.operand(0).id()])
}
