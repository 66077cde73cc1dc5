//! Where an op or a block argument came from.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::intern::{interner, keep_slice};
use crate::{Attr, Name};

/// An MLIR location. The line and column of a file location stay in the handle, so parsing an op interns nothing.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Location {
    shared: &'static LocationKind<'static>,
    line: u32,
    column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LocationKind<'a> {
    Unknown,
    File { file: Name, line: u32, column: u32 },
    FileRange { file: Name, line: u32, column: u32, end_line: u32, end_column: u32 },
    Named { name: Name, child: Location },
    CallSite { callee: Location, caller: Location },
    Fused { locations: &'a [Location], metadata: Option<Attr> },
}

interner!(LOCATIONS: LocationKind<'static>);
static UNKNOWN: LocationKind<'static> = LocationKind::Unknown;

impl Location {
    pub const UNKNOWN: Self = Self { shared: &UNKNOWN, line: 0, column: 0 };

    pub fn new(kind: LocationKind<'_>) -> Self {
        use LocationKind::*;
        let (kind, line, column) = match kind {
            Unknown => return Self::UNKNOWN,
            File { file, line, column } => (File { file, line: 0, column: 0 }, line, column),
            other => (other, 0, 0),
        };
        let make = || match kind {
            Unknown => Unknown,
            File { file, line, column } => File { file, line, column },
            FileRange { file, line, column, end_line, end_column } => {
                FileRange { file, line, column, end_line, end_column }
            }
            Named { name, child } => Named { name, child },
            CallSite { callee, caller } => CallSite { callee, caller },
            Fused { locations, metadata } => Fused { locations: keep_slice(locations), metadata },
        };
        Self { shared: LOCATIONS.intern(FxBuildHasher.hash_one(kind), |known| *known == kind, make), line, column }
    }

    pub fn file(file: Name, line: u32, column: u32) -> Self {
        Self::new(LocationKind::File { file, line, column })
    }

    /// Another position in the file of this file location, without a visit to the interner.
    pub fn moved_to(self, line: u32, column: u32) -> Self {
        debug_assert!(matches!(self.shared, LocationKind::File { .. }));
        Self { line, column, ..self }
    }

    /// Fuses locations, dropping unknown and repeated ones and flattening fusions that have the same metadata.
    pub fn fused(locations: impl IntoIterator<Item = Self>, metadata: Option<Attr>) -> Self {
        let mut parts = Vec::new();
        for location in locations {
            match location.kind() {
                LocationKind::Fused { locations, metadata: inner } if inner == metadata => parts.extend(locations),
                LocationKind::Unknown => {}
                _ => parts.push(location),
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        parts.retain(|&part| seen.insert(part));
        match (parts.as_slice(), metadata) {
            ([], None) => Self::UNKNOWN,
            ([only], None) => *only,
            ([], Some(_)) => Self::new(LocationKind::Fused { locations: &[Self::UNKNOWN], metadata }),
            (locations, _) => Self::new(LocationKind::Fused { locations, metadata }),
        }
    }

    pub fn kind(self) -> LocationKind<'static> {
        match *self.shared {
            LocationKind::File { file, .. } => LocationKind::File { file, line: self.line, column: self.column },
            other => other,
        }
    }

    /// The first file, line and column that this location holds.
    pub fn position(self) -> Option<(Name, u32, u32)> {
        match self.kind() {
            LocationKind::Unknown => None,
            LocationKind::File { file, line, column } | LocationKind::FileRange { file, line, column, .. } => {
                Some((file, line, column))
            }
            LocationKind::Named { child, .. } => child.position(),
            LocationKind::CallSite { callee, caller } => callee.position().or_else(|| caller.position()),
            LocationKind::Fused { locations, .. } => locations.iter().find_map(|part| part.position()),
        }
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.shared, other.shared) && (self.line, self.column) == (other.line, other.column)
    }
}

impl std::hash::Hash for Location {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.shared), self.line, self.column).hash(state);
    }
}

/// A range of bytes in the input. It is empty where there is no such text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
