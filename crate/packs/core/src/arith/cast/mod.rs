//! Conversions between number types.

mod fold;
pub(super) mod ops;
mod patterns;

use passlab_ir::{FloatKind, Value};

/// The width of each of a value's elements.
fn element_width(value: Value<'_>) -> u32 {
    value.ty().element_or_self().constant_width().unwrap_or_default()
}

fn element_format(value: Value<'_>) -> Option<FloatKind> {
    value.ty().scalar().float_kind()
}
