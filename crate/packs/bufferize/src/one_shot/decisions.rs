//! What the analysis found for one body.

use std::cell::RefCell;

use passlab_ir::{Body, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::alias_sets::AliasSets;
use super::corrections::Corrections;
use super::{Cause, Options};
use crate::bufferizable::{Operand, tensor_operands};

#[derive(Default)]
pub struct Decisions {
    pub(super) in_place: FxHashSet<Operand>,
    /// The operands that cannot be used in place, in the order of their refusal.
    pub refusals: Vec<(Operand, Cause)>,
    /// The values that may share a buffer.
    pub aliases: AliasSets,
    pub(super) equivalents: AliasSets,
    /// The results whose elements are unspecified.
    pub(super) undefined: FxHashSet<ValueId>,
    pub(super) corrections: Corrections,
    /// What [`Facts::is_read`](super::Facts::is_read) has answered so far.
    pub(super) known_reads: RefCell<FxHashMap<ValueId, bool>>,
}

impl Decisions {
    /// For a body that is not analyzed: only what must be in place is.
    pub fn forced(body: &Body, options: &Options) -> Self {
        let forced = body.root().walk().filter(|&op| options.model(op).is_some_and(|model| model.stays_in_place));
        Self { in_place: forced.flat_map(tensor_operands).map(Operand::of).collect(), ..Self::default() }
    }

    pub fn is_in_place(&self, operand: Operand) -> bool {
        self.in_place.contains(&operand)
    }

    pub fn in_place_count(&self) -> usize {
        self.in_place.len()
    }

    pub fn are_equivalent(&self, left: ValueId, right: ValueId) -> bool {
        self.equivalents.are_together(left, right)
    }

    pub fn is_undefined(&self, value: ValueId) -> bool {
        self.undefined.contains(&value)
    }
}
