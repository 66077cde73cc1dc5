//! Simplifying `cf.cond_br` and `cf.assert`.

use passlab_ir::{Block, Op, OpId, OrDecline, Pattern, Rewriter, require};

use super::jump::{replace_by_jump, skip_forwarder};
use super::{CondBr, Target, branch_if};
use crate::arith;
use crate::ub;
use crate::uses::{set_uses, uses_in_block};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("SimplifyConstCondBranchPred", constant_condition),
    Pattern::new("SimplifyPassThroughCondBranch", skip_forwarding_blocks),
    Pattern::new("SimplifyCondBranchIdenticalSuccessors", same_successors),
    Pattern::new("SimplifyCondBranchFromCondBranchOnSameCondition", decided_by_predecessor),
    Pattern::new("CondBranchTruthPropagation", propagate_condition),
    Pattern::new("DropUnreachableCondBranch", avoid_unreachable),
];

pub fn erase_true_assertion(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rewriter.op(op).operand(0).constant()?.as_bool()?.then(|| rewriter.erase_op(op))
}

fn target(op: Op<'_>, condition: bool) -> Target {
    let side = usize::from(!condition);
    Target::new(op.successor(side).id(), &op.operand_group(side + 1).ids())
}

fn take(rewriter: &mut Rewriter<'_>, op: OpId, condition: bool) -> Option<()> {
    replace_by_jump(rewriter, op, &target(rewriter.op(op), condition));
    Some(())
}

fn constant_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    take(rewriter, op, rewriter.op(op).operand(0).constant()?.as_bool()?)
}

fn skip_forwarding_blocks(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let [mut then, mut otherwise] = [true, false].map(|side| target(rewriter.op(op), side));
    (skip_forwarder(rewriter, &mut then) | skip_forwarder(rewriter, &mut otherwise))
        .then(|| {
            let new = branch_if(rewriter, rewriter.op(op).operand(0).id(), &then, &otherwise);
            let weights = rewriter.op(op).attr("branch_weights");
            rewriter.silently().set_attr(new, &CondBr::key().branch_weights(), weights);
            rewriter.erase_op(op);
        })
        .or_decline("neither successor only jumps on")
}

/// Both ways lead to one block: select the arguments, unless that would add work to a block that others reach too.
fn same_successors(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let branch = rewriter.view::<CondBr>(op);
    require!(branch.true_dest() == branch.false_dest(), "the two destinations differ");
    let [mut then, otherwise] = [true, false].map(|side| target(branch.op, side));
    let condition = branch.condition().id();
    if then != otherwise && branch.true_dest().uses().any(|edge| edge.op != branch.op) {
        return None;
    }
    for (value, &other) in then.arguments.iter_mut().zip(&otherwise.arguments).filter(|(a, b)| a != b) {
        *value = arith::select(rewriter, condition, *value, other);
    }
    replace_by_jump(rewriter, op, &then);
    Some(())
}

fn decided_by_predecessor(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let branch = rewriter.view::<CondBr>(op);
    let block = branch.block()?;
    let earlier = block
        .single_predecessor()
        .and_then(|earlier| earlier.last_op()?.cast::<CondBr>())
        .or_decline("no single conditional branch leads to its block")?;
    require!(earlier.condition() == branch.condition(), "the earlier branch has another condition");
    take(rewriter, op, earlier.true_dest() == block)
}

/// In a block that only one side of the branch reaches, the condition is a constant.
fn propagate_condition(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut changed = None;
    for (side, truth) in [true, false].into_iter().enumerate() {
        let condition = rewriter.op(op).operand(0);
        let block = rewriter.op(op).successor(side);
        let uses = block.single_predecessor().map(|_| uses_in_block(condition, block)).unwrap_or_default();
        if !uses.is_empty() {
            let constant = arith::bool_constant(rewriter, truth);
            set_uses(rewriter, &uses, constant);
            changed = Some(());
        }
    }
    changed.or_decline("no block that only this branch leads to uses the condition")
}

fn avoid_unreachable(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let is_unreachable = |block: Block<'_>| block.only_op().is_some_and(|only| only.is(&ub::Unreachable));
    let avoided =
        rewriter.op(op).successors().position(is_unreachable).or_decline("neither successor is unreachable")?;
    take(rewriter, op, avoided == 1)
}
