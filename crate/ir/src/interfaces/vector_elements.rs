//! Which types of a dialect a vector may hold.

use crate::Type;

/// An interface of a dialect. Without it, none of the dialect's types is a vector's element.
pub struct VectorElements {
    pub accepts: fn(Type) -> bool,
}
