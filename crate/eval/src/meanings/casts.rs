//! `unrealized_conversion_cast`: one value as the types of two levels have it.

use passlab_core::builtin::UnrealizedCast;
use passlab_core::memref::Layout;
use passlab_ir::{DYNAMIC, Op, Type};
use passlab_llvm::llvm::types::{Struct, array, array_parts, is_pointer, pointer, structure};

use super::Table;
use super::constants::nested;
use super::types::lanes_of;
use crate::machine::Meaning::Direct;
use crate::machine::{Indices, Lifetime, Machine, Memref, Ran, Stop, Val, never_set, width_of};

pub(super) static MEANINGS: Table = &[(&UnrealizedCast, Direct(cast))];

fn cast<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let from = op.operands().types();
    let to = op.results().types();
    let mut values = machine.get_all(op.operands());
    match (&from[..], &to[..]) {
        _ if from.len() == to.len() => {
            for (value, (&from, &to)) in values.iter_mut().zip(from.iter().zip(&to)) {
                *value = machine.convert(std::mem::take(value), from, to)?;
            }
            machine.give_all(op, values)
        }
        (_, [whole]) if whole.rank().is_some_and(|rank| whole.is_memref() && values.len() == 3 + 2 * rank) => {
            machine.give(op, from_fields(&values).map_or(Val::Poison, Val::from))
        }
        _ => Err(Stop::unsupported(format_args!("passlab cannot run a cast of {} values to {}", from.len(), to.len()))),
    }
}

/// The type of the descriptor of a memref of this rank.
pub fn descriptor_type(rank: usize) -> Type {
    let list = array(Type::I64, rank as u64);
    structure(&[pointer(0), pointer(0), Type::I64, list, list][..if rank == 0 { 3 } else { 5 }])
}

pub fn descriptor(memref: &Memref) -> Val {
    let list = |numbers: &[i64]| Val::list(numbers.iter().map(|&number| Val::of_index(number)).collect());
    let mut fields = vec![Val::Bits(memref.allocated), Val::Bits(memref.aligned), Val::of_index(memref.offset)];
    if !memref.sizes.is_empty() {
        fields.extend([list(&memref.sizes), list(&memref.strides)]);
    }
    Val::list(fields)
}

/// The numbers in a value, in order.
pub fn flattened(value: &Val, into: &mut Vec<Val>) {
    match value {
        Val::List(parts) => parts.iter().for_each(|part| flattened(part, into)),
        _ => into.push(value.clone()),
    }
}

/// The memref that has these two addresses, this offset, these sizes and these strides.
pub fn from_fields(fields: &[Val]) -> Option<Memref> {
    let ([allocated, aligned, offset], lists) = fields.split_first_chunk()?;
    let numbers: Indices = lists.iter().map(|number| Some(number.bits()? as i64)).collect::<Option<_>>()?;
    let (sizes, strides) = numbers.split_at(numbers.len() / 2);
    Some(Memref {
        allocated: allocated.bits().unwrap_or(0),
        aligned: aligned.bits()?,
        offset: offset.bits()? as i64,
        sizes: sizes.into(),
        strides: strides.into(),
    })
}

fn from_descriptor(descriptor: &Val) -> Option<Memref> {
    let mut fields = Vec::new();
    flattened(descriptor, &mut fields);
    from_fields(&fields)
}

fn lane_count(ty: Type) -> Option<u64> {
    match array_parts(ty) {
        Some((element, count)) => lane_count(element)?.checked_mul(count),
        None => {
            ty.is_vector().then(|| lanes_of(ty).iter().fold(1_u64, |count, &size| count.saturating_mul(size as u64)))
        }
    }
}

impl Machine<'_> {
    /// The memref whose descriptor lies at an address.
    pub fn load_descriptor(&mut self, rank: &Val, address: &Val) -> Ran<Memref> {
        let (rank, address) = rank.bits().filter(|&rank| rank < 1 << 16).zip(address.bits()).ok_or_else(never_set)?;
        let storage = self.storage(descriptor_type(rank as usize))?;
        from_descriptor(&self.memory.load(address, &storage)?).ok_or_else(never_set)
    }

    /// The value of type `to` that stands for one of type `from`.
    pub fn convert(&mut self, value: Val, from: Type, to: Type) -> Ran<Val> {
        let refusal = || Stop::unsupported(format_args!("passlab cannot run a cast from '{from}' to '{to}'"));
        let is_number = |ty: Type| ty.width().is_some() || ty.is_index() || is_pointer(ty) || ty.signature().is_some();
        let field_count = |ty: Type| ty.complex_part().map(|_| 2).or_else(|| Some(Struct::of(ty)?.fields().len()));
        match &value {
            _ if from == to || (from.is_memref() && to.is_memref()) || (from.is_tensor() && to.is_tensor()) => {
                Ok(value)
            }
            _ if is_number(from) && is_number(to) => Ok(resized(value, from, to)),
            Val::Poison if from.is_memref() => self.poison(to),
            Val::Memref(memref) if is_pointer(to) => Ok(Val::Bits(memref.aligned)),
            Val::Memref(memref) if from.is_ranked_memref() && field_count(to).is_some() => Ok(descriptor(memref)),
            Val::Memref(memref) if field_count(to) == Some(2) => {
                let storage = self.storage(descriptor_type(memref.sizes.len()))?;
                let address = self.memory.allocate(storage.size, Lifetime::Static, None)?;
                self.memory.store(address, &storage, &descriptor(memref))?;
                Ok(Val::list(vec![Val::of_index(memref.sizes.len() as i64), Val::Bits(address)]))
            }
            &Val::Bits(address) if to.is_memref() && to.has_static_shape() => {
                let Layout { offset, strides } =
                    Layout::of(to).filter(|it| !it.strides.contains(&DYNAMIC)).ok_or_else(refusal)?;
                Ok(Memref { offset, strides: strides.into(), ..Memref::dense(address, to.shape().unwrap_or_default()) }
                    .into())
            }
            Val::List(_) if to.is_ranked_memref() => Ok(from_descriptor(&value)
                .filter(|it| Some(it.sizes.len()) == to.rank())
                .map_or(Val::Poison, Val::from)),
            Val::List(_) if to.is_memref() => self.load_descriptor(&value.part(0), &value.part(1)).map(Val::from),
            Val::List(_) if field_count(from).is_some() && field_count(from) == field_count(to) => Ok(value),
            Val::List(_) if lane_count(from).is_some() && lane_count(from) == lane_count(to) => {
                let mut lanes = Vec::new();
                flattened(&value, &mut lanes);
                Ok(nested(&mut lanes.into_iter().map(|lane| resized(lane, innermost(from), innermost(to))), to))
            }
            _ => Err(refusal()),
        }
    }
}

/// The type of the numbers in a vector, or in arrays of vectors.
fn innermost(ty: Type) -> Type {
    array_parts(ty).map_or(ty.element_or_self(), |(element, _)| innermost(element))
}

/// An index may have been lowered to a narrower integer.
fn resized(value: Val, from: Type, to: Type) -> Val {
    match value.int(width_of(from)).filter(|_| width_of(from) != width_of(to)) {
        Some(number) => Val::of_int(number.resize_signed(width_of(to))),
        None => value,
    }
}
