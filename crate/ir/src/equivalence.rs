//! Whether two ops are the same but for their locations and the identity of their own values.

use rustc_hash::FxHashMap;

use crate::{Block, BlockId, BodyId, Op, Region, Traits, Value, ValueId};

impl Op<'_> {
    /// Whether the ops agree in kind, attributes, result types, and the number of everything else.
    pub fn has_same_shape_as(self, other: Op<'_>) -> bool {
        self.def() == other.def()
            && self.operands().len() == other.operands().len()
            && self.property_slots() == other.property_slots()
            && self.attributes() == other.attributes()
            && self.results().map(Value::ty).eq(other.results().map(Value::ty))
            && self.successors().len() == other.successors().len()
            && self.regions().len() == other.regions().len()
    }

    /// Whether the ops match part for part, and take the very same values from outside.
    pub fn is_equivalent_to(self, other: Op<'_>) -> bool {
        Correspondence::default().holds(self, other)
    }

    /// Like [`Op::is_equivalent_to`], but the two operands of a commutative op may be swapped.
    pub fn computes_same_as(self, other: Op<'_>) -> bool {
        let mut correspondence = Correspondence { commutes: true, ..Correspondence::default() };
        if self.regions().len() == 0 {
            return self.has_same_shape_as(other) && correspondence.references_match(self, other);
        }
        correspondence.holds(self, other)
    }
}

/// What stands on the right for each value and block on the left.
#[derive(Default)]
struct Correspondence<'a> {
    values: FxHashMap<(BodyId, ValueId), Value<'a>>,
    blocks: FxHashMap<(BodyId, BlockId), Block<'a>>,
    commutes: bool,
}

impl<'a> Correspondence<'a> {
    fn holds(&mut self, left: Op<'a>, right: Op<'a>) -> bool {
        // References come second, since they may point ahead.
        let pairs = || left.walk_deep().zip(right.walk_deep());
        pairs().all(|(left, right)| self.pair_up(left, right))
            && pairs().all(|(left, right)| self.references_match(left, right))
    }

    fn pair_up(&mut self, left: Op<'a>, right: Op<'a>) -> bool {
        let sizes = |op: Op<'a>| op.regions().map(|region| region.blocks().count());
        if !left.has_same_shape_as(right) || !sizes(left).eq(sizes(right)) {
            return false;
        }
        let key = |value: Value<'_>| (value.body().id(), value.id());
        self.values.extend(left.results().map(key).zip(right.results()));
        left.regions().flat_map(Region::blocks).zip(right.regions().flat_map(Region::blocks)).all(|(left, right)| {
            self.blocks.insert((left.body().id(), left.id()), right);
            self.values.extend(left.arguments().map(key).zip(right.arguments()));
            left.arguments().types() == right.arguments().types() && left.ops().count() == right.ops().count()
        })
    }

    fn references_match(&self, left: Op<'a>, right: Op<'a>) -> bool {
        let body = left.body().id();
        let operands = || left.operands().map(|value| *self.values.get(&(body, value.id())).unwrap_or(&value));
        let successors = left.successors().map(|block| *self.blocks.get(&(body, block.id())).unwrap_or(&block));
        let may_swap = self.commutes && left.has(Traits::COMMUTATIVE) && left.operands().len() == 2;
        (operands().eq(right.operands()) || may_swap && operands().eq(right.operands().rev()))
            && successors.eq(right.successors())
    }
}
