//! Following a buffer forward through its views, to the ops that write to it or let it out of sight.

use passlab_ir::{EffectKind, Op, Traits, Value};
use rustc_hash::FxHashSet;

use super::view_source;

/// Each op that takes the buffer or a view of it, with the value that it takes.
fn uses_through_views(buffer: Value<'_>) -> Vec<(Op<'_>, Value<'_>)> {
    let mut uses = Vec::new();
    let mut pending = vec![buffer];
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        for user in value.users() {
            uses.push((user, value));
            pending.extend(
                user.results().filter(|&result| view_source(result) == Some(value) && seen.insert(result.id())),
            );
        }
    }
    uses
}

/// Whether an op could keep a buffer that it takes, or hand it on other than as a view.
fn lets_escape<'a>(user: Op<'a>, value: Value<'a>) -> bool {
    if user.has(Traits::DIMENSION_SIZE) || user.results().any(|result| view_source(result) == Some(value)) {
        return false;
    }
    let Some(effects) = user.effects() else { return true };
    let is_accessed = effects.iter().any(|effect| effect.on == Some(value));
    !is_accessed || user.has(Traits::TERMINATOR)
}

pub(super) fn escapes(buffer: Value<'_>) -> Vec<Op<'_>> {
    let uses = uses_through_views(buffer).into_iter();
    uses.filter(|&(user, value)| lets_escape(user, value)).map(|(user, _)| user).collect()
}

/// Whether an op through which a buffer escapes may run before `op` ends. In the buffer's own block, an op runs again
/// only after the buffer is defined anew.
pub(super) fn may_precede<'a>(buffer: Value<'a>, escape: Op<'a>, op: Op<'a>) -> bool {
    let Some((block, holder)) = buffer.parent_block().and_then(|block| Some((block, block.ancestor_of(op)?))) else {
        return true;
    };
    block.ancestor_of(escape).is_some_and(|other| !holder.is_before(other))
}

/// Whether anything could write to a buffer by way of this value.
pub fn may_be_written(buffer: Value<'_>) -> bool {
    uses_through_views(buffer).into_iter().any(|(user, value)| {
        let effects = user.effects().unwrap_or_default();
        let mut writes = effects.iter().filter(|effect| effect.kind == EffectKind::Write);
        lets_escape(user, value) || writes.any(|effect| effect.on.is_none_or(|target| target == value))
    })
}
