//! Folds and patterns: the two kinds of rewrite rule.

use crate::{Attr, Body, Op, OpDef, OpId, Rewriter, Value, ValueId};

/// A rule that creates no op. It reads constant operands through [`Value::constant`], so that analyses can use it.
#[derive(Clone, Copy)]
pub struct Fold {
    /// The path of the function, whose last segment names the fold.
    pub path: &'static str,
    /// It gets the fold too, so that one function can serve several that are defined at run time.
    pub apply: fn(Op<'_>, &Fold) -> Option<Folded>,
}

impl Fold {
    pub fn name(&self) -> &'static str {
        let separator = self.path.bytes().rposition(|byte| matches!(byte, b':' | b' '));
        &self.path[separator.map_or(0, |at| at + 1)..]
    }
}

/// A value that exists, or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    Value(ValueId),
    Constant(Attr),
}

/// Changes the op, whose id it is given.
pub type Edit = Box<dyn FnOnce(&mut Body, OpId)>;

/// What a fold found. A fold function may return anything that converts to this.
pub enum Folded {
    One(FoldResult),
    /// One for each result.
    Many(Vec<FoldResult>),
    /// The op stays, changed. The same fold must not apply again afterwards.
    InPlace(Edit),
}

impl Folded {
    pub fn in_place(edit: impl FnOnce(&mut Body, OpId) + 'static) -> Self {
        Self::InPlace(Box::new(edit))
    }

    /// The op stays, with one operand replaced.
    pub fn with_operand(index: usize, value: Value<'_>) -> Self {
        let value = value.id();
        Self::in_place(move |body, op| body.set_operand(op, index, value))
    }

    /// What replaces each result. Empty for a change in place.
    pub fn results(&self) -> &[FoldResult] {
        match self {
            Self::One(result) => std::slice::from_ref(result),
            Self::Many(results) => results,
            Self::InPlace(_) => &[],
        }
    }
}

impl From<Value<'_>> for FoldResult {
    fn from(value: Value<'_>) -> Self {
        Self::Value(value.id())
    }
}

impl From<ValueId> for FoldResult {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for FoldResult {
    fn from(constant: Attr) -> Self {
        Self::Constant(constant)
    }
}

impl<T: Into<FoldResult>> From<T> for Folded {
    fn from(result: T) -> Self {
        Self::One(result.into())
    }
}

impl From<Vec<FoldResult>> for Folded {
    fn from(results: Vec<FoldResult>) -> Self {
        Self::Many(results)
    }
}

/// A rule that may change anything. It starts with the rewriter just before the op and at the op's location, and
/// returns `None` only if it changed nothing.
#[derive(Clone, Copy)]
pub struct PatternWith<'state> {
    pub name: &'static str,
    /// Higher ones are tried first.
    pub benefit: u16,
    /// The kind of op that it applies to, if that is not the one whose definition lists it.
    pub root: Option<&'static OpDef>,
    action: Action<'state>,
}

/// A pattern that borrows nothing, as those of definitions are.
pub type Pattern = PatternWith<'static>;

/// A pattern's closure, which may hold options or whatever else it was made from.
pub type Stateful<'state> = &'state (dyn Fn(&mut Rewriter<'_>, OpId) -> Option<()> + Sync);

#[derive(Clone, Copy)]
enum Action<'state> {
    Plain(fn(&mut Rewriter<'_>, OpId) -> Option<()>),
    Stateful(Stateful<'state>),
}

impl<'state> PatternWith<'state> {
    pub const fn new(name: &'static str, apply: fn(&mut Rewriter<'_>, OpId) -> Option<()>) -> Self {
        Self { name, benefit: 1, root: None, action: Action::Plain(apply) }
    }

    pub const fn with_state(name: &'static str, apply: Stateful<'state>) -> Self {
        Self { name, benefit: 1, root: None, action: Action::Stateful(apply) }
    }

    #[inline]
    pub fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        match self.action {
            Action::Plain(apply) => apply(rewriter, op),
            Action::Stateful(apply) => apply(rewriter, op),
        }
    }

    pub const fn with_benefit(self, benefit: u16) -> Self {
        Self { benefit, ..self }
    }

    pub const fn rooted_at(self, root: &'static OpDef) -> Self {
        Self { root: Some(root), ..self }
    }
}
