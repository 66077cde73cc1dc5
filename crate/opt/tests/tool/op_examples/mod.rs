//! The examples of the op reference, in web/manual/op-examples.mlir: each is valid, and has the op that it is for.
//!
//! `UPDATE_EXPECT=1 cargo test op_examples` adds one for each op that has no good one. It cuts that from the files
//! under tests/mlir, or else builds it from the op's declaration. One that is written by hand stays.

mod built;
mod cut;

use std::collections::BTreeMap;
use std::{env, fs};

use passlab::Context;
use passlab::ir::{Dialect, OpDef};
use passlab::syntax::{PrintOptions, Printer};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/manual/op-examples.mlir");
/// Opens each example, and is followed by the op's name.
const MARKER: &str = "// ----- ";
/// Of a hundred ops. The rest are new, and wait for a test or for an example by hand.
const LEAST_COVERED: usize = 97;

fn without_aliases() -> PrintOptions {
    PrintOptions { local_scope: true, ..PrintOptions::default() }
}

/// The text as it prints, if it is valid and has this op. A module around it that says nothing is left out.
fn as_example(context: &Context, text: &str, def: &OpDef) -> Option<String> {
    let module = passlab::parse(context, text).ok().filter(|module| module.op().walk_deep().any(|op| op.is(def)))?;
    let printed = Printer::new(&without_aliases()).print(module.op());
    let inside = printed.trim_end().strip_prefix("module {\n").and_then(|rest| rest.strip_suffix('}'));
    let lines: Vec<_> = match inside.filter(|_| !module.op().is(def)) {
        Some(inside) => inside.lines().map(|line| line.strip_prefix("  ").unwrap_or(line).trim_end()).collect(),
        None => printed.lines().map(str::trim_end).collect(),
    };
    Some(lines.join("\n")).filter(|example| passlab::parse(context, example).is_ok())
}

#[test]
fn each_example_is_valid_and_nearly_each_op_has_one() {
    let context = passlab::registry().context;
    let file = fs::read_to_string(FILE).unwrap();
    let written = file.split(MARKER).skip(1).filter_map(|piece| piece.split_once('\n'));
    let (good, bad): (Vec<_>, Vec<_>) =
        written.partition(|(name, text)| context.op(name).is_some_and(|def| as_example(&context, text, def).is_some()));
    let mut examples: BTreeMap<_, _> =
        good.into_iter().map(|(name, text)| (name, text.trim_end().to_owned())).collect();
    let all: Vec<_> = context.dialects().flat_map(Dialect::all_ops).collect();
    let mut missing: Vec<_> = all.iter().copied().filter(|def| !examples.contains_key(def.name)).collect();

    if env::var_os("UPDATE_EXPECT").is_some() {
        let mut found = cut::from_tests(&context, &missing);
        for def in &missing {
            let example = found.remove(def.name).or_else(|| built::from_declaration(&context, def));
            examples.extend(example.map(|example| (def.name, example)));
        }
        let pieces: Vec<_> = examples.iter().map(|(name, text)| format!("{MARKER}{name}\n{text}\n")).collect();
        fs::write(FILE, pieces.join("\n")).unwrap();
        missing.retain(|def| !examples.contains_key(def.name));
        eprintln!("without an example: {missing:?}");
    } else {
        assert_eq!(bad.iter().map(|(name, _)| *name).collect::<Vec<_>>(), [""; 0], "these examples are not valid");
    }
    assert!(examples.len() * 100 >= all.len() * LEAST_COVERED, "these ops have no example: {missing:?}");
}
