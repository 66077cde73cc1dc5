//! The `llvm` dialect's ops and intrinsics on vectors.

use std::rc::Rc;

use passlab_ir::{Op, Value};
use passlab_llvm::llvm::{self, intrinsics};

use crate::machine::Meaning::Direct;
use crate::machine::{Machine, Ran, Val, low_bits, never_set, width_of};
use crate::meanings::Table;
use crate::meanings::scalar::combiner;
use crate::meanings::types::lanes_of;
use crate::meanings::vector::{at_once, deinterleaved, interleave, shuffled};

pub static MEANINGS: Table = &[
    (
        &llvm::ExtractElement,
        Direct(|machine, op| {
            let lane = machine.get(op.operand(1)).bits().and_then(|lane| usize::try_from(lane).ok());
            machine.give(op, lane.map_or(Val::Poison, |lane| machine.register(op.operand(0).id()).part(lane)))
        }),
    ),
    (&llvm::InsertElement, Direct(insert_element)),
    (&llvm::ShuffleVector, Direct(|machine, op| shuffled(machine, op, llvm::ShuffleVector { op }.mask()))),
    (&intrinsics::Interleave2, Direct(interleave)),
    (
        &intrinsics::Deinterleave2,
        Direct(|machine, op| machine.give(op, Val::list(deinterleaved(&machine.get(op.operand(0))).into()))),
    ),
    (&intrinsics::VScale, Direct(|machine, op| machine.give(op, Val::Bits(1)))),
    (
        &intrinsics::StepVector,
        Direct(|machine, op| {
            let mask = low_bits(width_of(op.result(0).ty().element_or_self()));
            give_each(machine, op, &|lane| Ok(Val::Bits(lane as u64 & mask)))
        }),
    ),
    (
        &intrinsics::ActiveLaneMask,
        Direct(|machine, op| {
            let room = machine.bits(op.operand(1).id())?.saturating_sub(machine.bits(op.operand(0).id())?);
            give_each(machine, op, &|lane| Ok(Val::of_bool((lane as u64) < room)))
        }),
    ),
    (
        &intrinsics::VectorExtract,
        Direct(|machine, op| {
            let whole = machine.get(op.operand(0));
            give_each(machine, op, &|lane| Ok(whole.part(intrinsics::VectorExtract { op }.pos() as usize + lane)))
        }),
    ),
    (
        &intrinsics::VectorInsert,
        Direct(|machine, op| {
            let [whole, part] = [0, 1].map(|at| machine.get(op.operand(at)));
            let own = |lane: usize| {
                part.parts().get(lane.checked_sub(intrinsics::VectorInsert { op }.pos() as usize)?).cloned()
            };
            give_each(machine, op, &|lane| Ok(own(lane).unwrap_or_else(|| whole.part(lane))))
        }),
    ),
    (&intrinsics::MaskedLoad, Direct(|machine, op| masked(machine, op, 0, false))),
    (&intrinsics::MaskedGather, Direct(|machine, op| masked(machine, op, 0, false))),
    (&intrinsics::ExpandLoad, Direct(|machine, op| masked(machine, op, 0, true))),
    (&intrinsics::MaskedStore, Direct(|machine, op| masked(machine, op, 1, false))),
    (&intrinsics::MaskedScatter, Direct(|machine, op| masked(machine, op, 1, false))),
    (&intrinsics::CompressStore, Direct(|machine, op| masked(machine, op, 1, true))),
    (
        &intrinsics::MatrixTranspose,
        Direct(|machine, op| {
            let view = intrinsics::MatrixTranspose { op };
            let matrix = machine.get(view.matrix());
            let [rows, columns] = [view.rows(), view.columns()].map(|size| size.max(1) as usize);
            give_each(machine, op, &|lane| Ok(matrix.part(lane % columns * rows + lane / columns)))
        }),
    ),
    (&intrinsics::MatrixMultiply, Direct(multiply_matrices)),
];

fn give_each<'a>(machine: &mut Machine<'a>, op: Op<'a>, lane: &dyn Fn(usize) -> Ran<Val>) -> Ran {
    let count = machine.reserve(lanes_of(op.result(0).ty()))?;
    machine.give(op, Val::list((0..count).map(lane).collect::<Ran<_>>()?))
}

