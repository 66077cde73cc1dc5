//! `affine-loop-normalize`.

use passlab_ir::{AffineExpr, AffineMap, Attr, Op, OpId, Position, Rewriter, RuleKind, Type, ValueId};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use super::unroll::inline_if_single;
use crate::affine::{For, Parallel, ValueMap};

pass! {
    /// Has each affine loop with one lower bound count from zero in steps of one.
    pub struct AffineLoopNormalize: "affine-loop-normalize" {
        /// Replace a loop that runs once by its body.
        promote_single_iter: bool = false,
    }
    anchor: Anchor::op("func.func"),
}

impl Pass for AffineLoopNormalize {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let loops: Vec<_> =
            cx.op().walk_post_order().filter(|op| op.is(&For) || op.is(&Parallel)).map(Op::id).collect();
        let mut rewriter = cx.edit();
        for op in loops {
            rewriter.silently().begin_rule(RuleKind::Step, "normalize loop", op);
            if rewriter.op(op).is(&Parallel) {
                normalize_parallel(rewriter.at(op), op);
                continue;
            }
            if self.promote_single_iter {
                inline_if_single(&mut rewriter, op);
            }
            if !rewriter.op(op).is_erased() {
                normalize(rewriter.at(op), op);
            }
        }
        Ok(())
    }
}

/// How far each upper bound is above a lower one.
fn spans(lower: &ValueMap, upper: &ValueMap) -> ValueMap {
    let mut joint = upper.clone();
    let start = joint.absorb(lower).remove(0);
    joint.with_results(upper.map.results.iter().map(|end| end.clone() - start.clone()).collect())
}

/// What a counter that now counts steps was.
fn former(counter: ValueId, lower: &ValueMap, step: i64) -> ValueMap {
    let mut joint = lower.clone();
    let steps = joint.absorb(&ValueMap::new(AffineMap::identity(1), &[counter])).remove(0);
    joint.with_results(vec![lower.map.results[0].clone() + steps * step])
}

fn restore(rewriter: &mut Rewriter<'_>, counter: ValueId, former: &ValueMap) {
    let old = former.apply(rewriter);
    rewriter.replace_uses_if(counter, old, &|used| used.op.results().all(|result| result.id() != old));
}

fn normalize(rewriter: &mut Rewriter<'_>, op: OpId) {
    let view = rewriter.view::<For>(op);
    let (lower, step) = (view.lower_bound(), view.step());
    if lower.map.results.len() != 1 || (lower.map.as_constant() == Some(0) && step == 1) {
        return;
    }
    let (counter, body) = (view.variable().id(), view.loop_body().id());
    let mut upper = spans(&lower, &view.upper_bound()).composed(rewriter).canonical(rewriter);
    upper.map = upper.map.map_results(|span| span.clone().ceil_div(step));
    For::set_upper_bound(rewriter.silently(), op, &upper);
    For::set_lower_bound(rewriter.silently(), op, &ValueMap::constant(0));
    rewriter.set_property(op, For::key().step(), 1);
    let former = former(counter, &lower, step).composed(rewriter).canonical(rewriter);
    restore(rewriter.go_to(Position::Start(body)), counter, &former);
}

fn normalize_parallel(rewriter: &mut Rewriter<'_>, op: OpId) {
    let view = rewriter.view::<Parallel>(op);
    let (lowers, uppers, steps) = (view.lower_bounds(), view.upper_bounds(), view.step_values().collect::<Vec<_>>());
    let is_normal =
        lowers.iter().all(|lower| lower.map.as_constant() == Some(0)) && steps.iter().all(|&step| step == 1);
    if is_normal || lowers.iter().chain(&uppers).any(|bound| bound.map.results.len() != 1) {
        return;
    }
    let counters = view.loop_body().arguments().ids();
    rewriter.go_to(Position::Before(
        rewriter.view::<Parallel>(op).loop_body().first_op().expect("it has a terminator").id(),
    ));
    let mut joint = ValueMap::new(AffineMap::new(0, 0, Vec::new()), &[]);
    let mut ends = Vec::new();
    for (at, &step) in steps.iter().enumerate() {
        ends.extend(joint.absorb(&spans(&lowers[at], &uppers[at])));
        restore(rewriter, counters[at], &former(counters[at], &lowers[at], step));
    }
    let mut upper = joint.with_results(ends).composed(rewriter);
    upper.map.results.iter_mut().zip(&steps).for_each(|(span, &step)| *span = span.clone().ceil_div(step));
    rewriter.set_operands(op, &upper.operands);
    rewriter.set_property(op, Parallel::key().upper_bounds_map(), &upper.map);
    rewriter.set_property(
        op,
        Parallel::key().lower_bounds_map(),
        &AffineMap::new(0, 0, vec![AffineExpr::constant(0); steps.len()]),
    );
    rewriter.set_property(op, Parallel::key().steps(), &vec![Attr::integer(Type::I64, 1); steps.len()][..]);
}
