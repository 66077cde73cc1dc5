//! The folds and patterns of `arith`, `index` and `math`, against evaluations that share no code with them.

mod floats;
mod integers;
mod model;

use passlab::ir::{Module, Op};

fn parse(text: &str) -> Module {
    passlab::parse(&passlab::registry().context, text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn canonicalize(text: &str) -> Module {
    passlab::run(text, "builtin.module(canonicalize)").unwrap_or_else(|error| panic!("{error}\n{text}")).0
}

/// The ops of the only function.
fn ops_of(module: &Module) -> Vec<Op<'_>> {
    module.op().region(0).ops().next().expect("there is a function").region(0).ops().collect()
}
