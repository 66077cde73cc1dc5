//! `bufferization.clone`.

use passlab_interfaces::alias::behind_views;
use passlab_ir::{ANY_MEMREF, Effect, EffectKind, Op, OpId, Pattern, Rewriter, Value, ops, require};

use super::{DIALECT, declares};
use passlab_core::memref::{self, look_through_casts};

ops! {
    pub(super) OPS;

    /// A buffer with the same elements, which is freed by itself. Neither of the two may be written to afterwards.
    CloneOp "bufferization.clone" {
        operands: [input: ANY_MEMREF],
        results: [output: ANY_MEMREF],
        effects: [Read(input), Write(output), Allocate(output)],
        format: "$input attr-dict `:` type($input) `to` type($output)",
        folds: [look_through_casts],
        patterns: [Pattern::new("SimplifyClones", share_buffer)],
    }
}

/// The op that frees a buffer, if any. The outer `None` is for several.
fn freeing_op(buffer: Value<'_>) -> Option<Option<Op<'_>>> {
    let freed = Effect { kind: EffectKind::Free, on: Some(buffer) };
    let mut ops = buffer.users().filter(|user| user.effects().is_some_and(|effects| effects.contains(&freed)));
    let first = ops.next();
    ops.next().is_none().then_some(first)
}

/// Where one of the two buffers is freed soon after the clone, the other can stand for both.
fn share_buffer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let clone = rewriter.view::<CloneOp>(id);
    let source = clone.input();
    let ty = clone.output().ty();
    require!(
        source.ty() == ty || memref::are_cast_compatible(source.ty(), ty),
        "the two buffer types cannot be cast to each other"
    );
    let [own, theirs] = [freeing_op(clone.output())?, freeing_op(behind_views(source))?];
    if own.zip(theirs).is_some_and(|(own, theirs)| own.block() == theirs.block()) {
        return None;
    }
    let needless = own.into_iter().chain(theirs).find(|free| free.block() == clone.block())?;
    // Any other op that frees might free the source under another name.
    let next_free = std::iter::successors(clone.next(), |op| op.next()).find(|&op| declares(op, EffectKind::Free))?;
    let (source, needless) =
        (next_free == needless && needless.results().is_empty()).then(|| (source.id(), needless.id()))?;
    memref::replace_or_cast(rewriter, id, source);
    rewriter.erase_op(needless);
    Some(())
}
