//! Drivers that apply folds and patterns. Nothing here knows a dialect.

mod constants;
pub mod conversion;
mod greedy;
mod patterns;
mod simplify;
mod worklist;

pub use constants::ConstantPool;
pub use greedy::*;
pub use patterns::*;
pub use simplify::*;
