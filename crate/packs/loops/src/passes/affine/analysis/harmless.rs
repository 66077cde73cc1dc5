//! Dependences between the iterations of a band whose order cannot show.

use crate::affine::{For, ValueMap, loop_of_variable};
use passlab_ir::{Op, Value};
use rustc_hash::FxHashSet;

use super::Touch;

/// Whether both store one value, which is the same in all iterations of `root`.
pub fn store_same_value(root: Op<'_>, touches: [&Touch<'_>; 2]) -> bool {
    let [Some(first), Some(second)] = touches.map(Touch::stored) else { return false };
    let is_same = first == second || first.constant().is_some_and(|value| second.constant() == Some(value));
    is_same && touches[0].memref == touches[1].memref && is_invariant(root, first)
}

fn is_invariant(root: Op<'_>, value: Value<'_>) -> bool {
    let mut pending = vec![value];
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if value.is_defined_inside(root) && seen.insert(value.id()) {
            let Some(op) = value.defining_op().filter(|op| op.is_pure() && !op.has_inline_regions()) else {
                return false;
            };
            pending.extend(op.operands());
        }
    }
    true
}

/// Whether each iteration of the band stores to the same elements of a memref, and loads only what it has stored itself.
/// Then only the last iteration leaves a trace there. `touches` are all that may reach the memref.
pub fn is_scratch<'a>(band: &[For<'a>], touches: &[&Touch<'a>]) -> bool {
    let elements = touches.iter().map(|touch| {
        let subscripts = touch.scalar_subscripts().filter(|_| touch.shares_memref_with(touches[0], *band[0]))?;
        Some(Element { op: touch.op, is_store: touch.writes, subscripts: subscripts.composed(touch.op.body()) })
    });
    let Some(elements) = elements.collect::<Option<Vec<_>>>() else { return false };
    let (stores, loads): (Vec<_>, Vec<_>) = elements.iter().partition(|element| element.is_store);
    stores.iter().all(|store| store.is_same_in_each_iteration(band))
        && loads.iter().all(|load| stores.iter().any(|store| store.covers(load)))
}

/// A load or a store of one element.
struct Element<'a> {
    op: Op<'a>,
    is_store: bool,
    subscripts: ValueMap,
}

impl<'a> Element<'a> {
    fn operands(&self) -> impl Iterator<Item = Value<'a>> {
        self.subscripts.operands.iter().map(|&operand| self.op.body().value(operand))
    }

    fn is_same_in_each_iteration(&self, band: &[For<'a>]) -> bool {
        let is_outside = |value: Value<'_>| !value.is_defined_inside(*band[0]);
        let around: Vec<_> = self.op.ancestors().skip(1).take_while(|&op| op != *band[band.len() - 1]).collect();
        let is_fixed_loop = |op: &Op<'_>| {
            op.cast::<For>()
                .is_some_and(|op| op.lower_bound_operands().chain(op.upper_bound_operands()).all(is_outside))
        };
        let counts_inside = |value| loop_of_variable(value).is_some_and(|op| around.contains(&op));
        around.iter().all(is_fixed_loop) && self.operands().all(|value| is_outside(value) || counts_inside(value))
    }

    /// Whether this store has written the element of `load` by the time that it runs. Each loop that is around the store
    /// alone must have a twin that counts for the load.
    fn covers(&self, load: &Self) -> bool {
        let beside = |op: Op<'a>| Some((op, op.block()?.ancestor_of(load.op)?));
        let Some((depth, (own, other))) = self.op.ancestors().enumerate().find_map(|(n, op)| Some((n, beside(op)?)))
        else {
            return false;
        };
        let are_twins = |&(first, second): &(Value<'a>, Value<'a>)| {
            let range = |op: For<'_>| (op.lower_bound(), op.upper_bound(), op.step());
            let loops = loop_of_variable(first).zip(loop_of_variable(second));
            loops.is_some_and(|(first, second)| own.is_ancestor_of(*first) && range(first) == range(second))
        };
        let differing: Vec<_> = self.operands().zip(load.operands()).filter(|(own, other)| own != other).collect();
        own.is_before(other)
            && self.subscripts.map == load.subscripts.map
            && differing.len() == depth
            && differing.iter().all(are_twins)
    }
}
