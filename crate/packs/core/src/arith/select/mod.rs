//! The choice between two values.

pub(super) mod ops;
mod rules;
