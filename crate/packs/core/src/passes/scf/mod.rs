//! Passes over the `scf` dialect.

mod counter;
mod for_to_while;
mod to_cf;

pub use for_to_while::ScfForToWhile;
pub use to_cf::ConvertScfToCf;
