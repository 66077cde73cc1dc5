//! Memory from the heap, from the stack and from globals.

use crate::llvm::{self, Linkage, intrinsics, types};
use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::{Attr, DYNAMIC, OpId, OpState, Position, SYMBOL_NAME, Type, ValueId, ValueIds, Visibility};
use passlab_rewrite::conversion::Converted;

use crate::passes::to_llvm::descriptor::{ALLOCATED, OFFSET, RANKED, SIZES, STRIDES};
use crate::passes::to_llvm::emitter::{Emitter, emitter};
use crate::passes::to_llvm::types::Allocator;
use crate::passes::to_llvm::{LlvmTypes, Lowering, symbols};

impl Allocator {
    pub fn malloc(self) -> &'static str {
        if self.is_generic { "_mlir_memref_to_llvm_alloc" } else { "malloc" }
    }

    fn aligned_alloc(self) -> &'static str {
        if self.is_generic { "_mlir_memref_to_llvm_aligned_alloc" } else { "aligned_alloc" }
    }

    pub fn free(self) -> &'static str {
        if self.is_generic { "_mlir_memref_to_llvm_free" } else { "free" }
    }
}

pub fn declare_malloc(lowering: &mut Lowering<'_>) -> Option<()> {
    symbols::declare(lowering, lowering.types.allocator.malloc(), &[lowering.types.index], Some(types::pointer(0)))
}

pub fn declare_free(lowering: &mut Lowering<'_>) -> Option<()> {
    symbols::declare(lowering, lowering.types.allocator.free(), &[types::pointer(0)], None)
}

/// A fresh buffer in row-major order.
struct Buffer {
    ty: Type,
    element: Type,
    pointer: Type,
    sizes: Vec<ValueId>,
    strides: Vec<ValueId>,
    /// How many elements it has.
    count: ValueId,
}

impl Buffer {
    /// `None` for a layout other than the identity.
    fn of(lowering: &mut Lowering<'_>, op: OpId) -> Option<Self> {
        let ty = lowering.op(op).result(0).ty();
        let mut dynamic = lowering.operands(op)?.into_iter();
        let element = lowering.convert_type(ty.element()?)?;
        let pointer = lowering.types.data_pointer(ty)?;
        let emit = &mut emitter(lowering);
        let shape = ty.shape().filter(|_| ty.has_identity_layout())?;
        let size = |&size: &i64| if size == DYNAMIC { dynamic.next() } else { Some(emit.index(size)) };
        let sizes: Vec<_> = shape.iter().map(size).collect::<Option<_>>()?;
        let mut count = emit.index(1);
        let mut known = Some(1);
        let mut strides = Vec::new();
        for (&size, &value) in shape.iter().zip(&sizes).rev() {
            strides.insert(0, count);
            let was_one = known == Some(1);
            known = known.filter(|_| size != DYNAMIC).map(|known: i64| known.wrapping_mul(size));
            known.take_if(|known| *known == DYNAMIC);
            count = match known {
                _ if was_one => value,
                Some(known) => emit.index(known),
                None => emit.binary(&llvm::Mul, count, value),
            };
        }
        Some(Self { ty, element, pointer, sizes, strides, count })
    }

    fn describe(self, emit: &mut Emitter<'_, '_>, allocated: ValueId, aligned: ValueId) -> Option<Converted> {
        let mut descriptor = emit.structure(emit.types.of(self.ty)?, &[allocated, aligned]);
        emit.insert_index(&mut descriptor, 0, OFFSET);
        for (list, values) in [(SIZES, self.sizes), (STRIDES, self.strides)] {
            (0..).zip(values).for_each(|(dimension, value)| emit.insert(&mut descriptor, value, &[list, dimension]));
        }
        Some(descriptor.into())
    }
}

fn round_up(emit: &mut Emitter<'_, '_>, value: ValueId, alignment: ValueId) -> ValueId {
    let one = emit.index(1);
    let slack = emit.binary(&llvm::Sub, alignment, one);
    let bumped = emit.binary(&llvm::Add, value, slack);
    let excess = emit.binary(&llvm::URem, bumped, alignment);
    emit.binary(&llvm::Sub, bumped, excess)
}

