//! Dominance and post-dominance among the blocks, ops and values of one body.

use crate::{Block, BlockId, Body, Op, Region, Value};

/// The dominator trees of every region of a body. It stays true for as long as no block or edge changes.
pub struct Dominance {
    is_post: bool,
    /// By block. Empty where no region has a second block.
    nodes: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    parent: Option<BlockId>,
    children: Vec<BlockId>,
    /// The numbers of the block's subtree in a walk of the tree. Empty if the block is unreachable.
    subtree: std::ops::Range<u32>,
}

impl Dominance {
    pub fn new(body: &Body) -> Self {
        Self::compute(body, false)
    }

    /// The relation of the reversed graph: "dominates" then reads "post-dominates".
    pub fn post(body: &Body) -> Self {
        Self::compute(body, true)
    }

    fn compute(body: &Body, is_post: bool) -> Self {
        let mut dominance = Self { is_post, nodes: Vec::new() };
        let mut numbers = Vec::new();
        for region in body.all_regions() {
            if region.has_several_blocks() {
                dominance.nodes.resize_with(body.block_capacity(), Node::default);
                numbers.resize(body.block_capacity(), 0);
                dominance.add_tree(&Search::new(region, is_post, &mut numbers));
            }
        }
        dominance
    }

    fn add_tree(&mut self, search: &Search) {
        let dominators = search.immediate_dominators();
        let mut sizes = vec![1; dominators.len()];
        (1..dominators.len()).rev().for_each(|number| sizes[dominators[number]] += sizes[number]);
        let mut next_free = vec![1; dominators.len()];
        for (number, &block) in (1..).zip(&search.blocks) {
            let dominator = dominators[number];
            let start = next_free[dominators[number]];
            next_free[dominator] += sizes[number];
            next_free[number] = start + 1;
            let parent = dominator.checked_sub(1).map(|index| search.blocks[index]);
            self.nodes[block.index()] = Node { parent, children: Vec::new(), subtree: start..start + sizes[number] };
            if let Some(parent) = parent {
                self.nodes[parent.index()].children.push(block);
            }
        }
    }

    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        self.nodes.get(block.index())?.parent
    }

    /// The blocks that this one immediately dominates.
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        self.nodes.get(block.index()).map_or(&[], |node| &node.children)
    }

    /// The numbers that a block and those which it dominates have in a walk of the tree, or none if it is unreachable.
    pub fn subtree(&self, block: BlockId) -> std::ops::Range<u32> {
        self.nodes.get(block.index()).map_or(0..0, |node| node.subtree.clone())
    }

    pub fn is_reachable(&self, block: Block<'_>) -> bool {
        block.is_entry() || self.nodes.get(block.id().index()).is_some_and(|node| !node.subtree.is_empty())
    }

    /// Whether `a` is `b`, or dominates it or the block around it. Every block dominates an unreachable one.
    pub fn block_dominates(&self, a: Block<'_>, b: Block<'_>) -> bool {
        let mut around = std::iter::successors(Some(b), |block| block.parent_op()?.block());
        let Some(b) = around.find(|block| block.region() == a.region()) else { return false };
        let subtree = |block: Block<'_>| self.subtree(block.id());
        a == b || subtree(b).is_empty() || subtree(a).contains(&subtree(b).start)
    }

    /// Whether `a` runs before `b` on every path to it, or holds it.
    pub fn properly_dominates(&self, a: Op<'_>, b: Op<'_>) -> bool {
        (a != b && a.is_ancestor_of(b)) || self.precedes(a, b)
    }

    pub fn dominates(&self, a: Op<'_>, b: Op<'_>) -> bool {
        a == b || self.properly_dominates(a, b)
    }

    /// Whether `user` may have `value` as an operand.
    #[inline]
    pub fn is_available_at(&self, value: Value<'_>, user: Op<'_>) -> bool {
        match value.defining_op() {
            Some(definition) => self.precedes(definition, user),
            None => value.argument_of().zip(user.block()).is_some_and(|(a, b)| a == b || self.block_dominates(a, b)),
        }
    }

    #[inline]
    fn precedes(&self, a: Op<'_>, b: Op<'_>) -> bool {
        let is_plain = !self.is_post && a.block().is_some() && a.block() == b.block() && a.is_before(b);
        is_plain || self.precedes_elsewhere(a, b)
    }

    fn precedes_elsewhere(&self, a: Op<'_>, b: Op<'_>) -> bool {
        let Some(block) = a.block() else { return false };
        let in_order = |b: Op<'_>| if self.is_post { b.is_before(a) } else { a.is_before(b) };
        let Some(b) = b.ancestors().find(|op| op.parent_region() == block.region()) else { return false };
        match b.block() {
            Some(other) if other != block => self.block_dominates(block, other),
            _ => in_order(b) || block.region().is_some_and(|region| !region.has_ssa_dominance()),
        }
    }
}

/// A depth-first search of a region's graph. Blocks count from 1 in preorder; 0 is a root above all entries.
struct Search {
    blocks: Vec<BlockId>,
    parents: Vec<usize>,
    predecessors: Vec<Vec<usize>>,
}

impl Search {
    fn new(region: Region<'_>, is_reversed: bool, numbers: &mut [usize]) -> Self {
        let mut search = Self { blocks: Vec::new(), parents: vec![0], predecessors: vec![Vec::new()] };
        if !is_reversed {
            region.entry().into_iter().for_each(|entry| search.visit(entry, false, numbers));
            return search;
        }
        let blocks: Vec<_> = region.blocks().collect();
        let exits = blocks.iter().filter(|block| block.successors().next().is_none());
        // A loop that never ends has no exit, so its last block stands for one.
        for &exit in exits.chain(blocks.iter().rev()) {
            if numbers[exit.id().index()] == 0 {
                search.visit(exit, true, numbers);
            }
        }
        search
    }

    fn visit(&mut self, entry: Block<'_>, is_reversed: bool, numbers: &mut [usize]) {
        let mut stack = vec![(entry, 0)];
        while let Some((block, from)) = stack.pop() {
            let number = &mut numbers[block.id().index()];
            if *number != 0 {
                self.predecessors[*number].push(from);
                continue;
            }
            *number = self.parents.len();
            self.blocks.push(block.id());
            self.parents.push(from);
            self.predecessors.push(vec![from]);
            let next: Vec<_> = if is_reversed { block.predecessors().collect() } else { block.successors().collect() };
            let inside = next.into_iter().rev().filter(|next| next.region() == entry.region());
            stack.extend(inside.map(|next| (next, *number)));
        }
    }

    /// Semi-NCA: semidominators with path compression, then each nearest common ancestor.
    fn immediate_dominators(&self) -> Vec<usize> {
        let count = self.parents.len();
        let mut ancestors = self.parents.clone();
        let mut path = Vec::new();
        let (mut semi, mut least): (Vec<_>, Vec<_>) = ((0..count).collect(), (0..count).collect());
        for number in (1..count).rev() {
            for &predecessor in &self.predecessors[number] {
                let mut top = predecessor;
                while top > number && ancestors[top] > number {
                    path.push(top);
                    top = ancestors[top];
                }
                while let Some(below) = path.pop() {
                    (ancestors[below], least[below]) = (ancestors[top], least[below].min(least[top]));
                    top = below;
                }
                semi[number] = semi[number].min(least[predecessor]);
            }
            least[number] = semi[number];
        }
        let mut dominators = self.parents.clone();
        for number in 1..count {
            while dominators[number] > semi[number] {
                dominators[number] = dominators[dominators[number]];
            }
        }
        dominators
    }
}
