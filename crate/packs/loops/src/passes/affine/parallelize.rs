//! `affine-parallelize`.

use passlab_ir::{Attr, Op, OpId, Rewriter, RuleKind, Type, TypeKind};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};

use super::analysis::{aliases_for, carried_dependence, survey_calls};
use crate::affine::{For, Parallel};

pass! {
    /// Turns each `affine.for` whose iterations do not depend on each other into an `affine.parallel`.
    pub struct AffineParallelize: "affine-parallelize" {
        /// The most parallel loops to have inside each other.
        max_nested: u32 = u32::MAX,
        /// Take loops that reduce, too. It is not implemented.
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
        if let Some(reducing) = loops.iter().find(|each| self.parallel_reductions && !each.results().is_empty()) {
            return Err(cx.fail(reducing.error("carries values, and passlab does not implement parallel-reductions")));
        }
        let aliases = aliases_for(cx);
        let judged: Vec<_> = loops.iter().map(|&each| (each.id(), carried_dependence(each, &aliases))).collect();
        let mut rewriter = cx.edit();
        for (op, obstacle) in judged {
            rewriter.silently().begin_rule(RuleKind::Step, RULE, op);
            let depth = rewriter.op(op).ancestors().filter(|outer| outer.is(&Parallel)).count();
            match obstacle.or((depth >= self.max_nested as usize).then_some("max-nested is reached")) {
                Some(why) => {
                    passlab_ir::decline::<()>(why);
                    rewriter.silently().decline_rule();
                }
                None => parallelize(rewriter.at(op), op),
            }
        }
        Ok(())
    }
}

fn parallelize(rewriter: &mut Rewriter<'_>, op: OpId) {
    let view = rewriter.view::<For>(op);
    let (lower, upper, step, body) = (view.lower_bound(), view.upper_bound(), view.step(), view.region(0).id());
    let one_group = Type::new(TypeKind::Tensor { shape: &[1], element: Type::I32, encoding: None });
    let [lowers, uppers] =
        [&lower, &upper].map(|bound| Attr::splat(one_group, Attr::integer(Type::I32, bound.map.results.len() as i64)));
    let parallel = Parallel::builder(rewriter)
        .map_operands(&[&lower.operands[..], &upper.operands].concat())
        .reductions(&[])
        .lower_bounds_map(&lower.map)
        .upper_bounds_map(&upper.map)
        .steps(&[Attr::integer(Type::I64, step)])
        .with_attribute(Parallel::key().lower_bounds_groups(), lowers)
        .with_attribute(Parallel::key().upper_bounds_groups(), uppers)
        .create();
    rewriter.inline_region(body, rewriter.op(parallel).region(0).id(), None);
    rewriter.erase_op(op);
}
