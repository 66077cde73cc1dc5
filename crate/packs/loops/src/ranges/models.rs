//! The [`InferRange`] of the ops of `arith`, `index`, `memref` and `affine`.

use passlab_core::arith::{self, Overflow};
use passlab_core::{index, memref};
use passlab_ir::affine::{BinaryOp, ExprKind};
use passlab_ir::{AffineExpr, Attr, DYNAMIC, Op, OpDef, PropertyKind};

use super::rules::Arithmetic::{self, *};
use super::rules::compare;
use super::{InferRange, IntRange};
use crate::affine::{Apply, ValueMap};

/// Each kind of arithmetic, with its op in `arith` and in `index`.
static BINARY: [(Arithmetic, [&OpDef; 2]); 20] = [
    (Add, [&arith::AddI, &index::Add]),
    (Sub, [&arith::SubI, &index::Sub]),
    (Mul, [&arith::MulI, &index::Mul]),
    (ShiftLeft, [&arith::ShLI, &index::Shl]),
    (And, [&arith::AndI, &index::And]),
    (Or, [&arith::OrI, &index::Or]),
    (Xor, [&arith::XOrI, &index::XOr]),
    (Div(true), [&arith::DivSI, &index::DivS]),
    (Div(false), [&arith::DivUI, &index::DivU]),
    (CeilDiv(true), [&arith::CeilDivSI, &index::CeilDivS]),
    (CeilDiv(false), [&arith::CeilDivUI, &index::CeilDivU]),
    (FloorDiv, [&arith::FloorDivSI, &index::FloorDivS]),
    (Rem(true), [&arith::RemSI, &index::RemS]),
    (Rem(false), [&arith::RemUI, &index::RemU]),
    (Min(true), [&arith::MinSI, &index::MinS]),
    (Min(false), [&arith::MinUI, &index::MinU]),
    (Max(true), [&arith::MaxSI, &index::MaxS]),
    (Max(false), [&arith::MaxUI, &index::MaxU]),
    (ShiftRight(true), [&arith::ShRSI, &index::ShrS]),
    (ShiftRight(false), [&arith::ShRUI, &index::ShrU]),
];

