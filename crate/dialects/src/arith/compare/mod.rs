//! Comparisons.

pub(super) mod ops;
