//! The text of attributes.

use super::{Entity, TypeSuffix, Writer};
use crate::text::{AttrPrinter, separated};
use crate::{Attr, AttrKind, AttrSyntax, EnumDef, EnumStorage, Int, Type};

impl Writer {
    pub(super) fn spell_attr(&mut self, attr: Attr, suffix: TypeSuffix) {
        self.literal(attr);
        let Some(ty) = attr.ty().filter(|_| suffix != TypeSuffix::Never) else { return };
        let is_default = || match attr.kind() {
            AttrKind::Integer { .. } => ty == Type::I64,
            AttrKind::Float(value) => ty == Type::F64 && !value.displays_as_hex(),
            _ => false,
        };
        if ty != Type::NONE && attr.as_bool().is_none() && (suffix == TypeSuffix::Always || !is_default()) {
            self.text(" : ");
            self.ty(ty);
        }
    }

    /// An attribute without its type.
    fn literal(&mut self, attr: Attr) {
        match attr.kind() {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Integer { ty, value } => self.integer(value, ty, ty == Type::I1),
            AttrKind::Float(value) => write!(self, "{value}"),
            AttrKind::String { value, .. } => self.string(value),
            AttrKind::Type(ty) => self.ty(ty),
            AttrKind::Array(elements) => {
                self.text("[");
                separated(self, elements, |writer, &element| {
                    writer.entity(Entity::Attr(element, TypeSuffix::UnlessDefault));
                });
                self.text("]");
            }
            AttrKind::Dictionary(entries) => self.entries(entries),
            AttrKind::SymbolRef { root, nested } => {
                self.symbol_name(root);
                for &name in nested {
                    self.text("::");
                    self.symbol_name(name);
                }
            }
            AttrKind::AffineMap(map) => write!(self, "affine_map<{map}>"),
            AttrKind::IntegerSet(set) => write!(self, "affine_set<{set}>"),
            AttrKind::Strided { strides, offset } => self.strided(strides, offset),
            AttrKind::IntArray { element, values } => {
                self.open_array(element, values.len());
                self.integers(element, values);
                self.text(">");
            }
            AttrKind::ScalarArray { element, values } => {
                self.open_array(element, values.len());
                separated(self, values, |writer, &value| writer.literal(value));
                self.text(">");
            }
            AttrKind::Dense { .. } | AttrKind::DenseStrings { .. } => self.dense(attr),
            AttrKind::Sparse { indices, values, .. } => self.sparse(indices, values),
            AttrKind::DenseResource { key, .. } => {
                self.resource_keys.push(key);
                self.text("dense_resource<");
                self.keyword_or_quoted(key.as_bytes());
                self.text(">");
            }
            AttrKind::Distinct { identity, referenced } => self.distinct(identity, referenced),
            AttrKind::Location(location) => self.location(location, false),
            AttrKind::Opaque { dialect, data, .. } => self.opaque_symbol('#', &dialect, &data),
            AttrKind::Enum { def, value } => self.registered_symbol('#', def.name().unwrap_or_default(), &|writer| {
                writer.text(if matches!(def.storage, EnumStorage::Bare(_)) { " " } else { "" });
                writer.enum_case(def, value);
            }),
            AttrKind::Dialect { def, .. } => self.registered_symbol('#', def.name, &|writer| (def.print)(writer, attr)),
        }
    }

    pub(super) fn spell_stripped(&mut self, attr: Attr) {
        match attr.kind() {
            AttrKind::Dialect { def, .. } => (def.print)(self, attr),
            _ => self.spell_attr(attr, TypeSuffix::Always),
        }
    }

    pub(super) fn spell_property(&mut self, syntax: AttrSyntax, attr: Attr) {
        match (syntax, attr.kind()) {
            (AttrSyntax::Unit, _) => {}
            (AttrSyntax::Typed(_), _) => self.attr_without_type(attr),
            (AttrSyntax::SymbolName, AttrKind::String { value, .. }) => self.symbol_name(value),
            (AttrSyntax::IntArray(_), AttrKind::IntArray { element, values }) => {
                self.text("[");
                self.integers(element, values);
                self.text("]");
            }
            (AttrSyntax::Enum(def), _) => match def.value(attr) {
                Some(value) => self.enum_case(def, value),
                None => self.attr(attr),
            },
            (AttrSyntax::Dialect(_), _) => self.entity(Entity::Stripped(attr)),
            _ => self.attr(attr),
        }
    }

    fn enum_case(&mut self, def: &EnumDef, value: u64) {
        let words = def.spell(value);
        match def.storage {
            EnumStorage::Angled(_) if words.contains('-') => write!(self, "<\"{words}\">"),
            EnumStorage::Angled(_) => write!(self, "<{words}>"),
            EnumStorage::Bare(_) => self.text(&words),
            EnumStorage::Integer(_) => self.keyword_or_quoted(words.as_bytes()),
        }
    }

    pub(super) fn integer(&mut self, value: &Int, ty: Type, is_boolean: bool) {
        match value.to_i64() {
            _ if is_boolean => self.text(if value.is_zero() { "false" } else { "true" }),
            _ if ty.is_unsigned_integer() => write!(self, "{}", value.display_unsigned()),
            Some(small) => self.number(small),
            None => write!(self, "{}", value.display_signed()),
        }
    }

    fn integers(&mut self, ty: Type, values: &[i64]) {
        let width = ty.constant_width().unwrap_or(Type::INDEX_WIDTH);
        separated(self, values, |writer, &value| writer.integer(&Int::from_i64(width, value), ty, width == 1));
    }

    fn open_array(&mut self, element: Type, len: usize) {
        self.text("array<");
        self.ty(element);
        self.text(if len > 0 { ": " } else { "" });
    }

    fn strided(&mut self, strides: &[i64], offset: i64) {
        self.text("strided<[");
        separated(self, strides.iter().copied(), Self::number_or_unknown);
        self.text("]");
        if offset != 0 {
            self.text(", offset: ");
            self.number_or_unknown(offset);
        }
        self.text(">");
    }

    /// Numbered in the order in which they are first written.
    fn distinct(&mut self, identity: u64, referenced: Attr) {
        let next = self.distinct_numbers.len();
        let number = *self.distinct_numbers.entry(identity).or_insert(next);
        write!(self, "distinct[{number}]<");
        if referenced != Attr::UNIT {
            self.attr(referenced);
        }
        self.text(">");
    }
}
