//! The oracle of the files under tests/mlir: each `.out` file is what `mlir-opt-22` gives, unless a `// DIFFERS:` line
//! says why not.

use std::fs::{self, File};
use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::ir_files::{IrFile, check_each, files_under};
use crate::memory::Memory;

const REFERENCE: &str = "mlir-opt-22";
const MOST_SECONDS: &str = "20";

/// Runs in a directory of its own, since some flags write files.
fn run_reference(file: &IrFile, directory: &Path) -> Result<Memory, String> {
    let flags = file.flags()?;
    let mut arguments = shlex::split(flags).ok_or("the flags have unbalanced quotes")?;
    // On several threads, mlir-opt's dumps come in any order.
    if flags.contains("-print-ir-") && !flags.contains("-disable-threading") {
        arguments.push("--mlir-disable-threading".into());
    }
    let mut command = Command::new("timeout");
    command
        .args([MOST_SECONDS, REFERENCE])
        .args(arguments)
        .current_dir(directory)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let output = command.stdin(File::open(&file.path).unwrap()).output().unwrap();
    let mut memory = Memory::default();
    memory.stdout = String::from_utf8_lossy(&output.stdout).into();
    memory.stderr = String::from_utf8_lossy(&output.stderr).into();
    let status = output.status.code().filter(|&status| status <= 1);
    memory.status = status.ok_or("mlir-opt crashes or hangs, and no `// DIFFERS:` line says so")? as u8;
    for path in files_under(directory, "mlir") {
        let name = path.strip_prefix(directory).unwrap().display().to_string();
        memory.files.insert(name, fs::read_to_string(path).unwrap());
    }
    Ok(memory)
}

#[test]
fn ir_files_expect_what_mlir_opt_gives() {
    if Command::new(REFERENCE).arg("--version").output().is_err() {
        return eprintln!("skipped: {REFERENCE} is not installed; .ci/run installs it");
    }
    let runs = AtomicUsize::new(0);
    check_each(|file| {
        if file.differs() {
            return Ok(());
        }
        let name = format!("reference-{}-{}", process::id(), runs.fetch_add(1, Ordering::Relaxed));
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&directory).unwrap();
        let result = run_reference(file, &directory);
        fs::remove_dir_all(directory).unwrap();
        file.expect(&result?.transcript())
    });
}
