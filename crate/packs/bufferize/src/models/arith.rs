//! The few ops of `arith` that work on a whole tensor without a loop.

use passlab_core::arith::{Constant, IndexCast, Select};
use passlab_core::memref::GetGlobal;
use passlab_ir::{OpId, Type};
use smallvec::smallvec;

use super::Models;
use crate::bufferizable::{Alias, Bufferizable, Outcome, owner_of};
use crate::one_shot::{Lowering, identity_layout};

pub static MODELS: Models = &[
    (&Constant, Bufferizable { is_writable: |_, _| false, lower: lower_constant, ..Bufferizable::READER }),
    (
        &IndexCast,
        Bufferizable {
            buffer_type: Some(|value, types| {
                Ok(types.of(owner_of(value).operand(0))?.with_element(value.ty().element_or_self()))
            }),
            lower: |lowering, op| {
                let operands = lowering.operand_buffers(op)?;
                let ty = lowering
                    .type_of(operands[0])
                    .with_element(lowering.rewriter.op(op).result(0).ty().element_or_self());
                lowering.replace_by_same(op, operands, smallvec![ty])
            },
            ..Bufferizable::VIEW
        },
    ),
    (
        &Select,
        Bufferizable {
            aliases: |used, _| smallvec![Alias::choice(used.op.result(0))],
            buffer_type: Some(|value, types| {
                let op = owner_of(value);
                types.common(op, op.operands().skip(1), "inconsistent memory space on true/false operands")
            }),
            lower: lower_select,
            ..Bufferizable::VIEW
        },
    ),
];

fn lower_constant(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.view::<Constant>(id);
    let tensor = op.result().ty();
    if !op.value().is_elements() || !tensor.has_static_shape() {
        return Err(op.error("only a constant of static shape that lists its elements can become a global"));
    }
    let ty = identity_layout(tensor, lowering.options.memory_space(op.op, tensor)?);
    let name = lowering.globals.holding(op.op, op.value(), ty);
    let buffer = GetGlobal::builder(&mut lowering.rewriter).global(name).result(ty).create_value();
    lowering.replace(id, &[buffer])
}

fn lower_select(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let op = lowering.rewriter.view::<Select>(id);
    if op.condition().ty() != Type::I1 {
        return Err(op.error("only i1 condition values are supported"));
    }
    let result = op.result().id();
    let mut operands = lowering.operand_buffers(id)?;
    if lowering.type_of(operands[1]) != lowering.type_of(operands[2]) {
        let common = lowering.buffer_type(result)?;
        operands[1..].iter_mut().for_each(|buffer| *buffer = lowering.cast(*buffer, common));
    }
    let ty = lowering.type_of(operands[1]);
    let (condition, if_true, if_false) = (operands[0], operands[1], operands[2]);
    let select = Select::builder(&mut lowering.rewriter);
    let buffer = select.condition(condition).true_value(if_true).false_value(if_false).result(ty).create_value();
    lowering.replace(id, &[buffer])
}
