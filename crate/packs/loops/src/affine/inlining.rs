//! What may be inlined into affine regions, and where affine ops may be inlined.

use passlab_ir::interfaces::{Call, Inlining};
use passlab_ir::{Op, Region, Traits, Value};

use super::{Access, For, If, Parallel, Role, ValueMap, is_dim, scope_of};

pub(super) static INLINING: Inlining = Inlining { accepts_region, accepts_op, ..Inlining::OPS };

fn accepts_op(_: Op<'_>, destination: Region<'_>) -> bool {
    let is_affine = |op: Op<'_>| op.has(Traits::AFFINE_SCOPE) || op.is(&For) || op.is(&Parallel) || op.is(&If);
    destination.parent_op().is_some_and(is_affine)
}

/// An affine region takes one block of ops without effects, and of accesses whose subscripts stay affine.
fn accepts_region(call: Op<'_>, source: Region<'_>) -> bool {
    let (Some(block), Some(interface)) = (source.only_block(), call.interface::<Call>()) else { return false };
    let arguments = call.operands().slice((interface.arguments)(call));
    let stays_dim = |value: Value<'_>| match value.defining_op() {
        Some(op) => op.has(Traits::CONSTANT_LIKE) || is_dim(op),
        None => arguments.get(value.index()).is_some_and(|argument| Role::Dim.suits_in(argument, scope_of(call))),
    };
    block.ops().all(|op| match Access::of(op) {
        Some(_) => ValueMap::of(op).operands.iter().all(|&operand| stays_dim(op.body().value(operand))),
        None => op.effects().is_some_and(|effects| effects.is_empty()),
    })
}
