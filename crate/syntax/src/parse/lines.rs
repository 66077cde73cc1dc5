//! Turns byte offsets into lines and columns, cheaply as long as they come roughly in order.

use memchr::{memchr_iter, memrchr};
use passlab_ir::Source;

/// The last position that was asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct LineCursor {
    offset: usize,
    breaks_before: u32,
    line_start: usize,
}

impl LineCursor {
    pub fn at(source: &Source, offset: usize) -> Self {
        if offset == 0 {
            return Self::default();
        }
        let (line, column) = source.position(offset);
        Self { offset, breaks_before: line - 1, line_start: offset + 1 - column as usize }
    }

    /// The line and the column of `offset`, both from 1.
    pub fn move_to(&mut self, text: &[u8], offset: usize) -> (u32, u32) {
        if offset >= self.offset {
            if let Some(last) = memrchr(b'\n', &text[self.offset..offset]) {
                self.breaks_before += 1 + count_breaks(&text[self.offset..][..last]);
                self.line_start = self.offset + last + 1;
            }
        } else if offset < self.line_start {
            self.breaks_before -= count_breaks(&text[offset..self.line_start]);
            self.line_start = memrchr(b'\n', &text[..offset]).map_or(0, |at| at + 1);
        }
        self.offset = offset;
        (self.breaks_before + 1, (offset - self.line_start + 1) as u32)
    }
}

fn count_breaks(text: &[u8]) -> u32 {
    memchr_iter(b'\n', text).count() as u32
}