pub(crate) fn attach() {
    let with = |defs: &[&'static OpDef], model: &'static InferRange| defs.iter().for_each(|def| def.attach(model));
    BINARY.iter().for_each(|(_, defs)| with(defs, &InferRange { infer: binary }));
    with(&[&arith::Constant, &index::Constant, &index::BoolConstant], &InferRange { infer: constant });
    with(&[&arith::ExtSI, &arith::TruncI, &arith::IndexCast], &InferRange { infer: |op, it| cast(op, it[0]?, true) });
    with(&[&arith::ExtUI, &arith::IndexCastUI], &InferRange { infer: |op, it| cast(op, it[0]?, false) });
    with(&[&index::CastS, &index::CastU], &InferRange { infer: portable_cast });
    with(&[&arith::CmpI, &index::Cmp], &InferRange { infer: comparison });
    with(&[&arith::Select], &InferRange { infer: choice });
    with(&[&index::SizeOf], &InferRange { infer: |_, _| Some(IntRange::wrapping(64, [32, 64])) });
    with(&[&memref::Dim], &InferRange::SIZE);
    with(&[&Apply], &InferRange { infer: applied });
}

impl InferRange {
    /// For an op that gives the size of its first operand in the dimension that its second one counts to.
    pub const SIZE: Self = Self { infer: size };
}

fn constant(op: Op<'_>, _: &[Option<IntRange>]) -> Option<IntRange> {
    let (value, width) = (op.constant()?, IntRange::of_type(op.result(0).ty())?.width);
    let exactly = |number: Attr| Some(IntRange::exactly(width, number.as_i64()?.into()));
    let Some(dense) = value.as_dense() else { return exactly(value) };
    let count = if dense.is_splat() { 1 } else { dense.count() as usize };
    (0..count).map(|at| exactly(dense.get(at))).reduce(|all, one| Some(all?.union(one?)))?
}

/// The low half of an index, which is all of it on a narrow target.
fn narrow(range: IntRange) -> IntRange {
    range.resized(32, true)
}

fn binary(op: Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange> {
    let &(kind, [own, _]) = BINARY.iter().find(|(_, defs)| defs.iter().any(|def| op.is(def)))?;
    let flags = op.attr("overflowFlags").and_then(Overflow::read).unwrap_or(Overflow::NONE);
    let (lhs, rhs) = (operands[0]?, operands[1]?);
    let wide = kind.range(lhs, rhs, flags);
    if op.is(own) {
        return Some(wide);
    }
    // An op of `index` must be right for either width.
    let short = kind.range(narrow(lhs), narrow(rhs), flags);
    Some(if short == narrow(wide) { wide } else { wide.union(short.resized(64, true)).union(short.resized(64, false)) })
}

fn cast(op: Op<'_>, operand: IntRange, is_signed: bool) -> Option<IntRange> {
    Some(operand.resized(IntRange::of_type(op.result(0).ty())?.width, is_signed))
}

fn portable_cast(op: Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange> {
    let (operand, is_signed) = (operands[0]?, op.is(&index::CastS));
    let through_narrow = cast(op, operand.resized(32, is_signed), is_signed)?;
    Some(cast(op, operand, is_signed)?.union(through_narrow))
}

fn comparison(op: Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange> {
    let (lhs, rhs) = (operands[0]?, operands[1]?);
    let answer = match op.cast::<index::Cmp>().map(|op| op.predicate().into()) {
        Some(asked) => compare(asked, lhs, rhs).filter(|&it| compare(asked, narrow(lhs), narrow(rhs)) == Some(it)),
        None => compare(op.cast::<arith::CmpI>()?.predicate(), lhs, rhs),
    };
    Some(IntRange::exactly(1, answer?.into()))
}

fn choice(_: Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange> {
    match operands[0]?.constant() {
        Some(condition) => operands[if condition.is_zero() { 2 } else { 1 }],
        None => Some(operands[1]?.union(operands[2]?)),
    }
}

fn size(op: Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange> {
    let any = IntRange::wrapping(64, [0, i64::MAX.into()]);
    let [first, last] = operands[1]?.signed;
    let sizes =
        op.operand(0).ty().shape().unwrap_or_default().iter().zip(0..).filter(|it| (first..=last).contains(&it.1));
    let ranges = sizes.map(|(&size, _)| if size == DYNAMIC { any } else { IntRange::exactly(64, size.into()) });
    Some(ranges.reduce(IntRange::union).unwrap_or(any))
}

fn applied(op: Op<'_>, operands: &[Option<IntRange>]) -> Option<IntRange> {
    let map = ValueMap::of(op).map;
    expression(&map.results[0], map.dims, operands)
}

fn expression(expr: &AffineExpr, dims: u32, inputs: &[Option<IntRange>]) -> Option<IntRange> {
    let (operator, lhs, rhs) = match expr.kind() {
        ExprKind::Variable(variable) => return inputs[variable.input_index(dims)],
        ExprKind::Constant(number) => return Some(IntRange::exactly(64, number.into())),
        ExprKind::Binary(operator, lhs, rhs) => {
            (operator, expression(lhs, dims, inputs)?, expression(rhs, dims, inputs)?)
        }
    };
    // A divisor below one is undefined.
    let positive = IntRange::wrapping(64, rhs.signed.map(|end| end.max(1)));
    let [modulus, [least, greatest]] = [positive.signed, lhs.signed];
    Some(match operator {
        BinaryOp::Add => Add.range(lhs, rhs, Overflow::NSW),
        BinaryOp::Mul => Mul.range(lhs, rhs, Overflow::NSW),
        BinaryOp::FloorDiv | BinaryOp::CeilDiv if rhs.signed[0] < 0 && rhs.constant().is_some() => IntRange::whole(64),
        BinaryOp::FloorDiv => FloorDiv.range(lhs, positive, Overflow::NONE),
        BinaryOp::CeilDiv => CeilDiv(true).range(lhs, positive, Overflow::NONE),
        BinaryOp::Mod
            if modulus[0] == modulus[1] && least.div_euclid(modulus[0]) == greatest.div_euclid(modulus[0]) =>
        {
            IntRange::wrapping(64, lhs.signed.map(|end| end.rem_euclid(modulus[0])))
        }
        BinaryOp::Mod => IntRange::wrapping(64, [0, modulus[1] - 1]),
    })
}
