//! This pack's passes.

pub mod debug_scopes;
pub mod legalize_for_export;
pub mod request_c_wrappers;
pub mod to_llvm;
