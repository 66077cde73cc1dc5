//! Giving a fused nest a small buffer of its own, in place of the memref that its producer filled.

use passlab_core::memref;
use passlab_interfaces::alias::Origin;
use passlab_ir::{AffineExpr, AffineMap, Attr, Block, Departure, Op, OpId, Position, Type, Value, ValueId};

use super::Fuser;
use super::graph::NodeId;
use crate::affine::{Access, ValueMap};
use crate::passes::affine::analysis::{Domain, Region, Touch, Window, bytes_of, covers, loops_around, normal_form};
use crate::passes::affine::redirect::redirect;

static PRIVATE: Departure = Departure {
    name: "fusion-private",
    reference: "mlir-opt gives the fused nest a private buffer, from which it then loads what it has not stored there",
};

static LEAK: Departure = Departure {
    name: "fusion-leak",
    reference: "mlir-opt never frees the private buffer, although the memory that it stands for did not leak",
};

/// The place of a slice that was just fused.
#[derive(Clone, Copy)]
pub struct Fused {
    pub nest: NodeId,
    /// The loop that has the slice in its body.
    pub host: OpId,
    /// The producer, which may have been erased.
    pub producer: OpId,
    /// Whether a slice needs what another has left in the memref.
    pub is_relayed: bool,
    /// Whether the nest leaves values in the memref that no other does.
    pub is_only_source: bool,
}

