//! Fusing a nest into an independent one that loads the same memref.

use passlab_ir::{Body, OpId, OrDecline, Position, ValueId, require};
use rustc_hash::FxHashSet;

use super::Fuser;
use super::graph::{Edge, NodeId};
use super::insert::insert_slice;
use super::producer::NO_SLICE;
use super::safety::Fusion;
use super::slice::Slice;
use crate::affine::{Access, For};
use crate::passes::affine::analysis::{Runs, Site, common_loops, distinct, loops_around, touches};
use crate::passes::counted::Counted;
use crate::passes::reduction::Reduction;

struct Plan {
    slice: Slice,
    /// The op that the fused nest goes ahead of.
    before: OpId,
    /// The sibling's loops whose carried values the host's loop takes over.
    reductions: Vec<OpId>,
}

impl Fuser<'_> {
    pub(super) fn fuse_siblings(&mut self, host: NodeId) {
        let mut tried = FxHashSet::from_iter([host]);
        while let Some((guest, memref)) = self.next_sibling(host, &tried) {
            tried.insert(guest);
            let op = self.graph[guest].op;
            if let Some(plan) = self.attempt("fuse with sibling", op, |it| it.plan_sibling(guest, host, memref)) {
                self.fuse_sibling(guest, host, &plan);
            }
        }
    }

    /// A nest that loads an argument of the block that the host loads too, or else something from the same source.
    fn next_sibling(&self, host: NodeId, tried: &FxHashSet<NodeId>) -> Option<(NodeId, ValueId)> {
        let (body, graph) = (self.body(), &self.graph);
        let block = body.block(self.block);
        let is_loaded = |memref: ValueId| graph[host].loads_of(memref).next().is_some();
        let by_argument = block.arguments().filter(|argument| is_loaded(argument.id())).flat_map(|argument| {
            let loads = argument.users().filter(|&user| Access::of(user).is_some_and(|access| !access.is_store));
            loads.filter_map(move |load| Some((graph.nest_around(block, load)?, argument.id())))
        });
        let is_source = |edge: &&Edge| {
            let is_maker = body.value(edge.value).defining_op() == Some(self.op(edge.node));
            is_loaded(edge.value) && (is_maker || graph[edge.node].writes(edge.value))
        };
        let by_source = graph[host].inputs.iter().filter(is_source).flat_map(|input| {
            let outputs = graph[input.node].outputs.iter().filter(move |output| output.value == input.value);
            outputs.filter(|output| self.op(output.node).is(&For)).map(|output| (output.node, output.value))
        });
        let mut seen = FxHashSet::default();
        let mut candidates =
            by_argument.chain(by_source).filter(|found| !tried.contains(&found.0) && seen.insert(*found));
        candidates.find(|&(guest, memref)| {
            let node = &graph[guest];
            let first = node.stores().next().map(|site| site.memref);
            let updates = |memref| node.loads_of(memref).next().is_some() && graph.has_writer_before(guest, memref);
            node.loads_of(memref).count() == 1
                && node.stores().all(|site| Some(site.memref) == first)
                && !first.is_some_and(updates)
                && !graph.has_path(body, guest, host)
                && !graph.has_path(body, host, guest)
        })
    }

    fn plan_sibling(&self, guest: NodeId, host: NodeId, memref: ValueId) -> Option<Plan> {
        let (body, graph) = (self.body(), &self.graph);
        let (early, late) = if self.op(guest).is_before(self.op(host)) { (guest, host) } else { (host, guest) };
        require!(self.op(guest).is_unused(), "the sibling's results are used");
        let before = graph.meeting_point(body, early, late);
        let before = before.or_decline("an op between the two nests depends on the first, and the second on it")?;
        self.can_meet(early, late)?;
        let load = *graph[guest].loads_of(memref).next()?;
        let deepest = common_loops(graph[host].loads_of(memref).map(|site| body.op(site.op))).len();
        let depths = loops_around(self.op(host)).len() + 1..=deepest;
        let keep_order = |slice: &mut Slice, load: Site| self.keep_sequential_loops(slice, load);
        let slices: Vec<_> =
            depths.filter_map(|depth| self.slice_at(&[load], &graph[host].sites, depth, &keep_order)).collect();
        require!(!slices.is_empty(), NO_SLICE);
        let slice = self.choose(guest, host, &[load], &slices)?;
        require!(slice.seems_complete(body), "the other nest does not run for all of this one's iterations");
        let is_innermost = slice.hosts(body).len() == deepest && slice.is_point(body);
        let loops = slice.cuts.iter().map(|cut| cut.op);
        let reductions: Vec<_> = loops.filter(|&op| is_innermost && self.is_parallel_reduction(body, op)).collect();
        Fusion::new(self, guest, host, &slice).check_sibling(body.op(before), &reductions)?;
        Some(Plan { slice, before, reductions })
    }

    /// Leaves whole the first loop whose iterations must keep their order, and those inside it. A reduction that runs in
    /// step with the host is an exception.
    fn keep_sequential_loops(&self, slice: &mut Slice, load: Site) {
        let body = self.body();
        let loops = loops_around(body.op(load.op));
        let in_step = || slice.hosts(body).len() >= loops.len() && slice.is_point(body) && slice.seems_complete(body);
        let is_sequential = |op: &For<'_>| match op.results().is_empty() {
            true => !self.is_parallel(*op),
            false => !(self.is_parallel_reduction(body, op.id()) && in_step()),
        };
        if let Some(at) = loops.iter().position(is_sequential) {
            slice.keep_whole_from(at);
        }
    }

    fn is_parallel_reduction(&self, body: &Body, op: OpId) -> bool {
        let op = body.view::<For>(op);
        !op.results().is_empty() && Reduction::all_of(Counted { op: *op }).is_some() && self.is_parallel(op)
    }

    /// Whether a loop only has affine accesses, which no iteration shares with another under one name.
    fn is_parallel(&self, op: For<'_>) -> bool {
        let mut touches = touches(*op);
        touches.retain(|touch| Access::of(touch.op).is_none() || !touch.is_private_to(*op));
        let Some(sites) = touches.iter().map(|touch| self.sites.get(touch.op)).collect::<Option<Vec<_>>>() else {
            return false;
        };
        self.sites.carried(op.body(), &distinct(&sites), Runs::CarriedBy(loops_around(*op).len())).is_none()
    }

    fn fuse_sibling(&mut self, guest: NodeId, host: NodeId, plan: &Plan) {
        let [sibling, mut nest] = [guest, host].map(|id| self.graph[id].op);
        let is_earlier = self.op(guest).is_before(self.op(host));
        let end = plan.slice.place(self.body()).id();
        let position = |block| if is_earlier { Position::Start(block) } else { Position::Before(end) };
        if plan.before != nest {
            self.rewriter.move_op(nest, Position::Before(plan.before));
        }
        let place = insert_slice(&mut self.rewriter, sibling, &plan.slice, position, &plan.reductions);
        if nest == plan.slice.host {
            nest = place;
            self.graph.set_op(host, nest);
        }
        for edge in self.graph[guest].inputs.clone() {
            self.graph.add_edge(edge.node, host, edge.value);
        }
        for edge in self.graph[guest].outputs.clone() {
            self.graph.add_edge(host, edge.node, edge.value);
        }
        self.graph.remove_node(guest);
        self.rewriter.erase_op(sibling);
        if !plan.reductions.is_empty() {
            self.sites.forget(self.rewriter.op(nest));
        }
        self.note_fused(host);
    }
}
