//! Branches, conditionals and sequential loops.

use passlab_core::cf::{self, cases::case_values};
use passlab_core::{memref, scf, ub};
use passlab_ir::{Op, Region};
use passlab_llvm::llvm::{self, intrinsics};

use super::Table;
use crate::defined_if;
use crate::machine::Meaning::{Direct, Jump};
use crate::machine::{Machine, Ran, Stop, StopKind, Val, low_bits, never_set, width_of};

pub(super) static MEANINGS: Table = &[
    (&cf::Br, Jump(|_, _| Ok(0))),
    (&llvm::Br, Jump(|_, _| Ok(0))),
    (&cf::CondBr, Jump(by_condition)),
    (&llvm::CondBr, Jump(by_condition)),
    (&cf::Switch, Jump(by_case)),
    (&llvm::Switch, Jump(by_case)),
    (&cf::Assert, Direct(assert)),
    (&ub::Unreachable, Direct(unreachable)),
    (&llvm::Unreachable, Direct(unreachable)),
    (&intrinsics::Trap, Direct(|_, _| Err(Stop::new(StopKind::Aborted, &"the program trapped")))),
    (
        &scf::If,
        Direct(|machine, op| run_for_results(machine, op, op.region((!machine.condition(op.operand(0))?).into()))),
    ),
    (&scf::ExecuteRegion, Direct(|machine, op| run_for_results(machine, op, op.region(0)))),
    (&memref::AllocaScope, Direct(|machine, op| run_for_results(machine, op, op.region(0)))),
    (&scf::IndexSwitch, Direct(index_switch)),
    (&scf::For, Direct(counted_loop)),
    (&scf::While, Direct(while_loop)),
];

fn by_condition(machine: &Machine<'_>, op: Op<'_>) -> Ran<usize> {
    Ok((!machine.condition(op.operand(0))?).into())
}

fn by_case(machine: &Machine<'_>, op: Op<'_>) -> Ran<usize> {
    let flag = machine.get(op.operand(0)).int(width_of(op.operand(0).ty())).ok_or_else(never_set)?;
    Ok(case_values(op).position(|case| case == flag).map_or(0, |case| case + 1))
}

fn assert(machine: &mut Machine<'_>, op: Op<'_>) -> Ran {
    match machine.condition(op.operand(0))? {
        true => Ok(()),
        false => Err(Stop::new(StopKind::Aborted, &format_args!("an assertion failed: {}", cf::Assert { op }.msg()))),
    }
}

fn unreachable(_: &mut Machine<'_>, _: Op<'_>) -> Ran {
    Err(Stop::undefined("it is reached"))
}

/// Gives an op what one of its regions yields. An empty region yields nothing.
pub(super) fn run_for_results<'a>(machine: &mut Machine<'a>, op: Op<'a>, region: Region<'a>) -> Ran {
    if region.is_empty() {
        return Ok(());
    }
    let terminator = machine.run_region(region, [])?;
    for (result, yielded) in op.results().zip(terminator.operands()) {
        let value = machine.take(yielded, terminator);
        machine.set_register(result.id(), value);
    }
    Ok(())
}

fn index_switch<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let flag = machine.index(op.operand(0))?;
    let case = scf::IndexSwitch { op }.cases().iter().position(|&case| case == flag);
    run_for_results(machine, op, op.region(case.map_or(0, |case| case + 1)))
}

/// Runs the one region of a loop for each counter, and carries `state` from trip to trip into its results.
pub(super) fn repeat<'a>(machine: &mut Machine<'a>, op: Op<'a>, range: [i128; 3], mut state: Vec<Val>) -> Ran {
    let [mut counter, upper, step] = range;
    defined_if!(step > 0 || counter >= upper, "the step is {step}");
    let entry = machine.entry_of(op.region(0))?;
    let arguments = op.region(0).entry().expect("the loop has a body").arguments();
    let variable = arguments.at(0).id();
    let mask = low_bits(width_of(arguments.at(0).ty()));
    while counter < upper {
        machine.set_register(variable, Val::Bits(counter as u64 & mask));
        if state.is_empty() {
            machine.enter(&entry)?;
        } else {
            machine.set_all(arguments.slice(1..), state.drain(..));
            let terminator = machine.enter(&entry)?;
            state.extend(terminator.operands().map(|value| machine.take(value, terminator)));
        }
        counter += step;
    }
    machine.give_all(op, state)
}

/// The lower bound, the upper bound and the step.
pub(super) fn range_of(machine: &Machine<'_>, view: scf::For<'_>) -> Ran<[i128; 3]> {
    let op = view.op;
    if width_of(view.step().ty()) > 64 {
        return Err(Stop::unsupported("passlab cannot run a loop whose counter has more than 64 bits"));
    }
    let read = |at: usize| match view.is_unsigned() {
        true => machine.bits(op.operand(at).id()).map(i128::from),
        false => machine.index(op.operand(at)).map(i128::from),
    };
    Ok([read(0)?, read(1)?, read(2)?])
}

fn counted_loop<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = scf::For { op };
    let range = range_of(machine, view)?;
    let state = machine.take_all(view.inits(), op);
    repeat(machine, op, range, state)
}

fn while_loop<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let mut state = machine.take_all(op.operands(), op);
    loop {
        let condition = machine.run_region(op.region(0), state)?;
        let goes_on = machine.condition(condition.operand(0))?;
        let passed = machine.take_all(condition.operands().slice(1..), condition);
        if !goes_on {
            return machine.give_all(op, passed);
        }
        state = machine.yielded_by(op.region(1), passed)?;
    }
}
