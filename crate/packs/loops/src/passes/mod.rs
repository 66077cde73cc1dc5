//! This pack's passes.

pub mod affine;
pub mod expand_strided_metadata;
mod ordering;
pub mod peeling;
