//! The `linalg` dialect.

use std::rc::Rc;

use passlab_core::indexing::mixed;
use passlab_ir::{Op, ValueId};
use passlab_structured::linalg::{self, Pack, Softmax, Structured, Unpack};

use super::Table;
use super::affine::results_of;
use super::scalar::combiner;
use crate::defined_if;
use crate::machine::Meaning::{Direct, Prepared};
use crate::machine::{Action, Indices, Machine, Meaning, Ran, Stop, Tensor, Val, for_each_position, place_in};

pub(super) static MEANINGS: Table = &[
    (
        &linalg::Index,
        Direct(|machine, op| {
            machine.give(
                op,
                Val::of_index(machine.counters.get(linalg::Index { op }.dim() as usize).copied().unwrap_or(0)),
            )
        }),
    ),
    (&Pack, Direct(pack)),
    (&Unpack, Direct(unpack)),
    (&Softmax, Direct(softmax)),
];

pub(super) fn attach() {
    static STRUCTURED: Meaning = Prepared(structured);
    for def in linalg::DIALECT.all_ops().filter(|def| <Structured<'_> as passlab_ir::View<'_>>::matches(def)) {
        def.attach(&STRUCTURED);
    }
}

/// Runs the payload at each point of the loop nest, whose ranges are the sizes that its counters index alone.
fn structured<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let view = Structured { op };
    let maps = view.maps();
    let first_init = view.inputs().len();
    // The order in which it reduces is left open.
    let reduces = view.iterators().contains(&linalg::IteratorType::Reduction);
    machine.rounds_freely |= reduces && view.inits().any(|init| !init.ty().element_or_self().is_integer_or_index());
    let storages: Vec<_> = op.operands().map(|operand| machine.element_storage(operand.ty())).collect::<Ran<_>>()?;
    // An element that the payload does not use is not read.
    let arguments = view.payload().arguments().enumerate().filter(|(_, argument)| !argument.is_unused());
    let read: Vec<(usize, ValueId)> = arguments.map(|(at, argument)| (at, argument.id())).collect();
    Ok(Box::new(move |machine| {
        let mut operands = machine.take_all(op.operands(), op);
        let mut ranges = Indices::from_elem(-1, maps.first().map_or(0, |map| map.dims as usize));
        for (result, &size) in
            maps.iter().zip(&operands).flat_map(|(map, it)| map.results.iter().zip(it.shape().unwrap_or_default()))
        {
            let Some(range) = result.as_dim().map(|dim| &mut ranges[dim as usize]) else { continue };
            defined_if!(
                *range == -1 || *range == size,
                "operands disagree on the length of a loop: {range} and {size}"
            );
            *range = size;
        }
        if ranges.contains(&-1) {
            return Err(Stop::unsupported("no operand tells the length of one of the loops"));
        }
        let entry = machine.entry_of(op.region(0))?;
        let outer = std::mem::take(&mut machine.counters);
        for_each_position(&ranges, &mut |counters| {
            for &(at, argument) in &read {
                let element = match operands[at].shape() {
                    Some(_) => machine.read(&operands[at], &results_of(&maps[at], counters)?, &storages[at])?,
                    None => operands[at].clone(),
                };
                machine.set_register(argument, element);
            }
            machine.counters.clear();
            machine.counters.extend_from_slice(counters);
            for (at, yielded) in (first_init..).zip(machine.enter(&entry)?.operands()) {
                machine.write(
                    &mut operands[at],
                    &results_of(&maps[at], counters)?,
                    &storages[at],
                    machine.get(yielded),
                )?;
            }
            Ran::Ok(())
        })?;
        machine.counters = outer;
        machine.give_all(op, operands.into_iter().skip(first_init).filter(|init| matches!(init, Val::Tensor(_))))
    }))
}

/// How a position in the packed shape of a pack or an unpack gives one in the plain shape.
struct Tiles {
    /// The plain dimension of each outer one, unless they are in order.
    order: &'static [i64],
    tiled: &'static [i64],
    sizes: Indices,
}

impl Tiles {
    fn of(machine: &Machine<'_>, op: Op<'_>) -> Ran<Self> {
        // The two ops have their properties in the same places.
        let view = Unpack { op };
        let given = op.operand_group(op.def().operands.len() - 1);
        let sizes = machine.numbers(op, &mixed(view.static_inner_tiles(), given))?;
        Ok(Self { order: view.outer_dims_perm(), tiled: view.inner_dims_pos(), sizes })
    }

