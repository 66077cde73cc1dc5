//! The patterns of convolutions and pools.

use passlab_ir::{Float, Int, OpId, Rewriter, require};

use super::forward_input;
use crate::tosa::values::{constant_shape, dim, splat};
use crate::tosa::verify::window::Window;
use crate::tosa::{Conv2D, DepthwiseConv2D, MaxPool2D, Pad};

pub fn pool_of_one_pixel(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let input = rewriter.op(op).operand(0);
    require!(
        input.ty().has_static_shape() && dim(input, 1) == 1 && dim(input, 2) == 1,
        "the image may have several pixels"
    );
    forward_input(rewriter, op)
}

/// The most padding that the specification's largest level allows.
const MOST_PADDING: i64 = 8192;

/// Padding with the value that the op would pad with itself becomes the op's own.
pub fn absorb_pad(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.op(op);
    let pad = view.operand(0).defined_by::<Pad>()?;
    let &[0, 0, top, bottom, left, right, 0, 0] = &constant_shape(pad.padding())?[..] else {
        return passlab_ir::decline("the batch or the channels are padded");
    };
    let axes = Window::of(view).axes;
    let added = [top, bottom, left, right];
    require!(added.iter().all(|width| (0..=MOST_PADDING).contains(width)), "the padding is dynamic or too wide");
    let widths: Vec<_> =
        axes.iter().flat_map(|axis| axis.pad).zip(added).map(|(own, added)| own.saturating_add(added)).collect();
    require!(widths.iter().all(|&width| width <= MOST_PADDING), "the padding would be too wide");
    let filler = splat(pad.pad_const())?;
    if view.is(&MaxPool2D) {
        require!((0..4).all(|side| widths[side] < axes[side / 2].kernel), "the padding would be as wide as the kernel");
        let is_lowest = |number: Float| number == Float::largest(number.kind()).negated();
        let is_least = |number: &Int| {
            if filler.ty().is_some_and(|ty| ty.is_unsigned_integer()) {
                number.is_zero()
            } else {
                number.is_signed_min()
            }
        };
        require!(
            filler.as_float().is_some_and(is_lowest) || filler.as_int().is_some_and(is_least),
            "the padding may be the greatest"
        );
    } else {
        require!(splat(Conv2D { op: view }.input_zp())? == filler, "the padding is not the zero point");
    }
    let def = view.def();
    let input = pad.input().id();
    rewriter.modify(op, |body| {
        body.set_operand(op, 0, input);
        match () {
            () if def == &Conv2D => body.set_property(op, Conv2D::key().pad(), &widths[..]),
            () if def == &DepthwiseConv2D => body.set_property(op, DepthwiseConv2D::key().pad(), &widths[..]),
            () => body.set_property(op, MaxPool2D::key().pad(), &widths[..]),
        }
    });
    Some(())
}
