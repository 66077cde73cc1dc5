//! `loop-invariant-code-motion`: moves pure ops out of the loops whose values they do not use.

use std::collections::VecDeque;

use passlab_ir::{Body, Op, OpId, Position, RuleKind, Traits, Value};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::bodies::for_each_body;

pass! {
    /// Moves pure ops out of the loops that they do not depend on.
    pub struct LoopInvariantCodeMotion: "loop-invariant-code-motion" {}
    alias: "licm",
    counters: [("num-hoisted", "Moves of an op out of a loop")],
}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let [hoisted, _] = for_each_body(cx, &|body| {
            // Inner loops come first, so that an op can leave a whole nest.
            let loops: Vec<_> = body.root().walk_post_order().filter(|op| op.has(Traits::LOOP)).map(Op::id).collect();
            [loops.into_iter().map(|the_loop| hoist_out_of(body, the_loop)).sum(), 0]
        });
        cx.count("num-hoisted", hoisted);
        Ok(())
    }
}

/// Tells how many ops moved.
pub fn hoist_out_of(body: &mut Body, the_loop: OpId) -> usize {
    let mut count = 0;
    for region in body.op(the_loop).region_ids() {
        let is_inside = |op: &Op<'_>| op.parent_region().is_some_and(|parent| parent.id() == region);
        let mut queue: VecDeque<_> = body.region(region).ops().map(Op::id).collect();
        while let Some(op) = queue.pop_front() {
            if is_inside(&body.op(op)) && is_invariant(body.op(op), body.op(the_loop)) {
                body.begin_rule(RuleKind::Step, "hoist out of loop", op);
                body.place_op(op, Position::Before(the_loop));
                queue.extend(body.op(op).users().filter(is_inside).map(Op::id));
                count += 1;
            }
        }
    }
    count
}

fn is_invariant(op: Op<'_>, the_loop: Op<'_>) -> bool {
    let is_available = |value: Value<'_>| !value.is_defined_inside(the_loop) || value.is_defined_inside(op);
    !op.has(Traits::TERMINATOR) && op.walk().flat_map(Op::operands).all(is_available) && op.is_pure()
}
