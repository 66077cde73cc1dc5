//! Floating-point arithmetic.

pub(super) mod ops;
mod rules;
