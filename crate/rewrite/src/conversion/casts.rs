//! Removing the casts that undo each other.

use passlab_ir::{Body, Op, OpId, Value};
use rustc_hash::FxHashSet;

/// Bypasses each of these casts that ends a round trip, and erases those that only others of them use.
pub fn reconcile_casts(body: &mut Body, casts: &[OpId]) {
    for &cast in casts.iter().rev() {
        let op = body.op(cast);
        let chain = std::iter::successors(Some(op), |&op| feeding_cast(op)).take(LONGEST_CHAIN);
        let start = chain.into_iter().find(|start| start.operands().types() == op.results().types());
        if let Some(start) = start.filter(|start| start.operands().all(|input| input.defining_op() != Some(op))) {
            for (old, new) in op.results().ids().into_iter().zip(start.operands().ids()) {
                body.replace_all_uses(old, new);
            }
        }
    }
    let all: FxHashSet<_> = casts.iter().copied().collect();
    let is_needed = |cast: &OpId| body.op(*cast).users().any(|user| !all.contains(&user.id()));
    let mut dead = all.clone();
    let mut pending = casts.iter().copied().filter(is_needed).collect::<Vec<_>>();
    while let Some(cast) = pending.pop() {
        if dead.remove(&cast) {
            pending.extend(body.op(cast).operands().filter_map(Value::defining_op).map(Op::id));
        }
    }
    casts.iter().filter(|cast| dead.contains(cast)).for_each(|&cast| body.erase_op(cast));
}

/// In a graph region casts can form a cycle.
const LONGEST_CHAIN: usize = 1000;

/// The cast whose results are exactly this one's operands.
fn feeding_cast(cast: Op<'_>) -> Option<Op<'_>> {
    let earlier = cast.operands().get(0)?.defining_op()?;
    (earlier.is(cast.def()) && earlier.results().eq(cast.operands())).then_some(earlier)
}
