//! Integer programs return the same before and after a pass, wherever they were defined before.

use std::fmt::Write;

use num_bigint::BigInt;
use passlab::ir::Module;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::model::{PREDICATES, boundaries, interpret, signed};
use crate::{canonicalize, ops_of, parse};

const WIDTHS: [u32; 6] = [1, 3, 8, 64, 65, 200];
const WITH_FLAGS: [&str; 4] = ["addi", "subi", "muli", "shli"];
const BITWISE: [&str; 3] = ["andi", "ori", "xori"];
const DIVIDING: [&str; 9] =
    ["divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui", "shrsi", "shrui"];
const EXTREMES: [&str; 4] = ["maxsi", "maxui", "minsi", "minui"];
const ON_INDEX: [&str; 20] = [
    "add",
    "sub",
    "mul",
    "divs",
    "divu",
    "ceildivs",
    "ceildivu",
    "floordivs",
    "rems",
    "remu",
    "maxs",
    "maxu",
    "mins",
    "minu",
    "shl",
    "shrs",
    "shru",
    "and",
    "or",
    "xor",
];
const FLAGS: [&str; 4] = ["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];

/// A function of `%x` and `%y`, written an op at a time.
struct Program {
    ty: String,
    body: String,
    returned: Vec<(String, String)>,
}

impl Program {
    fn over(ty: String) -> Self {
        Self { ty, body: String::new(), returned: Vec::new() }
    }

    fn add(&mut self, op: String) -> String {
        let name = format!("%v{}", self.body.len());
        writeln!(self.body, "{name} = {op}").unwrap();
        name
    }

    fn add_returned(&mut self, op: String, ty: &str) {
        let name = self.add(op);
        self.returned.push((name, ty.into()));
    }

    /// An op with two results, and their names.
    fn add_pair(&mut self, op: String) -> [String; 2] {
        let names = ["low", "high"].map(|part| format!("%{part}{}", self.body.len()));
        writeln!(self.body, "{} = {op}", names.join(", ")).unwrap();
        names
    }

    fn constant(&mut self, value: &BigInt, width: u32) -> String {
        self.add(format!("arith.constant {} : {}", signed(value, width), self.ty))
    }

    fn text(&self) -> String {
        let (names, types): (Vec<_>, Vec<_>) = self.returned.iter().cloned().unzip();
        let ty = &self.ty;
        let names = names.join(", ");
        let types = types.join(", ");
        format!("func.func @f(%x: {ty}, %y: {ty}) -> ({types}) {{\n{}return {names} : {types}\n}}", self.body)
    }
}

fn assert_refines(before: &Module, after: &Module, arguments: &[BigInt], index_width: u32) {
    let [wanted, found] = [before, after].map(|module| interpret(&ops_of(module), arguments, index_width));
    if let Some(result) = wanted.iter().zip(&found).position(|(wanted, found)| wanted.is_some() && wanted != found) {
        let before = passlab::print(before);
        let after = passlab::print(after);
        panic!(
            "result {result} for {arguments:?} is {:?}, not {:?}:\n{before}\n{after}",
            found[result], wanted[result]
        );
    }
}

/// Every op of `arith` and `math` on two values of the program's type.
fn add_every_op(program: &mut Program, a: &str, b: &str) {
    let ty = &program.ty.clone();
    for op in [&WITH_FLAGS[..], &BITWISE, &DIVIDING, &EXTREMES].concat() {
        program.add_returned(format!("arith.{op} {a}, {b} : {ty}"), ty);
    }
    for predicate in PREDICATES {
        program.add_returned(format!("arith.cmpi {predicate}, {a}, {b} : {ty}"), "i1");
    }
    for (op, suffix, high_type) in [("addui", ", i1", "i1"), ("mulsi", "", ty), ("mului", "", ty)] {
        let [low, high] = program.add_pair(format!("arith.{op}_extended {a}, {b} : {ty}{suffix}"));
        program.returned.extend([(low, ty.into()), (high, high_type.into())]);
    }
    for op in ["absi", "ctlz", "cttz", "ctpop"] {
        program.add_returned(format!("math.{op} {a} : {ty}"), ty);
    }
    program.add_returned(format!("math.ipowi {a}, {b} : {ty}"), ty);
    for (op, to) in [("extsi", "i256"), ("extui", "i256"), ("index_cast", "index"), ("index_castui", "index")] {
        program.add_returned(format!("arith.{op} {a} : {ty} to {to}"), to);
    }
}

#[test]
fn constants_fold_to_what_the_model_computes() {
    for width in WIDTHS {
        for a in boundaries(width) {
            let mut program = Program::over(format!("i{width}"));
            for b in boundaries(width) {
                let a = program.constant(&a, width);
                let b = program.constant(&b, width);
                add_every_op(&mut program, &a, &b);
            }
            let before = parse(&program.text());
            let after = canonicalize(&program.text());
            assert_refines(&before, &after, &[], 64);
            let ops = ops_of(&after);
            let outcomes = interpret(&ops_of(&before), &[], 64);
            for (value, _) in ops[ops.len() - 1].operands().zip(outcomes).filter(|(_, outcome)| outcome.is_some()) {
                // As in mlir-opt, `ceildivsi` stays where it meets the least integer.
                assert!(matches!(value.defining_op().unwrap().name(), "arith.constant" | "arith.ceildivsi"));
            }
        }
    }
}

#[test]
fn identities_with_one_constant_hold() {
    for width in WIDTHS {
        for constant in boundaries(width) {
            let mut program = Program::over(format!("i{width}"));
            let constant = program.constant(&constant, width);
            for (a, b) in [("%x", &*constant), (&constant, "%x"), ("%x", "%x")] {
                add_every_op(&mut program, a, b);
            }
            let before = parse(&program.text());
            let after = canonicalize(&program.text());
            boundaries(width).into_iter().for_each(|x| assert_refines(&before, &after, &[x], 64));
        }
    }
}

#[test]
fn merged_constants_keep_only_the_flags_that_still_hold() {
    let all = || (0..8).map(BigInt::from);
    let forms = |x: &str, c: &str| {
        [("addi", x, c), ("subi", x, c), ("subi", c, x), ("muli", x, c)]
            .map(|(op, a, b)| format!("arith.{op} {a}, {b}"))
    };
    for flags in &FLAGS[1..] {
        for first in all() {
            let mut program = Program::over("i3".into());
            let first = program.constant(&first, 3);
            for inner in forms("%x", &first) {
                let inner = program.add(format!("{inner} {flags} : i3"));
                for second in all() {
                    let second = program.constant(&second, 3);
                    forms(&inner, &second)
                        .iter()
                        .for_each(|outer| program.add_returned(format!("{outer} {flags} : i3"), "i3"));
                }
            }
            let before = parse(&program.text());
            let after = canonicalize(&program.text());
            all().for_each(|x| assert_refines(&before, &after, &[x], 64));
        }
    }
}

#[test]
fn index_folds_hold_on_both_targets() {
    for a in boundaries(64) {
        let mut program = Program::over("index".into());
        let a = program.constant(&a, 64);
        for b in boundaries(64) {
            let b = program.constant(&b, 64);
            for op in ON_INDEX {
                program.add_returned(format!("index.{op} {a}, {b}"), "index");
                let inner = program.add(format!("index.{op} %x, {a}"));
                program.add_returned(format!("index.{op} {inner}, {b}"), "index");
                for predicate in PREDICATES.iter().filter(|_| ["sub", "maxs", "maxu", "mins", "minu"].contains(&op)) {
                    program.add_returned(format!("index.cmp {predicate}({inner}, {b})"), "i1");
                }
            }
            PREDICATES
                .iter()
                .for_each(|predicate| program.add_returned(format!("index.cmp {predicate}({a}, {b})"), "i1"));
        }
        let before = parse(&program.text());
        let after = canonicalize(&program.text());
        for x in [0, -1, 5, 1 << 31, i64::MIN, i64::MAX] {
            [32, 64].into_iter().for_each(|index_width| assert_refines(&before, &after, &[x.into()], index_width));
        }
    }
}

/// One more op, or a few that end in the program's type, on values that the `choice` picks.
fn add_step(program: &mut Program, values: &[String], width: u32, choice: [usize; 5]) -> String {
    let ty = &program.ty.clone();
    let boundaries = boundaries(width);
    let mut operand = |choice: usize| match choice % 3 {
        0 => program.constant(&boundaries[choice / 3 % boundaries.len()], width),
        1 => values[values.len() - 1].clone(),
        _ => values[choice / 3 % values.len()].clone(),
    };
    let a = operand(choice[1]);
    let b = operand(choice[2]);
    let pick = |words: &[&'static str]| words[choice[3] % words.len()];
    let flags = FLAGS[choice[4] % 4];
    let extension = ["extsi", "extui"][choice[4] / 4 % 2];
    let op = match choice[0] % 9 {
        0 | 1 => format!("arith.{} {a}, {b} {flags} : {ty}", pick(&WITH_FLAGS)),
        2 => format!("arith.{} {a}, {b} : {ty}", pick(&BITWISE)),
        3 => format!("arith.{} {a}, {b} : {ty}", pick(&[&DIVIDING[..], &EXTREMES].concat())),
        4 => {
            let condition = program.add(format!("arith.cmpi {}, {a}, {b} : {ty}", pick(&PREDICATES)));
            format!("arith.select {condition}, {a}, {} : {ty}", values[choice[4] % values.len()])
        }
        5 => {
            return program.add_pair(format!("arith.{}_extended {a}, {b} : {ty}", pick(&["mulsi", "mului"])))
                [choice[4] % 2]
                .clone();
        }
        6 => {
            let cast = pick(&["index_cast", "index_castui"]);
            format!("arith.{cast} {} : index to {ty}", program.add(format!("arith.{cast} {a} : {ty} to index")))
        }
        step => {
            let wide = format!("i{}", 2 * width + 1);
            let middle = format!("i{}", 2 * width);
            let [a, b] = [a, b].map(|narrow| program.add(format!("arith.{extension} {narrow} : {ty} to {wide}")));
            let mut value = program.add(format!("arith.{} {a}, {b} : {wide}", pick(&["andi", "xori", "muli"])));
            value = program.add(format!("arith.trunci {value} : {wide} to {middle}"));
            if step == 8 {
                let places = program.add(format!("arith.constant {width} : {middle}"));
                value = program.add(format!("arith.shrsi {value}, {places} : {middle}"));
            }
            format!("arith.trunci {value} {flags} : {middle} to {ty}")
        }
    };
    program.add(op)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn short_programs_keep_their_results(
        width in prop::sample::select(&WIDTHS[..]),
        choices in prop::collection::vec(prop::array::uniform5(0..9000_usize), 1..6),
    ) {
        let mut program = Program::over(format!("i{width}"));
        let mut values = vec!["%y".to_string(), "%x".into()];
        for choice in choices {
            values.push(add_step(&mut program, &values, width, choice));
        }
        program.returned = values.into_iter().map(|value| (value, program.ty.clone())).collect();
        let text = program.text();
        let inputs = boundaries(width);
        let before = parse(&text);
        for after in [canonicalize(&text), passlab::run(&text, "builtin.module(arith-expand)").unwrap().0] {
            for (x, y) in inputs.iter().zip(inputs.iter().rev()).chain(inputs.iter().zip(&inputs[1..])) {
                assert_refines(&before, &after, &[x.clone(), y.clone()], 64);
            }
        }
    }
}
