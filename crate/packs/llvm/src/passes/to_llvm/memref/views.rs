//! Ops that make a new descriptor of the same memory.

use crate::llvm;
use passlab_core::builtin::UnrealizedCast;
use passlab_core::indexing::Slice;
use passlab_core::memref::{Layout, Load};
use passlab_ir::{DYNAMIC, FoldResult, OpId, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use super::{begin, unranked};
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::descriptor::{ALIGNED, ALLOCATED, OFFSET, RANKED, SIZES, STRIDES};
use crate::passes::to_llvm::emitter::{Emitter, emitter};

pub(super) fn cast(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, from) = begin(lowering, op)?;
    let to = emit.op(op).result(0).ty();
    let descriptor = operands[0];
    let converted = emit.types.of(to)?;
    Some(Converted::from(match (from.rank(), to.rank()) {
        (Some(rank), None) => {
            let ranked = emit.spill(descriptor);
            let rank = emit.index(rank as i64);
            emit.unranked_descriptor(rank, ranked)
        }
        (None, Some(_)) => {
            let ranked = emit.extract(descriptor, RANKED);
            emit.load(ranked, converted)
        }
        _ => Some(descriptor).filter(|_| emit.type_of(descriptor) == converted)?,
    }))
}

pub(super) fn memory_space_cast(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let to = lowering.op(op).result(0).ty();
    if to.rank().is_none() {
        return unranked::memory_space_cast(lowering, op);
    }
    let (mut emit, operands, from) = begin(lowering, op)?;
    let pointer = emit.types.data_pointer(to)?;
    let mut fields = emit.unpack(from, operands[0]);
    fields[..2].iter_mut().for_each(|field| *field = emit.make(&llvm::AddrSpaceCast, &[*field], pointer));
    Some(emit.pack(to, &fields)?.into())
}

/// A descriptor of the op's result that has only the pointers of its first operand.
fn with_same_pointers(emit: &mut Emitter<'_, '_>, op: OpId, source: ValueId) -> Option<ValueId> {
    let from = emit.op(op).operand(0).ty();
    let to = emit.op(op).result(0).ty();
    let mut descriptor = emit.blank_descriptor(to)?;
    let [allocated, aligned] = emit.data_pointers(from, source)?;
    emit.insert(&mut descriptor, allocated, ALLOCATED);
    emit.insert(&mut descriptor, aligned, ALIGNED);
    Some(descriptor)
}

pub(super) fn reinterpret(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let source = lowering.operands(op)?[0];
    let parts = Slice::of(lowering.op(op));
    let mut descriptor = with_same_pointers(&mut emitter(lowering), op, source)?;
    let mut set = |part: FoldResult, field: &[i64]| {
        let value = match part {
            FoldResult::Value(value) => lowering.get(value)?,
            FoldResult::Constant(constant) => emitter(lowering).index(constant.as_i64()?),
        };
        emitter(lowering).insert(&mut descriptor, value, field);
        Some(())
    };
    set(parts.offsets[0], OFFSET)?;
    for ((dimension, size), stride) in (0..).zip(parts.sizes).zip(parts.strides) {
        set(size, &[SIZES, dimension])?;
        set(stride, &[STRIDES, dimension])?;
    }
    Some(descriptor.into())
}

pub(super) fn reshape(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    if lowering.op(op).result(0).ty().rank().is_none() {
        return unranked::reshape(lowering, op);
    }
    let (mut emit, operands, _) = begin(lowering, op)?;
    let to = emit.op(op).result(0).ty();
    let sizes = emit.op(op).operand(1).id();
    let index = emit.types.index;
    let layout = Layout::of(to)?;
    let shape = to.shape()?;
    let mut descriptor = with_same_pointers(&mut emit, op, operands[0])?;
    let mut stride = None;
    emit.insert_index(&mut descriptor, layout.offset, OFFSET);
    for (dimension, (&size, &known)) in shape.iter().zip(&layout.strides).enumerate().rev() {
        let step = if known == DYNAMIC { stride? } else { emit.index(known) };
        let mut value = emit.index(if size == DYNAMIC { dimension as i64 } else { size });
        if size == DYNAMIC {
            value = Load::builder(&mut emit).memref(sizes).indices(&[value]).create_value();
            value = if emit.type_of(value) == index { value } else { emit.make(&UnrealizedCast, &[value], index) };
        }
        emit.insert(&mut descriptor, value, &[SIZES, dimension as i64]);
        emit.insert(&mut descriptor, step, &[STRIDES, dimension as i64]);
        stride = Some(emit.binary(&llvm::Mul, step, value));
    }
    Some(descriptor.into())
}

pub(super) fn transpose(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, _) = begin(lowering, op)?;
    let order = emit.op(op).attr("permutation")?.as_affine_map()?.as_permutation()?;
    let to = emit.op(op).result(0).ty();
    if order.is_sorted() {
        return Some(operands[0].into());
    }
    let mut descriptor = emit.blank_descriptor(to)?;
    let mut copy = |from: &[i64], to: &[i64]| {
        let field = emit.extract(operands[0], from);
        emit.insert(&mut descriptor, field, to);
    };
    [ALLOCATED, ALIGNED, OFFSET].into_iter().for_each(|field| copy(field, field));
    for (to, from) in (0..).zip(order) {
        [SIZES, STRIDES].into_iter().for_each(|list| copy(&[list, from.into()], &[list, to]));
    }
    Some(descriptor.into())
}

pub(super) fn byte_view(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, _) = begin(lowering, op)?;
    let to = emit.op(op).result(0).ty();
    let layout = Layout::of(to)?;
    let shape = to.shape()?;
    let mut descriptor = emit.blank_descriptor(to)?;
    let allocated = emit.extract(operands[0], ALLOCATED);
    emit.insert(&mut descriptor, allocated, ALLOCATED);
    let aligned = emit.extract(operands[0], ALIGNED);
    let shifted = emit.advance(aligned, Type::I8, operands[1]);
    emit.insert(&mut descriptor, shifted, ALIGNED);
    emit.insert_index(&mut descriptor, layout.offset, OFFSET);
    let mut dynamic = operands[2..].iter().rev();
    let mut inner = None::<(ValueId, ValueId)>;
    for (dimension, (&size, &stride)) in shape.iter().zip(&layout.strides).enumerate().rev() {
        let size = if size == DYNAMIC { *dynamic.next()? } else { emit.index(size) };
        emit.insert(&mut descriptor, size, &[SIZES, dimension as i64]);
        let stride = if stride == DYNAMIC { emit.binary(&llvm::Mul, inner?.0, inner?.1) } else { emit.index(stride) };
        emit.insert(&mut descriptor, stride, &[STRIDES, dimension as i64]);
        inner = Some((stride, size));
    }
    Some(descriptor.into())
}
