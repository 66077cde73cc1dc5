//! `math` ops as calls.

pub mod funcs;
mod lanes;
pub mod libm;
mod routines;
