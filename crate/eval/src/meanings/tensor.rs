//! The `tensor` dialect.

use std::rc::Rc;

use passlab_core::indexing::{Reassociation, Slice, dropped_dimensions, mixed, output_shape, statics_of};
use passlab_ir::{Op, Value};
use passlab_structured::tensor;

use super::arrays::{self, listed_sizes, outside, require_type};
use super::{Table, pass_on};
use crate::defined_if;
use crate::machine::Meaning::Direct;
use crate::machine::{Indices, Machine, Ran, Tensor, Val, for_each_position, never_set, place_in};

pub(super) static MEANINGS: Table = &[
    (&tensor::Empty, Direct(empty)),
    (&tensor::Splat, Direct(splat)),
    (&tensor::FromElements, Direct(from_elements)),
    (&tensor::Generate, Direct(generate)),
    (&tensor::Dim, Direct(arrays::dim)),
    (&tensor::Rank, Direct(arrays::rank)),
    (&tensor::Cast, Direct(cast)),
    (&tensor::Bitcast, Direct(pass_on)),
    (&tensor::Extract, Direct(extract)),
    (&tensor::Insert, Direct(insert)),
    (&tensor::ExtractSlice, Direct(extract_slice)),
    (&tensor::InsertSlice, Direct(insert_slice)),
    (&tensor::Pad, Direct(pad)),
    (&tensor::Concat, Direct(concat)),
    (&tensor::Gather, Direct(gather)),
    (&tensor::Scatter, Direct(scatter)),
    (&tensor::ExpandShape, Direct(|machine, op| reshaped(machine, op, machine.numbers(op, &output_shape(op))?))),
    (
        &tensor::CollapseShape,
        Direct(|machine, op| {
            reshaped(machine, op, Reassociation::of(op).collapse(&machine.shape_of(op.operand(0))?).into())
        }),
    ),
    (
        &tensor::Reshape,
        Direct(|machine, op| {
            let shape = listed_sizes(machine, op.operand(1))?;
            reshaped(machine, op, shape)
        }),
    ),
];

impl Machine<'_> {
    pub fn tensor(&self, value: Value<'_>) -> Ran<Rc<Tensor>> {
        if let Val::Tensor(tensor) = self.register(value.id()) { Ok(tensor.clone()) } else { Err(never_set()) }
    }
}

impl Tensor {
    pub fn at(&self, position: &[i64]) -> Ran<Val> {
        Ok(self.elements[place_in(&self.shape, position).ok_or_else(|| outside(position, &self.shape))?].clone())
    }
}

fn give_filled<'a>(machine: &mut Machine<'a>, op: Op<'a>, sizes: passlab_ir::Values<'a>, element: Val) -> Ran {
    let shape = machine.shape_with(op.result(0).ty(), sizes)?;
    let elements = vec![element; machine.reserve(&shape)?];
    machine.give(op, Tensor { shape, elements })
}

/// The op's first group of operands are its dynamic sizes.
pub(super) fn empty<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let poison = machine.poison(op.result(0).ty().element_or_self())?;
    give_filled(machine, op, op.operand_group(0), poison)
}

fn splat<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    give_filled(machine, op, op.operands().slice(1..), machine.get(op.operand(0)))
}

fn from_elements<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let shape = op.result(0).ty().shape().unwrap_or_default().into();
    machine.give(op, Tensor { shape, elements: machine.get_all(op.operands()) })
}

fn computed_at<'a>(machine: &mut Machine<'a>, op: Op<'a>, position: &[i64]) -> Ran<Val> {
    Ok(machine.yielded_by(op.region(0), position.iter().map(|&index| Val::of_index(index)))?.remove(0))
}

fn generate<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let shape = machine.shape_with(op.result(0).ty(), op.operands())?;
    let result = machine.tabulate(&shape, &mut |machine, position| computed_at(machine, op, position))?;
    machine.give(op, result)
}

fn cast<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    require_type(&machine.shape_of(op.operand(0))?, op.result(0).ty())?;
    pass_on(machine, op)
}

fn reshaped<'a>(machine: &mut Machine<'a>, op: Op<'a>, shape: Indices) -> Ran {
    let Val::Tensor(source) = machine.take(op.operand(0), op) else { return Err(never_set()) };
    require_type(&shape, op.result(0).ty())?;
    defined_if!(
        machine.reserve(&shape)? == source.elements.len(),
        "a shape of {:?} is reshaped to {shape:?}",
        source.shape
    );
    machine.give(op, Tensor { shape, elements: Rc::unwrap_or_clone(source).elements })
}

fn extract<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    machine.give(op, machine.tensor(op.operand(0))?.at(&machine.indices(op.operands().slice(1..))?)?)
}

fn insert<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let mut dest = machine.take(op.operand(1), op);
    let storage = machine.storage(op.operand(0).ty())?;
    machine.write(&mut dest, &machine.indices(op.operands().slice(2..))?, &storage, machine.get(op.operand(0)))?;
    machine.give(op, dest)
}

fn extract_slice<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = machine.tensor(op.operand(0))?;
    let window = machine.window_of(op)?;
    let mut slice = machine.tabulate(&window.sizes, &mut |_, position| source.at(&window.place_of(position)))?;
    let dropped = dropped_dimensions(&statics_of(&Slice::of(op).sizes), op.result(0).ty().shape().unwrap_or_default());
    let mut dropped = dropped.into_iter().flatten();
    slice.shape.retain(|_| dropped.next() != Some(true));
    machine.give(op, slice)
}

