//! This pack's passes.

pub mod block_pack;
pub mod forall;
pub mod interpreter;
