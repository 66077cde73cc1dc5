//! The declarations of the ops.

mod elementwise;
mod layout;
mod program;
mod shape;
mod tensor;

pub use elementwise::*;
pub use layout::*;
pub use program::*;
pub use shape::*;
pub use tensor::*;

const FORMAT: &str = "operands attr-dict `:` functional-type(operands, results)";
