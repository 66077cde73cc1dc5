//! `--split-input-file`: cuts the input at each marker.

use std::ops::Range;

pub const DEFAULT_MARKER: &str = "// -----";

/// A marker that lacks only this many of its last bytes draws a warning.
const NEAR_MISS: usize = 2;

#[derive(Debug, Default, PartialEq)]
pub struct Chunks {
    pub ranges: Vec<Range<usize>>,
    /// The offsets at which something stops being a marker.
    pub near_misses: Vec<usize>,
}

/// With no marker, the text is one piece.
pub fn chunks(text: &str, marker: Option<&str>) -> Chunks {
    let Some(marker) = marker else {
        return Chunks { ranges: Vec::from_iter(Some(0..text.len())), near_misses: Vec::new() };
    };
    let stem = marker.get(..marker.len().saturating_sub(NEAR_MISS)).filter(|stem| stem.len() > 3).unwrap_or(marker);
    let mut chunks = Chunks::default();
    let mut start = 0;
    for (at, _) in text.match_indices(stem) {
        match text[at..].strip_prefix(marker) {
            _ if at < start => {}
            Some(after) if !after.is_empty() => {
                chunks.ranges.extend((at > start).then_some(start..at));
                let after = if marker.ends_with('-') { after.trim_start_matches('-') } else { after };
                start = text.len() - after.len();
            }
            _ => chunks.near_misses.push(at + stem.len()),
        }
    }
    chunks.ranges.push(start..text.len());
    chunks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_marker_is_a_near_miss() {
        let chunks = chunks("a\n// ----\nb\n// -----\nc", Some(DEFAULT_MARKER));
        assert_eq!(chunks, Chunks { ranges: vec![0..12, 20..22], near_misses: vec![8] });
    }

    #[test]
    fn a_leading_or_long_marker_leaves_nothing_behind() {
        assert_eq!(chunks("// -----\na\n// -------\nb", Some(DEFAULT_MARKER)).ranges, [8..11, 21..23]);
    }
}
