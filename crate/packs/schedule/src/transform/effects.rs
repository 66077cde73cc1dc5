//! What transform ops do to their handles and to the payload.
//!
//! Consuming a handle frees it, giving one allocates it, and the payload is memory that no value names.

use passlab_ir::{Effect, EffectKind, Effects, Op, Value};

use super::types::{Kind, kind_of};

fn effects<'a>(op: Op<'a>, is_consumed: &dyn Fn(usize) -> bool, changes_payload: bool) -> Option<Effects<'a>> {
    let on = |kind, value| Effect { kind, on: Some(value) };
    let kind = |index| if is_consumed(index) { EffectKind::Free } else { EffectKind::Read };
    let operands = op.operands().enumerate().map(|(index, handle)| on(kind(index), handle));
    let results = op.results().flat_map(|handle| [on(EffectKind::Allocate, handle), on(EffectKind::Write, handle)]);
    let payload = Effect { kind: if changes_payload { EffectKind::Write } else { EffectKind::Read }, on: None };
    Some(operands.chain(results).chain([payload]).collect())
}

pub fn reads(op: Op<'_>) -> Option<Effects<'_>> {
    effects(op, &|_| false, false)
}

/// It changes the payload, and its handles stay good.
pub fn modifies(op: Op<'_>) -> Option<Effects<'_>> {
    effects(op, &|_| false, true)
}

pub fn consumes_first(op: Op<'_>) -> Option<Effects<'_>> {
    effects(op, &|index| index == 0, true)
}

pub fn consumes_all(op: Op<'_>) -> Option<Effects<'_>> {
    effects(op, &|_| true, true)
}

/// It consumes its target unless a flag says that it leaves that op in place.
pub fn consumes_unless_kept(op: Op<'_>) -> Option<Effects<'_>> {
    let is_kept = op.attr("preserve_handles").or(op.attr("bufferize_destination_only")).is_some();
    effects(op, &|_| !is_kept, true)
}

/// Sizes that it gives as handles are computed by new payload ops.
pub fn computes_sizes(op: Op<'_>) -> Option<Effects<'_>> {
    effects(op, &|_| false, op.results().any(|size| kind_of(size.ty()) == Some(Kind::Ops)))
}

/// It does to each operand what its block does to the matching argument.
pub fn like_its_block(op: Op<'_>) -> Option<Effects<'_>> {
    let block = op.regions().next()?.entry()?;
    let inner = block.ops().map(Op::effects).collect::<Option<Vec<_>>>()?.concat();
    let has = |kind, on| inner.contains(&Effect { kind, on });
    let is_consumed =
        |index| block.arguments().get(index).is_some_and(|argument| has(EffectKind::Free, Some(argument)));
    // The outermost op of a script has no handles of its own, so those that it makes count as its work.
    let makes_handles = op.operands().is_empty() && inner.iter().any(|effect| effect.kind == EffectKind::Allocate);
    effects(op, &is_consumed, has(EffectKind::Write, None) || makes_handles)
}

/// The ops that consume a handle, each with the number of that operand.
pub fn consumers(handle: Value<'_>) -> Vec<(Op<'_>, usize)> {
    let freed = Effect { kind: EffectKind::Free, on: Some(handle) };
    let uses = handle.uses().filter(|used| used.op.effects().is_some_and(|effects| effects.contains(&freed)));
    uses.map(|used| (used.op, used.index)).collect()
}

/// The numbers of the operands that an op consumes.
pub fn consumed_operands(op: Op<'_>) -> Vec<usize> {
    let effects = op.effects().unwrap_or_default();
    let is_freed = |&at: &usize| effects.contains(&Effect { kind: EffectKind::Free, on: Some(op.operand(at)) });
    (0..op.operands().len()).filter(is_freed).collect()
}
