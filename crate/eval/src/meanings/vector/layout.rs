//! The ops that make vectors, and rearrange their lanes.

use std::rc::Rc;

use passlab_core::indexing::mixed;
use passlab_ir::{Int, Op};
use passlab_structured::vector;

use super::{Grid, give_lanes, of_lanes};
use crate::machine::Meaning::{Direct, Prepared};
use crate::machine::{Action, Indices, Machine, Ran, Val, place_in, width_of};
use crate::meanings::scalar::{combiner, lane_by_lane};
use crate::meanings::types::lanes_of;
use crate::meanings::{Table, pass_on};
use crate::runtime::print_vector;

pub static MEANINGS: Table = &[
    (&vector::Broadcast, Direct(broadcast)),
    (&vector::ShapeCast, Direct(pass_on)),
    (&vector::BitCast, Direct(bitcast)),
    (&vector::Transpose, Direct(transpose)),
    (&vector::Shuffle, Direct(|machine, op| shuffled(machine, op, vector::Shuffle { op }.mask()))),
    (&vector::Interleave, Direct(interleave)),
    (&vector::Deinterleave, Direct(|machine, op| machine.give_all(op, deinterleaved(&machine.get(op.operand(0)))))),
    (&vector::Extract, Direct(extract)),
    (&vector::Insert, Direct(insert)),
    (&vector::FromElements, Direct(|machine, op| machine.give(op, Val::list(machine.get_all(op.operands()))))),
    (&vector::ToElements, Direct(|machine, op| machine.give_all(op, machine.get(op.operand(0)).parts().to_vec()))),
    (
        &vector::ExtractStridedSlice,
        Direct(|machine, op| extract_at(machine, op, &vector::ExtractStridedSlice { op }.offsets())),
    ),
    (
        &vector::InsertStridedSlice,
        Direct(|machine, op| insert_at(machine, op, &vector::InsertStridedSlice { op }.offsets())),
    ),
    (&vector::ScalableExtract, Direct(|machine, op| extract_at(machine, op, &[vector::ScalableExtract { op }.pos()]))),
    (&vector::ScalableInsert, Direct(|machine, op| insert_at(machine, op, &[vector::ScalableInsert { op }.pos()]))),
    (&vector::Step, Direct(|machine, op| give_lanes(machine, op, &mut |_, position| Ok(Val::of_index(position[0]))))),
    (&vector::VScale, Direct(|machine, op| machine.give(op, Val::of_index(1)))),
    (&vector::CreateMask, Direct(|machine, op| mask_below(machine, op, &machine.indices(op.operands())?))),
    (&vector::ConstantMask, Direct(|machine, op| mask_below(machine, op, vector::ConstantMask { op }.bounds()))),
    (&vector::Fma, Prepared(fma)),
    (&vector::Print, Direct(print_vector)),
];

fn broadcast<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = Grid::of(machine, op.operand(0));
    give_lanes(machine, op, &mut |_, position| {
        let own = position[position.len() - source.shape.len()..].iter().zip(source.shape);
        Ok(source.at(&own.map(|(&index, &size)| index.min(size - 1)).collect::<Indices>()))
    })
}

/// The lanes' bits are taken as one long string, the first lane lowest.
fn regrouped(lanes: &[Val], from: u32, to: u32) -> Vec<Val> {
    let piece = passlab_ir::affine::gcd(from.into(), to.into()) as u32;
    let pieces = |lane: &Val| {
        let number = lane.int(from);
        (0..from / piece)
            .map(move |at| Some(number.as_ref()?.lshr(at * piece).resize_unsigned(piece).resize_unsigned(to)))
    };
    let pieces: Vec<_> = lanes.iter().flat_map(pieces).collect();
    let joined = |pieces: &[Option<Int>]| {
        (0..).zip(pieces).try_fold(Int::zero(to), |lane, (at, part)| Some(lane.or(&part.as_ref()?.shl(at * piece))))
    };
    pieces.chunks((to / piece) as usize).map(|pieces| joined(pieces).map_or(Val::Poison, Val::of_int)).collect()
}

/// Either side may be a scalar.
pub fn bitcast<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.result(0).ty();
    let [from, to] = [op.operand(0).ty(), ty].map(|ty| width_of(ty.element_or_self()).max(1));
    let source = Grid::of(machine, op.operand(0));
    machine.give(op, of_lanes(ty, if from == to { source.lanes().into() } else { regrouped(source.lanes(), from, to) }))
}

