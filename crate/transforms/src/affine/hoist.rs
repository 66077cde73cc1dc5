//! `affine-loop-invariant-code-motion`.

use std::cell::LazyCell;

use passlab_dialects::affine::{Access, For, If, Parallel};
use passlab_ir::*;
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use super::analysis::{Touch, always_runs, touches};

pass! {
    /// Moves invariant ops out of affine loops, loads and stores among them.
    pub struct AffineLoopInvariantCodeMotion: "affine-loop-invariant-code-motion" {}
    anchor: Anchor::op("func.func"),
    counters: [("num-hoisted", "Number of times that an op left a loop")],
}

impl Pass for AffineLoopInvariantCodeMotion {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let loops: Vec<_> = cx.op().walk_post_order().filter(|op| op.is(&For)).map(Op::id).collect();
        for id in loops {
            let hoisted = hoist_from(cx, id);
            cx.count("num-hoisted", hoisted);
        }
        Ok(())
    }
}

fn hoist_from(cx: &mut PassContext, id: OpId) -> usize {
    let mut hoisted = 0;
    for op in candidates(cx.op().body().view(id)) {
        let body = cx.op().body();
        if !depends_on(body.op(op), body.op(id)) {
            cx.body_mut().begin_rule(RuleKind::Step, "hoist invariant op", op);
            cx.edit().move_op(op, Position::Before(id));
            hoisted += 1;
        }
    }
    hoisted
}

/// The ops of the body that could run once, ahead of the loop, if their operands were at hand there. A store, or
/// an op that can fail, leaves only a loop that is sure to run.
fn candidates(op: For<'_>) -> Vec<OpId> {
    let (runs, touches) = (LazyCell::new(|| always_runs(op)), touches(*op));
    let writes: Vec<_> = touches.iter().copied().filter(|touch| touch.writes).collect();
    let is_repeatable = |inner: Op<'_>| match Access::of(inner).map(Touch::of_access) {
        Some(own) => {
            let others = if own.writes { &touches } else { &writes };
            let is_harmless =
                |other: &Touch<'_>| other.op == inner || !other.conflicts_with(&own) || other.is_out_of_reach(&own);
            others.iter().all(is_harmless) && (!own.writes || *runs)
        }
        None => {
            inner.is(&For)
                || inner.is(&If)
                || inner.is(&Parallel)
                || (inner.is_effect_free() && (inner.is_speculatable() || *runs))
        }
    };
    let ops = op.loop_body().ops_before_terminator();
    ops.filter(|inner| inner.walk().all(is_repeatable)).map(Op::id).collect()
}

/// Whether an op, or one inside it, uses a value that the rest of the loop defines.
fn depends_on(op: Op<'_>, enclosing: Op<'_>) -> bool {
    op.walk().flat_map(Op::operands).any(|value| value.is_defined_inside(enclosing) && !value.is_defined_inside(op))
}
