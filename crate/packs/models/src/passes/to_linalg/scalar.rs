//! What each elementwise op computes from the elements at one place.

use passlab_core::arith::{self, FloatPredicate, IntPredicate};
use passlab_core::math;
use passlab_ir::{Attr, Departure, Op, OpDef, Rewriter, Type, ValueId, require};

use super::cast;
use crate::passes::build::Build;
use crate::passes::signless;
use crate::tosa::values::{element, splat, zero_point};
use crate::tosa::{self, NanMode, RoundingMode};

pub(super) type Builder = Box<dyn Fn(&mut Rewriter<'_>, &[ValueId]) -> ValueId>;

pub(super) struct Formula {
    /// How many of the op's operands it reads. Constant parameters are built in.
    pub operands: usize,
    /// How many of those, at the end, have one element for all places.
    pub parameters: usize,
    pub build: Builder,
}

/// The op that does the same to floats, and the one for signless integers.
type Counterparts = (&'static OpDef, Option<&'static OpDef>, Option<&'static OpDef>);

static ONE_TO_ONE: &[Counterparts] = &[
    (&tosa::Add, Some(&arith::AddF), Some(&arith::AddI)),
    (&tosa::Sub, Some(&arith::SubF), Some(&arith::SubI)),
    (&tosa::IntDiv, None, Some(&arith::DivSI)),
    (&tosa::Pow, Some(&math::PowF), None),
    (&tosa::BitwiseAnd, None, Some(&arith::AndI)),
    (&tosa::BitwiseOr, None, Some(&arith::OrI)),
    (&tosa::BitwiseXor, None, Some(&arith::XOrI)),
    (&tosa::LogicalAnd, None, Some(&arith::AndI)),
    (&tosa::LogicalOr, None, Some(&arith::OrI)),
    (&tosa::LogicalXor, None, Some(&arith::XOrI)),
    (&tosa::LogicalLeftShift, None, Some(&arith::ShLI)),
    (&tosa::LogicalRightShift, None, Some(&arith::ShRUI)),
    (&tosa::Clz, None, Some(&math::CountLeadingZeros)),
    (&tosa::Ceil, Some(&math::Ceil), None),
    (&tosa::Floor, Some(&math::Floor), None),
    (&tosa::Cos, Some(&math::Cos), None),
    (&tosa::Sin, Some(&math::Sin), None),
    (&tosa::Erf, Some(&math::Erf), None),
    (&tosa::Exp, Some(&math::Exp), None),
    (&tosa::Log, Some(&math::Log), None),
    (&tosa::Rsqrt, Some(&math::Rsqrt), None),
    (&tosa::Tanh, Some(&math::Tanh), None),
    (&tosa::Select, Some(&arith::Select), Some(&arith::Select)),
];

type Rule = fn(Op<'_>, Type) -> Option<Builder>;

/// Each rule gets the op and the type of its input's elements, and gives nothing if it has no meaning for those.
static COMPOSED: &[(&OpDef, Rule)] = &[
    (&tosa::Abs, abs),
    (&tosa::BitwiseNot, flip),
    (&tosa::LogicalNot, flip),
    (&tosa::Reciprocal, reciprocal),
    (&tosa::Sigmoid, sigmoid),
    (&tosa::ArithmeticRightShift, shift_right),
    (&tosa::Maximum, extreme),
    (&tosa::Minimum, extreme),
    (&tosa::Clamp, clamp),
    (&tosa::Equal, comparison),
    (&tosa::Greater, comparison),
    (&tosa::GreaterEqual, comparison),
    (&tosa::Mul, multiply),
    (&tosa::Negate, negate),
    (&tosa::Cast, cast::rule),
];

pub(super) fn ops() -> impl Iterator<Item = &'static OpDef> {
    ONE_TO_ONE.iter().map(|entry| entry.0).chain(COMPOSED.iter().map(|entry| entry.0))
}

impl Formula {
    pub fn of(op: Op<'_>) -> Option<Self> {
        let ty = element(op.operand(op.is(&tosa::Select).into()));
        let build = match ONE_TO_ONE.iter().find(|entry| op.is(entry.0)) {
            Some(&(_, on_floats, on_ints)) => one_op(if ty.is_float() { on_floats } else { on_ints }?),
            None => COMPOSED.iter().find(|entry| op.is(entry.0))?.1(op, ty)?,
        };
        let count = op.operands().len();
        let shaped = if op.is(&tosa::Mul) {
            2
        } else if op.is(&tosa::Negate) {
            1
        } else {
            count
        };
        let is_built_in = op.operands().skip(shaped).all(|parameter| splat(parameter).is_some());
        let parameters = if is_built_in { 0 } else { count - shaped };
        Some(Self { operands: shaped + parameters, parameters, build })
    }
}

pub(super) fn rule(build: impl Fn(&mut Rewriter<'_>, &[ValueId]) -> ValueId + 'static) -> Option<Builder> {
    Some(Box::new(build))
}

fn one_op(def: &'static OpDef) -> Builder {
    Box::new(move |rewriter, elements| {
        let ty = rewriter.type_of(elements[elements.len() - 1]);
        rewriter.build(def).operands(elements).result(ty).value()
    })
}

fn abs(_: Op<'_>, ty: Type) -> Option<Builder> {
    match () {
        () if ty.is_float() => Some(one_op(&math::AbsF)),
        () if ty.is_unsigned_integer() => rule(|_, elements| elements[0]),
        () => rule(move |rewriter, elements| {
            let zero = rewriter.number(ty, 0);
            let negated = rewriter.binary(&arith::SubI, zero, elements[0]);
            rewriter.binary(&arith::MaxSI, elements[0], negated)
        }),
    }
}

fn flip(_: Op<'_>, ty: Type) -> Option<Builder> {
    require!(ty.is_integer(), "the elements are floats");
    rule(move |rewriter, elements| {
        let ones = rewriter.number(signless(ty), -1);
        rewriter.binary(&arith::XOrI, elements[0], ones)
    })
}

fn reciprocal(_: Op<'_>, ty: Type) -> Option<Builder> {
    require!(ty.is_float(), "the elements are integers");
    rule(move |rewriter, elements| {
        let one = rewriter.number(ty, 1);
        rewriter.binary(&arith::DivF, one, elements[0])
    })
}

fn sigmoid(_: Op<'_>, ty: Type) -> Option<Builder> {
    require!(ty.is_float(), "the elements are integers");
    rule(move |rewriter, elements| {
        let one = rewriter.number(ty, 1);
        let negated = rewriter.unary(&arith::NegF, elements[0]);
        let power = rewriter.unary(&math::Exp, negated);
        let sum = rewriter.binary(&arith::AddF, power, one);
        rewriter.binary(&arith::DivF, one, sum)
    })
}

/// Rounding adds the last bit that the shift dropped.
fn shift_right(op: Op<'_>, ty: Type) -> Option<Builder> {
    require!(ty.is_signless_integer(), "the elements are not signed integers");
    if !(tosa::ArithmeticRightShift { op }).round() || ty == Type::I1 {
        return Some(one_op(&arith::ShRSI));
    }
    rule(move |rewriter, elements| {
        let shifted = rewriter.binary(&arith::ShRSI, elements[0], elements[1]);
        let [one, zero] = [1, 0].map(|number| rewriter.number(ty, number));
        let [no, yes] = [false, true].map(|bit| arith::bool_constant(rewriter, bit));
        let drops_bits = rewriter.compare(IntPredicate::Sgt, elements[1], zero);
        let less = rewriter.binary(&arith::SubI, elements[1], one);
        let almost = rewriter.binary(&arith::ShRSI, elements[0], less);
        let last = rewriter.convert(&arith::TruncI, almost, Type::I1);
        let last = rewriter.binary(&arith::AndI, last, yes);
        let rounds_up = rewriter.select(drops_bits, last, no);
        let step = rewriter.convert(&arith::ExtUI, rounds_up, ty);
        rewriter.binary(&arith::AddI, shifted, step)
    })
}

/// The op that keeps the greater or the lesser of two elements of a type, and a NaN.
pub(super) fn extreme_op(ty: Type, is_greatest: bool) -> &'static OpDef {
    let [least, greatest] = match () {
        () if ty.is_float() => [&arith::MinimumF, &arith::MaximumF],
        () if ty.is_unsigned_integer() => [&arith::MinUI, &arith::MaxUI],
        () => [&arith::MinSI, &arith::MaxSI],
    };
    if is_greatest { greatest } else { least }
}

fn extreme(op: Op<'_>, ty: Type) -> Option<Builder> {
    let def = extreme_op(ty, op.is(&tosa::Maximum));
    if !ty.is_float() || (tosa::Maximum { op }).nan_mode() == NanMode::Propagate {
        return Some(one_op(def));
    }
    rule(move |rewriter, elements| {
        let result = rewriter.binary(def, elements[0], elements[1]);
        let [lhs_is_nan, rhs_is_nan] = [0, 1].map(|side| rewriter.is_nan(elements[side]));
        let result = rewriter.select(lhs_is_nan, elements[1], result);
        rewriter.select(rhs_is_nan, elements[0], result)
    })
}

pub(super) static UNSIGNED: Departure = Departure {
    name: "tosa-unsigned",
    reference: "mlir-opt reads an unsigned number as signed here, which is wrong once its top bit is set",
};

fn clamp(op: Op<'_>, ty: Type) -> Option<Builder> {
    let view = tosa::Clamp { op };
    let ignores_nan = view.nan_mode() == NanMode::Ignore;
    let bounds = [view.min_val(), view.max_val()];
    if ty.is_unsigned_integer() && view.max_val().as_int()?.is_negative() {
        op.depart(&UNSIGNED);
    }
    rule(move |rewriter, elements| {
        let signless = |bound: Attr| bound.as_int().map_or(bound, |number| Attr::int(signless(ty), number));
        let [min, max] = bounds.map(|bound| arith::constant(rewriter, signless(bound)));
        if !ty.is_float() {
            let raised = rewriter.binary(extreme_op(ty, true), min, elements[0]);
            return rewriter.binary(extreme_op(ty, false), max, raised);
        }
        let clamped = clamp_float(rewriter, elements[0], min, max);
        if !ignores_nan {
            return clamped;
        }
        let is_nan = rewriter.is_nan(elements[0]);
        rewriter.select(is_nan, min, clamped)
    })
}

pub(super) fn clamp_float(rewriter: &mut Rewriter<'_>, value: ValueId, min: ValueId, max: ValueId) -> ValueId {
    let lowered = rewriter.binary(&arith::MinimumF, value, max);
    rewriter.binary(&arith::MaximumF, lowered, min)
}

fn comparison(op: Op<'_>, ty: Type) -> Option<Builder> {
    let (on_floats, signed, unsigned) = match () {
        () if op.is(&tosa::Equal) => (FloatPredicate::Oeq, IntPredicate::Eq, IntPredicate::Eq),
        () if op.is(&tosa::Greater) => (FloatPredicate::Ogt, IntPredicate::Sgt, IntPredicate::Ugt),
        () => (FloatPredicate::Oge, IntPredicate::Sge, IntPredicate::Uge),
    };
    rule(move |rewriter, elements| match ty.is_float() {
        true => arith::cmpf(rewriter, on_floats, elements[0], elements[1]),
        false => rewriter.compare(if ty.is_unsigned_integer() { unsigned } else { signed }, elements[0], elements[1]),
    })
}

fn multiply(op: Op<'_>, ty: Type) -> Option<Builder> {
    if ty.is_float() {
        return rule(|rewriter, elements| rewriter.binary(&arith::MulF, elements[0], elements[1]));
    }
    let shift = splat(op.operand(2)).and_then(Attr::as_i64);
    let is_scaled = shift != Some(0);
    let output = signless(element(op.result(0)));
    require!(!is_scaled || output == Type::I32, "only a product of i32 can be shifted");
    let extend = if ty.is_unsigned_integer() { &arith::ExtUI } else { &arith::ExtSI };
    if ty.is_unsigned_integer() && signless(ty) != output {
        op.depart(&UNSIGNED);
    }
    rule(move |rewriter, elements| {
        let shift = is_scaled.then(|| shift.map_or_else(|| elements[2], |shift| rewriter.number(Type::I8, shift)));
        let [lhs, rhs] = [0, 1].map(|side| match signless(ty) == output {
            true => elements[side],
            false => rewriter.convert(extend, elements[side], output),
        });
        match shift {
            Some(shift) => rewriter.apply_scale(lhs, rhs, shift, RoundingMode::Single),
            None => rewriter.binary(&arith::MulI, lhs, rhs),
        }
    })
}

/// `input_zp + output_zp - x`, in a type that is wide enough, and then saturated.
fn negate(op: Op<'_>, ty: Type) -> Option<Builder> {
    if ty.is_float() {
        return rule(|rewriter, elements| rewriter.unary(&arith::NegF, elements[0]));
    }
    let width = ty.width().filter(|width| ty.is_signless_integer() && (2..=64).contains(width))?;
    let sum =
        zero_point(op.operand(1), false).zip(zero_point(op.operand(2), false)).map(|(input, output)| input + output);
    let greatest = |sum: i64| (1_i128 << (width - 1)) + i128::from(sum.abs());
    let fitting = sum.and_then(|sum| [16, 32].into_iter().find(|&bits| greatest(sum) < 1 << (bits - 1)));
    let wide = Type::integer(fitting.unwrap_or(64));
    rule(move |rewriter, elements| {
        let widened = |rewriter: &mut Rewriter<'_>, at: usize| match ty == wide {
            true => elements[at],
            false => rewriter.convert(&arith::ExtSI, elements[at], wide),
        };
        let sum = match sum {
            Some(sum) => rewriter.number(wide, sum),
            None => {
                let [input, output] = [1, 2].map(|at| widened(rewriter, at));
                rewriter.binary(&arith::AddI, input, output)
            }
        };
        let value = widened(rewriter, 0);
        let difference = rewriter.binary(&arith::SubI, sum, value);
        rewriter.saturate(difference, ty, true)
    })
}