    /// The tiles must cover the plain shape, and a size without tiles must be the same in both.
    fn check(&self, plain: &[i64], packed: &[i64]) -> Ran {
        let last: Indices = packed.iter().map(|size| size - 1).collect();
        let fits = |(dim, (&size, last)): (usize, (&i64, i64))| match self.tiled.contains(&(dim as i64)) {
            true => size - 1 <= last,
            false => size - 1 == last,
        };
        let all_fit = plain.iter().zip(self.plain_position(&last)).enumerate().all(fits);
        defined_if!(all_fit, "a shape of {packed:?} does not hold the tiles of {plain:?}");
        Ok(())
    }

    fn plain_position(&self, packed: &[i64]) -> Indices {
        let (outer, inner) = packed.split_at(packed.len() - self.tiled.len());
        let mut plain = Indices::from(outer);
        self.order.iter().zip(outer).for_each(|(&dim, &index)| plain[dim as usize] = index);
        for ((&dim, &size), &index) in self.tiled.iter().zip(&self.sizes).zip(inner) {
            plain[dim as usize] = plain[dim as usize].wrapping_mul(size).wrapping_add(index);
        }
        plain
    }
}

/// Overwrites the op's second operand, and gives that as its result if it has one.
fn give_in_destination<'a>(machine: &mut Machine<'a>, op: Op<'a>, result: Tensor) -> Ran {
    let mut dest = machine.get(op.operand(1));
    machine.assign(&mut dest, op.operand(1).ty(), Rc::new(result))?;
    machine.give_all(op, [dest])
}

fn pack<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let tiles = Tiles::of(machine, op)?;
    let source = machine.contents(&machine.get(op.operand(0)), op.operand(0).ty())?;
    let padding = Pack { op }.padding_value().map(|padding| machine.get(padding));
    let shape = machine.shape_of(op.operand(1))?;
    tiles.check(&source.shape, &shape)?;
    let packed = machine.tabulate(&shape, &mut |_, position| {
        let plain = tiles.plain_position(position);
        padding.clone().filter(|_| place_in(&source.shape, &plain).is_none()).map_or_else(|| source.at(&plain), Ok)
    })?;
    give_in_destination(machine, op, packed)
}

fn unpack<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let tiles = Tiles::of(machine, op)?;
    let source = machine.contents(&machine.get(op.operand(0)), op.operand(0).ty())?;
    let shape = machine.shape_of(op.operand(1))?;
    tiles.check(&shape, &source.shape)?;
    let mut elements = vec![Val::Poison; machine.reserve(&shape)?];
    for_each_position(&source.shape, &mut |position| {
        if let Some(place) = place_in(&shape, &tiles.plain_position(position)) {
            elements[place] = source.at(position)?;
        }
        Ran::Ok(())
    })?;
    give_in_destination(machine, op, Tensor { shape, elements })
}

fn softmax<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.operand(0).ty();
    let axis = Softmax { op }.dimension() as usize;
    let [max, subtract, exp, add, divide] = ["arith.maxnumf", "arith.subf", "math.exp", "arith.addf", "arith.divf"]
        .map(|name| combiner(name, ty.element_or_self()));
    let [max, subtract, exp, add, divide] = [max?, subtract?, exp?, add?, divide?];
    let mut result = Rc::unwrap_or_clone(machine.contents(&machine.get(op.operand(0)), ty)?);
    let length = result.shape[axis] as usize;
    let stride = result.shape[axis + 1..].iter().product::<i64>() as usize;
    machine.rounds_freely = true;
    machine.spend(result.elements.len() as u64)?;
    for first in (0..result.elements.len()).filter(|place| (place / stride).is_multiple_of(length)) {
        let places = || (first..).step_by(stride).take(length);
        let elements = &mut result.elements;
        let greatest =
            places().skip(1).try_fold(elements[first].clone(), |most, at| max(&[most, elements[at].clone()]))?;
        for at in places() {
            elements[at] = exp(&[subtract(&[elements[at].clone(), greatest.clone()])?])?;
        }
        let sum = places().skip(1).try_fold(elements[first].clone(), |sum, at| add(&[sum, elements[at].clone()]))?;
        for at in places() {
            elements[at] = divide(&[elements[at].clone(), sum.clone()])?;
        }
    }
    give_in_destination(machine, op, result)
}
