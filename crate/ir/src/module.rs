//! A whole piece of IR, with the text and the resources that came with it.

use std::sync::{Arc, OnceLock};

use crate::{Body, Name, Op, Span};

/// The top op and all that it holds. A clone shares every body until one of the two changes it.
#[derive(Clone)]
pub struct Module {
    pub body: Arc<Body>,
    pub source: Arc<Source>,
    pub resources: Arc<[ResourceGroup]>,
}

impl Module {
    pub fn op(&self) -> Op<'_> {
        self.body.root()
    }

    pub fn body_mut(&mut self) -> &mut Body {
        Arc::make_mut(&mut self.body)
    }
}

/// The text that IR was parsed from.
pub struct Source {
    name: Name,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// `name` is the file name that locations carry.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: Name::new(name), text: text.into(), line_starts: OnceLock::new() }
    }

    pub fn name(&self) -> Name {
        self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> Option<&str> {
        self.text.get(span.range()).filter(|text| !text.is_empty())
    }

    /// The byte offset at which a line starts. Lines count from 1.
    pub fn line_start(&self, line: u32) -> Option<usize> {
        self.line_starts().get((line as usize).checked_sub(1)?).copied()
    }

    /// A line without its ending.
    pub fn line(&self, line: u32) -> Option<&str> {
        self.text[self.line_start(line)?..].split(['\n', '\r']).next()
    }

    /// The line and the column, in bytes and from 1, of a byte offset.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.line_starts().partition_point(|&start| start <= offset);
        (line as u32, (offset - self.line_starts()[line - 1] + 1) as u32)
    }

    fn line_starts(&self) -> &[usize] {
        let after_breaks = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_breaks()).collect())
    }
}

/// One owner's entries in the `{-# … #-}` block at the end of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct ResourceGroup {
    /// Whether it stands under `external_resources` rather than `dialect_resources`.
    pub is_external: bool,
    pub owner: Name,
    pub entries: Vec<(Name, Resource)>,
}

impl ResourceGroup {
    /// The group that a file with foreign text has, and that is no part of that block. Its entries are the aliases which
    /// that text names, each with its `#` or `!` and the text of its value.
    pub fn foreign(aliases: Vec<(Name, Resource)>) -> Self {
        Self { is_external: false, owner: Name::new(""), entries: aliases }
    }

    pub fn is_foreign(&self) -> bool {
        self.owner.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    Bool(bool),
    String(String),
    Blob { alignment: u32, data: Vec<u8> },
}
