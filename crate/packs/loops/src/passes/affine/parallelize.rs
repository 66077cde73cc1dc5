//! `affine-parallelize`.

use passlab_core::arith::AtomicRmwKind;
use passlab_interfaces::alias::Aliases;
use passlab_ir::{Attr, Op, OpId, Position, PropertyKind, Rewriter, RuleKind, Type, TypeKind};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};

use super::analysis::{Obstacle, aliases_for, carried_dependence, carried_through_memory, survey_calls};
use crate::affine::{For, Parallel, reduces};
use crate::passes::counted::Counted;
use crate::passes::reduction::Reduction;

pass! {
    /// Turns each `affine.for` whose iterations do not depend on each other into an `affine.parallel`.
    pub struct AffineParallelize: "affine-parallelize" {
        /// The most parallel loops to have inside each other.
        max_nested: u32 = u32::MAX,
        /// Also take loops that only add up, or otherwise reduce, the values that they carry.
        parallel_reductions: bool = false,
    }
    anchor: Anchor::op("func.func"),
}

const RULE: &str = "parallelize loop";

impl Pass for AffineParallelize {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let loops: Vec<_> = cx.op().walk().filter_map(Op::cast::<For>).collect();
        let aliases = aliases_for(cx);
        let judged: Vec<_> = loops.iter().map(|&each| (each.id(), self.obstacle(each, &aliases))).collect();
        let mut rewriter = cx.edit();
        for (op, obstacle) in judged {
            rewriter.silently().begin_rule(RuleKind::Step, RULE, op);
            let depth = rewriter.op(op).ancestors().filter(|outer| outer.is(&Parallel)).count();
            match obstacle.or((depth >= self.max_nested as usize).then_some("max-nested is reached".into())) {
                Some(obstacle) => {
                    obstacle.report(rewriter.silently(), RULE, op, "This dependence keeps the iterations in order.")
                }
                None => parallelize(rewriter.at(op), op),
            }
        }
        Ok(())
    }
}

impl AffineParallelize {
    fn obstacle(&self, op: For<'_>, aliases: &Aliases) -> Option<Obstacle> {
        if !self.parallel_reductions {
            return carried_dependence(op, aliases);
        }
        let Some(reductions) = Reduction::all_of(Counted { op: *op }) else {
            return Some("it carries a value that is no reduction".into());
        };
        if !reductions.iter().zip(op.results()).all(|(reduction, result)| reduces(reduction.kind, result.ty())) {
            return Some("affine.parallel has no such reduction".into());
        }
        carried_through_memory(op, aliases)
    }
}

fn parallelize(rewriter: &mut Rewriter<'_>, op: OpId) {
    let view = rewriter.view::<For>(op);
    let (lower, upper, step, body) = (view.lower_bound(), view.upper_bound(), view.step(), view.region(0).id());
    let reductions = Reduction::all_of(Counted { op: *view }).unwrap_or_default();
    let kinds: Vec<_> = reductions.iter().map(|reduction| AtomicRmwKind::write(reduction.kind)).collect();
    let (inits, types) = (view.inits().ids(), view.results().types());
    let (block, end) = (view.loop_body().id(), view.terminator().id());
    let one_group = Type::new(TypeKind::Tensor { shape: &[1], element: Type::I32, encoding: None });
    let [lowers, uppers] =
        [&lower, &upper].map(|bound| Attr::splat(one_group, Attr::integer(Type::I32, bound.map.results.len() as i64)));
    let parallel = Parallel::builder(rewriter)
        .map_operands(&[&lower.operands[..], &upper.operands].concat())
        .outputs(&types)
        .reductions(&kinds)
        .lower_bounds_map(&lower.map)
        .upper_bounds_map(&upper.map)
        .steps(&[Attr::integer(Type::I64, step)])
        .with_attribute(Parallel::key().lower_bounds_groups(), lowers)
        .with_attribute(Parallel::key().upper_bounds_groups(), uppers)
        .create();
    rewriter.inline_region(body, rewriter.op(parallel).region(0).id(), None);
    // The parallel loop starts from nothing, so each combiner moves behind it to take in the initial value.
    let mut totals = Vec::new();
    for (at, (reduction, init)) in reductions.iter().zip(inits).enumerate() {
        let combiner = reduction.combiner;
        rewriter.set_operand(end, at, rewriter.op(combiner).operand(reduction.term).id());
        rewriter.move_op(combiner, Position::Before(op));
        rewriter.set_operands(combiner, &[init, rewriter.op(parallel).result(at).id()]);
        totals.push(rewriter.op(combiner).result(0).id());
    }
    rewriter.silently().erase_arguments(block, |argument| argument.index() > 0);
    rewriter.replace_op(op, &totals);
}
