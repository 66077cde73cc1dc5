//! Unrolling a loop so that the copies of its body share the loops inside it.
//!
//! The inner loops of the same kind stay single, and carry a set of values for each copy. Each run of other ops is
//! followed by its copies. What the outer loop itself carries must be reductions, whose parts are combined after it.

use passlab_core::arith;
use passlab_interfaces::alias::Aliases;
use passlab_ir::{Block, Departure, Mapping, Op, OpDef, OpId, Position, Rewriter, ValueId, decline, require};

use super::affine::analysis::jamming_reorders;
use super::counted::{Counted, carry_more};
use super::reduction::Reduction;

/// The most ops that jamming one loop may make.
const MAX_OPS: u64 = 1 << 20;

static REORDERING: Departure = Departure {
    name: "jam-dependence",
    reference: "mlir-opt jams the loop, which is wrong when an access overtakes one to the same memory",
};
static CARRIED: Departure = Departure {
    name: "jam-carried-values",
    reference: "mlir-opt gives each copy of the body the loop's initial values, which is wrong unless they are the \
                neutral ones of reductions",
};

/// Whether the range of each inner loop is the same in all iterations.
pub fn has_fixed_inner_ranges(root: Counted<'_>) -> bool {
    let inner = root.op.walk().filter(|op| op.is(root.op.def()));
    inner.flat_map(|op| Counted { op }.range_operands()).all(|value| !value.is_defined_inside(root.op))
}

/// Checks that jamming keeps the meaning of a loop. `span` is the step that it will have.
pub fn check(root: Counted<'_>, factor: u64, span: i64, aliases: &Aliases) -> Option<()> {
    require!((root.op.walk().count() as u64).saturating_mul(factor) <= MAX_OPS, "the loop would grow too large");
    let reductions = Reduction::all_of(root).unwrap_or_default();
    let neutrals = reductions.iter().zip(root.inits()).filter_map(|(reduction, init)| reduction.neutral(init.ty()));
    if neutrals.count() < root.inits().len() {
        root.op.depart_by_keeping(&CARRIED);
        return decline("the loop carries a value that is no reduction");
    }
    if jamming_reorders(root, span, aliases) {
        root.op.depart_by_keeping(&REORDERING);
        return decline("an access could overtake one of an earlier iteration");
    }
    Some(())
}

/// The runs of other ops, and the loops, at each level.
fn gather(block: Block<'_>, kind: &OpDef, runs: &mut Vec<Vec<OpId>>, loops: &mut Vec<OpId>) {
    let ops: Vec<_> = block.ops_before_terminator().collect();
    for run in ops.chunk_by(|a, b| !a.is(kind) && !b.is(kind)) {
        if run[0].is(kind) {
            gather(Counted { op: run[0] }.body(), kind, runs, loops);
            loops.push(run[0].id());
        } else {
            runs.push(run.iter().map(|op| op.id()).collect());
        }
    }
}

/// Gives the counter of one copy, from that of the first.
pub type Advance<'a> = &'a dyn Fn(&mut Rewriter<'_>, ValueId, usize) -> ValueId;

/// Jams a loop that has passed [`check`], and whose trips are a multiple of `factor`. The caller scales the step of
/// the loop that this gives.
pub fn jam(rewriter: &mut Rewriter<'_>, op: OpId, factor: usize, advance: Advance<'_>) -> OpId {
    let root = Counted { op: rewriter.op(op) };
    let reductions = Reduction::all_of(root).unwrap_or_default();
    let counter = root.counter().id();
    let (mut runs, mut loops) = (Vec::new(), Vec::new());
    gather(root.body(), root.op.def(), &mut runs, &mut loops);
    loops.push(op);
    loops.retain(|&each| !rewriter.op(each).results().is_empty());

    let mut mappings: Vec<_> = (1..factor).map(|_| Mapping::default()).collect();
    for each in &mut loops {
        *each = widen(rewriter, *each, &mut mappings);
    }
    let op = if reductions.is_empty() { op } else { loops[loops.len() - 1] };
    let is_counted = !rewriter.value(counter).is_unused();
    for (copy, mapping) in mappings.iter_mut().enumerate().rev() {
        for run in &runs {
            let next = rewriter.op(run[run.len() - 1]).next().map(Op::id).expect("a terminator follows");
            rewriter.locate_at(op).go_to(Position::Before(next));
            if is_counted {
                mapping.values.insert(counter, advance(rewriter, counter, copy + 1));
            }
            for &inner in run {
                rewriter.clone_op(inner, mapping);
            }
        }
        for &each in &loops {
            let view = Counted { op: rewriter.op(each) };
            let count = view.inits().len() / factor;
            for (user, first) in [(each, view.first_init()), (view.terminator().id(), 0)] {
                for at in first..first + count {
                    let value = mapping.value(rewriter.op(user).operand(at).id());
                    rewriter.set_operand(user, at + (copy + 1) * count, value);
                }
            }
        }
    }
    combine(rewriter, op, &reductions, factor);
    op
}

/// Has a loop carry a set of values for each copy.
fn widen(rewriter: &mut Rewriter<'_>, op: OpId, mappings: &mut [Mapping]) -> OpId {
    let old = Counted { op: rewriter.op(op) };
    let count = old.inits().len();
    let [inits, yielded] = [old.inits(), old.terminator().operands()].map(|it| it.ids().repeat(mappings.len()));
    let op = carry_more(rewriter, op, &inits, &yielded);
    let new = Counted { op: rewriter.op(op) };
    for values in [new.carried(), new.op.results()] {
        for (mapping, copy) in mappings.iter_mut().zip(1..) {
            mapping.values.extend((0..count).map(|at| (values.at(at).id(), values.at(copy * count + at).id())));
        }
    }
    op
}

/// Has the further parts of each reduction start from nothing, and combines all parts after the loop.
fn combine(rewriter: &mut Rewriter<'_>, op: OpId, reductions: &[Reduction], factor: usize) {
    let Some(next) = rewriter.op(op).next().map(Op::id).filter(|_| !reductions.is_empty()) else { return };
    for (at, reduction) in reductions.iter().enumerate() {
        let view = Counted { op: rewriter.op(op) };
        let (init, first, whole) = (view.inits().at(at), view.first_init(), view.op.result(at));
        let parts = (1..factor).rev().map(|copy| copy * reductions.len() + at);
        let users: Vec<_> = whole.uses().map(|used| (used.op.id(), used.index)).collect();
        let mut total = whole.id();
        if let Some(neutral) = reduction.neutral(init.ty())
            && !reduction.is_idempotent()
            && !reduction.is_neutral(init)
        {
            view.op.depart(&CARRIED);
            let neutral = arith::constant(rewriter.at(op), neutral);
            parts.clone().for_each(|part| rewriter.set_operand(op, first + part, neutral));
        }
        for part in parts {
            let part = rewriter.op(op).result(part).id();
            total = arith::binary(rewriter.locate_at(op).go_to(Position::Before(next)), reduction.def, total, part);
        }
        users.into_iter().for_each(|(user, index)| rewriter.set_operand(user, index, total));
    }
}
