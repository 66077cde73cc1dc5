//! The folds of the conversions.

use passlab_ir::{Attr, Departure, Float, FloatKind, Folded, Int, Op, OrDecline, Value};

use super::{element_format, element_width};
use crate::arith::{ExtF, ExtSI, ExtUI, FastMath, TruncF, TruncI};
use crate::elementwise::{constant_folds, from_float, on_float, on_int, unless_poison};

static TRUNCATED_INFINITY: Departure =
    Departure { name: "truncated-infinity", reference: "mlir-opt folds an infinity to 0 in a format that has none" };

static MERGED_TRUNCATION_FLAGS: Departure = Departure {
    name: "merged-truncation-flags",
    reference: "mlir-opt keeps the second truncation's overflow flag for all dropped bits, which gives poison when \
                the first dropped some that were set",
};

constant_folds! { resized:
    constant_zero_extension = Int::resize_unsigned;
    constant_sign_extension = Int::resize_signed;
    constant_truncation = Int::resize_unsigned;
}

constant_folds! { to_float:
    constant_unsigned_to_float = false;
    constant_signed_to_float = true;
}

constant_folds! { to_integer:
    constant_float_to_unsigned = false;
    constant_float_to_signed = true;
}

fn resized(cast: Op<'_>, resize: fn(&Int, u32) -> Int) -> Option<Attr> {
    on_int(cast, &|input| Some(resize(input, element_width(cast.result(0)))))
}

pub(super) fn constant_bits(cast: Op<'_>) -> Option<Attr> {
    let bits = resized(cast, Int::resize_unsigned);
    if cast.result(0).ty().is_shaped() { unless_poison(bits) } else { bits }
}

fn to_float(cast: Op<'_>, is_signed: bool) -> Option<Attr> {
    on_int(cast, &|input| Some(Float::from_int(element_format(cast.result(0))?, input, is_signed).to_bit_pattern()))
}

fn to_integer(cast: Op<'_>, is_signed: bool) -> Option<Attr> {
    from_float(cast, &|input| input.to_int(element_width(cast.result(0)), is_signed))
}

/// Only a conversion that loses nothing folds, so no rounding mode matters.
pub(super) fn exact_constant_conversion(cast: Op<'_>) -> Option<Attr> {
    on_float(cast, &|input| {
        let (converted, is_exact) = input.convert(element_format(cast.result(0))?);
        if input.is_infinite() && converted.kind() == FloatKind::F4E2M1FN {
            return cast.decline_by(&TRUNCATED_INFINITY);
        }
        is_exact.then_some(converted)
    })
}

/// Two extensions of one kind are one.
pub(super) fn repeated_extension(outer: Op<'_>) -> Option<Folded> {
    let inner = outer.operand(0).result_of(outer.def())?;
    Some(Folded::with_operand(0, inner.operand(0)))
}

/// A truncation of an extension of `source`, down to its width or below, needs no extension.
fn truncate_instead(truncation: Op<'_>, source: Value<'_>) -> Option<Folded> {
    let result = truncation.result(0);
    if source.ty() == result.ty() {
        return Some(source.into());
    }
    (element_width(source) > element_width(result)).then(|| Folded::with_operand(0, source))
}

pub(super) fn truncation_of_extension(truncation: TruncI<'_>) -> Option<Folded> {
    let extension = truncation
        .input()
        .defining_op()
        .filter(|inner| inner.is(&ExtUI) || inner.is(&ExtSI))
        .or_decline("the input is no extension")?;
    truncate_instead(truncation.op, extension.operand(0))
}

/// Two truncations are one, which promises no more about the dropped bits than both did.
pub(super) fn repeated_truncation(outer: TruncI<'_>) -> Option<Folded> {
    let inner = outer.input().defined_by::<TruncI>()?;
    let source = inner.input().id();
    let overflow = outer.overflow().intersection(inner.overflow());
    if overflow != outer.overflow() {
        outer.depart_by_keeping(&MERGED_TRUNCATION_FLAGS);
    }
    Some(Folded::in_place(move |body, op| {
        body.set_operand(op, 0, source);
        body.set_property(op, TruncI::key().overflow(), overflow);
    }))
}

pub(super) fn truncation_of_exact_extension(truncation: TruncF<'_>) -> Option<Folded> {
    let source = truncation.input().defined_by::<ExtF>()?.input();
    element_format(truncation.input())?
        .includes(element_format(source)?)
        .then(|| truncate_instead(truncation.op, source))?
}

/// Contraction lets a round trip through a narrower format skip the rounding.
pub(super) fn contracted_round_trip(extension: ExtF<'_>) -> Option<Value<'_>> {
    let truncation = extension.input().defined_by::<TruncF>()?;
    let flags = extension.fastmath()?.intersection(truncation.fastmath()?);
    Some(truncation.input()).filter(|source| source.ty() == extension.out().ty() && flags.contains(FastMath::CONTRACT))
}
