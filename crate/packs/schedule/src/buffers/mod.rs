//! Changing how a program uses its buffers.

pub mod dead;
pub mod forward;
pub mod multiply;
pub mod retype;
