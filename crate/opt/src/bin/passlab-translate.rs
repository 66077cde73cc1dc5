//! The `passlab-translate` executable.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: passlab_allocator::ThreadCaching = passlab_allocator::ThreadCaching;

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    passlab_opt::translate(&arguments, passlab::registry(), &mut passlab_opt::System).into()
}
