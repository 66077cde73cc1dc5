//! The dialects: ops, syntax, verifiers, folds and patterns.

pub mod affine;
pub mod arith;
pub mod bufferization;
pub mod builtin;
pub mod cf;
pub mod complex;
mod elementwise;
mod family;
pub mod func;
pub mod function;
pub mod index;
pub mod indexing;
pub mod linalg;
pub mod llvm;
pub mod math;
pub mod memref;
pub mod region_branch;
pub mod scf;
pub mod slots;
pub mod tensor;
pub mod transform;
pub mod ub;
mod uses;
pub mod vector;

/// Every dialect.
#[rustfmt::skip]
pub static ALL: &[&passlab_ir::Dialect] = &[
    &affine::DIALECT,
    &arith::DIALECT,
    &bufferization::DIALECT,
    &builtin::DIALECT,
    &cf::DIALECT,
    &complex::DIALECT,
    &func::DIALECT,
    &index::DIALECT,
    &linalg::DIALECT,
    &llvm::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
    &scf::DIALECT,
    &tensor::DIALECT,
    &transform::DIALECT,
    &ub::DIALECT,
    &vector::DIALECT,
];