pub(super) fn alloc(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let buffer = Buffer::of(lowering, op)?;
    let wanted = lowering.op(op).attr("alignment").and_then(Attr::as_i64);
    if lowering.types.allocator.is_aligned {
        return aligned_alloc(lowering, buffer, wanted);
    }
    declare_malloc(lowering)?;
    let emit = &mut emitter(lowering);
    let element = buffer.ty.element()?;
    let bytes = emit.size_in_bytes(buffer.element, Some(buffer.count));
    // `malloc` aligns well enough for scalars. Anything else gets room to be aligned by hand.
    let alignment = match wanted {
        Some(alignment) => Some(emit.index(alignment)),
        None => (!element.is_signless_integer_or_index() && !element.is_float())
            .then(|| emit.size_in_bytes(buffer.element, None)),
    };
    let bytes = alignment.map_or(bytes, |alignment| emit.binary(&llvm::Add, bytes, alignment));
    let memory = emit.call(emit.types.allocator.malloc(), &[bytes], Some(types::pointer(0)))?;
    let allocated = emit.in_space_of(memory, buffer.pointer);
    let aligned = alignment.map_or(allocated, |alignment| {
        let address = emit.make(&llvm::PtrToInt, &[allocated], emit.types.index);
        let address = round_up(emit, address, alignment);
        emit.make(&llvm::IntToPtr, &[address], buffer.pointer)
    });
    buffer.describe(emit, allocated, aligned)
}

/// `aligned_alloc` wants a size that is a multiple of the alignment.
fn aligned_alloc(lowering: &mut Lowering<'_>, buffer: Buffer, wanted: Option<i64>) -> Option<Converted> {
    let name = lowering.types.allocator.aligned_alloc();
    let index = lowering.types.index;
    let element_size = DataLayout::at(lowering.root()).size(buffer.element)?;
    let alignment = wanted.map_or(element_size.checked_next_power_of_two()?.max(16), i64::unsigned_abs);
    symbols::declare(lowering, name, &[index; 2], Some(types::pointer(0)))?;
    let emit = &mut emitter(lowering);
    let mut bytes = emit.size_in_bytes(buffer.element, Some(buffer.count));
    let alignment_value = emit.index(alignment as i64);
    let sizes = buffer.ty.shape()?.iter().filter_map(|&size| u64::try_from(size).ok());
    if sizes.fold(element_size, u64::wrapping_mul).checked_rem(alignment) != Some(0) {
        bytes = round_up(emit, bytes, alignment_value);
    }
    let memory = emit.call(name, &[alignment_value, bytes], Some(types::pointer(0)))?;
    let allocated = emit.in_space_of(memory, buffer.pointer);
    buffer.describe(emit, allocated, allocated)
}

pub(super) fn alloca(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let buffer = Buffer::of(lowering, op)?;
    let alignment = lowering.op(op).attr("alignment");
    let slot = llvm::Alloca::builder(lowering)
        .size(buffer.count)
        .elem_type(buffer.element)
        .res(buffer.pointer)
        .with_attribute(llvm::Alloca::key().alignment(), alignment)
        .create_value();
    buffer.describe(&mut emitter(lowering), slot, slot)
}

/// The scope's block joins the function, between saving and restoring the stack pointer.
pub(super) fn alloca_scope(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let op = lowering.op(id);
    let region = super::region_for_branches(op)?;
    let inner = op.region(0).only_block()?;
    let types = op.results().types();
    let (inner, exit, before) = (inner.id(), inner.last_op()?.id(), op.block()?.id());
    let types: Vec<_> = types.into_iter().map(|ty| lowering.convert_type(ty)).collect::<Option<_>>()?;
    let results = lowering.operands(exit)?;
    let emit = &mut emitter(lowering);
    let rest = emit.split_block(Position::Before(id));
    let after = if types.is_empty() { rest } else { emit.create_block(region, Some(rest), &types) };
    if after != rest {
        llvm::Br::builder(emit.go_to(Position::End(after))).dest(rest).create();
    }
    emit.silently().place_block(inner, region, Some(after));
    emit.go_to(Position::End(before));
    let stack = emit.make(&intrinsics::StackSave, &[], types::pointer(0));
    llvm::Br::builder(emit).dest(inner).create();
    emit.go_to(Position::Before(exit)).build(&intrinsics::StackRestore).operand(stack).finish();
    llvm::Br::builder(emit).dest_operands(&results).dest(after).create();
    emit.erase_op(exit);
    Some(Converted::Values(if after == rest { ValueIds::new() } else { emit.block(after).arguments().ids() }))
}

