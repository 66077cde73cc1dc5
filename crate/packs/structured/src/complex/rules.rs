//! The folds and patterns of the `complex` ops.

use passlab_ir::{Attr, Departure, Float, FoldResult, Op, OpId, PropertyKind, Rewriter, Value, require};

use super::{Add, Bitcast, Create, Exp, Im, Log, Neg, Re, Sub};
use passlab_core::arith::{self, FastMath, replace_by};

static COMPLEX_CANCELLATION: Departure = Departure {
    name: "complex-cancellation",
    reference: "mlir-opt takes a sum and a difference to undo each other, which is wrong when the first rounds or \
                overflows",
};

static COMPLEX_ZERO: Departure = Departure {
    name: "complex-zero",
    reference: "mlir-opt drops a zero that is added or subtracted, which is wrong when it would turn -0 into +0",
};

static COMPLEX_ONE: Departure = Departure {
    name: "complex-one",
    reference: "mlir-opt drops a factor or a divisor of one, which is wrong when a part is -0, infinite or NaN",
};

static COMPLEX_EXP_OF_LOG: Departure = Departure {
    name: "complex-exp-of-log",
    reference: "mlir-opt takes exp to undo log, which is wrong when either rounds, and for -0, infinities and NaN",
};

static COMPLEX_LOG_OF_EXP: Departure = Departure {
    name: "complex-log-of-exp",
    reference: "mlir-opt takes log to undo exp, which is wrong when the imaginary part lies outside (-π, π]",
};

fn regrouping() -> FastMath {
    FastMath::REASSOCIATE.union(FastMath::NO_SIGNED_ZEROS)
}

/// Gives `result` if each of the ops has these flags. The first op is the one that is folded.
fn if_allowed<'a>(
    ops: &[Op<'_>],
    needed: FastMath,
    result: Value<'a>,
    otherwise: &'static Departure,
) -> Option<Value<'a>> {
    let allows = |op: &Op<'_>| op.attr("fastmath").and_then(FastMath::read).is_some_and(|flags| flags.contains(needed));
    if ops.iter().all(allows) { Some(result) } else { ops[0].decline_by(otherwise) }
}

/// `(x - y) + y` is `x`, where rounding and the sign of a zero do not matter.
pub(super) fn sum_undoes_difference(sum: Add<'_>) -> Option<Value<'_>> {
    let minuend = |side: usize| sum.operand(side).defined_by::<Sub>().filter(|sub| sub.rhs() == sum.operand(1 - side));
    let difference = minuend(0).or_else(|| minuend(1))?;
    if_allowed(&[sum.op, difference.op], regrouping(), difference.lhs(), &COMPLEX_CANCELLATION)
}

/// `(x + y) - y` is `x`, where rounding and the sign of a zero do not matter.
pub(super) fn difference_undoes_sum(difference: Sub<'_>) -> Option<Value<'_>> {
    let sum = difference.lhs().defined_by::<Add>().filter(|sum| sum.rhs() == difference.rhs())?;
    if_allowed(&[difference.op, sum.op], regrouping(), sum.lhs(), &COMPLEX_CANCELLATION)
}

fn constant_parts(value: Value<'_>) -> Option<[Float; 2]> {
    let &[real, imaginary] = value.constant()?.as_array()? else { return None };
    Some([real.as_float()?, imaginary.as_float()?])
}

/// Adding -0 or subtracting +0 changes nothing. The other zero changes a part that is -0.
pub(super) fn zero_is_neutral(op: Op<'_>) -> Option<Value<'_>> {
    let zeros = constant_parts(op.operand(1)).filter(|parts| parts.iter().all(|part| part.is_zero()))?;
    let known = constant_parts(op.operand(0));
    let keeps = |at: usize| {
        zeros[at].is_negative() == op.is(&Add)
            || known.is_some_and(|parts| !parts[at].is_zero() || !parts[at].is_negative())
    };
    let needed = if (0..2).all(keeps) { FastMath::NONE } else { FastMath::NO_SIGNED_ZEROS };
    if_allowed(&[op], needed, op.operand(0), &COMPLEX_ZERO)
}

/// Each part has the other times zero added to it. That is NaN for an infinity, and can change the sign of a zero.
pub(super) fn one_is_neutral(op: Op<'_>) -> Option<Value<'_>> {
    constant_parts(op.operand(1)).filter(|[real, imaginary]| real.is_one() && imaginary.is_zero())?;
    let is_ordinary = |part: &Float| part.is_finite() && !part.is_zero();
    let is_exact = constant_parts(op.operand(0)).is_some_and(|parts| parts.iter().all(is_ordinary));
    let needed = if is_exact { FastMath::NONE } else { FastMath::NO_NANS.union(FastMath::NO_SIGNED_ZEROS) };
    if_allowed(&[op], needed, op.operand(0), &COMPLEX_ONE)
}

/// `exp(log(z))` is `z`, where only the value in real numbers matters.
pub(super) fn exp_of_log(exp: Exp<'_>) -> Option<Value<'_>> {
    let log = exp.complex().defined_by::<Log>()?;
    let needed = regrouping().union(FastMath::NO_NANS).union(FastMath::NO_INFINITIES);
    if_allowed(&[exp.op, log.op], needed, log.complex(), &COMPLEX_EXP_OF_LOG)
}

/// `log(exp(z))` is `z` only on the principal branch, and no flag allows another. So the imaginary part must be known.
pub(super) fn log_of_exp(log: Log<'_>) -> Option<Value<'_>> {
    let exp = log.complex().defined_by::<Exp>()?;
    let number = exp.complex();
    let given = || number.defined_by::<Create>()?.imaginary().constant()?.as_float();
    let angle = constant_parts(number).map(|[_, imaginary]| imaginary).or_else(given);
    if !angle.is_some_and(|angle| angle.to_f64().abs() < std::f64::consts::PI) {
        return log.decline_by(&COMPLEX_LOG_OF_EXP);
    }
    if_allowed(&[log.op, exp.op], FastMath::FAST, number, &COMPLEX_LOG_OF_EXP)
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
