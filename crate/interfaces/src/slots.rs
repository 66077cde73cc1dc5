//! The interface through which `mem2reg` and `sroa` see stack memory.
//!
//! A *slot* is the memory that an allocation's one result points to. A *marker* is an op that says something about a
//! slot, or gives its pointer another name, without touching its content.

use passlab_ir::{Op, OpId, Rewriter, Type, Value, ValueId, require};
use rustc_hash::FxHashSet;

/// An interface of a dialect. Without it, the dialect's allocations stay, and so do those that its ops use.
pub struct Slots {
    /// For an allocation that may become SSA values, the type of the one value that its slot holds.
    pub content: fn(Op<'_>) -> Option<Type>,
    /// Creates the value that a slot holds before any store. Its op may be erased again.
    pub initial_value: fn(&mut Rewriter<'_>, content: Type) -> ValueId,
    /// What an op does to a slot's content, if that is all that it needs the pointer for.
    pub access: fn(Op<'_>, pointer: Value<'_>, content: Type) -> Option<Access>,
    /// Replaces such an op, given what the slot holds before it, and gives what the slot holds after it.
    pub promote: fn(&mut Rewriter<'_>, OpId, Access, before: ValueId) -> ValueId,

    /// For an allocation that may be split into one for each part of its slot, how many parts there are.
    pub parts: fn(Op<'_>) -> Option<usize>,
    /// Creates the allocation of one part, and gives its pointer.
    pub allocate_part: fn(&mut Rewriter<'_>, allocation: OpId, part: usize) -> ValueId,
    /// The parts that a user of an allocation touches, if it can do with a pointer to each.
    pub touched: fn(Op<'_>, allocation: Op<'_>) -> Option<Vec<usize>>,
    /// Makes such a user do so. One that touches no part by itself is given all that others do.
    pub rewire: fn(&mut Rewriter<'_>, OpId, allocation: OpId, pointers: &[(usize, ValueId)]),

    pub is_marker: fn(Op<'_>) -> bool,
    /// Lets a marker create ops that tell of a value which its slot has just been given.
    pub announce: fn(&mut Rewriter<'_>, marker: OpId, content: ValueId),
    /// Ends a marker's use of a pointer that is about to go.
    pub retire: fn(&mut Rewriter<'_>, marker: OpId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Load,
    /// Replaces all of the content.
    Store,
    /// Replaces some of the content.
    Update,
}

impl Slots {
    pub fn of(op: Op<'_>) -> Option<&'static Self> {
        op.def().dialect?.interface()
    }
}

/// The users of a slot's pointer, apart from the markers, with their dialects' interfaces.
pub struct Users<'a> {
    pub accesses: Vec<(Op<'a>, &'static Slots)>,
    /// Also those that use the results of other markers, which nothing else may.
    pub markers: Vec<(OpId, &'static Slots)>,
}

impl<'a> Users<'a> {
    /// `None` if there are none, or if one is not known to this interface. A marker that `is_access` takes counts as that.
    pub fn of(allocation: Op<'a>, is_access: &dyn Fn(Op<'a>, &Slots) -> bool) -> Option<Self> {
        let mut users = Self { accesses: Vec::new(), markers: Vec::new() };
        let mut seen = FxHashSet::default();
        let mut pending = vec![allocation];
        while let Some(source) = pending.pop() {
            for user in source.users() {
                let slots = Slots::of(user)?;
                let is_marker = (slots.is_marker)(user) && !(source == allocation && is_access(user, slots));
                require!(is_marker || source == allocation, "the slot's pointer has a use that cannot be removed");
                match seen.insert(user.id()) {
                    true if is_marker => {
                        users.markers.push((user.id(), slots));
                        pending.push(user);
                    }
                    true => users.accesses.push((user, slots)),
                    false => {}
                }
            }
        }
        (!seen.is_empty()).then_some(users)
    }
}

/// Retires each marker after those that use its result.
pub fn retire_markers(rewriter: &mut Rewriter<'_>, mut markers: Vec<(OpId, &'static Slots)>) {
    // A marker has been found through one of its operands, but may use the result of a later one too.
    markers.sort_by_key(|&(marker, _)| rewriter.op(marker).results().is_empty());
    for (marker, slots) in markers.into_iter().rev() {
        (slots.retire)(rewriter.at(marker), marker);
    }
}

/// Retires the markers, and erases the allocation that they were the last users of.
pub fn erase_allocation(rewriter: &mut Rewriter<'_>, allocation: OpId, markers: &[(OpId, &'static Slots)]) {
    retire_markers(rewriter, markers.to_vec());
    rewriter.erase_op(allocation);
}
