//! The storage of each type, and its plainest values.

use std::rc::Rc;

use passlab_ir::{Int, Type, TypeKind};
use passlab_llvm::llvm::types::{Layout, Struct, array_parts, is_pointer};

use crate::machine::{Form, Machine, Ran, Stop, Storage, Tensor, Val};

/// The shape of a vector, whose scalable dimensions have their least size. Anything else has none.
pub fn lanes_of(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| ty.is_vector()).unwrap_or_default()
}

fn fields(parts: impl IntoIterator<Item = Type>, is_packed: bool) -> Option<Storage> {
    let mut size = 0_u64;
    let mut alignment = 1;
    let mut placed = Vec::new();
    for part in parts {
        let part = storage_of(part)?;
        let own = if is_packed { 1 } else { part.alignment };
        let start = size.checked_next_multiple_of(own)?;
        size = start.checked_add(part.stride())?;
        alignment = alignment.max(own);
        placed.push((start, part));
    }
    Some(Storage { size: size.checked_next_multiple_of(alignment)?, alignment, form: Form::Fields(placed) })
}

pub fn repeated(part: Storage, count: u64) -> Option<Storage> {
    let size = part.stride().checked_mul(count).filter(|&size| size < 1 << 48)?;
    Some(Storage {
        size,
        alignment: part.alignment,
        form: Form::Repeated { count: count.try_into().ok()?, part: part.into() },
    })
}

/// A row is aligned to a power of two that holds it.
fn vector(shape: &[i64], element: Type) -> Option<Storage> {
    let (&length, outer) = shape.split_last().unwrap_or((&1, &[]));
    let mut row = repeated(storage_of(element)?, length as u64)?;
    if element == Type::I1 {
        row = Storage { size: (length as u64).div_ceil(8), alignment: 1, form: Form::Flags { count: length as usize } };
    }
    row.alignment = row.size.next_power_of_two();
    if outer.is_empty() {
        return Some(row);
    }
    let count = outer.iter().try_fold(1_u64, |count, &size| count.checked_mul(size as u64))?;
    let rows = repeated(row.clone(), count)?;
    Some(Storage { form: Form::Rows { count: count as usize, row: row.into() }, ..rows })
}

fn storage_of(ty: Type) -> Option<Storage> {
    match ty.kind() {
        TypeKind::Vector { shape, element, .. } => vector(shape, element),
        TypeKind::Complex(part) => fields([part; 2], false),
        TypeKind::Index | TypeKind::Function { .. } => Some(Storage::number(64)),
        TypeKind::Integer { .. } | TypeKind::Float(_) => ty.width().map(Storage::number),
        _ if is_pointer(ty) => Some(Storage::number(64)),
        _ => match (array_parts(ty), Struct::of(ty)) {
            (Some((element, count)), _) => repeated(storage_of(element)?, count),
            (_, Some(parts)) if matches!(parts.layout, Layout::Aligned | Layout::Packed) => {
                fields(parts.fields(), parts.layout == Layout::Packed)
            }
            _ => None,
        },
    }
}

impl Machine<'_> {
    pub fn storage(&mut self, ty: Type) -> Ran<Rc<Storage>> {
        if let Some(known) = self.storages.get(&ty) {
            return Ok(known.clone());
        }
        let storage = storage_of(ty)
            .ok_or_else(|| Stop::unsupported(format_args!("passlab cannot run with values of '{ty}'")))?;
        Ok(self.storages.entry(ty).or_insert(Rc::new(storage)).clone())
    }

    /// The storage of a tensor's or a memref's elements.
    pub fn element_storage(&mut self, shaped: Type) -> Ran<Rc<Storage>> {
        self.storage(shaped.element_or_self())
    }

    /// A value in which every number is what `scalar` gives for its width. A dynamic size is zero.
    fn uniform(&mut self, ty: Type, scalar: &dyn Fn(u32) -> Val) -> Ran<Val> {
        if ty.is_memref() {
            return Ok(Val::Poison);
        }
        if ty.is_tensor() {
            let shape: crate::machine::Indices =
                ty.shape().unwrap_or_default().iter().map(|&size| size.max(0)).collect();
            let elements = vec![self.uniform(ty.element_or_self(), scalar)?; self.reserve(&shape)?];
            return Ok(Tensor { shape, elements }.into());
        }
        let storage = self.storage(ty)?;
        self.reserve(&[storage.numbers().min(i64::MAX as u64) as i64])?;
        Ok(storage.filled_with(scalar))
    }

    pub fn poison(&mut self, ty: Type) -> Ran<Val> {
        self.uniform(ty, &|_| Val::Poison)
    }

    pub fn zero(&mut self, ty: Type) -> Ran<Val> {
        self.uniform(ty, &|width| Val::of_int(Int::zero(width)))
    }
}
