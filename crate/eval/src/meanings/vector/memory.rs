//! The ops that move vectors to and from memrefs and tensors.

use passlab_ir::{AffineMap, Op, Type, Value, Values};
use passlab_structured::vector::{self, TransferRead, TransferWrite};

use super::{Grid, Masks, give_lanes};
use crate::machine::Meaning::Direct;
use crate::machine::{
    Indices, Machine, Memref, Ran, Storage, Val, for_each_position, never_set, sign_extended, width_of,
};
use crate::meanings::Table;
use crate::meanings::types::lanes_of;

pub static MEANINGS: Table = &[
    (
        &vector::Load,
        Direct(|machine, op| {
            let position = machine.indices(op.operands().slice(1..))?;
            let loaded = load_consecutive(machine, op.operand(0), &position, op.result(0).ty())?;
            machine.give(op, loaded)
        }),
    ),
    (
        &vector::Store,
        Direct(|machine, op| {
            store_consecutive(machine, op.operand(1), &machine.indices(op.operands().slice(2..))?, op.operand(0))
        }),
    ),
    (&vector::MaskedLoad, Direct(|machine, op| masked(machine, op, Places::Consecutive))),
    (&vector::MaskedStore, Direct(|machine, op| masked(machine, op, Places::Consecutive))),
    (&vector::ExpandLoad, Direct(|machine, op| masked(machine, op, Places::Packed))),
    (&vector::CompressStore, Direct(|machine, op| masked(machine, op, Places::Packed))),
    (&vector::Gather, Direct(|machine, op| masked(machine, op, Places::Listed))),
    (&vector::Scatter, Direct(|machine, op| masked(machine, op, Places::Listed))),
    (&TransferRead, Direct(transfer_read)),
    (&TransferWrite, Direct(transfer_write)),
    (
        &vector::TypeCast,
        Direct(|machine, op| {
            let source = machine.memref(op.operand(0))?;
            let sizes = op.result(0).ty().shape().unwrap_or_default();
            machine.give(op, Memref { allocated: source.allocated, ..Memref::dense(source.aligned, sizes) })
        }),
    ),
];

/// `start`, moved by a position in a vector along the last dimensions.
fn moved(start: &[i64], by: &[i64]) -> Indices {
    let mut position = Indices::from(start);
    position.iter_mut().rev().zip(by.iter().rev()).for_each(|(index, by)| *index = index.wrapping_add(*by));
    position
}

/// A vector may run past the end of a row into the next, so only the allocation bounds it. Its lanes count as one access.
fn for_each_lane<'a>(
    machine: &mut Machine<'a>,
    base: Value<'_>,
    start: &[i64],
    ty: Type,
    visit: &mut dyn FnMut(&mut Machine<'a>, u64, &Storage) -> Ran,
) -> Ran {
    let memref = machine.memref(base)?;
    let storage = machine.element_storage(base.ty())?;
    let shape = if base.ty().element() == Some(ty) { &[] } else { lanes_of(ty) };
    machine.reserve(shape)?;
    at_once(machine, &mut |machine| {
        for_each_position(shape, &mut |lane| {
            let beyond =
                if start.is_empty() { lane.last().map_or(0, |&lane| lane as u64 * storage.stride()) } else { 0 };
            visit(machine, memref.address_of(moved(start, lane), storage.stride()).wrapping_add(beyond), &storage)
        })
    })
}

/// Counts the loads, or the stores, that `access` makes as one.
pub fn at_once<'a>(machine: &mut Machine<'a>, access: &mut dyn FnMut(&mut Machine<'a>) -> Ran) -> Ran {
    let [loads, stores] = [machine.memory.costs.loads, machine.memory.costs.stores];
    access(machine)?;
    let costs = &mut machine.memory.costs;
    costs.loads = costs.loads.min(loads + 1);
    costs.stores = costs.stores.min(stores + 1);
    Ok(())
}

pub fn load_consecutive(machine: &mut Machine<'_>, base: Value<'_>, start: &[i64], ty: Type) -> Ran<Val> {
    let mut lanes = Vec::new();
    for_each_lane(machine, base, start, ty, &mut |machine, address, storage| {
        machine.memory.load(address, storage).map(|lane| lanes.push(lane))
    })?;
    Ok(if base.ty().element() == Some(ty) { lanes.remove(0) } else { Val::list(lanes) })
}

pub fn store_consecutive(machine: &mut Machine<'_>, base: Value<'_>, start: &[i64], vector: Value<'_>) -> Ran {
    let value = machine.get(vector);
    let mut lanes =
        if base.ty().element() == Some(vector.ty()) { std::slice::from_ref(&value) } else { value.parts() }.iter();
    for_each_lane(machine, base, start, vector.ty(), &mut |machine, address, storage| {
        machine.memory.store(address, storage, lanes.next().unwrap_or(&Val::Poison))
    })
}

/// Where the lanes of a masked access lie.
#[derive(Clone, Copy, PartialEq)]
enum Places {
    Consecutive,
    /// Only the lanes that are on take a place.
    Packed,
    /// Each at the distance that an operand gives.
    Listed,
}

