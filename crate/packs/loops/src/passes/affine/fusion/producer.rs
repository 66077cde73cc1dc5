//! Fusing a nest into one that loads what it stores.

use passlab_interfaces::alias::Origin;
use passlab_ir::{Body, OpId, OrDecline, Position, ValueId, require};
use rustc_hash::FxHashSet;

use super::Fuser;
use super::graph::NodeId;
use super::insert::insert_slice;
use super::private::Fused;
use super::safety::Fusion;
use super::slice::Slice;
use crate::affine::{Access, DmaStart, DmaWait, For, Prefetch};
use crate::passes::affine::analysis::{
    Obstacle, Runs, Site, Touch, analysis_scope, bytes_of, common_loops, distinct, loops_around,
};

struct Plan {
    slice: Slice,
    /// The op that the fused nest goes ahead of.
    before: OpId,
    removes_producer: bool,
    /// The memrefs that the fused nest may have a small copy of instead.
    private: Vec<ValueId>,
    /// Those in which one slice leaves values for another.
    relayed: Vec<ValueId>,
}

impl Fuser<'_> {
    /// Fuses producers into a nest, nearest first, unless more than `most_users` nodes depend on a product.
    pub(super) fn fuse_producers(&mut self, host: NodeId, most_users: usize) {
        if !self.op(host).results().is_empty() {
            return;
        }
        self.sink_sequential_loops(host);
        // A producer that stays gets no new edge to the host, so this ends.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut loaded = self.loaded_by(host);
            let mut producers: Vec<_> = self.graph[host].inputs.iter().map(|edge| edge.node).collect();
            producers
                .retain(|&id| self.op(id).is(&For) && self.graph[id].stores().any(|it| loaded.contains(&it.memref)));
            producers.sort_unstable();
            producers.dedup();
            for &guest in producers.iter().rev() {
                let mut products: Vec<_> =
                    distinct(self.graph[guest].stores()).iter().map(|site| site.memref).collect();
                let mut seen = FxHashSet::default();
                products.retain(|&memref| loaded.contains(&memref) && seen.insert(memref));
                let is_popular = |&memref: &ValueId| {
                    self.graph[guest].outputs.iter().filter(|edge| edge.value == memref).nth(most_users).is_some()
                };
                if products.is_empty() || products.iter().any(is_popular) || !self.refused.insert((guest, host)) {
                    continue;
                }
                let op = self.graph[guest].op;
                if let Some(plan) =
                    self.attempt("fuse into consumer", op, |it| it.plan_producer(guest, host, &products))
                {
                    self.fuse_producer(guest, host, &plan);
                    loaded = self.loaded_by(host);
                    has_changed = true;
                }
            }
        }
    }

    fn loaded_by(&self, id: NodeId) -> FxHashSet<ValueId> {
        self.graph[id].loads().map(|site| site.memref).collect()
    }

    fn plan_producer(&self, guest: NodeId, host: NodeId, products: &[ValueId]) -> Option<Plan> {
        let (body, graph) = (self.body(), &self.graph);
        require!(self.op(guest).results().is_empty(), "the producer has results");
        require!(self.op(guest).is_before(self.op(host)), "the consumer has moved ahead of the producer");
        let before = graph.meeting_point(body, guest, host);
        let before =
            before.or_decline("an op between the two nests depends on the producer, and the consumer on it")?;
        self.can_meet(guest, host)?;
        let slices = self.producer_slices(guest, host, products)?;
        let stores: Vec<_> = graph[guest].stores().filter(|site| products.contains(&site.memref)).copied().collect();
        let slice = self.choose(guest, host, &stores, &slices)?;

        let stored: FxHashSet<_> = graph[guest].stores().map(|site| site.memref).collect();
        let escaping: Vec<_> = stored.into_iter().filter(|&memref| self.escapes(memref)).collect();
        let other_users = || graph[guest].outputs.iter().filter(|edge| edge.node != host);
        let is_needed_whole = other_users().next().is_some() || !escaping.is_empty();
        let removes_producer = other_users().all(|edge| !self.op(edge.node).is_before(body.op(before)))
            && (!is_needed_whole || slice.seems_complete(body));
        let can_be_private = |&memref: &ValueId| {
            let is_seen_later = graph[host].outputs.iter().any(|edge| edge.value == memref)
                || (removes_producer && other_users().any(|edge| edge.value == memref))
                || (escaping.contains(&memref) && (removes_producer || graph[host].writes(memref)));
            let has_size = body.value(memref).ty().element().and_then(bytes_of).is_some();
            has_size && !is_seen_later && !graph.has_writer_before(guest, memref)
        };
        let private = products.iter().copied().filter(can_be_private).collect();

        let fusion = Fusion::new(self, guest, host, &slice);
        let relayed = fusion.check_producer(body.op(before), removes_producer)?;
        Some(Plan { slice, before, removes_producer, private, relayed })
    }

    /// The slice at each depth of the consumer where there is one, from the outside in.
    fn producer_slices(&self, guest: NodeId, host: NodeId, products: &[ValueId]) -> Option<Vec<Slice>> {
        let body = self.body();
        let outer = loops_around(self.op(host)).len();
        let uses: Vec<_> = self.graph[host].sites.iter().filter(|site| products.contains(&site.memref)).collect();
        let shared = common_loops(uses.iter().map(|site| body.op(site.op))).len();
        let uses = distinct(uses);
        let carried =
            (0..shared).find_map(|depth| Some((depth, self.sites.carried(body, &uses, Runs::CarriedBy(depth))?)));
        let free = carried.map_or(shared, |(depth, _)| depth);
        if let Some((_, pair)) = carried.filter(|_| free <= outer) {
            let why = "the consumer's iterations depend on each other through what the producer stores";
            self.obstacle
                .set(Some(Obstacle::between(why, pair.map(|site| Touch::of_access(site.access(body))).each_ref())));
            return None;
        }
        let mut seen = FxHashSet::default();
        let stores = self.graph[guest].stores().filter(|site| seen.insert((site.shape, parent(body, site))));
        let stores: Vec<_> = stores.copied().collect();
        let slices =
            (outer + 1..=free).filter_map(|depth| self.slice_at(&stores, &self.graph[host].sites, depth, &|_, _| {}));
        Some(slices.collect()).filter(|slices: &Vec<_>| !slices.is_empty()).or_decline(NO_SLICE)
    }

    /// The slice that goes with the host's accesses at one depth. `adjust` may change that of each pair of loads.
    pub(super) fn slice_at(
        &self,
        own: &[Site],
        others: &[Site],
        depth: usize,
        adjust: &dyn Fn(&mut Slice, Site),
    ) -> Option<Slice> {
        let body = self.body();
        let mut parts = Vec::new();
        let memrefs: FxHashSet<_> = own.iter().map(|site| site.memref).collect();
        let mut seen = FxHashSet::default();
        let mut hosts = Vec::new();
        let mut place: Option<For<'_>> = None;
        for site in others.iter().filter(|site| memrefs.contains(&site.memref)) {
            let op = body.op(site.op);
            place = place.filter(|place| place.is_ancestor_of(op)).or_else(|| loops_around(op).get(depth - 1).copied());
            if seen.insert((site.shape, place?.id())) {
                hosts.push(*site);
            }
        }
        // Sites of one shape have the same slice, but for the loops that it names.
        let mut solved: Vec<([u32; 2], Slice)> = Vec::new();
        for (&guest, &host) in own.iter().flat_map(|guest| hosts.iter().map(move |host| (guest, host))) {
            if guest.memref == host.memref && analysis_scope(body.op(guest.op)) != analysis_scope(body.op(host.op)) {
                return None;
            }
            let shared = common_loops([guest, host].map(|site| body.op(site.op))).len();
            if !self.sites.meet(body, [guest, host], Runs::Together(shared)) {
                continue;
            }
            let shapes = [guest.shape, host.shape];
            let place = loops_around(body.op(host.op))[depth - 1].id();
            let mut part = match solved.iter().find(|(known, part)| *known == shapes && part.host == place) {
                Some((_, part)) => part.clone(),
                None => {
                    solved.push((shapes, Slice::of_pair(guest.access(body), host.access(body), depth)?));
                    solved.last()?.1.clone()
                }
            };
            part.cuts.iter_mut().zip(loops_around(body.op(guest.op))).for_each(|(cut, op)| cut.op = op.id());
            if !guest.is_store && !host.is_store {
                adjust(&mut part, guest);
            }
            if let Some(at) = part.cuts.iter().position(|cut| body.op(cut.op).attr("slice_fusion_barrier").is_some()) {
                part.keep_whole_from(at);
            }
            parts.push(part);
        }
        Slice::around(body, &parts).filter(|slice| slice.seems_valid(body))
    }

    /// Whether anything but the affine accesses in this block may get at a memref.
    fn escapes(&self, memref: ValueId) -> bool {
        let memref = self.body().value(memref);
        let block = self.body().block(self.block);
        let is_affine = |op| Access::of(op).is_some() || [&Prefetch, &DmaStart, &DmaWait].iter().any(|def| op.is(def));
        Origin::of(memref) != Origin::Allocation(memref)
            || memref.users().any(|user| match user.ancestors().find(|op| op.parent_region() == block.region()) {
                Some(holder) => holder.block() == Some(block) && !is_affine(user),
                None => true,
            })
    }

    fn fuse_producer(&mut self, guest: NodeId, host: NodeId, plan: &Plan) {
        let [producer, consumer] = [guest, host].map(|id| self.graph[id].op);
        insert_slice(&mut self.rewriter, producer, &plan.slice, Position::Start, &[]);
        if plan.before != consumer {
            self.rewriter.move_op(consumer, Position::Before(plan.before));
        }
        for edge in self.graph[guest].inputs.clone() {
            self.graph.add_edge(edge.node, host, edge.value);
        }
        for edge in self.graph[guest].outputs.clone() {
            if edge.node == host {
                self.graph.remove_edge(guest, host, edge.value);
            } else if plan.removes_producer {
                self.graph.add_edge(host, edge.node, edge.value);
            }
        }
        if plan.removes_producer {
            self.graph.remove_node(guest);
            self.rewriter.erase_op(producer);
        }
        for &memref in plan.private.iter().rev() {
            let is_relayed = plan.relayed.contains(&memref);
            // The node does not know of the slice's stores yet.
            let is_only_source = plan.removes_producer || self.graph[host].writes(memref);
            let made = self
                .privatize(Fused { nest: host, host: plan.slice.host, producer, is_relayed, is_only_source }, memref);
            for edge in self.graph[host].inputs.clone().into_iter().filter(|edge| edge.value == memref) {
                self.graph.remove_edge(edge.node, host, memref);
            }
            if let Some(buffer) = made {
                let alloc = self.rewriter.value(buffer).defining_op().expect("it was just allocated");
                let node = self.graph.add_node(alloc, &self.sites);
                self.graph.add_edge(node, host, buffer);
                self.counts[1] += 1;
            }
        }
        self.note_fused(host);
    }

    pub(super) fn note_fused(&mut self, host: NodeId) {
        self.graph[host].refresh(&self.rewriter, &self.sites);
        self.refused.clear();
        self.counts[0] += 1;
    }
}

pub(super) const NO_SLICE: &str =
    "the iterations that go with one of the other nest do not form a box within the loop bounds";

fn parent(body: &Body, site: &Site) -> Option<OpId> {
    body.op(site.op).parent_op().map(|op| op.id())
}
