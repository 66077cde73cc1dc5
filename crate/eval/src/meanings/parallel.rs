//! Parallel loops, which run one trip after another.

use passlab_core::arith::AtomicRmwKind;
use passlab_core::scf;
use passlab_ir::{Float, Int, Op, Type};
use passlab_loops::affine;
use passlab_structured::tensor;

use super::affine::extreme;
use super::scalar::{Scalar, combiner};
use super::{Table, do_nothing};
use crate::defined_if;
use crate::machine::Meaning::Direct;
use crate::machine::{Indices, Machine, Ran, Val, for_each_position, width_of};

pub(super) static MEANINGS: Table = &[
    (&scf::Parallel, Direct(parallel)),
    (&scf::Forall, Direct(forall)),
    (&affine::Parallel, Direct(affine_parallel)),
    (&affine::Prefetch, Direct(do_nothing)),
];

/// Calls `trip` with the counters of each point of a nest with these lower bounds, upper bounds and steps.
pub(super) fn for_each_trip([lower, upper, step]: [Indices; 3], trip: &mut dyn FnMut(Vec<Val>) -> Ran) -> Ran {
    defined_if!(step.iter().all(|&step| step > 0), "a step is not positive, in {step:?}");
    let count = |at: usize| {
        (upper[at].max(lower[at]).abs_diff(lower[at]).div_ceil(step[at] as u64)).min(i64::MAX as u64) as i64
    };
    let counts: Indices = (0..step.len()).map(count).collect();
    for_each_position(&counts, &mut |position| {
        trip(
            (0..step.len())
                .map(|at| Val::of_index(lower[at].wrapping_add(position[at].wrapping_mul(step[at]))))
                .collect(),
        )
    })
}

fn parallel<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = scf::Parallel { op };
    let ranges =
        [machine.indices(view.lower_bounds())?, machine.indices(view.upper_bounds())?, machine.indices(view.steps())?];
    let mut totals = machine.get_all(view.inits());
    machine.rounds_freely |= !totals.is_empty();
    for_each_trip(ranges, &mut |counters| {
        let reduce = machine.run_region(op.region(0), counters)?;
        for ((total, value), region) in totals.iter_mut().zip(reduce.operands()).zip(reduce.regions()) {
            *total = machine.yielded_by(region, [std::mem::take(total), machine.get(value)])?.remove(0);
        }
        Ok(())
    })?;
    machine.give_all(op, totals)
}

/// Every trip sees the shared tensors as they came in.
fn forall<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = scf::Forall { op };
    let [lower, upper, step] = view.ranges().map(|list| machine.numbers(op, &list));
    let shared = machine.get_all(view.shared());
    let mut results = shared.clone();
    for_each_trip([lower?, upper?, step?], &mut |counters| {
        let end = machine.run_region(op.region(0), counters.into_iter().chain(shared.iter().cloned()))?;
        for write in end.region(0).ops().filter_map(|write| write.cast::<tensor::ParallelInsertSlice>()) {
            let Some(at) = view.shared_arguments().position(|argument| argument == write.dest()) else { continue };
            super::tensor::insert_slice_into(machine, write.op, &mut results[at])?;
        }
        Ok(())
    })?;
    machine.give_all(op, results)
}

/// What an atomic update or a reduction does with two values. An assignment has no such op.
pub(super) fn update_of(kind: AtomicRmwKind, ty: Type) -> Ran<Scalar> {
    use AtomicRmwKind::{Assign, MaxS, MaxU, MinS, MinU};
    match kind {
        Assign => Ok(Box::new(|values| Ok(values[1].clone()))),
        MaxS | MaxU | MinS | MinU => combiner(&format!("arith.{}i", AtomicRmwKind.spell(kind as u64)), ty),
        _ => combiner(&format!("arith.{}", AtomicRmwKind.spell(kind as u64)), ty),
    }
}

pub(super) fn neutral(kind: AtomicRmwKind, ty: Type) -> Val {
    use AtomicRmwKind::{AndI, MaxNumF, MaxS, MaximumF, MinNumF, MinS, MinU, MinimumF, MulF, MulI};
    let Some(format) = ty.float_kind() else {
        return Val::of_int(match kind {
            MulI => Int::one,
            AndI | MinU => Int::all_ones,
            MaxS => Int::signed_min,
            MinS => Int::signed_max,
            _ => Int::zero,
        }(width_of(ty)));
    };
    Val::of_float(match kind {
        MulF => Float::from_f64(format, 1.0),
        MaximumF | MinimumF => Float::infinity(format).with_sign(kind == MaximumF),
        MaxNumF | MinNumF => Float::nan(format),
        _ => Float::zero(format),
    })
}

fn affine_parallel<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = affine::Parallel { op };
    let lower = view.lower_bounds().iter().map(|bound| extreme(machine, bound, i64::max)).collect::<Ran<_>>()?;
    let upper = view.upper_bounds().iter().map(|bound| extreme(machine, bound, i64::min)).collect::<Ran<_>>()?;
    let kinds = || view.reduction_kinds().zip(op.results().map(|result| result.ty()));
    let updates: Vec<_> = kinds().map(|(kind, ty)| update_of(kind, ty)).collect::<Ran<_>>()?;
    let mut totals: Vec<_> = kinds().map(|(kind, ty)| neutral(kind, ty)).collect();
    machine.rounds_freely |= !totals.is_empty();
    for_each_trip([lower, upper, view.step_values().collect()], &mut |counters| {
        let yielded = machine.yielded_by(op.region(0), counters)?;
        for ((total, value), update) in totals.iter_mut().zip(yielded).zip(&updates) {
            *total = update(&[std::mem::take(total), value])?;
        }
        Ok(())
    })?;
    machine.give_all(op, totals)
}
