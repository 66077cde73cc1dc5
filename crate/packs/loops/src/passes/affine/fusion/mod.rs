//! `affine-loop-fusion`.
//!
//! A fusion copies a slice of one nest, the guest, into a loop of another, the host. The guest is a producer of what
//! the host loads, or a sibling that loads the same memref. Which nests are tried, at what depth, and what is worth
//! it follows mlir-opt. Each fusion that is chosen so must then pass [`safety`], which does not trust those choices.

mod cost;
mod graph;
mod insert;
mod private;
mod producer;
mod safety;
mod sibling;
mod sink;
mod slice;

use std::cell::{Cell, LazyCell};

use passlab_core::bodies::for_each_body;
use passlab_core::memref;
use passlab_interfaces::alias::Aliases;
use passlab_ir::{BlockId, Body, Op, OpId, OrDecline, Rewriter, RuleKind, ValueId, require};
use passlab_pass::{Pass, PassContext, PassResult, SharedAnalysis, option_enum, pass};
use rustc_hash::FxHashSet;

use self::graph::{Graph, NodeId};
use self::slice::Slice;
use super::analysis::{Obstacle, Site, Sites, note_refusal, survey_calls};
use crate::affine::{Access, For, If};
use crate::passes::functions::FunctionAliases;

option_enum! {
    /// Which nests are fused.
    pub enum Mode {
        Greedy = "greedy",
        Producer = "producer",
        Sibling = "sibling",
    }
}

pass! {
    /// Fuses affine loop nests with those that produce what they load, or that load the same memref.
    pub struct AffineLoopFusion: "affine-loop-fusion" {
        /// The share of extra work that repeating a producer's iterations may add.
        compute_tolerance: f64 = f64::from(0.3_f32),
        /// The memory space of the private buffers that are small enough.
        fast_mem_space: u32 = 0,
        /// The size, in KiB, up to which a private buffer goes to the fast memory space.
        local_buf_threshold: u64 = 0,
        /// Fuse as deep as is legal, whatever work that adds.
        maximal: bool = false,
        /// Fuse producers, siblings, or both.
        mode: Mode = Mode::Greedy,
    }
    counters: [
        ("num-fused", "Number of loop nests fused into another"),
        ("num-private", "Number of private buffers made"),
    ],
}

impl Pass for AffineLoopFusion {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let functions = FunctionAliases::of(cx);
        let fast_space = cx.pass().options().is_given("fast-mem-space").then_some(self.fast_mem_space);
        let [fused, private] = for_each_body(cx, &|body| {
            let blocks = body.root().walk_post_order().filter(|op| !op.is_stub()).flat_map(Op::regions);
            let blocks = blocks.flat_map(|region| region.blocks());
            let blocks = blocks.filter(|block| block.ops().filter(|op| op.is(&For)).nth(1).is_some());
            let mut counts = [0, 0];
            for block in blocks.map(|block| block.id()).collect::<Vec<_>>() {
                let sites = Sites::default();
                let Some(graph) = Graph::of(body.block(block), &sites) else { continue };
                let fuser = Fuser {
                    options: self,
                    fast_space,
                    functions: &functions,
                    rewriter: Rewriter::new(body),
                    block,
                    sites,
                    graph,
                    refused: FxHashSet::default(),
                    obstacle: Cell::default(),
                    to_free: Vec::new(),
                    counts,
                };
                counts = fuser.run();
            }
            counts
        });
        cx.count("num-fused", fused);
        cx.count("num-private", private);
        Ok(())
    }
}

/// The fusion of the nests in one block.
struct Fuser<'a> {
    options: &'a AffineLoopFusion,
    fast_space: Option<u32>,
    functions: &'a FunctionAliases,
    rewriter: Rewriter<'a>,
    block: BlockId,
    sites: Sites,
    graph: Graph,
    /// The producers and consumers that did not fuse since the last change.
    refused: FxHashSet<(NodeId, NodeId)>,
    /// The dependence that has stopped the plan that was last tried.
    obstacle: Cell<Option<Obstacle>>,
    /// The private buffers that stand for memory which did not leak.
    to_free: Vec<ValueId>,
    /// The nests fused, and the private buffers made.
    counts: [usize; 2],
}

