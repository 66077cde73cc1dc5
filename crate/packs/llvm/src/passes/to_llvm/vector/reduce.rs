//! `vector.reduction`, with and without a mask.

use crate::llvm::{self, IntPredicate, intrinsics};
use passlab_core::arith::{self, FastMath};
use passlab_ir::{Attr, Departure, Float, Int, OpDef, OpId, Type, ValueId};
use passlab_rewrite::conversion::Converted;
use passlab_structured::vector::{self, CombiningKind, CombiningKind::*, Mask, Reduction};

use super::{begin, is_masked, is_scalable};
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::elementwise::{has_native_floats, llvm_fastmath};
use crate::passes::to_llvm::emitter::Emitter;

/// The intrinsic of a `family`, `vector` or `vp`, that reduces this way.
fn intrinsic(family: &str, kind: CombiningKind, element: Type) -> Option<&'static OpDef> {
    let word = match kind {
        Add if element.is_float() => "fadd",
        Mul if element.is_float() => "fmul",
        Add => "add",
        Mul => "mul",
        MinUI => "umin",
        MinSI => "smin",
        MaxUI => "umax",
        MaxSI => "smax",
        And => "and",
        Or => "or",
        Xor => "xor",
        MinNumF => "fmin",
        MaxNumF => "fmax",
        MinimumF => "fminimum",
        MaximumF => "fmaximum",
    };
    let name = format!("llvm.intr.{family}.reduce.{word}");
    llvm::DIALECT.all_ops().find(|def| def.name == name)
}

/// The element that changes no result.
fn neutral(kind: CombiningKind, element: Type, flags: FastMath) -> Option<Attr> {
    if let Some(format) = element.float_kind() {
        let top =
            if flags.contains(FastMath::NO_INFINITIES) { Float::largest(format) } else { Float::infinity(format) };
        return Some(Attr::float(match kind {
            Add => Float::zero(format),
            Mul => Float::from_f64(format, 1.0),
            MinimumF | MaximumF => top.with_sign(kind == MaximumF),
            _ => Float::nan(format).with_sign(kind == MinNumF),
        }));
    }
    let make = match kind {
        Mul => Int::one,
        And | MinUI => Int::all_ones,
        MinSI => Int::signed_max,
        MaxSI => Int::signed_min,
        _ => Int::zero,
    };
    Some(Attr::int(element, &make(element.width()?)))
}

struct Reducer<'r, 'a> {
    emit: Emitter<'r, 'a>,
    kind: CombiningKind,
    flags: FastMath,
    element: Type,
    vector: ValueId,
    accumulator: Option<ValueId>,
}

impl<'r, 'a> Reducer<'r, 'a> {
    fn new(lowering: &'r mut Lowering<'a>, op: OpId) -> Option<Self> {
        let view = Some(lowering.view::<Reduction>(op)).filter(|_| has_native_floats(lowering, op))?;
        let kind = view.kind();
        let flags = view.fastmath();
        let (emit, operands, element) = begin(lowering, op)?;
        Some(Self { emit, kind, flags, element, vector: operands[0], accumulator: operands.get(1).copied() })
    }

    fn start(&mut self) -> Option<ValueId> {
        self.accumulator
            .or_else(|| Some(self.emit.constant(neutral(self.kind, self.element, self.flags)?, self.element)))
    }

    fn reduce(mut self) -> Option<Converted> {
        let def = intrinsic("vector", self.kind, self.element)?;
        let element = self.element;
        let reassociates = self.emit.types.vectors.reassociates && matches!(self.kind, Add | Mul);
        let flags = if reassociates { self.flags.union(FastMath::REASSOCIATE) } else { self.flags };
        let flags = element.is_float().then(|| llvm_fastmath(flags));
        let start = if def.operands.len() == 2 { Some(self.start()?) } else { None };
        let emit = &mut self.emit;
        let result = emit.build(def).operands(start.as_slice()).operand(self.vector).attr("fastmathFlags", flags);
        let result = result.result(element).value();
        let Some(accumulator) = self.accumulator.filter(|_| start.is_none()) else { return Some(result.into()) };
        let mut keep_if = |predicate| {
            let is_kept = emit.compare(predicate, accumulator, result);
            emit.select(is_kept, accumulator, result)
        };
        let combined = match self.kind {
            MinUI => keep_if(IntPredicate::Ule),
            MinSI => keep_if(IntPredicate::Sle),
            MaxUI => keep_if(IntPredicate::Uge),
            MaxSI => keep_if(IntPredicate::Sge),
            Add => emit.binary(&llvm::Add, accumulator, result),
            Mul => emit.binary(&llvm::Mul, accumulator, result),
            And => emit.binary(&llvm::And, accumulator, result),
            Or => emit.binary(&llvm::Or, accumulator, result),
            Xor => emit.binary(&llvm::XOr, accumulator, result),
            MinNumF => emit.binary(&intrinsics::MinNum, result, accumulator),
            MaxNumF => emit.binary(&intrinsics::MaxNum, result, accumulator),
            MinimumF => emit.binary(&intrinsics::Minimum, result, accumulator),
            MaximumF => emit.binary(&intrinsics::Maximum, result, accumulator),
        };
        Some(combined.into())
    }

    fn lane_count(&mut self) -> Option<ValueId> {
        let ty = self.emit.type_of(self.vector);
        let emit = &mut self.emit;
        let least = emit.integer(Type::I32, i32::try_from(*ty.shape()?.first()?).ok()?.into());
        if !is_scalable(ty) {
            return Some(least);
        }
        let scale = emit.make(&vector::VScale, &[], Type::INDEX);
        let scale = arith::convert(emit, &arith::IndexCast, scale, Type::I32);
        Some(arith::binary(emit, &arith::MulI, least, scale))
    }
}

pub(super) fn plain(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    (!is_masked(lowering, op)).then(|| Reducer::new(lowering, op)?.reduce())?
}

static MASKED_EXTREMUM: Departure = Departure {
    name: "masked-extremum",
    reference: "mlir-opt fills the lanes that are off with a finite number, which can be the extreme",
};

/// Where there is no predicated intrinsic, the lanes that are off get the neutral element.
pub(super) fn masked(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let inner = lowering.op(op).region(0).ops().next().filter(|inner| inner.is(&Reduction))?.id();
    let mask = lowering.get(lowering.view::<Mask>(op).mask().id())?;
    let mut reducer = Reducer::new(lowering, inner)?;
    let Reducer { kind, flags, element, vector, .. } = reducer;
    let Some(def) = intrinsic("vp", kind, element) else {
        reducer.emit.op(op).depart(&MASKED_EXTREMUM);
        let ty = reducer.emit.type_of(vector);
        let filler = reducer.emit.constant(Attr::splat(ty, neutral(kind, element, flags)?), ty);
        reducer.vector = reducer.emit.select(mask, vector, filler);
        return reducer.reduce();
    };
    let operands = [reducer.start()?, vector, mask, reducer.lane_count()?];
    Some(reducer.emit.make(def, &operands, element).into())
}
