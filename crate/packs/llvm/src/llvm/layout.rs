//! The size and the alignment of a type in memory, by MLIR's default data layout.

use passlab_ir::{Type, require};

use super::types::{Layout, Struct, array_parts, is_pointer};

/// Both are in bytes.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub size: u64,
    pub alignment: u64,
}

impl Footprint {
    /// `None` for a type that has no size, or too great a one.
    pub fn of(ty: Type) -> Option<Self> {
        if let Some((element, length)) = array_parts(ty) {
            let element = Self::of(element)?;
            return Some(Self { size: element.stride()?.checked_mul(length)?, ..element });
        }
        if let Some(parts) = Struct::of(ty) {
            return Self::of_struct(parts);
        }
        let size = match ty.element_count().filter(|_| ty.is_vector()) {
            Some(count) => count.checked_next_power_of_two()?.checked_mul(Self::of(ty.element()?)?.size)?,
            None if is_pointer(ty) => 8,
            None => ty.width()?.div_ceil(8).into(),
        };
        Some(Self {
            size,
            alignment: if ty.is_integer() && ty.width()? >= 64 { 4 } else { size.checked_next_power_of_two()? },
        })
    }

    fn of_struct(parts: Struct) -> Option<Self> {
        require!(matches!(parts.layout, Layout::Aligned | Layout::Packed), "the struct has no body");
        let mut whole = Self { size: 0, alignment: 1 };
        for field in parts.fields() {
            let field = Self::of(field)?;
            let alignment = if parts.layout == Layout::Packed { 1 } else { field.alignment };
            whole.size = whole.size.checked_next_multiple_of(alignment)?.checked_add(field.size)?;
            whole.alignment = whole.alignment.max(alignment);
        }
        Some(Self { size: whole.stride()?, ..whole })
    }

    /// How far apart the elements of an array of it are.
    pub fn stride(self) -> Option<u64> {
        self.size.checked_next_multiple_of(self.alignment)
    }
}
