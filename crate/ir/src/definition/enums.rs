//! Attributes that are one of several named cases, or a set of named flags.

use crate::intern::identity_by_address;
use crate::{Attr, AttrKind, Type};

#[derive(Debug)]
pub struct EnumDef {
    pub storage: EnumStorage,
    /// A set of flags may name the empty set, and groups of flags.
    pub cases: &'static [(&'static str, u64)],
    /// What a set of flags prints between them. Absent for a plain enum.
    pub separator: Option<&'static str>,
}

identity_by_address!(EnumDef, |def| def);

/// Which attribute holds the value, and how that is spelled. A name is `dialect.mnemonic`.
#[derive(Clone, Copy, Debug)]
pub enum EnumStorage {
    /// A plain integer of this width.
    Integer(u32),
    /// `#dialect.mnemonic<case>`, and `<case>` in an op's format.
    Angled(&'static str),
    /// `#dialect<mnemonic case>`, and `case` in an op's format.
    Bare(&'static str),
}

impl EnumDef {
    /// `dialect.mnemonic`, unless the values are plain integers.
    pub fn name(&self) -> Option<&'static str> {
        match self.storage {
            EnumStorage::Integer(_) => None,
            EnumStorage::Angled(name) | EnumStorage::Bare(name) => Some(name),
        }
    }

    pub fn attr(&'static self, value: u64) -> Attr {
        match self.storage {
            EnumStorage::Integer(width) => Attr::integer(Type::integer(width), value as i64),
            _ => Attr::new(AttrKind::Enum { def: self, value }),
        }
    }

    /// The value that an attribute of this enum holds.
    pub fn value(&self, attr: Attr) -> Option<u64> {
        match (self.storage, attr.kind()) {
            (EnumStorage::Integer(width), _) => {
                Some(attr.as_integer_of(Type::integer(width))? as u64).filter(|&value| self.allows(value))
            }
            (_, AttrKind::Enum { def, value }) if def == self => Some(value),
            _ => None,
        }
    }

    fn allows(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => self.cases.iter().fold(value, |rest, case| rest & !case.1) == 0,
            None => self.cases.iter().any(|case| case.1 == value),
        }
    }

    pub fn case_named(&self, word: &str) -> Option<u64> {
        self.cases.iter().find(|case| case.0 == word).map(|case| case.1)
    }

    /// The case's word, or the flags' words with whole groups first.
    pub fn spell(&self, value: u64) -> String {
        if let Some((word, _)) = self.cases.iter().find(|case| case.1 == value) {
            return (*word).into();
        }
        let groups = self.cases.iter().rev().filter(|case| case.1.count_ones() > 1);
        let mut rest = value;
        let mut words = Vec::new();
        for &(word, bits) in groups.chain(self.cases.iter().filter(|case| case.1.count_ones() == 1)) {
            if rest & bits == bits {
                rest &= !bits;
                words.push(word);
            }
        }
        words.join(self.separator.unwrap_or_default())
    }
}

/// Declares a Rust enum that is a [`PropertyKind`](crate::PropertyKind), and a static [`EnumDef`] of the same name.
///
/// ```
/// passlab_ir::enum_attr! {
///     /// Which way to round.
///     pub Rounding "rounding mode": Angled("toy.rounding") { Up = 0 "up", Down = 1 "down" }
/// }
/// ```
#[macro_export]
macro_rules! enum_attr {
    ($(
        $(#[$meta:meta])*
        $visibility:vis $name:ident $description:literal: $storage:ident($of:expr) {
            $($case:ident = $value:literal $word:literal),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($case = $value),*
        }

        $crate::enum_property! {
            $visibility $name $description, $storage($of), None, [$(($word, $value)),*],
            |value| match value { $($value => Some(Self::$case),)* _ => None },
            |case| case as u64
        }
    )*};
}

/// Like [`enum_attr!`], for a set of flags: a struct with `bits`, and a constant for each case.
///
/// ```
/// passlab_ir::flags_attr! {
///     /// What may be done.
///     pub Access "access flags": Angled("toy.access"), ", " { NONE = 0 "none", READ = 1 "r", WRITE = 2 "w" }
/// }
/// ```
#[macro_export]
macro_rules! flags_attr {
    ($(
        $(#[$meta:meta])*
        $visibility:vis $name:ident $description:literal: $storage:ident($of:expr), $separator:literal {
            $($case:ident = $value:literal $word:literal),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility struct $name {
            pub bits: u64,
        }

        #[allow(dead_code)]
        impl $name {
            $(pub const $case: Self = Self { bits: $value };)*

            pub fn contains(self, other: Self) -> bool {
                self.bits & other.bits == other.bits
            }

            pub fn union(self, other: Self) -> Self {
                Self { bits: self.bits | other.bits }
            }

            pub fn intersection(self, other: Self) -> Self {
                Self { bits: self.bits & other.bits }
            }
        }

        $crate::enum_property! {
            $visibility $name $description, $storage($of), Some($separator), [$(($word, $value)),*],
            |bits| Some(Self { bits }),
            |flags| flags.bits
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! enum_property {
    (
        $visibility:vis $name:ident $description:literal, $storage:ident($of:expr), $separator:expr, $cases:expr,
        $from_bits:expr, |$this:ident| $to_bits:expr
    ) => {
        #[doc = $description]
        #[allow(non_upper_case_globals)]
        $visibility static $name: $crate::EnumDef =
            $crate::EnumDef { storage: $crate::EnumStorage::$storage($of), cases: &$cases, separator: $separator };

        impl $crate::PropertyKind for $name {
            type Value = Self;
            type Input<'v> = Self;
            const CONSTRAINT: &'static $crate::AttrConstraint = &$crate::AttrConstraint {
                description: $description,
                accepts: &|attr| $name.value(attr).is_some(),
                syntax: $crate::AttrSyntax::Enum(&$name),
            };

            fn read(attr: $crate::Attr) -> Option<Self> {
                $name.value(attr).and_then($from_bits)
            }

            fn write($this: Self) -> $crate::Attr {
                $name.attr($to_bits)
            }
        }

        impl From<$name> for $crate::Attr {
            fn from(value: $name) -> Self {
                <$name as $crate::PropertyKind>::write(value)
            }
        }
    };
}
