//! Passes over affine loops.

mod analysis;
mod hoist;
mod tile;
mod unroll;

pub use hoist::AffineLoopInvariantCodeMotion;
pub use tile::AffineLoopTiling;
pub use unroll::AffineLoopUnroll;
