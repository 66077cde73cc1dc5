//! `affine-loop-unroll-jam`.

use passlab_interfaces::alias::Aliases;
use passlab_ir::{AffineExpr, AffineMap, Op, OpId, OrDecline, Rewriter, RuleKind, require};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};

use super::analysis::{TripCount, aliases_for, survey_calls};
use super::unroll::{Plan, inline_if_single};
use crate::affine::{For, ValueMap};
use crate::passes::counted::Counted;
use crate::passes::jam;

pass! {
    /// Unrolls the affine loop that a function starts with, and has the copies share the loops inside it.
    pub struct AffineLoopUnrollAndJam: "affine-loop-unroll-jam" {
        /// How many copies of its body the loop gets.
        unroll_jam_factor: u32 = 4,
    }
    anchor: Anchor::Function,
}

impl Pass for AffineLoopUnrollAndJam {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        if self.unroll_jam_factor == 0 {
            return Err(cx.fail(cx.op().plain_error("'unroll-jam-factor' should be greater than 0")));
        }
        let first = cx.op().region(0).ops().next().filter(|op| op.is(&For)).map(Op::id);
        if let Some(op) = first {
            let aliases = aliases_for(cx);
            let mut rewriter = cx.edit();
            rewriter.silently().begin_rule(RuleKind::Pattern, "unroll and jam loop", op);
            if unroll_and_jam(&mut rewriter, op, self.unroll_jam_factor.into(), &aliases).is_none() {
                rewriter.silently().decline_rule();
            }
        }
        Ok(())
    }
}

pub fn unroll_and_jam(rewriter: &mut Rewriter<'_>, op: OpId, factor: u64, aliases: &Aliases) -> Option<()> {
    let view = rewriter.view::<For>(op);
    if factor == 1 {
        inline_if_single(rewriter, op);
        return Some(());
    }
    if view.loop_body().only_op().is_some() {
        return Some(());
    }
    let root = Counted { op: *view };
    require!(jam::has_fixed_inner_ranges(root), "the range of an inner loop depends on this one");
    let trips = TripCount::of(view).or_decline("the number of iterations is not known")?;
    let plan = Plan::by_factor(view, &trips, factor).or_decline("the iterations cannot be grouped by the factor")?;
    let step = view.step();
    jam::check(root, factor, step * factor as i64, aliases)?;
    plan.split_off_rest(rewriter, op);
    let op = jam::jam(rewriter, op, factor as usize, &|rewriter, counter, copy| {
        ValueMap::new(AffineMap::new(1, 0, vec![AffineExpr::dim(0) + copy as i64 * step]), &[counter]).apply(rewriter)
    });
    rewriter.set_property(op, For::key().step(), step * factor as i64);
    inline_if_single(rewriter, op);
    Some(())
}
