//! What tensors and memrefs share: lists of indices that are partly static, slices, and reassociations of dimensions.

mod list;
mod reassociation;
mod reshape;
mod slice;

pub use list::*;
pub use reassociation::*;
pub use reshape::*;
pub use slice::*;