/// Does an `insert_slice`, or a parallel one, to `dest`.
pub(super) fn insert_slice_into<'a>(machine: &mut Machine<'a>, op: Op<'a>, dest: &mut Val) -> Ran {
    let source = machine.tensor(op.operand(0))?;
    let window = machine.window_of(op)?;
    let storage = machine.element_storage(op.operand(0).ty())?;
    let significant = |shape: &[i64]| shape.iter().copied().filter(|&size| size != 1).collect::<Indices>();
    defined_if!(
        significant(&source.shape) == significant(&window.sizes),
        "a shape of {:?} goes into a slice of {:?}",
        source.shape,
        window.sizes
    );
    let mut elements = source.elements.iter().cloned();
    machine.spend(elements.len() as u64)?;
    for_each_position(&window.sizes, &mut |position| {
        machine.write(dest, &window.place_of(position), &storage, elements.next().unwrap_or_default())
    })
}

fn insert_slice<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let mut dest = machine.take(op.operand(1), op);
    insert_slice_into(machine, op, &mut dest)?;
    machine.give(op, dest)
}

fn pad<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = tensor::Pad { op };
    let source = machine.tensor(view.source())?;
    let low = machine.numbers(op, &mixed(view.static_low(), view.low()))?;
    let high = machine.numbers(op, &mixed(view.static_high(), view.high()))?;
    let shape: Indices =
        (0..low.len()).map(|at| source.shape[at].saturating_add(low[at]).saturating_add(high[at])).collect();
    require_type(&shape, view.result().ty())?;
    let result = machine.tabulate(&shape, &mut |machine, position| {
        let inner: Indices = position.iter().zip(&low).map(|(index, low)| index.wrapping_sub(*low)).collect();
        place_in(&source.shape, &inner)
            .map_or_else(|| computed_at(machine, op, position), |at| Ok(source.elements[at].clone()))
    })?;
    machine.give(op, result)
}

fn concat<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let axis = tensor::Concat { op }.dim() as usize;
    let parts: Vec<_> = op.operands().map(|part| machine.tensor(part)).collect::<Ran<_>>()?;
    let mut shape = parts[0].shape.clone();
    shape[axis] = parts.iter().map(|part| part.shape[axis]).sum();
    let fits = |part: &Rc<Tensor>| (0..shape.len()).all(|at| at == axis || part.shape[at] == shape[at]);
    defined_if!(parts.iter().all(fits), "the joined tensors differ in another dimension");
    require_type(&shape, op.result(0).ty())?;
    let mut elements = Vec::with_capacity(machine.reserve(&shape)?);
    let runs = if shape.contains(&0) { 0 } else { shape[..axis].iter().product::<i64>() as usize };
    for (run, part) in (0..runs).flat_map(|run| parts.iter().map(move |part| (run, part))) {
        let length = part.elements.len() / runs;
        elements.extend_from_slice(&part.elements[run * length..][..length]);
    }
    machine.give(op, Tensor { shape, elements })
}

/// The places in `whole` that a gather reads or a scatter writes, in order, and the shape that those make.
fn scattered(
    machine: &mut Machine<'_>,
    whole: &[i64],
    indices: Value<'_>,
    dims: &[i64],
) -> Ran<(Vec<Indices>, Indices)> {
    let indices = machine.tensor(indices)?;
    let outer = &indices.shape[..indices.shape.len() - 1];
    let inner: Indices = (0..).zip(whole).map(|(at, &size)| if dims.contains(&at) { 1 } else { size }).collect();
    let shape: Indices = [outer, &inner].concat().into();
    let mut places = Vec::with_capacity(machine.reserve(&shape)?);
    for coordinates in indices.elements.chunks(dims.len()) {
        for_each_position(&inner, &mut |position| {
            let mut place = Indices::from(position);
            for (&dim, coordinate) in dims.iter().zip(coordinates) {
                place[dim as usize] = coordinate.bits().ok_or_else(never_set)? as i64;
            }
            places.push(place);
            Ran::Ok(())
        })?;
    }
    Ok((places, shape))
}

fn gather<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = tensor::Gather { op };
    let source = machine.tensor(view.source())?;
    let (places, mut shape) = scattered(machine, &source.shape, view.indices(), view.gather_dims())?;
    if view.result().ty().rank() != Some(shape.len()) {
        let outer = shape.len() - source.shape.len();
        view.gather_dims().iter().rev().for_each(|&dim| _ = shape.remove(outer + dim as usize));
    }
    machine.give(op, Tensor { shape, elements: places.iter().map(|place| source.at(place)).collect::<Ran<_>>()? })
}

fn scatter<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = tensor::Scatter { op };
    let source = machine.tensor(view.source())?;
    let (places, _) = scattered(machine, &machine.shape_of(view.dest())?, view.indices(), view.scatter_dims())?;
    let storage = machine.element_storage(view.dest().ty())?;
    let mut dest = machine.take(view.dest(), op);
    for (place, element) in places.iter().zip(&source.elements) {
        machine.write(&mut dest, place, &storage, element.clone())?;
    }
    machine.give(op, dest)
}
