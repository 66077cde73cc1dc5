//! The canonicalization patterns of the conversions.

use passlab_ir::{Departure, Float, Op, OpDef, OpId, Pattern, Rewriter, Value, require};

use super::{element_format, element_width};
use crate::arith::build::fuse_locations;
use crate::arith::{
    Bitcast, ExtSI, ExtUI, IndexCast, IndexCastUI, Overflow, SIToFP, ShRSI, ShRUI, TruncF, TruncI, UIToFP, constant,
    replace_by,
};

static INDEX_CAST_ROUND_TRIP: Departure = Departure {
    name: "index-cast-round-trip",
    reference: "mlir-opt drops a cast to a narrower type and back, which is wrong when the high bits matter",
};

static DOUBLE_ROUNDING: Departure = Departure {
    name: "double-rounding",
    reference: "mlir-opt converts the integer straight to the narrow format, which gives another float when the \
                first conversion rounds",
};

const fn pair(name: &'static str, apply: fn(&mut Rewriter<'_>, OpId) -> Option<()>) -> Pattern {
    Pattern::new(name, apply).with_benefit(2)
}

pub(super) static EXTSI: &[Pattern] = &[pair("ExtSIOfExtUI", |rewriter, op| merge(rewriter, op, &ExtUI, &ExtUI))];

pub(super) static TRUNCI: &[Pattern] = &[
    pair("TruncIExtSIToExtSI", |rewriter, op| extend_less(rewriter, op, &ExtSI)),
    pair("TruncIExtUIToExtUI", |rewriter, op| extend_less(rewriter, op, &ExtUI)),
    pair("TruncIShrSIToTrunciShrUI", shift_in_zeros),
];

pub(super) static TRUNCF: &[Pattern] = &[
    pair("TruncFSIToFPToSIToFP", |rewriter, op| round_once(rewriter, op, &SIToFP)),
    pair("TruncFUIToFPToUIToFP", |rewriter, op| round_once(rewriter, op, &UIToFP)),
];

pub(super) static INDEX_CAST: &[Pattern] = &[
    pair("IndexCastOfIndexCast", drop_lossless_round_trip),
    pair("IndexCastOfExtSI", |rewriter, op| merge(rewriter, op, &ExtSI, &IndexCast)),
];

pub(super) static INDEX_CASTUI: &[Pattern] = &[
    pair("IndexCastUIOfIndexCastUI", drop_lossless_round_trip),
    pair("IndexCastUIOfExtUI", |rewriter, op| merge(rewriter, op, &ExtUI, &IndexCastUI)),
];

pub(super) static BITCAST: &[Pattern] =
    &[pair("BitcastOfBitcast", |rewriter, op| merge(rewriter, op, &Bitcast, &Bitcast))];

/// What a cast of the kind `inner` turned into the operand of `outer`.
fn source<'a>(outer: Op<'a>, inner: &'static OpDef) -> Option<Value<'a>> {
    Some(outer.operand(0).result_of(inner).filter(|op| *op != outer)?.operand(0))
}

/// Replaces a cast of an `inner` cast by one `merged` cast.
fn merge(rewriter: &mut Rewriter<'_>, op: OpId, inner: &'static OpDef, merged: &'static OpDef) -> Option<()> {
    let source = source(rewriter.op(op), inner)?.id();
    fuse_locations(rewriter, &[rewriter.op(op).operand(0).id()]);
    replace_by(rewriter, op, merged, &[source])
}

/// A truncation that keeps some of an extension's bits is a shorter extension.
fn extend_less(rewriter: &mut Rewriter<'_>, op: OpId, extension: &'static OpDef) -> Option<()> {
    let truncation = rewriter.op(op);
    let is_wider = element_width(source(truncation, extension)?) < element_width(truncation.result(0));
    is_wider.then(|| merge(rewriter, op, extension, extension))?
}

/// Where a truncation drops just the bits that a shift brought in, those may as well be zeros.
fn shift_in_zeros(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let truncation = rewriter.view::<TruncI>(op);
    let shift = truncation.input().defined_by::<ShRSI>()?;
    let amount = shift.rhs().constant()?;
    let dropped = element_width(shift.lhs()) - element_width(truncation.out());
    amount.unsplat().as_int()?.to_u64().filter(|&places| places == u64::from(dropped))?;
    // The dropped zeros are no longer copies of the sign, so `nsw` goes.
    let x = shift.lhs().id();
    let exact = shift.attr("isExact");
    let overflow = truncation.overflow().intersection(Overflow::NUW);
    let ty = truncation.out().ty();
    fuse_locations(rewriter, &[shift.result().id()]);
    let amount = constant(rewriter, amount);
    let shifted =
        ShRUI::builder(rewriter).lhs(x).rhs(amount).with_attribute(ShRUI::key().exact(), exact).create_value();
    TruncI::builder(rewriter).input(shifted).out(ty).overflow(overflow).replace(op);
    Some(())
}

/// An integer goes straight to the narrow format, unless rounding twice could give another float.
fn round_once(rewriter: &mut Rewriter<'_>, op: OpId, conversion: &'static OpDef) -> Option<()> {
    let truncation = rewriter.view::<TruncF>(op);
    let magnitude_bits =
        element_width(source(truncation.op, conversion)?).saturating_sub((conversion == &SIToFP).into());
    let middle = element_format(truncation.input())?;
    let narrow = element_format(truncation.out())?;
    // Any larger integer overflows the narrow format either way.
    let relevant_bits = magnitude_bits.min(Float::largest(narrow).log2()? as u32 + 1);
    let is_exact = relevant_bits <= middle.precision() && middle.includes(narrow);
    require!(truncation.rounding().is_none(), "the truncation has a rounding mode");
    if !is_exact {
        return truncation.decline_by(&DOUBLE_ROUNDING);
    }
    merge(rewriter, op, conversion, conversion)
}

/// A cast there and back does nothing, if the type between is wide enough.
fn drop_lossless_round_trip(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.op(op);
    let source = source(outer, outer.def()).filter(|source| source.ty() == outer.result(0).ty())?;
    if element_width(source) > element_width(outer.operand(0)) {
        return outer.decline_by(&INDEX_CAST_ROUND_TRIP);
    }
    rewriter.replace_op(op, &[source.id()]);
    Some(())
}
