//! Integer arithmetic.

pub(super) mod ops;
