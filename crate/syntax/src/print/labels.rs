//! What the values and blocks of one body are called.

use std::borrow::Cow;
use std::sync::Arc;

use passlab_ir::{Block, Body, Op, OpId, Value};
use rustc_hash::FxHashMap;

use super::naming::{Namer, Scope};
use super::{PrintOptions, Printer};

#[derive(Clone)]
pub(super) struct Labels {
    /// All names, each with its `%`.
    pub text: String,
    pub values: Vec<Label>,
    pub blocks: Vec<Option<u32>>,
    /// Ops without results have a number too, where users are listed.
    pub ops: FxHashMap<OpId, u32>,
    pub nested: FxHashMap<OpId, Nested>,
}

/// A stretch of [`Labels::text`], which is empty for a value that has no name yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub start: u32,
    pub end: u32,
    /// The value's place in a group of several results that share the name.
    pub member: Option<u32>,
}

/// The labels of the body that a stub stands for.
#[derive(Clone)]
pub(super) enum Nested {
    Named(Box<Labels>),
    /// They depend on this scope alone, so whichever thread prints the body works them out.
    Pending(Arc<Scope>),
}

impl Labels {
    pub fn empty(body: &Body) -> Self {
        Self {
            text: String::with_capacity(4 * body.value_capacity()),
            values: vec![Label::default(); body.value_capacity()],
            blocks: vec![None; body.block_capacity()],
            ops: FxHashMap::default(),
            nested: FxHashMap::default(),
        }
    }

    /// The labels of all under `scope`. `ancestors` are the roots of the bodies around its own, outermost first.
    pub fn inside(printer: &Printer<'_>, scope: Op<'_>, ancestors: &[Op<'_>]) -> Self {
        let inherited = || {
            let (&parent, outer) = ancestors.split_last()?;
            let (stub, _) = parent.body().nested_bodies().find(|(_, inner)| std::ptr::eq(&***inner, scope.body()))?;
            Some(Self::inside(printer, parent, outer).of_stub(printer, parent.body().op(stub)).into_owned())
        };
        inherited().unwrap_or_else(|| Namer::new(printer, None).name(scope, true))
    }

    pub fn of_stub(&self, printer: &Printer<'_>, stub: Op<'_>) -> Cow<'_, Self> {
        let scope = match self.nested.get(&stub.id()) {
            Some(Nested::Named(labels)) => return Cow::Borrowed(labels),
            Some(Nested::Pending(scope)) => Some(scope.clone()),
            None => None,
        };
        Cow::Owned(Namer::new(printer, scope).name(stub.contents(), false))
    }

    /// The value's name, and its place in its group.
    #[inline]
    pub fn value(&self, value: Value<'_>) -> (&str, Option<u32>) {
        match self.values.get(value.id().index()) {
            Some(label) if label.end > 0 => (&self.text[label.start as usize..label.end as usize], label.member),
            _ => ("<<UNKNOWN SSA VALUE>>", None),
        }
    }

    pub fn block(&self, block: Block<'_>) -> Option<u32> {
        *self.blocks.get(block.id().index())?
    }
}

/// What the values under an isolated op are called when it is printed.
pub struct ValueNames(Labels);

impl ValueNames {
    pub fn of(op: Op<'_>) -> Self {
        Self(Labels::inside(&Printer::new(&PrintOptions::default()), op, &[]))
    }

    pub fn get(&self, value: Value<'_>) -> String {
        match self.0.value(value) {
            (name, Some(member)) => format!("{name}#{member}"),
            (name, None) => name.to_owned(),
        }
    }
}
