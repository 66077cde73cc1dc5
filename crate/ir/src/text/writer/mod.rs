//! Types, attributes and locations as text. `Display` and the printer of ops both write through this.

mod attrs;
mod dialects;
mod elements;
mod locations;
mod repeats;
mod types;

use std::fmt::{self, Display, Write};

use repeats::Repeats;
pub use repeats::{LEFT_OUT, MOST_REPEATED, MOST_REPEATED_IN_ALL};
use rustc_hash::FxHashMap;

use super::{AttrPrinter, separated};
use crate::{Attr, AttrConstraint, AttrKind, Location, Name, NamedAttr, Type, TypeKind};

/// A tuple of more types than this gets an alias.
const LONGEST_INLINE_TUPLE: usize = 16;

/// The choices that change how attributes and locations are spelled.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// A literal with more elements than this is left out.
    pub elide_above: Option<u64>,
    /// A literal with more elements than this is written in hexadecimal.
    pub hex_above: Option<u64>,
    /// Locations are written for people, and cannot be parsed.
    pub pretty_locations: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { elide_above: None, hex_above: Some(100), pretty_locations: false }
    }
}

/// Whether an attribute is followed by its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeSuffix {
    Always,
    /// Not for `i64` and `f64`, which a literal has by default.
    UnlessDefault,
    Never,
}

/// Something that a [`Writer`] spells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Type(Type),
    Attr(Attr, TypeSuffix),
    /// A dialect's attribute without its `#dialect.mnemonic`.
    Stripped(Attr),
    /// A location without `loc(…)` around it.
    Location(Location),
}

impl Entity {
    /// The one form that stands for all spellings of the same thing: the one that defines its alias.
    pub fn canonical(self) -> Self {
        match self {
            Self::Attr(attr, _) | Self::Stripped(attr) => match attr.kind() {
                AttrKind::Location(location) => Self::Location(location),
                _ => Self::Attr(attr, TypeSuffix::Always),
            },
            other => other,
        }
    }

    /// What its alias is made from, if it gets one.
    #[inline]
    pub fn alias_stem(self) -> Option<&'static str> {
        let stem = match self {
            Self::Type(ty) => match ty.kind() {
                TypeKind::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => "tuple",
                TypeKind::Dialect { def, .. } => def.alias,
                _ => "",
            },
            Self::Attr(attr, _) | Self::Stripped(attr) => match attr.kind() {
                AttrKind::AffineMap(_) => "map",
                AttrKind::IntegerSet(_) => "set",
                AttrKind::Location(_) => "loc",
                AttrKind::Distinct { referenced, .. } if referenced != Attr::UNIT => "distinct",
                AttrKind::Dialect { def, .. } => def.alias,
                _ => "",
            },
            Self::Location(_) => "loc",
        };
        Some(stem).filter(|stem| !stem.is_empty())
    }

    /// Whether its text depends on the rest of the file, or the rest of the file on it.
    #[inline]
    fn is_file_wide(self) -> bool {
        self.alias_stem().is_some()
            || matches!(self, Self::Attr(attr, _)
                if matches!(attr.kind(), AttrKind::Distinct { .. } | AttrKind::DenseResource { .. }))
    }

    /// The entities directly inside it, in the order in which they are written.
    pub fn parts(self) -> Vec<Entity> {
        let mut writer = Writer { mode: Mode::Parts, ..Writer::default() };
        writer.spell(self);
        writer.gaps.into_iter().map(|gap| gap.entity).collect()
    }
}

/// A place in a draft's text where an entity is still to be written.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub offset: usize,
    pub entity: Entity,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Final,
    /// Leaves a gap for each file-wide entity.
    Draft,
    /// Leaves a gap for every entity.
    Parts,
}

/// Appends types, attributes and locations to its text.
#[derive(Default)]
pub struct Writer {
    pub text: String,
    pub gaps: Vec<Gap>,
    /// By [`Entity::canonical`].
    pub aliases: FxHashMap<Entity, String>,
    /// The key of each `dense_resource` written so far.
    pub resource_keys: Vec<Name>,
    /// Whether [`LEFT_OUT`] stands somewhere in the text.
    pub has_left_out: bool,
    repeats: Repeats,
    style: Style,
    mode: Mode,
    distinct_numbers: FxHashMap<u64, usize>,
}

