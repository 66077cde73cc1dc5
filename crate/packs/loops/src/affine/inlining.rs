//! What may be inlined into affine regions, and where affine ops may be inlined.

use passlab_ir::interfaces::{Call, Inlining};
use passlab_ir::{Departure, Op, Region, Traits, Value};

use super::{Access, For, If, Parallel, Role, ValueMap, is_dim, scope_of};

pub(super) static INLINING: Inlining = Inlining { accepts_region, accepts_op, ..Inlining::OPS };

static SUBSCRIPT: Departure = Departure {
    name: "inline-affine-subscript",
    reference: "mlir-opt inlines an affine access whose subscript then is no affine value, which is invalid",
};

fn accepts_op(_: Op<'_>, destination: Region<'_>) -> bool {
    let is_affine = |op: Op<'_>| op.has(Traits::AFFINE_SCOPE) || op.is(&For) || op.is(&Parallel) || op.is(&If);
    destination.parent_op().is_some_and(is_affine)
}

/// An affine region takes one block of ops without effects, and of accesses whose subscripts stay affine.
fn accepts_region(call: Op<'_>, source: Region<'_>) -> bool {
    let (Some(block), Some(interface)) = (source.only_block(), call.interface::<Call>()) else { return false };
    let arguments = call.operands().slice((interface.arguments)(call));
    let accesses = block.ops().filter(|&op| Access::of(op).is_some());
    let mut subscripts = accesses.flat_map(|op| ValueMap::of(op).operands).map(|operand| block.body().value(operand));
    let is_plain = |op: Op<'_>| Access::of(op).is_some() || op.effects().is_some_and(|effects| effects.is_empty());
    let is_movable =
        |value: Value<'_>| value.defining_op().is_none_or(|op| op.has(Traits::CONSTANT_LIKE) || is_dim(op));
    if !block.ops().all(is_plain) || !subscripts.clone().all(is_movable) {
        return false;
    }
    let stays_dim = |value: Value<'_>| {
        let is_affine = |argument| Role::Dim.suits_in(argument, scope_of(call));
        value.defining_op().is_some() || arguments.get(value.index()).is_some_and(is_affine)
    };
    let stays_affine = subscripts.all(stays_dim);
    if !stays_affine {
        call.depart_by_keeping(&SUBSCRIPT);
    }
    stays_affine
}
