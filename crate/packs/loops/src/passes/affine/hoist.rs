//! `affine-loop-invariant-code-motion`.

use std::cell::LazyCell;

use crate::affine::{Access, For, If, Parallel};
use passlab_ir::{Op, OpId, Position, RuleKind, Value};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashSet;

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
            let invariant = invariant_ops(cx.op().body().view(id));
            cx.count("num-hoisted", invariant.len());
            for op in invariant {
                cx.body_mut().begin_rule(RuleKind::Step, "hoist invariant op", op);
                cx.edit().move_op(op, Position::Before(id));
            }
        }
        Ok(())
    }
}

/// The ops of the body that can run once, ahead of the loop. A store, or an op that can fail, leaves only a loop that
/// is sure to run.
fn invariant_ops(op: For<'_>) -> Vec<OpId> {
    let runs = LazyCell::new(|| always_runs(op));
    let touches = touches(*op);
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
    let mut invariant = Vec::new();
    let mut hoisted_values = FxHashSet::default();
    for inner in op.loop_body().ops_before_terminator() {
        let is_at_hand =
            |value: Value<'_>| value.parent_block() != Some(op.loop_body()) || hoisted_values.contains(&value.id());
        if inner.walk().flat_map(Op::operands).all(is_at_hand) && inner.walk().all(is_repeatable) {
            invariant.push(inner.id());
            hoisted_values.extend(inner.results().map(Value::id));
        }
    }
    invariant
}
