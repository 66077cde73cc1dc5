//! The dialects: ops, syntax, verifiers, folds and patterns.

pub mod affine;
pub mod arith;
mod family;
pub mod ub;

/// Every dialect.
#[rustfmt::skip]
pub static ALL: &[&passlab_ir::Dialect] = &[
    &affine::DIALECT,
    &arith::DIALECT,
    &ub::DIALECT,
];
