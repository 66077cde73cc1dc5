//! The ops that move vectors in and out of tensors.

use passlab_ir::{Op, OpId, Position, Use, Value, ValueIds};
use passlab_structured::bufferization::AllocTensor;
use passlab_structured::vector::{Gather, Mask, Scatter, TransferRead, TransferWrite, Yield};
use smallvec::smallvec;

use super::Models;
use crate::bufferizable::{Alias, Bufferizable, Outcome, owner_of};
use crate::departures::PARTIAL_TRANSFER_WRITE;
use crate::one_shot::{Copies, Facts, Lowering, is_bridge};

const READ: Bufferizable = Bufferizable {
    lower: |lowering, op| {
        let operands = lowering.operand_buffers(op)?;
        lowering.replace_by_same(op, operands, lowering.rewriter.op(op).results().types())
    },
    ..Bufferizable::READER
};

pub static MODELS: Models = &[
    (&TransferRead, READ),
    (&Gather, READ),
    (&TransferWrite, Bufferizable { reads: keeps_elements, ..Bufferizable::UPDATER }),
    (
        &Scatter,
        Bufferizable {
            writes: |_, _| true,
            aliases: |used, _| smallvec![Alias::same(used.op.result(0))],
            lower: |lowering, op| {
                let operands = lowering.operand_buffers(op)?;
                let base = operands[0];
                lowering.rebuild(op, operands, smallvec![]);
                lowering.replace(op, &[base])
            },
            ..Bufferizable::READER
        },
    ),
    (
        &Mask,
        Bufferizable {
            sources: Some(|value| smallvec![Alias::same(Use { op: yield_of(owner_of(value)), index: value.index() })]),
            insert_copies: move_copies_out,
            lower: lower_mask,
            ..Bufferizable::READER
        },
    ),
    (
        &Yield,
        Bufferizable {
            aliases: |used, _| {
                used.op.parent_op().map(|mask| Alias::same(mask.result(used.index))).into_iter().collect()
            },
            stays_in_place: true,
            lower: |lowering, op| {
                let operands = lowering.operand_buffers(op)?;
                lowering.rewriter.set_operands(op, &operands);
                Ok(())
            },
            ..Bufferizable::READER
        },
    ),
];

/// Whether some element of the tensor may outlive the write.
fn keeps_elements(used: Use<'_>, facts: &Facts<'_>) -> bool {
    let op = TransferWrite { op: used.op };
    let shape = op.base().ty().shape().unwrap_or_default();
    let lanes = op.vector().ty().shape().unwrap_or_default();
    let is_plainly_partial = !op.base().ty().has_static_shape()
        || op.indices().any(|index| index.constant_i64() != Some(0))
        || op.parent_op().is_some_and(|parent| parent.is(&Mask))
        || shape.iter().zip(lanes).any(|(size, lanes)| size > lanes);
    let is_covered = |(dimension, &size): (u32, &i64)| {
        let along = op.permutation_map().results.iter().position(|result| result.as_dim() == Some(dimension));
        size <= along.map_or(1, |along| lanes[along])
    };
    is_plainly_partial
        || (op.mask().is_some() || !(0..).zip(shape).all(is_covered)) && facts.corrects(op.op, &PARTIAL_TRANSFER_WRITE)
}

fn yield_of(mask: Op<'_>) -> Op<'_> {
    mask.region(0).ops().last().expect("a mask's region ends in a yield")
}

/// A mask holds one op alone, so what that op needs goes in front of the mask.
fn move_copies_out(copies: &mut Copies<'_>, mask: OpId) -> Outcome {
    let inside: Vec<_> = copies.rewriter.op(mask).region(0).ops().collect();
    if inside.iter().any(|op| op.is(&AllocTensor)) {
        let needed: Vec<_> = inside[..inside.len() - 2].iter().map(|op| op.id()).collect();
        needed.into_iter().for_each(|op| copies.rewriter.move_op(op, Position::Before(mask)));
    }
    Ok(())
}

/// The mask goes on yielding only what its op still gives.
fn lower_mask(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let mask = lowering.rewriter.op(id);
    let end = yield_of(mask);
    let is_left_alone =
        |op: Op<'_>| op != end && op.operands().any(|it| it.ty().is_tensor()) && lowering.options.model(op).is_none();
    if mask.region(0).ops().any(is_left_alone) {
        return Ok(());
    }
    // All but the masked op were made for it, and go in front.
    let masked = mask.region(0).ops().filter(|&op| op != end && !is_bridge(op)).last();
    let others: Vec<_> = mask.region(0).ops().filter(|&op| op != end && Some(op) != masked).map(Op::id).collect();
    let is_own = |value: &Value<'_>| masked.is_some() && value.defining_op() == masked;
    let outer: Vec<_> = end.operands().map(|value| (!is_own(&value)).then(|| value.id())).collect();
    let kept: ValueIds = end.operands().filter(is_own).map(Value::id).collect();
    let types = end.operands().filter(is_own).map(Value::ty).collect();
    let (end, operands) = (end.id(), mask.operands().ids());
    others.into_iter().for_each(|op| lowering.rewriter.move_op(op, Position::Before(id)));
    lowering.rewriter.set_operands(end, &kept);
    let new = lowering.rebuild(id, operands, types);
    let mut results = lowering.rewriter.op(new).results().ids().into_iter();
    let values: ValueIds = outer.into_iter().filter_map(|value| value.or_else(|| results.next())).collect();
    lowering.replace(id, &values)
}
