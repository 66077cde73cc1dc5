//! Erasing the buffers that are written and never read.

use passlab_core::memref::{Alloc, Alloca, Dealloc};
use passlab_interfaces::alias::view_source;
use passlab_ir::{Effect, EffectKind, Op, OpId, Rewriter, RuleKind, Use};
use rustc_hash::FxHashSet;

fn only_writes(used: Use<'_>) -> bool {
    let buffer = used.op.operand(used.index);
    let is_write =
        |effect: &Effect<'_>| effect.kind == EffectKind::Write && effect.on.is_some_and(|on| on.id() == buffer.id());
    let is_plain = used.op.results().is_empty() && used.op.regions().len() == 0;
    is_plain && used.op.effects().is_some_and(|effects| !effects.is_empty() && effects.iter().all(is_write))
}

/// An allocation, its views and the ops that write to or free them, each ahead of its users, if there are no others.
fn writers(alloc: Op<'_>) -> Option<Vec<OpId>> {
    let mut found = vec![alloc];
    let mut next = 0;
    while let Some(&op) = found.get(next) {
        next += 1;
        for (buffer, used) in op.results().flat_map(|buffer| buffer.uses().map(move |used| (buffer, used))) {
            let is_view = used.op.results().only().and_then(view_source) == Some(buffer);
            if !(is_view || used.op.is(&Dealloc) || only_writes(used)) {
                return None;
            }
            found.push(used.op);
        }
    }
    Some(found.into_iter().map(Op::id).collect())
}

pub fn erase_dead_buffers(rewriter: &mut Rewriter<'_>, scope: OpId) {
    let allocations = rewriter.op(scope).walk().skip(1).filter(|op| op.is(&Alloc) || op.is(&Alloca));
    let dead: Vec<_> = allocations.filter_map(writers).flatten().collect();
    let mut erased = FxHashSet::default();
    for op in dead.into_iter().rev().filter(|&op| erased.insert(op)) {
        rewriter.silently().begin_rule(RuleKind::Step, "erase dead buffer", op);
        rewriter.erase_op(op);
    }
}
