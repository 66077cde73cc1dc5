//! Whether the ops around an inner loop may run once for each of its iterations, and at the same time as those.

use passlab_interfaces::alias::{Aliases, Origin};
use passlab_ir::{EffectKind, Op, Traits};

/// The memory that some ops read and write.
#[derive(Default)]
pub(super) struct Accesses<'a> {
    pub reads: Vec<Origin<'a>>,
    /// Freeing counts as a write.
    pub writes: Vec<Origin<'a>>,
    /// Whether they may do anything else.
    is_open: bool,
}

impl<'a> Accesses<'a> {
    pub fn of(ops: impl Iterator<Item = Op<'a>>) -> Self {
        let mut all = Self::default();
        for op in ops {
            all.is_open |= op.effects().is_none() && !op.has(Traits::RECURSIVE_EFFECTS);
            for effect in op.effects().unwrap_or_default() {
                let list = match effect.kind {
                    EffectKind::Allocate => continue,
                    EffectKind::Read => &mut all.reads,
                    EffectKind::Write | EffectKind::Free => &mut all.writes,
                };
                match effect.on.map(Origin::of) {
                    Some(origin) if !list.contains(&origin) => list.push(origin),
                    Some(_) => {}
                    None => all.is_open = true,
                }
            }
        }
        all
    }
}

/// A write that every thread repeats does no harm if nothing reads it, or if each thread has its own buffer for it.
pub(super) fn is_racy<'a>(nest: Op<'a>, outer: Op<'a>, inner: Op<'a>, aliases: &Aliases) -> bool {
    let others = outer.region(0).ops().filter(|&op| op != inner);
    let around = Accesses::of(others.flat_map(Op::walk));
    let within = Accesses::of(inner.walk());
    let is_shared =
        |origin: &Origin<'a>| !matches!(origin, Origin::Allocation(buffer) if buffer.is_defined_inside(nest));
    let repeated: Vec<_> = around.writes.iter().copied().filter(is_shared).collect();
    let meet = |left: &[Origin<'a>], right: &[Origin<'a>]| {
        left.iter().any(|&one| right.iter().any(|&other| aliases.may_alias(one, other)))
    };
    let is_reached = |origin: &Origin<'a>| aliases.may_reach(inner, *origin);
    around.is_open
        || (within.is_open && around.reads.iter().chain(&repeated).any(is_reached))
        || [&around.reads, &within.reads, &within.writes].into_iter().any(|touched| meet(&repeated, touched))
        || meet(&within.writes, &around.reads)
}
