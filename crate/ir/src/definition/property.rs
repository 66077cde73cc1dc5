//! Properties: the attributes that an op's definition declares.

use crate::{AffineMap, Attr, AttrDef, AttrKind, EnumDef, Given, IntegerSet, Name, OPERAND_SEGMENT_SIZES, Op, Type};

pub struct PropertyDef {
    pub name: &'static str,
    pub constraint: &'static AttrConstraint,
    pub is_optional: bool,
    pub default: Option<Given<Attr>>,
}

impl PropertyDef {
    /// The last property of an op with the trait `OPERAND_SEGMENTS`.
    pub const SEGMENTS: Self =
        Self { name: OPERAND_SEGMENT_SIZES, constraint: I32Array::CONSTRAINT, is_optional: true, default: None };
    pub(crate) const OPAQUE: Self = Self { name: "", constraint: AnyAttr::CONSTRAINT, ..Self::SEGMENTS };
    pub(crate) const SYMBOL: Self = Self { name: crate::SYMBOL_NAME, ..Self::OPAQUE };

    /// What a new op holds where it was given nothing.
    #[inline]
    pub fn initial_value(&self) -> Option<Attr> {
        self.default.filter(|_| !self.is_optional).map(Given::get)
    }
}

pub struct AttrConstraint {
    /// What the verifier says that the attribute failed to be.
    pub description: &'static str,
    pub accepts: &'static (dyn Fn(Attr) -> bool + Sync),
    pub syntax: AttrSyntax,
}

