//! `affine-loop-invariant-code-motion`.

use std::cell::LazyCell;

use crate::affine::{Access, For, If, Parallel};
use passlab_interfaces::alias::{Aliases, behind_views};
use passlab_ir::{Departure, EffectKind, Op, OpId, Position, RuleKind, Value};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{Touch, aliases_for, always_runs, is_in_bounds_ahead_of, survey_calls, touches};

pass! {
    /// Moves invariant ops out of affine loops, loads and stores among them.
    pub struct AffineLoopInvariantCodeMotion: "affine-loop-invariant-code-motion" {}
    anchor: Anchor::op("func.func"),
    counters: [("num-hoisted", "Number of times that an op left a loop")],
}

impl Pass for AffineLoopInvariantCodeMotion {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let loops: Vec<_> = cx.op().walk_post_order().filter(|op| op.is(&For)).map(Op::id).collect();
        let aliases = aliases_for(cx);
        for id in loops {
            let invariant = invariant_ops(cx.op().body().view(id), &aliases);
            cx.count("num-hoisted", invariant.len());
            for op in invariant {
                cx.body_mut().begin_rule(RuleKind::Step, "hoist invariant op", op);
                cx.edit().move_op(op, Position::Before(id));
            }
        }
        Ok(())
    }
}

static EMPTY_LOOP: Departure = Departure {
    name: "hoist-without-trips",
    reference: "mlir-opt runs the op ahead of its loop, which is wrong when the loop has no iteration",
};
static ALIASED: Departure = Departure {
    name: "hoist-aliased-access",
    reference: "mlir-opt hoists the access, which is wrong when the loop also uses its memory by another name or in \
                a call",
};

/// Why an op whose operands are invariant stays in its loop.
#[derive(Clone, Copy)]
enum Obstacle {
    Plain,
    /// One that mlir-opt does not see.
    Overlooked(&'static Departure),
}

/// Only the memref decides a conflict here, and of two ops one is another than the op in question.
fn two_for_each_memref<'a, 'ir: 'a>(touches: impl Iterator<Item = &'a Touch<'ir>>) -> Vec<Touch<'ir>> {
    let mut counts = FxHashMap::<_, usize>::default();
    let is_wanted = |touch: &&Touch<'_>| {
        let count = counts.entry(touch.memref.map(Value::id)).or_default();
        *count += 1;
        *count <= 2 || touch.memref.is_none()
    };
    touches.filter(is_wanted).copied().collect()
}

/// The ops of the body that can run once, ahead of the loop.
fn invariant_ops(op: For<'_>, aliases: &Aliases) -> Vec<OpId> {
    let runs = LazyCell::new(|| always_runs(op));
    let all = touches(*op);
    let writes = two_for_each_memref(all.iter().filter(|touch| touch.writes));
    let touches = two_for_each_memref(all.iter());
    let obstacle = |inner: Op<'_>| {
        let is_harmless = match Access::of(inner) {
            Some(access) => {
                let own = Touch::of_access(access);
                let others = || if own.writes { &touches } else { &writes }.iter().filter(|other| other.op != inner);
                if others().any(|other| other.memref == own.memref) {
                    return Some(Obstacle::Plain);
                }
                if others().any(|other| other.conflicts_with(&own, aliases)) {
                    return Some(Obstacle::Overlooked(&ALIASED));
                }
                *runs || can_load_early(access, op)
            }
            None if inner.is(&For) || inner.is(&If) || inner.is(&Parallel) => true,
            None if !inner.is_effect_free() => return Some(Obstacle::Plain),
            None => inner.is_speculatable() || *runs,
        };
        (!is_harmless).then_some(Obstacle::Overlooked(&EMPTY_LOOP))
    };
    let mut invariant = Vec::new();
    let mut hoisted_values = FxHashSet::default();
    for inner in op.loop_body().ops_before_terminator() {
        let is_at_hand =
            |value: Value<'_>| value.parent_block() != Some(op.loop_body()) || hoisted_values.contains(&value.id());
        if !inner.walk().flat_map(Op::operands).all(is_at_hand) {
            continue;
        }
        match inner.walk().filter_map(obstacle).max_by_key(|obstacle| matches!(obstacle, Obstacle::Plain)) {
            Some(Obstacle::Plain) => {}
            Some(Obstacle::Overlooked(departure)) => inner.depart(departure),
            None => {
                invariant.push(inner.id());
                hoisted_values.extend(inner.results().map(Value::id));
            }
        }
    }
    invariant
}

/// Whether an access is a load that does no harm where the loop has no iteration: its element exists.
fn can_load_early<'a>(access: Access<'a>, op: For<'a>) -> bool {
    let buffer = behind_views(access.memref());
    let frees_earlier = |user: Op<'a>| {
        let frees = user.effects().is_some_and(|effects| effects.iter().any(|it| it.kind == EffectKind::Free));
        let holder = buffer.parent_block().and_then(|block| block.ancestor_of(*op).zip(block.ancestor_of(user)));
        frees && holder.is_none_or(|(of_loop, of_user)| !of_loop.is_before(of_user))
    };
    !access.is_store && is_in_bounds_ahead_of(access, op) && !buffer.users().any(frees_earlier)
}
