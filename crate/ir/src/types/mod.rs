//! Types: the interned handle, its kinds, and questions about scalars.

mod shaped;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
pub use shaped::*;

use crate::attr::keep_attrs;
use crate::intern::{identity_by_address, interner, keep_slice};
use crate::{Attr, FloatKind, Name, TypeDef};

/// An interned type.
#[derive(Clone, Copy)]
pub struct Type(&'static TypeKind<'static>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

/// What a type is made of. A dimension of unknown size is [`DYNAMIC`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    Integer {
        width: u32,
        signedness: Signedness,
    },
    Index,
    Float(FloatKind),
    None,
    Complex(Type),
    Tuple(&'a [Type]),
    Function {
        inputs: &'a [Type],
        results: &'a [Type],
    },
    /// `scalable` has one flag per dimension.
    Vector {
        shape: &'a [i64],
        scalable: &'a [bool],
        element: Type,
    },
    Tensor {
        shape: &'a [i64],
        element: Type,
        encoding: Option<Attr>,
    },
    UnrankedTensor {
        element: Type,
    },
    /// The identity layout and the default memory space are absent: [`Type::memref`] sees to that.
    MemRef {
        shape: &'a [i64],
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    },
    UnrankedMemRef {
        element: Type,
        memory_space: Option<Attr>,
    },
    /// A type of an unregistered dialect, kept as text.
    Opaque {
        dialect: Name,
        data: Name,
    },
    Dialect {
        def: &'static TypeDef,
        parameters: &'a [Attr],
    },
}

interner!(TYPES: TypeKind<'static>);
identity_by_address!(Type, |ty| ty.0);

/// Declares the commonest types as constants, which bypass the interner.
macro_rules! constant_types {
    ($($name:ident = ($($kind:tt)*),)*) => {
        impl Type {
            $(pub const $name: Self = {
                static KIND: TypeKind<'static> = TypeKind::$($kind)*;
                Self(&KIND)
            };)*

            #[inline]
            fn constant(kind: &TypeKind<'_>) -> Option<Self> {
                match kind {
                    $(TypeKind::$($kind)* => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

constant_types! {
    I1 = (Integer { width: 1, signedness: Signedness::Signless }),
    I8 = (Integer { width: 8, signedness: Signedness::Signless }),
    I16 = (Integer { width: 16, signedness: Signedness::Signless }),
    I32 = (Integer { width: 32, signedness: Signedness::Signless }),
    I64 = (Integer { width: 64, signedness: Signedness::Signless }),
    INDEX = (Index),
    F32 = (Float(FloatKind::F32)),
    F64 = (Float(FloatKind::F64)),
    NONE = (None),
}

impl Type {
    /// The width at which `index` constants are stored and folded.
    pub const INDEX_WIDTH: u32 = 64;

    pub fn new(kind: TypeKind<'_>) -> Self {
        Self::constant(&kind)
            .unwrap_or_else(|| Self(TYPES.intern(FxBuildHasher.hash_one(kind), |known| *known == kind, || kind.kept())))
    }

    #[inline]
    pub fn kind(self) -> TypeKind<'static> {
        *self.0
    }

    /// The signless integer type of this width.
    pub fn integer(width: u32) -> Self {
        Self::new(TypeKind::Integer { width, signedness: Signedness::Signless })
    }

    pub fn float(kind: FloatKind) -> Self {
        Self::new(TypeKind::Float(kind))
    }

    pub fn function(inputs: &[Type], results: &[Type]) -> Self {
        Self::new(TypeKind::Function { inputs, results })
    }

    pub fn dialect(def: &'static TypeDef, parameters: &[Attr]) -> Self {
        Self::new(TypeKind::Dialect { def, parameters })
    }

    #[inline]
    pub fn is_index(self) -> bool {
        self == Self::INDEX
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.0, TypeKind::Integer { .. })
    }

    #[inline]
    pub fn is_signless_integer(self) -> bool {
        matches!(self.0, TypeKind::Integer { signedness: Signedness::Signless, .. })
    }

    pub fn is_unsigned_integer(self) -> bool {
        matches!(self.0, TypeKind::Integer { signedness: Signedness::Unsigned, .. })
    }

    #[inline]
    pub fn is_integer_or_index(self) -> bool {
        self.is_integer() || self.is_index()
    }

    #[inline]
    pub fn is_signless_integer_or_index(self) -> bool {
        self.is_signless_integer() || self.is_index()
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.0, TypeKind::Float(_))
    }

    pub fn float_kind(self) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = *self.0 { Some(kind) } else { None }
    }

    /// The bit width of an integer or float type. `index` has none.
    pub fn width(self) -> Option<u32> {
        match *self.0 {
            TypeKind::Integer { width, .. } => Some(width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The bit width of a constant of this integer, float or index type.
    pub fn constant_width(self) -> Option<u32> {
        if self.is_index() { Some(Self::INDEX_WIDTH) } else { self.width() }
    }

    /// The type of each part of a complex number.
    pub fn complex_part(self) -> Option<Type> {
        if let TypeKind::Complex(part) = *self.0 { Some(part) } else { None }
    }

    /// The inputs and results of a function type.
    pub fn signature(self) -> Option<(&'static [Type], &'static [Type])> {
        if let TypeKind::Function { inputs, results } = *self.0 { Some((inputs, results)) } else { None }
    }

    /// The parameters of this type, if it is one of `wanted`.
    pub fn parameters_of(self, wanted: &TypeDef) -> Option<&'static [Attr]> {
        match *self.0 {
            TypeKind::Dialect { def, parameters } if def == wanted => Some(parameters),
            _ => None,
        }
    }
}

impl TypeKind<'_> {
    fn kept(self) -> TypeKind<'static> {
        use TypeKind::*;
        match self {
            Integer { width, signedness } => Integer { width, signedness },
            Index => Index,
            Float(kind) => Float(kind),
            None => None,
            Complex(part) => Complex(part),
            Tuple(types) => Tuple(keep_slice(types)),
            Function { inputs, results } => Function { inputs: keep_slice(inputs), results: keep_slice(results) },
            Vector { shape, scalable, element } => {
                Vector { shape: keep_slice(shape), scalable: keep_slice(scalable), element }
            }
            Tensor { shape, element, encoding } => {
                Tensor { shape: keep_slice(shape), element, encoding: encoding.map(Attr::keep_for_good) }
            }
            UnrankedTensor { element } => UnrankedTensor { element },
            MemRef { shape, element, layout, memory_space } => MemRef {
                shape: keep_slice(shape),
                element,
                layout,
                memory_space: memory_space.map(Attr::keep_for_good),
            },
            UnrankedMemRef { element, memory_space } => {
                UnrankedMemRef { element, memory_space: memory_space.map(Attr::keep_for_good) }
            }
            Opaque { dialect, data } => Opaque { dialect, data },
            Dialect { def, parameters } => Dialect { def, parameters: keep_attrs(parameters) },
        }
    }
}

impl std::fmt::Debug for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
