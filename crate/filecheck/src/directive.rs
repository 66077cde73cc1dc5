//! Finds the directives in a test.

use std::ops::Range;

use crate::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `CHECK` is a count of one.
    Count(u32),
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

pub struct Directive<'a> {
    pub prefix: &'a str,
    /// Or what is wrong with its suffix.
    pub kind: Result<Kind, &'static str>,
    pub is_literal: bool,
    pub pattern: &'a str,
    /// Counted from 1.
    pub line: usize,
    pub range: Range<usize>,
}

const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("EMPTY", Kind::Empty),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
];

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// A line has one at most, and none after a comment's prefix.
pub fn directives_in<'a>(test: &'a str, options: &'a Options) -> Vec<Directive<'a>> {
    let comments = options.comments();
    let mut prefixes = [options.check_prefixes(), comments.clone()].concat();
    prefixes.sort_by_key(|prefix| std::cmp::Reverse(prefix.len()));
    let mut directives = Vec::new();
    let mut start = 0;
    let mut line = 1;
    for text in test.split(['\n', '\r']) {
        let bytes = text.as_bytes();
        let words = (0..bytes.len()).filter(|&at| is_word_byte(bytes[at]) && (at == 0 || !is_word_byte(bytes[at - 1])));
        for at in words {
            let Some(&prefix) = prefixes.iter().find(|&prefix| text[at..].starts_with(prefix)) else { continue };
            let rest = &text[at + prefix.len()..];
            if comments.contains(&prefix) {
                if rest.starts_with(':') {
                    break;
                }
            } else if let Some((kind, is_literal, pattern)) = read_suffix(rest) {
                let range = start + at..start + text.trim_end().len();
                directives.push(Directive { prefix, kind, is_literal, pattern, line, range });
                break;
            }
        }
        start += text.len() + 1;
        line += usize::from(test.as_bytes().get(start - 1) == Some(&b'\n'));
    }
    directives
}

/// The kind, whether the pattern is literal, and the pattern. None if the prefix is only a word of other text.
fn read_suffix(text: &str) -> Option<(Result<Kind, &'static str>, bool, &str)> {
    let finish = |kind, rest| read_modifiers(rest).map(|(is_literal, pattern)| (Ok(kind), is_literal, pattern));
    let Some(suffix) = text.strip_prefix(['-', '_']) else { return finish(Kind::Count(1), text) };
    let found = if let Some(count) = suffix.strip_prefix("COUNT-") {
        let rest = count.trim_start_matches(|character: char| character.is_ascii_digit());
        match count[..count.len() - rest.len()].parse::<i32>() {
            Ok(count) if count > 0 && rest.starts_with([':', '{']) => finish(Kind::Count(count.unsigned_abs()), rest)?,
            _ => (Err("a -COUNT needs a number above 0"), false, ""),
        }
    } else if is_combined_with_not(suffix) {
        (Err("-NOT cannot be combined with another suffix"), false, "")
    } else {
        SUFFIXES.iter().find_map(|&(name, kind)| finish(kind, suffix.strip_prefix(name)?))?
    };
    Some(if text.starts_with('_') {
        (Err("a hyphen belongs after the prefix, not an underscore"), false, "")
    } else {
        found
    })
}

fn is_combined_with_not(suffix: &str) -> bool {
    let Some((name, _)) = suffix.split_once(':') else { return false };
    matches!(name.strip_prefix("NOT-").or_else(|| name.strip_suffix("-NOT")), Some("DAG" | "NEXT" | "SAME" | "EMPTY"))
}

/// `:` or `{LITERAL}:`.
fn read_modifiers(text: &str) -> Option<(bool, &str)> {
    if let Some(pattern) = text.strip_prefix(':') {
        return Some((false, pattern));
    }
    let (modifiers, pattern) = text.strip_prefix('{')?.split_once("}:")?;
    modifiers.split(',').all(|modifier| modifier.trim() == "LITERAL").then_some((true, pattern))
}
