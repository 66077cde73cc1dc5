//! Whether a slot can be promoted, and which blocks then need an argument for its content.

use passlab_dialects::slots::{PromotableAccess, PromotableAllocation, SlotAccess};
use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, BlockId, Body, Dominance, Op, OpId, Region, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each block, the blocks where its dominance ends: those that it does not strictly dominate, but one of whose
/// predecessors it dominates.
pub struct Frontiers(Vec<Vec<BlockId>>);

impl Frontiers {
    pub fn new(body: &Body, dominance: &Dominance) -> Self {
        let mut frontiers = vec![Vec::new(); body.block_capacity()];
        let holders = body.root().walk().filter(|op| op.has_inline_regions());
        for join in holders.flat_map(Op::regions).flat_map(Region::blocks) {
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
        Self(frontiers)
    }
}

pub struct Plan {
    pub allocation: OpId,
    pub interface: &'static PromotableAllocation,
    pub content: Type,
    /// The accesses of each block that has any, in order.
    pub accesses: Vec<(BlockId, Vec<(OpId, SlotAccess)>)>,
    /// The blocks where different contents meet, and one of them may still be loaded.
    pub merge_points: Vec<BlockId>,
}

impl Plan {
    pub fn new(allocation: Op<'_>, frontiers: &Frontiers) -> Option<Self> {
        let interface = allocation.interface::<PromotableAllocation>()?;
        let (content, pointer) = ((interface.content)(allocation)?, allocation.result(0));
        let region = allocation.parent_region().filter(|region| region.has_ssa_dominance() && !pointer.is_unused())?;

        let (mut accesses, mut places) = (Vec::new(), FxHashMap::default());
        for user in pointer.users() {
            let access = (user.interface::<PromotableAccess>()?.access)(user, pointer, content)?;
            let block = user.block().filter(|block| block.region() == Some(region))?.id();
            let place = *places.entry(block).or_insert_with(|| {
                accesses.push((block, Vec::new()));
                accesses.len() - 1
            });
            accesses[place].1.push((user.id(), access));
        }
        let body = allocation.body();
        for (_, ops) in &mut accesses {
            let is_before = |left: OpId, right: OpId| body.op(left).is_before(body.op(right));
            ops.sort_unstable_by(|&(left, _), &(right, _)| is_before(right, left).cmp(&is_before(left, right)));
        }

        let mut plan = Self { allocation: allocation.id(), interface, content, accesses, merge_points: Vec::new() };
        if region.has_several_blocks() {
            plan.find_merge_points(body, frontiers);
        }
        let mut edges = plan.merge_points.iter().flat_map(|&block| body.block(block).uses());
        edges.all(|edge| edge.op.interface::<Branch>().is_some()).then_some(plan)
    }

    /// The iterated frontier of the blocks that store, as far as the content is live.
    fn find_merge_points(&mut self, body: &Body, frontiers: &Frontiers) {
        let stores = self.accesses.iter().filter(|(_, ops)| ops.iter().any(|&(_, access)| access != SlotAccess::Load));
        let mut defining: Vec<_> = stores.map(|&(block, _)| block).collect();
        let mut live = self.live_on_entry(body, &defining.iter().copied().collect());
        while let Some(block) = defining.pop() {
            for &join in frontiers.0[block.index()].iter().filter(|join| live.remove(join)) {
                self.merge_points.push(join);
                defining.push(join);
            }
        }
    }

    fn live_on_entry(&self, body: &Body, defining: &FxHashSet<BlockId>) -> FxHashSet<BlockId> {
        let loading = self.accesses.iter().filter(|(_, ops)| ops[0].1 == SlotAccess::Load);
        let (mut pending, mut live) = (loading.map(|&(block, _)| block).collect::<Vec<_>>(), FxHashSet::default());
        while let Some(block) = pending.pop() {
            if live.insert(block) {
                pending.extend(body.block(block).predecessors().map(Block::id).filter(|from| !defining.contains(from)));
            }
        }
        live
    }
}
