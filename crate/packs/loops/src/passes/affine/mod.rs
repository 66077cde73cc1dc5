//! Passes over affine loops.

pub mod analysis;
pub(super) mod coalesce;
mod copy;
mod fusion;
mod hoist;
mod normalize;
mod parallelize;
mod redirect;
mod scalars;
mod strict;
mod structures;
mod tile;
mod unroll;
mod unroll_jam;

pub use coalesce::{LoopCoalescing, coalesce_nest};
pub use copy::AffineDataCopyGeneration;
pub use fusion::AffineLoopFusion;
pub use hoist::AffineLoopInvariantCodeMotion;
pub use normalize::AffineLoopNormalize;
pub use parallelize::AffineParallelize;
pub use scalars::AffineScalarReplacement;
pub use structures::SimplifyAffineStructures;
pub use tile::AffineLoopTiling;
pub use unroll::{AffineLoopUnroll, inline_if_single, unroll};
pub use unroll_jam::{AffineLoopUnrollAndJam, unroll_and_jam};
