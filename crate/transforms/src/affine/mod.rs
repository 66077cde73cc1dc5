//! Passes over affine loops.

mod analysis;
mod hoist;
mod lower;
mod tile;
mod unroll;

pub use hoist::AffineLoopInvariantCodeMotion;
pub use lower::LowerAffinePass;
pub use tile::AffineLoopTiling;
pub use unroll::AffineLoopUnroll;
