//! `control-flow-sink`: moves an op into the one conditional region that uses it.

use passlab_ir::interfaces::RegionBranch;
use passlab_ir::{Body, Op, Position, RegionId, RuleKind, Value};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::bodies::for_each_body;

pass! {
    /// Moves ops into the conditional regions that alone use them.
    pub struct ControlFlowSink: "control-flow-sink" {}
    statistics: [("num-sunk", "Number of operations sunk")],
}

impl Pass for ControlFlowSink {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let [sunk, _] = for_each_body(cx, &|body| {
            let regions: Vec<_> = body.root().walk_post_order().flat_map(regions_run_at_most_once).collect();
            [regions.into_iter().map(|region| sink_into(body, region)).sum(), 0]
        });
        cx.count("num-sunk", sunk);
        Ok(())
    }
}

fn regions_run_at_most_once(op: Op<'_>) -> Vec<RegionId> {
    let Some(branch) = op.interface::<RegionBranch>() else { return Vec::new() };
    let constants: Vec<_> = op.operands().map(Value::constant).collect();
    let runs_once = |index: usize| (branch.most_runs)(op, index, &constants).is_some_and(|most| most <= 1);
    op.regions().enumerate().filter(|&(index, _)| runs_once(index)).map(|(_, region)| region.id()).collect()
}

fn sink_into(body: &mut Body, region: RegionId) -> usize {
    let Some(entry) = body.region(region).entry().map(|entry| entry.id()) else { return 0 };
    let is_inside = |op: Op<'_>| op.parent_region().is_some_and(|it| op.body().region(region).is_ancestor_of(it));
    let mut users = body.region(region).ops().map(Op::id).collect::<Vec<_>>();
    let mut count = 0;
    while let Some(user) = users.pop() {
        for operand in body.op(user).operands().ids() {
            let Some(op) = body.value(operand).defining_op() else { continue };
            if !is_inside(op) && op.users().all(is_inside) && op.is_effect_free() && !is_inside_of(body, region, op) {
                let op = op.id();
                body.begin_rule(RuleKind::Step, "sink into region", op);
                body.place_op(op, Position::Start(entry));
                users.push(op);
                count += 1;
            }
        }
    }
    count
}

/// In a graph region, an op's own regions can use its results.
fn is_inside_of(body: &Body, region: RegionId, op: Op<'_>) -> bool {
    body.region(region).parent_op().is_some_and(|owner| op.is_ancestor_of(owner))
}
