//! Whether an op has the parts that its definition declares.

use super::{Verified, types};
use crate::{Arity, Blocks, OPERAND_SEGMENT_SIZES, Op, Traits, ValueDef, Values, ensure};

pub(super) fn check(op: Op<'_>) -> Verified {
    check_counts(op)?;
    check_parent(op)?;
    if op.has(Traits::SINGLE_BLOCK) || op.def().terminator.is_some() {
        check_single_blocks(op)?;
    }
    if op.has(Traits::OPERAND_SEGMENTS) {
        check_segments(op)?;
    }
    check_properties(op)?;
    check_groups(op, "operand", op.def().operands, op.operands(), Op::operand_group)?;
    check_groups(op, "result", op.def().results, op.results(), Op::result_group)?;
    types::check_rules(op)?;
    check_block_counts(op)?;
    types::check_traits(op)
}

/// The number of parts that must be there, if `found` is not a number that the declaration allows; and whether there
/// may be more.
#[inline]
fn miscount(arities: impl ExactSizeIterator<Item = Arity>, found: usize) -> Option<(usize, bool)> {
    let declared = arities.len();
    let fixed = arities.filter(|&arity| arity == Arity::One).count();
    (found < fixed || (found > fixed && fixed == declared)).then_some((fixed, fixed < declared))
}

fn check_counts(op: Op<'_>) -> Verified {
    let def = op.def();
    let found = op.regions().len();
    if let Some(wanted) = miscount(def.regions.iter().map(|region| region.arity), found) {
        return Err(op.error(match wanted {
            (least, true) => format!("expected {least} or more regions"),
            (0, _) => "requires zero regions".into(),
            (1, _) => "requires one region".into(),
            (exact, _) => format!("expected {exact} regions"),
        }));
    }
    let found = op.results().len();
    if let Some(wanted) = miscount(def.results.iter().map(|group| group.arity), found) {
        return Err(op.error(match wanted {
            (least, true) => format!("expected {least} or more results"),
            (0, _) => "requires zero results".into(),
            (1, _) => "requires one result".into(),
            (exact, _) => format!("expected {exact} results"),
        }));
    }
    let found = op.successors().len();
    if let Some(wanted) = miscount(def.successors.iter().map(|successor| successor.arity), found) {
        return Err(op.error(match wanted {
            (least, true) => format!("requires at least {least} successors but found {found}"),
            (1, _) => format!("requires 1 successor but found {found}"),
            (exact, _) => format!("requires {exact} successors but found {found}"),
        }));
    }
    if op.successors().any(|successor| successor.region() != op.parent_region()) {
        return Err(op.plain_error("reference to block defined in another region"));
    }
    let found = op.operands().len();
    if let Some(wanted) = miscount(def.operands.iter().map(|group| group.arity), found) {
        return Err(op.error(match wanted {
            (least, true) => format!("expected {least} or more operands, but found {found}"),
            (0, _) => "requires zero operands".into(),
            (1, _) => "requires a single operand".into(),
            (exact, _) => format!("expected {exact} operands, but found {found}"),
        }));
    }
    Ok(())
}

#[inline]
pub(super) fn check_parent(op: Op<'_>) -> Verified {
    let allowed = op.def().parents;
    // The root of a body is checked as the stub in its parent's.
    if allowed.is_empty() || op.parent_op().is_none_or(|parent| allowed.contains(&parent.def())) {
        return Ok(());
    }
    let names: Vec<_> = allowed.iter().map(|parent| parent.name).collect();
    let choice = if names.len() > 1 { "to be one of " } else { "" };
    Err(op.error(format_args!("expects parent op {choice}'{}'", names.join(", "))))
}

fn check_single_blocks(op: Op<'_>) -> Verified {
    for (index, region) in op.regions().enumerate() {
        ensure!(op, !region.has_several_blocks(), "expects region #{index} to have 0 or 1 blocks");
        let is_empty = region.entry().is_some_and(|block| block.first_op().is_none());
        ensure!(op, !is_empty || op.has(Traits::NO_TERMINATOR), "expects a non-empty block");
    }
    Ok(())
}

