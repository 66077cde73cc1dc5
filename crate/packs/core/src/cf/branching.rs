//! The [`Branch`] interface of jumps, conditional branches and switches, for any dialect that lays them out as `cf`.

use std::ops::Range;

use passlab_ir::interfaces::Branch;
use passlab_ir::{Attr, Body, Op, OpId, Type, ValueId, ValueIds, Verified};

use super::cases::{CASE_SEGMENTS, case_segments, case_values};

/// All operands go to the one successor.
pub static JUMP: Branch = Branch {
    forwarded: |op, _| 0..op.operands().len(),
    produced: |_, _| 0,
    set_forwarded: |body, op, passed| body.set_operands(op, &passed[0]),
    taken: |_, _| Some(0),
};

/// A condition, then a group of operands for each successor.
pub static CONDITIONAL: Branch = Branch {
    forwarded: |op, successor| op.operand_group_range(successor + 1),
    set_forwarded: |body, op, passed| set_groups(body, op, &passed[0], &passed[1]),
    taken: |_, constants| Some(usize::from(constants[0]?.as_int()?.is_zero())),
    ..JUMP
};

/// A flag, a group of operands for the default, and one group that the cases share out.
pub static SWITCH: Branch = Branch {
    forwarded: switch_operands,
    set_forwarded: |body, op, passed| {
        set_groups(body, op, &passed[0], &passed[1..].concat());
        body.set_attr(op, CASE_SEGMENTS, Some(segment_sizes(&passed[1..])));
    },
    taken: |op, constants| {
        let mut values = case_values(op).peekable();
        if values.peek().is_none() {
            return Some(0);
        }
        let flag = constants[0]?.as_int()?;
        Some(values.position(|value| value == *flag).map_or(0, |case| case + 1))
    },
    ..JUMP
};

/// Replaces the second and the third group of operands.
fn set_groups(body: &mut Body, op: OpId, second: &[ValueId], third: &[ValueId]) {
    let groups = body.op(op).def().operands;
    body.set_operand_group(op, groups[1].name, second);
    body.set_operand_group(op, groups[2].name, third);
}

/// The property that shares a group of operands out among successors.
pub fn segment_sizes(passed: &[ValueIds]) -> Attr {
    Attr::int_array(Type::I32, &passed.iter().map(|values| values.len() as i64).collect::<Vec<_>>())
}

fn switch_operands(op: Op<'_>, successor: usize) -> Range<usize> {
    let Some(case) = successor.checked_sub(1) else { return op.operand_group_range(1) };
    let all = op.operand_group_range(2);
    if all.is_empty() {
        return all;
    }
    let sizes = case_segments(op);
    let start = all.start + sizes[..case].iter().sum::<i64>() as usize;
    start..start + sizes[case] as usize
}

/// The property `branch_weights`, if it has any, has one for each successor.
pub fn verify_weights(op: Op<'_>) -> Verified {
    let weights = op.attr("branch_weights").and_then(|weights| weights.as_int_array(Type::I32)).unwrap_or_default();
    let given = weights.len();
    let wanted = op.successors().len();
    if given == 0 {
        Ok(())
    } else if given != wanted {
        let message = "expects number of branch weights to match number of successors";
        Err(op.plain_error(format_args!("{message}: {given} vs {wanted}")))
    } else if weights.iter().all(|&weight| weight == 0) {
        Err(op.plain_error("branch weights cannot all be zero"))
    } else {
        Ok(())
    }
}
