//! Turning the comparison of a converted integer with a float constant into a comparison of integers.

use std::cmp::Ordering;

use passlab_ir::number::Rounding;
use passlab_ir::{Attr, Float, Int, OpId, OrDecline, Rewriter};

use crate::arith::{CmpF, FloatPredicate, IntPredicate, SIToFP, UIToFP, bool_constant, cmpi, constant};

enum Equivalent {
    Always(bool),
    Compare(IntPredicate, Int),
}

pub(super) fn compare_as_integers(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let compare = rewriter.view::<CmpF>(op);
    let bound = compare.rhs().constant()?.as_float().filter(|bound| !bound.is_nan())?;
    let conversion = compare
        .lhs()
        .defining_op()
        .filter(|op| op.is(&SIToFP) || op.is(&UIToFP))
        .or_decline("the left operand is no converted integer")?;
    let integer = conversion.operand(0).id();
    let ty = conversion.operand(0).ty();
    let new = match equivalent(compare.predicate(), ty.width()?, conversion.is(&SIToFP), bound)? {
        Equivalent::Always(answer) => bool_constant(rewriter, answer),
        Equivalent::Compare(predicate, bound) => {
            let bound = constant(rewriter, Attr::int(ty, &bound));
            cmpi(rewriter, predicate, integer, bound)
        }
    };
    rewriter.replace_op(op, &[new]);
    Some(())
}

/// Whether rounding an integer of this many bits could carry it onto `bound`, or past it.
fn could_round_across(width: u32, is_signed: bool, bound: Float) -> bool {
    let magnitude_bits = i64::from(width) - i64::from(is_signed);
    let precision = bound.kind().precision();
    let overflows = Float::largest(bound.kind()).log2().is_some_and(|top| i64::from(top) < magnitude_bits);
    let is_among_inexact = match bound.log2() {
        Some(exponent) => (i64::from(precision)..=magnitude_bits).contains(&exponent.into()),
        None => bound.is_infinite() && overflows,
    };
    // Without an infinity to overflow to, a large integer becomes NaN or the largest float.
    (width > precision && is_among_inexact)
        || (overflows && !bound.kind().has_infinity())
        || bound.kind().is_exponent_only()
}

fn equivalent(asked: FloatPredicate, width: u32, is_signed: bool, bound: Float) -> Option<Equivalent> {
    use IntPredicate::*;
    if could_round_across(width, is_signed, bound) {
        return None;
    }
    let Some(predicate) = asked.on_integers(is_signed) else {
        return Some(Equivalent::Always(asked.holds(bound, bound)));
    };
    for (extreme, beyond) in Int::extremes(width, is_signed).iter().zip([Ordering::Greater, Ordering::Less]) {
        if Float::from_int(bound.kind(), extreme, is_signed).compare(bound) == Some(beyond) {
            return Some(Equivalent::Always(predicate.accepts(beyond)));
        }
    }
    let whole = bound.to_int(width, is_signed)?;
    if bound.round_to_integral(Rounding::TowardZero) == bound {
        return Some(Equivalent::Compare(predicate, whole));
    }
    let predicate = match (predicate, bound.is_negative()) {
        (Eq | Ne, _) => return Some(Equivalent::Always(predicate == Ne)),
        (Slt | Sle, true) => Slt,
        (Slt | Sle, false) => Sle,
        (Sgt | Sge, true) => Sge,
        (Sgt | Sge, false) => Sgt,
        (Ult | Ule, _) => Ule,
        (Ugt | Uge, _) => Ugt,
    };
    Some(Equivalent::Compare(predicate, whole))
}
