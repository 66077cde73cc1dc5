//! This pack's passes.

mod drivers;
pub mod fold_memref_alias_ops;
pub mod linalg;
pub mod loops;
pub mod lower_affine;
pub mod tensor;
