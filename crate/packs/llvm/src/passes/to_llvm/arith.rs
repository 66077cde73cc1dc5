//! `arith` to `llvm`.

use std::cmp::Ordering;

use crate::llvm::{self, intrinsics};
use passlab_core::arith::{
    AddF, AddI, AddUIExtended, AndI, Bitcast, CeilDivSI, CeilDivUI, CmpF, CmpI, Constant, DivF, DivSI, DivUI, ExtF,
    ExtSI, ExtUI, FPToSI, FPToUI, FloorDivSI, IndexCast, IndexCastUI, MaxNumF, MaxSI, MaxUI, MaximumF, MinNumF, MinSI,
    MinUI, MinimumF, MulF, MulI, MulSIExtended, MulUIExtended, NegF, OrI, RemF, RemSI, RemUI, RoundingMode, SIToFP,
    Select, ShLI, ShRSI, ShRUI, SubF, SubI, TruncF, TruncI, UIToFP, XOrI,
};
use passlab_ir::{Attr, OpDef, OpId, Type, require};
use passlab_rewrite::conversion::Converted;

use super::elementwise::{by_rows, carried_attributes, elementwise, one_to_one};
use super::emitter::emitter;
use super::{Lowering, Table};
use passlab_core::passes::arith_expand;

macro_rules! table {
    ($($op:ident => $target:path,)* ; $($special:ident => $pattern:expr,)*) => {
        &[
            $((&$op, concat!(stringify!($op), "OpLowering"), |to, op| elementwise(to, op, &$target)),)*
            $((&$special, concat!(stringify!($special), "OpLowering"), $pattern),)*
        ]
    };
}

pub(super) use table;

pub(super) static PATTERNS: Table = table! {
    AddF => llvm::FAdd, SubF => llvm::FSub, MulF => llvm::FMul, DivF => llvm::FDiv, RemF => llvm::FRem, NegF => llvm::FNeg,
    AddI => llvm::Add, SubI => llvm::Sub, MulI => llvm::Mul, DivSI => llvm::SDiv, DivUI => llvm::UDiv,
    RemSI => llvm::SRem, RemUI => llvm::URem, AndI => llvm::And, OrI => llvm::Or, XOrI => llvm::XOr,
    ShLI => llvm::Shl, ShRSI => llvm::AShr, ShRUI => llvm::LShr,
    MaxSI => intrinsics::SMax, MaxUI => intrinsics::UMax, MinSI => intrinsics::SMin, MinUI => intrinsics::UMin,
    MaximumF => intrinsics::Maximum, MinimumF => intrinsics::Minimum,
    MaxNumF => intrinsics::MaxNum, MinNumF => intrinsics::MinNum,
    ExtF => llvm::FPExt, ExtSI => llvm::SExt, ExtUI => llvm::ZExt, TruncI => llvm::Trunc,
    FPToSI => llvm::FPToSI, FPToUI => llvm::FPToUI, SIToFP => llvm::SIToFP, UIToFP => llvm::UIToFP,
    ;
    Constant => |to, op| one_to_one(to, op, &llvm::Constant),
    Select => select,
    Bitcast => bitcast,
    CmpI => |to, op| compare(to, op, &llvm::ICmp),
    CmpF => |to, op| compare(to, op, &llvm::FCmp),
    TruncF => truncate_float,
    IndexCast => |to, op| resize(to, op, &llvm::SExt),
    IndexCastUI => |to, op| resize(to, op, &llvm::ZExt),
    AddUIExtended => add_with_carry,
    MulSIExtended => |to, op| multiply_wide(to, op, &llvm::SExt),
    MulUIExtended => |to, op| multiply_wide(to, op, &llvm::ZExt),
    CeilDivSI => arith_expand::rounding_division,
    CeilDivUI => arith_expand::rounding_division,
    FloorDivSI => arith_expand::rounding_division,
};

