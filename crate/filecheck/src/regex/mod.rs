//! POSIX extended regular expressions, over bytes and line by line, as FileCheck has them.
//!
//! The longest match at the leftmost place wins, whichever alternative gives it. Libraries in Perl's tradition take the
//! first instead, which passes other tests.

mod parse;
mod search;

pub use search::{Piece, Program};

#[derive(Clone, Copy, Default)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    fn of(holds: impl Fn(u8) -> bool) -> Self {
        let mut set = Self::default();
        (0..=u8::MAX).filter(|&byte| holds(byte)).for_each(|byte| set.0[usize::from(byte / 64)] |= 1 << (byte % 64));
        set
    }

    fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }
}

pub enum Regex {
    Byte(u8),
    Set(ByteSet),
    LineStart,
    LineEnd,
    Sequence(Vec<Regex>),
    Choice(Vec<Regex>),
    /// At least, and at most.
    Repeat(Box<Regex>, u32, Option<u32>),
}
