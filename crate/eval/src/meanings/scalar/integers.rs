//! The rules for integers.

use passlab_core::arith::{IntPredicate, Overflow};
use passlab_ir::{Attr, Int, PropertyKind, Type};

use super::{Rule, Scalar, Spec, total};
use crate::defined_if;
use crate::machine::{Stop, Val, width_of};

type Binary = fn(&Int, &Int) -> Int;
type Checked = fn(&Int, &Int) -> Option<Int>;

const ADD: (Binary, [Checked; 2]) = (Int::wrapping_add, [Int::checked_add_signed, Int::checked_add_unsigned]);
const SUB: (Binary, [Checked; 2]) = (Int::wrapping_sub, [Int::checked_sub_signed, Int::checked_sub_unsigned]);
const MUL: (Binary, [Checked; 2]) = (Int::wrapping_mul, [Int::checked_mul_signed, Int::checked_mul_unsigned]);

pub(super) static RULES: &[Rule] = &[
    ("arith.addi index.add llvm.add", |spec| wrapping(spec, ADD)),
    ("arith.subi index.sub llvm.sub", |spec| wrapping(spec, SUB)),
    ("arith.muli index.mul llvm.mul", |spec| wrapping(spec, MUL)),
    ("arith.divsi index.divs llvm.sdiv", |spec| division(spec, Int::div_signed)),
    ("arith.divui index.divu llvm.udiv", |spec| division(spec, Int::div_unsigned)),
    ("arith.ceildivsi index.ceildivs", |spec| division(spec, Int::ceil_div_signed)),
    ("arith.ceildivui index.ceildivu", |spec| division(spec, Int::ceil_div_unsigned)),
    ("arith.floordivsi index.floordivs", |spec| division(spec, Int::floor_div_signed)),
    ("arith.remsi index.rems llvm.srem", |spec| division(spec, Int::rem_signed)),
    ("arith.remui index.remu llvm.urem", |spec| division(spec, Int::rem_unsigned)),
    ("arith.andi index.and llvm.and", |spec| binary(spec, Int::and)),
    ("arith.xori index.xor llvm.xor", |spec| binary(spec, Int::xor)),
    ("arith.ori index.or llvm.or", |spec| {
        let is_disjoint = spec.attr("isDisjoint").is_some();
        partial(spec, move |lhs, rhs| (!is_disjoint || lhs.and(rhs).is_zero()).then(|| lhs.or(rhs)))
    }),
    ("arith.maxsi index.maxs llvm.intr.smax", |spec| binary(spec, Int::max_signed)),
    ("arith.maxui index.maxu llvm.intr.umax", |spec| binary(spec, Int::max_unsigned)),
    ("arith.minsi index.mins llvm.intr.smin", |spec| binary(spec, Int::min_signed)),
    ("arith.minui index.minu llvm.intr.umin", |spec| binary(spec, Int::min_unsigned)),
    ("arith.shli index.shl llvm.shl", shift_left),
    ("arith.shrsi index.shrs llvm.ashr", |spec| shift_right(spec, Int::ashr)),
    ("arith.shrui index.shru llvm.lshr", |spec| shift_right(spec, Int::lshr)),
    ("arith.cmpi index.cmp llvm.icmp", comparison),
    ("arith.select llvm.select", |_| total(|values| Some(values[if values[0].bits()? == 1 { 1 } else { 2 }].clone()))),
    ("arith.addui_extended", |spec| match spec.result {
        0 => binary(spec, Int::wrapping_add),
        _ => partial(spec, |lhs, rhs| Some(Int::from_bool(lhs.checked_add_unsigned(rhs).is_none()))),
    }),
    ("arith.mulsi_extended", |spec| binary(spec, [Int::wrapping_mul, Int::mul_high_signed][spec.result])),
    ("arith.mului_extended", |spec| binary(spec, [Int::wrapping_mul, Int::mul_high_unsigned][spec.result])),
    ("math.absi llvm.intr.abs", |spec| {
        let is_strict = spec.number("is_int_min_poison") == 1;
        unary(spec, move |number| (!is_strict || !number.is_signed_min()).then(|| number.wrapping_abs()))
    }),
    ("math.ctlz llvm.intr.ctlz", |spec| counting(spec, Int::leading_zeros)),
    ("math.cttz llvm.intr.cttz", |spec| counting(spec, Int::trailing_zeros)),
    ("math.ctpop llvm.intr.ctpop", |spec| counting(spec, Int::count_ones)),
    ("math.ipowi", power),
    ("llvm.intr.bitreverse", |spec| unary(spec, |number| Some(reversed(number, 1)))),
    ("llvm.intr.bswap", |spec| unary(spec, |number| Some(reversed(number, 8)))),
    ("llvm.intr.fshl", |spec| funnel(spec, true)),
    ("llvm.intr.fshr", |spec| funnel(spec, false)),
    ("llvm.intr.scmp", |spec| ordering(spec, Int::cmp_signed)),
    ("llvm.intr.ucmp", |spec| ordering(spec, Int::cmp_unsigned)),
    ("llvm.intr.sadd.sat", |spec| saturating(spec, ADD.1[0], true, |lhs| !lhs.is_negative())),
    ("llvm.intr.ssub.sat", |spec| saturating(spec, SUB.1[0], true, |lhs| !lhs.is_negative())),
    ("llvm.intr.uadd.sat", |spec| saturating(spec, ADD.1[1], false, |_| true)),
    ("llvm.intr.usub.sat", |spec| saturating(spec, SUB.1[1], false, |_| false)),
    ("llvm.intr.sadd.with.overflow", |spec| with_overflow(spec, ADD.0, ADD.1[0])),
    ("llvm.intr.uadd.with.overflow", |spec| with_overflow(spec, ADD.0, ADD.1[1])),
    ("llvm.intr.ssub.with.overflow", |spec| with_overflow(spec, SUB.0, SUB.1[0])),
    ("llvm.intr.usub.with.overflow", |spec| with_overflow(spec, SUB.0, SUB.1[1])),
    ("llvm.intr.smul.with.overflow", |spec| with_overflow(spec, MUL.0, MUL.1[0])),
    ("llvm.intr.umul.with.overflow", |spec| with_overflow(spec, MUL.0, MUL.1[1])),
];

