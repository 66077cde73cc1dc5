//! Whether two memrefs are views of one allocation.

use std::sync::{Arc, Mutex, PoisonError};

use passlab_interfaces::alias::behind_views;
use passlab_ir::interfaces::Function;
use passlab_ir::{Body, Value, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::{Flow, is_allocation};

/// Where the buffer of one value may have started.
struct Origin {
    roots: FxHashSet<ValueId>,
    are_allocations: bool,
    are_allocations_or_arguments: bool,
}

/// It describes the body as it was when this was made, so it holds while no memref value is created.
pub struct Origins {
    flow: Flow,
    allocations: FxHashSet<ValueId>,
    arguments: FxHashSet<ValueId>,
    known: Mutex<FxHashMap<ValueId, Arc<Origin>>>,
}

impl Origins {
    pub fn of(body: &Body) -> Self {
        let root = body.root();
        let results = root.walk().flat_map(|op| op.results()).filter(|value| value.ty().is_memref());
        let entry = root.interface::<Function>().and_then(|_| root.region(0).entry());
        Self {
            flow: Flow::of(body),
            allocations: results.filter(|&value| is_allocation(value)).map(Value::id).collect(),
            arguments: entry.into_iter().flat_map(|block| block.arguments()).map(Value::id).collect(),
            known: Mutex::default(),
        }
    }

    fn origin(&self, value: Value<'_>) -> Arc<Origin> {
        let base = behind_views(value).id();
        let find = || {
            let roots = self.flow.roots(base);
            let is_allocation = |root| self.allocations.contains(root);
            Arc::new(Origin {
                are_allocations: roots.iter().all(is_allocation),
                are_allocations_or_arguments: roots
                    .iter()
                    .all(|root| is_allocation(root) || self.arguments.contains(root)),
                roots: roots.iter().copied().collect(),
            })
        };
        self.known.lock().unwrap_or_else(PoisonError::into_inner).entry(base).or_insert_with(find).clone()
    }

    /// `None` if that is known only at run time.
    pub fn are_same(&self, left: Value<'_>, right: Value<'_>) -> Option<bool> {
        if behind_views(left) == behind_views(right) {
            return Some(true);
        }
        let [left, right] = [left, right].map(|value| self.origin(value));
        if !left.roots.is_disjoint(&right.roots) {
            return (left.roots.len() == 1 && right.roots.len() == 1).then_some(true);
        }
        let is_apart = |new: &Origin, other: &Origin| new.are_allocations && other.are_allocations_or_arguments;
        (is_apart(&left, &right) || is_apart(&right, &left)).then_some(false)
    }

    pub fn may_be_same(&self, left: Value<'_>, right: Value<'_>) -> bool {
        let is_newer = |new: Value<'_>, old: Value<'_>| {
            let block = behind_views(old).argument_of().map(|block| block.id());
            let maker = behind_views(new).defining_op().filter(|_| is_allocation(behind_views(new)));
            block.zip(maker).is_some_and(|(block, maker)| maker.body().block(block).ancestor_of(maker).is_some())
        };
        !is_newer(left, right) && !is_newer(right, left) && self.are_same(left, right) != Some(false)
    }

    /// For each of the buffers, whether it is sure to be none of the others.
    pub fn are_alone(&self, buffers: &[Value<'_>]) -> Vec<bool> {
        let origins: Vec<_> = buffers.iter().map(|&buffer| self.origin(buffer)).collect();
        let mut sharers = FxHashMap::<ValueId, usize>::default();
        origins.iter().flat_map(|origin| &origin.roots).for_each(|&root| *sharers.entry(root).or_default() += 1);
        let opaque: Vec<_> = (0..buffers.len()).filter(|&at| !origins[at].are_allocations_or_arguments).collect();
        let is_alone = |own: usize| {
            let may_be_own = |other: usize| other != own && self.may_be_same(buffers[other], buffers[own]);
            // Allocations that no other buffer has among its roots need be compared with few.
            match origins[own].are_allocations && origins[own].roots.iter().all(|root| sharers[root] == 1) {
                true => !opaque.iter().copied().any(may_be_own),
                false => !(0..buffers.len()).any(may_be_own),
            }
        };
        (0..buffers.len()).map(is_alone).collect()
    }
}
