//! Integer arithmetic.

mod fold;
pub(super) mod ops;
mod patterns;
mod reassociate;

pub(super) use fold::as_complement;
pub use fold::{one_is_neutral, zero_absorbs, zero_is_neutral};
