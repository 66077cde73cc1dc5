//! The `omp` dialect, with one thread in every team.

use passlab_ir::Op;
use passlab_llvm::llvm::types::is_pointer;
use passlab_parallel::omp::{self, Bindings, DeclareReduction, LoopNest};

use super::parallel::for_each_trip;
use super::{Table, do_nothing};
use crate::machine::Meaning::Direct;
use crate::machine::{Indices, Lifetime, Machine, Ran, Site, Stop, Val, low_bits, width_of};

pub(super) static MEANINGS: Table = &[
    (
        &omp::Parallel,
        Direct(|machine, op| with_reductions(machine, op, |machine| machine.run_region(op.region(0), []).map(drop))),
    ),
    (&omp::Wsloop, Direct(|machine, op| with_reductions(machine, op, |machine| shared_loop(machine, op)))),
    (&omp::Barrier, Direct(do_nothing)),
];

/// Gives the thread a neutral copy of each reduced variable, and combines that with the variable after the work.
fn with_reductions<'a>(machine: &mut Machine<'a>, op: Op<'a>, work: impl FnOnce(&mut Machine<'a>) -> Ran) -> Ran {
    let has = |group: &str| op.values_named(group).is_some_and(|values| !values.is_empty());
    if has("private_vars") || has("linear_vars") || op.attr("reduction_mod").is_some() {
        return Err(Stop::unsupported("passlab cannot run a private or linear clause, or a reduction with a modifier"));
    }
    let Bindings { variables, arguments, symbols, by_reference } = Bindings::reductions(op);
    if by_reference.iter().any(|&flag| flag != 0) || !variables.clone().all(|variable| is_pointer(variable.ty())) {
        return Err(Stop::unsupported("passlab can run a reduction only by value, into an '!llvm.ptr'"));
    }
    let height = machine.memory.stack_height();
    let mut copies = Vec::new();
    for ((variable, argument), &symbol) in variables.zip(arguments).zip(symbols) {
        let declaration = machine.symbol(symbol)?.contents().cast::<DeclareReduction>();
        let declaration =
            declaration.ok_or_else(|| Stop::unsupported(format_args!("{symbol} declares no reduction")))?;
        let storage = machine.storage(declaration.ty())?;
        let address = machine.bits(variable.id())?;
        let original = machine.memory.load(address, &storage)?;
        let neutral = machine.within(declaration.op, |machine| machine.yielded_by(declaration.init(), [original]))?;
        let copy = machine.memory.allocate(storage.size, Lifetime::Stack, Some(Site::of(op)))?;
        machine.memory.store(copy, &storage, neutral.first().unwrap_or(&Val::Poison))?;
        machine.set_register(argument.id(), Val::Bits(copy));
        machine.rounds_freely = true;
        copies.push((declaration, storage, address, copy));
    }
    work(machine)?;
    for (declaration, storage, address, copy) in copies {
        let pair = [machine.memory.load(address, &storage)?, machine.memory.load(copy, &storage)?];
        let total = machine.within(declaration.op, |machine| machine.yielded_by(declaration.combiner(), pair))?;
        machine.memory.store(address, &storage, total.first().unwrap_or(&Val::Poison))?;
    }
    machine.memory.unwind(height);
    Ok(())
}

fn shared_loop<'a>(machine: &mut Machine<'a>, wrapper: Op<'a>) -> Ran {
    let nest = wrapper.region(0).ops().find_map(Op::cast::<LoopNest>);
    let nest = nest.ok_or_else(|| Stop::unsupported("passlab can run only an 'omp.loop_nest' in an 'omp.wsloop'"))?;
    let lower = machine.indices(nest.lower_bounds())?;
    let upper = machine.indices(nest.upper_bounds())?;
    let steps = machine.indices(nest.steps())?;
    let width = width_of(nest.operand(0).ty());
    if width > 64 {
        return Err(Stop::unsupported("passlab cannot run a loop whose counter has more than 64 bits"));
    }
    // A loop that counts down runs on the complements of its numbers, which count up.
    let flips: Indices = steps.iter().map(|&step| -i64::from(step < 0)).collect();
    let [lower, mut upper] =
        [lower, upper].map(|bounds| bounds.iter().zip(&flips).map(|(bound, flip)| bound ^ flip).collect::<Indices>());
    let steps = steps.iter().map(|step| step.saturating_abs()).collect();
    upper.iter_mut().for_each(|bound| *bound = bound.saturating_add(nest.loop_inclusive().is_some().into()));
    for_each_trip([lower, upper, steps], &mut |counters| {
        let narrowed =
            |(counter, &flip): (&Val, &i64)| Val::Bits((counter.bits().unwrap_or(0) ^ flip as u64) & low_bits(width));
        machine.run_region(nest.region(), counters.iter().zip(&flips).map(narrowed)).map(drop)
    })
}
