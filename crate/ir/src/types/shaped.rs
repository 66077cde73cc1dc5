//! Vectors, tensors and memrefs: building them, and questions about their shapes.

use crate::{AffineMap, Attr, AttrKind, Type, TypeKind};

/// A size, stride or offset that is known only at run time: `?` in the text.
pub const DYNAMIC: i64 = i64::MIN;

impl Type {
    /// A vector with no scalable dimension.
    pub fn vector(shape: &[i64], element: Type) -> Self {
        Self::new(TypeKind::Vector { shape, scalable: &vec![false; shape.len()], element })
    }

    pub fn tensor(shape: &[i64], element: Type) -> Self {
        Self::new(TypeKind::Tensor { shape, element, encoding: None })
    }

    pub fn memref(shape: &[i64], element: Type, layout: Option<Attr>, memory_space: Option<Attr>) -> Self {
        let layout = layout.filter(|layout| !layout.as_affine_map().is_some_and(AffineMap::is_identity));
        Self::new(TypeKind::MemRef { shape, element, layout, memory_space: unless_default(memory_space) })
    }

    pub fn unranked_memref(element: Type, memory_space: Option<Attr>) -> Self {
        Self::new(TypeKind::UnrankedMemRef { element, memory_space: unless_default(memory_space) })
    }

    pub fn is_vector(self) -> bool {
        matches!(self.0, TypeKind::Vector { .. })
    }

    /// Whether this is a tensor, ranked or not.
    pub fn is_tensor(self) -> bool {
        matches!(self.0, TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. })
    }

    pub fn is_ranked_tensor(self) -> bool {
        matches!(self.0, TypeKind::Tensor { .. })
    }

    /// Whether this is a memref, ranked or not.
    pub fn is_memref(self) -> bool {
        matches!(self.0, TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    pub fn is_ranked_memref(self) -> bool {
        matches!(self.0, TypeKind::MemRef { .. })
    }

    #[inline]
    pub fn is_shaped(self) -> bool {
        self.element().is_some()
    }

    /// The element type of a vector, tensor or memref.
    #[inline]
    pub fn element(self) -> Option<Type> {
        match *self.0 {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            _ => None,
        }
    }

    #[inline]
    pub fn element_or_self(self) -> Type {
        self.element().unwrap_or(self)
    }

    /// The scalar that an elementwise op works on: the element of a vector or tensor, or else the type itself.
    #[inline]
    pub fn scalar(self) -> Type {
        if self.is_memref() { self } else { self.element_or_self() }
    }

    /// The dimensions of a vector, a ranked tensor or a ranked memref.
    pub fn shape(self) -> Option<&'static [i64]> {
        match *self.0 {
            TypeKind::Vector { shape, .. } | TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// How many dimensions are [`DYNAMIC`].
    pub fn dynamic_dimensions(self) -> usize {
        self.shape().map_or(0, |shape| shape.iter().filter(|&&size| size == DYNAMIC).count())
    }

    /// The number of elements of a static shape, unless it overflows.
    pub fn element_count(self) -> Option<u64> {
        self.shape()?.iter().try_fold(1u64, |count, &size| count.checked_mul(u64::try_from(size).ok()?))
    }

    /// For a vector, which dimensions are scalable. Empty for other types.
    pub fn scalable_dimensions(self) -> &'static [bool] {
        if let TypeKind::Vector { scalable, .. } = *self.0 { scalable } else { &[] }
    }

    pub fn encoding(self) -> Option<Attr> {
        if let TypeKind::Tensor { encoding, .. } = *self.0 { encoding } else { None }
    }

    /// A memref's layout, unless it is the identity.
    pub fn layout(self) -> Option<Attr> {
        if let TypeKind::MemRef { layout, .. } = *self.0 { layout } else { None }
    }

    /// Whether no layout moves an index. One dimension with stride 1 counts, though its type spells a layout.
    pub fn has_identity_layout(self) -> bool {
        self.layout().is_none_or(|layout| matches!(layout.kind(), AttrKind::Strided { strides: [1], offset: 0 }))
    }

    pub fn memory_space(self) -> Option<Attr> {
        match *self.0 {
            TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => memory_space,
            _ => None,
        }
    }

    /// The same container around another element. For a type that is not shaped, the element itself.
    pub fn with_element(self, new: Type) -> Type {
        let mut kind = self.kind();
        match &mut kind {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => *element = new,
            _ => return new,
        }
        Self::new(kind)
    }

    /// The same kind of container with another shape. A type that is not shaped stays as it is.
    pub fn with_shape(self, shape: &[i64]) -> Type {
        match *self.0 {
            TypeKind::Vector { scalable, element, .. } if scalable.len() == shape.len() => {
                Self::new(TypeKind::Vector { shape, scalable, element })
            }
            TypeKind::Vector { element, .. } => Self::vector(shape, element),
            TypeKind::Tensor { element, .. } | TypeKind::UnrankedTensor { element } => {
                Self::new(TypeKind::Tensor { shape, element, encoding: self.encoding() })
            }
            TypeKind::MemRef { element, .. } | TypeKind::UnrankedMemRef { element, .. } => {
                Self::memref(shape, element, self.layout(), self.memory_space())
            }
            _ => self,
        }
    }

    /// Whether both types are scalars, or both are shaped and could have the same shape at run time.
    pub fn has_shape_compatible_with(self, other: Type) -> bool {
        match (self.shape(), other.shape()) {
            (Some(left), Some(right)) => shapes_are_compatible(left, right),
            _ => self.is_shaped() == other.is_shaped(),
        }
    }
}

/// Whether the ranks are equal and no two static sizes differ.
pub fn shapes_are_compatible(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

fn unless_default(memory_space: Option<Attr>) -> Option<Attr> {
    memory_space.filter(|space| space.as_i64() != Some(0))
}
