//! `mem2reg`: turns stack slots that are only loaded and stored into SSA values.

mod plan;
mod promote;

use passlab_interfaces::slots::Slots;
use passlab_ir::{Body, Dominance, Op, RuleKind};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::bodies::{Counts, for_each_body};
use plan::{Plan, Tree};

pass! {
    /// Turns stack slots that are only loaded and stored into SSA values.
    pub struct Mem2Reg: "mem2reg" {
        /// Accepted as mlir-opt accepts it: it changes nothing there either.
        region_simplify: bool = true,
    }
    statistics: [
        ("promoted slots", "Total amount of memory slot promoted"),
        ("new block args", "Total amount of new block argument inserted in blocks"),
    ],
}

impl Pass for Mem2Reg {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let [slots, arguments] = for_each_body(cx, &promote_all);
        if slots == 0 {
            cx.preserve_all();
        }
        cx.count("promoted slots", slots);
        cx.count("new block args", arguments);
        Ok(())
    }
}

/// Goes round until nothing changes, since a slot may be kept only by another one that holds its pointer.
fn promote_all(body: &mut Body) -> Counts {
    let allocations =
        body.root().walk_post_order().filter(|&op| Slots::of(op).is_some_and(|slots| (slots.content)(op).is_some()));
    let mut pending: Vec<_> = allocations.map(Op::id).collect();
    let mut counts = [0; 2];
    if pending.is_empty() {
        return counts;
    }
    let dominance = Dominance::new(body);
    let tree = Tree::new(body, &dominance);
    loop {
        let before = pending.len();
        pending.retain(|&allocation| {
            let Some(plan) = Plan::new(body.op(allocation), &tree) else { return true };
            counts = [counts[0] + 1, counts[1] + plan.merge_points.len()];
            body.begin_rule(RuleKind::Step, "promote a slot", allocation);
            promote::promote(body, &dominance, &plan);
            false
        });
        if pending.len() == before {
            return counts;
        }
    }
}