fn check_segments(op: Op<'_>) -> Verified {
    const NAME: &str = OPERAND_SEGMENT_SIZES;
    let groups = op.def().operands;
    let count = op.operands().len();
    let sizes = op.operand_segments().unwrap_or_default();
    ensure!(op, sizes.iter().all(|&size| size >= 0), "'{NAME}' attribute cannot have negative elements");
    let total: i64 = sizes.iter().sum();
    ensure!(
        op,
        total == count as i64,
        "operand count ({count}) does not match with the total size ({total}) specified in attribute '{NAME}'"
    );
    ensure!(
        op,
        sizes.len() == groups.len(),
        "'{NAME}' attribute for specifying operand segments must have {} elements, but got {}",
        groups.len(),
        sizes.len()
    );
    Ok(())
}

fn check_properties(op: Op<'_>) -> Verified {
    let slots = || op.def().properties.iter().zip(op.property_slots());
    let missing = slots().filter(|(def, value)| value.is_none() && !def.is_optional && def.default.is_none());
    if let Some(name) = missing.map(|(def, _)| def.name).min() {
        return Err(op.error(format_args!("requires attribute '{name}'")));
    }
    let broken = slots().filter(|(def, value)| value.is_some_and(|value| !(def.constraint.accepts)(value)));
    match broken.map(|(def, _)| (def.name, def.constraint.description)).min() {
        Some((name, wanted)) => {
            Err(op.error(format_args!("attribute '{name}' failed to satisfy constraint: {wanted}")))
        }
        None => Ok(()),
    }
}

#[inline]
fn check_groups<'a>(
    op: Op<'a>,
    noun: &str,
    groups: &[ValueDef],
    all: Values<'a>,
    group_of: fn(Op<'a>, usize) -> Values<'a>,
) -> Verified {
    let is_plain = !op.has(Traits::OPERAND_SEGMENTS) && groups.iter().all(|group| group.arity == Arity::One);
    let mut index = 0;
    for (number, group) in groups.iter().enumerate() {
        let values = if is_plain { all.slice(number..=number) } else { group_of(op, number) };
        let found = values.len();
        match group.arity {
            Arity::One => {
                ensure!(op, found == 1, "{noun} group starting at #{index} requires 1 element, but found {found}")
            }
            Arity::Optional => {
                ensure!(op, found <= 1, "{noun} group starting at #{index} requires 0 or 1 element, but found {found}")
            }
            Arity::Variadic => {}
        }
        for ty in values.map(|value| value.ty()) {
            let many = if group.arity == Arity::Variadic { "variadic of " } else { "" };
            let wanted = group.constraint;
            ensure!(op, (wanted.accepts)(ty), "{noun} #{index} must be {many}{}, but got '{ty}'", wanted.description);
            index += 1;
        }
    }
    Ok(())
}

fn check_block_counts(op: Op<'_>) -> Verified {
    let Some(last) = op.def().regions.last() else { return Ok(()) };
    for (index, region) in op.regions().enumerate() {
        let def = op.def().regions.get(index).unwrap_or(last);
        let (holds, wanted) = match def.blocks {
            Blocks::Any => (true, ""),
            Blocks::One => (region.only_block().is_some(), "1"),
            Blocks::AtMostOne => (!region.has_several_blocks(), "at most 1"),
            Blocks::AtLeastOne => (!region.is_empty(), "at least 1"),
        };
        ensure!(op, holds, "region #{index} ('{}') failed to verify constraint: region with {wanted} blocks", def.name);
        if op.has(Traits::NO_REGION_ARGUMENTS) && region.entry().is_some_and(|entry| !entry.arguments().is_empty()) {
            let number = if op.regions().len() > 1 { format!(" #{index}") } else { String::new() };
            return Err(op.error(format_args!("region{number} should have no arguments")));
        }
    }
    Ok(())
}
