//! How arguments are read, and the reports whose figures vary from run to run.

use crate::memory::run;

const FUNCTION: &str = "func.func @f() { return }";

#[test]
fn a_flag_has_one_dash_or_two_and_its_value_may_follow() {
    let plain = run("--pass-pipeline=builtin.module(cse) --mlir-print-ir-after=cse", FUNCTION).transcript();
    assert!(plain.contains("IR Dump After CSE"));
    assert_eq!(run("-pass-pipeline builtin.module(cse) -mlir-print-ir-after cse -", FUNCTION).transcript(), plain);
    assert_eq!(run("-cse --mlir-print-ir-after-all=1 --mlir-timing=false", FUNCTION).transcript(), plain);
}

#[test]
fn a_bad_command_line_says_what_is_wrong() {
    for (flags, complaint) in [
        ("--mlir-timming", "Did you mean '--mlir-timing'?"),
        ("--emit-bytecode", "passlab does not implement it"),
        ("--convert-gpu-to-nvvm", "passlab does not implement it"),
        ("--verify-each=maybe", "'maybe' is invalid value for boolean argument"),
        ("--mlir-timing-display=graph", "Cannot find option named 'graph'"),
        ("--mlir-print-ir-after=cze", "did you mean 'cse'?"),
        ("-o", "requires a value"),
        ("a.mlir b.mlir", "Too many positional arguments"),
        ("-- --odd.mlir", "cannot open input file '--odd.mlir'"),
        ("--cse -p cse", "can't be used with individual pass options"),
    ] {
        let result = run(flags, FUNCTION);
        assert!(
            result.status == 1 && result.stdout.is_empty() && result.stderr.contains(complaint),
            "{flags}: {}",
            result.stderr
        );
    }
}

#[test]
fn one_timing_report_covers_all_pieces() {
    let result = run(
        "--split-input-file --cse --cse --mlir-timing --mlir-disable-threading",
        &[FUNCTION; 3].join("\n// -----\n"),
    );
    let rows: Vec<_> = result.stderr.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(rows, ["Parser", "CSE", "  (A) DominanceInfo", "CSE", "Output", "Rest", "Total"]);
}

#[test]
fn timing_comes_as_json_and_per_function() {
    let report = run(
        "-p builtin.module(func.func(cse)) --mlir-timing --mlir-output-format=json --timing-per-function",
        FUNCTION,
    )
    .stderr;
    assert!(
        report.starts_with("[\n{\"wall\": ") && report.contains(r#""name": "'func.func' operation: @f""#),
        "{report}"
    );
}

#[test]
fn a_crash_reproducer_fails_again() {
    let first =
        run("-p builtin.module(func.func(symbol-dce)) --mlir-pass-pipeline-crash-reproducer=again.mlir", FUNCTION);
    let second = run("--run-reproducer", &first.files["again.mlir"]);
    assert!(second.status == 1 && second.stderr.contains("does not define a symbol table"), "{}", second.stderr);
}

#[test]
fn the_inliner_names_its_pipeline_after_the_function() {
    let report = run("--inline --mlir-timing --mlir-disable-threading", FUNCTION).stderr;
    assert!(report.contains("%)  Inliner\n") && report.contains("%)    'func.func' Pipeline\n"), "{report}");
}
