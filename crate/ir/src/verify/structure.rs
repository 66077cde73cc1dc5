//! The rules of blocks and regions: terminators, isolation and dominance.

use super::Verified;
use crate::{Block, Diagnostic, Dominance, Location, MAX_NESTING, Op, Region, Traits, Value, ensure};

pub(super) fn check_terminator_is_last(op: Op<'_>) -> Verified {
    ensure!(op, !op.has(Traits::TERMINATOR) || op.next().is_none(), "must be the last operation in the parent block");
    Ok(())
}

pub(super) fn check_regions(op: Op<'_>, depth: usize) -> Verified {
    if depth > MAX_NESTING {
        let message = format_args!("nesting is too deep: regions may nest at most {MAX_NESTING} levels");
        return Err(Diagnostic::error(op.location(), message));
    }
    for (index, region) in op.regions().enumerate() {
        let holds = !op.has(Traits::GRAPH_REGIONS) || !region.has_several_blocks();
        ensure!(op, holds, "expects graph region #{index} to have 0 or 1 blocks");
        if region.entry().is_some_and(|entry| entry.uses().next().is_some()) {
            return Err(Diagnostic::error(op.location(), "entry block of region may not have predecessors"));
        }
    }
    Ok(())
}

fn needs_terminator(block: Block<'_>) -> bool {
    // The custom syntax of a foreign op may leave its terminators out.
    block.parent_op().is_some_and(|op| {
        let has_several = block.region().is_some_and(Region::has_several_blocks);
        !op.def().is_foreign() && (has_several || !op.might_have(Traits::NO_TERMINATOR))
    })
}

pub(super) fn check_block_on_entry(block: Block<'_>) -> Verified {
    if block.first_op().is_none() && needs_terminator(block) {
        let location = block.parent_op().map_or(Location::UNKNOWN, Op::location);
        return Err(Diagnostic::error(location, "empty block: expect at least a terminator"));
    }
    let has_branches = !block.body().successors.links.is_empty();
    match block.ops_before_terminator().take_while(|_| has_branches).find(|op| op.successors().len() > 0) {
        Some(op) => Err(op.plain_error("operation with block successors must terminate its parent block")),
        None => Ok(()),
    }
}

pub(super) fn check_block_on_exit(block: Block<'_>) -> Verified {
    let Some(last) = block.last_op() else { return Ok(()) };
    let stays_inside = last.successors().all(|successor| successor.region() == block.region());
    ensure!(last, stays_inside, "branching to block of a different region");
    if needs_terminator(block) && !last.might_have(Traits::TERMINATOR) {
        return Err(last.plain_error(format_args!("block with no terminator, has {}", Diagnostic::CURRENT_OP)));
    }
    Ok(())
}

pub(super) fn check_implicit_terminators(op: Op<'_>) -> Verified {
    let Some(wanted) = op.def().terminator else { return Ok(()) };
    let Some(found) = op.regions().filter_map(|region| region.entry()?.last_op()).find(|last| !last.is(wanted)) else {
        return Ok(());
    };
    let note = format_args!("in custom textual format, the absence of terminator implies '{}'", wanted.name);
    let error = op.error(format_args!("expects regions to end with '{}', found '{}'", wanted.name, found.name()));
    Err(error.with_note(op.location(), note))
}

pub(super) fn check_isolation(op: Op<'_>) -> Verified {
    match op.walk().skip(1).find(|inner| inner.operands().any(|value| !value.is_defined_inside(op))) {
        Some(inner) => Err(inner
            .error("using value defined outside the region")
            .with_note(op.location(), "required by region isolation constraints")),
        None => Ok(()),
    }
}

pub(super) fn check_dominance(root: Op<'_>, dominance: &Dominance) -> Verified {
    let mut holders = vec![root];
    while let Some(holder) = holders.pop() {
        for block in holder.regions().flat_map(Region::blocks) {
            let is_reachable = dominance.is_reachable(block);
            for op in block.ops() {
                for (index, value) in op.operands().enumerate() {
                    // Even dead code must not use a value that is gone.
                    let is_there = if is_reachable { dominance.is_available_at(value, op) } else { exists(value) };
                    if !is_there {
                        return Err(undominated(op, index));
                    }
                }
                holders.extend(op.has_inline_regions().then_some(op));
            }
        }
    }
    Ok(())
}

fn exists(value: Value<'_>) -> bool {
    value.parent_region().is_some()
}

#[cold]
fn undominated(user: Op<'_>, index: usize) -> Diagnostic {
    const UNRELATED: &str = "neither in a parent nor in a child region";
    let value = user.operand(index);
    let error = user.plain_error(format_args!("operand #{index} does not dominate this use"));
    let Some((block, theirs)) = value.parent_block().zip(value.parent_region()) else {
        return error.with_note(value.location(), "operand defined here (it has been erased)");
    };
    let ours = user.parent_region().unwrap_or(theirs);
    let place = match () {
        () if theirs == ours => "in the same region",
        () if theirs.is_ancestor_of(ours) => "in a parent region",
        () if ours.is_ancestor_of(theirs) => "in a child region",
        () => UNRELATED,
    };
    if value.defining_op().is_some() {
        let place = match place {
            _ if Some(block) == user.block() => "in the same block",
            UNRELATED => "is neither in a parent nor in a child region",
            _ => place,
        };
        return error.with_note(value.location(), format_args!("operand defined here (op {place})"));
    }
    let number = theirs.blocks().position(|other| other == block).unwrap_or(0);
    let location = block.parent_op().map_or(Location::UNKNOWN, Op::location);
    error.with_note(location, format_args!("operand defined as a block argument (block #{number} {place})"))
}
