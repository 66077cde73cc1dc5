//! A run that builds on the one before an edit gives all that a fresh run does. `ROUNDS=100` tries more edits.

use std::fmt::Write;
use std::fs;

use fastrand::Rng;
use passlab::ir::{Body, Module, Source};
use passlab::pass::{Counters, Earlier, PassDisplayMode, PassManager, Recording, Trace};
use passlab::syntax::{PrintOptions, Printer, Reading};
use rayon::prelude::*;

use crate::ir_files::files_under;
use crate::properties::invariants::REGISTRY;
use crate::properties::{mutation, rounds};

/// Functions that depend on each other and on the text around them in every way that an edit must respect.
const PROGRAM: &str = r#"#shift = affine_map<(d0) -> (d0 + 1)>
!word = i32
memref.global "private" constant @table : memref<2xi32> = dense<[7, 9]>
func.func private @leaf(%a: !word) -> !word {
  %one = arith.constant 1 : !word
  %b = arith.addi %a, %one : !word
  %c = arith.addi %b, %one : !word
  return %c : !word
}
func.func @lookup() -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %x = affine.load %table[1] : memref<2xi32>
  return %x : i32
}
func.func private @declared(i32)
func.func @copy(%from: memref<8xi32>, %to: memref<8xi32>) {
  affine.for %i = 0 to 7 {
    %j = affine.apply #shift(%i)
    %first = affine.load %from[0] : memref<8xi32>
    affine.store %first, %to[%j] : memref<8xi32>
  }
  return
}
func.func @caller(%m: memref<8xi32>, %n: memref<8xi32>, %a: i32) -> i32 {
  call @copy(%m, %n) : (memref<8xi32>, memref<8xi32>) -> ()
  %b = call @leaf(%a) : (i32) -> i32
  %c = arith.subi %b, %b : i32 loc(#late)
  return %c : i32
}
module @inner attributes {my.note = 1} {
  func.func @pair(%p: !llvm.struct<"pair", (i32, i32)>) -> i64 {
    %zero = arith.constant 0 : i64
    %same = arith.addi %zero, %zero : i64 loc("edited.mlir":3:4)
    return %same : i64
  }
  func.func @twice(%p: !llvm.struct<"pair", (i32, i32)>, %x: i64) -> i64 {
    %a = arith.muli %x, %x : i64
    %b = arith.muli %x, %x : i64
    %c = arith.addi %a, %b : i64
    return %c : i64
  }
}
func.func @last(%c: i1, %a: i8) -> i8 {
  %two = arith.constant 2 : i8
  %b = arith.muli %a, %two : i8
  %d = arith.muli %b, %two : i8
  cf.cond_br %c, ^done(%d : i8), ^done(%d : i8)
^done(%r: i8):
  return %r : i8
}
#late = loc("late.c":1:2)
"#;

const REPLACEMENTS: [(&str, &str); 12] = [
    ("[7, 9]", "[7, 10]"),
    ("d0 + 1", "d0"),
    ("= i32\n", "= i16\n"),
    ("late.c", "later.c"),
    ("#late = ", "#lost = "),
    ("@copy(%m, %n)", "@copy(%m, %m)"),
    ("constant 1 :", "constant 100 :"),
    ("constant 2 :", "constant 3 :"),
    ("@declared(i32)", "@declared(i32) -> i32"),
    ("(i32, i32)>) -> i64", "(i32, i8)>) -> i64"),
    ("note = 1", "note = distinct[0]<>"),
    ("func.func @lookup", "func.func private @unused() { return }\nfunc.func @lookup"),
];

const STEPS: [&str; 11] = [
    "func.func(canonicalize)",
    "func.func(cse)",
    "func.func(affine-loop-invariant-code-motion)",
    "func.func(lower-affine)",
    "func.func(print-op-stats)",
    "func.func(composite-fixed-point-pass{pipeline=canonicalize,cse})",
    "builtin.module(func.func(cse,canonicalize))",
    "canonicalize",
    "inline",
    "sccp",
    "symbol-dce",
];

/// A text and a pipeline under edit, with their last run that had steps.
#[derive(Default)]
struct Editor {
    last: Option<(Reading, Trace)>,
}

impl Editor {
    /// All that can be seen of the run, and how many passes it reused.
    fn run(&mut self, text: &str, steps: &[String]) -> (String, usize) {
        let Ok(mut manager) = PassManager::parse(&format!("builtin.module({})", steps.join(",")), REGISTRY.clone())
        else {
            return Default::default();
        };
        manager.remark_departures(true).record(Recording { journals: true, attempts: true, ..Recording::SNAPSHOTS });
        let source = Source::new("edited.mlir", text);
        let reading = match &self.last {
            Some((reading, _)) => reading.after(manager.context(), source),
            None => Reading::new(manager.context(), source),
        };
        let reading = match reading.and_then(|mut reading| reading.verify(manager.context()).map(|()| reading)) {
            Ok(reading) => reading,
            Err(errors) => {
                return (errors.iter().map(|it| format!("{:?} {}", it.location.kind(), it.message)).collect(), 0);
            }
        };
        let mut module = reading.module().clone();
        let result = match self.last.take() {
            Some((last, trace)) => manager.run_after(&mut module, Earlier { input: last.module().clone(), trace }),
            None => manager.run(&mut module),
        };
        let trace = result.unwrap_or_else(|error| error.into_trace());
        let seen = describe(reading.module(), &module, &trace);
        let reused = trace.passes().filter(|(_, execution)| execution.is_reused).count();
        self.last = Some((reading, trace));
        (seen, reused)
    }
}

fn describe(input: &Module, output: &Module, trace: &Trace) -> String {
    let options = PrintOptions { generic: true, debug_info: true, keep_value_names: true, ..PrintOptions::default() };
    let ir = |body: &Body| {
        let spans: Vec<_> = body.root().walk_deep().map(|op| (op.id(), op.span())).collect();
        format!("{}{spans:?}\n", Printer::for_module(input, &options).print(body.root()))
    };
    let mut seen = ir(&input.body) + &ir(&output.body) + &trace.log();
    seen += &trace.statistics(Counters::All).to_text(PassDisplayMode::Pipeline);
    trace.diagnostics().for_each(|it| writeln!(seen, "{:?} {}", it.location.position(), it.message).unwrap());
    for (pass, execution) in trace.passes() {
        let target = trace[execution.target];
        let ops = (execution.ops_before, execution.ops_after);
        writeln!(seen, "{pass:?} {target} {:?} {:?} {ops:?}", target.location.position(), execution.outcome).unwrap();
        execution.snapshots.iter().for_each(|snapshots| seen += &(ir(&snapshots.before) + &ir(&snapshots.after)));
        for (rewrite, changes) in execution.journals.iter().flat_map(|journal| journal.rewrites()) {
            writeln!(seen, "{} {changes:?}", rewrite.rule).unwrap();
        }
    }
    seen
}

fn edited(text: &str, rng: &mut Rng) -> String {
    let line_starts: Vec<_> = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let (head, tail) = text.split_at(*rng.choice(&line_starts).unwrap());
    let (old, new) = rng.choice(REPLACEMENTS).unwrap();
    match rng.usize(..6) {
        0 => format!("{head}{}{tail}", rng.choice(["\n", "  ", "// é\n\n", "loc(\"x\")\n"]).unwrap()),
        1 => format!("{head}{}", tail.split_once('\n').unwrap_or_default().1),
        2 => mutation::mutate(text, &REGISTRY, rng),
        _ if text.contains(new) => text.replacen(new, old, 1),
        _ => text.replacen(old, new, 1),
    }
}

/// Makes edits, and compares each run with a fresh one. Gives how many passes were reused.
fn edit_at_random(text: &str, edits: usize, rng: &mut Rng, pick_step: fn(&mut Rng) -> String) -> usize {
    let mut editor = Editor::default();
    let mut text = text.to_owned();
    let mut steps: Vec<_> = (0..3).map(|_| pick_step(rng)).collect();
    let mut all_reused = 0;
    for _ in 0..edits {
        let mut next = text.clone();
        match rng.usize(..8) {
            0 => steps[rng.usize(..3)] = pick_step(rng),
            1 => steps[2] = pick_step(rng),
            _ => next = edited(&text, rng),
        }
        let mut fresh = Editor::default();
        let (seen, reused) = editor.run(&next, &steps);
        assert!(seen == fresh.run(&next, &steps).0, "under {steps:?}, from\n{text}\nto\n{next}");
        all_reused += reused;
        if fresh.last.is_some() {
            text = next;
        }
    }
    all_reused
}

#[test]
fn random_edits_of_one_program_give_the_fresh_result() {
    let pick = |rng: &mut Rng| rng.choice(STEPS).unwrap().to_owned();
    let run = |seed| edit_at_random(PROGRAM, 20, &mut Rng::with_seed(seed as u64), pick);
    let reused: usize = (0..24 * rounds()).into_par_iter().map(run).sum();
    assert!(reused > 500, "only {reused} passes were reused");
}

#[test]
fn random_edits_under_any_passes_give_the_fresh_result() {
    let pick = |rng: &mut Rng| format!("func.func({})", mutation::pass_spec(&REGISTRY, rng));
    let files = files_under("tests/mlir", "mlir");
    files.par_iter().enumerate().step_by(if rounds() > 1 { 1 } else { 4 }).for_each(|(seed, path)| {
        let text = fs::read_to_string(path).unwrap();
        edit_at_random(text.split("// -----").next().unwrap(), 3 + rounds(), &mut Rng::with_seed(seed as u64), pick);
    });
}

#[test]
fn an_edit_runs_again_only_what_it_may_have_changed() {
    let reused = |edit: (&str, &str), before: &str, after: &str| {
        let mut editor = Editor::default();
        editor.run(PROGRAM, &[before.into()]);
        editor.run(&PROGRAM.replacen(edit.0, edit.1, 1), &[after.into()]).1
    };
    // Six functions lie directly in the module.
    let nested = "func.func(cse,canonicalize)";
    assert_eq!(reused(("constant 1 :", "constant\n100 :"), nested, nested), 5 * 2);
    assert_eq!(reused(("[7, 9]", "[7, 10]"), nested, nested), 0);
    assert_eq!(reused(("d0 + 1", "d0"), nested, nested), 0);
    assert_eq!(reused(("", ""), nested, "func.func(cse,sccp)"), 6);
    assert_eq!(reused(("", ""), "canonicalize,func.func(cse),sccp", "canonicalize,func.func(cse),symbol-dce"), 1 + 6);
    assert_eq!(reused(("constant 1 :", "constant 100 :"), "sccp", "sccp"), 0);
}
