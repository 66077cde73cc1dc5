//! Runs the tool with its streams and files in memory.

use std::collections::BTreeMap;
use std::io;

use passlab_opt::Host;

#[derive(Default)]
pub struct Memory {
    stdin: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
    pub files: BTreeMap<String, String>,
    pub status: u8,
}

/// `flags` are split as a shell would split them.
pub fn run(flags: &str, input: &str) -> Memory {
    run_tool(flags, input, |arguments, host| passlab_opt::run(arguments, passlab::registry(), host))
}

pub fn run_tool(flags: &str, input: &str, tool: impl FnOnce(&[String], &mut Memory) -> u8) -> Memory {
    let mut memory = Memory { stdin: input.into(), ..Memory::default() };
    let arguments = shlex::split(flags).expect("the flags have balanced quotes");
    memory.status = tool(&arguments, &mut memory);
    memory
}

impl Memory {
    /// Standard output, and then a section for each other effect that the run had.
    pub fn transcript(&self) -> String {
        let mut text = self.stdout.clone();
        if !self.stderr.is_empty() {
            text += &format!("// stderr:\n{}", self.stderr);
        }
        text.extend(self.files.iter().map(|(path, contents)| format!("// file {path}:\n{contents}")));
        if self.status != 0 {
            text += &format!("// exit {}\n", self.status);
        }
        text
    }
}

impl Host for Memory {
    fn read_stdin(&mut self) -> io::Result<Vec<u8>> {
        Ok(std::mem::take(&mut self.stdin))
    }

    fn read_file(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.files.get(path).map(|text| text.clone().into()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write_stdout(&mut self, text: &str) -> io::Result<()> {
        self.stdout += text;
        Ok(())
    }

    fn write_stderr(&mut self, text: &str) {
        self.stderr += text;
    }

    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.files.insert(path.into(), text.into());
        Ok(())
    }

    fn create_directory(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }
}
