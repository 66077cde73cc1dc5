//! The ops by which the IR steers its own bufferization.

use passlab_core::memref::Dealloc;
use passlab_ir::{OpId, Type, Value};
use passlab_structured::bufferization::{AllocTensor, DeallocTensor, MaterializeInDestination, ToBuffer, ToTensor};

use super::Models;
use crate::bufferizable::{Bufferizable, Outcome, owner_of};
use crate::one_shot::{BufferTypes, Cause, Lowering, identity_layout};

pub static MODELS: Models = &[
    (
        &AllocTensor,
        Bufferizable {
            is_undefined: |op| AllocTensor { op }.copy().is_none(),
            buffer_type: Some(allocated_type),
            lower: lower_allocation,
            ..Bufferizable::READER
        },
    ),
    (&DeallocTensor, Bufferizable { reads: |_, _| false, lower: lower_deallocation, ..Bufferizable::READER }),
    (
        &MaterializeInDestination,
        Bufferizable {
            reads: |used, _| used.index == 0,
            writes: |used, _| used.index == 1,
            stays_in_place: true,
            is_elementwise: |_, _| true,
            lower: lower_materialization,
            ..Bufferizable::UPDATER
        },
    ),
    (
        &ToTensor,
        Bufferizable {
            is_writable: |value, _| ToTensor { op: owner_of(value) }.writable().is_some(),
            buffer_type: Some(|value, _| Ok(owner_of(value).operand(0).ty())),
            ..Bufferizable::READER
        },
    ),
    (
        &ToBuffer,
        Bufferizable {
            writes: |used, _| ToBuffer { op: used.op }.read_only().is_none(),
            lower: |lowering, op| {
                lowering.cancel(op);
                Ok(())
            },
            ..Bufferizable::READER
        },
    ),
];

fn allocated_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let op = AllocTensor { op: owner_of(value) };
    let space = match (op.memory_space(), op.copy()) {
        (Some(space), _) => Some(space),
        (None, Some(copy)) => types.memory_space_of(copy)?,
        (None, None) => types.options.memory_space(op.op, value.ty())?,
    };
    Ok(identity_layout(value.ty(), space))
}

fn lower_allocation(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.view::<AllocTensor>(id);
    if op.is_unused() {
        lowering.rewriter.erase_op(id);
        return Ok(());
    }
    if !op.result().ty().is_ranked_tensor() {
        return Err(op.error("cannot allocate a buffer of unknown rank"));
    }
    let value = op.result().id();
    let given_sizes = op.dynamic_sizes().ids();
    let original = op.copy().map(Value::id).map(|copy| lowering.buffer(copy)).transpose()?;
    let ty = lowering.buffer_type(value)?;
    let sizes = original.map_or(given_sizes, |original| lowering.dynamic_sizes(original, ty));
    lowering.cause.get_or_insert(Cause::NewTensor { value });
    let buffer = lowering.allocate(ty, &sizes);
    if let Some(original) = original {
        lowering.copy(original, buffer);
    }
    lowering.replace(id, &[buffer])
}

fn lower_deallocation(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let buffer = lowering.operand_buffer(op, 0)?;
    Dealloc::builder(&mut lowering.rewriter).memref(buffer).replace(op);
    Ok(())
}

fn lower_materialization(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let destination = lowering.operand_buffer(op, 1)?;
    let source = lowering.operand_buffer(op, 0)?;
    lowering.copy_for(op, 0, source, destination);
    lowering.replace(op, &[destination])
}
