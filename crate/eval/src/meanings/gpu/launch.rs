//! Launches: one block after another.
//!
//! The threads of a kernel with no collective op run one after another too. Otherwise each thread of a block gets
//! registers of its own, and runs until it comes to such an op. When none can go on, the op is done for those that wait
//! at it: first any op of a subgroup, and only then one of the whole block.

use passlab_ir::{Name, Op, Region, Type, Value, Values};
use passlab_parallel::gpu::{Func, Launch, LaunchFunc};

use super::collective::{is_of_block, perform};
use super::strand::{Pauses, Strand};
use crate::defined_if;
use crate::machine::{Lifetime, Machine, Ran, Stop, Thread, Val, for_each_position};

/// The most threads in a block.
const LARGEST_BLOCK: i64 = 1024;

struct Kernel<'a> {
    region: Region<'a>,
    /// The first arguments of the region. Without them, those are the thread's indices.
    arguments: Option<Vec<Val>>,
    /// The buffers of each block, and those of each thread.
    attributions: [Values<'a>; 2],
    shared_bytes: i64,
}

pub(super) fn inline<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let launch = Launch { op };
    let first = first_thread(machine, launch.sizes(), None)?;
    let shared_bytes = launch.shared_bytes().map_or(Ok(0), |bytes| machine.index(bytes))?;
    Kernel { region: launch.region(), arguments: None, attributions: launch.attributions(), shared_bytes }
        .run(machine, first)
}

pub(super) fn by_name<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let launch = LaunchFunc { op };
    let reference = launch.kernel();
    let function = machine.symbol(reference)?.contents().cast::<Func>();
    let function = function.ok_or_else(|| Stop::unsupported(format_args!("{reference} is not a 'gpu.func'")))?;
    defined_if!(*launch.arguments().types() == *function.inputs(), "the kernel takes other arguments");
    let first = first_thread(machine, launch.sizes(), reference.as_symbol_ref().map(|(module, _)| module))?;
    for (known, given) in
        [(function.known_block_size(), first.block_size), (function.known_grid_size(), first.grid_size)]
    {
        defined_if!(
            known.is_none_or(|known| known == given),
            "the sizes {given:?} are not those that the kernel knows"
        );
    }
    let kernel = Kernel {
        region: function.body(),
        arguments: Some(machine.get_all(launch.arguments())),
        attributions: function.attributions(),
        shared_bytes: launch.shared_bytes().map_or(Ok(0), |bytes| machine.index(bytes))?,
    };
    machine.within(function.op, |machine| kernel.run(machine, first))
}

fn first_thread(machine: &Machine<'_>, sizes: Values<'_>, module: Option<Name>) -> Ran<Thread> {
    if machine.thread.is_some() {
        return Err(Stop::unsupported("passlab cannot run a launch inside a kernel"));
    }
    let [grid_x, grid_y, grid_z, x, y, z] = machine.indices(sizes)?[..] else {
        return Err(Stop::unsupported("passlab cannot run a launch with clusters"));
    };
    let block_size = [x, y, z];
    Ok(Thread {
        id: [0; 3],
        block: [0; 3],
        block_size,
        grid_size: [grid_x, grid_y, grid_z],
        shared: Val::Poison,
        module,
    })
}

/// Calls `visit` with each place among these sizes, with x moving fastest.
fn for_each_place([x, y, z]: [i64; 3], visit: &mut dyn FnMut([i64; 3]) -> Ran) -> Ran {
    for_each_position(&[z, y, x], &mut |place| visit([place[2], place[1], place[0]]))
}

fn allocate_all<'a>(machine: &mut Machine<'a>, buffers: Values<'a>) -> Ran<Vec<Val>> {
    let allocate = |buffer: Value<'a>| {
        let sizes = buffer.ty().shape().filter(|_| buffer.ty().has_static_shape());
        let sizes = sizes.ok_or_else(|| Stop::unsupported("a buffer of the kernel has a dynamic size"))?;
        machine.allocate_memref(buffer.ty(), sizes, Lifetime::Stack, None).map(Val::from)
    };
    buffers.map(allocate).collect()
}

impl<'a> Kernel<'a> {
    fn run(&self, machine: &mut Machine<'a>, mut thread: Thread) -> Ran {
        if thread.block_size.iter().any(|&size| size <= 0) {
            return Ok(());
        }
        let count = thread.block_size.iter().fold(1_i64, |count, &size| count.saturating_mul(size));
        let pauses = Pauses::of(self.region);
        if count > if pauses.is_empty() { i64::from(u32::MAX) } else { LARGEST_BLOCK } {
            return Err(Stop::unsupported(format_args!(
                "passlab cannot run a block of {count} threads that work together"
            )));
        }
        let ran = for_each_place(thread.grid_size, &mut |block| {
            let height = machine.memory.stack_height();
            let bytes = [self.shared_bytes];
            thread.block = block;
            if self.shared_bytes != 0 {
                let ty = Type::memref(&bytes.map(|size| size.max(0)), Type::I8, None, None);
                thread.shared = machine.allocate_memref(ty, &bytes, Lifetime::Stack, None)?.into();
            }
            self.run_block(machine, &thread, &pauses)?;
            machine.memory.unwind(height);
            Ok(())
        });
        machine.thread = None;
        ran
    }

    fn run_block(&self, machine: &mut Machine<'a>, first: &Thread, pauses: &Pauses) -> Ran {
        let [of_block, of_thread] = self.attributions.clone();
        let shared = allocate_all(machine, of_block)?;
        let mut strands = Vec::new();
        for_each_place(first.block_size, &mut |id| {
            let height = machine.memory.stack_height();
            let thread = Thread { id, ..first.clone() };
            let indices =
                || [thread.block, id, thread.grid_size, thread.block_size].concat().into_iter().map(Val::of_index);
            let mut arguments = self.arguments.clone().unwrap_or_else(|| indices().collect());
            arguments.extend(shared.iter().cloned().chain(allocate_all(machine, of_thread.clone())?));
            if pauses.is_empty() {
                machine.thread = Some(thread);
                machine.run_region(self.region, arguments)?;
                machine.memory.unwind(height);
            } else {
                machine
                    .memory
                    .require_room((strands.len() * self.region.body().value_capacity() * size_of::<Val>()) as u64)?;
                strands.push(Strand::start(machine, thread, self.region, arguments)?);
            }
            Ok(())
        })?;
        run_together(machine, &mut strands, pauses)
    }
}

fn run_together<'a>(machine: &mut Machine<'a>, strands: &mut [Strand<'a>], pauses: &Pauses) -> Ran {
    loop {
        strands.iter_mut().try_for_each(|strand| strand.advance(machine, pauses))?;
        let mut has_moved = false;
        for subgroup in strands.chunks_mut(Thread::SUBGROUP_SIZE as usize) {
            // Lanes that are behind catch up first, so that those which branched apart meet again.
            let ops = subgroup.iter().filter_map(|strand| strand.waits_at).filter(|&op| !is_of_block(op));
            if let Some(op) = ops.min_by_key(|&op| pauses.place_of(op)) {
                perform(machine, op, subgroup).map_err(|stop| stop.at(op))?;
                has_moved = true;
            }
        }
        if !has_moved {
            let Some(op) = strands.iter().find_map(|strand| strand.waits_at) else { return Ok(()) };
            perform(machine, op, strands).map_err(|stop| stop.at(op))?;
        }
    }
}
