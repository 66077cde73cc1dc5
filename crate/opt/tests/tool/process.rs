//! The executable, with real files and pipes.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

fn empty_directory(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&directory);
    fs::create_dir_all(&directory).unwrap();
    directory
}

fn start(directory: &Path, arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_passlab-opt"));
    command.args(arguments).current_dir(directory).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn finish(mut child: Child, input: &str) -> Output {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn the_output_file_changes_only_on_success() {
    let directory = empty_directory("output");
    let run = |input| finish(start(&directory, &["--split-input-file", "-o", "out.mlir"]), input).status.code();
    let result = || fs::read_to_string(directory.join("out.mlir")).unwrap();
    assert_eq!((run(""), result().as_str()), (Some(0), "module {\n}\n\n"));
    assert_eq!((run("module @good {}\n// -----\nbad"), result().as_str()), (Some(1), "module {\n}\n\n"));
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&empty_directory("pipe"), &[]);
    drop(child.stdout.take());
    let output = finish(child, "module {}");
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn the_dump_tree_is_real_files() {
    let directory = empty_directory("tree");
    let arguments =
        ["-p", "builtin.module(func.func(cse))", "--mlir-print-ir-after-all", "--mlir-print-ir-tree-dir=ir"];
    assert!(finish(start(&directory, &arguments), r#"func.func private @"../f"()"#).status.success());
    let dump =
        fs::read_to_string(directory.join("ir/builtin_module_no-symbol-name/func_func_.._f/0_0_cse.mlir")).unwrap();
    assert!(dump.starts_with("// -----// IR Dump After CSE (cse)"));
}
