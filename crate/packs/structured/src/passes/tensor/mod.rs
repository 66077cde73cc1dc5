//! Passes over the ops on tensors, and the sets of patterns that they apply.

pub mod empty;
pub mod result_dims;
pub mod subsets;