/// Every such op has the base and its indices first, and the mask and a vector last.
fn masked<'a>(machine: &mut Machine<'a>, op: Op<'a>, places: Places) -> Ran {
    let last = op.operands().len() - 1;
    let ty = op.operand(last).ty();
    let is_load = op.results().get(0).is_some_and(|result| result.ty().is_vector());
    let start = machine.indices(op.operand_group(1))?;
    let masks = Masks::of(machine, op, Some(op.operand(last - 1)));
    let distances =
        (places == Places::Listed).then(|| (Grid::of(machine, op.operand(last - 2)), op.operand(last - 2).ty()));
    let storage = machine.storage(ty.element_or_self())?;
    let mut base = machine.take(op.operand(0), op);
    let mut lanes = machine.get(op.operand(last)).parts().to_vec();
    let mut remaining = lanes.iter_mut();
    let mut taken = 0;
    at_once(machine, &mut |machine| {
        for_each_position(lanes_of(ty), &mut |lane| {
            let (Some(value), true) = (remaining.next(), masks.allow(lane)?) else { return Ok(()) };
            let position = match &distances {
                Some((distances, ty)) => {
                    let distance = distances.at(lane).bits().ok_or_else(never_set)?;
                    moved(&start, &[sign_extended(distance, width_of(ty.element_or_self()).clamp(1, 64))])
                }
                None => moved(&start, if places == Places::Packed { std::slice::from_ref(&taken) } else { lane }),
            };
            taken += 1;
            match (&base, is_load) {
                (Val::Memref(memref), true) => {
                    *value = machine.memory.load(memref.address_of(position, storage.stride()), &storage)?
                }
                (Val::Memref(memref), false) => {
                    machine.memory.store(memref.address_of(position, storage.stride()), &storage, value)?
                }
                (_, true) => *value = machine.read(&base, &carried(position, &base), &storage)?,
                (_, false) => {
                    let position = carried(position, &base);
                    machine.write(&mut base, &position, &storage, value.clone())?;
                }
            }
            Ok(())
        })
    })?;
    machine.give_all(op, [if is_load { Val::list(lanes) } else { base }])
}

/// A position in a tensor whose last index may run on into later rows, as one that does not.
fn carried(mut position: Indices, tensor: &Val) -> Indices {
    for (at, &size) in
        tensor.shape().unwrap_or_default().iter().enumerate().skip(1).rev().filter(|&(_, &size)| size > 0)
    {
        position[at - 1] = position[at - 1].wrapping_add(position[at].div_euclid(size));
        position[at] = position[at].rem_euclid(size);
    }
    position
}

/// What a read and a write have in common.
struct Transfer {
    start: Indices,
    shape: Indices,
    map: &'static AffineMap,
    in_bounds: Vec<bool>,
    masks: Masks,
}

impl Transfer {
    fn of(machine: &Machine<'_>, op: Op<'_>, base: Value<'_>, indices: Values<'_>) -> Ran<Self> {
        // The two ops keep their mask and their properties in the same places.
        let view = TransferRead { op };
        Ok(Self {
            start: machine.indices(indices)?,
            shape: machine.shape_of(base)?,
            map: view.permutation_map(),
            in_bounds: view.in_bounds(),
            masks: Masks::of(machine, op, view.mask()),
        })
    }

    /// The position in the base of a lane, unless it is masked off or may be out of bounds and is.
    fn position_of(&self, lane: &[i64]) -> Ran<Option<Indices>> {
        let mut position = self.start.clone();
        let mut along = Vec::new();
        for ((result, &index), &is_inside) in self.map.results.iter().zip(lane).zip(&self.in_bounds) {
            let Some(dim) = result.as_dim().map(|dim| dim as usize) else { continue };
            position[dim] = position[dim].wrapping_add(index);
            along.push((dim, index));
            if !is_inside && position[dim] >= self.shape[dim] {
                return Ok(None);
            }
        }
        along.sort_unstable();
        Ok(self.masks.allow(&along.into_iter().map(|(_, index)| index).collect::<Indices>())?.then_some(position))
    }
}

fn transfer_read<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = TransferRead { op };
    let transfer = Transfer::of(machine, op, view.base(), view.indices())?;
    let storage = machine.element_storage(view.base().ty())?;
    let [base, padding] = [view.base(), view.padding()].map(|value| machine.get(value));
    let inner = lanes_of(view.padding().ty());
    at_once(machine, &mut |machine| {
        give_lanes(machine, op, &mut |machine, lane| {
            let element =
                transfer.position_of(lane)?.map_or(Ok(padding.clone()), |at| machine.read(&base, &at, &storage))?;
            Ok(Grid { value: element, shape: inner, is_vector: view.padding().ty().is_vector() }
                .at(&lane[lane.len() - inner.len()..]))
        })
    })
}

fn transfer_write<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = TransferWrite { op };
    let transfer = Transfer::of(machine, op, view.base(), view.indices())?;
    let element = view.base().ty().element_or_self();
    let storage = machine.storage(element)?;
    let vector = machine.get(view.vector());
    let mut elements = vector.parts().chunks(lanes_of(element).iter().product::<i64>() as usize);
    let mut base = machine.take(view.base(), op);
    machine.spend(vector.parts().len() as u64)?;
    at_once(machine, &mut |machine| {
        for_each_position(&lanes_of(view.vector().ty())[..transfer.map.results.len()], &mut |lane| {
            let value = super::of_lanes(element, elements.next().unwrap_or_default().into());
            transfer.position_of(lane)?.map_or(Ok(()), |position| machine.write(&mut base, &position, &storage, value))
        })
    })?;
    machine.give_all(op, [base])
}
