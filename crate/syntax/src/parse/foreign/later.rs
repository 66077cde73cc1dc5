//! The values that a region defines further down, which the ops of a graph may use ahead of that.

use passlab_ir::Span;
use rustc_hash::FxHashMap;

use crate::parse::Parser;
use crate::parse::lexer::{self, Kind};

/// For each name and the offset of a brace, where the last op or block directly inside that brace defines the name.
pub(super) type Definitions<'s> = FxHashMap<(&'s str, usize), usize>;

/// The names that open a line ahead of a `=`, and those that a block's header lists.
fn definitions_in(text: &str, start: usize) -> Definitions<'_> {
    let mut definitions = Definitions::default();
    let mut braces = vec![0];
    let mut listed = Vec::new();
    let mut is_in_header = false;
    let mut is_in_results = false;
    let mut at = start;
    loop {
        let token = lexer::lex(text.as_bytes(), at);
        let opens_line = text.as_bytes()[at..token.start].contains(&b'\n');
        let key = (text.get(token.start..token.end).unwrap_or_default(), braces.last().copied().unwrap_or(0));
        if opens_line {
            listed.clear();
            is_in_header = token.kind == Kind::Label;
            is_in_results = token.kind == Kind::Value;
        }
        match token.kind {
            Kind::End => return definitions,
            Kind::Value if is_in_header => drop(definitions.insert(key, token.start)),
            Kind::Value if is_in_results => listed.push((key, token.start)),
            Kind::Comma | Kind::Colon | Kind::Integer => {}
            kind => {
                definitions.extend(listed.drain(..).filter(|_| kind == Kind::Equal));
                is_in_results = false;
            }
        }
        match token.kind {
            Kind::LeftBrace => braces.push(token.start),
            Kind::RightBrace => drop(braces.pop()),
            _ => {}
        }
        at = token.end.max(at + 1).min(text.len());
    }
}

impl Parser<'_> {
    /// Whether the innermost region, or a foreign one around it, defines this name at `start` or further down.
    pub(super) fn is_defined_from(&mut self, name: Span, start: usize) -> bool {
        let definitions = self.foreign.later.get_or_insert_with(|| definitions_in(self.text, self.start));
        let defines =
            |&brace: &usize| definitions.get(&(&self.text[name.range()], brace)).is_some_and(|&at| at >= start);
        // In a region of one block that is no graph, the name can only be that of an argument.
        let is_flow = !self.labels.is_empty() || self.region_depth == 0;
        self.foreign.braces.iter().any(defines) || (is_flow && defines(&self.region_brace))
    }
}
