//! Tests of `passlab-opt`. They share one executable, since linking takes longer than running them.

mod ir_files;
mod memory;
mod parsing;
