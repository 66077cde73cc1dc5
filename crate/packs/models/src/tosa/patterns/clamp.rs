//! The patterns of `tosa.clamp`.

use std::cmp::Ordering;

use passlab_ir::{Attr, Int, OpId, Rewriter, Type, require};

use super::forward_input;
use crate::quant::Quantized;
use crate::tosa::values::element;
use crate::tosa::{Clamp, NanMode};

fn is_signed(clamp: Clamp<'_>) -> bool {
    let ty = element(clamp.input());
    let storage = Quantized::of(ty).and_then(|quantized| quantized.storage);
    storage.map_or(!ty.is_unsigned_integer() && ty != Type::I1, |storage| storage.is_signed)
}

pub fn without_effect(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let clamp = rewriter.view::<Clamp>(op);
    let bounds = [clamp.min_val(), clamp.max_val()];
    let is_open = match bounds.map(Attr::as_float) {
        [Some(min), Some(max)] => {
            let keeps_nan = clamp.nan_mode() == NanMode::Propagate;
            keeps_nan && min.is_infinite() && min.is_negative() && max.is_infinite() && !max.is_negative()
        }
        _ => {
            let [least, most] = Int::extremes(element(clamp.input()).width()?, is_signed(clamp));
            bounds.map(Attr::as_int) == [Some(&least), Some(&most)]
        }
    };
    require!(is_open && clamp.input().ty().is_ranked_tensor(), "the clamp may change an element");
    forward_input(rewriter, op)
}

/// Two clamps whose ranges overlap are one clamp to what they share.
pub fn merge(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Clamp>(op);
    let inner = outer.input().defined_by::<Clamp>()?;
    let modes = [inner.nan_mode(), outer.nan_mode()];
    require!(modes != [NanMode::Propagate, NanMode::Ignore], "only the outer clamp replaces a NaN");
    let is_signed = is_signed(outer);
    let is_less = |lhs: Attr, rhs: Attr| {
        let order = match lhs.as_int().zip(rhs.as_int()) {
            Some((lhs, rhs)) => Some(if is_signed { lhs.cmp_signed(rhs) } else { lhs.cmp_unsigned(rhs) }),
            None => lhs.as_float().zip(rhs.as_float()).and_then(|(lhs, rhs)| lhs.compare(rhs)),
        };
        order == Some(Ordering::Less)
    };
    let overlap = is_less(outer.min_val(), inner.max_val()) && is_less(inner.min_val(), outer.max_val());
    require!(overlap, "the ranges do not overlap");
    let min = if is_less(outer.min_val(), inner.min_val()) { inner.min_val() } else { outer.min_val() };
    let max = if is_less(inner.max_val(), outer.max_val()) { inner.max_val() } else { outer.max_val() };
    let input = inner.input().id();
    let ty = outer.output().ty();
    Clamp::builder(rewriter).input(input).min_val(min).max_val(max).nan_mode(modes[0]).output(ty).replace(op);
    Some(())
}