impl Writer {
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// A writer that leaves [gaps](Gap) for aliases, `distinct` numbers and resources, so that the parts of a file can
    /// be written in any order.
    pub fn draft(style: Style) -> Self {
        Self { mode: Mode::Draft, ..Self::new(style) }
    }

    /// Writes an entity, or its alias.
    #[inline]
    pub fn entity(&mut self, entity: Entity) {
        match self.mode {
            Mode::Parts => self.gaps.push(Gap { offset: self.text.len(), entity }),
            _ if !entity.is_file_wide() => self.spell(entity),
            Mode::Draft => self.gaps.push(Gap { offset: self.text.len(), entity }),
            Mode::Final => match self.aliases.get(&entity.canonical()) {
                Some(alias) => self.text.push_str(alias),
                None => self.write_out(entity),
            },
        }
    }

    /// Writes an entity in full. Those inside it may still be aliases.
    #[inline]
    pub fn spell(&mut self, entity: Entity) {
        match entity {
            Entity::Type(ty) => self.spell_type(ty),
            Entity::Attr(attr, suffix) => self.spell_attr(attr, suffix),
            Entity::Stripped(attr) => self.spell_stripped(attr),
            Entity::Location(location) => self.spell_location(location),
        }
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.text.push_str(itoa::Buffer::new().format(number));
    }

    /// In quotes, with escapes.
    pub fn quoted(&mut self, bytes: &[u8]) {
        self.text.push('"');
        for &byte in bytes {
            match byte {
                b'\\' => self.text.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.text.push(byte.into()),
                _ => {
                    self.text.push('\\');
                    self.hexadecimal(&[byte]);
                }
            }
        }
        self.text.push('"');
    }

    /// As it is if that is an identifier, or else in quotes.
    pub fn keyword_or_quoted(&mut self, bytes: &[u8]) {
        let is_identifier = bytes.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
            && bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'));
        if is_identifier { self.text.extend(bytes.iter().copied().map(char::from)) } else { self.quoted(bytes) }
    }

    /// Two capital digits for each byte.
    pub fn hexadecimal(&mut self, bytes: &[u8]) {
        self.text.reserve(2 * bytes.len());
        bytes.chunks(1 << 14).for_each(|piece| self.text.push_str(&const_hex::encode_upper(piece)));
    }

    /// `{name = value, …}`.
    pub fn entries(&mut self, entries: &[NamedAttr]) {
        self.text("{");
        separated(self, entries, |writer, entry| {
            writer.keyword_or_quoted(entry.name.as_bytes());
            if entry.value != Attr::UNIT {
                writer.text(" = ");
                writer.attr(entry.value);
            }
        });
        self.text("}");
    }
}

impl AttrPrinter for Writer {
    #[inline]
    fn text(&mut self, text: &str) {
        match *text.as_bytes() {
            // Most pieces are one character, which is not worth a call to `memcpy`.
            [only] if only.is_ascii() => self.text.push(only.into()),
            _ => self.text.push_str(text),
        }
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        _ = self.text.write_fmt(arguments);
    }

    fn string(&mut self, text: Name) {
        self.quoted(text.as_bytes());
    }

    fn symbol_name(&mut self, name: Name) {
        self.text("@");
        self.keyword_or_quoted(name.as_bytes());
    }

    #[inline]
    fn ty(&mut self, ty: Type) {
        self.entity(Entity::Type(ty));
    }

    fn attr(&mut self, attr: Attr) {
        self.entity(Entity::Attr(attr, TypeSuffix::Always));
    }

    fn attr_without_type(&mut self, attr: Attr) {
        self.entity(Entity::Attr(attr, TypeSuffix::Never));
    }

    fn property(&mut self, constraint: &AttrConstraint, attr: Attr) {
        self.spell_property(constraint.syntax, attr);
    }

    fn dictionary(&mut self, entries: &[NamedAttr]) {
        if !entries.is_empty() {
            self.text(" ");
            self.entries(entries);
        }
    }
}

fn display(f: &mut fmt::Formatter<'_>, write: &dyn Fn(&mut Writer)) -> fmt::Result {
    let mut writer = Writer::default();
    write(&mut writer);
    f.pad(&writer.text)
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, &|writer| writer.ty(*self))
    }
}

impl Display for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, &|writer| writer.attr(*self))
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, &|writer| writer.location(*self, false))
    }
}
