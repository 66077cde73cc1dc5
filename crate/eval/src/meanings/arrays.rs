//! What tensors and memrefs have in common: elements at positions.

use std::rc::Rc;

use passlab_core::indexing::Slice;
use passlab_ir::{DYNAMIC, FoldResult, Op, Type, Value, Values};

use crate::defined_if;
use crate::machine::{Indices, Machine, Ran, Stop, Storage, Tensor, Val, for_each_position, never_set, place_in};

#[cold]
pub fn outside(position: &[i64], shape: &[i64]) -> Stop {
    Stop::undefined(format_args!("an access out of bounds, at {position:?} in a shape of {shape:?}"))
}

/// The start, the sizes and the steps of a slice.
pub struct Window {
    pub offsets: Indices,
    pub sizes: Indices,
    pub strides: Indices,
}

impl Window {
    /// Where a position of the window lies in the whole.
    pub fn place_of(&self, position: &[i64]) -> Indices {
        let place = |at: usize| self.offsets[at].wrapping_add(position[at].wrapping_mul(self.strides[at]));
        (0..position.len()).map(place).collect()
    }
}

impl<'a> Machine<'a> {
    pub fn shape_of(&self, array: Value<'_>) -> Ran<Indices> {
        self.register(array.id()).shape().map(Indices::from).ok_or_else(never_set)
    }

    /// The shape of a type, with these values for its dynamic sizes.
    pub fn shape_with(&self, ty: Type, mut sizes: Values<'_>) -> Ran<Indices> {
        let size = |&size: &i64| match (size == DYNAMIC).then(|| sizes.next()).flatten() {
            Some(given) => self.index(given),
            None => Ok(size),
        };
        ty.shape().unwrap_or_default().iter().map(size).collect()
    }

    /// The numbers of a list in which some are constants.
    pub fn numbers(&self, op: Op<'_>, list: &[FoldResult]) -> Ran<Indices> {
        let number = |entry: &FoldResult| match *entry {
            FoldResult::Value(value) => self.index(op.body().value(value)),
            FoldResult::Constant(number) => Ok(number.as_i64().unwrap_or(0)),
        };
        list.iter().map(number).collect()
    }

    pub fn window_of(&self, op: Op<'_>) -> Ran<Window> {
        let Slice { offsets, sizes, strides } = Slice::of(op);
        let window = Window {
            offsets: self.numbers(op, &offsets)?,
            sizes: self.numbers(op, &sizes)?,
            strides: self.numbers(op, &strides)?,
        };
        defined_if!(window.sizes.iter().all(|&size| size >= 0), "a size is negative, in {:?}", window.sizes);
        Ok(window)
    }

    #[inline]
    pub fn read(&mut self, array: &Val, position: &[i64], storage: &Storage) -> Ran<Val> {
        let shape = array.shape().ok_or_else(never_set)?;
        match array {
            Val::Tensor(tensor) => {
                Ok(tensor.elements[place_in(shape, position).ok_or_else(|| outside(position, shape))?].clone())
            }
            _ => self.memory.load(address_in(array, position, storage)?, storage),
        }
    }

    /// A tensor that others hold too is copied first.
    #[inline]
    pub fn write(&mut self, array: &mut Val, position: &[i64], storage: &Storage, element: Val) -> Ran {
        let Val::Tensor(tensor) = array else {
            return self.memory.store(address_in(array, position, storage)?, storage, &element);
        };
        let place = place_in(&tensor.shape, position).ok_or_else(|| outside(position, &tensor.shape))?;
        if Rc::strong_count(tensor) > 1 {
            self.spend(tensor.elements.len() as u64)?;
        }
        Rc::make_mut(tensor).elements[place] = element;
        Ok(())
    }

    /// A tensor with what `element` gives for each position.
    pub fn tabulate(&mut self, shape: &[i64], element: &mut dyn FnMut(&mut Self, &[i64]) -> Ran<Val>) -> Ran<Tensor> {
        let mut elements = Vec::with_capacity(self.reserve(shape)?);
        for_each_position(shape, &mut |position| element(self, position).map(|element| elements.push(element)))?;
        Ok(Tensor { shape: shape.into(), elements })
    }

    /// All elements of a tensor or a memref of type `ty`.
    pub fn contents(&mut self, array: &Val, ty: Type) -> Ran<Rc<Tensor>> {
        if let Val::Tensor(tensor) = array {
            return Ok(tensor.clone());
        }
        let storage = self.element_storage(ty)?;
        let shape = array.shape().ok_or_else(never_set)?;
        self.tabulate(shape, &mut |machine, position| machine.read(array, position, &storage)).map(Rc::new)
    }

    /// Overwrites all elements of a tensor or a memref of type `ty`.
    pub fn assign(&mut self, array: &mut Val, ty: Type, contents: Rc<Tensor>) -> Ran {
        let shape = array.shape().ok_or_else(never_set)?;
        defined_if!(*shape == *contents.shape, "the shapes {:?} and {shape:?} differ", contents.shape);
        if let Val::Tensor(tensor) = array {
            *tensor = contents;
            return Ok(());
        }
        let storage = self.element_storage(ty)?;
        let mut elements = contents.elements.iter().cloned();
        self.spend(elements.len() as u64)?;
        for_each_position(&contents.shape, &mut |position| {
            self.write(array, position, &storage, elements.next().unwrap_or_default())
        })
    }
}

/// The address of an element that is inside a memref.
#[inline]
pub fn address_in(memref: &Val, position: &[i64], storage: &Storage) -> Ran<u64> {
    let Val::Memref(memref) = memref else { return Err(never_set()) };
    match position.iter().zip(&memref.sizes).all(|(&index, &size)| (0..size).contains(&index)) {
        true => Ok(memref.address_of(position.iter().copied(), storage.stride())),
        false => Err(outside(position, &memref.sizes)),
    }
}

/// Stops unless a tensor or a memref has the sizes that a type says.
pub fn require_type(shape: &[i64], ty: Type) -> Ran {
    let fits = ty.shape().is_none_or(|wanted| passlab_ir::shapes_are_compatible(shape, wanted));
    defined_if!(fits, "a shape of {shape:?} is taken for that of '{ty}'");
    Ok(())
}

/// `tensor.dim` and `memref.dim`.
pub fn dim<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let shape = machine.shape_of(op.operand(0))?;
    let at = machine.index(op.operand(1))?;
    let size = usize::try_from(at).ok().and_then(|at| shape.get(at));
    machine.give(op, size.map_or(Val::Poison, |&size| Val::of_index(size)))
}

pub fn rank<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    machine.give(op, Val::of_index(machine.shape_of(op.operand(0))?.len() as i64))
}

/// The sizes that a tensor or a memref of integers lists.
pub fn listed_sizes(machine: &mut Machine<'_>, list: Value<'_>) -> Ran<Indices> {
    let sizes = machine.contents(&machine.get(list), list.ty())?;
    sizes.elements.iter().map(|size| size.bits().map(|size| size as i64).ok_or_else(never_set)).collect()
}
