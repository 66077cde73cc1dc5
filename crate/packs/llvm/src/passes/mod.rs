//! This pack's passes.

pub mod to_llvm;
