//! Passes over the loops of `scf`.

pub(super) mod coalesce;
mod parallel_fusion;
mod parallel_tiling;
mod pipeline;
mod range_folding;
mod specialization;
mod unroll;

pub use parallel_fusion::ScfParallelLoopFusion;
pub use parallel_tiling::ScfParallelLoopTiling;
pub use pipeline::pipeline;
pub use range_folding::ScfForLoopRangeFolding;
pub use specialization::{ScfForLoopSpecialization, ScfParallelLoopSpecialization};
pub use unroll::{promote_if_single, unroll, unroll_and_jam};
