//! Runs each file under tests/mlir with the flags in its first line, and compares with the `.out` file beside it.
//!
//! `ONLY=arith/` keeps the files whose path has that text. `UPDATE_EXPECT=1` writes the `.out` files: with mlir-opt,
//! and with passlab only where a `// DIFFERS:` line says why the two differ.

use std::path::{Path, PathBuf};
use std::{env, fs, panic};

use rayon::prelude::*;

use crate::memory;

/// The files under `directory`, which is relative to the repository, that have this extension.
pub fn files_under(directory: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let entries = fs::read_dir(repository.join(directory)).unwrap().map(|entry| entry.unwrap().path());
    let expand = |path: PathBuf| if path.is_dir() { files_under(path, extension) } else { vec![path] };
    let mut files: Vec<_> =
        entries.flat_map(expand).filter(|path| path.extension() == Some(extension.as_ref())).collect();
    files.sort();
    files
}

/// The flags of a `// RUN:` line.
pub fn flags_in(line: &str) -> Option<&str> {
    Some(line.strip_prefix("// RUN:")?.trim().trim_start_matches("passlab-opt"))
}

/// A file under tests/mlir.
pub struct IrFile {
    pub path: PathBuf,
    pub text: String,
}

impl IrFile {
    pub fn flags(&self) -> Result<&str, &'static str> {
        self.text.lines().next().and_then(flags_in).ok_or("the first line must be `// RUN: FLAGS`")
    }

    /// What follows each `// DIFFERS:`, which is a reason or the names of departures.
    pub fn differences(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(|line| line.strip_prefix("// DIFFERS:")).map(str::trim)
    }

    pub fn differs(&self) -> bool {
        self.differences().any(|why| !why.is_empty())
    }

    /// Compares with the `.out` file, or writes that.
    pub fn expect(&self, actual: &str) -> Result<(), String> {
        let expected_path = self.path.with_extension("out");
        if is_updating() {
            return fs::write(expected_path, actual).map_err(|error| error.to_string());
        }
        let expected = fs::read_to_string(expected_path).map_err(|_| "it has no .out file")?;
        let mut expected = expected.trim_end().lines();
        let mut actual = actual.trim_end().lines();
        let pairs = (1..).map(|number| (number, expected.next(), actual.next()));
        match pairs.take_while(|(_, expected, actual)| expected.or(*actual).is_some()).find(|(_, a, b)| a != b) {
            Some((number, expected, actual)) => Err(format!(
                "line {number} differs\n- {}\n+ {}",
                expected.unwrap_or("(end)"),
                actual.unwrap_or("(end)")
            )),
            None => Ok(()),
        }
    }
}

fn is_updating() -> bool {
    env::var_os("UPDATE_EXPECT").is_some()
}

/// Fails with every fault that `check` finds.
pub fn check_each(check: impl Fn(&IrFile) -> Result<(), String> + Sync) {
    let filter = env::var("ONLY").unwrap_or_default();
    let mut paths = files_under("tests/mlir", "mlir");
    paths.retain(|path| path.to_string_lossy().contains(&filter));
    assert!(!paths.is_empty(), "no path has '{filter}'");
    let fault = |path: &PathBuf| {
        let file = IrFile { path: path.clone(), text: fs::read_to_string(path).unwrap() };
        Some(format!("{}: {}", path.display(), check(&file).err()?))
    };
    let failures: Vec<_> = paths.par_iter().filter_map(fault).collect();
    assert!(failures.is_empty(), "{} of {} files fail:\n\n{}", failures.len(), paths.len(), failures.join("\n\n"));
}

#[test]
fn each_file_gives_its_expected_output() {
    check_each(|file| {
        let flags = file.flags()?;
        let actual = panic::catch_unwind(|| memory::run(flags, &file.text).transcript()).map_err(|_| "it panics")?;
        if is_updating() && !file.differs() { Ok(()) } else { file.expect(&actual) }
    });
}
