//! The `memref` dialect.

use std::rc::Rc;

use passlab_core::indexing::{Reassociation, checked_product, output_shape};
use passlab_core::memref::{self, Layout};
use passlab_ir::{Attr, DYNAMIC, Op, Type, Value};

use super::arrays::{self, listed_sizes, outside, require_type};
use super::parallel::update_of;
use super::{Table, do_nothing, pass_on};
use crate::defined_if;
use crate::machine::Meaning::{Direct, Prepared};
use crate::machine::{
    Action, Indices, Lifetime, Machine, Memref, Ran, Site, Stop, Val, for_each_position, never_set, row_major_strides,
};

pub(super) static MEANINGS: Table = &[
    (&memref::Alloc, Direct(|machine, op| allocate(machine, op, Lifetime::Heap))),
    (&memref::Alloca, Direct(|machine, op| allocate(machine, op, Lifetime::Stack))),
    (&memref::Realloc, Direct(reallocate)),
    (&memref::Dealloc, Direct(|machine, op| machine.memory.free(machine.memref(op.operand(0))?.allocated))),
    (&memref::GetGlobal, Direct(get_global)),
    (&memref::Load, Prepared(|machine, op| access::<false>(machine, op))),
    (&memref::Store, Prepared(|machine, op| access::<true>(machine, op))),
    (&memref::AtomicRmw, Direct(update)),
    (&memref::GenericAtomicRmw, Direct(update_by_region)),
    (&memref::CopyOp, Direct(copy)),
    (&memref::Prefetch, Direct(do_nothing)),
    (&memref::Dim, Direct(arrays::dim)),
    (&memref::Rank, Direct(arrays::rank)),
    (&memref::Cast, Direct(cast)),
    (&memref::MemorySpaceCast, Direct(pass_on)),
    (&memref::AssumeAlignment, Direct(pass_on)),
    (&memref::DistinctObjects, Direct(|machine, op| machine.give_all(op, machine.get_all(op.operands())))),
    (
        &memref::ExtractAlignedPointer,
        Direct(|machine, op| machine.give(op, Val::Bits(machine.memref(op.operand(0))?.aligned))),
    ),
    (&memref::ExtractStridedMetadata, Direct(metadata)),
    (&memref::ReinterpretCast, Direct(reinterpret)),
    (&memref::SubView, Direct(subview)),
    (&memref::ExpandShape, Direct(expand)),
    (&memref::CollapseShape, Direct(collapse)),
    (&memref::Reshape, Direct(reshape)),
    (&memref::Transpose, Direct(transpose)),
    (&memref::ByteView, Direct(byte_view)),
];