/// For an op that only moves bits about, so that it does not matter if a float became an integer.
fn on_bits(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    let attributes = carried_attributes(lowering.op(op), target);
    by_rows(lowering, op, &|emit, operands, ty| {
        emit.build(target).operands(operands).attrs(&attributes).result(ty).value()
    })
}

/// One condition chooses a whole aggregate at once.
fn select(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let lower = if lowering.op(op).operand(0).ty() == Type::I1 { one_to_one } else { on_bits };
    lower(lowering, op, &llvm::Select)
}

fn bitcast(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let input = lowering.operands(op)?[0];
    let ty = lowering.convert_type(lowering.op(op).result(0).ty())?;
    if lowering.value(input).ty() == ty { Some(input.into()) } else { on_bits(lowering, op, &llvm::Bitcast) }
}

/// Both dialects number their predicates alike. Discardable attributes are left behind.
fn compare(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    require!(super::elementwise::has_native_floats(lowering, op), "LLVM has no such float type");
    let mut attributes = carried_attributes(lowering.op(op), target);
    attributes.retain(|entry| target.property_index(&entry.name).is_some());
    by_rows(lowering, op, &|emit, operands, ty| {
        emit.build(target).operands(operands).attrs(&attributes).result(ty).value()
    })
}

fn truncate_float(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let Some(mode) = lowering.view::<TruncF>(op).rounding() else { return elementwise(lowering, op, &llvm::FPTrunc) };
    let number = match mode {
        RoundingMode::TowardZero => 0,
        RoundingMode::NearestEven => 1,
        RoundingMode::Upward => 2,
        RoundingMode::Downward => 3,
        RoundingMode::NearestAway => 4,
    };
    require!(super::elementwise::has_native_floats(lowering, op), "LLVM has no such float type");
    let attributes = lowering.op(op).attributes_except(&["roundingmode"]);
    by_rows(lowering, op, &|emit, operands, ty| {
        let call = emit.build(&intrinsics::ConstrainedFPTrunc).operands(operands).attrs(&attributes).result(ty);
        let call = call.attr("roundingmode", Attr::integer(Type::I64, number));
        call.attr("fpExceptionBehavior", Attr::integer(Type::I64, 0)).value()
    })
}

/// A cast to or from `index`, which extends, truncates or does nothing by the widths.
pub(super) fn resize(lowering: &mut Lowering<'_>, op: OpId, extend: &'static OpDef) -> Option<Converted> {
    let from = lowering.op(op).operand(0).ty();
    let to = lowering.op(op).result(0).ty();
    let width = |ty: Type| lowering.convert_type(ty.element_or_self())?.width();
    let target = match width(to)?.cmp(&width(from)?) {
        Ordering::Equal => return Some(lowering.operands(op)?[0].into()),
        _ if from.is_memref() => return None,
        Ordering::Less => &llvm::Trunc,
        Ordering::Greater => extend,
    };
    by_rows(lowering, op, &|emit, operands, ty| emit.make(target, operands, ty))
}

fn add_with_carry(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let has_one_row = lowering.op(op).result(0).ty().rank().is_none_or(|rank| rank < 2);
    has_one_row.then(|| one_to_one(lowering, op, &intrinsics::UAddWithOverflow))?
}

fn multiply_wide(lowering: &mut Lowering<'_>, op: OpId, extend: &'static OpDef) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let emit = &mut emitter(lowering);
    let ty = emit.type_of(operands[0]);
    // Twice the width must be wider, and still a type.
    let width = ty.element_or_self().width().filter(|width| (1..1 << 23).contains(width))?;
    let wide = ty.with_element(Type::integer(2 * width));
    let [lhs, rhs] = [0, 1].map(|index| emit.make(extend, &[operands[index]], wide));
    let product = emit.binary(&llvm::Mul, lhs, rhs);
    let low = emit.make(&llvm::Trunc, &[product], ty);
    let shift = emit.integer(wide, width.into());
    let high = emit.binary(&llvm::LShr, product, shift);
    Some(Converted::Values([low, emit.make(&llvm::Trunc, &[high], ty)][..].into()))
}
