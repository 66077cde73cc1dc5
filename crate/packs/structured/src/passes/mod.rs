//! This pack's passes.

pub mod fold_memref_alias_ops;
pub mod linalg;
pub mod lower_affine;
