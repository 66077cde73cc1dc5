//! `memref.copy`: one `memcpy` where both sides are contiguous, or else a call into the runtime.

use crate::llvm::{self, intrinsics, types};
use passlab_core::memref::Layout;
use passlab_ir::{Attr, OpId, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use crate::passes::to_llvm::descriptor::{ALIGNED, OFFSET, SIZES};
use crate::passes::to_llvm::emitter::{Emitter, emitter};
use crate::passes::to_llvm::{Lowering, symbols};

pub(super) fn copy(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let types = lowering.op(op).operands().types();
    let element = lowering.convert_type(types[0].element()?)?;
    if types.iter().all(|&ty| is_contiguous(ty)) {
        copy_at_once(&mut emitter(lowering), [operands[0], operands[1]], types[0].rank()?, element);
    } else {
        symbols::declare(lowering, "memrefCopy", &[lowering.types.index, types::pointer(0), types::pointer(0)], None)?;
        call_runtime(&mut emitter(lowering), [(operands[0], types[0]), (operands[1], types[1])], element);
    }
    Some(Converted::GONE)
}

fn is_contiguous(ty: Type) -> bool {
    let Some((shape, layout)) = ty.shape().zip(Layout::of(ty)) else { return false };
    // The stride of a leading dimension of one element does not matter.
    let dimensions = shape.iter().zip(layout.strides).zip(Layout::row_major(shape).strides);
    let is_dense = dimensions.skip_while(|((size, _), _)| **size == 1).all(|((_, stride), dense)| stride == dense);
    ty.has_identity_layout() || (ty.element_count().is_some_and(|count| count > 0) && is_dense)
}

fn copy_at_once(emit: &mut Emitter<'_, '_>, descriptors: [ValueId; 2], rank: usize, element: Type) {
    let count = (0..rank as i64).fold(emit.index(1), |count, dimension| {
        let size = emit.extract(descriptors[0], &[SIZES, dimension]);
        emit.binary(&llvm::Mul, count, size)
    });
    let element_size = emit.size_in_bytes(element, None);
    let bytes = emit.binary(&llvm::Mul, count, element_size);
    let [source, destination] = descriptors.map(|descriptor| {
        let [aligned, offset] = [ALIGNED, OFFSET].map(|field| emit.extract(descriptor, field));
        emit.advance(aligned, element, offset)
    });
    emit.copy_bytes(destination, source, bytes);
}

/// The runtime takes the address of an unranked descriptor for each side.
fn call_runtime(emit: &mut Emitter<'_, '_>, sides: [(ValueId, Type); 2], element: Type) {
    let stack = emit.make(&intrinsics::StackSave, &[], types::pointer(0));
    let unranked = sides.map(|(descriptor, ty)| {
        let Some(rank) = ty.rank() else { return descriptor };
        let rank = emit.constant(Attr::integer(emit.types.index, rank as i64), emit.types.index);
        let ranked = emit.spill(descriptor);
        emit.unranked_descriptor(rank, ranked)
    });
    let one = emit.index(1);
    let [source, destination] = unranked.map(|descriptor| {
        let slot = emit.alloca(emit.type_of(descriptor), one);
        emit.store(descriptor, slot);
        slot
    });
    let element_size = emit.size_in_bytes(element, None);
    emit.call("memrefCopy", &[element_size, source, destination], None);
    emit.build(&intrinsics::StackRestore).operand(stack).finish();
}
