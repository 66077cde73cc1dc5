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
    let mut contents = Contents { dominance, initial, exits: arguments.clone(), arguments };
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
    pass_contents(rewriter.silently(), plan, &mut contents);

    erase_allocation(&mut rewriter, plan.allocation, &plan.markers);
    if let Some(unused) = body.value(initial).defining_op().filter(|op| op.is_unused()) {
        body.erase_op(unused.id());
    }
}

/// Gives each edge into a merge point what the slot holds there.
fn pass_contents(body: &mut Body, plan: &Plan, contents: &mut Contents<'_>) {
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
    /// Has the merge points and the promoted blocks, and remembers the others as they are asked for.
    exits: FxHashMap<BlockId, ValueId>,
}

impl Contents<'_> {
    fn on_entry(&mut self, block: BlockId) -> ValueId {
        match (self.arguments.get(&block), self.dominance.immediate_dominator(block)) {
            (Some(&argument), _) => argument,
            (None, Some(above)) => self.on_exit(above),
            (None, None) => self.initial,
        }
    }

    fn on_exit(&mut self, block: BlockId) -> ValueId {
        let dominators = || std::iter::successors(Some(block), |&block| self.dominance.immediate_dominator(block));
        let passed: Vec<_> = dominators().take_while(|block| !self.exits.contains_key(block)).collect();
        let content = dominators().nth(passed.len()).map_or(self.initial, |definer| self.exits[&definer]);
        self.exits.extend(passed.into_iter().map(|block| (block, content)));
        content
    }
}
