//! The streams and files of a test's commands, all in memory.

use std::io::{self, ErrorKind};

use rustc_hash::FxHashMap;

use crate::Host;

/// The test's own name, as a `RUN:` line has it.
pub const TEST: &str = "%s";

/// What commands have written, by names such as `%t`.
pub type Files = FxHashMap<String, String>;

/// One program's view of them.
pub struct Streams<'a> {
    pub test: &'a str,
    pub files: &'a mut Files,
    pub stdin: String,
    pub stdout: String,
    pub stderr: String,
    /// Whether standard error also goes to standard output.
    pub merges: bool,
    /// A file that it asked for, and that no command here has written.
    pub missing: Option<String>,
}

impl Streams<'_> {
    pub fn read(&mut self, path: &str) -> Option<String> {
        let text = if path == TEST { Some(self.test.into()) } else { self.files.get(path).cloned() };
        if text.is_none() {
            self.missing = Some(path.into());
        }
        text
    }
}

impl Host for Streams<'_> {
    fn read_stdin(&mut self) -> io::Result<Vec<u8>> {
        Ok(std::mem::take(&mut self.stdin).into())
    }

    fn read_file(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.read(path).map(Vec::from).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn write_stdout(&mut self, text: &str) -> io::Result<()> {
        self.stdout += text;
        Ok(())
    }

    fn write_stderr(&mut self, text: &str) {
        self.stderr += text;
        if self.merges {
            self.stdout += text;
        }
    }

    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.files.insert(path.into(), text.into());
        Ok(())
    }

    fn create_directory(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }
}
