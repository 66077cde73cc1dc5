//! Telling whether erasing the newest ops would take a body back to where it was.

use crate::{Body, OpId};

/// A stretch of changes to a body. Trials nest, and end in the reverse order of their starts.
#[must_use]
pub struct Trial {
    first_new_op: usize,
    /// What the trial around this one had seen.
    outer_oldest_changed: usize,
}

impl Trial {
    /// The ops that were made since it began, oldest first.
    pub fn new_ops(&self, body: &Body) -> impl DoubleEndedIterator<Item = OpId> + use<> {
        (self.first_new_op..body.op_capacity()).map(OpId::from_index)
    }

    /// Whether it has changed no op, block or region that was there before.
    pub fn has_only_added(&self, body: &Body) -> bool {
        body.oldest_changed >= self.first_new_op
    }
}

impl Body {
    pub fn begin_trial(&mut self) -> Trial {
        let outer_oldest_changed = std::mem::replace(&mut self.oldest_changed, usize::MAX);
        Trial { first_new_op: self.op_capacity(), outer_oldest_changed }
    }

    pub fn end_trial(&mut self, trial: Trial) {
        self.oldest_changed = self.oldest_changed.min(trial.outer_oldest_changed);
    }

    #[inline]
    pub(super) fn note_changed(&mut self, op: Option<OpId>) {
        self.oldest_changed = self.oldest_changed.min(op.map_or(usize::MAX, OpId::index));
    }
}
