//! The `gpu` dialect. The device shares the host's memory, and an asynchronous op is done when it returns.

mod collective;
mod launch;
mod strand;

use passlab_ir::Op;
use passlab_parallel::gpu::{self, Dimension};

use super::{Table, do_nothing};
use crate::defined_if;
use crate::machine::Meaning::Direct;
use crate::machine::{Lifetime, Machine, Ran, Stop, Thread, Val, for_each_position};
use crate::runtime::Request;
use crate::runtime::format::formatted;

pub(super) static MEANINGS: Table = &[
    (&gpu::Launch, Direct(launch::inline)),
    (&gpu::LaunchFunc, Direct(launch::by_name)),
    (&gpu::ThreadId, Direct(|machine, op| along_axis(machine, op, |thread, axis| thread.id[axis]))),
    (&gpu::BlockId, Direct(|machine, op| along_axis(machine, op, |thread, axis| thread.block[axis]))),
    (&gpu::BlockDim, Direct(|machine, op| along_axis(machine, op, |thread, axis| thread.block_size[axis]))),
    (&gpu::GridDim, Direct(|machine, op| along_axis(machine, op, |thread, axis| thread.grid_size[axis]))),
    (&gpu::GlobalId, Direct(|machine, op| along_axis(machine, op, global_id))),
    (&gpu::LaneId, Direct(|machine, op| ask(machine, op, &|thread| thread.number() % Thread::SUBGROUP_SIZE))),
    (&gpu::SubgroupId, Direct(|machine, op| ask(machine, op, &|thread| thread.number() / Thread::SUBGROUP_SIZE))),
    (&gpu::SubgroupSize, Direct(|machine, op| ask(machine, op, &|_| Thread::SUBGROUP_SIZE))),
    (
        &gpu::NumSubgroups,
        Direct(|machine, op| ask(machine, op, &|it| (it.threads_in_block() - 1) / Thread::SUBGROUP_SIZE + 1)),
    ),
    (&gpu::DynamicSharedMemory, Direct(|machine, op| machine.give(op, running_thread(machine)?.shared.clone()))),
    (&gpu::Barrier, Direct(out_of_step)),
    (&gpu::AllReduce, Direct(out_of_step)),
    (&gpu::SubgroupReduce, Direct(out_of_step)),
    (&gpu::SubgroupBroadcast, Direct(out_of_step)),
    (&gpu::Shuffle, Direct(out_of_step)),
    (&gpu::Rotate, Direct(out_of_step)),
    (&gpu::Alloc, Direct(allocate)),
    (&gpu::Dealloc, Direct(|machine, op| machine.memory.free(machine.memref(gpu::Dealloc { op }.memref())?.allocated))),
    (&gpu::Memcpy, Direct(copy)),
    (&gpu::Memset, Direct(fill)),
    (&gpu::Printf, Direct(printf)),
    (&gpu::Wait, Direct(do_nothing)),
    (&gpu::HostRegister, Direct(do_nothing)),
    (&gpu::HostUnregister, Direct(do_nothing)),
    (&gpu::SetDefaultDevice, Direct(do_nothing)),
];

fn running_thread<'m>(machine: &'m Machine<'_>) -> Ran<&'m Thread> {
    machine.thread.as_ref().ok_or_else(|| Stop::unsupported("the op runs only in a kernel that has been launched"))
}

fn ask<'a>(machine: &mut Machine<'a>, op: Op<'a>, answer: &dyn Fn(&Thread) -> i64) -> Ran {
    let number = answer(running_thread(machine)?);
    let bound = op.attr("upper_bound").and_then(|bound| bound.as_i64()).unwrap_or(i64::MAX);
    let is_id = op.name().ends_with("_id");
    defined_if!(number < bound || (number == bound && !is_id), "it is {number}, with an upper bound of {bound}");
    machine.give(op, Val::of_index(number))
}

fn along_axis<'a>(machine: &mut Machine<'a>, op: Op<'a>, answer: fn(&Thread, usize) -> i64) -> Ran {
    ask(machine, op, &|thread| answer(thread, Dimension::of(op) as usize))
}

fn global_id(thread: &Thread, axis: usize) -> i64 {
    thread.block[axis].wrapping_mul(thread.block_size[axis]).wrapping_add(thread.id[axis])
}

/// A collective op that is reached where its thread cannot wait for the others.
fn out_of_step<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    running_thread(machine)?;
    let place = "in a kernel's own body, inside nothing but branches and sequential loops";
    Err(Stop::unsupported(format_args!("passlab can run '{}' only {place}", op.name())))
}

fn allocate<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.result(0).ty();
    let sizes = machine.shape_with(ty, gpu::Alloc { op }.dynamic_sizes())?;
    let memref = machine.allocate_memref(ty, &sizes, Lifetime::Heap, Some(op))?;
    machine.give(op, memref)
}

fn copy<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = gpu::Memcpy { op };
    let bytes = machine.element_storage(view.src().ty())?.stride();
    machine.copy_memref(&*machine.memref(view.src())?, &*machine.memref(view.dst())?, bytes)
}

fn fill<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = gpu::Memset { op };
    let storage = machine.element_storage(view.dst().ty())?;
    let mut buffer = machine.get(view.dst());
    for_each_position(&machine.shape_of(view.dst())?, &mut |position| {
        machine.spend(1)?;
        machine.write(&mut buffer, position, &storage, machine.get(view.value()))
    })
}

fn printf<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let arguments = machine.get_all(op.operands());
    let request = Request { name: "printf", op, arguments: &arguments, types: &op.operands().types() };
    let text = formatted(machine, &request, gpu::Printf { op }.format().as_bytes(), 0)?;
    machine.print(&text)
}
