//! `--check-each`, `--check-log` and `--reduce`, on a pass with a wrong rewrite.

use passlab::dialects::arith::{self, DivSI, ShRSI};
use passlab::ir::{OpId, Pattern, Rewriter};
use passlab::rewrite::{GreedyOptions, apply_greedily};
use passlab::{Pass, PassContext, PassResult, pass};

use crate::memory::{Memory, run_tool};

fn shift_for_divide(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let division = rewriter.op(op).cast::<DivSI>().filter(|division| division.rhs().constant_i64() == Some(2))?;
    let (value, ty) = (division.lhs().id(), division.lhs().ty());
    let one = arith::int_constant(rewriter, ty, 1);
    ShRSI::builder(rewriter).lhs(value).rhs(one).replace(op);
    Some(())
}

pass! {
    /// Shifts where it should divide.
    struct MyPass: "my-pass" {}
}

impl Pass for MyPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let root = cx.op().id();
        apply_greedily(
            cx.body_mut(),
            root,
            &vec![Pattern::new("ShiftForDivide", shift_for_divide)],
            &GreedyOptions::default(),
        );
        Ok(())
    }
}

fn run_with_log(flags: &str, input: &str, log: &str) -> Memory {
    let mut registry = passlab::registry();
    registry.add::<MyPass>();
    run_tool(flags, input, |arguments, host| {
        host.files.insert("log".into(), log.into());
        passlab_opt::run(arguments, registry, host)
    })
}

fn run(flags: &str, input: &str) -> Memory {
    run_with_log(flags, input, "")
}

const HALF: &str = "func.func @half(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %zero = arith.subi %two, %two : i32
  %half = arith.divsi %x, %two : i32
  %sum = arith.addi %half, %zero : i32
  return %sum : i32
}";

#[test]
fn the_check_names_the_pass_and_the_rewrite() {
    let result = run("--check-each -p 'builtin.module(cse,func.func(my-pass),canonicalize)'", HALF);
    let wanted = "<stdin>:4:11: error: ShiftForDivide in my-pass: for x = -1 the result was 0, and is now -1\n";
    assert!(result.stderr.starts_with(wanted), "{}", result.stderr);
    assert_eq!((result.status, result.stdout.as_str()), (1, ""));
    assert_eq!(run("--check-each --arguments=6 --my-pass", HALF).status, 0);
}

#[test]
fn a_log_is_checked_dump_by_dump() {
    let log =
        run("--mlir-print-ir-after-all -p 'builtin.module(cse,func.func(cse,my-pass),canonicalize)'", HALF).stderr;
    let result = run_with_log("--check-log=log", HALF, &log);
    assert!(result.stderr.contains("error: my-pass: for x = -1 the result was 0, and is now -1"), "{}", result.stderr);
    let newer = run_with_log("--check-log=log", HALF, &log.replace(" (my-pass)", ": my-pass{n=1}"));
    assert_eq!(newer.stderr, result.stderr);
    let noisy = log.replace("// -----// IR", "a.mlir:1:1: warning: mind this\n// -----// IR");
    assert_eq!(run_with_log("--check-log=log", HALF, &noisy).stderr, result.stderr);
}

#[test]
fn the_answer_is_followed_through_bufferization_and_the_calling_convention() {
    let text = "func.func @f(%a: tensor<?x4xf32>, %b: tensor<4x3xf32>, %c: tensor<?x3xf32>, %k: i32, %m: memref<?xi32>)
        -> (tensor<?x3xf32>, i32, tensor<4x3xf32>) {
      %0 = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x3xf32>) outs(%c : tensor<?x3xf32>) -> tensor<?x3xf32>
      linalg.fill ins(%k : i32) outs(%m : memref<?xi32>)
      return %0, %k, %b : tensor<?x3xf32>, i32, tensor<4x3xf32>
    }";
    for results in ["", "--drop-equivalent-buffer-results", "--buffer-results-to-out-params=modify-public-functions"] {
        let flags = format!(
            "--check-each --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
             {results} --convert-linalg-to-loops --convert-scf-to-cf --finalize-memref-to-llvm --convert-func-to-llvm \
             --convert-to-llvm --reconcile-unrealized-casts"
        );
        assert_eq!(run(&flags, text).stderr, "", "{results}");
    }
}

