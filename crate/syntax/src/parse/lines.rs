//! Turns byte offsets into lines and columns, cheaply as long as they come roughly in order.

use memchr::{memchr, memchr_iter, memrchr};
use passlab_ir::Source;

/// The line of the last position that was asked for.
#[derive(Clone, Copy)]
pub(super) struct LineCursor {
    line: u32,
    start: usize,
    /// Where its line break is, or the text ends.
    end: usize,
}

impl LineCursor {
    pub fn at(source: &Source, offset: usize) -> Self {
        let (line, column) = if offset == 0 { (1, 1) } else { source.position(offset) };
        Self::of_line(source.text().as_bytes(), line, offset + 1 - column as usize)
    }

    #[inline]
    fn of_line(text: &[u8], line: u32, start: usize) -> Self {
        Self { line, start, end: memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length) }
    }

    /// The line and the column of `offset`, both from 1.
    #[inline]
    pub fn move_to(&mut self, text: &[u8], offset: usize) -> (u32, u32) {
        if offset > self.end {
            *self = Self::of_line(text, self.line + 1, self.end + 1);
        }
        if offset < self.start || offset > self.end {
            self.jump_to(text, offset);
        }
        (self.line, (offset - self.start + 1) as u32)
    }

    fn jump_to(&mut self, text: &[u8], offset: usize) {
        let breaks = memchr_iter(b'\n', &text[offset.min(self.start)..offset.max(self.start)]).count() as u32;
        let line = if offset < self.start { self.line - breaks } else { self.line + breaks };
        *self = Self::of_line(text, line, memrchr(b'\n', &text[..offset]).map_or(0, |at| at + 1));
    }
}
