//! The folds of the integer ops. Constants of commutative ops are on the right by the time that they matter.

use passlab_ir::{Attr, FoldResult, Int, Op, OrDecline, Value, require};

use crate::arith::{AddI, AndI, MulI, Overflow, SubI, XOrI};
use crate::elementwise::{
    DYNAMIC_CONSTANT, binary_result, constant_folds, on_ints, uniform_int, unless_poison, zero_of,
};

constant_folds! { on_ints:
    constant_sum = |a, b| Some(a.wrapping_add(b));
    constant_difference = |a, b| Some(a.wrapping_sub(b));
    constant_product = |a, b| Some(a.wrapping_mul(b));
    constant_unsigned_quotient = Int::div_unsigned;
    constant_signed_quotient = Int::div_signed;
    constant_unsigned_ceiling = Int::ceil_div_unsigned;
    constant_signed_ceiling = signed_ceiling;
    constant_signed_floor = Int::floor_div_signed;
    constant_unsigned_remainder = Int::rem_unsigned;
    constant_signed_remainder = Int::rem_signed;
    constant_and = |a, b| Some(a.and(b));
    constant_or = |a, b| Some(a.or(b));
    constant_xor = |a, b| Some(a.xor(b));
    constant_signed_maximum = |a, b| Some(a.max_signed(b));
    constant_unsigned_maximum = |a, b| Some(a.max_unsigned(b));
    constant_signed_minimum = |a, b| Some(a.min_signed(b));
    constant_unsigned_minimum = |a, b| Some(a.min_unsigned(b));
}

constant_folds! { shifted:
    constant_left_shift = Int::shl;
    constant_unsigned_right_shift = Int::lshr;
    constant_signed_right_shift = Int::ashr;
}

fn shifted(op: Op<'_>, shift: fn(&Int, u32) -> Int) -> Option<Attr> {
    unless_poison(binary_result(op, 0, &|value, amount| Some(shift(value, amount.as_shift_amount()?))))
}

/// mlir-opt divides magnitudes, and gives up on the one integer that has none.
fn signed_ceiling(a: &Int, b: &Int) -> Option<Int> {
    a.ceil_div_signed(b).filter(|_| a.is_zero() || !(a.is_signed_min() || b.is_signed_min()))
}

/// Declares folds that give one operand where the right one is a certain constant.
macro_rules! special_constants {
    ($($name:ident: $is_special:path => $operand:literal, $what:literal;)*) => {$(
        #[inline]
        pub fn $name(op: Op<'_>) -> Option<Value<'_>> {
            require!($is_special(uniform_int(op.operand(1))?), concat!("the right operand is not ", $what));
            Some(op.operand($operand))
        }
    )*};
}

special_constants! {
    zero_is_neutral: Int::is_zero => 0, "0";
    zero_absorbs: Int::is_zero => 1, "0";
    one_is_neutral: Int::is_one => 0, "1";
    all_ones_is_neutral: Int::is_all_ones => 0, "-1";
    all_ones_absorbs: Int::is_all_ones => 1, "-1";
    signed_minimum_is_neutral: Int::is_signed_min => 0, "the least signed integer";
    signed_minimum_absorbs: Int::is_signed_min => 1, "the least signed integer";
    signed_maximum_is_neutral: Int::is_signed_max => 0, "the greatest signed integer";
    signed_maximum_absorbs: Int::is_signed_max => 1, "the greatest signed integer";
}

/// `x | -1` is a new constant rather than the operand, which shows in the order of a function's constants.
pub(super) fn or_with_all_ones(or: Op<'_>) -> Option<Attr> {
    all_ones_absorbs(or)?.constant()
}

/// `x - x` and `x ^ x` are zero.
pub(super) fn equal_operands_cancel(op: Op<'_>) -> Option<Attr> {
    require!(op.operand(0) == op.operand(1), "the operands are different values");
    let zero = zero_of(op.result(0).ty());
    if zero.is_none() && op.is(&XOrI) { op.decline_by(&DYNAMIC_CONSTANT) } else { zero }
}

pub(super) fn remainder_by_one(op: Op<'_>) -> Option<Attr> {
    one_is_neutral(op).and_then(|_| zero_of(op.result(0).ty()))
}

/// Tries a rule of a commutative op with the operands in either order.
#[inline]
fn either_way<'a, T>(op: Op<'a>, rule: impl Fn(Value<'a>, Value<'a>) -> Option<T>) -> Option<T> {
    rule(op.operand(0), op.operand(1)).or_else(|| rule(op.operand(1), op.operand(0)))
}

