//! Patterns that rid a `linalg.generic` of the operands and results that it does not need.

use passlab_ir::{NamedAttr, OpId, Pattern, Rewriter, Value, ValueId, ValueIds, require};
use rustc_hash::FxHashMap;

use crate::linalg::{Generic, Indexed, Nest, Structured};

pub static ERASE_UNUSED_OPERANDS_AND_RESULTS: &[Pattern] = &[
    Pattern::new("DeduplicateAndRemoveDeadOperandsAndResults", |rewriter, op| drop_operands(rewriter, op, true))
        .rooted_at(&Generic),
    Pattern::new("RemoveUnusedCycleInGenericOp", drop_unused_cycles).rooted_at(&Generic),
];

pub static ERASE_UNNECESSARY_INPUTS: &[Pattern] = &[
    Pattern::new("DeduplicateAndRemoveDeadOperandsAndResults", |rewriter, op| drop_operands(rewriter, op, false))
        .rooted_at(&Generic),
    Pattern::new("FoldDuplicateInputBbArgs", read_init_for_input).rooted_at(&Generic),
];

/// For each loop, how many subscripts of the remaining operands tell its range.
struct Bounds(Vec<usize>);

fn loops_of(operand: &Indexed) -> impl Iterator<Item = usize> {
    operand.map.results.iter().filter_map(|subscript| subscript.as_dim()).map(|position| position as usize)
}

impl Bounds {
    fn of(nest: &Nest) -> Self {
        let mut counts = vec![0; nest.iterators.len()];
        nest.operands().flat_map(loops_of).for_each(|position| counts[position] += 1);
        Self(counts)
    }

    /// Does without an operand, unless a loop needs it.
    fn release(&mut self, operand: &Indexed) -> bool {
        loops_of(operand).for_each(|position| self.0[position] -= 1);
        let is_needed = self.0.contains(&0);
        if is_needed {
            loops_of(operand).for_each(|position| self.0[position] += 1);
        }
        !is_needed
    }
}

/// Whether a result has no use, and the body at most hands its init's element on to it.
fn is_dead(op: Structured<'_>, result: usize) -> bool {
    let element = op.element(op.inputs().len() + result);
    op.result(result).is_unused() && element.uses().all(|it| it.op == op.terminator() && it.index == result)
}

fn drop_operands(rewriter: &mut Rewriter<'_>, id: OpId, drops_results: bool) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    let old = Nest::of(op);
    let mut new = Nest { inputs: Vec::new(), inits: Vec::new(), iterators: old.iterators.clone() };
    let mut bounds = Bounds::of(&old);
    // For each operand, the new one that stands for it.
    let mut places = Vec::new();
    let mut known_inputs = FxHashMap::default();
    for (at, input) in old.inputs.iter().enumerate() {
        if !op.reads_element(at) && bounds.release(input) {
            places.push(None);
        } else if let Some(&twin) = known_inputs.get(input) {
            bounds.release(input);
            places.push(Some(twin));
        } else {
            known_inputs.insert(input, new.inputs.len());
            places.push(Some(new.inputs.len()));
            new.inputs.push(input.clone());
        }
    }
    let may_drop = drops_results && op.is_on_tensors();
    let mut known_inits = FxHashMap::default();
    let mut kept_results = Vec::new();
    for (at, (init, yielded)) in old.inits.iter().zip(op.terminator().operands().map(Value::id)).enumerate() {
        let is_overwritten = may_drop && !op.reads_element(old.inputs.len() + at);
        if may_drop && is_dead(op, at) && bounds.release(init) {
            places.push(None);
        } else if let Some(&twin) = known_inits.get(&(init, yielded)).filter(|_| is_overwritten) {
            bounds.release(init);
            places.push(Some(twin));
        } else {
            let place = new.inputs.len() + new.inits.len();
            known_inits.insert((init, yielded), place);
            places.push(Some(place));
            new.inits.push(init.clone());
            kept_results.push(yielded);
        }
    }
    require!(new.operands().count() < places.len(), "every operand is needed");

    let texts = op.properties().filter(|(_, value)| value.as_string().is_some());
    let attributes: Vec<_> =
        texts.map(|(name, value)| NamedAttr::new(name, value)).chain(op.attributes().iter().copied()).collect();
    let payload = op.payload().id();
    let terminator = op.terminator().id();
    let generic = new.create(rewriter, &attributes);
    rewriter.set_operands(terminator, &kept_results);
    // The first operand that has a place is the one that stays in it.
    let mut staying = ValueIds::new();
    for (element, &place) in rewriter.block(payload).arguments().ids().into_iter().zip(&places) {
        match place.map(|at| staying.get(at)) {
            Some(Some(&twin)) => rewriter.replace_all_uses(element, twin),
            Some(None) => staying.push(element),
            None => {}
        }
    }
    let mut staying = staying.into_iter().peekable();
    let is_kept: Vec<_> =
        rewriter.block(payload).arguments().map(|it| staying.next_if_eq(&it.id()).is_some()).collect();
    rewriter.silently().erase_arguments(payload, |element| !is_kept[element.index()]);
    let [from, to] = [id, generic].map(|owner| rewriter.op(owner).region(0).id());
    rewriter.inline_region(from, to, None);
    let results = rewriter.op(id).results().zip(&places[old.inputs.len()..]);
    let results =
        results.map(|(old, place)| place.map_or(old, |at| rewriter.op(generic).result(at - new.inputs.len())).id());
    let results: ValueIds = results.collect();
    rewriter.replace_op(id, &results);
    Some(())
}

/// An op that only accumulates into a result which has no use goes.
fn drop_unused_cycles(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    require!(op.is_on_tensors(), "the op is not on tensors");
    let cycle = |result: Value<'_>| -> Option<(OpId, ValueId)> {
        let element = op.element(op.inputs().len() + result.index());
        let step = element.users().next().filter(|_| result.is_unused() && element.has_one_use())?;
        let sum = step.results().only().filter(|sum| sum.has_one_use() && step.is_removable())?;
        (op.terminator().operand(result.index()) == sum).then(|| (step.id(), element.id()))
    };
    let cycles: Vec<_> = op.results().filter_map(cycle).collect();
    require!(!cycles.is_empty(), "no op accumulates into an unused result");
    cycles.into_iter().for_each(|(step, element)| rewriter.replace_op(step, &[element]));
    Some(())
}

/// Where an input is also a later operand, with the same map, the body reads that one's element.
fn read_init_for_input(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    let nest = Nest::of(op);
    // In a reduction, the element of an init is the value so far.
    let candidates = if nest.is_parallel() { usize::MAX } else { nest.inputs.len() };
    let last: FxHashMap<_, _> = nest.operands().take(candidates).zip(0..).collect();
    let twins = nest.inputs.iter().enumerate().filter(|&(at, input)| last[input] != at && op.reads_element(at));
    let twins: Vec<_> = twins.map(|(at, input)| (op.element(at).id(), op.element(last[input]).id())).collect();
    require!(!twins.is_empty(), "no input is repeated");
    twins.into_iter().for_each(|(old, new)| rewriter.replace_all_uses(old, new));
    rewriter.modify(id, |_| ());
    Some(())
}
