//! The numbers that IR constants hold: integers of any width, and floats of every MLIR format.
//!
//! Every result is a function of the operands' bits alone, so it is the same natively and in WebAssembly.

mod float;
mod int;

pub use float::{Elementary, Float, FloatKind, Rounding};
pub use int::Int;