pub(super) fn dealloc(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    lowering.operands(op).and_then(|_| declare_free(lowering))?;
    let (mut emit, operands, ty) = super::begin(lowering, op)?;
    let allocated = if ty.rank().is_some() {
        emit.extract(operands[0], ALLOCATED)
    } else {
        let ranked = emit.extract(operands[0], RANKED);
        let pointer = emit.types.data_pointer(ty)?;
        emit.load(ranked, pointer)
    };
    let allocated = emit.in_space_of(allocated, types::pointer(0));
    let free = emit.types.allocator.free();
    emit.call(free, &[allocated], None);
    Some(Converted::GONE)
}

/// The nested arrays that hold a memref of static shape.
fn storage_of(memref: Type, convention: LlvmTypes) -> Option<Type> {
    let element = convention.of(memref.element()?)?;
    Some(memref.shape()?.iter().rev().fold(element, |inner, &size| types::array(inner, size as u64)))
}

pub(super) fn global(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let op = lowering.op(id);
    let ty = op.attr("type")?.as_type().filter(|ty| ty.has_identity_layout())?;
    let initial = op.attr("initial_value");
    let storage = storage_of(ty, *lowering.types)?;
    let space = types::address_space(lowering.types.data_pointer(ty)?)?;
    let value = initial
        .filter(|&value| value != Attr::UNIT)
        .map(|value| if ty.rank() == Some(0) { value.unsplat() } else { value });
    let is_seen = op.visibility() == Visibility::Public;
    let mut state = OpState { location: op.location(), span: op.span(), ..OpState::new(&llvm::Global) };
    for name in [SYMBOL_NAME, "constant", "alignment"] {
        op.attr(name).inspect(|&kept| state.set(name, kept));
    }
    value.inspect(|&value| state.set(&llvm::Global::key().value(), value));
    state.set_property(llvm::Global::key().global_type(), storage);
    state.set(&llvm::Global::key().linkage(), if is_seen { Linkage::External } else { Linkage::Private }.into());
    state.set(&llvm::Global::key().addr_space(), Attr::integer(Type::I32, space.into()));
    let region = lowering.silently().create_region();
    if initial == Some(Attr::UNIT) {
        let block = lowering.create_block(region, None, &[]);
        lowering.inside(Position::End(block), |rewriter| {
            let anything = llvm::Undef::builder(rewriter).res(storage).create_value();
            llvm::Return::builder(rewriter).arg(anything).create()
        });
    }
    state.regions.push(region);
    lowering.create(state);
    Some(Converted::GONE)
}

/// What a global's descriptor has for its allocated pointer, so that freeing it fails visibly.
const NOT_ALLOCATED: i64 = 0xdead_beef;

pub(super) fn get_global(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let buffer = Buffer::of(lowering, op)?;
    let name = lowering.op(op).attr("name");
    let emit = &mut emitter(lowering);
    let storage = storage_of(buffer.ty, emit.types)?;
    emit.size_in_bytes(buffer.element, Some(buffer.count));
    let address = llvm::AddressOf::builder(emit)
        .res(buffer.pointer)
        .with_attribute(llvm::AddressOf::key().global_name(), name)
        .create_value();
    let first = emit.address_of_part(address, storage, &vec![0; buffer.sizes.len() + 1]);
    let marker = emit.index(NOT_ALLOCATED);
    let marker = emit.make(&llvm::IntToPtr, &[marker], buffer.pointer);
    buffer.describe(emit, marker, first)
}
