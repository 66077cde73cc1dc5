//! The canonicalization patterns.

pub(super) mod clamp;
pub(super) mod layout;
pub(super) mod window;

use passlab_ir::{OpId, Rewriter, ValueId, require};

use super::values::indices_attr;
use super::{ConstShape, LogicalNot, Select, shape_type};

/// Creates a `tosa.const_shape`.
pub fn constant_shape_op(rewriter: &mut Rewriter<'_>, sizes: &[i64]) -> ValueId {
    ConstShape::builder(rewriter).values(indices_attr(sizes)).output(shape_type(sizes.len())).create_value()
}

/// Replaces an op by its first operand, if that has the result's type.
fn forward_input(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let input = rewriter.op(op).operand(0);
    require!(input.ty() == rewriter.op(op).result(0).ty(), "the result has another type");
    rewriter.replace_op(op, &[input.id()]);
    Some(())
}

pub(super) fn swap_choices(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let select = rewriter.view::<Select>(op);
    let condition = select.condition().defined_by::<LogicalNot>()?.input();
    let operands = [condition, select.if_false(), select.if_true()].map(|operand| operand.id());
    rewriter.set_operands(op, &operands);
    Some(())
}
