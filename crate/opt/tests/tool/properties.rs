//! What holds for every input under tests/mlir, and for mutations of them.
//!
//! Each input seeds its own choices, so a new file adds cases and changes no others. `ROUNDS=100` tries more.

#[path = "../../../../fuzz/src/invariants.rs"]
pub mod invariants;
#[path = "../../../../fuzz/src/mutation.rs"]
pub mod mutation;

use std::{env, fs, panic};

use fastrand::Rng;
use invariants::{REGISTRY, assert_answer_holds, assert_round_trip, generic_text, read, run_on_foreign, run_passes};
use passlab::Module;
use rayon::prelude::*;

use crate::ir_files::files_under;

/// The passes that take any IR. A lowering may leave ops where they are not allowed, as it does in MLIR.
const GENERAL_PASSES: [&str; 11] = [
    "canonicalize",
    "control-flow-sink",
    "cse",
    "inline",
    "loop-invariant-code-motion",
    "mem2reg",
    "remove-dead-values",
    "sccp",
    "sroa",
    "symbol-dce",
    "symbol-privatize",
];

pub fn rounds() -> usize {
    env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Checks each valid input, with a generator that it seeds.
fn for_each_input(check: impl Fn(&str, Module, &mut Rng) + Sync) {
    let files = files_under("tests/mlir", "mlir");
    let fails = |input: &str| {
        let seed = input.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        let check = || read(input).map(|module| check(input, module, &mut Rng::with_seed(seed)));
        panic::catch_unwind(panic::AssertUnwindSafe(check)).is_err()
    };
    let failing: Vec<_> =
        files.par_iter().filter(|path| fs::read_to_string(path).unwrap().split("// -----").any(fails)).collect();
    assert!(failing.is_empty(), "it fails for {failing:#?}");
}

/// The input's first few mutations that are valid, each built on the last.
fn valid_mutants(input: &str, rng: &mut Rng) -> Vec<Module> {
    let mut text = input.to_owned();
    let mutants = (0..8 * rounds()).filter_map(|_| {
        let mutant = mutation::mutate(&text, &REGISTRY, rng);
        read(&mutant).inspect(|_| text = mutant)
    });
    mutants.take(rounds()).collect()
}

/// With a dialect renamed, a file has foreign ops of every shape that the dialect's syntax has.
#[test]
fn foreign_ops_are_read_or_refused() {
    files_under("tests/mlir/scf", "mlir").into_iter().chain(files_under("tests/mlir/foreign", "mlir")).for_each(
        |path| {
            let mut rng = Rng::with_seed(1);
            for input in fs::read_to_string(path).unwrap().replace("scf.", "acme.").split("// -----") {
                run_on_foreign(input);
                (0..4 * rounds()).for_each(|_| run_on_foreign(&mutation::mutate(input, &REGISTRY, &mut rng)));
            }
        },
    );
}

#[test]
fn printing_then_parsing_gives_the_same_ir() {
    for_each_input(|input, module, rng| {
        let custom = passlab::print(&module);
        assert_eq!(passlab::print(&passlab::parse(&REGISTRY.context, &custom).unwrap()), custom);
        assert_round_trip(&module);
        valid_mutants(input, rng).iter().for_each(assert_round_trip);
    });
}

#[test]
fn any_order_of_general_passes_leaves_ir_that_verifies() {
    for_each_input(|input, module, rng| {
        for mut module in valid_mutants(input, rng).into_iter().chain([module]) {
            let flags = [(); 5].map(|()| format!("--{}", rng.choice(GENERAL_PASSES).unwrap())).join(" ");
            let before = module.clone();
            if let Err(error) = run_passes(&mut module, &flags) {
                let is_invalid = error.trace().failures().any(|failure| failure.left_invalid_ir);
                assert!(!is_invalid, "{flags}: {error}\n{}", generic_text(&before, false));
            }
        }
    });
}

#[test]
fn the_general_passes_keep_each_answer() {
    for_each_input(|input, module, rng| {
        valid_mutants(input, rng).iter().chain([&module]).for_each(assert_answer_holds)
    });
}

#[test]
fn any_passes_fail_or_leave_ir_that_reads_back() {
    for_each_input(|_, module, rng| {
        for mut module in std::iter::repeat_n(module, rounds()) {
            let flags = [(); 4].map(|()| mutation::pass_flag(&REGISTRY, rng)).join(" ");
            println!("{flags}");
            if run_passes(&mut module, &flags).is_ok() {
                assert_round_trip(&module);
            }
        }
    });
}

#[test]
fn printing_then_parsing_gives_the_same_pipeline() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..500 * rounds() {
        let [outer, inner] = [(); 2].map(|()| mutation::pass_spec(&REGISTRY, rng));
        let text = format!("builtin.module({outer},any({inner}))");
        invariants::assert_pipeline_round_trip(&text);
        invariants::assert_pipeline_round_trip(&mutation::mutate(&text, &REGISTRY, rng));
    }
}