/// How a format string spells a property.
#[derive(Clone, Copy)]
pub enum AttrSyntax {
    /// In full.
    Any,
    /// In full, and it is an array.
    Array,
    /// In full, and it is a type.
    Type,
    /// Not at all: its presence anchors an optional group.
    Unit,
    /// A number or a string without its type, which is this one (`none` for a string).
    Typed(Type),
    /// A string, as `@name`.
    SymbolName,
    /// `array<T: 1, 2>`, as `[1, 2]`.
    IntArray(Type),
    Enum(&'static EnumDef),
    /// Without `#dialect.mnemonic`.
    Dialect(&'static AttrDef),
}

/// A kind of property: which attributes it takes, and the Rust value that an accessor gives for them.
pub trait PropertyKind {
    type Value;
    /// What a setter takes: the value, but borrowed for any time if it is a reference.
    type Input<'v>;
    const CONSTRAINT: &'static AttrConstraint;

    /// `None` for an attribute that breaks the constraint.
    fn read(attr: Attr) -> Option<Self::Value>;
    fn write(value: Self::Input<'_>) -> Attr;
}

impl Op<'_> {
    /// A property that is required, or has a default.
    #[doc(hidden)]
    pub fn required_property<K: PropertyKind>(self, slot: usize) -> K::Value {
        let attr = self.property_slots()[slot].or_else(|| Some(self.def().properties[slot].default?.get()));
        attr.and_then(K::read).expect("a verified op has its properties")
    }
}

/// Declares [`PropertyKind`]s, each as `Name "description": Value { syntax, read, write }`, or with
/// `, list of Element` or `, reference to Target` for a value that is borrowed. The syntax is a variant of [`AttrSyntax`].
#[macro_export]
macro_rules! property_kinds {
    ($(
        $visibility:vis $name:ident $description:literal $(: $value:ty)? $(, list of $element:ty)? $(, reference to $target:ty)? {
            $syntax:ident $(($of:expr))?, $read:expr, $write:expr $(,)?
        }
    )*) => {$(
        #[doc = $description]
        $visibility enum $name {}

        impl $crate::PropertyKind for $name {
            type Value = $($value)? $(&'static [$element])? $(&'static $target)?;
            type Input<'v> = $($value)? $(&'v [$element])? $(&'v $target)?;
            const CONSTRAINT: &'static $crate::AttrConstraint = &$crate::AttrConstraint {
                description: $description,
                accepts: &|attr| <$name as $crate::PropertyKind>::read(attr).is_some(),
                syntax: $crate::AttrSyntax::$syntax $(($of))?,
            };

            #[inline]
            fn read(attr: $crate::Attr) -> Option<Self::Value> {
                let read: fn($crate::Attr) -> Option<Self::Value> = $read;
                read(attr)
            }

            #[inline]
            fn write(value: Self::Input<'_>) -> $crate::Attr {
                let write: fn(Self::Input<'_>) -> $crate::Attr = $write;
                write(value)
            }
        }
    )*};
}

impl Attr {
    /// An integer whose type is exactly `wanted`, read as signed.
    pub fn as_integer_of(self, wanted: Type) -> Option<i64> {
        self.as_i64().filter(|_| self.ty() == Some(wanted))
    }

    /// An array whose elements all pass `accepts`.
    pub fn as_array_of(self, accepts: fn(Attr) -> bool) -> Option<&'static [Attr]> {
        self.as_array().filter(|elements| elements.iter().all(|&element| accepts(element)))
    }
}

property_kinds! {
    pub AnyAttr "any attribute": Attr { Any, Some, |attr| attr }
    pub TypedAttr "TypedAttr instance": Attr { Any, |attr| attr.ty().map(|_| attr), |attr| attr }
    pub UnitAttr "unit attribute": () { Unit, |attr| (attr == Attr::UNIT).then_some(()), |()| Attr::UNIT }
    pub BoolAttr "bool attribute": bool { Typed(Type::I1), Attr::as_bool, Attr::bool }
    pub I32Attr "32-bit signless integer attribute": i64 {
        Typed(Type::I32), |attr| attr.as_integer_of(Type::I32), |value| Attr::integer(Type::I32, value)
    }
    pub I64Attr "64-bit signless integer attribute": i64 {
        Typed(Type::I64), |attr| attr.as_integer_of(Type::I64), |value| Attr::integer(Type::I64, value)
    }
    pub IndexAttr "index attribute": i64 { Typed(Type::INDEX), |attr| attr.as_integer_of(Type::INDEX), Attr::index }
    pub StringAttr "string attribute": Name { Typed(Type::NONE), Attr::as_string, Attr::string }
    pub SymbolName "string attribute": Name { SymbolName, Attr::as_string, Attr::string }
    pub SymbolRef "symbol reference attribute": Attr {
        Typed(Type::NONE), |attr| attr.as_symbol_ref().map(|_| attr), |attr| attr
    }
    pub FlatSymbolRef "flat symbol reference attribute": Name {
        Typed(Type::NONE), Attr::as_flat_symbol_ref, Attr::symbol_ref
    }
    pub TypeAttr "any type attribute": Type { Type, Attr::as_type, Attr::of_type }
    pub FunctionTypeAttr "type attribute of function type": Type {
        Type, |attr| attr.as_type().filter(|ty| ty.signature().is_some()), Attr::of_type
    }
    pub ArrayAttr "array attribute", list of Attr { Array, Attr::as_array, Attr::array }
    pub I64ArrayAttr "64-bit integer array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_integer_of(Type::I64).is_some()), Attr::array
    }
    pub DictionaryAttr "dictionary of named attribute values": Attr {
        Any, |attr| attr.as_dictionary().map(|_| attr), |attr| attr
    }
    pub DictionaryArray "Array of dictionary attributes", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_dictionary().is_some()), Attr::array
    }
    pub BoolArray "i1 dense array attribute", list of i64 {
        IntArray(Type::I1), |attr| attr.as_int_array(Type::I1), |values| Attr::int_array(Type::I1, values)
    }
    pub I32Array "i32 dense array attribute", list of i64 {
        IntArray(Type::I32), |attr| attr.as_int_array(Type::I32), |values| Attr::int_array(Type::I32, values)
    }
    pub I64Array "i64 dense array attribute", list of i64 {
        IntArray(Type::I64), |attr| attr.as_int_array(Type::I64), |values| Attr::int_array(Type::I64, values)
    }
    pub AffineMapAttr "AffineMap attribute", reference to AffineMap { Any, Attr::as_affine_map, Attr::affine_map }
    pub IntegerSetAttr "IntegerSet attribute", reference to IntegerSet { Any, Attr::as_integer_set, Attr::integer_set }
    pub IntElementsAttr "integer elements attribute": Attr {
        Any,
        |attr| matches!(attr.kind(), AttrKind::Dense { ty, .. } if ty.element_or_self().is_integer_or_index()).then_some(attr),
        |attr| attr,
    }
}
