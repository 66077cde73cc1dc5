//! The canonicalization patterns of the integer ops.

use passlab_ir::{Attr, OpDef, OpId, Pattern, Rewriter, require};

use super::reassociate::{
    C_MINUS_DIFFERENCE, C_MINUS_NEGATION, C_MINUS_SUM, DIFFERENCE_MINUS_C, DIFFERENCE_PLUS_C, NEGATION_MINUS_C,
    NEGATION_PLUS_C, PRODUCT_TIMES_C, SUM_MINUS_C, SUM_PLUS_C,
};
use crate::arith::build::{fuse_locations, inputs_of_both};
use crate::arith::{
    AddI, CmpI, ExtSI, ExtUI, IntPredicate, MulI, MulSIExtended, SubI, XOrI, binary, cmpi, constant, convert,
    replace_by,
};
use crate::elementwise::{uniform_int, zero_of};

pub(super) static ADD: &[Pattern] = &[
    SUM_PLUS_C,
    DIFFERENCE_PLUS_C,
    NEGATION_PLUS_C,
    Pattern::new("AddIMulNegativeOneRhs", |rewriter, op| subtract_negated(rewriter, op, 1)).with_benefit(2),
    Pattern::new("AddIMulNegativeOneLhs", |rewriter, op| subtract_negated(rewriter, op, 0)).with_benefit(2),
];

pub(super) static SUB: &[Pattern] = &[
    SUM_MINUS_C,
    C_MINUS_SUM,
    DIFFERENCE_MINUS_C,
    NEGATION_MINUS_C,
    C_MINUS_DIFFERENCE,
    C_MINUS_NEGATION,
    Pattern::new("SubISubILHSRHSLHS", cancel_minuend).with_benefit(2),
];

pub(super) static MUL: &[Pattern] = &[PRODUCT_TIMES_C];
pub(super) static AND: &[Pattern] = &[zero_extend_last("AndOfExtUI"), sign_extend_last("AndOfExtSI")];
pub(super) static OR: &[Pattern] = &[zero_extend_last("OrOfExtUI"), sign_extend_last("OrOfExtSI")];

pub(super) static XOR: &[Pattern] = &[
    zero_extend_last("XOrIOfExtUI"),
    sign_extend_last("XOrIOfExtSI"),
    Pattern::new("XOrINotCmpI", invert_comparison).with_benefit(2),
];

pub(super) static EXTENDED_ADD: &[Pattern] =
    &[Pattern::new("AddUIExtendedToAddI", |rewriter, op| drop_unused_high_part(rewriter, op, &AddI))];

pub(super) static SIGNED_EXTENDED_MUL: &[Pattern] = &[
    Pattern::new("MulSIExtendedToMulI", |rewriter, op| drop_unused_high_part(rewriter, op, &MulI)),
    Pattern::new("MulSIExtendedRHSOne", signed_product_with_one),
];

pub(super) static UNSIGNED_EXTENDED_MUL: &[Pattern] =
    &[Pattern::new("MulUIExtendedToMulI", |rewriter, op| drop_unused_high_part(rewriter, op, &MulI))];

/// `x + y * -1` is `x - y`.
fn subtract_negated(rewriter: &mut Rewriter<'_>, op: OpId, side: usize) -> Option<()> {
    let sum = rewriter.op(op);
    let product = sum.operand(side).defined_by::<MulI>()?;
    require!(uniform_int(product.rhs())?.is_all_ones(), "the factor is not -1");
    let operands = [sum.operand(1 - side).id(), product.lhs().id()];
    fuse_locations(rewriter, &[product.result().id()]);
    replace_by(rewriter, op, &SubI, &operands)
}

/// `(x - y) - x` is `0 - y`.
fn cancel_minuend(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<SubI>(op);
    let inner = outer.lhs().defined_by::<SubI>().filter(|inner| inner.lhs() == outer.rhs())?;
    let zero = zero_of(inner.rhs().ty())?;
    let y = inner.rhs().id();
    let overflow = outer.overflow().intersection(inner.overflow());
    fuse_locations(rewriter, &[inner.result().id()]);
    let zero = constant(rewriter, zero);
    SubI::builder(rewriter).lhs(zero).rhs(y).overflow(overflow).replace(op);
    Some(())
}

const fn zero_extend_last(name: &'static str) -> Pattern {
    Pattern::new(name, |rewriter, op| extend_last(rewriter, op, &ExtUI)).with_benefit(3)
}

const fn sign_extend_last(name: &'static str) -> Pattern {
    Pattern::new(name, |rewriter, op| extend_last(rewriter, op, &ExtSI)).with_benefit(3)
}

/// A bitwise op on two extended values is the extension of the op on the narrow ones.
fn extend_last(rewriter: &mut Rewriter<'_>, op: OpId, extension: &'static OpDef) -> Option<()> {
    let [lhs, rhs] = inputs_of_both(rewriter, op, extension)?;
    let narrow = binary(rewriter, rewriter.op(op).def(), lhs, rhs);
    replace_by(rewriter, op, extension, &[narrow])
}

/// `!(x < y)` is `x >= y`.
fn invert_comparison(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let not = rewriter.view::<XOrI>(op);
    let compare =
        not.lhs().defined_by::<CmpI>().filter(|_| not.rhs().constant().and_then(Attr::as_bool) == Some(true))?;
    let predicate = compare.predicate().inverted();
    let lhs = compare.lhs().id();
    let rhs = compare.rhs().id();
    fuse_locations(rewriter, &[compare.result().id()]);
    let inverted = cmpi(rewriter, predicate, lhs, rhs);
    rewriter.replace_op(op, &[inverted]);
    Some(())
}

/// An extended op whose second result has no use is the plain one.
fn drop_unused_high_part(rewriter: &mut Rewriter<'_>, op: OpId, plain: &'static OpDef) -> Option<()> {
    let operands = rewriter.op(op).result(1).is_unused().then(|| rewriter.op(op).operands().ids())?;
    let low = binary(rewriter, plain, operands[0], operands[1]);
    rewriter.replace_op(op, &[low, operands[0]]);
    Some(())
}

/// The high half of `x * 1` is the sign of `x`. The set bit of an `i1` is -1, not 1.
fn signed_product_with_one(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let product = rewriter.view::<MulSIExtended>(op);
    uniform_int(product.rhs()).filter(|factor| factor.is_one() && !factor.is_negative())?;
    let x = product.lhs().id();
    let ty = product.lhs().ty();
    // Nothing extends to `index`.
    let zero = zero_of(ty).filter(|_| !ty.scalar().is_index())?;
    let zero = constant(rewriter, zero);
    let is_negative = cmpi(rewriter, IntPredicate::Slt, x, zero);
    let high = convert(rewriter, &ExtSI, is_negative, ty);
    rewriter.replace_op(op, &[x, high]);
    Some(())
}
