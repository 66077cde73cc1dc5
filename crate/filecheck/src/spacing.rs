//! Text as FileCheck compares it: one kind of line end, and one space for each run of spaces and tabs.

use std::ops::Range;

pub struct Squeezed {
    pub text: String,
    /// From each of these offsets of `text` on, this many bytes have been dropped.
    dropped: Vec<(usize, usize)>,
}

impl Squeezed {
    pub fn new(original: &str, keeps_spaces: bool) -> Self {
        let mut text = String::with_capacity(original.len());
        let mut dropped: Vec<(usize, usize)> = Vec::new();
        for (offset, character) in original.char_indices() {
            let is_space = !keeps_spaces && matches!(character, ' ' | '\t');
            if (is_space && text.ends_with(' ')) || original[offset..].starts_with("\r\n") {
                dropped.pop_if(|(from, _)| *from == text.len());
                dropped.push((text.len(), offset + 1 - text.len()));
            } else {
                text.push(if is_space { ' ' } else { character });
            }
        }
        Self { text, dropped }
    }

    /// A regular expression matches bytes, so the range is widened to whole characters.
    pub fn original(&self, range: &Range<usize>) -> Range<usize> {
        let start = (0..=range.start).rfind(|&offset| self.text.is_char_boundary(offset)).unwrap_or(0);
        let end = (range.end..self.text.len()).find(|&offset| self.text.is_char_boundary(offset));
        self.place(start)..self.place(end.unwrap_or(self.text.len()))
    }

    fn place(&self, offset: usize) -> usize {
        let earlier = &self.dropped[..self.dropped.partition_point(|&(from, _)| from <= offset)];
        offset + earlier.last().map_or(0, |&(_, count)| count)
    }
}
