//! Replacing a slot's accesses by the values that reach them.

use passlab_interfaces::slots::{Access, erase_allocation};
use passlab_ir::{BlockId, Body, Dominance, Position, Rewriter, Use, ValueId};
use passlab_rewrite::extend_edges;
use rustc_hash::FxHashMap;

use super::plan::{Accessor, Plan};

pub fn promote(body: &mut Body, dominance: &Dominance, plan: &Plan) {
    let mut rewriter = Rewriter::new(body);
    let home = rewriter.op(plan.allocation).block().expect("a promotable allocation is in a block").id();
    rewriter.locate_at(plan.allocation).go_to(Position::Start(home));
    let initial = (plan.slots.initial_value)(&mut rewriter, plan.content);
    let announce = |rewriter: &mut Rewriter<'_>, content| {
        plan.markers.iter().for_each(|&(marker, slots)| (slots.announce)(rewriter, marker, content));
    };

    let location = rewriter.location();
    let mut arguments = FxHashMap::default();
    for &block in &plan.merge_points {
        let argument = rewriter.silently().add_argument(block, plan.content, location);
        announce(rewriter.go_to(Position::Start(block)), argument);
        arguments.insert(block, argument);
    }
    let blocks = plan.accesses.iter().map(|&(block, _)| block).chain(plan.merge_points.iter().copied());
    let definers = nearest_dominators(dominance, blocks);
    let mut contents = Contents { dominance, initial, definers, exits: arguments.clone(), arguments };
    for (block, accessors) in &plan.accesses {
        let mut content = contents.on_entry(*block);
        let is_reachable = dominance.is_reachable(rewriter.block(*block));
        for &Accessor { op, access, slots } in accessors {
            let after = (slots.promote)(rewriter.at(op), op, access, content);
            if access != Access::Load {
                announce(&mut rewriter, after);
            }
            // Unreachable code need not define a value ahead of its uses, so it cannot pass one on.
            content = if is_reachable { after } else { initial };
        }
        contents.exits.insert(*block, content);
    }
    pass_contents(rewriter.silently(), plan, &contents);

    erase_allocation(&mut rewriter, plan.allocation, &plan.markers);
    if let Some(unused) = body.value(initial).defining_op().filter(|op| op.is_unused()) {
        body.erase_op(unused.id());
    }
}

/// Gives each edge into a merge point what the slot holds there.
fn pass_contents(body: &mut Body, plan: &Plan, contents: &Contents<'_>) {
    let edges = plan.merge_points.iter().flat_map(|&block| body.block(block).uses());
    let addition =
        |edge: Use<'_>| Some(((edge.op.id(), edge.index), [contents.on_exit(edge.op.block()?.id())][..].into()));
    let additions: Vec<_> = edges.filter_map(addition).collect();
    extend_edges(body, &additions);
}

/// What the slot holds at the ends of each block whose dominators have been promoted.
struct Contents<'a> {
    dominance: &'a Dominance,
    initial: ValueId,
    arguments: FxHashMap<BlockId, ValueId>,
    /// Has the merge points and the promoted blocks.
    exits: FxHashMap<BlockId, ValueId>,
    /// The [`nearest_dominators`] among the merge points and the blocks with accesses.
    definers: Vec<(u32, Option<BlockId>)>,
}

impl Contents<'_> {
    fn on_entry(&self, block: BlockId) -> ValueId {
        match (self.arguments.get(&block), self.dominance.immediate_dominator(block)) {
            (Some(&argument), _) => argument,
            (None, Some(above)) => self.on_exit(above),
            (None, None) => self.initial,
        }
    }

    fn on_exit(&self, block: BlockId) -> ValueId {
        let definer = || {
            let number = self.dominance.subtree(block).next()?;
            self.definers[..self.definers.partition_point(|&(from, _)| from <= number)].last()?.1
        };
        self.exits.get(&block).or_else(|| self.exits.get(&definer()?)).copied().unwrap_or(self.initial)
    }
}

/// For each stretch of a walk of the dominator tree, its first number and the nearest of `blocks` that dominates it.
fn nearest_dominators(dominance: &Dominance, blocks: impl Iterator<Item = BlockId>) -> Vec<(u32, Option<BlockId>)> {
    let mut subtrees: Vec<_> = blocks.map(|block| (dominance.subtree(block), Some(block))).collect();
    subtrees.retain(|(numbers, _)| !numbers.is_empty());
    subtrees.sort_unstable_by_key(|(numbers, _)| numbers.start);
    subtrees.push((u32::MAX..u32::MAX, None));
    let mut stretches = Vec::new();
    let mut open = Vec::<(u32, Option<BlockId>)>::new();
    for (numbers, block) in subtrees {
        while let Some((end, _)) = open.pop_if(|(end, _)| *end <= numbers.start) {
            stretches.push((end, open.last().and_then(|&(_, outer)| outer)));
        }
        stretches.push((numbers.start, block));
        open.push((numbers.end, block));
    }
    stretches
}
