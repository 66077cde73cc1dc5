//! Static descriptions of ops, types, attributes and dialects, and the macros that declare them.

mod constraint;
mod dialect;
mod enums;
mod infer;
mod macros;
mod op;
mod property;
mod rule;
mod traits;

pub use constraint::*;
pub use dialect::*;
pub use enums::*;
pub use infer::*;
pub use op::*;
pub use property::*;
pub use rule::*;
pub use traits::*;
