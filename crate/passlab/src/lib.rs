//! MLIR's pass manager, in Rust.
