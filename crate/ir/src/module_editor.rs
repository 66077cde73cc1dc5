//! Finding and adding the symbols of a table, each in constant time.

use rustc_hash::FxHashMap;

use crate::{Body, Name, Op, OpId, OpState, Position};

/// The symbols directly inside the root of one body. Ids are never reused, so it catches up by reading the ops that
/// were made since it last looked. It does not notice that an op is renamed, or that an old op moves into the table.
#[derive(Default)]
pub struct SymbolIndex {
    symbols: FxHashMap<Name, OpId>,
    /// How many of the body's ops it has read.
    read: usize,
    /// For each stem, a number below which every numbered name is taken.
    next_numbers: FxHashMap<Name, usize>,
}

/// A body whose root is a symbol table, with its index.
pub struct ModuleEditor<'a> {
    body: &'a mut Body,
    index: &'a mut SymbolIndex,
}

impl<'a> ModuleEditor<'a> {
    /// The index is new, or has only ever been used with this body.
    pub fn new(body: &'a mut Body, index: &'a mut SymbolIndex) -> Self {
        let mut editor = Self { body, index };
        editor.catch_up();
        editor
    }

    fn catch_up(&mut self) {
        for id in (self.index.read..self.body.op_capacity()).map(OpId::from_index) {
            if let Some(name) = self.name_in_table(id)
                && self.find(name).is_none()
            {
                self.index.symbols.insert(name, id);
            }
        }
        self.index.read = self.body.op_capacity();
    }

    fn name_in_table(&self, id: OpId) -> Option<Name> {
        let op = self.body.op(id);
        if op.is_erased() || op.parent_op() != Some(self.body.root()) { None } else { op.symbol_name() }
    }

    pub fn body(&mut self) -> &mut Body {
        self.body
    }

    pub fn find(&self, name: Name) -> Option<Op<'_>> {
        let id = *self.index.symbols.get(&name)?;
        (self.name_in_table(id) == Some(name)).then(|| self.body.op(id))
    }

    /// `stem` if no symbol has that name, or else the first free one of `stem_0`, `stem_1` and so on.
    pub fn unused_name(&mut self, stem: Name) -> Name {
        let mut name = stem;
        let mut number = self.index.next_numbers.get(&stem).copied().unwrap_or(0);
        while self.find(name).is_some() {
            self.index.next_numbers.insert(stem, number);
            name = Name::new(&format!("{stem}_{number}"));
            number += 1;
        }
        name
    }

    /// The top of the table, where declarations go. A table without a block has none.
    pub fn top(&self) -> Option<Position> {
        Some(Position::Start(self.body.root().regions().next()?.entry()?.id()))
    }

    /// Creates a symbol. Regions that the state lacks are empty.
    pub fn add(&mut self, mut state: OpState, position: Position) -> OpId {
        while state.regions.len() < state.def.regions.len() {
            state.regions.push(self.body.create_region());
        }
        let op = self.body.create_op(state);
        self.body.place_op(op, position);
        self.catch_up();
        op
    }
}
