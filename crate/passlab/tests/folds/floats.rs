//! Float folds against the machine's own arithmetic.

use passlab::ir::Attr;

use crate::{canonicalize, ops_of};

const BOUNDARIES: [f64; 14] =
    [0.0, -0.0, 1.0, -1.0, 0.1, 0.5, -2.5, 3.5, 1e20, 5e-324, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// The constants that `op`, which speaks of `%a` and `%b`, folds to for these pairs of `f64`.
fn folded(op: &str, ty: &str, pairs: &[(f64, f64)]) -> Vec<Option<Attr>> {
    let mut text = String::new();
    for (index, (a, b)) in pairs.iter().enumerate() {
        let op = op.replace("%a", &format!("%a{index}")).replace("%b", &format!("%b{index}"));
        text += &format!("%a{index} = arith.constant 0x{:016X} : f64\n", a.to_bits());
        text += &format!("%b{index} = arith.constant 0x{:016X} : f64\n%r{index} = {op}\n", b.to_bits());
    }
    let names = (0..pairs.len()).map(|index| format!("%r{index}")).collect::<Vec<_>>().join(", ");
    let types = vec![ty; pairs.len()].join(", ");
    let module = canonicalize(&format!("func.func @f() -> ({types}) {{\n{text}return {names} : {types}\n}}"));
    ops_of(&module).last().unwrap().operands().map(|value| value.constant()).collect()
}

fn pairs() -> Vec<(f64, f64)> {
    BOUNDARIES.iter().flat_map(|&a| BOUNDARIES.map(|b| (a, b))).collect()
}

/// Whether two floats are both NaN, or at most `units` apart in the last place.
fn are_close(found: Option<Attr>, wanted: f64, units: u64) -> bool {
    let found = found.and_then(Attr::as_float).map(|found| found.to_f64());
    found.is_some_and(|found| {
        if wanted.is_nan() { found.is_nan() } else { found.to_bits().abs_diff(wanted.to_bits()) <= units }
    })
}

type Binary = fn(f64, f64) -> f64;
type Unary = fn(f64) -> f64;
type Test = fn(f64, f64) -> bool;

/// Picks by the order in which the negative zero is below the positive one.
fn extreme(a: f64, b: f64, wants_greater: bool, nan_wins: bool) -> f64 {
    let picks_a =
        if a.is_nan() || b.is_nan() { a.is_nan() == nan_wins } else { a.total_cmp(&b).is_gt() == wants_greater };
    if picks_a { a } else { b }
}

#[test]
fn binary_ops_fold_to_the_machines_result() {
    let ops: [(&str, Binary, u64); 12] = [
        ("arith.addf", |a, b| a + b, 0),
        ("arith.subf", |a, b| a - b, 0),
        ("arith.mulf", |a, b| a * b, 0),
        ("arith.divf", |a, b| a / b, 0),
        ("arith.remf", |a, b| a % b, 0),
        ("arith.maximumf", |a, b| extreme(a, b, true, true), 0),
        ("arith.minimumf", |a, b| extreme(a, b, false, true), 0),
        ("arith.maxnumf", |a, b| extreme(a, b, true, false), 0),
        ("arith.minnumf", |a, b| extreme(a, b, false, false), 0),
        ("math.copysign", f64::copysign, 0),
        ("math.powf", f64::powf, 1),
        ("math.atan2", f64::atan2, 1),
    ];
    for (op, machine, units) in ops {
        for ((a, b), found) in pairs().into_iter().zip(folded(&format!("{op} %a, %b : f64"), "f64", &pairs())) {
            assert!(are_close(found, machine(a, b), units), "{op} of {a} and {b} is {found:?}");
        }
    }
}

#[test]
fn functions_fold_to_the_machines_result() {
    let exact: [(&str, Unary); 7] = [
        ("absf", f64::abs),
        ("ceil", f64::ceil),
        ("floor", f64::floor),
        ("round", f64::round),
        ("roundeven", f64::round_ties_even),
        ("trunc", f64::trunc),
        ("sqrt", f64::sqrt),
    ];
    let rounded: [(&str, Unary); 16] = [
        ("acos", f64::acos),
        ("asin", f64::asin),
        ("atan", f64::atan),
        ("cos", f64::cos),
        ("cosh", f64::cosh),
        ("exp", f64::exp),
        ("exp2", f64::exp2),
        ("expm1", f64::exp_m1),
        ("log", f64::ln),
        ("log10", f64::log10),
        ("log1p", f64::ln_1p),
        ("log2", f64::log2),
        ("sin", f64::sin),
        ("sinh", f64::sinh),
        ("tan", f64::tan),
        ("tanh", f64::tanh),
    ];
    let inputs: Vec<_> =
        BOUNDARIES.into_iter().chain((-40..40).map(|step| f64::from(step) / 7.0)).map(|x| (x, x)).collect();
    for (functions, units) in [(&exact[..], 0), (&rounded, 3)] {
        for &(op, machine) in functions {
            for (&(x, _), found) in inputs.iter().zip(folded(&format!("math.{op} %a : f64"), "f64", &inputs)) {
                let may_stay = x.is_sign_negative() && (op.starts_with("log") || op == "sqrt");
                assert!(
                    are_close(found, machine(x), units) || (may_stay && found.is_none()),
                    "{op} of {x} is {found:?}"
                );
            }
        }
    }
}

const ORDERED: [(&str, Test); 6] = [
    ("eq", |a, b| a == b),
    ("ne", |a, b| a != b),
    ("lt", |a, b| a < b),
    ("le", |a, b| a <= b),
    ("gt", |a, b| a > b),
    ("ge", |a, b| a >= b),
];

#[test]
fn comparisons_fold_to_the_machines_answer() {
    for (relation, machine) in ORDERED {
        for (prefix, with_nan) in [("o", false), ("u", true)] {
            let op = format!("arith.cmpf {prefix}{relation}, %a, %b : f64");
            for ((a, b), found) in pairs().into_iter().zip(folded(&op, "i1", &pairs())) {
                let wanted = if a.is_nan() || b.is_nan() { with_nan } else { machine(a, b) };
                assert_eq!(found, Some(Attr::bool(wanted)), "{op} of {a} and {b}");
            }
        }
    }
}

#[test]
fn a_converted_integer_compares_as_the_float_would() {
    for (conversion, least) in [("sitofp", -4), ("uitofp", 0)] {
        for (relation, machine) in ORDERED {
            for bound in (-11..18).map(|halves| f64::from(halves) / 2.0) {
                let module = canonicalize(&format!(
                    "func.func @f(%x: i3) -> i1 {{
                       %bound = arith.constant {bound:.1} : f32
                       %float = arith.{conversion} %x : i3 to f32
                       %answer = arith.cmpf o{relation}, %float, %bound : f32
                       return %answer : i1
                     }}"
                ));
                for x in least..least + 8 {
                    let found = crate::model::interpret(&ops_of(&module), &[x.into()], 64);
                    assert_eq!(found, [Some(machine(x.into(), bound).into())], "{conversion} {x} {relation} {bound}");
                }
            }
        }
    }
}
