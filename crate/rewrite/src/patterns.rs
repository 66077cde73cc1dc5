//! The sets of patterns that a driver can be given.

use passlab_ir::{Context, OpDef, OpId, Pattern, PatternWith, Rewriter, RuleKind};

pub trait Patterns {
    /// Applies the first pattern that matches the op, and tells whether there was one.
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool;
}

/// Tries one pattern, so that the trace credits it with what it does.
#[inline]
pub fn try_pattern(rewriter: &mut Rewriter<'_>, op: OpId, pattern: &PatternWith<'_>) -> bool {
    rewriter.silently().begin_rule(RuleKind::Pattern, pattern.name, op);
    let has_applied = pattern.apply(rewriter.at(op), op).is_some();
    if !has_applied {
        rewriter.silently().decline_rule();
    }
    has_applied
}

/// A list is tried in its order. A pattern with no root is tried on every op.
impl Patterns for Vec<PatternWith<'_>> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        let def: &OpDef = rewriter.op(op).def();
        let mut suitable = self.iter().filter(|pattern| pattern.root.is_none_or(|root| root == def));
        suitable.any(|pattern| try_pattern(rewriter, op, pattern))
    }
}

/// The canonicalization patterns of every dialect of a context.
pub struct CanonicalPatterns<'a> {
    pub context: &'a Context,
    /// If any, only the patterns of these names.
    pub enabled: &'a [String],
    pub disabled: &'a [String],
}

impl<'a> CanonicalPatterns<'a> {
    pub fn all(context: &'a Context) -> Self {
        Self { context, enabled: &[], disabled: &[] }
    }

    #[inline(never)]
    fn allows(&self, pattern: &Pattern) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| names_pattern(name, pattern));
        (self.enabled.is_empty() || is_in(self.enabled)) && !is_in(self.disabled)
    }
}

/// mlir-opt names a pattern by its C++ type, so a name may come with namespaces in front.
fn names_pattern(name: &str, pattern: &Pattern) -> bool {
    name.strip_suffix(pattern.name).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with("::"))
}

impl Patterns for CanonicalPatterns<'_> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        let allows_all = self.enabled.is_empty() && self.disabled.is_empty();
        let patterns = self.context.patterns_for(rewriter.op(op).def());
        patterns.iter().any(|pattern| (allows_all || self.allows(pattern)) && try_pattern(rewriter, op, pattern))
    }
}
