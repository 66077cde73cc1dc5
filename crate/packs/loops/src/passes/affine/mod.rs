//! Passes over affine loops.

pub mod analysis;
mod hoist;
mod normalize;
mod parallelize;
mod tile;
mod unroll;

pub use hoist::AffineLoopInvariantCodeMotion;
pub use normalize::AffineLoopNormalize;
pub use parallelize::AffineParallelize;
pub use tile::AffineLoopTiling;
pub use unroll::AffineLoopUnroll;
