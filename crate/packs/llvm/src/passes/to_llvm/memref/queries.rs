//! Ops that read a descriptor.

use crate::llvm::{self, Index, NoWrap, types};
use passlab_ir::{OpId, Type, ValueId, ValueIds};
use passlab_rewrite::conversion::Converted;

use super::begin;
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::descriptor::{ALIGNED, OFFSET, RANK, RANKED, SIZES, STRIDES};
use crate::passes::to_llvm::emitter::Emitter;

pub(super) fn dim(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin(lowering, op)?;
    let descriptor = operands[0];
    let dimension = operands[1];
    let index = emit.types.index;
    let Some(shape) = ty.shape() else { return unranked_dim(&mut emit, ty, descriptor, dimension) };
    let known = emit.op(op).operand(1).constant_i64().and_then(|at| Some((at, *shape.get(usize::try_from(at).ok()?)?)));
    if let Some((at, size)) = known {
        return Some(emit.known_or_field(size, descriptor, &[SIZES, at]).into());
    }
    // An array can be indexed by a value only in memory.
    let one = emit.index(1);
    let sizes = emit.extract(descriptor, &[SIZES]);
    let list = emit.type_of(sizes);
    let slot = emit.alloca(list, one);
    emit.store(sizes, slot);
    let address = llvm::gep(&mut emit, list, slot, &[Index::Constant(0), Index::Value(dimension)], NoWrap::NONE);
    Some(emit.load(address, index).into())
}

/// The sizes follow the offset.
fn unranked_dim(emit: &mut Emitter<'_, '_>, ty: Type, descriptor: ValueId, dimension: ValueId) -> Option<Converted> {
    let pointer = emit.types.data_pointer(ty)?;
    let index = emit.types.index;
    let ranked = emit.extract(descriptor, RANKED);
    let offset = emit.address_of_part(ranked, types::structure(&[pointer, pointer, index]), &[0, 2]);
    let one = emit.index(1);
    let position = emit.binary(&llvm::Add, one, dimension);
    let address = emit.advance(offset, index, position);
    Some(emit.load(address, index).into())
}

pub(super) fn rank(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin(lowering, op)?;
    Some(emit.known_or_field(ty.rank().map_or(passlab_ir::DYNAMIC, |rank| rank as i64), operands[0], RANK).into())
}

pub(super) fn aligned_pointer(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin(lowering, op)?;
    let mut aligned = emit.extract(operands[0], ALIGNED);
    let pointer = emit.types.data_pointer(ty)?;
    let index = emit.types.index;
    if ty.rank().is_none() {
        let field = emit.address_of_part(aligned, pointer, ALIGNED);
        aligned = emit.load(field, pointer);
    }
    Some(emit.make(&llvm::PtrToInt, &[aligned], index).into())
}

pub(super) fn strided_metadata(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin(lowering, op)?;
    let [allocated, aligned] = emit.data_pointers(ty, operands[0])?;
    let base = emit.op(op).result(0).ty();
    let mut results =
        ValueIds::from_slice(&[emit.static_descriptor(base, allocated, aligned)?, emit.extract(operands[0], OFFSET)]);
    for list in [SIZES, STRIDES] {
        results.extend((0..ty.rank()? as i64).map(|dimension| emit.extract(operands[0], &[list, dimension])));
    }
    Some(Converted::Values(results))
}
