//! This pack's passes.

pub mod forall;
pub mod interpreter;
