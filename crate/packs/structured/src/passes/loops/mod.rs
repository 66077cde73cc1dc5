//! Passes over loops that involve ops on tensors or vectors.

pub mod canonicalization;
pub mod subset_hoisting;
mod subsets;
