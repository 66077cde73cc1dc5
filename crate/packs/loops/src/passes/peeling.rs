//! `scf-for-loop-peeling`: the last, partial iteration of a loop, or its first, as a loop of its own.

use crate::affine::{self, ValueMap};
use passlab_core::arith;
use passlab_core::scf::For;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Mapping, Op, OpId, Position, Rewriter, RuleKind, Type, ValueId, ValueIds,
};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::Patterns;

use passlab_core::bodies::{apply_patterns, for_each_body};

pass! {
    /// Splits off the last iteration of each `scf.for` whose step does not divide its range.
    pub struct ScfForLoopPeeling: "scf-for-loop-peeling" {
        /// Split off the first iteration instead.
        peel_front: bool = false,
        /// Leave the loops inside a last iteration whole.
        skip_partial: bool = true,
    }
    name: "SCFForLoopPeeling",
    counters: [("num-peeled", "Loops peeled")],
}

/// Marks on loops while the pass runs. They are attributes, so that a copy of a loop has them too.
const PEELED: &str = "__peeled_loop__";
const PARTIAL: &str = "__partial_iteration__";

/// Each level of a nest can double its size, so peeling stops once a function has had this many ops.
const MOST_OPS: usize = 4_000_000;

impl Pass for ScfForLoopPeeling {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let outcome = apply_patterns(cx, self);
        cx.count("num-peeled", outcome.rewritten);
        let [oversized, _] = for_each_body(cx, &|body| {
            let marked: Vec<_> = body.root().walk().filter(|op| op.attr(PEELED).is_some()).map(Op::id).collect();
            for &op in &marked {
                [PEELED, PARTIAL].into_iter().for_each(|mark| body.set_attr(op, mark, None));
            }
            [usize::from(!marked.is_empty() && body.op_capacity() > MOST_OPS), 0]
        });
        if oversized > 0 {
            return Err(
                cx.fail(cx.op().error(format_args!("would grow past {MOST_OPS} ops if all its loops were peeled")))
            );
        }
        Ok(())
    }
}

impl Patterns for ScfForLoopPeeling {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        let Some(for_op) = rewriter.op(op).cast::<For>() else { return false };
        let is_in_partial = || for_op.ancestors().any(|outer| outer.attr(PARTIAL).is_some());
        let is_skipped = for_op.attr(PEELED).is_some() || (!self.peel_front && self.skip_partial && is_in_partial());
        if is_skipped || for_op.is_unsigned() || rewriter.op_capacity() > MOST_OPS {
            return false;
        }
        rewriter.silently().begin_rule(RuleKind::Pattern, "ForLoopPeelingPattern", op);
        let peel = if self.peel_front { peel_first } else { peel_last };
        let Some(partial) = peel(rewriter.at(op), op) else { return false };
        for (marked, mark) in [(partial, PEELED), (partial, PARTIAL), (op, PEELED)] {
            rewriter.set_attr(marked, mark, Some(Attr::UNIT));
        }
        true
    }
}

/// The upper bound less the lower, and the step, if all three are constants.
fn constant_range(for_op: For<'_>) -> Option<(i128, i128)> {
    let [lower, upper, step] = [0, 1, 2].map(|at| for_op.operand(at).constant_i64().map(i128::from));
    Some((upper? - lower?, step?))
}

/// The value of an expression whose symbols are bounds of a loop, in their type.
fn bound(rewriter: &mut Rewriter<'_>, expr: AffineExpr, symbols: &[ValueId]) -> ValueId {
    let ty = rewriter.value(symbols[0]).ty();
    let map = AffineMap::new(0, symbols.len() as u32, vec![expr]);
    let constants: Option<Vec<_>> = symbols.iter().map(|&symbol| rewriter.value(symbol).constant_i64()).collect();
    if let Some(values) = constants.and_then(|constants| map.evaluate(&constants)) {
        return arith::int_constant(rewriter, ty, values[0]);
    }
    let cast = |rewriter: &mut Rewriter<'_>, value, to| match ty.is_index() {
        true => value,
        false => arith::IndexCast::builder(rewriter).input(value).out(to).create_folded(),
    };
    let symbols: ValueIds = symbols.iter().map(|&symbol| cast(rewriter, symbol, Type::INDEX)).collect();
    let value = affine::Apply::builder(rewriter).map(&map).map_operands(&symbols).create_folded();
    cast(rewriter, value, ty)
}

/// Makes `second` go on from where `first` stops.
fn chain(rewriter: &mut Rewriter<'_>, first: OpId, second: OpId, split: ValueId) {
    rewriter.set_operand(first, 1, split);
    rewriter.set_operand(second, 0, split);
    for (at, result) in rewriter.op(first).results().ids().into_iter().enumerate() {
        rewriter.set_operand(second, 3 + at, result);
    }
}

fn peel_first(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<OpId> {
    let for_op = rewriter.view::<For>(op);
    if constant_range(for_op).is_some_and(|(span, step)| span <= step || step <= 0) {
        return None;
    }
    let symbols = [for_op.lower_bound().id(), for_op.step().id()];
    let split = bound(rewriter, AffineExpr::symbol(0) + AffineExpr::symbol(1), &symbols);
    let first = rewriter.clone_op(op, &mut Mapping::default());
    chain(rewriter, first, op, split);
    Some(first)
}

fn peel_last(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<OpId> {
    let for_op = rewriter.view::<For>(op);
    let range = for_op.operands().slice(..3).ids();
    let [lower, upper, step] = [0, 1, 2].map(AffineExpr::symbol);
    let remainder = (upper.clone() - lower).modulo(step);
    let known = ValueMap::new(AffineMap::new(0, 3, vec![remainder.clone()]), &range).composed_if_applied(rewriter);
    if for_op.step().constant_i64().is_some_and(|step| step <= 1)
        || constant_range(for_op).is_some_and(|(span, step)| span <= 0 || span % step == 0)
        || known.map.as_constant() == Some(0)
    {
        return None;
    }
    let split = bound(rewriter, upper - remainder, &range);
    let partial = rewriter.go_to(Position::After(op)).clone_op(op, &mut Mapping::default());
    for (old, new) in rewriter.op(op).results().ids().into_iter().zip(rewriter.op(partial).results().ids()) {
        rewriter.replace_all_uses(old, new);
    }
    chain(rewriter, op, partial, split);

    // A whole step is left in each iteration of the main loop, and less than one in the last.
    let spare = AffineExpr::dim(1) - AffineExpr::dim(0) - AffineExpr::dim(2);
    for (part, fact) in [(op, spare.clone()), (partial, -spare - 1)] {
        let for_op = rewriter.view::<For>(part);
        let facts =
            ValueMap::new(AffineMap::new(3, 0, vec![fact]), &[for_op.induction_variable().id(), range[1], range[2]]);
        for inner in for_op.walk_post_order().map(Op::id).collect::<Vec<_>>() {
            affine::simplify_min_max_under(rewriter, inner, &facts);
        }
    }
    Some(partial)
}
