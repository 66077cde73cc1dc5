//! The ops that combine lanes. They go through them in order, though they are free not to.

use passlab_core::arith::AtomicRmwKind;
use passlab_ir::{Op, PropertyKind, Type};
use passlab_structured::vector::{self, CombiningKind};

use super::{Grid, Masks, give_lanes, of_lanes};
use crate::machine::Meaning::Direct;
use crate::machine::{Indices, Machine, Ran, Stop, Val, for_each_position, never_set, place_in};
use crate::meanings::affine::results_of;
use crate::meanings::control::run_for_results;
use crate::meanings::scalar::{Scalar, Spec, combiner, rule_named};
use crate::meanings::types::lanes_of;
use crate::meanings::{Table, parallel};

pub static MEANINGS: Table = &[
    (&vector::Mask, Direct(mask)),
    (&vector::Reduction, Direct(reduction)),
    (&vector::MultiReduction, Direct(multi_reduction)),
    (&vector::Scan, Direct(scan)),
    (&vector::Contract, Direct(contract)),
    (&vector::OuterProduct, Direct(outer_product)),
];

fn combining(machine: &mut Machine<'_>, kind: CombiningKind, ty: Type) -> Ran<Scalar> {
    let element = ty.element_or_self();
    machine.rounds_freely |= element.is_float();
    let def = kind
        .arith_op(element)
        .ok_or_else(|| Stop::unsupported(format_args!("that kind does not combine '{element}'")))?;
    combiner(def.name, element)
}

/// What a reduction of no lanes gives.
fn neutral(kind: CombiningKind, ty: Type) -> Val {
    let name = kind.arith_op(ty).map_or("", |def| def.name.trim_start_matches("arith."));
    let number = AtomicRmwKind.case_named(name).or_else(|| AtomicRmwKind.case_named(name.trim_end_matches('i')));
    number
        .and_then(|number| AtomicRmwKind::read(AtomicRmwKind.attr(number)))
        .map_or(Val::Poison, |kind| parallel::neutral(kind, ty))
}

/// The op inside looks at the mask itself. This only puts in what is passed through.
fn mask<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    run_for_results(machine, op, op.region(0))?;
    let view = vector::Mask { op };
    let Some(passthru) = view.passthru().filter(|it| lanes_of(it.ty()) == lanes_of(view.mask().ty())) else {
        return Ok(());
    };
    let [mask, inside, outside] = [view.mask(), op.result(0), passthru].map(|value| Grid::of(machine, value));
    give_lanes(machine, op, &mut |_, at| {
        Ok(if mask.at(at).bits().ok_or_else(never_set)? == 1 { &inside } else { &outside }.at(at))
    })
}

fn reduction<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::Reduction { op };
    let combine = combining(machine, view.kind(), view.dest().ty())?;
    let source = Grid::of(machine, view.vector());
    let masks = Masks::of(machine, op, None);
    let mut total = view.acc().map(|start| machine.get(start));
    for_each_position(source.shape, &mut |position| {
        if masks.allow(position)? {
            let lane = source.at(position);
            total = Some(total.take().map_or(Ok(lane.clone()), |total| combine(&[total, lane]))?);
        }
        Ran::Ok(())
    })?;
    machine.give(op, total.unwrap_or_else(|| neutral(view.kind(), view.dest().ty())))
}

type Term<'a> = &'a dyn Fn(&[i64]) -> Ran<(Indices, Val)>;

/// Combines into the op's last operand, at the place that `term` gives with each term, for every point that is not
/// masked off.
fn accumulate<'a>(machine: &mut Machine<'a>, op: Op<'a>, kind: CombiningKind, points: &[i64], term: Term<'_>) -> Ran {
    let ty = op.result(0).ty();
    let combine = combining(machine, kind, ty)?;
    let masks = Masks::of(machine, op, None);
    let mut totals = Grid::of(machine, op.operand(op.operands().len() - 1)).lanes().to_vec();
    machine.spend(points.iter().fold(1, |count, &size| count.saturating_mul(size as u64)))?;
    for_each_position(points, &mut |point| {
        if masks.allow(point)? {
            let (position, term) = term(point)?;
            let total =
                place_in(lanes_of(ty), &position).and_then(|place| totals.get_mut(place)).ok_or_else(never_set)?;
            *total = combine(&[std::mem::take(total), term])?;
        }
        Ran::Ok(())
    })?;
    machine.give(op, of_lanes(ty, totals))
}

