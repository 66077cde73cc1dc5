//! The parser of pipeline text.
//!
//! A fault in the punctuation stops it. Unknown passes and bad options do not, so that one error names them all.

use std::ops::Range;

use super::{ANY, MAX_PIPELINE_DEPTH, Nesting, Pipeline, PipelineError, PipelineItem, PipelineProblem};
use crate::option::scan;
use crate::{Anchor, PassInstance, Registry};

/// Each problem repeats its line, so their number is bounded.
const MAX_PROBLEMS: usize = 50;

/// The parser has recorded a problem after which it cannot go on.
pub(super) struct Stopped;

pub(super) type Parsed<T> = Result<T, Stopped>;

/// Works on slices of `text`, which tell where they are by their address.
pub(crate) struct Parser<'a> {
    text: &'a str,
    pub(super) registry: &'a Registry,
    pub(super) problems: Vec<PipelineProblem>,
    pub(super) depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, registry: &'a Registry) -> Self {
        Self { text, registry, problems: Vec::new(), depth: 0 }
    }

    /// A whole pipeline, with or without an anchor.
    pub fn root(mut self) -> Result<Pipeline, PipelineError> {
        let parsed = self.sequence(ANY, self.text);
        self.finish(parsed).map(|pipeline| anchored(pipeline).unwrap_or_else(nest_restricted_passes))
    }

    /// The items of a pipeline whose anchor is known.
    pub fn contents(mut self, anchor: &str) -> Result<Pipeline, PipelineError> {
        let parsed = self.sequence(anchor, self.text);
        self.finish(parsed)
    }

    pub fn named(
        mut self,
        anchor: &str,
        name: &str,
        options: &'a str,
        how: Nesting,
    ) -> Result<Pipeline, PipelineError> {
        let mut pipeline = Pipeline::new(anchor);
        let parsed = self.add_named(&mut pipeline, name, options, how);
        self.finish(parsed.map(|()| pipeline))
    }

    pub fn single_pass(self) -> Result<PassInstance, PipelineError> {
        let text = self.text;
        match self.contents(ANY)?.items() {
            [PipelineItem::Pass(pass)] => Ok(pass.clone()),
            _ => Err(PipelineError::whole(text, "expected one pass".into())),
        }
    }

    pub(super) fn finish<T>(self, parsed: Parsed<T>) -> Result<T, PipelineError> {
        match parsed {
            Ok(value) if self.problems.is_empty() => Ok(value),
            _ => Err(PipelineError { text: self.text.into(), problems: self.problems }),
        }
    }

    /// All of `text` as the items of a pipeline.
    pub(super) fn sequence(&mut self, anchor: &str, mut text: &'a str) -> Parsed<Pipeline> {
        let mut pipeline = Pipeline::new(anchor);
        self.items(&mut pipeline, &mut text)?;
        if !text.is_empty() {
            let message = "encountered extra closing ')' creating unbalanced parentheses while parsing pipeline";
            return Err(self.stop(&text[..1], message));
        }
        Ok(pipeline)
    }

    /// Parses up to a `)` or the end.
    fn items(&mut self, pipeline: &mut Pipeline, rest: &mut &'a str) -> Parsed<()> {
        if self.depth > MAX_PIPELINE_DEPTH {
            return Err(self.stop(&rest[..0], format!("pipelines nest more than {MAX_PIPELINE_DEPTH} levels deep")));
        }
        self.depth += 1;
        while !at_end_of_items(rest) {
            self.item(pipeline, rest)?;
            if !at_end_of_items(rest) {
                let Some(after) = rest.strip_prefix(',') else {
                    return Err(self.stop(first_char(rest), "expected ',' after parsing pipeline"));
                };
                *rest = after;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn item(&mut self, pipeline: &mut Pipeline, rest: &mut &'a str) -> Parsed<()> {
        let name_end = rest.find(|c: char| c.is_whitespace() || ",(){}".contains(c)).unwrap_or(rest.len());
        let (name, after) = rest.split_at(name_end);
        if name.is_empty() {
            return Err(self.stop(first_char(rest), "expected the name of a pass or of an anchor op"));
        }
        *rest = after.trim_start();
        if rest.starts_with('(') {
            let nested = self.nested(name, rest)?;
            pipeline.push(PipelineItem::Nested(nested));
            return Ok(());
        }
        let options = self.option_block(rest)?;
        self.add_named(pipeline, name, options, Nesting::Explicit)
    }

    fn nested(&mut self, anchor: &str, rest: &mut &'a str) -> Parsed<Pipeline> {
        if self.registry.contains(anchor) {
            return Err(self.stop(anchor, format!("'{anchor}' is a pass, not an op: its options go in braces")));
        }
        let (open, mut inside) = rest.split_at(1);
        let mut nested = Pipeline { anchor_span: Some(self.span(anchor)), ..Pipeline::new(anchor) };
        self.items(&mut nested, &mut inside)?;
        let Some(after) = inside.strip_prefix(')') else {
            return Err(self.stop(open, "encountered unbalanced parentheses while parsing pipeline"));
        };
        *rest = after;
        Ok(nested)
    }

    /// The text between the braces that follow, which is empty if none do.
    fn option_block(&mut self, rest: &mut &'a str) -> Parsed<&'a str> {
        let Some(inside) = rest.strip_prefix('{') else { return Ok(&rest[..0]) };
        let Some(close) = scan::closing_brace(inside) else {
            return Err(self.stop(&rest[..1], "missing closing '}' while processing pass options"));
        };
        *rest = &inside[close + 1..];
        Ok(&inside[..close])
    }

    fn add_named(&mut self, pipeline: &mut Pipeline, name: &str, options: &'a str, nesting: Nesting) -> Parsed<()> {
        let items = if let Some(info) = self.registry.find(name) {
            self.instance(info, name, options)?.map(PipelineItem::Pass).into_iter().collect()
        } else if let Some(named) = self.registry.find_pipeline(name) {
            if !options.trim().is_empty() {
                self.report(options, format!("the pipeline '{name}' takes no options"), None)?;
            }
            named.pipeline.items.clone()
        } else {
            let advice = self.registry.advice_on(name).map(|advice| format!("; {advice}")).unwrap_or_default();
            let message = format!("'{name}' does not refer to a registered pass or pass pipeline{advice}");
            return self.report(name, message, self.registry.nearest(name));
        };
        for item in items {
            match item {
                PipelineItem::Nested(_) => pipeline.push(item),
                PipelineItem::Pass(pass) => {
                    pipeline.place(pass, nesting).or_else(|why| self.report(name, why, None))?
                }
            }
        }
        Ok(())
    }

    pub(super) fn report(&mut self, at: &str, message: String, suggestion: Option<&str>) -> Parsed<()> {
        self.problems.push(PipelineProblem { span: self.span(at), message, suggestion: suggestion.map(Into::into) });
        if self.problems.len() < MAX_PROBLEMS { Ok(()) } else { Err(Stopped) }
    }

    pub(super) fn stop(&mut self, at: &str, message: impl Into<String>) -> Stopped {
        self.problems.push(PipelineProblem { span: self.span(at), message: message.into(), suggestion: None });
        Stopped
    }

    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }
}

/// Skips white space, and tells whether a `)` or the end comes next.
fn at_end_of_items(rest: &mut &str) -> bool {
    *rest = rest.trim_start();
    rest.is_empty() || rest.starts_with(')')
}

fn first_char(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}

/// The one nested pipeline that `sequence` consists of, or else `sequence` back.
pub(super) fn anchored(mut sequence: Pipeline) -> Result<Pipeline, Pipeline> {
    match sequence.items.as_mut_slice() {
        [PipelineItem::Nested(nested)] => Ok(std::mem::replace(nested, Pipeline::any())),
        _ => Err(sequence),
    }
}

/// Text with no anchor is written for a module, so a pass for the ops inside one is nested.
fn nest_restricted_passes(sequence: Pipeline) -> Pipeline {
    let mut pipeline = Pipeline::any();
    for item in sequence.items {
        let inner_anchor = match &item {
            PipelineItem::Pass(pass) => pass.info().anchor.inside_module(),
            PipelineItem::Nested(_) => None,
        };
        match inner_anchor {
            Some(anchor) => pipeline.nest(anchor.to_owned()).push(item),
            None => pipeline.push(item),
        }
    }
    pipeline
}

impl Anchor {
    /// The anchor to nest a pass under, if it cannot run on a module itself.
    pub(crate) fn inside_module(&self) -> Option<&str> {
        match self {
            Self::Any => None,
            Self::Function => Some(ANY),
            Self::Op(name) => Some(&**name).filter(|&name| name != "builtin.module"),
        }
    }
}
