//! Ops that fill in a new descriptor whose rank is known only at run time, and which so lives on the stack.

use crate::llvm::{self, IntPredicate, NoWrap, types};
use passlab_ir::{Departure, OpId, Position, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use super::{begin, region_for_branches};
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::descriptor::{ALIGNED, OFFSET, RANK, RANKED, SIZES};
use crate::passes::to_llvm::emitter::Emitter;

static RESHAPE_SIZES: Departure = Departure {
    name: "reshape-sizes",
    reference: "mlir-opt reads the sizes as adjacent numbers of the width of an index, which is wrong when they are \
                narrow or strided",
};

/// An unranked descriptor, with room for the ranked one behind it.
struct Blank {
    descriptor: ValueId,
    ranked: ValueId,
    bytes: ValueId,
}

fn blank(emit: &mut Emitter<'_, '_>, memref: Type, rank: ValueId) -> Option<Blank> {
    let mut descriptor = emit.structure(emit.types.of(memref)?, &[rank]);
    let bytes = emit.ranked_descriptor_size(descriptor);
    let ranked = emit.alloca(Type::I8, bytes);
    emit.insert(&mut descriptor, ranked, RANKED);
    Some(Blank { descriptor, ranked, bytes })
}

fn store_pointers(emit: &mut Emitter<'_, '_>, ranked: ValueId, [allocated, aligned]: [ValueId; 2]) {
    emit.store(allocated, ranked);
    let field = emit.address_of_part(ranked, emit.type_of(aligned), ALIGNED);
    emit.store(aligned, field);
}

/// The pointers are cast, and all that follows them is copied.
pub(super) fn memory_space_cast(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, from) = begin(lowering, op)?;
    let to = emit.op(op).result(0).ty();
    let old_pointer = emit.types.data_pointer(from)?;
    let new_pointer = emit.types.data_pointer(to)?;
    let [rank, old] = [RANK, RANKED].map(|field| emit.extract(operands[0], field));
    let new = blank(&mut emit, to, rank)?;
    let pointers = emit.load_pointers(old, old_pointer);
    let pointers = pointers.map(|pointer| emit.make(&llvm::AddrSpaceCast, &[pointer], new_pointer));
    store_pointers(&mut emit, new.ranked, pointers);
    let source = emit.address_of_part(old, old_pointer, OFFSET);
    let destination = emit.address_of_part(new.ranked, new_pointer, OFFSET);
    let two_pointers = emit.index(16);
    let rest = emit.binary(&llvm::Sub, new.bytes, two_pointers);
    emit.copy_bytes(destination, source, rest);
    Some(new.descriptor.into())
}

/// A loop from the last dimension to the first copies each size, and multiplies up the strides.
pub(super) fn reshape(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let (mut emit, operands, from) = begin(lowering, id)?;
    let op = emit.op(id);
    let index = emit.types.index;
    let pointer = emit.types.data_pointer(from)?;
    let list = op.operand(1).ty();
    let to = op.result(0).ty();
    let before = op.block()?.id();
    let region = region_for_branches(op)?;
    let entry = emit.types.of(list.element()?)?;
    if entry != index || !list.has_identity_layout() {
        op.depart(&RESHAPE_SIZES);
    }
    let rank = emit.extract(operands[1], &[SIZES, 0]);
    let new = blank(&mut emit, to, rank)?;

    let (pointers, offset) = if from.rank().is_some() {
        (emit.data_pointers(from, operands[0])?, emit.extract(operands[0], OFFSET))
    } else {
        let old = emit.extract(operands[0], RANKED);
        let pointers = emit.load_pointers(old, pointer);
        let field = emit.address_of_part(old, pointer, OFFSET);
        (pointers, emit.load(field, index))
    };
    store_pointers(&mut emit, new.ranked, pointers);
    let field = emit.address_of_part(new.ranked, pointer, OFFSET);
    emit.store(offset, field);
    let sizes = emit.address_of_part(new.ranked, types::structure(&[pointer, pointer, index, index]), &[0, SIZES]);
    let strides = emit.advance(sizes, index, rank);
    let dense_list = list.has_identity_layout().then(|| emit.extract(operands[1], ALIGNED));
    let one = emit.index(1);
    let last = emit.binary(&llvm::Sub, rank, one);

    let after = emit.split_block(Position::Before(id));
    let test = emit.create_block(region, Some(after), &[index; 2]);
    let step = emit.create_block(region, Some(after), &[]);
    let [dimension, stride] = [0, 1].map(|at| emit.block(test).argument(at).id());
    llvm::Br::builder(emit.go_to(Position::End(before))).dest_operands(&[last, one]).dest(test).create();
    emit.go_to(Position::End(test));
    let zero = emit.index(0);
    let remains = emit.compare(IntPredicate::Sge, dimension, zero);
    llvm::CondBr::builder(&mut emit).condition(remains).true_dest(step).false_dest(after).create();

    emit.go_to(Position::End(step));
    let address = match dense_list {
        Some(start) => emit.advance(start, entry, dimension),
        None => emit.element_address(list, operands[1], &[dimension], NoWrap::NONE)?,
    };
    let mut size = emit.load(address, entry);
    if entry != index {
        size = emit.make(if entry.width() < index.width() { &llvm::SExt } else { &llvm::Trunc }, &[size], index);
    }
    for (value, array) in [(size, sizes), (stride, strides)] {
        let slot = emit.advance(array, index, dimension);
        emit.store(value, slot);
    }
    let outer_stride = emit.binary(&llvm::Mul, stride, size);
    let outer = emit.binary(&llvm::Sub, dimension, one);
    llvm::Br::builder(&mut emit).dest_operands(&[outer, outer_stride]).dest(test).create();
    Some(new.descriptor.into())
}
