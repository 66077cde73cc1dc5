//! Whether a slot can be promoted, and which blocks then need an argument for its content.

use passlab_interfaces::slots::{Access, Slots, Users};
use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, BlockId, Body, Departure, Dominance, Op, OpId, Region, Type};
use rustc_hash::FxHashSet;

static PARTIAL_STORE: Departure = Departure {
    name: "partial-store",
    reference: "mlir-opt takes a store to part of a slot to need no earlier content, and so loses the other bytes at a join",
};

/// What promotion needs to know of a body's dominator trees, for each block.
pub struct Tree {
    /// The blocks where its dominance ends: it dominates a predecessor of each, but not strictly the block itself.
    frontiers: Vec<Vec<BlockId>>,
    /// A number that no other block of its region has, and that is higher than those of its dominators.
    ranks: Vec<usize>,
}

impl Tree {
    pub fn new(body: &Body, dominance: &Dominance) -> Self {
        let mut frontiers = vec![Vec::new(); body.block_capacity()];
        let regions: Vec<_> = body.root().walk().filter(|op| op.has_inline_regions()).flat_map(Op::regions).collect();
        let mut ranks = vec![0; body.block_capacity()];
        for &region in &regions {
            let unreachable = region.blocks().filter(|&block| !dominance.is_reachable(block));
            for (rank, block) in region.post_order().into_iter().rev().chain(unreachable).enumerate() {
                ranks[block.id().index()] = rank;
            }
        }
        for join in regions.into_iter().flat_map(Region::blocks) {
            let above = dominance.immediate_dominator(join.id());
            for predecessor in join.predecessors().filter(|&predecessor| dominance.is_reachable(predecessor)) {
                let mut next = Some(predecessor.id());
                while let Some(block) = next.filter(|_| next != above)
                    && frontiers[block.index()].last() != Some(&join.id())
                {
                    frontiers[block.index()].push(join.id());
                    next = dominance.immediate_dominator(block);
                }
            }
        }
        Self { frontiers, ranks }
    }
}

pub struct Plan {
    pub allocation: OpId,
    pub slots: &'static Slots,
    pub content: Type,
    /// The accesses of each block that has any, in order. A block comes after those that dominate it.
    pub accesses: Vec<(BlockId, Vec<Accessor>)>,
    pub markers: Vec<(OpId, &'static Slots)>,
    /// The blocks where different contents meet, and one of them may still be loaded.
    pub merge_points: Vec<BlockId>,
}

#[derive(Clone, Copy)]
pub struct Accessor {
    pub op: OpId,
    pub access: Access,
    pub slots: &'static Slots,
}

impl Plan {
    pub fn new(allocation: Op<'_>, tree: &Tree) -> Option<Self> {
        let slots = Slots::of(allocation)?;
        let body = allocation.body();
        let content = (slots.content)(allocation)?;
        let pointer = allocation.result(0);
        let region = allocation.parent_region().filter(|region| region.has_ssa_dominance())?;
        let Users { accesses: users, markers } = Users::of(allocation, &|_, _| false)?;

        let placed = users.into_iter().map(|(user, slots)| {
            let block = user.block().filter(|block| block.region() == Some(region))?.id();
            Some((block, Accessor { op: user.id(), access: (slots.access)(user, pointer, content)?, slots }))
        });
        let mut placed: Vec<_> = placed.collect::<Option<_>>()?;
        placed.sort_unstable_by(|(left_block, left), (right_block, right)| {
            let left = body.op(left.op);
            let right = body.op(right.op);
            let by_block = tree.ranks[left_block.index()].cmp(&tree.ranks[right_block.index()]);
            by_block.then_with(|| right.is_before(left).cmp(&left.is_before(right)))
        });
        let by_block = placed.chunk_by(|left, right| left.0 == right.0);
        let accesses = by_block.map(|run| (run[0].0, run.iter().map(|&(_, accessor)| accessor).collect())).collect();

        let mut plan =
            Self { allocation: allocation.id(), slots, content, accesses, markers, merge_points: Vec::new() };
        if region.has_several_blocks() {
            plan.merge_points = plan.find_merge_points(body, tree, |access| access != Access::Store);
            let has_updates = placed.iter().any(|(_, accessor)| accessor.access == Access::Update);
            if has_updates && plan.find_merge_points(body, tree, |access| access == Access::Load) != plan.merge_points {
                allocation.depart(&PARTIAL_STORE);
            }
        }
        let mut edges = plan.merge_points.iter().flat_map(|&block| body.block(block).uses());
        edges.all(|edge| edge.op.interface::<Branch>().is_some()).then_some(plan)
    }

    /// The iterated frontier of the blocks that store, as far as the content is live.
    fn find_merge_points(&self, body: &Body, tree: &Tree, reads: fn(Access) -> bool) -> Vec<BlockId> {
        let mut merge_points = Vec::new();
        let stores = self.accesses.iter().filter(|(_, ops)| ops.iter().any(|op| op.access != Access::Load));
        let mut defining: Vec<_> = stores.map(|&(block, _)| block).collect();
        let mut live = self.live_on_entry(body, &defining.iter().copied().collect(), reads);
        while let Some(block) = defining.pop() {
            for &join in tree.frontiers[block.index()].iter().filter(|join| live.remove(join)) {
                merge_points.push(join);
                defining.push(join);
            }
        }
        merge_points
    }

    fn live_on_entry(
        &self,
        body: &Body,
        defining: &FxHashSet<BlockId>,
        reads: fn(Access) -> bool,
    ) -> FxHashSet<BlockId> {
        let loading = self.accesses.iter().filter(|(_, ops)| reads(ops[0].access));
        let mut pending = loading.map(|&(block, _)| block).collect::<Vec<_>>();
        let mut live = FxHashSet::default();
        while let Some(block) = pending.pop() {
            if live.insert(block) {
                pending.extend(body.block(block).predecessors().map(Block::id).filter(|from| !defining.contains(from)));
            }
        }
        live
    }
}
