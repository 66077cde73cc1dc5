//! Simplifying `cf.br`, and skipping blocks that do nothing but jump.

use passlab_ir::{Block, Body, Op, OpId, OrDecline, Position, Rewriter, Value};

use super::{Br, Target, branch};

/// How far a chain of jumps is followed for each branch to it. A longer chain is shortened, once for all of them.
const SHORT_CHAIN: usize = 64;

/// A block of more ops than this is not moved once for each block that it is merged into or split from.
pub const LONG_BLOCK: usize = 128;

/// The jump that is the only way into a block from another.
fn only_jump_into(block: Block<'_>) -> Option<Op<'_>> {
    block.single_predecessor().filter(|&from| from != block)?.last_op().filter(|last| last.is(&Br))
}

/// A block that only this jump reaches becomes the end of the jump's own block.
pub fn merge_only_successor(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let successor = rewriter.op(op).successor(0);
    let mut jumps = vec![only_jump_into(successor).or_decline("the successor has other predecessors")?.id()];
    if successor.ops().nth(LONG_BLOCK).is_some() {
        let earlier = |jump: &Op<'_>| Some(only_jump_into(jump.block()?)?.id()).filter(|&found| found != op);
        jumps = std::iter::successors(Some(op), |&jump| earlier(&rewriter.op(jump))).collect();
    }
    for jump in jumps.into_iter().rev() {
        let block = rewriter.resolve(Position::Before(jump)).0;
        let target = target_of(rewriter.op(jump));
        if target.block != block {
            rewriter.erase_op(jump);
            rewriter.inline_block(target.block, Position::End(block), &target.arguments);
        }
    }
    Some(())
}

pub fn skip_forwarding_block(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut target = target_of(rewriter.op(op));
    skip_forwarder(rewriter, &mut target)
        .then(|| replace_by_jump(rewriter, op, &target))
        .or_decline("the successor does more than jump on")
}

pub fn replace_by_jump(rewriter: &mut Rewriter<'_>, op: OpId, target: &Target) {
    branch(rewriter, target);
    rewriter.erase_op(op);
}

fn target_of(jump: Op<'_>) -> Target {
    Target::new(jump.successor(0).id(), &jump.operands().ids())
}

/// The jump of a block that holds nothing else, and whose arguments only that jump uses.
fn forwarding_jump(block: Block<'_>) -> Option<Br<'_>> {
    let jump = block.only_op()?.cast::<Br>()?;
    block.arguments().flat_map(Value::users).all(|user| user == jump.op).then_some(jump)
}

/// If the target only jumps on, makes it the target of that jump, unless the jumps go round for ever.
pub fn skip_forwarder(rewriter: &mut Rewriter<'_>, target: &mut Target) -> bool {
    let Some(chain) = forwarding_chain(rewriter.block(target.block)) else { return false };
    if chain.len() > SHORT_CHAIN {
        for &jump in chain.iter().rev().skip(1) {
            let next = one_further(rewriter, &target_of(rewriter.op(jump)));
            rewriter.modify(jump, |body| {
                body.set_successor(jump, 0, next.block);
                body.set_operands(jump, &next.arguments);
            });
        }
    }
    *target = one_further(rewriter, target);
    true
}

/// The jumps of the forwarding blocks from this one on, if there are any and they lead into no ring of jumps.
fn forwarding_chain(first: Block<'_>) -> Option<Vec<OpId>> {
    let mut chain = vec![forwarding_jump(first)?.id()];
    let mut block = first.last_op()?.successor(0);
    // The mark moves at each power of two, so a ring comes back to it within twice its length.
    let mut mark = first;
    let mut steps = 1_usize;
    while let Some(jump) = block.last_op().and_then(Op::cast::<Br>) {
        if block == mark {
            return None;
        }
        if chain.len() == steps && forwarding_jump(block).is_some() {
            chain.push(jump.id());
        } else if steps > chain.len() + SHORT_CHAIN {
            break;
        }
        if steps.is_power_of_two() {
            mark = block;
        }
        (block, steps) = (jump.dest(), steps + 1);
    }
    Some(chain)
}

fn one_further(body: &Body, target: &Target) -> Target {
    let block = body.block(target.block);
    let jump = block.last_op().expect("a forwarding block has its jump");
    let passed = |value: Value<'_>| {
        if value.argument_of() == Some(block) { target.arguments[value.index()] } else { value.id() }
    };
    Target { block: jump.successor(0).id(), arguments: jump.operands().map(passed).collect() }
}
