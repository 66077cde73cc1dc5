//! Turns the outline of a pipeline into passes with their options.
//!
//! A fault in the punctuation stops it. Unknown passes and bad options do not, so that one error names them all.

use std::ops::Range;

use super::{ANY, Nesting, Outline, OutlineItem, Pipeline, PipelineError, PipelineItem, PipelineProblem};
use crate::{Anchor, NamedPipeline, PassInstance, Registry};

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
    pub fn root(mut self, outline: &Outline<'a>) -> Result<Pipeline, PipelineError> {
        let parsed = self.resolve(ANY, outline);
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
    pub(super) fn sequence(&mut self, anchor: &str, text: &'a str) -> Parsed<Pipeline> {
        self.resolve(anchor, &Outline::read_at_depth(text, self.depth))
    }

    fn resolve(&mut self, anchor: &str, outline: &Outline<'a>) -> Parsed<Pipeline> {
        let mut pipeline = Pipeline::new(anchor);
        self.items(&mut pipeline, &outline.items)?;
        match &outline.fault {
            Some(fault) => Err(self.stop(fault.at, &fault.message)),
            None => Ok(pipeline),
        }
    }

    fn items(&mut self, pipeline: &mut Pipeline, items: &[OutlineItem<'a>]) -> Parsed<()> {
        self.depth += 1;
        for item in items.iter().filter(|item| item.enabled) {
            match &item.children {
                Some(children) => pipeline.push(PipelineItem::Nested(self.nested(item.name, children)?)),
                None => self.add_named(pipeline, item.name, item.options, Nesting::Explicit)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn nested(&mut self, anchor: &str, items: &[OutlineItem<'a>]) -> Parsed<Pipeline> {
        if self.registry.contains(anchor) {
            return Err(self.stop(anchor, format!("'{anchor}' is a pass, not an op: its options go in braces")));
        }
        let mut nested = Pipeline { anchor_span: Some(self.span(anchor)), ..Pipeline::new(anchor) };
        self.items(&mut nested, items)?;
        Ok(nested)
    }

    fn add_named(&mut self, pipeline: &mut Pipeline, name: &str, options: &'a str, nesting: Nesting) -> Parsed<()> {
        let items = if let Some(info) = self.registry.find(name) {
            self.instance(info, name, options)?.map(PipelineItem::Pass).into_iter().collect()
        } else if let Some(named) = self.registry.find_pipeline(name) {
            self.items_of(named, name, options)?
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

    fn items_of(&mut self, named: &NamedPipeline, name: &str, options: &'a str) -> Parsed<Vec<PipelineItem>> {
        if named.options_of.is_none() && !options.trim().is_empty() {
            self.report(options, format!("the pipeline '{name}' takes no options"), None)?;
        }
        let mut items = named.pipeline.items.clone();
        for item in &mut items {
            if let PipelineItem::Pass(pass) = item
                && named.options_of == Some(&pass.info().argument)
                && let Some(info) = self.registry.find(&pass.info().argument)
                && let Some(given) = self.instance(info, name, options)?
            {
                *pass = given;
            }
        }
        Ok(items)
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
    pub fn inside_module(&self) -> Option<&str> {
        match self {
            Self::Any => None,
            Self::Function => Some(ANY),
            Self::Op(name) => Some(&**name).filter(|&name| name != "builtin.module"),
        }
    }
}
