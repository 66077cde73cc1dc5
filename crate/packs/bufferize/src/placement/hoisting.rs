//! Moving allocations to blocks that dominate them.

use passlab_core::memref::{Alloc, Alloca};
use passlab_core::scf::{Forall, Parallel};
use passlab_ir::{Block, Body, Dominance, EffectKind, Op, OpId, Position, RuleKind, Value};
use passlab_loops::affine;

use super::{freeing_ops, has_known_control_flow, is_loop};
use crate::departures::{HOIST_FREED, HOIST_FROM_PARALLEL};
use crate::flow::{Flow, has_effect_on};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The nearest block that dominates all aliases and their uses, without leaving a loop.
    CommonDominator,
    /// Outside each sequential loop that no alias leaves.
    OutsideLoops,
}

pub fn hoist(body: &mut Body, goal: Goal) {
    let flow = Flow::of(body);
    let dominance = Dominance::new(body);
    let is_freed_once_at_most =
        |op: &Op<'_>| op.users().filter(|&user| has_effect_on(user, EffectKind::Free, op.result(0))).nth(1).is_none();
    let on_heap = body.root().walk().filter(|op| op.is(&Alloc)).filter(is_freed_once_at_most);
    let on_stack = body.root().walk().filter(|op| op.is(&Alloca) && goal == Goal::OutsideLoops);
    for op in on_heap.chain(on_stack).map(Op::id).collect::<Vec<_>>() {
        if let Some(next) = destination(body.op(op), goal, &flow, &dominance) {
            body.begin_rule(RuleKind::Step, "hoist allocation", op);
            body.place_op(op, Position::Before(next));
        }
    }
}

/// The block that most closely dominates this one: in its region, or else around that.
fn block_above<'a>(block: Block<'a>, dominance: &Dominance) -> Option<Block<'a>> {
    match block.is_entry() {
        true => block.parent_op()?.block(),
        false => Some(block.body().block(dominance.immediate_dominator(block.id())?)),
    }
}

/// The op that the allocation goes in front of, if it moves.
fn destination(op: Op<'_>, goal: Goal, flow: &Flow, dominance: &Dominance) -> Option<OpId> {
    let body = op.body();
    let home = op.block()?;
    let aliases = flow.aliases(op.result(0).id());
    let mut common = home;
    for alias in aliases.iter().map(|&alias| body.value(alias)) {
        for block in alias.users().filter_map(Op::block).chain(alias.parent_block()) {
            while !dominance.block_dominates(common, block) {
                common = block_above(common, dominance)?;
            }
        }
    }

    let mut placement = home;
    let mut current = home;
    while !op.operands().any(|size| Value::parent_block(size) == Some(current))
        && (goal == Goal::OutsideLoops || current != common)
    {
        if !current.is_entry() {
            current = block_above(current, dominance)?;
            placement = if goal == Goal::CommonDominator { current } else { placement };
            continue;
        }
        let Some(holder) = current.parent_op() else { break };
        let Some(outer) = holder.block() else { break };
        let may_leave = match goal {
            Goal::CommonDominator => !is_loop(holder),
            Goal::OutsideLoops => is_sequential_loop(holder) && !dominance.block_dominates(common, outer),
        };
        if !may_leave || !has_known_control_flow(holder) {
            break;
        }
        if is_loop(holder) && !freeing_ops(body, &aliases).is_empty() {
            op.depart(&HOIST_FREED);
            break;
        }
        if holder.is(&affine::Parallel) {
            op.depart(&HOIST_FROM_PARALLEL);
            break;
        }
        current = outer;
        placement = outer;
    }
    (placement != home).then(|| placement.ancestor_of(op).or(placement.last_op()).map(Op::id))?
}

fn is_sequential_loop(op: Op<'_>) -> bool {
    is_loop(op) && !op.is(&Parallel) && !op.is(&Forall)
}
