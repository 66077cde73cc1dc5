//! The blocks of a function as LLVM has them.
//!
//! A `phi` has one value for each predecessor. So where a terminator goes to a block with arguments twice, the later edge
//! gets a block of its own, at the end of the function, that only passes the values on.

use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, Op, Region, Values};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Edge<'a> {
    pub source: usize,
    pub branch: Op<'a>,
    /// Absent if the source passes on its own arguments.
    pub operands: Option<Values<'a>>,
}

pub struct Node<'a> {
    /// For a node that passes values on, the block that gets them.
    pub block: Block<'a>,
    /// The terminator that it was added for, and the node that it leads to.
    pub forwards_to: Option<(Op<'a>, usize)>,
    pub successors: Vec<usize>,
    /// In the order of the text.
    pub edges: Vec<Edge<'a>>,
    /// In the order of [`Graph::order`], once for each edge.
    pub predecessors: Vec<usize>,
}

pub struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Each node after those that dominate it.
    pub order: Vec<usize>,
}

impl<'a> Node<'a> {
    fn new(block: Block<'a>) -> Self {
        Self { block, forwards_to: None, successors: Vec::new(), edges: Vec::new(), predecessors: Vec::new() }
    }
}

impl<'a> Graph<'a> {
    pub fn of(region: Region<'a>) -> Self {
        let mut nodes: Vec<_> = region.blocks().map(Node::new).collect();
        let indices: FxHashMap<_, _> = region.blocks().map(Block::id).zip(0..).collect();
        let mut detours = Vec::new();
        for (source, branch) in region.blocks().enumerate().filter_map(|(index, block)| Some((index, block.last_op()?)))
        {
            let mut seen = FxHashSet::default();
            for (position, block) in branch.successors().enumerate() {
                let mut target = indices[&block.id()];
                if !seen.insert(target) && !block.arguments().is_empty() {
                    nodes.push(Node {
                        forwards_to: Some((branch, target)),
                        successors: vec![target],
                        ..Node::new(block)
                    });
                    detours.push((target, Edge { source: nodes.len() - 1, branch, operands: None }));
                    target = nodes.len() - 1;
                }
                let operands = branch.interface::<Branch>().map(|model| model.operands_for(branch, position));
                nodes[source].successors.push(target);
                nodes[target].edges.push(Edge {
                    source,
                    branch,
                    operands: operands.or(Some(branch.operands().slice(0..0))),
                });
            }
        }
        detours.into_iter().for_each(|(target, edge)| nodes[target].edges.push(edge));
        let order = dominators_first(&nodes);
        for &source in &order {
            for target in nodes[source].successors.clone() {
                nodes[target].predecessors.push(source);
            }
        }
        Self { nodes, order }
    }
}

/// The reverse post-order from the entry, and then from each node that is still left.
fn dominators_first(nodes: &[Node<'_>]) -> Vec<usize> {
    let mut is_seen = vec![false; nodes.len()];
    let mut order = Vec::new();
    for root in 0..nodes.len() {
        if std::mem::replace(&mut is_seen[root], true) {
            continue;
        }
        let first = order.len();
        let mut stack = vec![(root, nodes[root].successors.iter())];
        while let Some((node, successors)) = stack.last_mut() {
            match successors.find(|&&next| !std::mem::replace(&mut is_seen[next], true)) {
                Some(&next) => stack.push((next, nodes[next].successors.iter())),
                None => {
                    order.push(*node);
                    stack.pop();
                }
            }
        }
        order[first..].reverse();
    }
    order
}
