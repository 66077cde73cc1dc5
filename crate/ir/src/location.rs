//! Where an op or a block argument came from.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::intern::{interner, keep_slice};
use crate::{Attr, MAX_NESTING, Name};

/// An MLIR location. The line and column of a file location stay in the handle, so parsing an op interns nothing.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Location {
    shared: &'static LocationKind<'static>,
    line: u32,
    /// For a location made of others, its depth.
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

/// In place of a line, it marks a fusion that [`Location::merged`] has put off.
const UNFLATTENED: u32 = u32::MAX;
const MOST_EAGER_PARTS: usize = 8;

impl Location {
    pub const UNKNOWN: Self = Self { shared: &UNKNOWN, line: 0, column: 0 };

    /// A location that would nest deeper than [`MAX_NESTING`] is cut down to its first part.
    pub fn new(kind: LocationKind<'_>) -> Self {
        use LocationKind::*;
        let parts = match kind {
            Named { child, .. } if child != Self::UNKNOWN => &[child][..],
            CallSite { callee, caller } => &[callee, caller],
            Fused { locations, .. } => locations,
            _ => &[],
        };
        // One plain fusion in another reads as a single level.
        let is_plain = |kind: &LocationKind<'_>| matches!(kind, Fused { metadata: None, .. });
        let depth_around = |part: &Self| part.depth() + u32::from(!is_plain(&kind) || !is_plain(part.shared));
        let depth = parts.iter().map(depth_around).max().unwrap_or(0);
        let (kind, line, column) = match kind {
            Unknown => return Self::UNKNOWN,
            File { file, line, column } => (File { file, line: 0, column: 0 }, line, column),
            _ if depth as usize > MAX_NESTING => return parts[0],
            other => (other, 0, depth),
        };
        let make = || match kind {
            Unknown => Unknown,
            File { file, line, column } => File { file, line, column },
            FileRange { file, line, column, end_line, end_column } => {
                FileRange { file, line, column, end_line, end_column }
            }
            Named { name, child } => Named { name, child },
            CallSite { callee, caller } => CallSite { callee, caller },
            Fused { locations, metadata } => {
                Fused { locations: keep_slice(locations), metadata: metadata.map(Attr::keep_for_good) }
            }
        };
        Self { shared: LOCATIONS.intern(FxBuildHasher.hash_one(kind), |known| *known == kind, make), line, column }
    }

    /// How many levels of locations it holds.
    pub fn depth(self) -> u32 {
        match self.shared {
            LocationKind::File { .. } => 0,
            _ => self.column,
        }
    }

    pub fn file(file: Name, line: u32, column: u32) -> Self {
        Self::new(LocationKind::File { file, line, column })
    }

    /// Another position in the file of this file location, without a visit to the interner.
    pub fn moved_to(self, line: u32, column: u32) -> Self {
        debug_assert!(matches!(self.shared, LocationKind::File { .. }));
        Self { line, column, ..self }
    }

    /// The same column some lines further down, if this is a position in `file`.
    #[inline]
    pub(crate) fn lines_further(self, file: Name, lines: i32) -> Option<Self> {
        let is_there = matches!(*self.shared, LocationKind::File { file: own, .. } if own == file);
        is_there.then(|| Self { line: self.line.wrapping_add_signed(lines), ..self })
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
        let mut seen = FxHashSet::default();
        parts.retain(|&part| seen.insert(part));
        match (parts.as_slice(), metadata) {
            ([], None) => Self::UNKNOWN,
            ([only], None) => *only,
            ([], Some(_)) => Self::new(LocationKind::Fused { locations: &[Self::UNKNOWN], metadata }),
            (locations, _) => Self::new(LocationKind::Fused { locations, metadata }),
        }
    }

    /// Reads like [`Location::fused`], but a long result is flattened only when it is read. A pattern that merges its
    /// way down a chain of ops would otherwise take quadratic time and memory.
    pub fn merged(locations: &[Self]) -> Self {
        let is_long = |part: &Self| part.is_unflattened() || part.parts().len() > MOST_EAGER_PARTS;
        if locations.iter().any(is_long) {
            let fusion = Self::new(LocationKind::Fused { locations, metadata: None });
            if fusion == locations[0] { fusion } else { Self { line: UNFLATTENED, ..fusion } }
        } else {
            Self::fused(locations.iter().copied(), None)
        }
    }

    pub(crate) fn is_unflattened(self) -> bool {
        matches!(self.shared, LocationKind::Fused { .. }) && self.line == UNFLATTENED
    }

    /// What a fusion holds, as it is stored.
    fn parts(self) -> &'static [Self] {
        if let LocationKind::Fused { locations, .. } = self.shared { locations } else { &[] }
    }

    /// The location itself, or else the flat locations under an unflattened one, in order.
    fn leaves(self) -> impl Iterator<Item = Self> {
        let mut stack = vec![self];
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            while let Some(fusion) = stack.pop_if(|top| top.is_unflattened()) {
                stack.extend(fusion.parts().iter().rev().filter(|_| !seen.contains(&fusion)));
                seen.insert(fusion);
            }
            stack.pop()
        })
    }

    /// The form in which locations that read the same are equal.
    pub fn flattened(self) -> Self {
        if self.is_unflattened() { Self::fused(self.leaves(), None) } else { self }
    }

    pub fn kind(self) -> LocationKind<'static> {
        match *self.shared {
            LocationKind::File { file, .. } => LocationKind::File { file, line: self.line, column: self.column },
            _ => *self.flattened().shared,
        }
    }

    /// The first file, line and column that this location holds.
    pub fn position(self) -> Option<(Name, u32, u32)> {
        self.find_map(&|kind| match kind {
            LocationKind::File { file, line, column } | LocationKind::FileRange { file, line, column, .. } => {
                Some((file, line, column))
            }
            _ => None,
        })
    }

    /// The first answer for this location or one inside it, outermost first. A shared part is asked once.
    pub fn find_map<T>(self, ask: &dyn Fn(LocationKind<'static>) -> Option<T>) -> Option<T> {
        let mut next = Some(self);
        let mut stack = Vec::new();
        let mut seen = FxHashSet::default();
        while let Some(location) = next {
            let kind = if location.is_unflattened() { *location.shared } else { location.kind() };
            match (ask(kind), kind) {
                (Some(answer), _) => return Some(answer),
                (_, LocationKind::Named { child, .. }) => stack.push(child),
                (_, LocationKind::CallSite { callee, caller }) => stack.extend([caller, callee]),
                (_, LocationKind::Fused { locations, .. }) => stack.extend(locations.iter().rev()),
                _ => {}
            }
            next = std::iter::from_fn(|| stack.pop()).find(|&part| seen.insert(part));
        }
        None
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
