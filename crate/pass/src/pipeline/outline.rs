//! The shape of a pipeline's text: its names, braces and parentheses, before any name is looked up.
//!
//! Every `&str` here is a slice of the text, and tells where it is by its address.

use std::ops::Range;

use super::MAX_PIPELINE_DEPTH;
use crate::option::scan;

/// A pipeline as it is written. The parser reads it, and so does an editor.
#[derive(Clone, Debug)]
pub struct Outline<'a> {
    text: &'a str,
    /// Those before the fault, if there is one.
    pub items: Vec<OutlineItem<'a>>,
    pub(super) fault: Option<Fault<'a>>,
}

/// A pass, or an anchor with the items under it.
#[derive(Clone, Debug)]
pub struct OutlineItem<'a> {
    pub name: &'a str,
    /// A `!` before the name turns the item off.
    pub enabled: bool,
    /// The text between the braces.
    pub options: &'a str,
    /// Present on an anchor.
    pub children: Option<Vec<OutlineItem<'a>>>,
}

/// Punctuation that is out of place.
#[derive(Clone, Debug)]
pub(super) struct Fault<'a> {
    pub at: &'a str,
    pub message: String,
}

type Scanned<'a, T = ()> = Result<T, Fault<'a>>;

impl<'a> Outline<'a> {
    pub fn read(text: &'a str) -> Self {
        Self::read_at_depth(text, 0)
    }

    pub(super) fn read_at_depth(text: &'a str, depth: usize) -> Self {
        let mut items = Vec::new();
        let mut rest = text;
        let mut scanned = scan_items(&mut items, &mut rest, depth);
        if scanned.is_ok() && !rest.is_empty() {
            let message = "encountered extra closing ')' creating unbalanced parentheses while parsing pipeline";
            scanned = fault(&rest[..1], message);
        }
        Self { text, items, fault: scanned.err() }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether all brackets and commas are in place, so that the items cover the text.
    pub fn is_whole(&self) -> bool {
        self.fault.is_none()
    }

    /// The byte offsets of an item's name.
    pub fn span(&self, item: &OutlineItem<'a>) -> Range<usize> {
        let start = item.name.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + item.name.len()
    }
}

fn fault<'a, T>(at: &'a str, message: impl Into<String>) -> Scanned<'a, T> {
    Err(Fault { at, message: message.into() })
}

/// Scans up to a `)` or the end.
fn scan_items<'a>(items: &mut Vec<OutlineItem<'a>>, rest: &mut &'a str, depth: usize) -> Scanned<'a> {
    if depth > MAX_PIPELINE_DEPTH {
        return fault(&rest[..0], format!("pipelines nest more than {MAX_PIPELINE_DEPTH} levels deep"));
    }
    while !at_end_of_items(rest) {
        scan_item(items, rest, depth)?;
        if !at_end_of_items(rest) {
            let Some(after) = rest.strip_prefix(',') else {
                return fault(first_char(rest), "expected ',' after parsing pipeline");
            };
            *rest = after;
        }
    }
    Ok(())
}

fn scan_item<'a>(items: &mut Vec<OutlineItem<'a>>, rest: &mut &'a str, depth: usize) -> Scanned<'a> {
    let enabled = !rest.starts_with('!');
    *rest = &rest[usize::from(!enabled)..];
    let name_end = rest.find(|c: char| c.is_whitespace() || ",(){}".contains(c)).unwrap_or(rest.len());
    let (name, after) = rest.split_at(name_end);
    if name.is_empty() {
        return fault(first_char(rest), "expected the name of a pass or of an anchor op");
    }
    *rest = after.trim_start();
    if !rest.starts_with('(') {
        items.push(OutlineItem { name, enabled, options: option_block(rest)?, children: None });
        return Ok(());
    }
    let (open, mut inside) = rest.split_at(1);
    let mut children = Vec::new();
    let scanned = scan_items(&mut children, &mut inside, depth + 1);
    items.push(OutlineItem { name, enabled, options: &open[..0], children: Some(children) });
    scanned?;
    let Some(after) = inside.strip_prefix(')') else {
        return fault(open, "encountered unbalanced parentheses while parsing pipeline");
    };
    *rest = after;
    Ok(())
}

/// The text between the braces that follow, which is empty if none do.
fn option_block<'a>(rest: &mut &'a str) -> Scanned<'a, &'a str> {
    let Some(inside) = rest.strip_prefix('{') else { return Ok(&rest[..0]) };
    let Some(close) = scan::closing_brace(inside) else {
        return fault(&rest[..1], "missing closing '}' while processing pass options");
    };
    *rest = &inside[close + 1..];
    Ok(&inside[..close])
}

/// Skips white space, and tells whether a `)` or the end comes next.
fn at_end_of_items(rest: &mut &str) -> bool {
    *rest = rest.trim_start();
    rest.is_empty() || rest.starts_with(')')
}

fn first_char(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}
