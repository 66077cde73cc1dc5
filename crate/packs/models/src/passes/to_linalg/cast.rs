//! What `tosa.cast` does to one element.

use passlab_core::arith::{self, FloatPredicate, IntPredicate};
use passlab_core::builtin::UnrealizedCast;
use passlab_core::math;
use passlab_ir::{Attr, Float, FloatKind, Int, Op, OpDef, Rewriter, Type, ValueId};

use super::scalar::{Builder, UNSIGNED, clamp_float, rule as built};
use crate::passes::build::Build;
use crate::passes::signless;
use crate::tosa::values::element;

pub(super) fn rule(op: Op<'_>, from: Type) -> Option<Builder> {
    let wanted = element(op.result(0));
    let to = signless(wanted);
    let by = |def: &'static OpDef| built(move |rewriter, elements| rewriter.convert(def, elements[0], to));
    let widens = from.width() < to.width();
    let has_no_sign = from == Type::I1 || from.is_unsigned_integer();
    match (from.float_kind(), to.is_float()) {
        _ if signless(from) == to => built(|_, elements| elements[0]),
        (_, false) if to == Type::I1 => built(move |rewriter, elements| {
            let zero = rewriter.number(signless(from), 0);
            match from.is_float() {
                true => arith::cmpf(rewriter, FloatPredicate::Une, elements[0], zero),
                false => rewriter.compare(IntPredicate::Ne, elements[0], zero),
            }
        }),
        (Some(_), true) if from.width() == to.width() => built(move |rewriter, elements| {
            let wide = rewriter.convert(&arith::ExtF, elements[0], Type::F32);
            rewriter.convert(&arith::TruncF, wide, to)
        }),
        (Some(_), true) => by(if widens { &arith::ExtF } else { &arith::TruncF }),
        (None, true) if from.is_unsigned_integer() => built(move |rewriter, elements| {
            let bits =
                UnrealizedCast::builder(rewriter).inputs(&elements[..1]).outputs(&[signless(from)]).create_value();
            rewriter.convert(&arith::UIToFP, bits, to)
        }),
        (None, true) => by(if has_no_sign { &arith::UIToFP } else { &arith::SIToFP }),
        (None, false) if !widens => by(&arith::TruncI),
        (None, false) => {
            if from.is_unsigned_integer() {
                op.depart(&UNSIGNED);
            }
            by(if has_no_sign { &arith::ExtUI } else { &arith::ExtSI })
        }
        (Some(kind), false) => {
            let target = Saturation { kind, to, width: to.width()?, is_signed: !wanted.is_unsigned_integer() };
            if !target.is_signed {
                op.depart(&UNSIGNED);
            }
            built(move |rewriter, elements| target.build(rewriter, elements[0]))
        }
    }
}

/// A float that is rounded to the nearest integer of a type.
#[derive(Clone, Copy)]
struct Saturation {
    kind: FloatKind,
    to: Type,
    width: u32,
    is_signed: bool,
}

impl Saturation {
    /// The bits of the largest integer.
    fn magnitude(self) -> u32 {
        self.width - u32::from(self.is_signed)
    }

    /// One more than the largest integer.
    fn overflow(self) -> Float {
        Float::from_f64(self.kind, 2_f64.powi(self.magnitude() as i32))
    }

    /// How it clamps depends on which of the integers' bounds the float can hold.
    fn build(self, rewriter: &mut Rewriter<'_>, value: ValueId) -> ValueId {
        let Self { kind, to, is_signed, .. } = self;
        let convert = if is_signed { &arith::FPToSI } else { &arith::FPToUI };
        let [least, most] = Int::extremes(self.width, is_signed);
        let float = |rewriter: &mut Rewriter<'_>, number| arith::constant(rewriter, Attr::float(number));
        let integer = |rewriter: &mut Rewriter<'_>, number| arith::constant(rewriter, Attr::int(to, number));
        let rounded = rewriter.unary(&math::RoundEven, value);
        if is_signed && Float::largest(kind).to_f64() < 2_f64.powi(self.magnitude() as i32) {
            let converted = rewriter.convert(convert, rounded, to);
            if !kind.has_infinity() {
                return converted;
            }
            let infinities = [false, true].map(|sign| float(rewriter, Float::infinity(kind).with_sign(sign)));
            let [is_over, is_under] =
                infinities.map(|bound| arith::cmpf(rewriter, FloatPredicate::Ueq, rounded, bound));
            let [least, most] = [&least, &most].map(|bound| integer(rewriter, bound));
            let capped = rewriter.select(is_over, most, converted);
            return rewriter.select(is_under, least, capped);
        }
        let min = float(rewriter, Float::from_int(kind, &least, is_signed));
        if kind.precision() >= self.magnitude() {
            let max = float(rewriter, Float::from_int(kind, &most, is_signed));
            let clamped = clamp_float(rewriter, rounded, min, max);
            return rewriter.convert(convert, clamped, to);
        }
        let overflow = float(rewriter, self.overflow());
        let most = integer(rewriter, &most);
        let raised = rewriter.binary(&arith::MaximumF, rounded, min);
        let converted = rewriter.convert(convert, raised, to);
        let is_over = arith::cmpf(rewriter, FloatPredicate::Uge, rounded, overflow);
        rewriter.select(is_over, most, converted)
    }
}
