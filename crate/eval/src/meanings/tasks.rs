//! The `async` dialect. A task runs to its end where it is started, so a value is what it holds.

use passlab_ir::Op;
use passlab_parallel::tasks::{AddToGroup, Await, AwaitAll, CreateGroup, Execute};

use super::{Table, do_nothing};
use crate::machine::Meaning::Direct;
use crate::machine::{Lifetime, Machine, Ran, Storage, Val};

pub(super) static MEANINGS: Table = &[
    (&Execute, Direct(execute)),
    (&Await, Direct(|machine, op| machine.give_all(op, [machine.get(op.operand(0))]))),
    (&CreateGroup, Direct(create_group)),
    (&AddToGroup, Direct(add_to_group)),
    (&AwaitAll, Direct(do_nothing)),
];

fn execute<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let task = Execute { op };
    let outputs = machine.yielded_by(task.region(), machine.get_all(task.inputs()))?;
    machine.set_all(task.outputs(), outputs);
    Ok(())
}

/// A group is the address of the count of its members.
fn create_group<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let group = machine.memory.allocate(8, Lifetime::Static, None)?;
    machine.memory.fill(group, 8, Some(0))?;
    machine.give(op, Val::Bits(group))
}

fn add_to_group<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let group = machine.bits(AddToGroup { op }.group().id())?;
    let storage = Storage::number(64);
    let rank = machine.memory.load(group, &storage)?;
    machine.memory.store(group, &storage, &Val::Bits(rank.bits().unwrap_or(0) + 1))?;
    machine.give(op, rank)
}
