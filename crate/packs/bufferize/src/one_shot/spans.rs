//! Accesses to a buffer, found by the stretch of the function in which they matter.

use std::collections::BTreeMap;

use passlab_ir::{Body, Op, Region, Value};

use super::Facts;
use crate::bufferizable::{Operand, owner_of};

/// A run of ops by their numbers in post-order, both ends included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    first: u32,
    last: u32,
}

/// For each op, the span of itself and all that it holds.
pub struct Numbering(Vec<Span>);

impl Numbering {
    pub fn new(body: &Body) -> Self {
        let mut spans = vec![Span::default(); body.op_capacity()];
        for (last, op) in (0..).zip(body.root().walk_post_order()) {
            let inner = op.has_inline_regions().then(|| op.regions().flat_map(Region::ops).next()).flatten();
            spans[op.id().index()] = Span { first: inner.map_or(last, |inner| spans[inner.id().index()].first), last };
        }
        Self(spans)
    }

    pub fn of(&self, op: Op<'_>) -> Span {
        self.0[op.id().index()]
    }

    /// A span outside which no write can come between one of the definitions and the reader. It runs from the first
    /// definition to the reader, and takes in any op around them in which the text's order is not the order of running.
    pub fn exposure(&self, reader: Op<'_>, definitions: &[Value<'_>], facts: &Facts<'_>) -> Span {
        let is_unordered = |op: Op<'_>| op.regions().len() > 1 || op.regions().any(Region::has_several_blocks);
        let mut span = self.of(reader);
        for &definition in definitions {
            let owner = owner_of(definition);
            let outermost = owner.ancestors().filter(|&op| is_unordered(op)).last().unwrap_or(owner);
            span.first = span.first.min(self.of(outermost).first);
        }
        for region in std::iter::successors(reader.parent_region(), |region| region.parent_region()) {
            let Some(op) = region.parent_op() else { break };
            let is_outside = |value: &Value<'_>| !value.is_defined_inside(op);
            let repeats = facts.repeats(region) || facts.is_foreign_loop(region);
            if is_unordered(op) || repeats && definitions.iter().any(is_outside) {
                span.last = self.of(op).last;
            }
        }
        span
    }
}

/// Spans are filed by the power of two of their length, then by their start, so a search looks at few that it rejects.
#[derive(Clone, Default)]
pub struct Accesses(BTreeMap<Key, (Span, Operand)>);

/// The bits of the length, the start, and what tells operands apart.
type Key = (u32, u32, usize, usize);

impl Accesses {
    pub fn insert(&mut self, span: Span, operand: Operand) {
        let bits = u32::BITS - (span.last - span.first).leading_zeros();
        self.0.insert((bits, span.first, operand.op.index(), operand.index), (span, operand));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Span, Operand)> {
        self.0.values().copied()
    }

    pub fn absorb(&mut self, mut other: Self) {
        if other.len() > self.len() {
            std::mem::swap(self, &mut other);
        }
        self.0.extend(other.0);
    }

    pub fn overlapping(&self, wanted: Span) -> impl Iterator<Item = Operand> {
        let next_class = |bits: u32| self.0.range((bits, 0, 0, 0)..).next().map(|(key, _)| key.0);
        let classes = std::iter::successors(next_class(0), move |bits| next_class(bits + 1));
        let candidates = classes.flat_map(move |bits| {
            let earliest = wanted.first.saturating_sub(1u32.checked_shl(bits).unwrap_or(u32::MAX));
            self.0.range((bits, earliest, 0, 0)..=(bits, wanted.last, usize::MAX, usize::MAX))
        });
        candidates.filter(move |(_, (span, _))| span.last >= wanted.first).map(|(_, &(_, operand))| operand)
    }
}