fn multi_reduction<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::MultiReduction { op };
    let source = Grid::of(machine, view.source());
    accumulate(machine, op, view.kind(), source.shape, &|point| {
        let kept = (0..).zip(point).filter(|(dim, _)| !view.reduction_dims().contains(dim));
        Ok((kept.map(|(_, &index)| index).collect(), source.at(point)))
    })
}

/// Multiplies two lanes in the type of the op's result.
fn product_in_result(op: Op<'_>) -> Ran<Scalar> {
    let [input, output] = [op.operand(0), op.result(0)].map(|value| value.ty().element_or_self());
    let multiply = combiner(if output.is_float() { "arith.mulf" } else { "arith.muli" }, output)?;
    if input == output {
        return Ok(multiply);
    }
    let widening = if output.is_float() { "arith.extf" } else { "arith.extsi" };
    let widen = rule_named(widening, Spec { op: None, input, second: input, output, result: 0 })?;
    Ok(Box::new(move |lanes| multiply(&[widen(&lanes[..1])?, widen(&lanes[1..])?])))
}

fn contract<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::Contract { op };
    let maps: Vec<_> = view.indexing_maps().iter().filter_map(|map| map.as_affine_map()).collect();
    let factors = [view.lhs(), view.rhs()].map(|factor| Grid::of(machine, factor));
    let multiply = product_in_result(op)?;
    let mut points = Indices::from_elem(1, view.iterator_types().len());
    for (result, &size) in maps.iter().zip(&factors).flat_map(|(map, factor)| map.results.iter().zip(factor.shape)) {
        result.as_dim().inspect(|&dim| points[dim as usize] = size);
    }
    accumulate(machine, op, view.kind(), &points, &|point| {
        let lane = |side: usize| Ran::Ok(factors[side].at(&results_of(maps[side], point)?));
        Ok((results_of(maps[2], point)?, multiply(&[lane(0)?, lane(1)?])?))
    })
}

fn outer_product<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::OuterProduct { op };
    let [lhs, rhs] = [view.lhs(), view.rhs()].map(|factor| Grid::of(machine, factor));
    let multiply = product_in_result(op)?;
    let product = |point: &[i64]| multiply(&[lhs.at(&point[..1]), rhs.at(&point[1..])]);
    match view.acc() {
        Some(_) => accumulate(machine, op, view.kind(), lanes_of(view.result().ty()), &|point| {
            Ok((point.into(), product(point)?))
        }),
        None => give_lanes(machine, op, &mut |_, point| product(point)),
    }
}

/// An inclusive scan makes no use of its initial value.
fn scan<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = vector::Scan { op };
    let combine = combining(machine, view.kind(), view.dest().ty())?;
    let source = Grid::of(machine, view.source());
    let axis = view.reduction_dim() as usize;
    let mut totals = machine.get(view.initial_value()).parts().to_vec();
    let scanned = machine.tabulate(source.shape, &mut |_, position| {
        let mut others = Indices::from(position);
        let step = others.remove(axis);
        let total = place_in(lanes_of(view.initial_value().ty()), &others)
            .and_then(|at| totals.get_mut(at))
            .ok_or_else(never_set)?;
        let mut taken = Indices::from(position);
        taken[axis] -= i64::from(!view.inclusive());
        *total = match (step, view.inclusive()) {
            (0, true) => source.at(position),
            (0, false) => total.clone(),
            _ => combine(&[total.clone(), source.at(&taken)])?,
        };
        Ok(total.clone())
    })?;
    machine.give_all(op, [Val::list(scanned.elements), Val::list(totals)])
}
