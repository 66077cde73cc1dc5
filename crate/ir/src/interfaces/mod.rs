//! What generic code may ask of an op or a dialect without knowing it.
//!
//! An interface is a struct of functions, listed under `interfaces` in a definition and found again by its type. Any
//! crate can add one. Where a function takes `constants`, that has one entry for each of the op's operands.

mod branch;
mod call;
mod inlining;
mod known_results;
mod region_branch;
mod vector_elements;

pub use branch::*;
pub use call::*;
pub use inlining::*;
pub use known_results::*;
pub use region_branch::*;
pub use vector_elements::*;
