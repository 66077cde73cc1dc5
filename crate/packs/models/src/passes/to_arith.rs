//! `tosa-to-arith`: constants, and the scaling of integers.

use passlab_core::arith::{self, AddI, ExtSI, ExtUI, IntPredicate, MulI, ShLI, ShRSI, ShRUI, SubI, TruncI};
use passlab_ir::{OpId, Rewriter, Type, ValueId, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Legality, Mode};

use super::build::Build;
use super::{LOWERED, Lowerings};
use crate::tosa::{ApplyScale, Const, RoundingMode};

pass! {
    /// Lowers the constants of `tosa` to `arith`.
    pub struct TosaToArithPass: "tosa-to-arith" {
        /// Also lower `tosa.apply_scale`.
        include_apply_rescale: bool = false,
        /// Scale a 32-bit integer without 64-bit arithmetic.
        use_32_bit: bool = false,
    }
    counters: [LOWERED],
}

impl Pass for TosaToArithPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut lowerings = Lowerings::new();
        lowerings.0.target.dialect(&arith::DIALECT, Legality::Legal);
        lowerings.add_plain(&Const, "ConstOpConverter", constant);
        if self.include_apply_rescale && self.use_32_bit {
            lowerings.add_plain(&ApplyScale, "ApplyScale32BitOpConverter", scale_in_32_bits);
        }
        if self.include_apply_rescale {
            lowerings.add_plain(&ApplyScale, "ApplyScaleGenericOpConverter", scale_in_64_bits);
        }
        lowerings.apply(cx, Mode::Partial)
    }
}

fn constant(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Const>(op);
    let values = view.values();
    let ty = view.output().ty();
    require!(values.ty() == Some(ty), "the constant is quantized");
    require!(!ty.element_or_self().is_unsigned_integer(), "the constant is unsigned");
    Some(arith::constant(rewriter, values))
}

/// The operands of a `tosa.apply_scale`, and whether it rounds twice.
fn scaling(rewriter: &Rewriter<'_>, op: OpId) -> Option<([ValueId; 3], bool)> {
    let scale = rewriter.view::<ApplyScale>(op);
    require!(scale.rounding_mode() != RoundingMode::Inexact, "inexact rounding has no one result");
    let mut types = scale.operands().chain(scale.results()).map(|value| value.ty().element_or_self());
    require!(types.all(|ty| ty.is_signless_integer() && ty.width() <= Some(64)), "an integer is unsigned or too wide");
    require!(scale.output().ty().element_or_self() == Type::I32, "the result is not of i32");
    require!(!scale.output().ty().is_shaped() || scale.output().ty().has_static_shape(), "the shape is dynamic");
    let operands = [scale.value().id(), scale.multiplier().id(), scale.shift().id()];
    Some((operands, scale.rounding_mode() == RoundingMode::Double))
}

fn extended(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    if rewriter.type_of(value) == ty { value } else { rewriter.convert(&ExtSI, value, ty) }
}

/// Adds half of what the shift drops. Rounding twice adds another 2^30, away from zero, to a shift past 31.
fn scale_in_64_bits(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let ([value, multiplier, shift], rounds_twice) = scaling(rewriter, op)?;
    let narrow = rewriter.op(op).result(0).ty();
    let wide = narrow.with_element(Type::I64);
    let zero = rewriter.number(rewriter.type_of(value), 0);
    let one = rewriter.number(wide, 1);
    let thirty_one = rewriter.number(narrow, 31);
    let shift = rewriter.convert(&ExtUI, shift, narrow);
    let [lhs, rhs] = [value, multiplier].map(|factor| extended(rewriter, factor, wide));
    let product = rewriter.binary(&MulI, lhs, rhs);
    let wide_shift = rewriter.convert(&ExtUI, shift, wide);
    let unit = rewriter.binary(&ShLI, one, wide_shift);
    let half = rewriter.binary(&ShRUI, unit, one);
    let mut sum = rewriter.binary(&AddI, product, half);
    if rounds_twice {
        let [up, down] = [1 << 30, -(1 << 30)].map(|step| rewriter.number(wide, step));
        let is_positive = rewriter.compare(IntPredicate::Sge, value, zero);
        let step = rewriter.select(is_positive, up, down);
        let stepped = rewriter.binary(&AddI, step, sum);
        let is_long = rewriter.compare(IntPredicate::Sgt, shift, thirty_one);
        sum = rewriter.select(is_long, stepped, sum);
    }
    let shifted = rewriter.binary(&ShRSI, sum, wide_shift);
    Some(rewriter.convert(&TruncI, shifted, narrow))
}

/// The same, on the low and the high half of the product, with the carries between them spelled out.
fn scale_in_32_bits(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let ([value, multiplier, shift], rounds_twice) = scaling(rewriter, op)?;
    let ty = rewriter.op(op).result(0).ty();
    require!(rewriter.type_of(value) == ty && rewriter.type_of(multiplier) == ty, "a factor is not of i32");
    let shift = rewriter.convert(&ExtUI, shift, ty);
    let [zero, one, two, thirty, thirty_two] = [0, 1, 2, 30, 32].map(|number| rewriter.number(ty, number));
    let product = arith::MulSIExtended::builder(rewriter).lhs(value).rhs(multiplier).create();
    let [mut low, mut high] = [0, 1].map(|half| rewriter.op(product).result(half).id());

    let drops_low = rewriter.compare(IntPredicate::Sge, shift, thirty_two);
    let rounds_high = rewriter.compare(IntPredicate::Sgt, shift, thirty_two);
    let left = rewriter.binary(&SubI, thirty_two, shift);
    let right = rewriter.binary(&SubI, shift, thirty_two);
    let left = rewriter.select(drops_low, zero, left);
    let right = rewriter.select(drops_low, right, zero);
    if rounds_twice {
        let minus_one = rewriter.number(ty, -1);
        let is_positive = rewriter.compare(IntPredicate::Sge, value, zero);
        let direction = rewriter.select(is_positive, one, minus_one);
        let direction = rewriter.select(drops_low, direction, zero);
        let top_bits = rewriter.binary(&ShRUI, low, thirty);
        let stepped = rewriter.binary(&AddI, top_bits, direction);
        let carry = rewriter.binary(&ShRSI, stepped, two);
        let step = rewriter.binary(&ShLI, direction, thirty);
        low = rewriter.binary(&AddI, low, step);
        high = rewriter.binary(&AddI, high, carry);
    }
    let half_of = |rewriter: &mut Rewriter<'_>, shift| {
        let less = rewriter.binary(&SubI, shift, one);
        rewriter.binary(&ShLI, one, less)
    };
    let half = half_of(rewriter, shift);
    let half = rewriter.select(rounds_high, zero, half);
    let rounded = rewriter.binary(&AddI, low, half);
    let has_carried = rewriter.compare(IntPredicate::Ugt, low, rounded);
    let carry = rewriter.convert(&ExtUI, has_carried, ty);
    high = rewriter.binary(&AddI, high, carry);
    let half = half_of(rewriter, right);
    let half = rewriter.select(rounds_high, half, zero);
    high = rewriter.binary(&AddI, high, half);

    high = rewriter.binary(&ShLI, high, left);
    high = rewriter.binary(&ShRSI, high, right);
    low = rewriter.binary(&ShRUI, rounded, shift);
    low = rewriter.select(drops_low, zero, low);
    Some(rewriter.binary(&AddI, low, high))
}