impl Fuser<'_> {
    /// Gives the new buffer, if the nest stores to the memref in one way only, and needs nothing else from it.
    pub(super) fn privatize(&mut self, fused: Fused, memref: ValueId) -> Option<ValueId> {
        let (window, users) = self.plan_buffer(fused, memref)?;
        let old = self.body().value(memref).ty();
        let element = old.element()?;
        let bytes = window.elements()?.checked_mul(bytes_of(element)?)?;
        let fast = self.fast_space.filter(|_| bytes <= self.options.local_buf_threshold.saturating_mul(1024));
        let space = fast.map(|space| Attr::integer(Type::I64, i64::from(space))).or(old.memory_space());
        let nest = self.graph[fused.nest].op;
        let top = self.body().op(nest).parent_region()?.entry()?.id();
        let buffer = memref::Alloc::builder(self.rewriter.locate_at(nest).go_to(Position::Start(top)))
            .memref(Type::memref(&window.shape, element, None, space))
            .create_value();
        let original = self.body().value(memref);
        let leaks_as_often = original.result_of(&memref::Alloc).is_some()
            && original.parent_region() == self.body().value(buffer).parent_region()
            && !original.users().any(|user| user.is(&memref::Dealloc));
        if !leaks_as_often || self.to_free.contains(&memref) {
            self.to_free.push(buffer);
        }
        for user in users {
            redirect(&mut self.rewriter, user, buffer, &window.corner);
            self.sites.forget(self.rewriter.op(user));
        }
        Some(buffer)
    }

    /// Frees them wherever their region ends. It comes last, since the graph has no place for these ops.
    pub(super) fn free_private_buffers(&mut self) {
        for buffer in std::mem::take(&mut self.to_free) {
            let Some(maker) = self.body().value(buffer).defining_op().filter(|op| !op.is_erased()) else { continue };
            maker.depart(&LEAK);
            let ends =
                maker.parent_region().into_iter().flat_map(|region| region.blocks()).filter_map(Block::terminator);
            for end in ends.filter(|end| end.successors().len() == 0).map(Op::id).collect::<Vec<_>>() {
                memref::Dealloc::builder(self.rewriter.at(end)).memref(buffer).create();
            }
        }
    }

    /// The part of the memref that the buffer stands for, and the accesses that use it.
    fn plan_buffer(&self, fused: Fused, memref: ValueId) -> Option<(Window, Vec<OpId>)> {
        let body = self.body();
        let (nest, memref) = (self.op(fused.nest), body.value(memref));
        let users: Vec<_> = nest.walk().filter(|op| op.operands().any(|operand| operand == memref)).collect();
        let accesses = users.iter().map(|&op| Access::of(op).filter(|it| it.memref() == memref));
        let accesses: Vec<_> = accesses.collect::<Option<_>>()?;
        let stores: Vec<_> = accesses.iter().copied().filter(|access| access.is_store).collect();
        let &first = stores.first()?;
        if !stores[1..].iter().all(|&store| has_same_subscripts(first, store)) {
            return None;
        }
        // Like mlir-opt, this counts the depth from the nest but applies it from the outermost loop.
        let depth = loops_around(body.op(fused.host)).len() + 1 - loops_around(nest).len();
        let window = Region::unbounded(memref).reached_by(first)?.at_depth(first.op, depth).in_memref().window()?;

        let is_stored = |load: &Access<'_>| load.is_store || covers(first, *load);
        let is_ordered =
            accesses.iter().all(|access| body.op(fused.host).is_ancestor_of(access.op) && !access.is_vector);
        let is_undefined = || !fused.is_relayed && is_only_filled_by(memref, [nest, body.op(fused.producer)], nest);
        if !is_ordered
            || (fused.is_only_source && self.is_read_elsewhere(first, nest))
            || !(is_undefined() || accesses.iter().all(is_stored))
        {
            nest.depart(&PRIVATE);
            return None;
        }
        Some((window, users.iter().map(|op| op.id()).collect()))
    }

    /// Whether an op outside a nest could read what a store in it leaves.
    fn is_read_elsewhere(&self, store: Access<'_>, nest: Op<'_>) -> bool {
        let is_reused = store.memref().parent_block() != nest.block();
        store.memref().users().filter(|&user| !nest.is_ancestor_of(user)).any(|user| {
            let Some(load) = Access::of(user) else { return true };
            let is_later = nest.block().and_then(|block| block.ancestor_of(user)).is_none_or(|it| nest.is_before(it));
            let own_nest = loops_around(user).into_iter().find(|outer| !outer.is_ancestor_of(nest));
            let mut stores = own_nest.into_iter().flat_map(|own| own.walk()).filter_map(Access::of);
            !load.is_store && (is_later || is_reused) && !stores.any(|own| own.is_store && covers(own, load)) && {
                let mut domain = Domain::new(loops_around(nest).first().map_or(nest, |outer| **outer));
                domain.meet([&Touch::of_access(store), &Touch::of_access(load)]);
                !domain.system.is_empty()
            }
        })
    }
}

/// Whether a buffer is allocated beside `nest`, and holds nothing but what `writers` store.
fn is_only_filled_by(buffer: Value<'_>, writers: [Op<'_>; 2], nest: Op<'_>) -> bool {
    let is_harmless = |user: Op<'_>| {
        writers.iter().any(|writer| writer.is_ancestor_of(user))
            || user.is(&memref::Dealloc)
            || Access::of(user).is_some_and(|access| !access.is_store)
            || nest.block().and_then(|block| block.ancestor_of(user)).is_some_and(|holder| nest.is_before(holder))
    };
    Origin::of(buffer) == Origin::Allocation(buffer)
        && buffer.parent_block() == nest.block()
        && buffer.users().all(is_harmless)
}

pub fn has_same_subscripts(first: Access<'_>, second: Access<'_>) -> bool {
    let mut joint = first.subscripts();
    let others = joint.absorb(&second.subscripts());
    let gaps: Vec<AffineExpr> = joint.map.results.iter().zip(others).map(|(a, b)| a.clone() - b).collect();
    let gaps = ValueMap::new(AffineMap { results: gaps, ..joint.map }, &joint.operands);
    let body = first.op.body();
    normal_form(body, &gaps.canonical(body)).map.simplified().results.iter().all(|gap| gap.as_constant() == Some(0))
}
