//! This pack's passes.

pub mod affine;
pub mod expand_strided_metadata;
pub mod peeling;
