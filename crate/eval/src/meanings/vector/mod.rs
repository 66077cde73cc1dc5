//! The `vector` dialect. A scalable dimension has its least size.

mod layout;
mod memory;
mod reduce;

pub(super) use layout::{MEANINGS as LAYOUT_MEANINGS, bitcast, deinterleaved, interleave, shuffled};
pub(super) use memory::{MEANINGS as MEMORY_MEANINGS, at_once, load_consecutive, store_consecutive};
use passlab_ir::{Op, Type, Value};
use passlab_structured::vector::masking;
pub(super) use reduce::MEANINGS as REDUCE_MEANINGS;

use super::types::lanes_of;
use crate::machine::{Machine, Ran, Val, never_set, place_in};

/// A vector, or a scalar, with its shape.
struct Grid {
    value: Val,
    shape: &'static [i64],
    is_vector: bool,
}

impl Grid {
    fn of(machine: &Machine<'_>, value: Value<'_>) -> Self {
        Self { value: machine.get(value), shape: lanes_of(value.ty()), is_vector: value.ty().is_vector() }
    }

    /// Poison outside the shape.
    fn at(&self, position: &[i64]) -> Val {
        match self.is_vector {
            true => place_in(self.shape, position).map_or(Val::Poison, |place| self.value.part(place)),
            false => self.value.clone(),
        }
    }

    fn lanes(&self) -> &[Val] {
        if self.is_vector { self.value.parts() } else { std::slice::from_ref(&self.value) }
    }
}

/// The masks that decide which lanes an op touches.
struct Masks(Vec<Grid>);

impl Masks {
    /// The op's own mask, and that of the `vector.mask` around it.
    fn of(machine: &Machine<'_>, op: Op<'_>, own: Option<Value<'_>>) -> Self {
        let outer = masking(op).map(|masking| Grid::of(machine, masking.mask()));
        Self(own.map(|own| Grid::of(machine, own)).into_iter().chain(outer).collect())
    }

    fn allow(&self, position: &[i64]) -> Ran<bool> {
        let position = |mask: &Grid| if position.len() == mask.shape.len() { position } else { &[0] };
        self.0
            .iter()
            .try_fold(true, |allowed, mask| Ok(allowed && mask.at(position(mask)).bits().ok_or_else(never_set)? == 1))
    }
}

/// A vector of these lanes, or for a scalar type the only one.
fn of_lanes(ty: Type, mut lanes: Vec<Val>) -> Val {
    if ty.is_vector() { Val::list(lanes) } else { lanes.pop().unwrap_or_default() }
}

/// Gives an op the vector that has at each position what `lane` says.
fn give_lanes<'a>(
    machine: &mut Machine<'a>,
    op: Op<'a>,
    lane: &mut dyn FnMut(&mut Machine<'a>, &[i64]) -> Ran<Val>,
) -> Ran {
    let ty = op.result(0).ty();
    let lanes = machine.tabulate(lanes_of(ty), lane)?.elements;
    machine.give(op, of_lanes(ty, lanes))
}
