//! Comparisons.

mod converted;
pub(super) mod ops;
mod rules;
