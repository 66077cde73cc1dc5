//! The patterns on tensors and buffers that only a script asks for.

pub mod accumulate;
pub mod addresses;
pub mod bubble;
pub mod concat;
pub mod constants;
pub mod packing;
pub mod slices;
pub mod stack;