#[test]
fn what_cannot_run_is_no_success_and_poison_may_be_refined() {
    let calling = "func.func private @g()  func.func @f() { call @g() : () -> ()  return }";
    assert!(run("--check-each --cse", calling).stderr.contains("warning: cse: @f cannot be checked"));
    let refined =
        "func.func @f(%x: i8, %c: i1) -> i8 { %p = ub.poison : i8  %y = arith.select %c, %p, %x : i8  return %y : i8 }";
    let result = run("--check-each --canonicalize", refined);
    assert!(result.stderr.is_empty() && !result.stdout.contains("select"), "{}", result.transcript());
}

#[test]
fn a_long_chain_reduces_to_its_wrong_rewrite() {
    let link = |at: usize| match at {
        200 => format!("%v{} = arith.divsi %v{at}, %two : i32\n", at + 1),
        _ => format!("%v{} = arith.{} %v{at}, %y : i32\n", at + 1, ["addi", "xori", "subi"][at % 3]),
    };
    let chain: String = (0..400).map(link).collect();
    let text = format!(
        "func.func @f(%v0: i32, %y: i32) -> i32 {{ %two = arith.constant 2 : i32\n{chain} return %v400 : i32 }}"
    );
    let result = run("--reduce -p 'builtin.module(cse,func.func(sccp,my-pass),canonicalize)'", &text);
    assert_eq!(result.stderr, "reduced 403 ops and 4 passes to 4 and 1\n");
    assert!(
        result
            .stdout
            .starts_with("// RUN: passlab-opt %s --pass-pipeline='builtin.module(func.func(my-pass))' --check-each\n")
    );
    assert_eq!(run("--check-each --my-pass", &result.stdout).status, 1);
}

#[test]
fn a_text_is_kept_and_a_sound_run_has_nothing_to_reduce() {
    let result = run("--reduce-text=llvm.sdiv --cse --convert-to-llvm", HALF);
    assert!(result.stdout.contains("divsi") && !result.stdout.contains("addi") && !result.stdout.contains("cse"));
    assert!(run("--reduce --cse", HALF).stderr.contains("nothing to reduce"));
}

#[test]
fn no_argument_is_made_up_of_millions_of_nested_elements() {
    let result = run("--check-each --cse", "func.func @f(%a: memref<65x65xmemref<65x65xi8>>) { return }");
    assert!(result.stderr.contains("cannot make up an argument"), "{}", result.transcript());
}

#[test]
fn a_sum_or_a_product_is_poison_just_where_its_flag_is_broken() {
    use passlab::eval::{Datum, Program};

    type Checked<T> = fn(T, T) -> Option<T>;
    let ops: [(&str, Checked<i64>, Checked<u64>); 3] = [
        ("addi", i64::checked_add, u64::checked_add),
        ("subi", i64::checked_sub, u64::checked_sub),
        ("muli", i64::checked_mul, u64::checked_mul),
    ];
    let edges = [0, 1, -1, 2, 1 << 31, 1 << 32, i64::MAX, i64::MIN];
    let context = passlab::registry().context;
    for (name, signed, unsigned) in ops {
        let text = format!(
            "func.func @f(%a: i64, %b: i64) -> (i64, i64) {{
               %s = arith.{name} %a, %b overflow<nsw> : i64
               %u = arith.{name} %a, %b overflow<nuw> : i64
               return %s, %u : i64, i64
             }}"
        );
        let program = Program::new(&passlab::parse(&context, &text).unwrap());
        for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
            let outcome = program.call("f", &[a, b].map(|it| Datum::Int(it.into())), &Default::default());
            let expected = [signed(a, b), unsigned(a as u64, b as u64).map(|it| it as i64)];
            let expected = expected.map(|it| it.map_or(Datum::Poison, |it| Datum::Int(it.into())));
            assert_eq!(outcome.result.unwrap().results, expected, "{name} {a} {b}");
        }
    }
}
