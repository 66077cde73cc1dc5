//! Canonicalizing chosen ops, and no others.

use std::cell::RefCell;

use passlab_ir::{Body, Listener, Op, OpId, Rewriter, RuleKind, SharedListener};
use passlab_rewrite::{Patterns, fold_once};
use rustc_hash::FxHashSet;

/// Rules that undo each other would go on for ever.
const MOST_VISITS_PER_OP: usize = 100;

/// The ops to visit, last first. Only those that were chosen, made or moved get in.
struct Pending {
    stack: Vec<OpId>,
    queued: FxHashSet<OpId>,
    allowed: FxHashSet<OpId>,
}

impl Listener for Pending {
    fn inserted(&mut self, op: Op<'_>) {
        self.allowed.insert(op.id());
        self.modified(op);
    }

    fn modified(&mut self, op: Op<'_>) {
        let ops = op.ancestors().map(Op::id);
        self.stack.extend(ops.filter(|op| self.allowed.contains(op) && self.queued.insert(*op)));
    }

    fn erasing(&mut self, op: Op<'_>) {
        let nearly_unused = op.operands().filter(|operand| operand.users().nth(2).is_none());
        nearly_unused.filter_map(|operand| operand.defining_op()).for_each(|source| self.modified(source));
    }
}

/// Folds and rewrites some ops, and those made on the way, until nothing changes.
pub fn canonicalize_only(body: &mut Body, ops: Vec<OpId>, patterns: &dyn Patterns) {
    let visits = (ops.len() + 1) * MOST_VISITS_PER_OP;
    let allowed: FxHashSet<_> = ops.iter().copied().collect();
    let pending = RefCell::new(Pending { stack: ops, queued: allowed.clone(), allowed });
    let mut listener: SharedListener<'_> = &pending;
    let rewriter = &mut Rewriter::with_listener(body, &mut listener);
    for op in std::iter::from_fn(|| pending.borrow_mut().stack.pop()).take(visits) {
        pending.borrow_mut().queued.remove(&op);
        if rewriter.op(op).is_erased() {
            continue;
        }
        if rewriter.op(op).is_trivially_dead() {
            rewriter.silently().begin_rule(RuleKind::Step, "erase dead op", op);
            rewriter.erase_op(op);
        } else if !fold_once(rewriter, op) {
            patterns.apply(rewriter, op);
        }
    }
}
