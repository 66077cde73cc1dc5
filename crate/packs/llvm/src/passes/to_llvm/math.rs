//! `math` to LLVM's intrinsics.

use crate::llvm::{self, intrinsics};
use passlab_core::math::{
    AbsF, AbsI, Acos, Asin, Atan, Atan2, Ceil, CopySign, Cos, Cosh, CountLeadingZeros, CountTrailingZeros, CtPop, Exp,
    Exp2, ExpM1, FPowI, Floor, Fma, IsFinite, IsNaN, Log, Log1p, Log2, Log10, PowF, Round, RoundEven, Rsqrt, Sin,
    Sincos, Sinh, Sqrt, Tan, Tanh, Trunc,
};
use passlab_ir::{Attr, Float, OpDef, OpId, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use super::arith::table;
use super::elementwise::{by_rows, carried_attributes, elementwise, elementwise_with, has_native_floats, one_to_one};
use super::emitter::Emitter;
use super::{Lowering, Table};

pub(super) static PATTERNS: Table = table! {
    AbsF => intrinsics::FAbs, Ceil => intrinsics::Ceil, Floor => intrinsics::Floor, Trunc => intrinsics::FTrunc,
    Round => intrinsics::Round, RoundEven => intrinsics::RoundEven, CopySign => intrinsics::CopySign,
    Exp => intrinsics::Exp, Exp2 => intrinsics::Exp2, Log => intrinsics::Log, Log2 => intrinsics::Log2,
    Log10 => intrinsics::Log10, PowF => intrinsics::Pow, FPowI => intrinsics::PowI, Sqrt => intrinsics::Sqrt,
    Sin => intrinsics::Sin, Cos => intrinsics::Cos, Tan => intrinsics::Tan,
    Sinh => intrinsics::Sinh, Cosh => intrinsics::Cosh, Tanh => intrinsics::Tanh,
    Asin => intrinsics::ASin, Acos => intrinsics::ACos, Atan => intrinsics::ATan, Atan2 => intrinsics::ATan2,
    Fma => intrinsics::Fma, CtPop => intrinsics::CtPop,
    ;
    AbsI => |to, op| never_poison(to, op, &intrinsics::Abs, "is_int_min_poison"),
    CountLeadingZeros => |to, op| never_poison(to, op, &intrinsics::CtLz, "is_zero_poison"),
    CountTrailingZeros => |to, op| never_poison(to, op, &intrinsics::CtTz, "is_zero_poison"),
    IsNaN => |to, op| is_of_class(to, op, NAN),
    IsFinite => |to, op| is_of_class(to, op, FINITE),
    Sincos => |to, op| to.op(op).operand(0).ty().rank().is_none_or(|rank| rank < 2).then(|| one_to_one(to, op, &intrinsics::SinCos))?,
    ExpM1 => |to, op| with_one(to, op, |make, x, one| {
        let power = make(&intrinsics::Exp, &[x]);
        make(&llvm::FSub, &[power, one])
    }),
    Log1p => |to, op| to.types.approximates_log1p.then(|| with_one(to, op, |make, x, one| {
        let sum = make(&llvm::FAdd, &[one, x]);
        make(&intrinsics::Log, &[sum])
    }))?,
    Rsqrt => |to, op| with_one(to, op, |make, x, one| {
        let root = make(&intrinsics::Sqrt, &[x]);
        make(&llvm::FDiv, &[one, root])
    }),
};

/// The masks of `llvm.intr.is.fpclass`.
const NAN: i64 = 0b11;
const FINITE: i64 = 0b1_1111_1000;

fn never_poison(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef, flag: &str) -> Option<Converted> {
    elementwise_with(lowering, op, target, Some((flag, Attr::bool(false))))
}

fn is_of_class(lowering: &mut Lowering<'_>, op: OpId, mask: i64) -> Option<Converted> {
    elementwise_with(lowering, op, &intrinsics::IsFpClass, Some(("bit", Attr::integer(Type::I32, mask))))
}

/// Makes an op of the result's type, with the flags of the op that is being lowered.
type Make<'m> = &'m mut dyn FnMut(&'static OpDef, &[ValueId]) -> ValueId;

/// Lowers an op to a formula in its operand and the number one.
fn with_one(
    lowering: &mut Lowering<'_>,
    op: OpId,
    formula: fn(Make<'_>, ValueId, ValueId) -> ValueId,
) -> Option<Converted> {
    let kind = lowering.op(op).result(0).ty().scalar().float_kind().filter(|_| has_native_floats(lowering, op))?;
    let attributes = carried_attributes(lowering.op(op), &llvm::FAdd);
    let one = Attr::float(Float::from_f64(kind, 1.0));
    by_rows(lowering, op, &|emit: &mut Emitter<'_, '_>, operands, ty| {
        let one = emit.constant(Attr::splat(ty, one), ty);
        formula(
            &mut |def, inputs| emit.build(def).operands(inputs).attrs(&attributes).result(ty).value(),
            operands[0],
            one,
        )
    })
}
