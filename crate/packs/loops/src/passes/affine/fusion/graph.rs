//! The ops of one block, and the memrefs and values through which they depend on each other.
//!
//! The graph tells memrefs apart by name, as mlir-opt's does, and so decides which fusions are tried. Whether one is
//! safe does not rest on it.

use passlab_ir::interfaces::RegionBranch;
use passlab_ir::{Block, Body, EffectKind, Op, OpId, Traits, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::affine::For;
use crate::passes::affine::analysis::{Runs, Site, Sites, analysis_scope, distinct, loops_around};

pub type NodeId = usize;

pub struct Node {
    pub op: OpId,
    /// The affine accesses in it.
    pub sites: Vec<Site>,
    /// The memrefs that its other ops use, and whether they are known to write or free them.
    others: Vec<(ValueId, bool)>,
    pub inputs: Vec<Edge>,
    pub outputs: Vec<Edge>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    /// The node at the other end.
    pub node: NodeId,
    pub value: ValueId,
}

impl Node {
    pub fn loads(&self) -> impl Iterator<Item = &Site> + Clone {
        self.sites.iter().filter(|site| !site.is_store)
    }

    pub fn stores(&self) -> impl Iterator<Item = &Site> + Clone {
        self.sites.iter().filter(|site| site.is_store)
    }

    pub fn loads_of(&self, memref: ValueId) -> impl Iterator<Item = &Site> + Clone {
        self.loads().filter(move |site| site.memref == memref)
    }

    pub fn writes(&self, memref: ValueId) -> bool {
        self.stores().any(|site| site.memref == memref) || self.others.contains(&(memref, true))
    }

    /// Takes in the accesses that the op has now.
    pub fn refresh(&mut self, body: &Body, sites: &Sites) {
        self.sites.clear();
        self.others.clear();
        for op in body.op(self.op).walk() {
            if let Some(site) = sites.get(op) {
                self.sites.push(site);
            } else if let Some(effects) = op.effects() {
                let used = effects.iter().filter(|effect| effect.kind != EffectKind::Allocate);
                let used = used.filter_map(|effect| Some((effect.on?, effect.kind != EffectKind::Read)));
                self.others
                    .extend(used.filter(|(on, _)| on.ty().is_ranked_memref()).map(|(on, writes)| (on.id(), writes)));
            } else if !op.has(Traits::RECURSIVE_EFFECTS) {
                self.others.extend(op.operands().filter(|it| it.ty().is_ranked_memref()).map(|it| (it.id(), false)));
            }
        }
    }
}

/// How one node uses one memref.
struct Usage {
    node: NodeId,
    is_loop: bool,
    writes: bool,
    has_other_use: bool,
    sites: Vec<Site>,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Option<Node>>,
    node_of: FxHashMap<OpId, NodeId>,
    edges: FxHashSet<(NodeId, NodeId, ValueId)>,
    /// Each value that has had an edge.
    pub values: FxHashSet<ValueId>,
    most_nodes: usize,
}

impl Graph {
    /// `None` if the block holds an op with regions that nothing is known about.
    pub fn of(block: Block<'_>, sites: &Sites) -> Option<Self> {
        let body = block.body();
        let mut graph = Self::default();
        for op in block.ops() {
            let is_opaque = op.regions().len() > 0 && op.interface::<RegionBranch>().is_none();
            if op.is(&For) || sites.get(op).is_some() || !op.is_unused() || (!is_opaque && !op.is_effect_free()) {
                graph.add_node(op, sites);
            } else if is_opaque {
                return None;
            }
        }
        for id in graph.visiting_order().into_iter().rev() {
            if graph[id].stores().next().is_none() {
                for used in
                    body.op(graph[id].op).results().flat_map(|result| result.users().map(move |user| (result, user)))
                {
                    if let Some(nest) = graph.nest_around(block, used.1) {
                        graph.add_edge(id, nest, used.0.id());
                    }
                }
            }
        }
        let depth = block.first_op().map_or(0, |op| loops_around(op).len());
        for (memref, usages) in graph.usages(body) {
            for (at, early) in usages.iter().enumerate() {
                for late in usages[at + 1..].iter().filter(|late| early.writes || late.writes) {
                    let is_exact = [early, late].iter().all(|usage| usage.is_loop && !usage.has_other_use);
                    let meets =
                        |&a: &Site| late.sites.iter().any(|&b| sites.conflict(body, [a, b], Runs::Together(depth)));
                    if !is_exact || early.sites.iter().any(meets) {
                        graph.add_edge(early.node, late.node, memref);
                    }
                }
            }
        }
        Some(graph)
    }

    fn usages(&self, body: &Body) -> Vec<(ValueId, Vec<Usage>)> {
        let mut positions = FxHashMap::default();
        let mut all: Vec<(ValueId, Vec<Usage>)> = Vec::new();
        for (id, node) in self.nodes.iter().flatten().enumerate() {
            let affine = distinct(&node.sites).into_iter().map(|site| (site.memref, site.is_store, Some(site)));
            for (memref, writes, site) in
                affine.chain(node.others.iter().map(|&(memref, writes)| (memref, writes, None)))
            {
                let position = *positions.entry(memref).or_insert(all.len());
                if position == all.len() {
                    all.push((memref, Vec::new()));
                }
                let usages = &mut all[position].1;
                let mut usage = usages.pop_if(|usage| usage.node == id).unwrap_or_else(|| {
                    let is_loop = body.op(node.op).is(&For);
                    Usage { node: id, is_loop, writes: false, has_other_use: false, sites: Vec::new() }
                });
                usage.writes |= writes;
                usage.has_other_use |=
                    site.is_none_or(|site| analysis_scope(body.op(site.op)) != analysis_scope(body.op(node.op)));
                usage.sites.extend(site);
                usages.push(usage);
            }
        }
        all
    }

    /// The node of the loop in `block` that has `op` in its body.
    pub fn nest_around(&self, block: Block<'_>, op: Op<'_>) -> Option<NodeId> {
        let nest = loops_around(op).into_iter().find(|outer| outer.block().map(Block::id) == Some(block.id()))?;
        self.node_of.get(&nest.id()).copied()
    }

    /// The nodes in the order in which mlir-opt fuses into them, which shows in the result: backward through a hash
    /// table that is at most three quarters full, where a node's slot is 37 times its number.
    pub fn visiting_order(&self) -> Vec<NodeId> {
        let slots = (self.most_nodes * 4 / 3 + 1).next_power_of_two().max(64);
        let mut ids: Vec<_> = (0..self.nodes.len()).filter(|&id| self.has(id)).collect();
        ids.sort_by_key(|id| std::cmp::Reverse(id.wrapping_mul(37) % slots));
        ids
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.nodes[id].is_some()
    }

    pub fn add_node(&mut self, op: Op<'_>, sites: &Sites) -> NodeId {
        let mut node =
            Node { op: op.id(), sites: Vec::new(), others: Vec::new(), inputs: Vec::new(), outputs: Vec::new() };
        node.refresh(op.body(), sites);
        self.node_of.insert(op.id(), self.nodes.len());
        self.nodes.push(Some(node));
        self.most_nodes = self.most_nodes.max(self.node_of.len());
        self.nodes.len() - 1
    }

    /// Has a node stand for another op.
    pub fn set_op(&mut self, id: NodeId, op: OpId) {
        let old = std::mem::replace(&mut self[id].op, op);
        self.node_of.remove(&old);
        self.node_of.insert(op, id);
    }

    pub fn remove_node(&mut self, id: NodeId) {
        for edge in std::mem::take(&mut self[id].inputs) {
            self.remove_edge(edge.node, id, edge.value);
        }
        for edge in std::mem::take(&mut self[id].outputs) {
            self.remove_edge(id, edge.node, edge.value);
        }
        let op = self[id].op;
        self.node_of.remove(&op);
        self.nodes[id] = None;
    }

    pub fn add_edge(&mut self, from: NodeId, to: NodeId, value: ValueId) {
        if from != to && self.edges.insert((from, to, value)) {
            self[from].outputs.push(Edge { node: to, value });
            self[to].inputs.push(Edge { node: from, value });
            self.values.insert(value);
        }
    }

    pub fn remove_edge(&mut self, from: NodeId, to: NodeId, value: ValueId) {
        let remove = |edges: &mut Vec<Edge>, node| {
            if let Some(at) = edges.iter().rposition(|&edge| edge == Edge { node, value }) {
                edges.remove(at);
            }
        };
        if self.edges.remove(&(from, to, value)) {
            remove(&mut self[from].outputs, to);
            remove(&mut self[to].inputs, from);
        }
    }

    /// Whether a node that writes the memref comes before this one and has an edge to it on the memref.
    pub fn has_writer_before(&self, id: NodeId, memref: ValueId) -> bool {
        self[id].inputs.iter().any(|edge| edge.value == memref && self[edge.node].writes(memref))
    }

    pub fn has_path(&self, body: &Body, from: NodeId, to: NodeId) -> bool {
        let end = body.op(self[to].op);
        let mut pending = vec![from];
        let mut seen = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if id == to || self[id].outputs.iter().any(|edge| edge.node == to) {
                return true;
            }
            let next = self[id].outputs.iter().map(|edge| edge.node);
            pending.extend(next.filter(|&next| !end.is_before(body.op(self[next].op)) && seen.insert(next)));
        }
        false
    }

    /// The op ahead of which the fusion of two nests can stand: after what `late` needs, and before what needs `early`.
    pub fn meeting_point(&self, body: &Body, early: NodeId, late: NodeId) -> Option<OpId> {
        let op_of = |edge: &Edge| body.op(self[edge.node].op);
        let (first, last) = (body.op(self[early].op), body.op(self[late].op));
        let is_between = |op: &Op<'_>| first.is_before(*op) && op.is_before(last);
        let mut values = self[late].inputs.iter().filter(|edge| !body.value(edge.value).ty().is_ranked_memref());
        if values.any(|edge| !op_of(edge).is_before(first) && self.has_path(body, early, edge.node)) {
            return None;
        }
        let users = self[early].outputs.iter().map(op_of).filter(is_between);
        let Some(user) = users.reduce(|a, b| if b.is_before(a) { b } else { a }) else { return Some(last.id()) };
        self[late].inputs.iter().map(op_of).filter(is_between).all(|needed| needed.is_before(user)).then(|| user.id())
    }
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.nodes[id].as_ref().expect("the node is in the graph")
    }
}

impl std::ops::IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes[id].as_mut().expect("the node is in the graph")
    }
}
