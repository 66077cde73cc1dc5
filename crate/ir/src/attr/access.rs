//! Reading an attribute as one kind. Each reader gives `None` for any other kind.

use rustc_hash::FxHashSet;

use crate::{AffineMap, Attr, AttrDef, AttrKind, Float, Int, IntegerSet, Name, NamedAttr, Type};

impl Attr {
    /// The type of a typed attribute.
    pub fn ty(self) -> Option<Type> {
        match *self.0 {
            AttrKind::Integer { ty, .. }
            | AttrKind::Dense { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. } => Some(ty),
            AttrKind::Float(value) => Some(Type::float(value.kind())),
            AttrKind::String { ty, .. } | AttrKind::Opaque { ty, .. } => ty.or(Some(Type::NONE)),
            AttrKind::Dialect { ty, .. } => ty,
            _ => None,
        }
    }

    #[inline]
    pub fn as_int(self) -> Option<&'static Int> {
        if let AttrKind::Integer { value, .. } = *self.0 { Some(value) } else { None }
    }

    /// An integer read as signed, so `true` is -1.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        self.as_int()?.to_i64()
    }

    pub fn as_bool(self) -> Option<bool> {
        match *self.0 {
            AttrKind::Integer { ty, value } if ty == Type::I1 => Some(!value.is_zero()),
            _ => None,
        }
    }

    pub fn as_float(self) -> Option<Float> {
        if let AttrKind::Float(value) = *self.0 { Some(value) } else { None }
    }

    pub fn as_string(self) -> Option<Name> {
        if let AttrKind::String { value, .. } = *self.0 { Some(value) } else { None }
    }

    pub fn as_type(self) -> Option<Type> {
        if let AttrKind::Type(ty) = *self.0 { Some(ty) } else { None }
    }

    pub fn as_array(self) -> Option<&'static [Attr]> {
        if let AttrKind::Array(elements) = *self.0 { Some(elements) } else { None }
    }

    pub fn as_dictionary(self) -> Option<&'static [NamedAttr]> {
        if let AttrKind::Dictionary(entries) = *self.0 { Some(entries) } else { None }
    }

    /// An entry of a dictionary.
    pub fn get(self, name: &str) -> Option<Attr> {
        self.as_dictionary()?.iter().find(|entry| entry.name.as_str() == name).map(|entry| entry.value)
    }

    /// The root and the nested names of a symbol reference.
    pub fn as_symbol_ref(self) -> Option<(Name, &'static [Name])> {
        if let AttrKind::SymbolRef { root, nested } = *self.0 { Some((root, nested)) } else { None }
    }

    pub fn as_flat_symbol_ref(self) -> Option<Name> {
        self.as_symbol_ref().filter(|(_, nested)| nested.is_empty()).map(|(root, _)| root)
    }

    pub fn as_affine_map(self) -> Option<&'static AffineMap> {
        if let AttrKind::AffineMap(map) = *self.0 { Some(map) } else { None }
    }

    pub fn as_integer_set(self) -> Option<&'static IntegerSet> {
        if let AttrKind::IntegerSet(set) = *self.0 { Some(set) } else { None }
    }

    /// The values of an `array<T: …>` whose `T` is `wanted`.
    pub fn as_int_array(self, wanted: Type) -> Option<&'static [i64]> {
        match *self.0 {
            AttrKind::IntArray { element, values } if element == wanted => Some(values),
            _ => None,
        }
    }

    /// The parameters of this attribute, if it is one of `wanted`.
    pub fn parameters_of(self, wanted: &AttrDef) -> Option<&'static [Attr]> {
        match *self.0 {
            AttrKind::Dialect { def, parameters, .. } if def == wanted => Some(parameters),
            _ => None,
        }
    }

    /// Whether this is an integer or a float.
    pub fn is_number(self) -> bool {
        matches!(self.0, AttrKind::Integer { .. } | AttrKind::Float(_))
    }

    /// Whether this is a dense, sparse or resource literal.
    pub fn is_elements(self) -> bool {
        use AttrKind::*;
        matches!(self.0, Dense { .. } | DenseStrings { .. } | DenseResource { .. } | Sparse { .. })
    }

    /// Calls `visit` on this attribute and on all that it holds, outermost first. One that prints as an alias is entered
    /// only once, since such attributes can share their parts without bound.
    pub fn walk(self, visit: &mut dyn FnMut(Attr)) {
        self.walk_unless_seen(&mut FxHashSet::default(), visit);
    }

    fn walk_unless_seen(self, seen: &mut FxHashSet<Attr>, visit: &mut dyn FnMut(Attr)) {
        visit(self);
        match *self.0 {
            AttrKind::Dialect { def, .. } if !def.alias.is_empty() && !seen.insert(self) => {}
            AttrKind::Array(parts) | AttrKind::Dialect { parameters: parts, .. } => {
                parts.iter().for_each(|part| part.walk_unless_seen(seen, visit));
            }
            AttrKind::Dictionary(entries) => entries.iter().for_each(|entry| entry.value.walk_unless_seen(seen, visit)),
            AttrKind::Distinct { referenced, .. } if seen.insert(self) => referenced.walk_unless_seen(seen, visit),
            _ => {}
        }
    }
}
