//! `passlab-translate`. Each file under tests/translate gives the `.ll` file beside it, as `mlir-translate-22` does.

use std::fs;
use std::process::Command;

use passlab::export::{Options, to_llvm_ir};

use crate::ir_files::files_under;
use crate::memory::{Memory, run_tool};

const TO_LLVM_IR: &str = "--mlir-to-llvmir";

fn translate(flags: &str, input: &str) -> Memory {
    run_tool(flags, input, |arguments, host| passlab_opt::translate(arguments, passlab::registry(), host))
}

#[test]
fn each_file_gives_the_llvm_ir_of_mlir_translate() {
    let paths = files_under("tests/translate", "mlir");
    assert!(!paths.is_empty());
    for path in paths {
        let expected = fs::read_to_string(path.with_extension("ll")).unwrap();
        let ours = translate(TO_LLVM_IR, &fs::read_to_string(&path).unwrap()).transcript();
        assert_eq!(ours, expected, "{}", path.display());
        // .ci/run installs the reference.
        if let Ok(theirs) = Command::new("mlir-translate-22").arg(TO_LLVM_IR).arg(&path).output() {
            assert_eq!(String::from_utf8_lossy(&theirs.stdout), expected, "{}", path.display());
        }
    }
}

#[test]
fn what_cannot_be_exported_is_an_error_at_its_op() {
    let huge = "llvm.mlir.global @g(dense<1> : tensor<4000000000xi32>) : !llvm.array<4000000000 x i32>";
    let call = "llvm.func @f() -> i32\nllvm.mlir.global @g() : i32 {\n  %0 = llvm.mlir.addressof @g : !llvm.ptr\n  \
        %1 = llvm.ptrtoint %0 : !llvm.ptr to i32\n  %2 = llvm.mul %1, %1 : i32\n  llvm.return %2 : i32\n}";
    for (input, start) in [
        ("func.func private @f()", "<stdin>:1:1: error: cannot be converted to LLVM IR"),
        ("llvm.func @f() {\n  %0 = arith.constant 1 : i8\n  llvm.return\n}", "<stdin>:2:8: error: cannot be converted"),
        ("llvm.func @f() attributes {passthrough = [1]}", "<stdin>:1:1: error: cannot pass 1 : i64 through"),
        ("llvm.mlir.global @g(1.0 : f32) : f64", "<stdin>:1:1: error: unsupported constant value"),
        (
            "llvm.func @f() {\n  llvm.inline_asm \"\", \"=r\" : () -> ()\n  llvm.return\n}",
            "<stdin>:2:3: error: the constraints list 1",
        ),
        (huge, "<stdin>:1:1: error: output is too large"),
        (call, "<stdin>:5:8: error: unemittable constant value"),
    ] {
        let run = translate(TO_LLVM_IR, input);
        assert!(run.status == 1 && run.stdout.is_empty() && run.stderr.starts_with(start), "{}", run.stderr);
    }
}

#[test]
fn it_takes_the_flags_of_mlir_translate_alone() {
    let run = translate("-o -out.ll --mlir-to-llvmir --split-input-file", "llvm.func @a()\n// -----\nllvm.func @b()");
    assert_eq!(run.files["-out.ll"].matches("declare void").count(), 2);
    let refused = translate("--mlir-to-llvmir --canonicalize", "").stderr;
    assert!(refused.starts_with("passlab-translate: Unknown command line argument '--canonicalize'"), "{refused}");
}

/// The text is not mlir-translate's, so this checks that LLVM reads it, and that its lines lead back to the input.
#[test]
fn openmp_becomes_calls_of_its_runtime() {
    let module =
        passlab::parse(&passlab::registry().context, include_str!("../../../../tests/mlir/openmp/team.mlir")).unwrap();
    let ir = to_llvm_ir(&module, Options::default()).unwrap();
    let op_of = |text: &str| {
        let (_, op) = ir.text.lines().zip(&ir.lines).find(|(line, _)| line.contains(text)).unwrap();
        module.body.find_op(op.unwrap()).unwrap().name()
    };
    assert_eq!(op_of("...) @__kmpc_fork_call"), "omp.parallel");
    assert_eq!(op_of("call void @__kmpc_for_static_init_8"), "omp.wsloop");
    assert_eq!(op_of("call void @__kmpc_barrier"), "omp.barrier");
    assert_eq!(op_of("sext i32"), "llvm.sext");
    assert!(ir.lines.iter().flatten().all(|&op| module.body.find_op(op).is_some()));

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("team.ll");
    fs::write(&path, &ir.text).unwrap();
    if let Ok(imported) = Command::new("mlir-translate-22").arg("--import-llvm").arg(&path).output() {
        assert!(imported.status.success(), "{}", String::from_utf8_lossy(&imported.stderr));
    }
    let bound = "llvm.func @f() {\n  omp.parallel proc_bind(close) { omp.terminator }\n  llvm.return\n}";
    assert!(translate(TO_LLVM_IR, bound).stderr.starts_with("<stdin>:2:3: error: passlab cannot export"));
}

#[test]
fn each_line_knows_its_op() {
    let text = "llvm.func @f(%x: i8) -> i8 {\n  %y = llvm.add %x, %x : i8\n  llvm.br ^end(%y : i8)\n\
        ^end(%z: i8):\n  llvm.return %z : i8\n}";
    let module = passlab::parse(&passlab::registry().context, text).unwrap();
    let ir = to_llvm_ir(&module, Options::default()).unwrap();
    assert_eq!(ir.lines.len(), ir.text.lines().count());
    let name = |op: passlab::ir::OpRef| module.body.find_body(op.body).unwrap().op(op.op).name();
    let lines: Vec<_> =
        ir.text.lines().zip(&ir.lines).filter_map(|(line, op)| Some((line.trim(), name((*op)?)))).collect();
    let expected = [
        ("define i8 @f(i8 %0) {", "llvm.func"),
        ("%2 = add i8 %0, %0", "llvm.add"),
        ("br label %3", "llvm.br"),
        ("%4 = phi i8 [ %2, %1 ]", "llvm.br"),
        ("ret i8 %4", "llvm.return"),
        ("}", "llvm.func"),
    ];
    assert_eq!(lines, expected);
}
