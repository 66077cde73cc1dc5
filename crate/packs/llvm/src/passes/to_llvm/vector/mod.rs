//! `vector` to `llvm`, for the ops that LLVM has a counterpart of. Most take one dimension, and otherwise stay.

mod elements;
mod matrix;
mod memory;
mod pass;
mod print;
mod reduce;

use crate::llvm::{self, intrinsics};
use passlab_core::arith;
use passlab_ir::{OpDef, OpId, Type, ValueIds, require};
use passlab_rewrite::conversion::Converted;
use passlab_structured::vector::{
    BitCast, Broadcast, CompressStore, CreateMask, Deinterleave, ExpandLoad, Extract, Fma, FromElements, Gather,
    Insert, Interleave, Load, Mask, MaskedLoad, MaskedStore, Print, Reduction, ScalableExtract, ScalableInsert,
    Scatter, Shuffle, Step, Store, ToElements, TypeCast, VScale,
};

pub use pass::ConvertVectorToLLVMPass;
use passlab_vectors::mask::lane_number_type;

use super::emitter::{Emitter, emitter};
use super::{Lowering, Table};

#[derive(Clone, Copy, Default)]
pub struct VectorOptions {
    pub reassociates: bool,
    pub prefers_32_bits: bool,
    pub aligns_as_vector: bool,
}

pub(super) static PATTERNS: Table = &[
    (&BitCast, "VectorBitCastOpConversion", |to, op| direct(to, op, &llvm::Bitcast)),
    (&Fma, "VectorFMAOp1DConversion", |to, op| direct(to, op, &intrinsics::FMulAdd)),
    (&VScale, "VectorScaleOpConversion", |to, op| direct(to, op, &intrinsics::VScale)),
    (&Step, "VectorScalableStepOpLowering", step),
    (&CreateMask, "VectorCreateMaskOpConversion", create_mask),
    (&Broadcast, "VectorBroadcastScalarLowering", elements::broadcast),
    (&Extract, "VectorExtractOpConversion", elements::extract),
    (&Insert, "VectorInsertOpConversion", elements::insert),
    (&Shuffle, "VectorShuffleOpConversion", elements::shuffle),
    (&Interleave, "VectorInterleaveOpLowering", elements::interleave),
    (&Deinterleave, "VectorDeinterleaveOpLowering", elements::deinterleave),
    (&FromElements, "VectorFromElementsLowering", elements::from_elements),
    (&ToElements, "VectorToElementsLowering", elements::to_elements),
    (&ScalableExtract, "VectorScalableExtractOpLowering", |to, op| elements::run(to, op, &intrinsics::VectorExtract)),
    (&ScalableInsert, "VectorScalableInsertOpLowering", |to, op| elements::run(to, op, &intrinsics::VectorInsert)),
    (&Load, "VectorLoadStoreConversion", memory::load),
    (&Store, "VectorLoadStoreConversion", memory::store),
    (&MaskedLoad, "VectorLoadStoreConversion", |to, op| memory::masked(to, op, &intrinsics::MaskedLoad)),
    (&MaskedStore, "VectorLoadStoreConversion", |to, op| memory::masked(to, op, &intrinsics::MaskedStore)),
    (&Gather, "VectorGatherOpConversion", |to, op| memory::masked(to, op, &intrinsics::MaskedGather)),
    (&Scatter, "VectorScatterOpConversion", |to, op| memory::masked(to, op, &intrinsics::MaskedScatter)),
    (&ExpandLoad, "VectorExpandLoadOpConversion", |to, op| memory::masked(to, op, &intrinsics::ExpandLoad)),
    (&CompressStore, "VectorCompressStoreOpConversion", |to, op| memory::masked(to, op, &intrinsics::CompressStore)),
    (&TypeCast, "VectorTypeCastOpConversion", memory::type_cast),
    (&Reduction, "VectorReductionOpConversion", reduce::plain),
    (&Mask, "MaskedReductionOpConversion", reduce::masked),
    (&Print, "VectorPrintOpConversion", print::print),
];

/// Whether LLVM has this as one value, rather than as an array of rows.
fn is_flat(ty: Type) -> bool {
    !ty.is_vector() || ty.rank() <= Some(1)
}

fn is_scalable(ty: Type) -> bool {
    ty.scalable_dimensions().contains(&true)
}

/// The region of a `vector.mask` holds one op, which therefore cannot become several.
fn is_masked(lowering: &Lowering<'_>, op: OpId) -> bool {
    lowering.op(op).parent_op().is_some_and(|parent| parent.is(&Mask))
}

/// What most patterns start from: an emitter, the converted operands, and the converted type of the first result.
fn begin<'r, 'a>(lowering: &'r mut Lowering<'a>, op: OpId) -> Option<(Emitter<'r, 'a>, ValueIds, Type)> {
    let operands = lowering.operands(op)?;
    let ty = lowering.result_type(op)?;
    Some((emitter(lowering), operands, ty))
}

/// Like [`begin`], for an op that is lowered only if its result has at most one dimension.
fn begin_flat<'r, 'a>(lowering: &'r mut Lowering<'a>, op: OpId) -> Option<(Emitter<'r, 'a>, ValueIds, Type)> {
    is_flat(lowering.op(op).result(0).ty()).then(|| begin(lowering, op))?
}

fn direct(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    require!(
        target == &llvm::Bitcast || super::elementwise::has_native_floats(lowering, op),
        "LLVM has no such float type"
    );
    let (mut emit, operands, ty) = begin_flat(lowering, op)?;
    Some(emit.make(target, &operands, ty).into())
}

fn step(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    is_scalable(lowering.op(op).result(0).ty()).then(|| direct(lowering, op, &intrinsics::StepVector))?
}

/// A scalable mask is set in the lanes whose number is below the bound.
fn create_mask(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin_flat(lowering, op).filter(|&(_, _, ty)| is_scalable(ty))?;
    let number = lane_number_type(emit.op(op), emit.types.vectors.prefers_32_bits);
    let numbers = ty.with_element(number);
    let lanes = emit.make(&intrinsics::StepVector, &[], numbers);
    let index = emit.op(op).operand(0).id();
    let is_converted = emit.type_of(operands[0]) == number;
    let bound = if is_converted { operands[0] } else { arith::convert(&mut emit, &arith::IndexCast, index, number) };
    let bounds = emit.make(&Broadcast, &[bound], numbers);
    Some(arith::cmpi(&mut emit, arith::IntPredicate::Slt, lanes, bounds).into())
}
