//! The folds and the pattern of the floating-point ops.

use passlab_ir::{Float, Op, OpId, Rewriter, Value, require};

use crate::arith::build::inputs_of_both;
use crate::arith::{FastMath, MulF, NegF};
use crate::elementwise::{constant_folds, on_float, on_floats, uniform_float};

constant_folds! { on_floats:
    constant_sum = |a, b| Some(a.plus(b));
    constant_difference = |a, b| Some(a.minus(b));
    constant_product = |a, b| Some(a.times(b));
    constant_quotient = |a, b| Some(a.divided_by(b));
    constant_remainder = |a, b| Some(a.remainder(b));
    constant_maximum = |a, b| Some(a.maximum(b));
    constant_minimum = |a, b| Some(a.minimum(b));
    constant_greater_number = |a, b| Some(a.max_number(b));
    constant_lesser_number = |a, b| Some(a.min_number(b));
}

constant_folds! { on_float:
    constant_negation = &|a| Some(a.negated());
}

/// Declares folds that give the left operand where the right one is a certain constant.
macro_rules! neutral_constants {
    ($($name:ident = $is_neutral:expr, $what:literal;)*) => {$(
        pub(super) fn $name(op: Op<'_>) -> Option<Value<'_>> {
            let is_neutral: fn(Float) -> bool = $is_neutral;
            require!(is_neutral(uniform_float(op.operand(1))?), concat!("the right operand is not ", $what));
            Some(op.operand(0))
        }
    )*};
}

neutral_constants! {
    negative_zero_is_neutral = |c| c.is_zero() && c.is_negative(), "-0.0";
    positive_zero_is_neutral = |c| c.is_zero() && !c.is_negative(), "+0.0";
    one_is_neutral = Float::is_one, "1.0";
    negative_infinity_is_neutral = |c| c.is_infinite() && c.is_negative(), "negative infinity";
    positive_infinity_is_neutral = |c| c.is_infinite() && !c.is_negative(), "positive infinity";
    nan_is_neutral = Float::is_nan, "NaN";
}

/// `x * 0` is zero, where neither NaN nor the sign of a zero matters.
pub(super) fn zero_absorbs(product: MulF<'_>) -> Option<Value<'_>> {
    require!(uniform_float(product.rhs())?.is_zero(), "the right operand is not zero");
    let needed = FastMath::NO_NANS.union(FastMath::NO_SIGNED_ZEROS);
    require!(product.fastmath().contains(needed), "it lacks the fast-math flags 'nnan' and 'nsz'");
    Some(product.rhs())
}

/// `-x * -y` is `x * y`, and likewise for a quotient.
pub(super) fn cancel_negations(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let operands = inputs_of_both(rewriter, op, &NegF)?;
    let def = rewriter.op(op).def();
    let fastmath = rewriter.op(op).attr("fastmath");
    rewriter.build(def).operands(&operands).attr("fastmath", fastmath).replace(op);
    Some(())
}
