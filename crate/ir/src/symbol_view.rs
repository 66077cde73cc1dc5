//! What a fold may know of the symbols and the symbol tables around its function.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::{Attr, Body, BodyId, Name, NamedAttr, Op, OpDef, OpId, Region, Traits};

/// An interface of a symbol that may stand for a value which never changes.
pub struct ConstantSymbol {
    pub value: fn(Op<'_>) -> Option<Attr>,
}

/// An interface of a symbol whose address may be known to be a multiple of a number of bytes.
pub struct AlignedSymbol {
    pub alignment: fn(Op<'_>) -> Option<i64>,
}

/// The constant and the aligned symbols of the nearest table, as they were when a pass or a driver started. Threads share it.
pub(crate) struct SymbolView {
    /// Tells the views of one start from those of another.
    generation: u64,
    /// The symbols that have either interface, and the table's body and revision when they were listed.
    listed: (Vec<OpId>, BodyId, u64),
    constants: FxHashMap<Name, Attr>,
    alignments: FxHashMap<Name, i64>,
    table: (&'static OpDef, &'static [NamedAttr]),
    /// The view of the table around that one.
    outer: Option<Arc<SymbolView>>,
}

impl SymbolView {
    fn of(table: Op<'_>, generation: u64, outer: Option<Arc<Self>>) -> Arc<Self> {
        let body = table.body();
        // A pass may run a pipeline on each function in turn, and none of those changes the table's own ops.
        let earlier =
            body.symbol_view.as_ref().filter(|view| (view.listed.1, view.listed.2) == (body.id(), body.revision()));
        let is_wanted =
            |op: &Op<'_>| op.interface::<ConstantSymbol>().is_some() || op.interface::<AlignedSymbol>().is_some();
        let list = || table.regions().flat_map(Region::ops).filter(is_wanted).map(Op::id).collect();
        let ids: Vec<_> = earlier.map_or_else(list, |view| view.listed.0.clone());
        let symbols = || ids.iter().map(|&id| body.op(id));
        let constant = |symbol: Op<'_>| {
            let value = (symbol.interface::<ConstantSymbol>()?.value)(symbol)?;
            Some((symbol.symbol_name()?, value))
        };
        let constants = symbols().filter_map(constant).collect();
        let aligned = |symbol: Op<'_>| {
            let alignment = (symbol.interface::<AlignedSymbol>()?.alignment)(symbol)?;
            Some((symbol.symbol_name()?, alignment))
        };
        let alignments = symbols().filter_map(aligned).collect();
        let listed = (ids, body.id(), body.revision());
        Arc::new(Self { generation, listed, constants, alignments, table: (table.def(), table.attributes()), outer })
    }
}

/// All that a fold can see from inside a body's functions. Two are equal if no fold could tell them apart.
#[derive(Clone, Default)]
pub struct Outlook(Option<Arc<SymbolView>>);

impl Outlook {
    /// Whether they are one and the same, which is quicker to tell than whether they are equal.
    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl PartialEq for Outlook {
    fn eq(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.0, &other.0) else { return self.is(other) };
        own.table == other.table
            && own.constants == other.constants
            && own.alignments == other.alignments
            && Self(own.outer.clone()) == Self(other.outer.clone())
    }
}

impl Body {
    pub fn outlook(&self) -> Outlook {
        Outlook(self.symbol_view.clone())
    }

    /// If the root is a symbol table, looks at its symbols anew. Each body inside gets the view when it is opened.
    pub fn refresh_symbol_view(&mut self) {
        self.refresh_inside(self.symbol_view.as_ref().and_then(|own| own.outer.clone()));
    }

    fn refresh_inside(&mut self, outer: Option<Arc<SymbolView>>) {
        static GENERATION: AtomicU64 = AtomicU64::new(0);
        if self.root().has(Traits::SYMBOL_TABLE) {
            self.symbol_view = Some(SymbolView::of(self.root(), GENERATION.fetch_add(1, Ordering::Relaxed), outer));
        }
    }

    /// Takes on the view of the body around this one, or takes a new one of its own if the root is a symbol table.
    pub fn inherit_symbol_view(&mut self, outer: &Body) {
        match self.root().has(Traits::SYMBOL_TABLE) {
            true => self.refresh_inside(outer.symbol_view.clone()),
            false => self.follow_symbol_view(outer.symbol_view.as_ref()),
        }
    }

    pub(crate) fn follow_symbol_view(&mut self, outer: Option<&Arc<SymbolView>>) {
        if self.symbol_view.as_ref().map(|own| own.generation) != outer.map(|outer| outer.generation) {
            self.symbol_view = outer.map(|outer| match self.root().has(Traits::SYMBOL_TABLE) {
                true => SymbolView::of(self.root(), outer.generation, Some(outer.clone())),
                false => outer.clone(),
            });
        }
    }
}

impl<'a> Op<'a> {
    /// The kind and the discardable attributes of this op and of each around it, innermost first. Beyond its body these
    /// are the symbol tables alone, and only where a pass or a driver is at work.
    pub fn surroundings(self) -> impl Iterator<Item = (&'static OpDef, &'static [NamedAttr])> + use<'a> {
        let views = std::iter::successors(self.body().symbol_view.as_deref(), |view| view.outer.as_deref());
        let own = usize::from(self.body().root().has(Traits::SYMBOL_TABLE));
        self.ancestors().map(|op| (op.def(), op.attributes())).chain(views.skip(own).map(|view| view.table))
    }

    /// The value of a [`ConstantSymbol`] of the nearest table. `None` also where no pass or driver is at work.
    pub fn constant_symbol(self, name: Name) -> Option<Attr> {
        self.nearest_view()?.constants.get(&name).copied()
    }

    /// Like [`Op::constant_symbol`], for an [`AlignedSymbol`].
    pub fn symbol_alignment(self, name: Name) -> Option<i64> {
        self.nearest_view()?.alignments.get(&name).copied()
    }

    fn nearest_view(self) -> Option<&'a SymbolView> {
        let may_be_table = |op: &Op<'_>| op.has(Traits::SYMBOL_TABLE) || op.might_be_unknown_symbol_table();
        if self.ancestors().find(may_be_table).is_some_and(|table| table != self.body().root()) {
            return None;
        }
        self.body().symbol_view.as_deref()
    }
}
