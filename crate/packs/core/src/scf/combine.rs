//! Making one `scf.if` of two.

use passlab_ir::{Block, Op, OpId, OpState, OrDecline, Position, RegionId, Rewriter, Value, ValueIds, require};

use super::conditional::{negated, replace_yield};
use super::{If, build_if, build_yield, end_of};
use crate::arith;
use crate::region_branch::rebuild;
use crate::uses::{set_uses, uses_in_region};

/// What a block yields. A missing block yields nothing.
fn yielded(block: Option<Block<'_>>) -> ValueIds {
    block.and_then(Block::last_op).map(|last| last.operands().ids()).unwrap_or_default()
}

/// Two in a row, on the same condition or on opposite ones.
pub fn adjacent(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let next = rewriter.view::<If>(op);
    let previous = next.previous().and_then(Op::cast::<If>).or_decline("it does not follow an 'scf.if'")?;
    let first = previous.condition();
    let second = next.condition();
    let is_opposite = negated(first) == Some(second) || negated(second) == Some(first);
    require!(first == second || is_opposite, "the two conditions are neither the same nor opposite");
    // The regions of `next` that run when the first condition is true, and false.
    let regions = [is_opposite, !is_opposite].map(|side| next.region(side.into()).id());
    let (previous, mut state) = (previous.id(), OpState::like(previous.op));
    let split = state.result_types.len();
    state.result_types.extend(next.results().map(Value::ty));
    (state.location, state.attributes) = (next.location(), Vec::new());

    for index in 0..split {
        for (side, &region) in regions.iter().enumerate() {
            let earlier = rewriter.op(previous);
            let known = end_of(earlier.region(side)).operand(index).id();
            let uses = uses_in_region(earlier.result(index), rewriter.region(region));
            set_uses(rewriter, &uses, known);
        }
    }
    let combined = rebuild(rewriter, previous, state);
    rewriter.silently().place_op(combined, Position::Before(op));
    for (side, region) in regions.into_iter().enumerate() {
        append(rewriter, rewriter.op(combined).region(side).id(), region);
    }
    let results = rewriter.op(combined).results().ids();
    rewriter.replace_op(previous, &results[..split]);
    rewriter.replace_op(op, &results[split..]);
    Some(())
}

/// Moves the ops of `source` to the end of `region`, which then yields what both did.
fn append(rewriter: &mut Rewriter<'_>, region: RegionId, source: RegionId) {
    let (block, tail) = match (rewriter.region(region).entry(), rewriter.region(source).entry()) {
        (Some(block), Some(tail)) => (block, tail),
        _ => return rewriter.inline_region(source, region, None),
    };
    let values = [yielded(Some(block)), yielded(Some(tail))].concat();
    let block = block.id();
    let tail = tail.id();
    let ends = [region, source].map(|one| end_of(rewriter.region(one)).id());
    rewriter.inline_block(tail, Position::End(block), &[]);
    build_yield(rewriter.locate_at(ends[1]), block, &values);
    ends.into_iter().for_each(|end| rewriter.erase_op(end));
}

/// One that holds nothing but another, where neither has anything to do otherwise: test both conditions at once.
pub fn nested(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<If>(op);
    let inner = outer.then_block().first_op()?.cast::<If>().or_decline("its region does not start with an 'scf.if'")?;
    let has_idle_else = |one: If<'_>| one.else_block().is_none_or(|block| block.only_op().is_some());
    require!(
        inner.next() == outer.then_block().last_op() && has_idle_else(outer) && has_idle_else(inner),
        "one of the two ops does more than hold the other"
    );

    let mut then = ValueIds::new();
    let otherwise = yielded(outer.else_block());
    let mut selected = Vec::new();
    for (index, value) in end_of(outer.then_region()).operands().enumerate() {
        if value.defining_op() == Some(inner.op) {
            // The new `else` stands for both of the old ones, so they must agree.
            require!(
                end_of(inner.else_region()).operand(value.index()).id() == otherwise[index],
                "the two else regions yield different values"
            );
            then.push(end_of(inner.then_region()).operand(value.index()).id());
        } else {
            then.push(value.id());
            selected.push(index);
        }
    }

    let first = outer.condition().id();
    let second = inner.condition().id();
    let types = outer.results().types();
    let work = inner.then_block().id();
    let end = end_of(inner.then_region()).id();
    let both = arith::binary(rewriter, &arith::AndI, first, second);
    let (new, then_block, else_block) = build_if(rewriter, both, &types, !types.is_empty());
    let mut results = rewriter.op(new).results().ids();
    for index in selected {
        results[index] = arith::select(rewriter.at(new), first, then[index], otherwise[index]);
    }
    rewriter.inline_block(work, Position::End(then_block), &[]);
    replace_yield(rewriter, end, &then);
    if let Some(block) = else_block {
        build_yield(rewriter.locate_at(op), block, &otherwise);
    }
    rewriter.replace_op(op, &results);
    Some(())
}
