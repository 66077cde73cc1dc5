//! Conversions between number types.

pub(super) mod ops;
