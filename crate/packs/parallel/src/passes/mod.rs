//! This pack's passes.

pub mod affine_to_gpu;
mod combiner;
pub mod loops_to_gpu;
pub mod map_loops;
pub mod openmp_to_llvm;
pub mod outline;
pub mod scf_to_openmp;
pub mod sink;
