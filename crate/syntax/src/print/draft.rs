//! The text of some ops, with gaps for what depends on the rest of the file.

use std::ops::Range;

use passlab_ir::OpRef;
use passlab_ir::text::{Entity, Gap, Writer};

/// A use of something that has an alias or holds one. The order of the mentions decides the aliases' numbers.
#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub entity: Entity,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Its alias is defined before the ops.
    Plain,
    /// Its alias may be defined after the ops.
    OpLocation,
    /// It asks for no alias, but uses those that there are, which must then be defined before the ops.
    Unaliased,
}

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub text: String,
    pub gaps: Vec<Gap>,
    pub mentions: Vec<Mention>,
    pub ops: Vec<(OpRef, Range<usize>)>,
}

impl Draft {
    /// Appends the text with its gaps filled, and gives the ops' ranges in the result.
    pub fn fill(self, writer: &mut Writer) -> Vec<(OpRef, Range<usize>)> {
        let Self { text, gaps, mut ops, .. } = self;
        if gaps.is_empty() && writer.text.is_empty() {
            writer.text = text;
            return ops;
        }
        writer.expect(&gaps);
        writer.text.reserve(text.len() + 8 * gaps.len());
        // How far the text moves before the first gap, and after each.
        let mut shifts = vec![writer.text.len()];
        let mut copied = 0;
        for gap in &gaps {
            writer.text.push_str(&text[copied..gap.offset]);
            writer.entity(gap.entity);
            copied = gap.offset;
            shifts.push(writer.text.len() - copied);
        }
        writer.text.push_str(&text[copied..]);
        // An op may end with a gap, but never starts with one.
        let moved = |offset: usize| offset + shifts[gaps.partition_point(|gap| gap.offset <= offset)];
        ops.iter_mut().for_each(|(_, range)| *range = moved(range.start)..moved(range.end));
        ops
    }
}
