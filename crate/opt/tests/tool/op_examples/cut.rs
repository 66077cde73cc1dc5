//! Cutting the example of an op from the files under tests/mlir.
//!
//! An op is put alone in a function, whose arguments are the values that it uses. If that is not valid, it keeps the
//! constants and the symbols that it uses, and then the op around it is tried in its place. The shortest result wins.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use passlab::Context;
use passlab::ir::{Op, OpDef, OpRef, SymbolTable, Traits, Value};
use passlab::syntax::{Printer, ValueNames};
use rayon::prelude::*;

use super::{as_example, without_aliases};
use crate::ir_files::files_under;

/// How many of an op's occurrences in one piece of a file are tried.
const MOST_TRIED: usize = 2;

pub fn from_tests(context: &Context, wanted: &[&'static OpDef]) -> BTreeMap<&'static str, String> {
    let paths = [files_under("tests/mlir", "mlir"), files_under("tests/mlir", "out")].concat();
    let texts: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let pieces: Vec<_> = texts.iter().flat_map(|text| text.split("// -----")).collect();
    let found: Vec<_> = pieces.par_iter().flat_map_iter(|piece| in_piece(context, piece, wanted)).collect();
    let mut best = BTreeMap::<_, (usize, String)>::new();
    for (name, cost, example) in found {
        if best.get(name).is_none_or(|known| cost < known.0) {
            best.insert(name, (cost, example));
        }
    }
    best.into_iter().map(|(name, (_, example))| (name, example)).collect()
}

/// How much less an op tells than it could. It may repeat an operand or have none, work on a corner case of a type, hold
/// nothing in its regions, or have a test's attributes.
fn oddness(op: Op<'_>) -> usize {
    let repeats = op.operands().enumerate().any(|(index, value)| op.operands().take(index).any(|other| other == value));
    let is_bare = op.operands().is_empty() && !op.def().operands.is_empty();
    let types = || op.operands().chain(op.results()).map(Value::ty);
    let has_odd_width = types().any(|ty| ty.element_or_self().width().is_some_and(|bits| bits != 32));
    let has_odd_shape = types().filter_map(|ty| ty.shape()).any(|shape| shape.is_empty() || shape.contains(&0));
    let is_hollow = op.regions().any(|region| region.ops().nth(1).is_none());
    let faults = [(repeats, 80), (is_bare, 60), (has_odd_width, 20), (has_odd_shape, 80), (is_hollow, 120)];
    faults.iter().map(|&(is_there, cost)| usize::from(is_there) * cost).sum::<usize>() + 60 * op.attributes().len()
}

fn in_piece(context: &Context, text: &str, wanted: &[&'static OpDef]) -> Vec<(&'static str, usize, String)> {
    let mut lenient = context.clone();
    lenient.allow_unregistered = true;
    let Ok(module) = passlab::parse(&lenient, text) else { return Vec::new() };
    let listing = Printer::new(&without_aliases()).listing(module.op());
    let texts = listing.ops.iter().map(|(op, range)| (*op, &listing.text[range.clone()])).collect();
    let piece = Piece { context, texts, symbols: SymbolTable::new(module.op()) };
    let mut ops: Vec<_> = module.op().walk_deep().filter(|op| wanted.contains(&op.def())).collect();
    ops.sort_by_key(|&op| (op.name(), piece.text(op).len() + oddness(op)));
    let tried = ops.chunk_by(|a, b| a.name() == b.name()).flat_map(|same| same.iter().take(MOST_TRIED));
    let scored = |&op: &Op<'_>| piece.example(op).map(|text| (op.name(), text.len() + oddness(op), text));
    tried.filter_map(scored).collect()
}

struct Piece<'a> {
    context: &'a Context,
    texts: HashMap<OpRef, &'a str>,
    symbols: SymbolTable<'a>,
}

impl Piece<'_> {
    /// Empty for a terminator that the syntax leaves out.
    fn text(&self, op: Op<'_>) -> &str {
        self.texts.get(&op.reference()).copied().unwrap_or_default()
    }

    fn example(&self, op: Op<'_>) -> Option<String> {
        let mut candidates = op.ancestors().flat_map(|outer| self.settings(outer));
        let example = candidates.find_map(|text| as_example(self.context, &text, op.def()));
        example.filter(|text| text.contains(op.name().split_once('.').map_or("", |(_, short)| short)))
    }

    /// The texts that may be valid files with this op in them, the simplest first.
    fn settings(&self, op: Op<'_>) -> Vec<String> {
        let bodies = match op.has(Traits::SYMBOL) || op.def().owns_body() {
            true => vec![self.text(op).to_owned()],
            false => vec![self.in_function(op, false), self.in_function(op, true)],
        };
        let mut used = Vec::new();
        for inner in op.walk_deep() {
            inner.for_each_symbol_ref(&mut |name| used.extend(self.symbols.get(name.as_symbol_ref().unwrap().0)));
        }
        let symbols =
            self.symbols.op().region(0).ops().filter(|it| used.contains(it) && it.reference() != op.reference());
        let symbols: String = symbols.map(|symbol| format!("{}\n", self.text(symbol))).collect();
        let in_module = |text: String| match op.name().starts_with("transform.") {
            true => format!("module attributes {{transform.with_named_sequence}} {{ {text} }}"),
            false => text,
        };
        bodies.into_iter().map(|body| in_module(format!("{symbols}{body}"))).collect()
    }

    fn in_function(&self, op: Op<'_>, keeps_constants: bool) -> String {
        let names = ValueNames::of(op.body().root());
        let mut free = Vec::new();
        for value in op.walk().flat_map(Op::operands).filter(|value| !value.is_defined_inside(op)) {
            if !free.contains(&value) {
                free.push(value);
            }
        }
        let is_kept = |value: &Value<'_>| {
            keeps_constants && value.defining_op().is_some_and(|it| it.operands().is_empty() && it.regions().len() == 0)
        };
        let (kept, arguments): (Vec<_>, Vec<_>) = free.into_iter().partition(is_kept);
        let lines: Vec<_> =
            kept.iter().filter_map(|value| value.defining_op()).chain([op]).map(|it| self.text(it)).collect();
        let named = |value: Value<'_>| (names.get(value), value.ty().to_string());
        let arguments: Vec<_> = arguments.into_iter().map(named).collect();
        function(op.name(), &arguments, &lines.join("\n"), &op.results().map(named).collect::<Vec<_>>())
    }
}

/// A function, or for an op of a script a named sequence, around `body`. A value is its name and its type.
pub fn function(op_name: &str, arguments: &[(String, String)], body: &str, results: &[(String, String)]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let arguments = arguments.join(", ");
    if op_name.starts_with("transform.") {
        return format!("transform.named_sequence @example({arguments}) {{\n{body}\ntransform.yield\n}}");
    }
    let (names, types): (Vec<_>, Vec<_>) = results.iter().cloned().unzip();
    let types = types.join(", ");
    let returned = if names.is_empty() { String::new() } else { format!("{} : {types}", names.join(", ")) };
    format!("func.func @example({arguments}) -> ({types}) {{\n{body}\nreturn {returned}\n}}")
}
