//! The `passlab-runner` executable.

use std::process::ExitCode;

use passlab::eval::Limits;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DEPTH: usize = 50_000;
/// Room for that many regions inside each other, in a debug build too. Only what is used takes memory.
const STACK_BYTES: usize = 1 << 30;

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    let limits = Limits { depth: DEPTH, ..passlab_opt::runner::LIMITS };
    let run = move || passlab_opt::runner::run(&arguments, passlab::registry(), limits, &mut passlab_opt::System);
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).expect("a thread can be started");
    thread.join().map_or(ExitCode::FAILURE, ExitCode::from)
}
