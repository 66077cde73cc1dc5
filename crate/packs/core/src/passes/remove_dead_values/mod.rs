//! `remove-dead-values`: removes the ops, arguments and results whose values have no say in what the program does.

mod apply;
mod plan;

use passlab_interfaces::undefined::Undefined;
use passlab_ir::interfaces::{KnownResults, RegionBranch};
use passlab_ir::{Body, Context, Op, Region, Rewriter, RuleKind};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::{CanonicalPatterns, apply_to_ops};

use crate::bodies::for_each_body;
use passlab_interfaces::dataflow::{Constants, LiveValues, Program};

pass! {
    /// Removes unneeded ops, block arguments, and arguments and results of private functions.
    pub struct RemoveDeadValues: "remove-dead-values" {
        /// Afterwards canonicalize the ops with regions, which drops their dead arguments and results.
        canonicalize: bool = true,
    }
    counters: [
        ("num-erased", "Ops erased"),
        ("num-removed", "Arguments and results removed"),
        ("num-rewritten", "Patterns applied afterwards"),
    ],
}

impl Pass for RemoveDeadValues {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let undefined = Undefined::find(cx.context())
            .ok_or_else(|| cx.fail(cx.op().plain_error("no registered dialect has a poison value")))?;
        let [known, _] = for_each_body(cx, &|body| [use_known_results(body), 0]);
        let program = Program::under(cx.op(), cx);
        let context = cx.context();
        // An analysis from before that change would be stale.
        let live = match known {
            0 => cx.analysis::<LiveValues>(),
            _ => LiveValues::solve(&program, &Constants::solve(&program)).into(),
        };
        let plans = plan::plan(&program, &live);
        let [erased, removed] =
            for_each_body(cx, &|body| plans.get(&body.id()).map_or([0; 2], |plan| apply::apply(body, plan, undefined)));
        if self.canonicalize {
            let is_one_body = are_region_branches_in_one_body(cx.op());
            let [rewritten, _] =
                for_each_body(cx, &|body| [canonicalize_region_branches(body, is_one_body, context), 0]);
            cx.count("num-rewritten", rewritten);
        }
        cx.count("num-erased", erased);
        cx.count("num-removed", removed);
        Ok(())
    }
}

/// In mlir-opt, the search for constants has this effect.
fn use_known_results(body: &mut Body) -> usize {
    let ops: Vec<_> = body.root().walk().filter(|op| op.interface::<KnownResults>().is_some()).map(Op::id).collect();
    let replace = |op| {
        body.begin_rule(RuleKind::Step, "replace by a constant", op);
        Rewriter::new(body).use_known_results(op)
    };
    ops.into_iter().map(replace).sum()
}

fn is_region_branch(op: Op<'_>) -> bool {
    op.interface::<RegionBranch>().is_some()
}

fn are_region_branches_in_one_body(root: Op<'_>) -> bool {
    let mut bodies = root.walk_deep().filter(|&op| is_region_branch(op)).map(|op| op.body().id());
    bodies.next().is_none_or(|first| bodies.all(|other| other == first))
}

/// The changes spread to other ops, but no further than the innermost region that holds all the program's ops of this
/// kind. Gives the number of rewrites.
fn canonicalize_region_branches(body: &mut Body, is_only_body: bool, context: &Context) -> usize {
    let mut count = 0;
    for region in body.root().region_ids() {
        let branches: Vec<_> = body.region(region).walk_post_order().filter(|&op| is_region_branch(op)).collect();
        let Some(last) = branches.last() else { continue };
        let holds_all = |around: &Region<'_>| branches[0].parent_region().is_some_and(|it| around.is_ancestor_of(it));
        let innermost = last.ancestors().filter_map(Op::parent_region).find(holds_all);
        let scope = innermost.filter(|_| is_only_body).map_or(region, Region::id);
        let branches: Vec<_> = branches.into_iter().map(Op::id).collect();
        count += apply_to_ops(body, scope, &branches, &CanonicalPatterns::all(context)).rewritten;
    }
    count
}
