//! The dialects: ops, syntax, verifiers, folds and patterns.

pub mod arith;
mod family;
pub mod ub;

/// Every dialect.
#[rustfmt::skip]
pub static ALL: &[&passlab_ir::Dialect] = &[
    &arith::DIALECT,
    &ub::DIALECT,
];