impl Machine<'_> {
    pub fn memref(&self, value: Value<'_>) -> Ran<Rc<Memref>> {
        if let Val::Memref(memref) = self.register(value.id()) { Ok(memref.clone()) } else { Err(never_set()) }
    }

    /// A buffer with the offset and the strides that its type states. Where it states none, it is row-major.
    pub fn allocate_memref(&mut self, ty: Type, sizes: &[i64], lifetime: Lifetime, op: Option<Op<'_>>) -> Ran<Memref> {
        defined_if!(sizes.iter().all(|&size| size >= 0), "a size is negative, in {sizes:?}");
        let mut memref = Memref::dense(0, sizes);
        if let Some(layout) = Layout::of(ty).filter(|_| !ty.has_identity_layout()) {
            memref.offset = layout.offset.max(0);
            let mut reach = 1_i64;
            for (at, &stated) in layout.strides.iter().enumerate().rev() {
                memref.strides[at] = if stated == DYNAMIC { reach } else { stated };
                reach = reach.max(memref.strides[at].saturating_mul(sizes[at]));
            }
        }
        let span = |(&size, &stride): (&i64, &i64)| (size as u64 - 1).saturating_mul(stride.unsigned_abs());
        let exact = sizes.iter().fold(1_u64, |count, &size| count.saturating_mul(size as u64));
        let count = match exact {
            0 => 0,
            _ if ty.has_identity_layout() => exact,
            _ => sizes.iter().zip(&memref.strides).map(span).fold(memref.offset as u64 + 1, u64::saturating_add),
        };
        let bytes = count.saturating_mul(self.element_storage(ty)?.stride());
        self.spend(bytes.min(1 << 31) / 256)?;
        let address = self.memory.allocate(bytes, lifetime, op.map(Site::of))?;
        Ok(Memref { allocated: address, aligned: address, ..memref })
    }

    /// Copies elements of this many bytes.
    pub fn copy_memref(&mut self, from: &Memref, to: &Memref, bytes: u64) -> Ran {
        defined_if!(from.sizes == to.sizes, "a copy from a shape of {:?} to one of {:?}", from.sizes, to.sizes);
        let is_dense = |memref: &Memref| memref.strides.last() == Some(&1);
        let outer = from.sizes.len() - usize::from(is_dense(from) && is_dense(to));
        let length = from.sizes.get(outer).map_or(1, |&size| size as u64).saturating_mul(bytes);
        for_each_position(&from.sizes[..outer], &mut |position| {
            let [to, from] = [to, from].map(|memref| memref.address_of(position.iter().copied(), bytes));
            self.spend(1 + length / 64)?;
            self.memory.copy(to, from, length)
        })
    }
}

fn allocate<'a>(machine: &mut Machine<'a>, op: Op<'a>, lifetime: Lifetime) -> Ran {
    let ty = op.result(0).ty();
    let sizes = machine.shape_with(ty, op.operand_group(0))?;
    let memref = machine.allocate_memref(ty, &sizes, lifetime, Some(op))?;
    machine.give(op, memref)
}

fn reallocate<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.result(0).ty();
    let old = machine.memref(op.operand(0))?;
    let sizes = machine.shape_with(ty, op.operands().slice(1..))?;
    let new = machine.allocate_memref(ty, &sizes, Lifetime::Heap, Some(op))?;
    let bytes = sizes[0].min(old.sizes[0]) as u64 * machine.element_storage(ty)?.stride();
    machine.memory.copy(new.aligned, old.aligned, bytes)?;
    machine.memory.free(old.allocated)?;
    machine.give(op, new)
}

/// A global with no value starts as zeros, as it does once it is compiled.
fn get_global<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.result(0).ty();
    let sizes = ty.shape().unwrap_or_default();
    let global = memref::Global { op: machine.symbol(Attr::symbol_ref(memref::GetGlobal { op }.global()))? };
    if let Some(&address) = machine.addresses.get(&global.reference()) {
        return machine.give(op, Memref::dense(address, sizes));
    }
    let initial = global
        .initial_value()
        .ok_or_else(|| Stop::unsupported(format_args!("@{} is defined elsewhere", global.sym_name())))?;
    let address = machine.allocate_memref(ty, sizes, Lifetime::Static, None)?.aligned;
    let mut buffer = Val::from(Memref::dense(address, sizes));
    let costs = machine.memory.costs.clone();
    match Some(initial)
        .filter(|&initial| initial != Attr::UNIT)
        .map(|initial| machine.value_of(initial, ty))
        .transpose()?
    {
        Some(Val::Tensor(contents)) => machine.assign(&mut buffer, ty, contents)?,
        _ => machine.memory.fill(address, machine.memory.starting_at(address).map_or(0, |(_, size)| size), Some(0))?,
    }
    machine.memory.costs = costs;
    if global.is_constant().is_some() {
        machine.memory.make_constant(address);
    }
    machine.addresses.insert(global.reference(), address);
    machine.give(op, buffer)
}

