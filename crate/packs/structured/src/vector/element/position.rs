//! The position of an extraction or an insertion: a list of constants, in which [`DYNAMIC`] stands for an operand.

use passlab_ir::{
    Attr, DYNAMIC, Folded, Op, OpBuilder, Rewriter, Type, Value, ValueId, ValueIds, Values, Verified, View, ensure,
};

use super::{Extract, Insert};
use crate::vector::shape::{dims, i64_array, sizes, vector_or_scalar};
use passlab_core::ub;

/// An index that gives poison.
pub(in crate::vector) const POISON_INDEX: i64 = -1;
const NAME: &str = "static_position";

/// The vector that an extraction or an insertion indexes, its position, and the operands of that.
fn indexed(op: Op<'_>) -> (Type, &'static [i64], Values<'_>) {
    match op.cast::<Insert>() {
        Some(insert) => (insert.dest().ty(), insert.position(), insert.dynamic_position()),
        None => (op.operand(0).ty(), Extract::wrap(op).position(), Extract::wrap(op).dynamic_position()),
    }
}

/// The position, if all its indices are constants within the vector.
pub(super) fn known(position: &'static [i64]) -> Option<&'static [i64]> {
    position.iter().all(|&index| index >= 0).then_some(position)
}

/// The type of what lies under the first `depth` dimensions.
pub(super) fn part_type(vector: Type, depth: usize) -> Type {
    vector_or_scalar(dims(vector).get(depth..).unwrap_or_default(), vector.scalar())
}

/// Starts an extraction at a constant position.
pub(in crate::vector) fn extract<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    source: ValueId,
    position: &[i64],
) -> OpBuilder<'r, 'a> {
    let ty = part_type(rewriter.value(source).ty(), position.len());
    rewriter.build(&Extract).operand(source).attr(NAME, i64_array(position)).result(ty)
}

/// Has an op read `operands`, the last of which are its dynamic indices, at another position.
pub(super) fn moved(operands: ValueIds, position: &[i64]) -> Folded {
    let position = i64_array(position);
    Folded::in_place(move |body, op| {
        body.set_operands(op, &operands);
        body.set_attr(op, NAME, Some(position));
    })
}

/// `owner` names the vector in the message.
pub(super) fn verify_indices(op: Op<'_>, owner: &str, suffix: &str) -> Verified {
    let (vector, position, dynamic) = indexed(op);
    ensure!(
        op,
        position.iter().filter(|&&index| index == DYNAMIC).count() == dynamic.len(),
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    ensure!(
        op,
        position.len() <= sizes(vector).len(),
        "expected position attribute of rank no greater than {owner} rank"
    );
    for (number, (&index, &size)) in (1..).zip(position.iter().zip(sizes(vector))) {
        ensure!(
            op,
            index == DYNAMIC || (POISON_INDEX..size).contains(&index),
            "expected position attribute #{number} to be a non-negative integer smaller than the corresponding {owner} \
             dimension{suffix}"
        );
    }
    Ok(())
}

pub(super) fn poison_position(op: Op<'_>) -> Option<Attr> {
    indexed(op).1.contains(&POISON_INDEX).then(ub::poison)
}

/// A constant operand moves into the list, unless it is out of bounds.
pub(super) fn constant_indices(op: Op<'_>) -> Option<Folded> {
    let (vector, position, dynamic) = indexed(op);
    dynamic.clone().find_map(Value::constant)?;
    let mut position = position.to_vec();
    let mut operands = op.operands().slice(..op.operands().len() - dynamic.len()).ids();
    let slots = position.iter_mut().zip(sizes(vector)).filter(|(index, _)| **index == DYNAMIC);
    for ((slot, &size), value) in slots.zip(dynamic) {
        match value.constant_i64().filter(|index| (POISON_INDEX..size).contains(index)) {
            Some(index) => *slot = index,
            None => operands.push(value.id()),
        }
    }
    (operands.len() < op.operands().len()).then(|| moved(operands, &position))
}
