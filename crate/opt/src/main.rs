//! passlab on the command line, with mlir-opt's flags.

fn main() {}
