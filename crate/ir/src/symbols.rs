//! Symbols, the tables that hold them, and the references to them.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::{Attr, Name, Op, Region, Traits};

pub const SYMBOL_NAME: &str = "sym_name";
pub const SYMBOL_VISIBILITY: &str = "sym_visibility";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    /// Seen from the tables around its own, but not from outside the IR.
    Nested,
    Private,
}

impl<'a> Op<'a> {
    pub fn symbol_name(self) -> Option<Name> {
        self.attr(SYMBOL_NAME)?.as_string()
    }

    pub fn visibility(self) -> Visibility {
        match self.attr(SYMBOL_VISIBILITY).and_then(Attr::as_string).as_deref() {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// Whether nothing tells if references inside this op resolve in it or around it.
    pub fn might_be_unknown_symbol_table(self) -> bool {
        !self.def().is_registered() && self.regions().len() == 1
    }

    /// Calls `visit` on each symbol reference in this op's properties and attributes.
    pub fn for_each_symbol_ref(self, visit: &mut dyn FnMut(Attr)) {
        let discardable = self.attributes().iter().map(|entry| entry.value);
        for attr in self.property_slots().iter().flatten().copied().chain(discardable) {
            attr.walk(&mut |part| {
                if part.as_symbol_ref().is_some() {
                    visit(part);
                }
            });
        }
    }

    /// The ops inside this one whose references resolve in the same table: a nested table is listed, but not entered.
    pub fn ops_in_symbol_scope(self) -> impl Iterator<Item = Op<'a>> {
        let mut walk = self.walk_deep();
        walk.next();
        std::iter::from_fn(move || {
            let op = walk.next()?;
            if op.has(Traits::SYMBOL_TABLE) {
                walk.skip_regions();
            }
            Some(op)
        })
    }
}

/// The symbols directly inside one op, by name.
pub struct SymbolTable<'a> {
    op: Op<'a>,
    symbols: FxHashMap<Name, (Op<'a>, OnceLock<Box<SymbolTable<'a>>>)>,
    has_repeats: bool,
}

impl<'a> SymbolTable<'a> {
    /// Of two symbols with one name, the first counts.
    pub fn new(op: Op<'a>) -> Self {
        let mut symbols = FxHashMap::default();
        let mut has_repeats = false;
        for symbol in op.regions().flat_map(Region::ops) {
            if let Some(name) = symbol.symbol_name() {
                has_repeats |= symbols.entry(name).or_insert((symbol, OnceLock::new())).0 != symbol;
            }
        }
        Self { op, symbols, has_repeats }
    }

    /// Whether two symbols have the same name. The table holds the first.
    pub(crate) fn has_repeats(&self) -> bool {
        self.has_repeats
    }

    pub fn op(&self) -> Op<'a> {
        self.op
    }

    pub fn get(&self, name: Name) -> Option<Op<'a>> {
        self.symbols.get(&name).map(|entry| entry.0)
    }

    /// The table of the symbol with this name, if it has one.
    pub fn nested(&self, name: Name) -> Option<&SymbolTable<'a>> {
        let (symbol, table) = self.symbols.get(&name).filter(|entry| entry.0.has(Traits::SYMBOL_TABLE))?;
        Some(table.get_or_init(|| Box::new(Self::new(*symbol))))
    }

    /// The symbol that `@name` or `@outer::@name` refers to.
    pub fn resolve(&self, reference: Attr) -> Option<Op<'a>> {
        let (mut name, nested) = reference.as_symbol_ref()?;
        let mut table = self;
        for &next in nested {
            (table, name) = (table.nested(name)?, next);
        }
        table.get(name)
    }

    /// The symbol of each name in a reference, outermost first.
    pub fn resolve_path(&self, reference: Attr) -> Option<Vec<Op<'a>>> {
        let (root, nested) = reference.as_symbol_ref()?;
        let mut table = Some(self);
        let step = |name: Name| {
            let current = table?;
            table = current.nested(name);
            current.get(name)
        };
        std::iter::once(root).chain(nested.iter().copied()).map(step).collect()
    }
}