fn unary(spec: Spec<'_>, compute: impl Fn(&Int) -> Option<Int> + 'static) -> Scalar {
    let width = width_of(spec.input);
    total(move |values| compute(&values[0].int(width)?).map(Val::of_int))
}

fn partial(spec: Spec<'_>, compute: impl Fn(&Int, &Int) -> Option<Int> + 'static) -> Scalar {
    let width = width_of(spec.input);
    total(move |values| compute(&values[0].int(width)?, &values[1].int(width)?).map(Val::of_int))
}

fn binary(spec: Spec<'_>, compute: Binary) -> Scalar {
    partial(spec, move |lhs, rhs| Some(compute(lhs, rhs)))
}

/// Whether signed and unsigned wrapping give poison.
pub(super) fn forbidden_wraps(spec: Spec<'_>) -> [bool; 2] {
    let flags = Overflow { bits: spec.number("overflowFlags") };
    [Overflow::NSW, Overflow::NUW].map(|flag| flags.contains(flag))
}

fn wrapping(spec: Spec<'_>, (compute, checks): (Binary, [Checked; 2])) -> Scalar {
    let forbidden = forbidden_wraps(spec);
    partial(spec, move |lhs, rhs| {
        (0..2).all(|sign| !forbidden[sign] || checks[sign](lhs, rhs).is_some()).then(|| compute(lhs, rhs))
    })
}

fn division(spec: Spec<'_>, compute: Checked) -> Scalar {
    let width = width_of(spec.input);
    let is_exact = spec.attr("isExact").is_some();
    Box::new(move |values| {
        let rhs =
            values[1].int(width).ok_or_else(|| Stop::undefined("a division by poison, or by what was never set"))?;
        defined_if!(!rhs.is_zero(), "a division by zero");
        let Some(lhs) = values[0].int(width) else { return Ok(Val::Poison) };
        let result = compute(&lhs, &rhs).ok_or_else(|| Stop::undefined("a division of the least integer by -1"))?;
        Ok(if is_exact && result.wrapping_mul(&rhs) != lhs { Val::Poison } else { Val::of_int(result) })
    })
}

