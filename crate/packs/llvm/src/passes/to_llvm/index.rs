//! `index` to `llvm`.

use crate::llvm::{self, IntPredicate, intrinsics};
use passlab_core::arith::SignedRange;
use passlab_core::index::{
    Add, And, BoolConstant, CastS, CastU, CeilDivS, CeilDivU, Cmp, Constant, DivS, DivU, FloorDivS, MaxS, MaxU, MinS,
    MinU, Mul, Or, RemS, RemU, Shl, ShrS, ShrU, SizeOf, Sub, XOr,
};
use passlab_ir::{Attr, Departure, OpId, PropertyKind, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use super::arith::{resize, table};
use super::elementwise::{by_rows, elementwise};
use super::emitter::{Emitter, emitter};
use super::{Lowering, Table};

static EXTREME_DIVIDEND: Departure = Departure {
    name: "extreme-dividend",
    reference: "mlir-opt negates the dividend or moves it by one before it divides, which gives the wrong sign or \
                traps at the ends of the range",
};

pub(super) static PATTERNS: Table = table! {
    Add => llvm::Add, Sub => llvm::Sub, Mul => llvm::Mul, DivS => llvm::SDiv, DivU => llvm::UDiv,
    RemS => llvm::SRem, RemU => llvm::URem, And => llvm::And, Or => llvm::Or, XOr => llvm::XOr,
    Shl => llvm::Shl, ShrS => llvm::AShr, ShrU => llvm::LShr,
    MaxS => intrinsics::SMax, MaxU => intrinsics::UMax, MinS => intrinsics::SMin, MinU => intrinsics::UMin,
    BoolConstant => llvm::Constant,
    ;
    CeilDivS => ceiling,
    CeilDivU => |to, op| by_rows(to, op, &unsigned_ceiling),
    FloorDivS => floor,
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

/// The ranges of the dividend, of the divisor, and of any index.
fn ranges(lowering: &Lowering<'_>, op: OpId) -> Option<[SignedRange; 3]> {
    let width = lowering.types.index.width()?;
    let [n, m] = [0, 1].map(|at| SignedRange::of(lowering.op(op).operand(at), width));
    Some([n, m, SignedRange::of_width(width)])
}

fn ceiling(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let [n, m, all] = ranges(lowering, op)?;
    let may_overflow = n.contains(all.least) || (n.contains(all.greatest) && m.contains(-1));
    if !may_overflow {
        return by_rows(lowering, op, &signed_ceiling);
    }
    lowering.op(op).depart(&EXTREME_DIVIDEND);
    by_rows(lowering, op, &|emit, operands, ty| adjusted_quotient(emit, operands, ty, 1))
}

fn floor(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let [n, m, all] = ranges(lowering, op)?;
    if !n.contains(all.least + 1) || !m.contains(-1) {
        return by_rows(lowering, op, &signed_floor);
    }
    lowering.op(op).depart(&EXTREME_DIVIDEND);
    by_rows(lowering, op, &|emit, operands, ty| adjusted_quotient(emit, operands, ty, -1))
}

/// `n / m`, moved by `step` if the exact quotient lies on that side of it.
fn adjusted_quotient(emit: &mut Emitter<'_, '_>, operands: &[ValueId], ty: Type, step: i64) -> ValueId {
    let same_side = if step > 0 { IntPredicate::Eq } else { IntPredicate::Ne };
    let [zero, step] = [0, step].map(|value| emit.integer(ty, value));
    let n = operands[0];
    let m = operands[1];
    let quotient = emit.binary(&llvm::SDiv, n, m);
    let product = emit.binary(&llvm::Mul, quotient, m);
    let is_inexact = emit.compare(IntPredicate::Ne, n, product);
    let [n_is_negative, m_is_negative] = [n, m].map(|value| emit.compare(IntPredicate::Slt, value, zero));
    let is_on_that_side = emit.compare(same_side, n_is_negative, m_is_negative);
    let moves = emit.binary(&llvm::And, is_inexact, is_on_that_side);
    let moved = emit.binary(&llvm::Add, quotient, step);
    emit.select(moves, moved, quotient)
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
