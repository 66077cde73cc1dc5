//! Applying `pdl.pattern`s. They are interpreted as they stand, with no matcher compiled from them.

mod check;
mod matching;
mod rewriting;

use std::cmp::Reverse;
use std::sync::OnceLock;

use passlab_ir::{
    Attr, Context, Diagnostic, Name, Op, OpId, PatternWith, Rewriter, Type, Types, Value, ValueId, ValueIds,
};
use passlab_rewrite::{Patterns, try_pattern};
use rustc_hash::FxHashMap;

use crate::pdl::{self, Operation, Rewrite};
pub use matching::Match;

/// What a value of a pattern stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Entity {
    Attribute(Attr),
    Op(OpId),
    /// One type, or a range of them.
    Types(Types),
    /// One value, or a range of them.
    Values(ValueIds),
}

/// Gives the results of a `pdl.apply_native_constraint` if it holds. The op is the one being matched.
pub type NativeConstraint = Box<dyn Fn(Op<'_>, &[Entity]) -> Option<Vec<Entity>> + Sync>;
/// Gives the results of a `pdl.apply_native_rewrite`. For `pdl.rewrite … with`, the root comes before the arguments.
pub type NativeRewrite = Box<dyn Fn(&mut Rewriter<'_>, &[Entity]) -> Vec<Entity> + Sync>;

/// The functions that patterns may call by name.
#[derive(Default)]
pub struct Natives {
    pub constraints: FxHashMap<String, NativeConstraint>,
    pub rewrites: FxHashMap<String, NativeRewrite>,
}

/// One verified `pdl.pattern`, ready to match.
pub struct PdlPattern<'a> {
    pattern: pdl::Pattern<'a>,
    rewrite: Rewrite<'a>,
    root: Operation<'a>,
    name: &'static str,
    natives: &'a Natives,
}

impl<'a> PdlPattern<'a> {
    /// Fails if the pattern calls a constraint that `natives` lacks.
    pub fn new(pattern: pdl::Pattern<'a>, natives: &'a Natives) -> Result<Self, Diagnostic> {
        let ops = || pattern.matcher().ops();
        let rewrite = ops().find_map(Op::cast::<Rewrite>);
        let named_root = rewrite.and_then(Rewrite::root).and_then(Value::defining_op).and_then(Op::cast);
        let root = named_root.or_else(|| ops().filter_map(Op::cast).find(|&op| !feeds_another(op)));
        let (Some(rewrite), Some(root)) = (rewrite, root) else {
            return Err(pattern.error("has no op to start matching at"));
        };
        check::constraints(pattern, natives)?;
        let name = pattern.sym_name().unwrap_or_else(|| match pattern.location().position() {
            Some((_, line, _)) => Name::new(&format!("pdl.pattern at line {line}")),
            None => Name::new("pdl.pattern"),
        });
        Ok(Self { pattern, rewrite, root, name: name.as_str(), natives })
    }

    pub fn rewrite(&self) -> Rewrite<'a> {
        self.rewrite
    }

    fn can_start_at(&self, op: Op<'_>) -> bool {
        self.root.op_name().is_none_or(|name| *name == *op.name())
    }
}

/// Whether a result of this op is an operand of another op to match.
fn feeds_another(op: Operation<'_>) -> bool {
    op.users().flat_map(Op::users).any(|user| user.is(&Operation) && user.block() == op.block())
}

/// Patterns for the greedy driver. The journal credits each under its symbol's name.
///
/// A rewrite that would leave invalid IR is not made. From then on no pattern applies, and [`Self::finish`] says why.
pub struct PdlPatterns<'a> {
    context: &'a Context,
    /// By falling benefit, and then in the order given.
    patterns: Vec<PdlPattern<'a>>,
    failure: OnceLock<Diagnostic>,
}

impl<'a> PdlPatterns<'a> {
    /// Fails if a pattern calls a function that `natives` lacks, or creates an op that `context` cannot.
    pub fn new(context: &'a Context, ops: &[pdl::Pattern<'a>], natives: &'a Natives) -> Result<Self, Diagnostic> {
        let mut patterns = Vec::new();
        for &op in ops {
            let pattern = PdlPattern::new(op, natives)?;
            check::rewrite(pattern.rewrite, context, natives)?;
            patterns.push(pattern);
        }
        patterns.sort_by_key(|pattern| Reverse(pattern.pattern.benefit()));
        Ok(Self { context, patterns, failure: OnceLock::new() })
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn try_one(&self, pattern: &PdlPattern<'_>, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let outcome = pattern.match_at(rewriter.op(op)).and_then(|found| {
            found.map(|found| rewriting::apply(pattern, self.context, found, rewriter, op)).transpose()
        });
        outcome.unwrap_or_else(|error| {
            _ = self.failure.set(error);
            None
        })
    }
}

impl Patterns for PdlPatterns<'_> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        self.patterns.iter().any(|pattern| {
            let apply = |rewriter: &mut Rewriter<'_>, op| self.try_one(pattern, rewriter, op);
            self.failure.get().is_none()
                && pattern.can_start_at(rewriter.op(op))
                && try_pattern(rewriter, op, &PatternWith::with_state(pattern.name, &apply))
        })
    }
}

impl Entity {
    fn as_op(&self) -> Option<OpId> {
        if let Self::Op(op) = *self { Some(op) } else { None }
    }

    fn as_attribute(&self) -> Option<Attr> {
        if let Self::Attribute(attr) = *self { Some(attr) } else { None }
    }

    fn as_types(&self) -> Option<&[Type]> {
        if let Self::Types(types) = self { Some(types) } else { None }
    }

    fn as_values(&self) -> Option<&[ValueId]> {
        if let Self::Values(values) = self { Some(values) } else { None }
    }
}
