//! The order in which the analysis visits ops.

use passlab_core::func::Func;
use passlab_core::function::signature_of;
use passlab_ir::interfaces::Point;
use passlab_ir::{Block, Body, Dominance, Op, Region, Traits, Type, Value, Verified};
use rand_mt::Mt;
use rustc_hash::FxHashSet;

use super::{Facts, Heuristic};
use crate::bufferizable::tensor_operands;

/// Whether the op takes or gives a tensor, has one as an argument of a region, or is a global that holds one.
pub fn involves_tensors(op: Op<'_>) -> bool {
    let regions = op.regions().filter(|_| op.has_inline_regions());
    let arguments = regions.flat_map(Region::blocks).flat_map(|block| block.arguments());
    let (inputs, results) = if op.is(&Func) { signature_of(op) } else { (&[][..], &[][..]) };
    let types = op.operands().chain(op.results()).chain(arguments).map(Value::ty);
    let held = op.has(Traits::SYMBOL).then(|| op.attr("type")?.as_type()).flatten();
    types.chain(held).chain(inputs.iter().chain(results).copied()).any(Type::is_tensor)
}

/// Refuses tensors that may be made from themselves, as they can be in a graph region or in unreachable code.
pub fn check_order(body: &Body) -> Verified {
    let dominance = Dominance::new(body);
    let mut seen = vec![false; body.op_capacity()];
    for op in body.root().walk_post_order() {
        let is_unordered = |maker: Op<'_>| {
            let is_ordered = |block: Block<'_>| {
                dominance.is_reachable(block) && block.region().is_some_and(Region::has_ssa_dominance)
            };
            !seen[maker.id().index()] && !maker.block().is_some_and(is_ordered)
        };
        if op.operands().filter(|value| value.ty().is_tensor()).filter_map(Value::defining_op).any(is_unordered) {
            return Err(op.error("uses a tensor ahead of its definition, so it cannot be bufferized"));
        }
        seen[op.id().index()] = true;
    }
    Ok(())
}

pub fn ops_in_order<'a>(body: &'a Body, facts: &Facts<'_>) -> Vec<Op<'a>> {
    let mut ops: Vec<_> = body.root().walk_post_order().filter(|&op| !op.is_stub() && involves_tensors(op)).collect();
    match facts.options.heuristic {
        Heuristic::TopDown => {}
        Heuristic::BottomUp => ops.reverse(),
        Heuristic::BottomUpFromTerminators => {
            let mut first = leading_to_terminators(&ops, facts);
            let taken: FxHashSet<_> = first.iter().map(|op| op.id()).collect();
            first.extend(ops.iter().rev().filter(|op| !taken.contains(&op.id())));
            return first;
        }
        Heuristic::Shuffled(seed) => {
            let mut random = Mt::new(seed);
            for at in 0..ops.len().saturating_sub(1) {
                let offset = random.next_u32() as usize % (ops.len() - at);
                ops.swap(at, at + offset);
            }
        }
    }
    ops
}

/// Each terminator that leaves a region, followed by the ops of that region whose buffers it may yield.
fn leading_to_terminators<'a>(ops: &[Op<'a>], facts: &Facts<'_>) -> Vec<Op<'a>> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let leaves_region =
        |op: &&Op<'_>| op.has(Traits::TERMINATOR) && op.forwarded_out_of_region(Point::Parent).is_some();
    for &terminator in ops.iter().filter(leaves_region) {
        found.extend(seen.insert(terminator.id()).then_some(terminator));
        let mut pending: Vec<_> = tensor_operands(terminator).map(|used| terminator.operand(used.index)).collect();
        while let Some(value) = pending.pop() {
            let Some(op) = value.defining_op() else { continue };
            let is_inside =
                terminator.parent_region().zip(op.parent_region()).is_some_and(|(a, b)| a.is_ancestor_of(b));
            if is_inside && seen.insert(op.id()) {
                found.push(op);
                pending.extend(facts.sources(value).iter().map(|source| source.end.op.operand(source.end.index)));
            }
        }
    }
    found
}
