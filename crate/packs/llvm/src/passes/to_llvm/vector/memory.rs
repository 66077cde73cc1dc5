//! Moving vectors to and from memory.

use crate::llvm::{self, Index, NoWrap};
use passlab_core::memref::Layout;
use passlab_ir::{Attr, NamedAttr, OpDef, OpId, Type, ValueId, ValueIds, require};
use passlab_rewrite::conversion::Converted;

use super::{begin, is_flat, is_masked};
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::descriptor::{ALIGNED, ALLOCATED, OFFSET, SIZES, STRIDES};
use crate::passes::to_llvm::emitter::emitter;

struct Access {
    address: ValueId,
    /// The converted type of the memref's elements.
    element: Type,
    /// The converted operands that follow the indices.
    rest: ValueIds,
    alignment: i64,
}

impl Access {
    /// `at` is the place of the memref among the operands.
    fn of(lowering: &mut Lowering<'_>, id: OpId, at: usize) -> Option<Self> {
        let op = lowering.op(id);
        let memref = op.operand(at).ty();
        let given = op.attr("alignment").and_then(Attr::as_i64);
        let vector = op.operands().chain(op.results()).map(|value| value.ty()).filter(|ty| ty.is_vector()).last()?;
        require!(
            op.operands().chain(op.results()).all(|value| is_flat(value.ty())) && !is_masked(lowering, id),
            "the access is masked, or its vector has several dimensions"
        );
        let operands = lowering.operands(id)?;
        let element = lowering.convert_type(memref.element()?)?;
        let (indices, rest) = operands[at + 1..].split_at(memref.rank()?);
        let address = emitter(lowering).element_address(memref, operands[at], indices, NoWrap::NONE)?;
        let aligned_as = if lowering.types.vectors.aligns_as_vector { lowering.convert_type(vector)? } else { element };
        Some(Self {
            address,
            element,
            rest: rest.into(),
            alignment: given.or_else(|| preferred_alignment(aligned_as))?,
        })
    }
}

/// By LLVM's default data layout, where no integer is aligned beyond 8 bytes.
fn preferred_alignment(ty: Type) -> Option<i64> {
    let scalar = ty.element_or_self();
    let bits = if llvm::types::is_pointer(scalar) { 64 } else { u64::from(scalar.width()?) };
    let bytes = bits.checked_mul(ty.element_count().unwrap_or(1))?.div_ceil(8).checked_next_power_of_two()?;
    i64::try_from(if ty.is_integer() { bytes.min(8) } else { bytes }).ok()
}

fn plain_flags(lowering: &Lowering<'_>, op: OpId, access: &Access) -> Vec<NamedAttr> {
    let is_nontemporal = lowering.op(op).attr("nontemporal").and_then(Attr::as_bool) == Some(true);
    let alignment = NamedAttr::new("alignment", Attr::integer(Type::I64, access.alignment));
    [alignment].into_iter().chain(is_nontemporal.then(|| NamedAttr::new("nontemporal", Attr::UNIT))).collect()
}

pub(super) fn load(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let access = Access::of(lowering, op, 0)?;
    let ty = lowering.result_type(op)?;
    let flags = plain_flags(lowering, op, &access);
    Some(llvm::Load::builder(lowering).addr(access.address).res(ty).with_attributes(&flags).create_value().into())
}

pub(super) fn store(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let access = Access::of(lowering, op, 1)?;
    let value = lowering.operands(op)?[0];
    let flags = plain_flags(lowering, op, &access);
    llvm::Store::builder(lowering).value(value).addr(access.address).with_attributes(&flags).create();
    Some(Converted::GONE)
}

/// Any access that has a mask, and a value to store or to pass through.
pub(super) fn masked(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    let Access { mut address, element, rest, alignment } = Access::of(lowering, op, 0)?;
    let (distances, &[mask, value]) = rest.split_last_chunk()?;
    if let &[distances] = distances {
        require!(
            Layout::of(lowering.op(op).operand(0).ty())?.strides.last().is_none_or(|&stride| stride == 1),
            "the innermost stride is not 1"
        );
        address = llvm::gep(lowering, element, address, &[Index::Value(distances)], NoWrap::NONE);
    }
    let is_store = lowering.op(op).results().is_empty();
    let (operands, result) = match is_store {
        true => ([value, address, mask], None),
        false => ([address, mask, value], Some(lowering.value(value).ty())),
    };
    let (name, alignment) = match target.property_index("alignment") {
        Some(_) => ("alignment", Some(Attr::integer(Type::I32, alignment))),
        None => ("arg_attrs", aligned_argument(lowering.op(op).attr("alignment"), is_store.into())),
    };
    let new = lowering.build(target).operands(&operands).attr(name, alignment).results(result.as_slice()).finish();
    Some(Converted::Values(lowering.op(new).results().ids()))
}

/// The attributes of three arguments, of which the one `at` is a pointer with this alignment.
fn aligned_argument(alignment: Option<Attr>, at: usize) -> Option<Attr> {
    let mut arguments = [Attr::dictionary([]); 3];
    arguments[at] = Attr::dictionary([NamedAttr::new("llvm.align", alignment.filter(|it| it.as_i64() != Some(1))?)]);
    Some(Attr::array(&arguments))
}

/// Both memrefs are dense and static, so only the pointers carry over.
pub(super) fn type_cast(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let shape = lowering.op(op).result(0).ty().shape()?;
    let (mut emit, operands, ty) = begin(lowering, op)?;
    let mut descriptor = emit.poison(ty);
    for field in [ALLOCATED, ALIGNED] {
        let pointer = emit.extract(operands[0], field);
        emit.insert(&mut descriptor, pointer, field);
    }
    emit.insert_index(&mut descriptor, 0, OFFSET);
    for ((dimension, &size), stride) in (0..).zip(shape).zip(Layout::row_major(shape).strides) {
        emit.insert_index(&mut descriptor, size, &[SIZES, dimension]);
        emit.insert_index(&mut descriptor, stride, &[STRIDES, dimension]);
    }
    Some(descriptor.into())
}
