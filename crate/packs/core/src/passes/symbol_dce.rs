//! `symbol-dce`: erases the symbols that nothing outside can see and nothing live refers to.

use passlab_ir::{Attr, Body, Departure, Diagnostic, Op, OpRef, Region, RuleKind, SymbolTable, Traits, Visibility};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashSet;

pub static SYMBOL_IN_PROPERTIES: Departure = Departure {
    name: "symbol-in-properties",
    reference: "mlir-opt does not look into an unregistered op's properties, and so erases a symbol that only they \
                name",
};

pass! {
    /// Erases private symbols that nothing refers to.
    pub struct SymbolDce: "symbol-dce" {}
    name: "SymbolDCE",
    statistics: [("num-dce'd", "Number of symbols DCE'd")],
}

impl Pass for SymbolDce {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let root = cx.op();
        if !root.has(Traits::SYMBOL_TABLE) {
            return Err(
                cx.fail(root.error(" was scheduled to run under SymbolDCE, but does not define a symbol table"))
            );
        }
        let is_hidden = cx.ancestors().next().is_none() || !is_symbol(root) || root.visibility() == Visibility::Private;
        let mut live = FxHashSet::default();
        mark_live(&SymbolTable::new(root), is_hidden, &mut live).map_err(|error| cx.fail(error))?;
        let erased = erase_dead(cx.body_mut(), &live);
        cx.count("num-dce'd", erased);
        Ok(())
    }
}

fn is_symbol(op: Op<'_>) -> bool {
    op.has(Traits::SYMBOL) && op.symbol_name().is_some()
}

/// `is_hidden` tells that nothing outside the IR can refer into this table.
fn mark_live(table: &SymbolTable<'_>, is_hidden: bool, live: &mut FxHashSet<OpRef>) -> Result<(), Diagnostic> {
    let is_root = |op: &Op<'_>| match op.visibility() {
        Visibility::Private => !is_symbol(*op),
        Visibility::Nested => !is_symbol(*op) || !is_hidden,
        Visibility::Public => true,
    };
    let members = || table.op().regions().flat_map(Region::ops);
    live.extend(members().filter(is_root).map(Op::reference));
    let mut pending: Vec<_> = members().filter(|op| live.contains(&op.reference())).collect();
    let mut inner_tables = Vec::new();
    // Unregistered ops' properties are read last, to learn which symbols only they keep.
    let mut unregistered = Vec::new();
    loop {
        while let Some(member) = pending.pop() {
            let inside = (!member.has(Traits::SYMBOL_TABLE)).then(|| member.ops_in_symbol_scope());
            for op in std::iter::once(member).chain(inside.into_iter().flatten()) {
                if op.might_be_unknown_symbol_table() {
                    return Err(member.plain_error(
                        "operation contains potentially unknown symbol table, meaning that we can't reliable compute symbol uses",
                    ));
                }
                inner_tables.extend(op.has(Traits::SYMBOL_TABLE).then_some(op));
                let mut mark = |reference| _ = mark_path(table, reference, live, &mut pending);
                if op.def().is_registered() || op.def().is_foreign() {
                    op.for_each_symbol_ref(&mut mark);
                } else {
                    op.attributes().iter().for_each(|entry| entry.value.walk(&mut mark));
                    unregistered.push(op);
                }
            }
        }
        let Some(op) = unregistered.pop() else { break };
        op.for_each_symbol_ref(&mut |reference| {
            if mark_path(table, reference, live, &mut pending) {
                op.depart(&SYMBOL_IN_PROPERTIES);
            }
        });
    }
    // References only lead inward, so by now all that lead into these tables are known.
    inner_tables.into_iter().try_for_each(|op| {
        let is_hidden = is_hidden || !is_symbol(op) || op.visibility() == Visibility::Private;
        mark_live(&SymbolTable::new(op), is_hidden, live)
    })
}

/// Marks each symbol that a reference goes through, and tells whether any was not live yet.
fn mark_path<'a>(
    table: &SymbolTable<'a>,
    reference: Attr,
    live: &mut FxHashSet<OpRef>,
    pending: &mut Vec<Op<'a>>,
) -> bool {
    let mut has_marked = false;
    for (depth, symbol) in table.resolve_path(reference).unwrap_or_default().into_iter().enumerate() {
        if live.insert(symbol.reference()) {
            pending.extend((depth == 0).then_some(symbol));
            has_marked = true;
        }
    }
    has_marked
}

fn is_dead(op: Op<'_>, live: &FxHashSet<OpRef>) -> bool {
    is_symbol(op) && !live.contains(&op.reference()) && op.parent_op().is_some_and(|it| it.has(Traits::SYMBOL_TABLE))
}

fn erase_dead(body: &mut Body, live: &FxHashSet<OpRef>) -> usize {
    let mut count = 0;
    for id in body.root().walk_post_order().map(Op::id).collect::<Vec<_>>() {
        // Entering a body would copy it, so only those with something to erase are entered.
        if body.nested(id).is_some_and(|inner| inner.root().walk_deep().any(|op| is_dead(op, live))) {
            count += erase_dead(body.enter(id).0, live);
        }
        if is_dead(body.op(id), live) {
            body.begin_rule(RuleKind::Step, "erase dead symbol", id);
            body.erase_op(id);
            count += 1;
        }
    }
    count
}
