//! Floating-point arithmetic.

pub(super) mod ops;
