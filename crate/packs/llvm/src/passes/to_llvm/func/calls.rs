//! Calls, returns and function constants.

use crate::llvm::{self, types};
use passlab_ir::{Attr, OpId, Type, TypeKind, ValueId, ValueIds};
use passlab_rewrite::conversion::Converted;

use super::convention_of;
use crate::passes::to_llvm::descriptor::{ALIGNED, ALLOCATED, RANK, RANKED};
use crate::passes::to_llvm::emitter::{Emitter, emitter};
use crate::passes::to_llvm::{Lowering, memref};

pub(super) fn constant(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let name = lowering.op(op).attr("value");
    let attributes = lowering.op(op).attributes();
    Some(
        llvm::AddressOf::builder(lowering)
            .res(types::pointer(0))
            .with_attribute(llvm::AddressOf::key().global_name(), name)
            .with_attributes(attributes)
            .create_value()
            .into(),
    )
}

pub(super) fn call(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let operands = lowering.operands(id)?;
    let op = lowering.op(id);
    let inputs = op.operands().types();
    let results = op.results().types();
    let attributes = op.attributes_except(&[]);
    let mut convention = *lowering.types;
    let callee = op.called_symbol().and_then(Attr::as_flat_symbol_ref);
    // Only memrefs depend on the callee's convention.
    if let Some(name) = callee.filter(|_| inputs.iter().chain(&results).any(|ty| ty.is_memref())) {
        let module = lowering.module();
        let callee = module.as_ref().and_then(|module| module.find(name));
        convention = callee.map_or(convention, |callee| convention_of(callee, convention));
    }
    let returned = convention.returned(&results)?;
    inputs.iter().try_for_each(|&ty| convention.passed(ty).map(drop))?;
    if results.iter().any(|&ty| is_unranked(ty)) {
        memref::declare_free(lowering)?;
    }

    let emit = &mut emitter(lowering);
    let pass = |(&operand, &ty): (&ValueId, &Type)| match ty.is_memref() {
        true if convention.bare_pointers => [emit.extract(operand, ALIGNED)][..].into(),
        true => emit.unpack(ty, operand),
        false => ValueIds::from_slice(&[operand]),
    };
    let arguments: ValueIds = operands.iter().zip(&inputs).flat_map(pass).collect();
    let new =
        llvm::Call::builder(emit).callee_operands(&arguments).output(returned).with_attributes(&attributes).create();
    let mut values = emit.split_results(new, results.len());
    for (value, &ty) in values.iter_mut().zip(&results) {
        if ty.is_memref() && convention.bare_pointers {
            *value = emit.static_descriptor(ty, *value, *value)?;
        } else if is_unranked(ty) {
            *value = move_descriptor(emit, *value, Home::Stack)?;
        }
    }
    Some(Converted::Values(values))
}

pub(super) fn return_values(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let mut values = lowering.operands(id)?;
    let op = lowering.op(id);
    let types = op.operands().types();
    let attributes = op.attributes();
    let convention = convention_of(op.parent_op()?, *lowering.types);
    let returned = convention.returned(&types)?;
    if types.iter().any(|&ty| is_unranked(ty)) {
        memref::declare_malloc(lowering)?;
    }
    let emit = &mut emitter(lowering);
    for (value, &ty) in values.iter_mut().zip(&types) {
        if ty.is_memref() && convention.bare_pointers {
            *value = emit.extract(*value, ALLOCATED);
        } else if is_unranked(ty) {
            *value = move_descriptor(emit, *value, Home::Heap)?;
        }
    }
    let result = returned.map(|ty| if let [only] = values[..] { only } else { emit.structure(ty, &values) });
    llvm::Return::builder(emit).arg(result).with_attributes(attributes).create();
    Some(Converted::GONE)
}

fn is_unranked(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::UnrankedMemRef { .. })
}

#[derive(PartialEq)]
enum Home {
    Stack,
    Heap,
}

/// The ranked descriptor behind an unranked one lives on the stack, so it crosses a return by way of the heap.
fn move_descriptor(emit: &mut Emitter<'_, '_>, unranked: ValueId, home: Home) -> Option<ValueId> {
    let size = emit.ranked_descriptor_size(unranked);
    let allocator = emit.types.allocator;
    let memory = match home {
        Home::Stack => emit.alloca(Type::I8, size),
        Home::Heap => emit.call(allocator.malloc(), &[size], Some(types::pointer(0)))?,
    };
    let source = emit.extract(unranked, RANKED);
    emit.copy_bytes(memory, source, size);
    if home == Home::Stack {
        emit.call(allocator.free(), &[source], None);
    }
    let mut moved = emit.poison(emit.type_of(unranked));
    let rank = emit.extract(unranked, RANK);
    emit.insert(&mut moved, rank, RANK);
    emit.insert(&mut moved, memory, RANKED);
    Some(moved)
}
