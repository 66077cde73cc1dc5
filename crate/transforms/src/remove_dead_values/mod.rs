//! `remove-dead-values`: removes the ops, arguments and results whose values have no say in what the program does.

mod apply;
mod plan;

use passlab_ir::interfaces::RegionBranch;
use passlab_ir::{Body, Context, Op, OpId, Rewriter};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::{CanonicalPatterns, Patterns, apply_to_ops};

use crate::bodies::for_each_body;
use crate::dataflow::{LiveValues, Program};

pass! {
    /// Removes unneeded ops, block arguments, and arguments and results of private functions.
    pub struct RemoveDeadValues: "remove-dead-values" {
        /// Afterwards canonicalize the ops with regions, which drops their dead arguments and results.
        canonicalize: bool = true,
    }
    counters: [("num-erased", "Ops erased"), ("num-removed", "Arguments and results removed")],
}

impl Pass for RemoveDeadValues {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let (live, context) = (cx.analysis::<LiveValues>(), cx.context());
        let plans = plan::plan(&Program::under(cx.op(), cx), &live);
        let [erased, removed] = for_each_body(cx, &|body| {
            let counts = plans.get(&body.id()).map_or([0; 2], |plan| apply::apply(body, plan));
            if self.canonicalize {
                canonicalize_region_branches(body, context);
            }
            counts
        });
        cx.count("num-erased", erased);
        cx.count("num-removed", removed);
        Ok(())
    }
}

struct RegionBranchPatterns<'a>(CanonicalPatterns<'a>);

impl Patterns for RegionBranchPatterns<'_> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        rewriter.op(op).interface::<RegionBranch>().is_some() && self.0.apply(rewriter, op)
    }
}

fn canonicalize_region_branches(body: &mut Body, context: &Context) {
    for region in body.root().region_ids() {
        let branches = body.region(region).walk_post_order().filter(|op| op.interface::<RegionBranch>().is_some());
        let branches: Vec<_> = branches.map(Op::id).collect();
        apply_to_ops(body, region, &branches, &RegionBranchPatterns(CanonicalPatterns::all(context)));
    }
}