/// The operand of `op` that is not `known`, which must be the other one.
fn operand_beside<'a>(op: Op<'a>, known: Value<'a>) -> Option<Value<'a>> {
    either_way(op, |other, operand| (operand == known).then_some(other)).or_decline("the two ops share no operand")
}

/// `(x - y) + y` is `x`.
pub(super) fn sum_undoes_difference(sum: Op<'_>) -> Option<Value<'_>> {
    either_way(sum, |first, y| first.defined_by::<SubI>().filter(|sub| sub.rhs() == y).map(SubI::lhs))
}

/// `(x + y) - y` is `x`.
pub(super) fn difference_undoes_sum(difference: SubI<'_>) -> Option<Value<'_>> {
    operand_beside(difference.lhs().defined_by::<AddI>()?.op, difference.rhs())
}

fn quotient_of_product(quotient: Op<'_>, needed: Overflow) -> Option<Value<'_>> {
    let product = quotient.operand(0).defined_by::<MulI>()?;
    require!(product.overflow().contains(needed), "the product has no flag that rules out overflow");
    operand_beside(product.op, quotient.operand(1))
}

/// `(x * y) / y` is `x`, if the product does not wrap.
pub(super) fn unsigned_quotient_of_product(quotient: Op<'_>) -> Option<Value<'_>> {
    quotient_of_product(quotient, Overflow::NUW)
}

/// `(x * y) / y` is `x`, if the product does not wrap.
pub(super) fn signed_quotient_of_product(quotient: Op<'_>) -> Option<Value<'_>> {
    quotient_of_product(quotient, Overflow::NSW)
}

/// The `xori` that gives `value` by flipping every bit.
pub(in crate::arith) fn as_complement(value: Value<'_>) -> Option<XOrI<'_>> {
    value.defined_by::<XOrI>().filter(|xor| uniform_int(xor.rhs()).is_some_and(Int::is_all_ones))
}

/// Where one operand is the complement of the other, the constant of all ones that makes it so.
fn mask_of_complement(op: Op<'_>) -> Option<Value<'_>> {
    either_way(op, |x, other| as_complement(other).filter(|not| not.lhs() == x).map(XOrI::rhs))
}

/// `x & ~x` is zero.
pub(super) fn and_with_complement(and: Op<'_>) -> Option<Attr> {
    mask_of_complement(and).and_then(|_| zero_of(and.result(0).ty()))
}

/// `x | ~x` is all ones.
pub(super) fn or_with_complement(or: Op<'_>) -> Option<Value<'_>> {
    mask_of_complement(or)
}

/// `(x & y) & y` is `x & y`.
pub(super) fn repeated_and(and: Op<'_>) -> Option<Value<'_>> {
    either_way(and, |inner, y| operand_beside(inner.defined_by::<AndI>()?.op, y).map(|_| inner))
}

/// `(x ^ y) ^ y` is `x`.
pub(super) fn repeated_xor(xor: Op<'_>) -> Option<Value<'_>> {
    either_way(xor, |inner, y| operand_beside(inner.defined_by::<XOrI>()?.op, y))
}

/// With the neutral element on the right, the first result is the left operand and the second is zero.
fn without_high_part(op: Op<'_>, low: Option<Value<'_>>) -> Option<Vec<FoldResult>> {
    Some(vec![low?.into(), zero_of(op.result(1).ty())?.into()])
}

pub(super) fn extended_sum_with_zero(sum: Op<'_>) -> Option<Vec<FoldResult>> {
    without_high_part(sum, zero_is_neutral(sum))
}

pub(super) fn extended_product_with_one(product: Op<'_>) -> Option<Vec<FoldResult>> {
    without_high_part(product, one_is_neutral(product))
}

pub(super) fn extended_product_with_zero(product: Op<'_>) -> Option<Vec<FoldResult>> {
    Some(vec![zero_absorbs(product)?.constant()?.into(); 2])
}

fn both_parts(op: Op<'_>, low: Option<Attr>, high: fn(&Int, &Int) -> Int) -> Option<Vec<FoldResult>> {
    Some(vec![low?.into(), binary_result(op, 1, &|a, b| Some(high(a, b)))?.into()])
}

pub(super) fn constant_extended_sum(sum: Op<'_>) -> Option<Vec<FoldResult>> {
    both_parts(sum, constant_sum(sum), |a, b| Int::from_bool(a.checked_add_unsigned(b).is_none()))
}

pub(super) fn constant_signed_extended_product(product: Op<'_>) -> Option<Vec<FoldResult>> {
    both_parts(product, constant_product(product), Int::mul_high_signed)
}

pub(super) fn constant_unsigned_extended_product(product: Op<'_>) -> Option<Vec<FoldResult>> {
    both_parts(product, constant_product(product), Int::mul_high_unsigned)
}
