//! The canonicalization patterns of the `index` ops.

use passlab_ir::{Departure, Op, OpId, Rewriter};

use super::{Cmp, Predicate, Sub};
use crate::arith::replace_by;

static COMPARED_DIFFERENCE: Departure = Departure {
    name: "compared-difference",
    reference: "mlir-opt orders `x` and `y` in place of `x - y` and 0, which is wrong when the difference wraps",
};

/// `(x + a) + b` is `x + (a + b)` for constants `a` and `b`, and so for each op that is associative.
pub(super) fn merge_constants(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.op(op);
    outer.operand(1).constant()?;
    let inner = outer.operand(0).defining_op().filter(|inner| inner.is(outer.def()))?;
    inner.operand(1).constant()?;
    let def = outer.def();
    let x = inner.operand(0).id();
    let constants = [inner.operand(1).id(), outer.operand(1).id()];
    let merged = rewriter.build(def).operands(&constants).folded();
    if let Some(unfolded) = rewriter.value(merged).defining_op().filter(|made| made.is(def)).map(Op::id) {
        rewriter.erase_op(unfolded);
        return None;
    }
    replace_by(rewriter, op, def, &[x, merged])
}

/// `x - y == 0` is `x == y`. No order carries over, since the difference may wrap.
pub(super) fn compare_instead_of_subtracting(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let compare = rewriter.view::<Cmp>(op);
    let zero_side = [1, 0].into_iter().find(|&side| compare.operand(side).constant_i64() == Some(0))?;
    let difference = compare.operand(1 - zero_side).defined_by::<Sub>()?;
    let predicate = compare.predicate();
    if !matches!(predicate, Predicate::Eq | Predicate::Ne) {
        return compare.decline_by(&COMPARED_DIFFERENCE);
    }
    let lhs = difference.operand(1 - zero_side).id();
    let rhs = difference.operand(zero_side).id();
    Cmp::builder(rewriter).predicate(predicate).lhs(lhs).rhs(rhs).replace(op);
    Some(())
}