fn transpose<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = Grid::of(machine, op.operand(0));
    let permutation = vector::Transpose { op }.permutation();
    give_lanes(machine, op, &mut |_, position| {
        let mut from = Indices::from(position);
        permutation.iter().zip(position).for_each(|(&dim, &index)| from[dim as usize] = index);
        Ok(source.at(&from))
    })
}

/// Picks rows of the op's two operands.
pub fn shuffled<'a>(machine: &mut Machine<'a>, op: Op<'a>, picks: &[i64]) -> Ran {
    let both = [0, 1].map(|at| machine.get(op.operand(at)).parts().to_vec()).concat();
    let length = lanes_of(op.result(0).ty())[1..].iter().product::<i64>();
    let places = picks
        .iter()
        .flat_map(|&row| (0..length).map(move |lane| usize::try_from(row * length + lane).ok().filter(|_| row >= 0)));
    machine.give(
        op,
        Val::list(places.map(|place| place.and_then(|place| both.get(place).cloned()).unwrap_or_default()).collect()),
    )
}

pub fn interleave<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let [lhs, rhs] = [0, 1].map(|at| machine.get(op.operand(at)));
    machine.give(
        op,
        Val::list(lhs.parts().iter().zip(rhs.parts()).flat_map(|(lhs, rhs)| [lhs.clone(), rhs.clone()]).collect()),
    )
}

pub fn deinterleaved(vector: &Val) -> [Val; 2] {
    [0, 1].map(|first| Val::list(vector.parts().iter().skip(first).step_by(2).cloned().collect()))
}

/// The lanes under a position. One that is poison or outside the vector has none.
fn lanes_under(
    machine: &Machine<'_>,
    op: Op<'_>,
    shape: &[i64],
    position: &[passlab_ir::FoldResult],
) -> Option<std::ops::Range<usize>> {
    let (outer, inner) = shape.split_at(position.len());
    let length = inner.iter().product::<i64>() as usize;
    let start = place_in(outer, &machine.numbers(op, position).ok()?)? * length;
    Some(start..start + length)
}

fn extract<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::Extract { op };
    let ty = view.result().ty();
    let range =
        lanes_under(machine, op, lanes_of(view.source().ty()), &mixed(view.position(), view.dynamic_position()));
    let result = match range.and_then(|range| machine.register(view.source().id()).parts().get(range)) {
        Some(lanes) => of_lanes(ty, lanes.into()),
        None => machine.poison(ty)?,
    };
    machine.give(op, result)
}

fn insert<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::Insert { op };
    let part = Grid::of(machine, view.value());
    let range = lanes_under(machine, op, lanes_of(view.dest().ty()), &mixed(view.position(), view.dynamic_position()));
    let result = match (machine.take(view.dest(), op), range) {
        (Val::List(mut lanes), Some(range)) if range.len() == part.lanes().len() => {
            Rc::make_mut(&mut lanes)[range].clone_from_slice(part.lanes());
            Val::List(lanes)
        }
        _ => machine.poison(view.dest().ty())?,
    };
    machine.give(op, result)
}

fn extract_at<'a>(machine: &mut Machine<'a>, op: Op<'a>, offsets: &[i64]) -> Ran {
    let source = Grid::of(machine, op.operand(0));
    give_lanes(machine, op, &mut |_, position| {
        Ok(source.at(&position
            .iter()
            .enumerate()
            .map(|(at, index)| index + offsets.get(at).unwrap_or(&0))
            .collect::<Indices>()))
    })
}

fn insert_at<'a>(machine: &mut Machine<'a>, op: Op<'a>, offsets: &[i64]) -> Ran {
    let [part, dest] = [0, 1].map(|at| Grid::of(machine, op.operand(at)));
    give_lanes(machine, op, &mut |_, position| {
        let relative: Indices = position.iter().zip(offsets).map(|(index, offset)| index - offset).collect();
        let (outer, inner) = relative.split_at(relative.len() - part.shape.len());
        let is_inside = outer.iter().all(|&index| index == 0) && place_in(part.shape, inner).is_some();
        Ok(if is_inside { part.at(inner) } else { dest.at(position) })
    })
}

fn mask_below<'a>(machine: &mut Machine<'a>, op: Op<'a>, bounds: &[i64]) -> Ran {
    give_lanes(machine, op, &mut |_, position| {
        Ok(Val::of_bool(bounds.iter().enumerate().all(|(at, bound)| position.get(at).unwrap_or(&0) < bound)))
    })
}

fn fma<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let fused = combiner("math.fma", op.result(0).ty().element_or_self())?;
    machine.rounds_freely = true;
    Ok(Box::new(move |machine| {
        let result = lane_by_lane(machine, &machine.get_all(op.operands()), &fused)?;
        machine.give(op, result)
    }))
}
