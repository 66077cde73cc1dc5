//! The counter of an `scf.for`, for the passes that spell the loop out.

use passlab_ir::{Departure, Int, Rewriter, Value, ValueId};

use crate::arith::{self, AddI, IntPredicate, SubI};
use crate::scf::For;

static COUNTER_WRAPS: Departure = Departure {
    name: "counter-wraps",
    reference: "mlir-opt adds the step once more after the last iteration, which wraps around here and so keeps the \
                loop going",
};

pub struct Counter {
    upper: ValueId,
    step: ValueId,
    is_unsigned: bool,
    may_wrap: bool,
}

impl Counter {
    pub fn of(for_op: For<'_>) -> Self {
        let may_wrap = wraps_past_constant_bound(for_op) == Some(true);
        if may_wrap {
            for_op.depart(&COUNTER_WRAPS);
        }
        Self { upper: for_op.upper_bound().id(), step: for_op.step().id(), is_unsigned: for_op.is_unsigned(), may_wrap }
    }

    pub fn goes_on(&self, rewriter: &mut Rewriter<'_>, current: ValueId) -> ValueId {
        arith::cmpi(rewriter, if self.is_unsigned { IntPredicate::Ult } else { IntPredicate::Slt }, current, self.upper)
    }

    /// Where the last step could wrap around, it ends on the upper bound instead.
    pub fn advance(&self, rewriter: &mut Rewriter<'_>, current: ValueId) -> ValueId {
        let next = arith::binary(rewriter, &AddI, current, self.step);
        if !self.may_wrap {
            return next;
        }
        let remaining = arith::binary(rewriter, &SubI, self.upper, current);
        let is_last = arith::cmpi(rewriter, IntPredicate::Ule, remaining, self.step);
        arith::select(rewriter, is_last, self.upper, next)
    }
}

/// `None` unless the upper bound and the step are constants, and the loop may run.
fn wraps_past_constant_bound(for_op: For<'_>) -> Option<bool> {
    let constant = |value: Value<'_>| value.constant()?.as_int();
    let is_unsigned = for_op.is_unsigned();
    let upper = constant(for_op.upper_bound())?;
    let step = constant(for_op.step()).filter(|step| !step.is_zero() && (is_unsigned || !step.is_negative()))?;
    let [add, subtract] = match is_unsigned {
        true => [Int::checked_add_unsigned, Int::checked_sub_unsigned],
        false => [Int::checked_add_signed, Int::checked_sub_signed],
    };
    let mut last = subtract(upper, &Int::one(upper.width()))?;
    if let Some(lower) = constant(for_op.lower_bound()) {
        let runs = if is_unsigned { lower.cmp_unsigned(upper) } else { lower.cmp_signed(upper) }.is_lt();
        last = runs.then_some(last.wrapping_sub(&last.wrapping_sub(lower).rem_unsigned(step)?))?;
    }
    Some(add(&last, step).is_none())
}
