//! The bound on writing out attributes and locations that share their parts.
//!
//! With aliases, a shared part is written once. Without them it is written at each use, and a few lines of debug
//! information can stand for more text than fits in memory. So such an entity is measured before it is written, in time
//! that is linear in its distinct parts, and one that is too long is left out.

use rustc_hash::FxHashMap;

use super::{Entity, Gap, Mode, Writer};
use crate::{AttrKind, LocationKind};

/// Stands in the text for what is left out. It does not parse.
pub const LEFT_OUT: &str = "<<too large to write out>>";
/// How many bytes the repeated parts of one entity may add.
pub const MOST_REPEATED: u64 = 16 << 20;
/// How many bytes those of all entities may add to one text.
pub const MOST_REPEATED_IN_ALL: u64 = 512 << 20;
/// Once a text is past that, only entities up to this length are still written.
const SHORT: u64 = 1 << 10;

#[derive(Default)]
pub(super) struct Repeats {
    lengths: FxHashMap<Entity, u64>,
    /// The text of all that was measured, with each part counted once.
    distinct: u64,
    is_exhausted: bool,
    /// Whether the entity that is being written has been measured, and its parts with it.
    is_inside: bool,
}

fn has_parts(entity: Entity) -> bool {
    match entity.canonical() {
        Entity::Location(location) => !matches!(location.kind(), LocationKind::Unknown | LocationKind::File { .. }),
        Entity::Attr(attr, _) => matches!(attr.kind(), AttrKind::Dialect { .. } | AttrKind::Distinct { .. }),
        _ => false,
    }
}

impl Writer {
    /// Looks ahead at all that a draft will write out, so that a text which would be too long is cut short at once.
    pub fn expect(&mut self, gaps: &[Gap]) {
        let shared = gaps.iter().filter(|gap| has_parts(gap.entity));
        let total = shared.fold(0, |total: u64, gap| total.saturating_add(self.length(gap.entity)));
        self.repeats.is_exhausted = total > self.repeats.distinct + MOST_REPEATED_IN_ALL;
    }

    /// Writes an entity that could have had an alias.
    pub(super) fn write_out(&mut self, entity: Entity) {
        if self.repeats.is_inside || !has_parts(entity) {
            return self.spell(entity);
        }
        let length = self.length(entity);
        if length > if self.repeats.is_exhausted { SHORT } else { self.repeats.distinct + MOST_REPEATED } {
            self.has_left_out = true;
            return self.text.push_str(LEFT_OUT);
        }
        self.repeats.is_inside = true;
        self.spell(entity);
        self.repeats.is_inside = false;
    }

    fn length(&mut self, entity: Entity) -> u64 {
        let alias = self.aliases.get(&entity.canonical()).map(|alias| alias.len() as u64);
        if let Some(known) = alias.or_else(|| self.repeats.lengths.get(&entity).copied()) {
            return known;
        }
        let mut outline = Self { mode: Mode::Parts, ..Self::new(self.style) };
        outline.spell(entity);
        let own = outline.text.len() as u64;
        let length = outline.gaps.iter().fold(own, |length, gap| length.saturating_add(self.length(gap.entity)));
        self.repeats.distinct += own;
        self.repeats.lengths.insert(entity, length);
        length
    }
}
