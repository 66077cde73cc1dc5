//! This pack's passes.

pub mod affine;
pub mod counted;
pub mod expand_strided_metadata;
pub mod functions;
pub mod int_ranges;
mod jam;
pub mod ordering;
pub mod peeling;
pub mod reduction;
pub mod scf;
