//! `scf-for-loop-peeling`: the last, partial iteration of a loop, or its first, as a loop of its own.

use crate::affine::{self, ValueMap};
use passlab_core::arith;
use passlab_core::scf::For;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Departure, Mapping, Op, OpDef, OpId, Position, Rewriter, RuleKind, Type, Value,
    ValueId, ValueIds, require,
};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::Patterns;

use super::ordering::is_at_least;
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

static CROSSED_BOUNDS: Departure = Departure {
    name: "peel-empty-range",
    reference: "mlir-opt takes the upper bound to be no less than the lower one, and splits off an iteration that \
                runs when it is less",
};
static NO_FIRST_ITERATION: Departure = Departure {
    name: "peel-front-without-trips",
    reference: "mlir-opt always runs the first iteration, which is wrong when the loop has none",
};
static NARROW_BOUNDS: Departure = Departure {
    name: "peel-integer-bounds",
    reference: "mlir-opt gives bounds that are not indices to an affine.apply, which is invalid",
};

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

/// The value of an `affine.apply`, `affine.min` or `affine.max` whose symbols are bounds of a loop, in their type.
fn bound(rewriter: &mut Rewriter<'_>, def: &'static OpDef, results: Vec<AffineExpr>, symbols: &[ValueId]) -> ValueId {
    let ty = rewriter.value(symbols[0]).ty();
    let map = AffineMap::new(0, symbols.len() as u32, results);
    let constants: Option<Vec<_>> = symbols.iter().map(|&symbol| rewriter.value(symbol).constant_i64()).collect();
    if let Some(&[value]) = constants.and_then(|constants| map.evaluate(&constants)).as_deref() {
        return arith::int_constant(rewriter, ty, value);
    }
    let cast = |rewriter: &mut Rewriter<'_>, value, to| match ty.is_index() {
        true => value,
        false => arith::IndexCast::builder(rewriter).input(value).out(to).create_folded(),
    };
    let symbols: ValueIds = symbols.iter().map(|&symbol| cast(rewriter, symbol, Type::INDEX)).collect();
    let value = ValueMap::new(map, &symbols).build(rewriter, def).folded();
    cast(rewriter, value, ty)
}

/// Notes that mlir-opt would apply an affine map to these bounds although they are not indices.
fn note_narrow_bounds(for_op: For<'_>, bounds: &[Value<'_>]) {
    if !bounds[0].ty().is_index() && bounds.iter().any(|bound| bound.constant().is_none()) {
        for_op.depart(&NARROW_BOUNDS);
    }
}

/// Makes `second` go on from where `first` stops.
fn chain(rewriter: &mut Rewriter<'_>, first: OpId, second: OpId, split: ValueId) {
    rewriter.set_operand(first, 1, split);
    rewriter.set_operand(second, 0, split);
    for (at, result) in rewriter.op(first).results().ids().into_iter().enumerate() {
        rewriter.set_operand(second, 3 + at, result);
    }
}

pub fn peel_first(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<OpId> {
    let for_op = rewriter.view::<For>(op);
    if constant_range(for_op).is_some_and(|(span, step)| span <= step || step <= 0) {
        return None;
    }
    note_narrow_bounds(for_op, &[for_op.lower_bound(), for_op.step()]);
    let symbols = [for_op.lower_bound().id(), for_op.step().id(), for_op.upper_bound().id()];
    let second = AffineExpr::symbol(0) + AffineExpr::symbol(1);
    let split = if is_at_least(for_op.upper_bound(), for_op.lower_bound(), 1) {
        bound(rewriter, &affine::Apply, vec![second], &symbols[..2])
    } else {
        for_op.depart(&NO_FIRST_ITERATION);
        bound(rewriter, &affine::Min, vec![second, AffineExpr::symbol(2)], &symbols)
    };
    let first = rewriter.clone_op(op, &mut Mapping::default());
    chain(rewriter, first, op, split);
    Some(first)
}

pub fn peel_last(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<OpId> {
    let for_op = rewriter.view::<For>(op);
    let range = for_op.operands().slice(..3).ids();
    let [lower, upper, step] = [0, 1, 2].map(AffineExpr::symbol);
    let remainder = (upper.clone() - lower.clone()).modulo(step);
    let known = ValueMap::new(AffineMap::new(0, 3, vec![remainder.clone()]), &range).composed_if_applied(rewriter);
    if for_op.step().constant_i64().is_some_and(|step| step <= 1)
        || constant_range(for_op).is_some_and(|(span, step)| span % step == 0)
        || known.map.as_constant() == Some(0)
    {
        return None;
    }
    note_narrow_bounds(for_op, &[for_op.lower_bound(), for_op.upper_bound(), for_op.step()]);
    let mut ordered = range.clone();
    if !is_at_least(for_op.upper_bound(), for_op.lower_bound(), 0) {
        for_op.depart(&CROSSED_BOUNDS);
        require!(constant_range(for_op).is_none(), "the loop never runs");
        ordered[1] = bound(rewriter, &affine::Max, vec![lower, upper.clone()], &range[..2]);
    }
    let split = bound(rewriter, &affine::Apply, vec![upper - remainder], &ordered);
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
