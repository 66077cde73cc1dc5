//! The folds. Arithmetic folds only on splats, so that no large constant is computed.

mod arithmetic;
mod layout;

pub(super) use arithmetic::*;
pub(super) use layout::*;
use passlab_ir::{Attr, Op, Value, require};

/// A value that has the type of the op's result.
fn if_fitting<'a>(op: Op<'a>, value: Value<'a>) -> Option<Value<'a>> {
    require!(value.ty() == op.result(0).ty(), "the result has another type");
    Some(value)
}

pub(super) fn unchanged_type(op: Op<'_>) -> Option<Value<'_>> {
    if_fitting(op, op.operand(0))
}

/// The op's result with a scalar in every place.
fn filled(op: Op<'_>, scalar: Attr) -> Option<Attr> {
    let ty = op.result(0).ty();
    require!(ty.has_static_shape() && scalar.ty() == ty.element(), "the result's shape is dynamic, or it is quantized");
    Some(Attr::splat(ty, scalar))
}
