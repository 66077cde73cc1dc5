//! The host of the native tool: the process's streams and the file system.

use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use crate::Host;

/// As much as the main thread has, so that nesting which one thread can handle never overflows another.
const STACK_BYTES: usize = 8 << 20;

/// The streams and files of this process.
pub struct System;

impl Host for System {
    fn read_stdin(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn read_file(&mut self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn write_stdout(&mut self, text: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        stdout.flush()
    }

    fn write_stderr(&mut self, text: &str) {
        // There is nowhere left to report that standard error is closed.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        match fs::symlink_metadata(path) {
            Err(_) => replace(Path::new(path), text, None),
            Ok(existing) if existing.is_file() => replace(Path::new(path), text, Some(existing.permissions())),
            // Renaming would put a plain file in place of the link, device or pipe.
            Ok(_) => fs::write(path, text),
        }
    }

    fn create_directory(&mut self, path: &str) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn stdout_is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    #[cfg(not(target_family = "wasm"))]
    fn run_script(&mut self, program: &str, text: &str) -> io::Result<bool> {
        use std::process::{Command, Stdio};
        let mut file = tempfile::Builder::new().suffix(".mlir").tempfile()?;
        file.write_all(text.as_bytes())?;
        let mut command = Command::new(program);
        Ok(!command
            .arg(file.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?
            .success())
    }

    fn duplicate(&self) -> Option<Box<dyn Host + Send>> {
        Some(Box::new(Self))
    }

    fn start_threads(&mut self, wants_several: bool) {
        // This thread joins the pool, so handing it work costs nothing. 0 asks for one thread for each core.
        let pool = rayon::ThreadPoolBuilder::new().use_current_thread().stack_size(STACK_BYTES);
        // If the program has set up a pool already, that one serves.
        let _ = pool.num_threads(usize::from(!wants_several)).build_global();
    }

    fn exits_after_run(&self) -> bool {
        true
    }
}

/// Writes beside `path` and renames, so that a full disk or a kill leaves the old file whole.
fn replace(path: &Path, text: &str, permissions: Option<fs::Permissions>) -> io::Result<()> {
    let draft = path.with_file_name(format!(".passlab-{}.tmp", std::process::id()));
    let mut file = match fs::File::create_new(&draft) {
        // The file itself may be writable in a directory that is not.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return fs::write(path, text),
        created => created?,
    };
    let written = file
        .write_all(text.as_bytes())
        .and_then(|()| permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions)));
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
