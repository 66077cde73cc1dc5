//! The size and the alignment of pointers, arrays and structs under a data layout.

use passlab_interfaces::data_layout::{DataLayout, Footprint, TypeLayout, numbers_in};
use passlab_ir::{Attr, Departure, Type, require};

use super::types::{ARRAY, Layout, POINTER, STRUCT, Struct, array_parts, pointer, structure};

pub static UNLISTED_INTEGER: Departure = Departure {
    name: "unlisted-integer",
    reference: "mlir-opt aligns an integer that the data layout leaves out like a listed one, where LLVM keeps its default",
};

const MISORDERED: &str = "preferred alignment is expected to be at least as large as ABI alignment";

pub fn attach_layouts() {
    static MODELS: [TypeLayout; 3] = [
        TypeLayout { def: &POINTER, footprint: of_pointer, check_entry: check_pointer_entry },
        TypeLayout { def: &ARRAY, footprint: of_array, check_entry: |_, _| Ok(()) },
        TypeLayout { def: &STRUCT, footprint: of_struct, check_entry: check_struct_entry },
    ];
    MODELS.iter().for_each(TypeLayout::attach);
}

/// A pointer into an address space with no entry is like one into the default space.
fn of_pointer(layout: &DataLayout, ty: Type) -> Option<Footprint> {
    let stated = layout.of_type(ty).or_else(|| layout.of_type(pointer(0))).and_then(numbers_in);
    Some(match stated.as_deref() {
        Some(&[bits, alignment, ..]) => Footprint::aligned_to_bits(bits.div_ceil(8), alignment),
        _ => Footprint { size: 8, alignment: 8 },
    })
}

fn of_array(layout: &DataLayout, ty: Type) -> Option<Footprint> {
    let (element, length) = array_parts(ty)?;
    let element = layout.footprint(element)?;
    Some(Footprint { size: element.stride()?.checked_mul(length)?, ..element })
}

fn of_struct(layout: &DataLayout, ty: Type) -> Option<Footprint> {
    let parts = Struct::of(ty)?;
    require!(matches!(parts.layout, Layout::Aligned | Layout::Packed), "the struct has no body");
    let is_packed = parts.layout == Layout::Packed;
    let mut whole = Footprint { size: 0, alignment: 1 };
    for field in parts.fields() {
        let field = layout.footprint(field)?;
        let alignment = if is_packed { 1 } else { field.alignment };
        whole.size = whole.size.checked_next_multiple_of(alignment)?.checked_add(field.size)?;
        whole.alignment = whole.alignment.max(alignment);
    }
    let stated = layout.of_type(structure(&[])).filter(|_| !is_packed).and_then(numbers_in);
    let least = stated.and_then(|numbers| numbers.first().copied()).unwrap_or(0) / 8;
    Some(Footprint { size: whole.stride()?, alignment: whole.alignment.max(least) })
}

/// How many integers an entry has, and whether they are `i64`.
fn integers_in(value: Attr) -> Option<(u64, bool)> {
    let dense = value.as_dense()?;
    let element = dense.ty().element().filter(|element| element.is_integer_or_index())?;
    Some((dense.count(), element == Type::I64))
}

/// The size, the two alignments, and perhaps the width of an index.
fn check_pointer_entry(ty: Type, value: Attr) -> Result<(), String> {
    match (integers_in(value), numbers_in(value).as_deref()) {
        (_, Some([_, required, preferred, ..])) if preferred < required => Err(MISORDERED.into()),
        (Some((3 | 4, true)), _) => Ok(()),
        (Some((3 | 4, false)), _) => Err(format!("expected i64 parameters for '{ty}'")),
        _ => Err(format!(
            "expected layout attribute for '{ty}' to be a dense integer elements attribute with 3 or 4 elements"
        )),
    }
}

/// The empty struct stands for all.
fn check_struct_entry(ty: Type, value: Attr) -> Result<(), String> {
    match (integers_in(value), numbers_in(value).as_deref()) {
        (Some((1 | 2, false)), _) => Err(format!("expected i64 entries for '{ty}'")),
        (Some((1 | 2, _)), _) if Struct::of(ty).is_some_and(|parts| !parts.fields().is_empty()) => {
            Err(format!("unexpected layout attribute for struct '{ty}'"))
        }
        (_, Some([required, preferred])) if preferred < required => Err(MISORDERED.into()),
        (Some((1 | 2, _)), _) => Ok(()),
        _ => Err(format!(
            "expected layout attribute for '{ty}' to be a dense integer elements attribute of 1 or 2 elements"
        )),
    }
}