/// The commonest ops of all, so this reads nothing of the op while it runs.
fn access<'a, const STORES: bool>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let buffer = op.operand(STORES.into());
    let storage = machine.element_storage(buffer.ty())?;
    let stride = storage.stride();
    let buffer = buffer.id().index();
    let indices: Vec<_> = op.operands().skip(1 + usize::from(STORES)).map(|index| index.id().index()).collect();
    let value = if STORES { op.operand(0).id() } else { op.result(0).id() };
    Ok(Box::new(move |machine| {
        let (registers, memory) = machine.registers_and_memory();
        let Val::Memref(memref) = &registers[buffer] else { return Err(never_set()) };
        let mut place = memref.offset;
        for ((&index, &size), &stride) in indices.iter().zip(memref.sizes.as_slice()).zip(memref.strides.as_slice()) {
            match registers[index] {
                Val::Bits(index) if index < size as u64 => {
                    place = place.wrapping_add((index as i64).wrapping_mul(stride))
                }
                _ => return Err(bad_position(registers, &indices, memref)),
            }
        }
        let address = memref.aligned.wrapping_add((place as u64).wrapping_mul(stride));
        if STORES {
            return memory.store(address, &storage, &registers[value.index()]);
        }
        let loaded = memory.load(address, &storage)?;
        machine.set_register(value, loaded);
        Ok(())
    }))
}

#[cold]
fn bad_position(registers: &[Val], indices: &[usize], memref: &Memref) -> Stop {
    let position: Option<Indices> = indices.iter().map(|&index| Some(registers[index].bits()? as i64)).collect();
    position.map_or_else(never_set, |position| outside(&position, &memref.sizes))
}

/// Replaces an element by what `change` makes of it, and gives the old one.
fn exchange<'a>(
    machine: &mut Machine<'a>,
    op: Op<'a>,
    at: usize,
    change: &dyn Fn(&mut Machine<'a>, Val) -> Ran<Val>,
) -> Ran {
    let mut buffer = machine.get(op.operand(at));
    let position = machine.indices(op.operands().slice(at + 1..))?;
    let storage = machine.storage(op.result(0).ty())?;
    let old = machine.read(&buffer, &position, &storage)?;
    let new = change(machine, old.clone())?;
    machine.write(&mut buffer, &position, &storage, new)?;
    machine.give(op, old)
}

fn update<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let update = update_of(memref::AtomicRmw { op }.kind(), op.result(0).ty())?;
    exchange(machine, op, 1, &|machine, old| update(&[old, machine.get(op.operand(0))]))
}

fn update_by_region<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    exchange(machine, op, 0, &|machine, old| Ok(machine.yielded_by(op.region(0), [old])?.remove(0)))
}

fn copy<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let bytes = machine.element_storage(op.operand(0).ty())?.stride();
    machine.copy_memref(&*machine.memref(op.operand(0))?, &*machine.memref(op.operand(1))?, bytes)
}

fn cast<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let ty = op.result(0).ty();
    if let Val::Memref(memref) = machine.register(op.operand(0).id()) {
        require_type(&memref.sizes, ty)?;
        let agree = |stated: i64, found: i64| stated == DYNAMIC || stated == found;
        let keeps = |Layout { offset, strides }| {
            let steps = strides.into_iter().zip(&memref.strides).zip(&memref.sizes);
            agree(offset, memref.offset)
                && steps.into_iter().all(|((stated, &found), &size)| size <= 1 || agree(stated, found))
        };
        defined_if!(
            memref.sizes.contains(&0) || Layout::of(ty).is_none_or(keeps),
            "the buffer does not have the layout of '{ty}'"
        );
    }
    pass_on(machine, op)
}

fn metadata<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let memref = machine.memref(op.operand(0))?;
    let base = Memref { offset: 0, sizes: Indices::new(), strides: Indices::new(), ..*memref };
    let numbers = [memref.offset].into_iter().chain(memref.sizes.clone()).chain(memref.strides.clone());
    machine.give_all(op, [base.into()].into_iter().chain(numbers.map(Val::of_index)))
}

