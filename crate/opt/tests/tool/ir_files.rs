//! Runs each file under tests/mlir with the flags in its first line, and compares with the `.out` file beside it.
//!
//! `ONLY=arith/` keeps the files whose path has that text. `UPDATE_EXPECT=1` writes the `.out` files.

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

fn check(path: &Path) -> Result<(), String> {
    let input = fs::read_to_string(path).unwrap();
    let flags = input.lines().next().and_then(flags_in).ok_or("the first line must be `// RUN: FLAGS`")?;
    let actual = panic::catch_unwind(|| memory::run(flags, &input).transcript()).map_err(|_| "it panics")?;
    let expected_path = path.with_extension("out");
    if env::var_os("UPDATE_EXPECT").is_some() {
        return fs::write(expected_path, actual).map_err(|error| error.to_string());
    }
    let expected = fs::read_to_string(expected_path).map_err(|_| "it has no .out file")?;
    let mut expected = expected.trim_end().lines();
    let mut actual = actual.trim_end().lines();
    let pairs = (1..).map(|number| (number, expected.next(), actual.next()));
    match pairs.take_while(|(_, expected, actual)| expected.or(*actual).is_some()).find(|(_, a, b)| a != b) {
        Some((number, expected, actual)) => {
            Err(format!("line {number} differs\n- {}\n+ {}", expected.unwrap_or("(end)"), actual.unwrap_or("(end)")))
        }
        None => Ok(()),
    }
}

#[test]
fn each_file_gives_its_expected_output() {
    let filter = env::var("ONLY").unwrap_or_default();
    let mut files = files_under("tests/mlir", "mlir");
    files.retain(|path| path.to_string_lossy().contains(&filter));
    assert!(!files.is_empty(), "no path has '{filter}'");
    let failures: Vec<_> =
        files.par_iter().filter_map(|path| Some(format!("{}: {}", path.display(), check(path).err()?))).collect();
    assert!(failures.is_empty(), "{} of {} files fail:\n\n{}", failures.len(), files.len(), failures.join("\n\n"));
}
