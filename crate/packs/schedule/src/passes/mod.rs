//! This pack's passes.

pub mod interpreter;
