//! The bodies inside a body.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::{Nested, NestedId};
use crate::symbol_view::SymbolView;
use crate::{Body, OpId, OpState};

impl Body {
    /// Creates a stub, outside any block, for the root of `inner`.
    pub fn adopt(&mut self, inner: Arc<Body>) -> OpId {
        let stub = self.allocate_op(&OpState::new(inner.root().def()));
        self.ops[stub.index()].is_stub = true;
        self.extras_mut(stub).nested = Some(NestedId::from_index(self.nested.len()));
        self.nested_index.take();
        self.nested.push(Nested { stub, body: Some(inner) });
        stub
    }

    /// The body that `op` is the stub of.
    #[inline]
    pub fn nested(&self, op: OpId) -> Option<&Arc<Body>> {
        self.nested[self.extras(op).nested?.index()].body.as_ref()
    }

    /// The body that `op` is the stub of, copied first if a snapshot shares it.
    pub fn nested_mut(&mut self, op: OpId) -> Option<&mut Body> {
        let slot = self.extras(op).nested?;
        self.nested_index.take();
        let inner = self.nested[slot.index()].body.as_mut()?;
        Some(Self::open(inner, self.journal.as_deref(), self.symbol_view.as_ref()))
    }

    /// The body that holds the contents of `op`, and the id of `op` there: a stub leads to its body's root.
    pub fn enter(&mut self, op: OpId) -> (&mut Body, OpId) {
        match self.nested(op).map(|inner| inner.root().id()) {
            Some(root) => (self.nested_mut(op).expect("the op is a stub"), root),
            None => (self, op),
        }
    }

    /// The bodies directly inside this one, with their stubs, oldest first.
    pub fn nested_bodies(&self) -> impl Iterator<Item = (OpId, &Arc<Body>)> {
        self.nested.iter().filter_map(|nested| Some((nested.stub, nested.body.as_ref()?)))
    }

    /// The bodies of the stubs under `scope`, oldest first. Each may go to a thread of its own.
    pub fn nested_bodies_mut(&mut self, scope: OpId) -> Vec<&mut Body> {
        let is_wanted = |nested: &Nested| self.op(scope).is_ancestor_of(self.op(nested.stub));
        let wanted: Vec<_> = self.nested.iter().map(is_wanted).collect();
        self.nested_index.take();
        let journal = self.journal.as_deref();
        let symbols = self.symbol_view.as_ref();
        let slots = self.nested.iter_mut().zip(wanted).filter(|(_, wanted)| *wanted);
        slots.filter_map(|(nested, _)| Some(Self::open(nested.body.as_mut()?, journal, symbols))).collect()
    }

    fn open<'a>(
        inner: &'a mut Arc<Body>,
        outer_journal: Option<&super::Journal>,
        symbols: Option<&Arc<SymbolView>>,
    ) -> &'a mut Body {
        let inner = Arc::make_mut(inner);
        inner.follow_symbol_view(symbols);
        if let (Some(outer), None) = (outer_journal, &inner.journal) {
            inner.start_journal(outer.options);
        }
        inner
    }

    /// Swaps the body of a stub for another version of it. This is no change to this body's revision.
    pub fn replace_nested(&mut self, stub: OpId, inner: Arc<Body>) -> Arc<Body> {
        let slot = self.extras(stub).nested.expect("the op is a stub");
        self.nested_index.take();
        self.ops[stub.index()].def = inner.root().def();
        self.nested[slot.index()].body.replace(inner).expect("the stub is not erased")
    }

    /// Takes the body of a stub and leaves the same op with empty regions, which is all that passes on its siblings
    /// may see of it. [`Body::replace_nested`] puts it back.
    pub fn take_nested(&mut self, stub: OpId) -> Arc<Body> {
        let mut declaration = Body::default();
        let mut state = OpState::like(self.op(stub));
        state.regions = self.op(stub).regions().map(|_| declaration.create_region()).collect();
        declaration.create_root(&state);
        self.replace_nested(stub, Arc::new(declaration))
    }

    /// A number that changes whenever this body or one inside it does.
    pub fn deep_revision(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.revision.hash(&mut hasher);
        self.nested_bodies().for_each(|(_, inner)| inner.deep_revision().hash(&mut hasher));
        hasher.finish()
    }
}
