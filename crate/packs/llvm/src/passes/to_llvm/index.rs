//! `index` to `llvm`.

use crate::llvm::{self, IntPredicate, intrinsics};
use passlab_core::index::{
    Add, And, BoolConstant, CastS, CastU, CeilDivS, CeilDivU, Cmp, Constant, DivS, DivU, FloorDivS, MaxS, MaxU, MinS,
    MinU, Mul, Or, RemS, RemU, Shl, ShrS, ShrU, SizeOf, Sub, XOr,
};
use passlab_ir::{Attr, OpId, PropertyKind, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use super::arith::{resize, table};
use super::elementwise::{by_rows, elementwise};
use super::emitter::{Emitter, emitter};
use super::{Lowering, Table};

pub(super) static PATTERNS: Table = table! {
    Add => llvm::Add, Sub => llvm::Sub, Mul => llvm::Mul, DivS => llvm::SDiv, DivU => llvm::UDiv,
    RemS => llvm::SRem, RemU => llvm::URem, And => llvm::And, Or => llvm::Or, XOr => llvm::XOr,
    Shl => llvm::Shl, ShrS => llvm::AShr, ShrU => llvm::LShr,
    MaxS => intrinsics::SMax, MaxU => intrinsics::UMax, MinS => intrinsics::SMin, MinU => intrinsics::UMin,
    BoolConstant => llvm::Constant,
    ;
    CeilDivS => |to, op| by_rows(to, op, &signed_ceiling),
    CeilDivU => |to, op| by_rows(to, op, &unsigned_ceiling),
    FloorDivS => |to, op| by_rows(to, op, &signed_floor),
    CastS => |to, op| resize(to, op, &llvm::SExt),
    CastU => |to, op| resize(to, op, &llvm::ZExt),
    Cmp => compare,
    Constant => |to, op| number(to, to.op(op).constant()?.as_i64()?),
    SizeOf => |to, _| number(to, to.types.index.width()?.into()),
};

fn number(lowering: &mut Lowering<'_>, value: i64) -> Option<Converted> {
    let ty = lowering.types.index;
    Some(emitter(lowering).integer(ty, value).into())
}

fn compare(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let predicate = IntPredicate::read(Attr::integer(Type::I64, lowering.view::<Cmp>(op).predicate() as i64))?;
    by_rows(lowering, op, &|emit, operands, _| emit.compare(predicate, operands[0], operands[1]))
}

/// Where the quotient is positive, `(n ∓ 1) / m + 1`; elsewhere `-(-n / m)`.
fn signed_ceiling(emit: &mut Emitter<'_, '_>, operands: &[ValueId], ty: Type) -> ValueId {
    let [zero, one, minus_one] = [0, 1, -1].map(|value| emit.integer(ty, value));
    let n = operands[0];
    let m = operands[1];
    let m_is_positive = emit.compare(IntPredicate::Sgt, m, zero);
    let nudge = emit.select(m_is_positive, minus_one, one);
    let nudged = emit.binary(&llvm::Add, n, nudge);
    let quotient = emit.binary(&llvm::SDiv, nudged, m);
    let if_positive = emit.binary(&llvm::Add, quotient, one);
    let negated = emit.binary(&llvm::Sub, zero, n);
    let quotient = emit.binary(&llvm::SDiv, negated, m);
    let otherwise = emit.binary(&llvm::Sub, zero, quotient);
    let n_is_positive = emit.compare(IntPredicate::Sgt, n, zero);
    let signs_agree = emit.compare(IntPredicate::Eq, n_is_positive, m_is_positive);
    let is_nonzero = emit.compare(IntPredicate::Ne, n, zero);
    let is_positive = emit.binary(&llvm::And, signs_agree, is_nonzero);
    emit.select(is_positive, if_positive, otherwise)
}

/// Zero for zero, or else `(n - 1) / m + 1`.
fn unsigned_ceiling(emit: &mut Emitter<'_, '_>, operands: &[ValueId], ty: Type) -> ValueId {
    let [zero, one] = [0, 1].map(|value| emit.integer(ty, value));
    let n = operands[0];
    let m = operands[1];
    let nudged = emit.binary(&llvm::Sub, n, one);
    let quotient = emit.binary(&llvm::UDiv, nudged, m);
    let ceiling = emit.binary(&llvm::Add, quotient, one);
    let is_zero = emit.compare(IntPredicate::Eq, n, zero);
    emit.select(is_zero, zero, ceiling)
}

/// Where the quotient is negative, `-1 - (±1 - n) / m`; elsewhere `n / m`.
fn signed_floor(emit: &mut Emitter<'_, '_>, operands: &[ValueId], ty: Type) -> ValueId {
    let [zero, one, minus_one] = [0, 1, -1].map(|value| emit.integer(ty, value));
    let n = operands[0];
    let m = operands[1];
    let m_is_negative = emit.compare(IntPredicate::Slt, m, zero);
    let nudge = emit.select(m_is_negative, one, minus_one);
    let nudged = emit.binary(&llvm::Sub, nudge, n);
    let quotient = emit.binary(&llvm::SDiv, nudged, m);
    let if_negative = emit.binary(&llvm::Sub, minus_one, quotient);
    let otherwise = emit.binary(&llvm::SDiv, n, m);
    let n_is_negative = emit.compare(IntPredicate::Slt, n, zero);
    let signs_differ = emit.compare(IntPredicate::Ne, n_is_negative, m_is_negative);
    let is_nonzero = emit.compare(IntPredicate::Ne, n, zero);
    let is_negative = emit.binary(&llvm::And, signs_differ, is_nonzero);
    emit.select(is_negative, if_negative, otherwise)
}