fn shift_left(spec: Spec<'_>) -> Scalar {
    let [keeps_sign, keeps_bits] = forbidden_wraps(spec);
    partial(spec, move |lhs, rhs| {
        let amount = rhs.as_shift_amount()?;
        let shifted = lhs.shl(amount);
        let has_wrapped = (keeps_sign && shifted.ashr(amount) != *lhs) || (keeps_bits && shifted.lshr(amount) != *lhs);
        (!has_wrapped).then_some(shifted)
    })
}

fn shift_right(spec: Spec<'_>, shift: fn(&Int, u32) -> Int) -> Scalar {
    let is_exact = spec.attr("isExact").is_some();
    partial(spec, move |lhs, rhs| {
        let amount = rhs.as_shift_amount()?;
        (!is_exact || lhs.trailing_zeros() >= amount).then(|| shift(lhs, amount))
    })
}

/// The three dialects number their predicates alike.
fn comparison(spec: Spec<'_>) -> Scalar {
    let number = spec.number("predicate") | spec.number("pred");
    let predicate = IntPredicate::read(Attr::integer(Type::I64, number as i64));
    partial(spec, move |lhs, rhs| Some(Int::from_bool(predicate?.holds(lhs, rhs))))
}

fn counting(spec: Spec<'_>, count: fn(&Int) -> u32) -> Scalar {
    let is_strict = spec.number("is_zero_poison") == 1;
    unary(spec, move |number| {
        (!is_strict || !number.is_zero()).then(|| Int::from_u64(number.width(), count(number).into()))
    })
}

fn power(spec: Spec<'_>) -> Scalar {
    let width = width_of(spec.input);
    Box::new(move |values| {
        let Some((base, exponent)) = values[0].int(width).zip(values[1].int(width)) else { return Ok(Val::Poison) };
        defined_if!(!(base.is_zero() && exponent.is_negative()), "a division by zero");
        if exponent.is_negative() && !base.is_one() && !base.is_all_ones() {
            return Ok(Val::of_int(Int::zero(width)));
        }
        let step = |power: Int, bit: u32| {
            let squared = power.wrapping_mul(&power);
            if exponent.lshr(bit).trailing_zeros() == 0 { squared.wrapping_mul(&base) } else { squared }
        };
        Ok(Val::of_int((0..exponent.active_bits()).rev().fold(Int::one(width), step)))
    })
}

/// The groups of this many bits, in the other order.
fn reversed(number: &Int, group: u32) -> Int {
    let width = number.width();
    let part = |at: u32| number.lshr(at).resize_unsigned(group).resize_unsigned(width).shl(width - group - at);
    (0..width / group).fold(Int::zero(width), |result, index| result.or(&part(index * group)))
}

fn funnel(spec: Spec<'_>, goes_left: bool) -> Scalar {
    let width = width_of(spec.input);
    total(move |values| {
        let wide = |at: usize| Some(values[at].int(width)?.resize_unsigned(2 * width + 32));
        let amount = wide(2)?.rem_unsigned(&Int::from_u64(2 * width + 32, width.into()))?.to_u64()? as u32;
        let joined = wide(0)?.shl(width).or(&wide(1)?);
        Some(Val::of_int(joined.lshr(if goes_left { width - amount } else { amount }).resize_unsigned(width)))
    })
}

fn ordering(spec: Spec<'_>, compare: fn(&Int, &Int) -> std::cmp::Ordering) -> Scalar {
    let width = width_of(spec.output);
    partial(spec, move |lhs, rhs| Some(Int::from_i64(width, compare(lhs, rhs) as i64)))
}

fn saturating(spec: Spec<'_>, compute: Checked, is_signed: bool, overflows_upward: fn(&Int) -> bool) -> Scalar {
    partial(spec, move |lhs, rhs| {
        let [least, most] = Int::extremes(lhs.width(), is_signed);
        Some(compute(lhs, rhs).unwrap_or(if overflows_upward(lhs) { most } else { least }))
    })
}

fn with_overflow(spec: Spec<'_>, compute: Binary, check: Checked) -> Scalar {
    let result = binary(spec, compute);
    let flag = partial(spec, move |lhs, rhs| Some(Int::from_bool(check(lhs, rhs).is_none())));
    Box::new(move |values| Ok(Val::list(vec![result(values)?, flag(values)?])))
}