impl Fuser<'_> {
    fn run(mut self) -> [usize; 2] {
        let mode = self.options.mode;
        if mode == Mode::Greedy {
            self.for_each_nest(&|fuser, host| fuser.fuse_producers(host, 1));
        }
        if mode != Mode::Producer {
            self.for_each_nest(&Self::fuse_siblings);
        }
        if mode != Mode::Sibling {
            self.for_each_nest(&|fuser, host| fuser.fuse_producers(host, usize::MAX));
        }
        let makers = self.graph.values.iter().filter_map(|&value| self.body().value(value).defining_op());
        let unused = makers.filter(|op| !op.is_erased() && op.is(&memref::Alloc) && op.is_unused());
        let mut unused: Vec<_> = unused.map(Op::id).collect();
        unused.sort_by_key(|op| op.index());
        for op in unused {
            self.rewriter.silently().begin_rule(RuleKind::Step, "erase unused buffer", op);
            self.rewriter.erase_op(op);
        }
        self.free_private_buffers();
        self.counts
    }

    fn for_each_nest(&mut self, fuse_into: &dyn Fn(&mut Self, NodeId)) {
        for id in self.graph.visiting_order() {
            if self.graph.has(id) && self.op(id).is(&For) {
                fuse_into(self, id);
            }
        }
    }

    fn body(&self) -> &Body {
        &self.rewriter
    }

    fn op(&self, id: NodeId) -> Op<'_> {
        self.body().op(self.graph[id].op)
    }

    /// They hold until the next change.
    fn aliases(&self) -> Aliases {
        self.functions.in_body(self.body())
    }

    /// Checks what must hold of two nests at any depth: no affine access between them has to both follow the one and
    /// precede the other, and they have no conditions.
    fn can_meet(&self, early: NodeId, late: NodeId) -> Option<()> {
        let [first, last] = [early, late].map(|id| self.op(id));
        let between = std::iter::successors(first.next(), |op| op.next()).take_while(|&op| op != last);
        let touches =
            |id: NodeId| -> FxHashSet<_> { self.graph[id].sites.iter().map(|it| (it.memref, it.is_store)).collect() };
        let [before, after] = [early, late].map(touches);
        let clashes = |inner: Op<'_>, touched: &FxHashSet<_>| {
            Access::of(inner).is_some_and(|access| {
                let memref = access.memref().id();
                touched.contains(&(memref, true)) || (access.is_store && touched.contains(&(memref, false)))
            })
        };
        let feeds = |inner: Op<'_>| {
            Access::of(inner).is_none() && inner.users().any(|user| user != last && last.is_ancestor_of(user))
        };
        let mut followers = between.skip_while(|op| !op.walk().any(|inner| clashes(inner, &before))).flat_map(Op::walk);
        require!(
            !followers.any(|inner| clashes(inner, &after) || feeds(inner)),
            "an op between the two nests has to follow the first and precede the second"
        );
        require!(
            ![first, last].into_iter().flat_map(Op::walk).any(|op| op.is(&If)),
            "one of the nests has an affine.if"
        );
        Some(())
    }

    /// The slice to fuse, of those at the legal depths. `shared` are the guest's accesses that the fusion is for.
    fn choose(&self, guest: NodeId, host: NodeId, shared: &[Site], slices: &[Slice]) -> Option<Slice> {
        let body = self.body();
        let nodes = [&self.graph[guest], &self.graph[host]];
        let deepest = slices.last()?;
        let recurs = LazyCell::new(|| cost::has_recurrence(body, &self.sites, nodes[0]));
        let extra = |slice: &Slice| cost::extra_work(body, nodes[0], nodes[1], slice);
        if self.options.maximal {
            let is_free = extra(deepest).is_some_and(|extra| extra <= 0.0);
            require!(is_free || !*recurs, "iterations that depend on each other in a circle would be repeated");
            return Some(deepest.clone());
        }
        let is_within = |extra: f64| extra <= self.options.compute_tolerance && (extra <= 0.0 || !*recurs);
        let accepts = |slice: &Slice| extra(slice).is_some_and(is_within);
        let best = match shared {
            [site] => cost::most_profitable(&self.sites, nodes, site.access(body), slices, &accepts),
            _ => Some(deepest).filter(|slice| accepts(slice)),
        };
        let why = match extra(deepest) {
            _ if best.is_some() => "",
            None => "a loop has no constant length, so the cost is not known",
            Some(extra) if extra > self.options.compute_tolerance => {
                "it would add more work than compute-tolerance allows"
            }
            Some(extra) if !is_within(extra) => "iterations that depend on each other in a circle would be repeated",
            Some(_) => "the memory that the nests touch has no constant size, or would not shrink",
        };
        best.cloned().or_decline(why)
    }

    /// Tries a rule on a nest. If the plan declines, the page shows its reason there.
    fn attempt<T>(&mut self, rule: &'static str, op: OpId, plan: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        self.rewriter.silently().begin_rule(RuleKind::Step, rule, op);
        let plan = plan(self);
        match self.obstacle.take() {
            _ if plan.is_some() => {}
            Some(obstacle) => {
                obstacle.report(self.rewriter.silently(), rule, op, "This dependence keeps the nest from being fused.")
            }
            None => note_refusal(self.rewriter.silently(), rule, op),
        }
        plan
    }
}
