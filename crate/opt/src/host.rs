//! What the tool needs from the system that it runs on.

use std::io;

/// Standard streams and files. The native tool uses the process's own; tests and the Node build bring theirs.
pub trait Host {
    fn read_stdin(&mut self) -> io::Result<Vec<u8>>;
    fn read_file(&mut self, path: &str) -> io::Result<Vec<u8>>;
    fn write_stdout(&mut self, text: &str) -> io::Result<()>;
    fn write_stderr(&mut self, text: &str);
    /// Replaces the file whole or not at all.
    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()>;
    /// Creates a directory, and those above it.
    fn create_directory(&mut self, path: &str) -> io::Result<()>;

    fn stdout_is_terminal(&self) -> bool {
        false
    }

    /// Runs a program on a temporary file with this text, and tells whether it failed.
    fn run_script(&mut self, _program: &str, _text: &str) -> io::Result<bool> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this build cannot start programs"))
    }

    /// Another handle to the same streams and files. With one, dumps are written as they come, and not kept to the end.
    fn duplicate(&self) -> Option<Box<dyn Host + Send>> {
        None
    }

    /// Called once before any work, to set up rayon's pool. The tool needs only one thread unless `wants_several`.
    fn start_threads(&mut self, _wants_several: bool) {}

    /// Whether the process ends with the run, so that freeing the IR would only take time.
    fn exits_after_run(&self) -> bool {
        false
    }
}
