//! `loop-invariant-subset-hoisting`.
//!
//! A carried tensor must go to the yield through insertions and inner loops alone, with only extractions beside them.
//! An extraction and an insertion of one fixed box, which no other op of that chain touches, then move out of the
//! loop, and the loop carries the box itself.

use passlab_core::bodies::for_each_body;
use passlab_ir::{Departure, Op, OpId, OrDecline, Position, Rewriter, RuleKind, Traits, Value, decline};
use passlab_loops::passes::counted::{Counted, carry_more};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashSet;

use super::subsets::Subset;
use crate::vector::{Contract, Fma, OuterProduct, TransferRead, TransferWrite};

pass! {
    /// Has each loop carry the part of a tensor that it takes out and puts back in every iteration.
    pub struct LoopInvariantSubsetHoisting: "loop-invariant-subset-hoisting" {}
}

static STALE: Departure = Departure {
    name: "hoist-subset-mismatch",
    reference: "mlir-opt hoists the pair, although the extraction does not give what the last iteration inserted",
};

impl Pass for LoopInvariantSubsetHoisting {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        for_each_body(cx, &|body| {
            let loops: Vec<_> = body.root().walk_post_order().filter_map(Counted::of).map(|it| it.op.id()).collect();
            loops.into_iter().for_each(|op| hoist_subsets(&mut Rewriter::new(body), op));
            [0, 0]
        });
        Ok(())
    }
}

/// Hoists all that it can out of a `scf.for` or an `affine.for`.
pub fn hoist_subsets(rewriter: &mut Rewriter<'_>, mut op: OpId) {
    let mut at = 0;
    while let Some(carried) = (Counted { op: rewriter.op(op) }).carried().get(at) {
        if carried.ty().is_tensor() {
            rewriter.silently().begin_rule(RuleKind::Pattern, "hoist subset", op);
            match hoistable(Counted { op: rewriter.op(op) }, at) {
                Some(pairs) => pairs.into_iter().for_each(|pair| op = hoist(rewriter, op, at, pair)),
                None => rewriter.silently().decline_rule(),
            }
        }
        at += 1;
    }
}

/// Adds the ops on the way of a carried tensor to the yield.
fn follow_chain<'a>(op: Counted<'a>, at: usize, subsets: &mut Vec<Subset<'a>>) -> Option<()> {
    let mut value = op.carried().at(at);
    while value != op.terminator().operand(at) || !value.has_one_use() {
        let mut updates = Vec::new();
        for used in value.uses() {
            if let Some(inner) = Counted::of(used.op) {
                let at = used.index.checked_sub(inner.first_init())?;
                follow_chain(inner, at, subsets)?;
                updates.push(inner.op.result(at));
            } else {
                let subset = Subset::using(used)?;
                updates.extend(subset.is_insertion.then(|| used.op.result(0)));
                subsets.push(subset);
            }
        }
        let [next] = updates[..] else { return None };
        value = next;
    }
    Some(())
}

/// The pairs of an extraction and an insertion that can leave the loop.
fn hoistable(op: Counted<'_>, at: usize) -> Option<Vec<[OpId; 2]>> {
    let mut subsets = Vec::new();
    follow_chain(op, at, &mut subsets).or_decline("the tensor is used by more than extractions and insertions")?;
    let is_invariant = |subset: &Subset<'_>| {
        let places = subset.op.operands().slice(1 + usize::from(subset.is_insertion)..);
        subset.op.block() == Some(op.body()) && places.into_iter().all(|it| !it.is_defined_inside(op.op))
    };
    let mut pairs = Vec::new();
    for (index, first) in subsets.iter().enumerate().filter(|(_, subset)| is_invariant(subset)) {
        let mut rivals =
            subsets.iter().enumerate().filter(|&(other, it)| other != index && !it.is_disjoint_from(first));
        let (Some((other, second)), None) = (rivals.next(), rivals.next()) else { continue };
        if other < index
            || first.is_insertion == second.is_insertion
            || !is_invariant(second)
            || !first.is_same_as(second)
        {
            continue;
        }
        let [extraction, insertion] = if first.is_insertion { [second.op, first.op] } else { [first.op, second.op] };
        if extraction.result(0).ty() != insertion.operand(0).ty() {
            continue;
        }
        let reads_update = first.is_insertion && extraction.operand(0) != insertion.operand(1);
        if reads_update || !reads_back(extraction, insertion) {
            extraction.depart_by_keeping(&STALE);
        } else {
            pairs.push([extraction.id(), insertion.id()]);
        }
    }
    if pairs.is_empty() {
        decline("no fixed box is both taken out and put back, and touched by nothing else")
    } else {
        Some(pairs)
    }
}

/// Whether an extraction gives what an insertion into the same box took, in all the lanes that matter.
fn reads_back(extraction: Op<'_>, insertion: Op<'_>) -> bool {
    let Some((read, write)) = extraction.cast::<TransferRead>().zip(insertion.cast::<TransferWrite>()) else {
        return !extraction.is(&TransferRead) && !insertion.is(&TransferWrite);
    };
    let has_all_lanes = read.mask().is_none() && !read.in_bounds().contains(&false);
    read.permutation_map() == write.permutation_map()
        && read.mask() == write.mask()
        && (has_all_lanes || keeps_lanes_apart(read.vector(), write))
}

/// Whether each lane of a vector has an effect only on the same lane of a write, so that padding does not show.
fn keeps_lanes_apart<'a>(vector: Value<'a>, write: TransferWrite<'a>) -> bool {
    let mut pending = vec![vector];
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        for used in value.uses().filter(|used| used.op != *write && seen.insert((used.op.id(), used.index))) {
            let the_loop = Counted::of(used.op).map(|it| (it, used.index.wrapping_sub(it.first_init())));
            let around = used.op.parent_op().and_then(Counted::of).filter(|it| it.terminator() == used.op);
            let accumulates = (used.op.is(&Contract) || used.op.is(&OuterProduct)) && used.index == 2;
            match the_loop.or(around.map(|it| (it, used.index))) {
                Some((inner, at)) if !inner.op.is_ancestor_of(*write) => {
                    pending.extend([inner.carried().at(at), inner.op.result(at)]);
                }
                None if used.op.has(Traits::ELEMENTWISE) || used.op.is(&Fma) || accumulates => {
                    pending.extend(used.op.results())
                }
                _ => return false,
            }
        }
    }
    true
}

fn hoist(rewriter: &mut Rewriter<'_>, op: OpId, at: usize, [extraction, insertion]: [OpId; 2]) -> OpId {
    let init = Counted { op: rewriter.op(op) }.inits().at(at).id();
    let part = rewriter.op(extraction).result(0).id();
    let [source, destination] = [0, 1].map(|at| rewriter.op(insertion).operand(at).id());
    let updated = rewriter.op(insertion).result(0).id();
    rewriter.replace_all_uses(updated, destination);
    let op = carry_more(rewriter, op, &[part], &[source]);
    let view = Counted { op: rewriter.op(op) };
    let last = view.inits().len() - 1;
    let (carried, whole, last_part) =
        (view.carried().at(last).id(), view.op.result(at).id(), view.op.result(last).id());
    rewriter.replace_uses_if(part, carried, &|used| used.op.id() != op);
    rewriter.move_op(extraction, Position::Before(op));
    rewriter.set_operand(extraction, 0, init);
    rewriter.move_op(insertion, Position::After(op));
    rewriter.replace_all_uses(whole, updated);
    rewriter.set_operand(insertion, 0, last_part);
    rewriter.set_operand(insertion, 1, whole);
    op
}
