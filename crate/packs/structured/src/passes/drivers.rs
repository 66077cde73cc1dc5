//! The ways in which the passes on tensors apply their patterns.

use passlab_core::bodies::for_each_body;
use passlab_ir::{Op, OpDef, OpId, Pattern, Rewriter, RuleKind, ValueIds};
use passlab_pass::PassContext;
use passlab_rewrite::{GreedyOptions, GreedyOutcome, Patterns, apply_greedily, apply_greedily_in_parallel};

pub const COUNTERS: [(&str, &str); 1] = [("num-rewritten", "Number of ops rewritten")];

/// The canonicalization patterns that an op's definition lists.
pub fn canonical(def: &'static OpDef) -> impl Iterator<Item = Pattern> {
    def.patterns.iter().map(move |pattern| pattern.rooted_at(pattern.root.unwrap_or(def)))
}

/// Applies patterns, and all folds, under the pass's op until nothing changes.
pub fn greedily(cx: &mut PassContext, patterns: &Vec<Pattern>, options: &GreedyOptions) -> GreedyOutcome {
    let root = cx.op().id();
    let outcome = match cx.is_threaded() {
        true => apply_greedily_in_parallel(cx.body_mut(), root, patterns, options),
        false => apply_greedily(cx.body_mut(), root, patterns, options),
    };
    cx.count("num-rewritten", outcome.rewritten);
    outcome
}

/// Tries the patterns once on each op that is there at the start, inner ones first, and folds nothing.
pub fn once_each(cx: &mut PassContext, patterns: &Vec<Pattern>) {
    let [rewritten, _] = for_each_body(cx, &|body| {
        let ops: Vec<_> = body.root().walk_post_order().filter(|&op| op != body.root()).map(Op::id).collect();
        let rewriter = &mut Rewriter::new(body);
        [ops.into_iter().filter(|&op| !rewriter.op(op).is_erased() && patterns.apply(rewriter, op)).count(), 0]
    });
    cx.count("num-rewritten", rewritten);
}

/// A rewrite of every op of some kind into others.
pub struct Lowering {
    pub name: &'static str,
    pub applies_to: fn(Op<'_>) -> bool,
    /// The other ops that are folded on the way, as a conversion does with those that it has no rule for.
    pub also_folds: fn(Op<'_>) -> bool,
    /// Creates the values that take the place of the op's results.
    pub lower: fn(&mut Rewriter<'_>, OpId) -> ValueIds,
}

impl Lowering {
    pub fn replace(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let values = (self.applies_to)(rewriter.op(op)).then(|| (self.lower)(rewriter, op))?;
        rewriter.replace_op(op, &values);
        Some(())
    }

    /// Folds or lowers each op. As in a dialect conversion, each still sees the ops that were ahead of it.
    pub fn run(&self, cx: &mut PassContext) {
        let [rewritten, _] = for_each_body(cx, &|body| {
            let ops: Vec<_> = body
                .root()
                .walk()
                .skip(1)
                .filter(|&op| (self.applies_to)(op) || (self.also_folds)(op))
                .map(Op::id)
                .collect();
            let rewriter = &mut Rewriter::new(body);
            let mut replacements = Vec::new();
            // Inner ops go first, since lowering an op may copy its regions.
            let (inner, outer): (Vec<_>, Vec<_>) = ops.into_iter().partition(|&op| {
                (self.applies_to)(rewriter.op(op)) && rewriter.op(op).ancestors().skip(1).any(self.applies_to)
            });
            for &op in inner.iter().rev() {
                rewriter.silently().begin_rule(RuleKind::Pattern, self.name, op);
                self.replace(rewriter.at(op), op);
            }
            for op in outer {
                rewriter.silently().begin_rule(RuleKind::Pattern, self.name, op);
                let folded = rewriter.at(op).fold_to_values(op).filter(|values| !values.is_empty());
                let lowered = || (self.applies_to)(rewriter.op(op)).then(|| (self.lower)(rewriter.at(op), op));
                replacements.extend(folded.or_else(lowered).map(|values| (op, values)));
            }
            for (op, values) in replacements.iter().rev() {
                rewriter.silently().begin_rule(RuleKind::Pattern, self.name, *op);
                rewriter.replace_op(*op, values);
            }
            [inner.len() + replacements.len(), 0]
        });
        cx.count("num-rewritten", rewritten);
    }
}
