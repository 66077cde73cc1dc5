//! The `bufferization` dialect, which joins tensors and buffers.

use passlab_ir::Op;
use passlab_structured::bufferization::{
    AllocTensor, CloneOp, Dealloc, DeallocTensor, MaterializeInDestination, ToBuffer, ToTensor,
};

use super::{Table, do_nothing, tensor};
use crate::machine::Meaning::Direct;
use crate::machine::{Lifetime, Machine, Ran, Val};

pub(super) static MEANINGS: Table = &[
    (
        &ToTensor,
        Direct(|machine, op| {
            let contents = machine.contents(&machine.get(op.operand(0)), op.operand(0).ty())?;
            machine.give(op, Val::Tensor(contents))
        }),
    ),
    (&ToBuffer, Direct(|machine, op| copied(machine, op, Lifetime::Static))),
    (&CloneOp, Direct(|machine, op| copied(machine, op, Lifetime::Heap))),
    (
        &AllocTensor,
        Direct(|machine, op| match (AllocTensor { op }).copy() {
            Some(copy) => machine.give(op, machine.get(copy)),
            None => tensor::empty(machine, op),
        }),
    ),
    (&DeallocTensor, Direct(do_nothing)),
    (&MaterializeInDestination, Direct(materialize)),
    (&Dealloc, Direct(dealloc)),
];

fn copied<'a>(machine: &mut Machine<'a>, op: Op<'a>, lifetime: Lifetime) -> Ran {
    let ty = op.result(0).ty();
    let contents = machine.contents(&machine.get(op.operand(0)), ty)?;
    let mut buffer = machine.allocate_memref(ty, &contents.shape, lifetime, Some(op))?.into();
    machine.assign(&mut buffer, ty, contents)?;
    machine.give(op, buffer)
}

fn materialize<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let mut dest = machine.get(op.operand(1));
    machine.assign(&mut dest, op.operand(1).ty(), machine.tensor(op.operand(0))?)?;
    machine.give_all(op, [dest])
}

/// Frees each allocation that is owned and not retained, once. Tells of each retained one whether it is owned.
fn dealloc<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = Dealloc { op };
    let retained: Vec<_> = view.retained().map(|buffer| Ok(machine.memref(buffer)?.allocated)).collect::<Ran<_>>()?;
    let mut owned = Vec::new();
    for (buffer, condition) in view.memrefs().zip(view.conditions()) {
        if machine.condition(condition)? {
            owned.push(machine.memref(buffer)?.allocated);
        }
    }
    owned.sort_unstable();
    owned.dedup();
    owned.iter().filter(|address| !retained.contains(address)).try_for_each(|&address| machine.memory.free(address))?;
    machine.give_all(op, retained.iter().map(|address| Val::of_bool(owned.contains(address))))
}
