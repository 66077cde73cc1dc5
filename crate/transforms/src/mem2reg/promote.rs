//! Replacing a slot's loads by the values that reach them.

use passlab_dialects::slots::SlotAccess;
use passlab_ir::interfaces::Branch;
use passlab_ir::{BlockId, Body, Dominance, Position, Rewriter, ValueId};
use rustc_hash::FxHashMap;

use super::plan::Plan;

pub fn promote(body: &mut Body, dominance: &Dominance, plan: &Plan) {
    let mut rewriter = Rewriter::new(body);
    let home = rewriter.op(plan.allocation).block().expect("a promotable allocation is in a block").id();
    rewriter.locate_at(plan.allocation).go_to(Position::Start(home));
    let initial = (plan.interface.initial_value)(&mut rewriter, plan.content);

    let mut contents = Contents::new(body, dominance, plan, initial);
    for &block in &plan.merge_points {
        let edges: Vec<_> = body.block(block).uses().map(|edge| (edge.op.id(), edge.index)).collect();
        for (id, successor) in edges {
            let op = body.op(id);
            let Some((branch, from)) = op.interface::<Branch>().zip(op.block()) else { continue };
            let mut operands = branch.operands_for(op, successor).ids();
            operands.push(if dominance.is_reachable(from) { contents.on_exit(from.id()) } else { initial });
            (branch.set_forwarded)(body, id, successor, &operands);
        }
    }
    replace_loads(body, plan, &mut contents);

    plan.accesses.iter().flat_map(|(_, ops)| ops).for_each(|&(op, _)| body.erase_op(op));
    if let Some(unused) = body.value(initial).defining_op().filter(|op| op.is_unused()) {
        body.erase_op(unused.id());
    }
    body.erase_op(plan.allocation);
}

fn replace_loads(body: &mut Body, plan: &Plan, contents: &mut Contents<'_>) {
    let (mut loaded, mut replacements) = (Vec::new(), FxHashMap::default());
    for (block, ops) in &plan.accesses {
        let (mut stored, is_reachable) = (None, contents.dominance.is_reachable(body.block(*block)));
        for &(op, access) in ops {
            if let SlotAccess::Store(value) = access {
                stored = Some(value);
                continue;
            }
            let result = body.op(op).result(0).id();
            let content =
                if is_reachable { stored.unwrap_or_else(|| contents.on_entry(*block)) } else { contents.initial };
            loaded.push(result);
            replacements.insert(result, content);
        }
    }
    // What was stored may itself have been loaded from the slot.
    for result in loaded {
        let chain: Vec<_> = std::iter::successors(Some(result), |value| replacements.get(value).copied()).collect();
        let Some((&origin, copies)) = chain.split_last() else { continue };
        replacements.extend(copies.iter().map(|&copy| (copy, origin)));
        body.replace_all_uses(result, origin);
    }
}

/// What the slot holds at the ends of each reachable block.
struct Contents<'a> {
    dominance: &'a Dominance,
    initial: ValueId,
    arguments: FxHashMap<BlockId, ValueId>,
    /// Starts with the blocks that define the content, and remembers the others as they are asked for.
    exits: FxHashMap<BlockId, ValueId>,
}

impl<'a> Contents<'a> {
    /// Gives each merge point its argument.
    fn new(body: &mut Body, dominance: &'a Dominance, plan: &Plan, initial: ValueId) -> Self {
        let location = body.op(plan.allocation).location();
        let add_argument = |&block: &BlockId| (block, body.add_argument(block, plan.content, location));
        let arguments: FxHashMap<_, _> = plan.merge_points.iter().map(add_argument).collect();
        let mut exits = arguments.clone();
        for (block, ops) in &plan.accesses {
            exits.extend(ops.iter().rev().find_map(|&(_, access)| match access {
                SlotAccess::Store(value) => Some((*block, value)),
                SlotAccess::Load => None,
            }));
        }
        Self { dominance, initial, arguments, exits }
    }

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
