//! What changed between two versions of a text, and how that moves the IR that came from the rest.

use std::ops::Range;

use memchr::{memchr, memchr_iter};
use rustc_hash::FxHashMap;

use crate::{Body, Location, LocationKind, MAX_NESTING, Name, Source, Span};

/// Whole blocks compare many times faster than single bytes.
const BLOCK: usize = 1024;

/// The one stretch that holds all differences between two texts.
#[derive(Clone, Debug)]
pub struct TextEdit {
    /// In the old text. It ends with its last line, so that no column changes after it.
    pub replaced: Range<usize>,
    later: Shift,
}

/// How far some text has moved.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    file: Name,
    bytes: isize,
    lines: i32,
}

impl TextEdit {
    /// `None` if the texts are the same.
    pub fn between(old: &Source, new: &Source) -> Option<Self> {
        let file = new.name();
        let (old, new) = (old.text().as_bytes(), new.text().as_bytes());
        let start = common_start(old, new);
        if start == old.len() && start == new.len() {
            return None;
        }
        let kept = common_end(&old[start..], &new[start..]);
        let (old_end, new_end) = (old.len() - kept, new.len() - kept);
        let breaks = |text: &[u8]| memchr_iter(b'\n', text).count() as i32;
        let lines = breaks(&new[start..new_end]) - breaks(&old[start..old_end]);
        let line_end = memchr(b'\n', &old[old_end..]).map_or(old.len(), |distance| old_end + distance + 1);
        let later = Shift { file, bytes: new.len() as isize - old.len() as isize, lines };
        Some(Self { replaced: start..line_end, later })
    }

    /// The shift of untouched text that started at this offset of the old version, unless it stays where it was.
    pub fn shift_at(&self, offset: usize) -> Option<Shift> {
        let moves = self.later.bytes != 0 || self.later.lines != 0;
        (moves && offset >= self.replaced.end).then_some(self.later)
    }
}

fn common_start(a: &[u8], b: &[u8]) -> usize {
    let blocks = BLOCK * a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    blocks + a[blocks..].iter().zip(&b[blocks..]).take_while(|(a, b)| a == b).count()
}

fn common_end(a: &[u8], b: &[u8]) -> usize {
    let blocks = BLOCK * a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[..a.len() - blocks], &b[..b.len() - blocks]);
    blocks + a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}

impl Shift {
    pub fn offset(self, offset: usize) -> usize {
        offset.wrapping_add_signed(self.bytes)
    }

    fn span(self, span: &mut Span) {
        if !span.is_empty() {
            span.start = span.start.wrapping_add_signed(self.bytes as i32);
            span.end = span.end.wrapping_add_signed(self.bytes as i32);
        }
    }

    /// `None` for a fusion so long that making it anew would cost more than it saves.
    pub fn location(self, location: Location) -> Option<Location> {
        self.location_within(location, MAX_NESTING, &mut FxHashMap::default())
    }

    fn location_within(self, location: Location, depth: usize, known: &mut Known) -> Option<Location> {
        if location.is_unflattened() {
            return None;
        }
        if let Some(moved) = location.lines_further(self.file, self.lines) {
            return Some(moved);
        }
        let kind = match location.kind() {
            LocationKind::Unknown | LocationKind::File { .. } | LocationKind::FileRange { .. } => {
                return Some(location);
            }
            kind => kind,
        };
        if let Some(&moved) = known.get(&location) {
            return Some(moved);
        }
        let mut part = |part| self.location_within(part, depth.checked_sub(1)?, known);
        let moved = match kind {
            LocationKind::Named { name, child } => Location::new(LocationKind::Named { name, child: part(child)? }),
            LocationKind::CallSite { callee, caller } => {
                Location::new(LocationKind::CallSite { callee: part(callee)?, caller: part(caller)? })
            }
            LocationKind::Fused { locations, metadata } => {
                let locations: Vec<_> = locations.iter().copied().map(part).collect::<Option<_>>()?;
                Location::new(LocationKind::Fused { locations: &locations, metadata })
            }
            _ => location,
        };
        known.insert(location, moved);
        Some(moved)
    }
}

/// Where each location that is made of others has gone.
type Known = FxHashMap<Location, Location>;

impl Body {
    /// Follows its text to a new place. That is no change to its revision. `None` if it has bodies inside, or a location
    /// that [`Shift::location`] refuses: the body is then of no use.
    #[must_use]
    pub fn shift(&mut self, shift: Shift) -> Option<()> {
        if self.nested_bodies().next().is_some() {
            return None;
        }
        self.origins.iter_mut().for_each(|(_, span)| shift.span(span));
        self.value_names.iter_mut().for_each(|name| shift.span(name));
        if shift.lines != 0 {
            let mut known = Known::default();
            let arguments = self.blocks.iter_mut().flat_map(|block| &mut block.arguments).map(|(_, location)| location);
            for location in self.origins.iter_mut().map(|(location, _)| location).chain(arguments) {
                // Nearly all are plain positions, which are not worth a call.
                let plain = location.lines_further(shift.file, shift.lines);
                *location = plain.or_else(|| shift.location_within(*location, MAX_NESTING, &mut known))?;
            }
        }
        Some(())
    }
}
