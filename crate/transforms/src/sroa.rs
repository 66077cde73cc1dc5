//! `sroa`: splits a stack slot whose parts are only accessed one by one into a slot for each part that is used.

use std::sync::atomic::{AtomicUsize, Ordering};

use passlab_dialects::slots::{DestructurableAccess, DestructurableAllocation};
use passlab_ir::{Body, Op, OpId, Position, Rewriter, RuleKind};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashMap;

use crate::bodies::{Counts, for_each_body};

pass! {
    /// Splits a small stack buffer into one allocation for each element that is used.
    pub struct Sroa: "sroa" {}
    name: "SROA",
    statistics: [
        ("destructured slots", "Total amount of memory slots destructured"),
        (
            "slots with memory benefit",
            "Total amount of memory slots in which the destructured size was smaller than the total size after \
             eliminating unused fields"
        ),
        ("max subelement number", "Maximal number of sub-elements a successfully destructured slot initially had"),
    ],
}

impl Pass for Sroa {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let most_parts = AtomicUsize::new(0);
        let [split, shrunk] = for_each_body(cx, &|body| split_all(body, &most_parts));
        if split == 0 {
            cx.preserve_all();
        }
        cx.count("destructured slots", split);
        cx.count("slots with memory benefit", shrunk);
        cx.count("max subelement number", most_parts.into_inner());
        Ok(())
    }
}

/// Counts the slots that were split, and those of them that had an unused part.
fn split_all(body: &mut Body, most_parts: &AtomicUsize) -> Counts {
    let is_allocation = |op: &Op<'_>| op.interface::<DestructurableAllocation>().is_some();
    let mut pending: Vec<_> = body.root().walk_post_order().filter(is_allocation).map(Op::id).collect();
    let (mut counts, mut next) = ([0; 2], 0);
    while let Some(&allocation) = pending.get(next) {
        next += 1;
        if let Some((parts, made)) = split(body, allocation) {
            counts = [counts[0] + 1, counts[1] + usize::from(made.len() < parts)];
            most_parts.fetch_max(parts, Ordering::Relaxed);
            pending.extend(made);
        }
    }
    counts
}

/// Gives how many parts the slot had, and the allocations of those that are used.
fn split(body: &mut Body, allocation: OpId) -> Option<(usize, Vec<OpId>)> {
    let op = body.op(allocation);
    let interface = op.interface::<DestructurableAllocation>()?;
    let (parts, pointer) = ((interface.parts)(op)?, Some(op.result(0)).filter(|pointer| !pointer.is_unused())?);
    let access = |user: Op<'_>| {
        let access = user.interface::<DestructurableAccess>()?;
        Some((user.id(), access, (access.part)(user, pointer)?))
    };
    let accesses: Vec<_> = pointer.users().map(access).collect::<Option<_>>()?;

    body.begin_rule(RuleKind::Step, "split a slot", allocation);
    let (mut rewriter, mut pointers, mut made) = (Rewriter::new(body), FxHashMap::default(), Vec::new());
    rewriter.locate_at(allocation).go_to(Position::Before(allocation));
    for &(_, _, part) in &accesses {
        pointers.entry(part).or_insert_with(|| {
            let pointer = (interface.allocate_part)(&mut rewriter, allocation, part);
            made.extend(rewriter.value(pointer).defining_op().map(Op::id));
            pointer
        });
    }
    for (user, access, part) in accesses {
        (access.rewire)(rewriter.at(user), user, pointers[&part]);
    }
    rewriter.erase_op(allocation);
    Some((parts, made))
}