/// Gives the op a view of its operand's memory. What the result's type states of the layout counts, as it does once
/// the op is compiled: it may differ where a dimension has one element.
fn give_view<'a>(machine: &mut Machine<'a>, op: Op<'a>, offset: i64, sizes: Indices, mut strides: Indices) -> Ran {
    let ty = op.result(0).ty();
    require_type(&sizes, ty)?;
    let stated = Layout::of(ty).map(|layout| layout.strides).unwrap_or_default();
    strides
        .iter_mut()
        .zip(stated)
        .filter(|&(_, stated)| stated != DYNAMIC)
        .for_each(|(stride, stated)| *stride = stated);
    let source = machine.memref(op.operand(0))?;
    machine.give(op, Memref { offset, sizes, strides, ..*source })
}

fn reinterpret<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let window = machine.window_of(op)?;
    give_view(machine, op, window.offsets[0], window.sizes, window.strides)
}

fn subview<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = machine.memref(op.operand(0))?;
    let window = machine.window_of(op)?;
    let offset = Memref { aligned: 0, ..(*source).clone() }.address_of(window.offsets, 1) as i64;
    let dropped = memref::SubView { op }.dropped().unwrap_or_default();
    let kept = || (0..window.sizes.len()).filter(|&at| dropped.get(at) != Some(&true));
    let strides = kept().map(|at| source.strides[at].wrapping_mul(window.strides[at])).collect();
    give_view(machine, op, offset, kept().map(|at| window.sizes[at]).collect(), strides)
}

fn expand<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = machine.memref(op.operand(0))?;
    let sizes = machine.numbers(op, &output_shape(op))?;
    let groups = Reassociation::of(op);
    defined_if!(groups.collapse(&sizes) == *source.sizes, "a shape of {:?} is expanded to {sizes:?}", source.sizes);
    let mut strides = Indices::from_elem(1, sizes.len());
    for (group, &stride) in groups.groups.into_iter().zip(&source.strides) {
        let inner = row_major_strides(&sizes[group.clone()]);
        group.zip(inner).for_each(|(at, inner)| strides[at] = inner.wrapping_mul(stride));
    }
    give_view(machine, op, source.offset, sizes, strides)
}

fn collapse<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = machine.memref(op.operand(0))?;
    let groups = Reassociation::of(op);
    let mut strides = Indices::new();
    for group in &groups.groups {
        let moving: Vec<_> = group.clone().filter(|&at| source.sizes[at] != 1).collect();
        let joins =
            |pair: &[usize]| source.strides[pair[0]] == source.strides[pair[1]].wrapping_mul(source.sizes[pair[1]]);
        defined_if!(
            source.sizes.contains(&0) || moving.windows(2).all(joins),
            "the merged dimensions are not contiguous"
        );
        strides.push(source.strides[moving.last().copied().unwrap_or(group.end - 1)]);
    }
    give_view(machine, op, source.offset, groups.collapse(&source.sizes).into(), strides)
}

fn reshape<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let sizes = listed_sizes(machine, op.operand(1))?;
    let source = machine.memref(op.operand(0))?;
    let has_same_count = checked_product(&sizes) == checked_product(&source.sizes);
    defined_if!(has_same_count, "a shape of {:?} is reshaped to {sizes:?}", source.sizes);
    let strides = row_major_strides(&sizes);
    give_view(machine, op, source.offset, sizes, strides)
}

fn transpose<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let source = machine.memref(op.operand(0))?;
    let permutation = memref::Transpose { op }.permutation();
    let [sizes, strides] = [&source.sizes, &source.strides].map(|list| super::affine::results_of(permutation, list));
    give_view(machine, op, source.offset, sizes?, strides?)
}

fn byte_view<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = memref::ByteView { op };
    let source = machine.memref(view.source())?;
    let start = source.address_of([machine.index(view.byte_shift())?], 1);
    let sizes = machine.shape_with(view.result().ty(), view.sizes())?;
    machine.give(op, Memref { allocated: source.allocated, ..Memref::dense(start, &sizes) })
}
