//! The passes: their options, and what each calls.

pub mod deallocation;
pub mod empty_tensors;
pub mod one_shot_bufferize;
pub mod placement;
