//! Attributes: the interned handle and its kinds.

mod access;
mod blob;
mod dense;
mod fit;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use blob::Hold;
pub use blob::{Blob, ConstantsInUse, Payload, blob_bytes, free_unused_constants};
pub use dense::*;
use rustc_hash::FxBuildHasher;

use crate::intern::{identity_by_address, interner, keep, keep_slice};
use crate::{AffineMap, AttrDef, EnumDef, Float, Int, IntegerSet, Location, Name, Type};

/// An interned attribute.
#[derive(Clone, Copy)]
pub struct Attr(&'static AttrKind<'static>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    pub name: Name,
    pub value: Attr,
}

impl NamedAttr {
    pub fn new(name: &str, value: Attr) -> Self {
        Self { name: Name::new(name), value }
    }
}

/// What an attribute is made of. Prefer the constructors on [`Attr`], which keep each kind in its one normal form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttrKind<'a> {
    Unit,
    /// Booleans are integers of type `i1`.
    Integer {
        ty: Type,
        value: &'a Int,
    },
    Float(Float),
    String {
        value: Name,
        ty: Option<Type>,
    },
    Type(Type),
    Array(&'a [Attr]),
    /// Sorted by name.
    Dictionary(&'a [NamedAttr]),
    SymbolRef {
        root: Name,
        nested: &'a [Name],
    },
    AffineMap(&'a AffineMap),
    IntegerSet(&'a IntegerSet),
    Strided {
        strides: &'a [i64],
        offset: i64,
    },
    /// `array<T: …>` of integers up to 64 bits wide, sign-extended; `i1` is 0 or 1.
    IntArray {
        element: Type,
        values: &'a [i64],
    },
    /// `array<T: …>` of floats or wider integers.
    ScalarArray {
        element: Type,
        values: &'a [Attr],
    },
    /// See [`Dense`] for the layout of `data`.
    Dense {
        ty: Type,
        data: Payload<'a>,
    },
    /// A splat has one value.
    DenseStrings {
        ty: Type,
        values: &'a [Name],
    },
    DenseResource {
        ty: Type,
        key: Name,
    },
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    Distinct {
        identity: u64,
        referenced: Attr,
    },
    Location(Location),
    /// An attribute of an unregistered dialect, kept as text.
    Opaque {
        dialect: Name,
        data: Name,
        ty: Option<Type>,
    },
    Enum {
        def: &'static EnumDef,
        value: u64,
    },
    Dialect {
        def: &'static AttrDef,
        parameters: &'a [Attr],
        ty: Option<Type>,
    },
}

interner!(ATTRS: AttrKind<'static>);
identity_by_address!(Attr, |attr| attr.0);
static UNIT: AttrKind<'static> = AttrKind::Unit;

impl Attr {
    pub const UNIT: Self = Self(&UNIT);

    pub fn new(kind: AttrKind<'_>) -> Self {
        if matches!(kind, AttrKind::Unit) {
            return Self::UNIT;
        }
        Self(ATTRS.intern(FxBuildHasher.hash_one(kind), |known| *known == kind, || kind.kept()))
    }

    #[inline]
    pub fn kind(self) -> AttrKind<'static> {
        *self.0
    }

    /// An integer of the integer or index type `ty`, whose width `value` must have.
    pub fn int(ty: Type, value: &Int) -> Self {
        debug_assert_eq!(ty.constant_width(), Some(value.width()));
        Self::new(AttrKind::Integer { ty, value })
    }

    /// An integer of the integer or index type `ty`, sign-extended or truncated to fit.
    pub fn integer(ty: Type, value: i64) -> Self {
        Self::int(ty, &Int::from_i64(ty.width().unwrap_or(Type::INDEX_WIDTH), value))
    }

    pub fn bool(value: bool) -> Self {
        Self::integer(Type::I1, value.into())
    }

    pub fn index(value: i64) -> Self {
        Self::integer(Type::INDEX, value)
    }

    pub fn float(value: Float) -> Self {
        Self::new(AttrKind::Float(value))
    }

    pub fn string(value: impl Into<Name>) -> Self {
        Self::new(AttrKind::String { value: value.into(), ty: None })
    }

    pub fn of_type(ty: Type) -> Self {
        Self::new(AttrKind::Type(ty))
    }

    pub fn array(elements: &[Attr]) -> Self {
        Self::new(AttrKind::Array(elements))
    }

    /// A dictionary of entries whose names differ.
    pub fn dictionary(entries: impl IntoIterator<Item = NamedAttr>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        sort_by_name(&mut entries);
        Self::new(AttrKind::Dictionary(&entries))
    }

    /// A reference to a symbol of the nearest table.
    pub fn symbol_ref(name: impl Into<Name>) -> Self {
        Self::new(AttrKind::SymbolRef { root: name.into(), nested: &[] })
    }

    pub fn affine_map(map: &AffineMap) -> Self {
        Self::new(AttrKind::AffineMap(map))
    }

    pub fn integer_set(set: &IntegerSet) -> Self {
        Self::new(AttrKind::IntegerSet(set))
    }

    pub fn strided(strides: &[i64], offset: i64) -> Self {
        Self::new(AttrKind::Strided { strides, offset })
    }

    pub fn int_array(element: Type, values: &[i64]) -> Self {
        Self::new(AttrKind::IntArray { element, values })
    }

    /// An attribute that equals no other.
    pub fn distinct(referenced: Attr) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self::new(AttrKind::Distinct { identity: NEXT.fetch_add(1, Ordering::Relaxed), referenced })
    }

    pub fn dialect(def: &'static AttrDef, parameters: &[Attr]) -> Self {
        Self::new(AttrKind::Dialect { def, parameters, ty: None })
    }
}

/// Puts entries in a dictionary's order.
pub fn sort_by_name(entries: &mut [NamedAttr]) {
    entries.sort_unstable_by_key(|entry| entry.name.as_bytes());
}

/// Keeps attributes as the parts of another, or of a type.
pub(crate) fn keep_attrs(parts: &[Attr]) -> &'static [Attr] {
    for part in parts {
        part.keep_for_good();
    }
    keep_slice(parts)
}

impl AttrKind<'_> {
    fn kept(self) -> AttrKind<'static> {
        use AttrKind::*;
        match self {
            Unit => Unit,
            Integer { ty, value } => Integer { ty, value: keep(value.clone()) },
            Float(value) => Float(value),
            String { value, ty } => String { value, ty },
            Type(ty) => Type(ty),
            Array(elements) => Array(keep_attrs(elements)),
            Dictionary(entries) => {
                for inner in entries.iter().filter(|entry| entry.value.as_dictionary().is_some()) {
                    inner.value.keep_for_good();
                }
                Dictionary(keep_slice(entries))
            }
            SymbolRef { root, nested } => SymbolRef { root, nested: keep_slice(nested) },
            AffineMap(map) => AffineMap(keep(map.clone())),
            IntegerSet(set) => IntegerSet(keep(set.clone())),
            Strided { strides, offset } => Strided { strides: keep_slice(strides), offset },
            IntArray { element, values } => IntArray { element, values: keep_slice(values) },
            ScalarArray { element, values } => ScalarArray { element, values: keep_slice(values) },
            Dense { ty, data: Payload::Interned(bytes) } => Dense { ty, data: Payload::Interned(keep_slice(bytes)) },
            Dense { ty, data: Payload::Counted(blob) } => Dense { ty, data: Payload::Counted(blob) },
            DenseStrings { ty, values } => DenseStrings { ty, values: keep_slice(values) },
            DenseResource { ty, key } => DenseResource { ty, key },
            Sparse { ty, indices, values } => {
                Sparse { ty, indices: indices.keep_for_good(), values: values.keep_for_good() }
            }
            Distinct { identity, referenced } => Distinct { identity, referenced: referenced.keep_for_good() },
            Location(location) => Location(location),
            Opaque { dialect, data, ty } => Opaque { dialect, data, ty },
            Enum { def, value } => Enum { def, value },
            Dialect { def, parameters, ty } => Dialect { def, parameters: keep_attrs(parameters), ty },
        }
    }
}

impl std::fmt::Debug for Attr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
