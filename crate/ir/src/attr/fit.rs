//! The constant that an attribute stands for in a value of another type.

use crate::{Attr, AttrKind, Type};

/// Widening is bounded, or a few bytes of text could take megabytes.
const MOST_WIDTH: u32 = 1024;

impl Attr {
    /// What a value of type `ty` is, if its constant op holds this attribute. `llvm.mlir.constant` may hold `-1 : i8`
    /// for an `i64`, or a tensor for a vector, while folds rely on a constant having the type of its value.
    #[inline]
    pub fn fitted_to(self, ty: Type) -> Option<Attr> {
        if self.ty() == Some(ty) { Some(self) } else { self.converted(ty) }
    }

    fn converted(self, ty: Type) -> Option<Attr> {
        let Some(scalar_width) = ty.element_or_self().constant_width() else { return Some(self) };
        let width = Some(scalar_width).filter(|&width| ty.is_integer_or_index() && width <= MOST_WIDTH);
        match self.kind() {
            AttrKind::Integer { ty: given, value } if given.is_unsigned_integer() || value.width() == 1 => {
                Some(Attr::int(ty, &value.resize_unsigned(width?)))
            }
            AttrKind::Integer { value, .. } => Some(Attr::int(ty, &value.resize_signed(width?))),
            AttrKind::Float(value) => Some(Attr::int(ty, &value.to_bit_pattern().resize_unsigned(width?))),
            _ if self.is_elements() => {
                let dense = self.as_dense().filter(|dense| dense.ty().element() == ty.element())?;
                let is_whole = dense.is_splat() || ty.element_count() == Some(dense.count());
                (is_whole && ty.has_static_shape()).then(|| dense.reshaped(ty))
            }
            _ => Some(self),
        }
    }
}
