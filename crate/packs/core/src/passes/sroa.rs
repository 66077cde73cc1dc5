//! `sroa`: splits a stack slot whose parts are only accessed one by one into a slot for each part that is used.

use std::sync::atomic::{AtomicUsize, Ordering};

use passlab_interfaces::slots::{Slots, Users, erase_allocation};
use passlab_ir::{Body, Op, OpId, Rewriter, RuleKind};
use passlab_pass::{Pass, PassContext, PassResult, pass};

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
    let is_allocation = |&op: &Op<'_>| Slots::of(op).is_some_and(|slots| (slots.parts)(op).is_some());
    let mut pending: Vec<_> = body.root().walk_post_order().filter(is_allocation).map(Op::id).collect();
    let mut counts = [0; 2];
    let mut next = 0;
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
    let slots = Slots::of(op)?;
    let parts = (slots.parts)(op)?;
    let Users { accesses, markers } = Users::of(op, &|user, slots| (slots.touched)(user, op).is_some())?;
    let touch = |(user, slots): (Op<'_>, &'static Slots)| Some((user.id(), slots, (slots.touched)(user, op)?));
    let accesses: Vec<_> = accesses.into_iter().map(touch).collect::<Option<_>>()?;

    body.begin_rule(RuleKind::Step, "split a slot", allocation);
    let mut rewriter = Rewriter::new(body);
    let mut pointers = vec![None; parts];
    let mut made = Vec::new();
    rewriter.at(allocation);
    for &part in accesses.iter().flat_map(|(_, _, touched)| touched) {
        if pointers[part].is_none() {
            let pointer = (slots.allocate_part)(&mut rewriter, allocation, part);
            made.extend(rewriter.value(pointer).defining_op().map(Op::id));
            pointers[part] = Some(pointer);
        }
    }
    for (user, slots, touched) in accesses {
        let wanted = if touched.is_empty() { (0..parts).collect() } else { touched };
        let given: Vec<_> = wanted.into_iter().filter_map(|part| Some((part, pointers[part]?))).collect();
        (slots.rewire)(rewriter.at(user), user, allocation, &given);
    }
    erase_allocation(&mut rewriter, allocation, &markers);
    Some((parts, made))
}
