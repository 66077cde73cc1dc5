//! The line that a directive which found nothing was most likely meant for.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

const MOST_LINES: usize = 2000;
/// Texts are compared by their runs of this many bytes.
const RUN: usize = 3;

/// The first of the lines in `text` that have most of `wanted`, if that is a fair part of it.
pub fn nearest_line(text: &[u8], wanted: &[Vec<u8>]) -> Option<Range<usize>> {
    let runs: BTreeSet<_> = wanted.iter().flat_map(|text| text.windows(RUN)).collect();
    let mut start = 0;
    let scored = text.split(|&byte| byte == b'\n').take(MOST_LINES).map(|line| {
        let range = start..start + line.len();
        start = range.end + 1;
        (line.windows(RUN).filter(|run| runs.contains(run)).collect::<BTreeSet<_>>().len(), range)
    });
    let (score, range) = scored.min_by_key(|(score, _)| Reverse(*score))?;
    (score > 0 && 4 * score >= runs.len()).then_some(range)
}
