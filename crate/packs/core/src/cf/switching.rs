//! Simplifying `cf.switch`.

use passlab_ir::{Int, Op, OpId, Pattern, Rewriter, Use};
use rustc_hash::FxHashSet;

use super::cases::{case_values, cases};
use super::jump::{replace_by_jump, skip_forwarder};
use super::{Switch, Target, switch};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("SimplifySwitchWithOnlyDefault", only_default),
    Pattern::new("DropSwitchCasesThatMatchDefault", drop_cases_like_default),
    Pattern::new("SimplifyConstSwitchValue", constant_flag),
    Pattern::new("SimplifyPassThroughSwitch", skip_forwarding_blocks),
    Pattern::new("SimplifySwitchFromSwitchOnSameCondition", decided_by_predecessor),
    Pattern::new("SimplifySwitchFromDefaultSwitchOnSameCondition", narrowed_by_predecessor),
];

fn default_of(op: Op<'_>) -> Target {
    Target::new(op.successor(0).id(), &op.operand_group(1).ids())
}

fn cases_of(op: Op<'_>) -> impl Iterator<Item = (Int, Target)> {
    cases(op).map(|(value, block, operands)| (value, Target::new(block.id(), &operands.ids())))
}

fn replace(rewriter: &mut Rewriter<'_>, op: OpId, default: &Target, cases: &[(Int, Target)]) {
    switch(rewriter, rewriter.op(op).operand(0).id(), default, cases);
    rewriter.erase_op(op);
}

fn take(rewriter: &mut Rewriter<'_>, op: OpId, flag: &Int) -> Option<()> {
    let case = cases_of(rewriter.op(op)).find(|(value, _)| value == flag);
    replace_by_jump(rewriter, op, &case.map_or_else(|| default_of(rewriter.op(op)), |(_, target)| target));
    Some(())
}

fn drop_cases(rewriter: &mut Rewriter<'_>, op: OpId, is_unwanted: &dyn Fn(&Int, &Target) -> bool) -> Option<()> {
    let old = rewriter.op(op);
    let (default, kept): (_, Vec<_>) =
        (default_of(old), cases_of(old).filter(|(value, target)| !is_unwanted(value, target)).collect());
    let is_shorter = kept.len() + 1 < old.successors().len();
    is_shorter.then(|| replace(rewriter, op, &default, &kept))
}

fn only_default(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let has_no_case = rewriter.op(op).successors().len() == 1;
    has_no_case.then(|| replace_by_jump(rewriter, op, &default_of(rewriter.op(op))))
}

fn drop_cases_like_default(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let default = default_of(rewriter.op(op));
    drop_cases(rewriter, op, &|_, target| *target == default)
}

fn constant_flag(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    take(rewriter, op, rewriter.op(op).operand(0).constant()?.as_int()?)
}

fn skip_forwarding_blocks(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (mut default, mut cases): (_, Vec<_>) = (default_of(rewriter.op(op)), cases_of(rewriter.op(op)).collect());
    let targets = cases.iter_mut().map(|(_, target)| target).chain([&mut default]);
    let skipped = targets.fold(false, |skipped, target| skip_forwarder(rewriter, target) | skipped);
    skipped.then(|| replace(rewriter, op, &default, &cases))
}

/// The switch on the same flag that is the only way into this one's block, and which of its successors that is.
fn predecessor(op: Op<'_>) -> Option<Use<'_>> {
    let block = op.block()?;
    block.single_predecessor()?;
    block.uses().next().filter(|edge| edge.op.is(&Switch) && edge.op.operand(0) == op.operand(0))
}

fn decided_by_predecessor(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let edge = predecessor(rewriter.op(op))?;
    let flag = case_values(edge.op).nth(edge.index.checked_sub(1)?)?;
    take(rewriter, op, &flag)
}

/// After another switch's default, the flag is none of that switch's cases.
fn narrowed_by_predecessor(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let edge = predecessor(rewriter.op(op)).filter(|edge| edge.index == 0)?;
    let excluded: FxHashSet<_> = case_values(edge.op).collect();
    drop_cases(rewriter, op, &|value, _| excluded.contains(value))
}
