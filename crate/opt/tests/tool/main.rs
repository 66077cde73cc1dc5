//! Tests of `passlab-opt`. They share one executable, since linking takes longer than running them.

mod checking;
mod departures;
mod edits;
mod flags;
mod inventory;
mod ir_files;
mod irdl;
mod limits;
mod manual;
mod memory;
mod op_examples;
mod parallel;
mod parsing;
mod process;
mod properties;
mod reference;
mod runner;
mod translate;
