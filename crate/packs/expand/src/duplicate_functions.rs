//! `duplicate-function-elimination`: of functions that differ only in their names, the first stays.

use std::hash::{Hash, Hasher};

use passlab_core::attribute_rewrite::rewrite_attributes;
use passlab_core::func::Func;
use passlab_core::passes::symbol_dce::SYMBOL_IN_PROPERTIES;
use passlab_ir::{Attr, AttrKind, Block, Body, Departure, Name, Op, OpId, Region, RuleKind, SYMBOL_NAME, Traits};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

static DUPLICATE_IN_OTHER_TABLE: Departure = Departure {
    name: "duplicate-in-other-table",
    reference: "mlir-opt erases this function for its like in another module, where those that name it cannot find that",
};

pass! {
    /// Merges functions that differ only in their names.
    pub struct DuplicateFunctionEliminationPass: "duplicate-function-elimination" {}
    anchor: Anchor::op("builtin.module"),
    counters: [("num-erased", "Functions erased")],
}

impl Pass for DuplicateFunctionEliminationPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut originals = FxHashMap::default();
        let mut duplicates = Vec::new();
        find_duplicates(cx.op(), &mut Vec::new(), &mut originals, &mut duplicates);
        drop(originals);
        note_uses_in_properties(cx.op(), &duplicates);
        cx.count("num-erased", duplicates.len());
        if !duplicates.is_empty() {
            erase_duplicates(cx.body_mut(), &duplicates);
        }
        Ok(())
    }
}

struct Duplicate {
    /// The stubs of the tables around it, and its own.
    path: Vec<OpId>,
    /// The names of the tables around it.
    scope: Vec<Option<Name>>,
    name: Name,
    original: Name,
}

/// Equal for functions that are alike.
fn fingerprint(function: Op<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    let mut numbers = FxHashMap::default();
    for op in function.contents().walk() {
        let own = op.properties().filter(|&(name, _)| name != SYMBOL_NAME);
        own.for_each(|(_, value)| value.hash(&mut hasher));
        op.attributes().iter().for_each(|entry| entry.value.hash(&mut hasher));
        op.name().hash(&mut hasher);
        op.operands().for_each(|operand| numbers.get(&operand.id()).hash(&mut hasher));
        let regions = op.has_inline_regions().then(|| op.regions()).into_iter().flatten();
        for value in op.results().chain(regions.flat_map(Region::blocks).flat_map(Block::arguments)) {
            value.ty().hash(&mut hasher);
            numbers.insert(value.id(), numbers.len());
        }
    }
    hasher.finish()
}

fn are_alike(first: Op<'_>, second: Op<'_>) -> bool {
    let mut renamed = second.contents().body().clone();
    renamed.set_attr(renamed.root().id(), SYMBOL_NAME, first.attr(SYMBOL_NAME));
    first.contents().is_equivalent_to(renamed.root())
}

fn find_duplicates<'a>(
    table: Op<'a>,
    around: &mut Vec<Op<'a>>,
    originals: &mut FxHashMap<u64, Vec<Op<'a>>>,
    duplicates: &mut Vec<Duplicate>,
) {
    for op in table.contents().regions().flat_map(Region::ops) {
        if op.is_stub() && op.has(Traits::SYMBOL_TABLE) {
            around.push(op);
            find_duplicates(op, around, originals, duplicates);
            around.pop();
        }
        let Some(function) = op.contents().cast::<Func>().filter(|function| !function.region(0).is_empty()) else {
            continue;
        };
        let known = originals.entry(fingerprint(op)).or_default();
        let is_sibling = |other: &Op<'_>| other.body().id() == op.body().id();
        // The functions of this table were met last.
        let original = known.iter().rev().filter(|other| is_sibling(other)).find(|&&other| are_alike(other, op));
        if let Some(original) = original.and_then(|original| original.symbol_name()) {
            let path = around.iter().chain([&op]).map(|stub| stub.id()).collect();
            let scope = around.iter().map(|table| table.symbol_name()).collect();
            duplicates.push(Duplicate { path, scope, name: function.sym_name(), original });
            continue;
        }
        if known.first().is_some_and(|&other| !is_sibling(&other) && are_alike(other, op)) {
            op.depart(&DUPLICATE_IN_OTHER_TABLE);
        }
        known.push(op);
    }
}

fn note_uses_in_properties(root: Op<'_>, duplicates: &[Duplicate]) {
    let names: FxHashSet<_> = duplicates.iter().map(|duplicate| duplicate.name).collect();
    for op in root.walk_deep().filter(|op| !op.def().is_registered()) {
        for properties in op.property_slots().iter().flatten() {
            properties.walk(&mut |part| {
                if part.as_flat_symbol_ref().is_some_and(|name| names.contains(&name)) {
                    op.depart(&SYMBOL_IN_PROPERTIES);
                }
            });
        }
    }
}

/// A reference may start in the function's own table or in any around it.
fn erase_duplicates(root: &mut Body, duplicates: &[Duplicate]) {
    let mut renamings = FxHashMap::<&[OpId], FxHashMap<Attr, Attr>>::default();
    for Duplicate { path, scope, name, original } in duplicates {
        for depth in 0..path.len() {
            let Some(tables) = scope[depth..].iter().copied().collect::<Option<Vec<_>>>() else { continue };
            let [old, new] = [name, original].map(|&last| {
                let names = [&tables[..], &[last]].concat();
                Attr::new(AttrKind::SymbolRef { root: names[0], nested: &names[1..] })
            });
            renamings.entry(&path[..depth]).or_default().insert(old, new);
        }
        let (&function, tables) = path.split_last().expect("a path ends in the function");
        let table = descend(root, tables);
        table.begin_rule(RuleKind::Step, "erase duplicate function", function);
        table.erase_op(function);
    }
    for (path, renaming) in renamings {
        let is_in_scope = |op: Op<'_>| !op.has(Traits::SYMBOL_TABLE);
        rewrite_attributes(descend(root, path), "refer to the original", &is_in_scope, &|attr| {
            renaming.get(&attr).copied()
        });
    }
}

fn descend<'a>(root: &'a mut Body, path: &[OpId]) -> &'a mut Body {
    path.iter().fold(root, |body, &stub| body.enter(stub).0)
}
