//! Stand-ins for what is numbered or named only once the whole text is known.
//!
//! A mark is two control characters around a letter and an index. No other text has those, since strings are escaped.

use std::fmt::{self, Display};

const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A value or a block of the current function.
    Local(usize),
    Metadata(usize),
    /// A set of function attributes.
    Group(usize),
    /// A struct with a name.
    Struct(usize),
    /// A block whose address is taken.
    TaggedBlock(usize),
}

const KINDS: [fn(usize) -> Mark; 5] = [Mark::Local, Mark::Metadata, Mark::Group, Mark::Struct, Mark::TaggedBlock];

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, index) = match *self {
            Self::Local(index) => ('a', index),
            Self::Metadata(index) => ('b', index),
            Self::Group(index) => ('c', index),
            Self::Struct(index) => ('d', index),
            Self::TaggedBlock(index) => ('e', index),
        };
        write!(f, "{OPEN}{letter}{index}{CLOSE}")
    }
}

/// Each stretch of plain text, with the mark that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<Mark>)> {
    text.split(CLOSE).map(|piece| match piece.split_once(OPEN) {
        Some((plain, mark)) => (plain, mark[1..].parse().ok().map(KINDS[usize::from(mark.as_bytes()[0] - b'a')])),
        None => (piece, None),
    })
}

pub fn marks_in(text: &str) -> impl Iterator<Item = Mark> {
    pieces(text).filter_map(|(_, mark)| mark)
}

/// Appends `text`, with whatever `fill` appends in place of each mark.
pub fn fill_in(output: &mut String, text: &str, fill: &mut dyn FnMut(&mut String, Mark)) {
    for (plain, mark) in pieces(text) {
        output.push_str(plain);
        if let Some(mark) = mark {
            fill(output, mark);
        }
    }
}
