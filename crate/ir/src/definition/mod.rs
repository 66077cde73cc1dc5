//! Static descriptions of ops, types, attributes and dialects, and the macros that declare them.

mod attached;
mod builder_macros;
mod constraint;
mod decline;
mod dialect;
mod enums;
mod family;
mod given;
mod infer;
mod macros;
mod op;
mod parametric;
mod property;
mod rule;
mod traits;

pub use attached::*;
pub use constraint::*;
pub use decline::*;
pub use dialect::*;
pub use enums::*;
pub use family::*;
pub use given::*;
pub use infer::*;
pub use op::*;
pub use property::*;
pub use rule::*;
pub use traits::*;
