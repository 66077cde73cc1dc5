//! Freeing buffers: [`ownership`] puts a `bufferization.dealloc` at the end of each block, [`simplify`] decides what
//! it can of their run-time checks, and [`lower`] writes out the rest.

mod helper;
pub mod lower;
mod origins;
mod owners;
pub mod ownership;
mod preconditions;
pub mod simplify;
mod terminators;
