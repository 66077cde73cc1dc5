//! `passlab-opt` with the toy dialect and its pass.

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    passlab_opt::run(&arguments, passlab_toy::registry(), &mut passlab_opt::System).into()
}