fn insert_element<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let lane = machine.get(op.operand(2)).bits();
    let result = match (machine.take(op.operand(0), op), lane) {
        (Val::List(mut lanes), Some(lane)) if lane < lanes.len() as u64 => {
            Rc::make_mut(&mut lanes)[lane as usize] = machine.get(op.operand(1));
            Val::List(lanes)
        }
        _ => machine.poison(op.result(0).ty())?,
    };
    machine.give(op, result)
}

/// A load has its pointer first, and a store second, after its vector. The mask follows the pointer.
fn masked<'a>(machine: &mut Machine<'a>, op: Op<'a>, pointer_at: usize, is_packed: bool) -> Ran {
    let is_load = pointer_at == 0;
    let ty = if is_load { op.result(0).ty() } else { op.operand(0).ty() };
    let storage = machine.element_storage(ty)?;
    let [pointer, mask] = [pointer_at, pointer_at + 1].map(|at| machine.get(op.operand(at)));
    let given = op.operands().get(if is_load { 2 } else { 0 }).map(|vector| machine.get(vector));
    let mut lanes = given.map_or_else(|| machine.poison(ty), Ok)?.parts().to_vec();
    let mut taken = 0;
    at_once(machine, &mut |machine| {
        for (lane, value) in lanes.iter_mut().enumerate() {
            if mask.part(lane).bits().ok_or_else(never_set)? == 0 {
                continue;
            }
            let distance = if is_packed { taken } else { lane as u64 } * storage.stride();
            let address = pointer
                .bits()
                .map(|start| start.wrapping_add(distance))
                .or(pointer.part(lane).bits())
                .ok_or_else(never_set)?;
            taken += 1;
            match is_load {
                true => *value = machine.memory.load(address, &storage)?,
                false => machine.memory.store(address, &storage, value)?,
            }
        }
        Ok(())
    })?;
    machine.give_all(op, [Val::list(lanes)])
}

/// Any `vector.reduce` or `vp.reduce` intrinsic.
pub fn reduce<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.result(0).ty();
    let name = match op.name().rsplit('.').next().unwrap_or_default() {
        "fmax" => "llvm.intr.maxnum".into(),
        "fmin" => "llvm.intr.minnum".into(),
        word @ ("fmaximum" | "fminimum") => format!("llvm.intr.{}", &word[1..]),
        word @ ("smax" | "smin" | "umax" | "umin") => format!("llvm.intr.{word}"),
        word => format!("llvm.{word}"),
    };
    let combine = combiner(&name, ty)?;
    let has_start = !op.operand(0).ty().is_vector();
    let operand = |at: usize| op.operands().get(at + usize::from(has_start)).map(|value: Value<'_>| machine.get(value));
    let [vector, mask, length] = [0, 1, 2].map(operand);
    let mut total = has_start.then(|| machine.get(op.operand(0)));
    let length = length.map_or(Some(u64::MAX), |length| length.bits()).ok_or_else(never_set)?;
    for (at, lane) in (0..length).zip(vector.unwrap_or_default().parts()) {
        if mask.as_ref().map_or(Some(1), |mask| mask.part(at as usize).bits()).ok_or_else(never_set)? == 1 {
            total = Some(total.map_or(Ok(lane.clone()), |total| combine(&[total, lane.clone()]))?);
        }
    }
    machine.rounds_freely |= ty.is_float();
    machine.give(op, total.unwrap_or_default())
}

/// The matrices are stored column by column.
fn multiply_matrices<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = intrinsics::MatrixMultiply { op };
    let [lhs, rhs] = [view.lhs(), view.rhs()].map(|matrix| machine.get(matrix));
    let [rows, depth] = [view.lhs_rows(), view.lhs_columns()].map(|size| size.max(1) as usize);
    let ty = op.result(0).ty().element_or_self();
    let [multiply, add] = if ty.is_float() { ["arith.mulf", "arith.addf"] } else { ["arith.muli", "arith.addi"] }
        .map(|name| combiner(name, ty));
    let [multiply, add] = [multiply?, add?];
    machine.rounds_freely = true;
    machine.spend((lhs.parts().len() * rhs.parts().len() / depth) as u64)?;
    give_each(machine, op, &|lane| {
        let term = |step: usize| multiply(&[lhs.part(step * rows + lane % rows), rhs.part(lane / rows * depth + step)]);
        (1..depth.min(lhs.parts().len())).try_fold(term(0)?, |sum, step| add(&[sum, term(step)?]))
    })
}
