//! The folds of the `index` ops. A target's `index` has 32 or 64 bits, so a fold must be right for both.

use std::cmp::Ordering;

use passlab_ir::{Attr, Int, Op, Type};

use super::{Cmp, MaxS, MaxU, MinS, MinU};
use crate::arith::IntPredicate;
pub(super) use crate::arith::{one_is_neutral, zero_is_neutral};
use crate::elementwise::constant_folds;

const NARROW: u32 = 32;

constant_folds! { on_both_targets:
    constant_sum = |a, b| Some(a.wrapping_add(b));
    constant_difference = |a, b| Some(a.wrapping_sub(b));
    constant_product = |a, b| Some(a.wrapping_mul(b));
    constant_signed_quotient = Int::div_signed;
    constant_unsigned_quotient = Int::div_unsigned;
    constant_signed_ceiling = Int::ceil_div_signed;
    constant_unsigned_ceiling = Int::ceil_div_unsigned;
    constant_signed_floor = Int::floor_div_signed;
    constant_signed_remainder = Int::rem_signed;
    constant_unsigned_remainder = Int::rem_unsigned;
    constant_signed_maximum = |a, b| Some(a.max_signed(b));
    constant_unsigned_maximum = |a, b| Some(a.max_unsigned(b));
    constant_signed_minimum = |a, b| Some(a.min_signed(b));
    constant_unsigned_minimum = |a, b| Some(a.min_unsigned(b));
    constant_left_shift = |a, b| Some(a.shl(b.as_shift_amount()?));
    constant_signed_right_shift = |a, b| Some(a.ashr(b.as_shift_amount()?));
    constant_unsigned_right_shift = |a, b| Some(a.lshr(b.as_shift_amount()?));
    constant_and = |a, b| Some(a.and(b));
    constant_or = |a, b| Some(a.or(b));
    constant_xor = |a, b| Some(a.xor(b));
}

pub(super) fn product_with_zero(product: Op<'_>) -> Option<Attr> {
    crate::arith::zero_absorbs(product)?.constant()
}

fn int_operand(op: Op<'_>, index: usize) -> Option<&'static Int> {
    op.operand(index).constant()?.as_int()
}

/// The result at 64 bits, if its low half is the result at 32.
fn on_both_targets(op: Op<'_>, compute: fn(&Int, &Int) -> Option<Int>) -> Option<Attr> {
    let lhs = int_operand(op, 0)?;
    let rhs = int_operand(op, 1)?;
    let wide = compute(lhs, rhs)?;
    let narrow = compute(&lhs.resize_unsigned(NARROW), &rhs.resize_unsigned(NARROW))?;
    (wide.resize_unsigned(NARROW) == narrow).then(|| Attr::int(Type::INDEX, &wide))
}

constant_folds! { cast:
    constant_signed_cast = Int::resize_signed;
    constant_unsigned_cast = Int::resize_unsigned;
}

fn cast(op: Op<'_>, resize: fn(&Int, u32) -> Int) -> Option<Attr> {
    let input = int_operand(op, 0)?;
    let ty = op.result(0).ty();
    let output = resize(input, ty.constant_width()?);
    (ty.is_index() || output == resize(&input.resize_unsigned(NARROW), output.width())).then(|| Attr::int(ty, &output))
}

/// The answer that `decide` gives at both widths, if it is the same.
fn agreed(lhs: &Int, rhs: &Int, decide: &dyn Fn(&Int, &Int) -> Option<bool>) -> Option<Attr> {
    let answer = decide(lhs, rhs)?;
    (decide(&lhs.resize_unsigned(NARROW), &rhs.resize_unsigned(NARROW))? == answer).then(|| Attr::bool(answer))
}

pub(super) fn constant_comparison(compare: Cmp<'_>) -> Option<Attr> {
    let lhs = int_operand(compare.op, 0)?;
    let rhs = int_operand(compare.op, 1)?;
    agreed(lhs, rhs, &|lhs, rhs| Some(IntPredicate::from(compare.predicate()).holds(lhs, rhs)))
}

/// `min(x, limit)` and `max(x, limit)` lie in a range, all of which may be on one side of a constant.
pub(super) fn comparison_of_clamped(compare: Cmp<'_>) -> Option<Attr> {
    let clamp = compare.lhs().defining_op().filter(|op| [&MinS, &MinU, &MaxS, &MaxU].contains(&op.def()))?;
    let is_signed = clamp.is(&MinS) || clamp.is(&MaxS);
    let is_upper_limit = clamp.is(&MinS) || clamp.is(&MinU);
    let predicate = IntPredicate::from(compare.predicate());
    agreed(int_operand(clamp, 1)?, int_operand(compare.op, 1)?, &|limit, bound| {
        let [least, greatest] = Int::extremes(limit.width(), is_signed);
        let range = if is_upper_limit { [least, limit.clone()] } else { [limit.clone(), greatest] };
        decide_for_range(predicate, range, is_signed, bound)
    })
}

/// The answer for every value from one end of `range` to the other, if they all give the same.
fn decide_for_range(predicate: IntPredicate, range: [Int; 2], is_signed: bool, bound: &Int) -> Option<bool> {
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let asks_signed = if is_equality { is_signed } else { predicate.is_signed() };
    // Read with the other signedness, a range that holds both signs has both extremes.
    let wraps = asks_signed != is_signed && range[0].is_negative() != range[1].is_negative();
    let range = if wraps { Int::extremes(bound.width(), asks_signed) } else { range };
    let [low, high] = range.map(|end| if asks_signed { end.cmp_signed(bound) } else { end.cmp_unsigned(bound) });
    let answer = predicate.accepts(low);
    (answer == predicate.accepts(high) && (low == high || !is_equality)).then_some(answer)
}

pub(super) fn compare_with_itself(compare: Cmp<'_>) -> Option<Attr> {
    (compare.lhs() == compare.rhs())
        .then(|| Attr::bool(IntPredicate::from(compare.predicate()).accepts(Ordering::Equal)))
}
