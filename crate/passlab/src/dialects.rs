//! Typed views and builders for the ops of every pack.

pub use passlab_core::{arith, builtin, cf, dlti, func, function, index, indexing, math, memref, scf, ub};
#[cfg(feature = "full")]
pub use {
    passlab_declare::{irdl, pdl},
    passlab_llvm::llvm,
    passlab_loops::affine,
    passlab_models::{ml_program, quant, tosa},
    passlab_parallel::{gpu, omp, tasks},
    passlab_schedule::transform,
    passlab_structured::{bufferization, complex, linalg, tensor, vector},
};
