//! A pipeline as its author wrote it: an anchor, and passes and nested pipelines in order.

mod error;
mod options;
mod outline;
pub(crate) mod parse;
mod print;

use std::ops::Range;

pub use error::{PipelineError, PipelineProblem};
pub use outline::{Outline, OutlineItem};
use parse::Parser;
use passlab_ir::{Context, Dialect};

use crate::{Anchor, PassInstance, Registry, nearest_name};

/// How deep pipelines may nest, counting those in options and those that passes run.
pub const MAX_PIPELINE_DEPTH: usize = 256;

/// The anchor of a pipeline that runs on whichever op its passes accept.
pub(crate) const ANY: &str = "any";

/// Passes and nested pipelines, to be run on ops of one kind.
#[derive(Clone, Debug)]
pub struct Pipeline {
    anchor: String,
    anchor_span: Option<Range<usize>>,
    items: Vec<PipelineItem>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PipelineItem {
    Pass(PassInstance),
    /// Runs on each op directly inside the current one that its anchor matches.
    Nested(Pipeline),
}

/// What to do with a pass that is restricted to an op other than the pipeline's anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// It is an error.
    Explicit,
    /// It goes into a nested pipeline of its own.
    Implicit,
}

impl Pipeline {
    /// An empty pipeline for ops named `anchor`, which may be `any`.
    pub fn new(anchor: impl Into<String>) -> Self {
        Self { anchor: anchor.into(), anchor_span: None, items: Vec::new() }
    }

    pub fn any() -> Self {
        Self::new(ANY)
    }

    /// Parses `builtin.module(cse)`, or xDSL's `cse,canonicalize`, which runs on any op.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self, PipelineError> {
        Self::from_outline(&Outline::read(text), registry)
    }

    /// The items of `outline` that are turned on.
    pub fn from_outline(outline: &Outline<'_>, registry: &Registry) -> Result<Self, PipelineError> {
        Parser::new(outline.text(), registry).root(outline)
    }

    /// The same items, for ops of another name. A pass that cannot run on those fails when its turn comes.
    pub fn with_anchor(self, anchor: impl Into<String>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    /// An op's name, or `any`.
    pub fn anchor(&self) -> &str {
        &self.anchor
    }

    /// The name of the op that it runs on, unless it runs on any.
    pub fn op_name(&self) -> Option<&str> {
        Some(self.anchor()).filter(|&anchor| anchor != ANY)
    }

    pub fn items(&self) -> &[PipelineItem] {
        &self.items
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Appends the passes and nested pipelines in `text`. On an error nothing is added.
    pub fn add(&mut self, text: &str, registry: &Registry) -> Result<(), PipelineError> {
        let parsed = Parser::new(text, registry).contents(&self.anchor)?;
        self.items.extend(parsed.items);
        Ok(())
    }

    /// Appends the pass or named pipeline `name`, given the text that would stand between its braces.
    pub fn add_named(
        &mut self,
        name: &str,
        options: &str,
        nesting: Nesting,
        registry: &Registry,
    ) -> Result<(), PipelineError> {
        let text = if options.is_empty() { name.to_owned() } else { format!("{name}{{{options}}}") };
        let options = text.get(name.len() + 1..text.len().saturating_sub(1)).unwrap_or(&text[text.len()..]);
        let parsed = Parser::new(&text, registry).named(&self.anchor, &text[..name.len()], options, nesting)?;
        self.items.extend(parsed.items);
        Ok(())
    }

    /// Appends a pass, unless it is restricted to another op.
    pub fn add_pass(&mut self, pass: PassInstance) -> Result<(), PipelineError> {
        let argument = pass.info().argument.clone();
        self.place(pass, Nesting::Explicit).map_err(|message| PipelineError::whole(&argument, message))
    }

    /// Appends an empty nested pipeline, and returns it.
    pub fn nest(&mut self, anchor: impl Into<String>) -> &mut Pipeline {
        self.items.push(PipelineItem::Nested(Self::new(anchor)));
        self.nested_mut(self.items.len() - 1).expect("a nested pipeline was just added")
    }

    /// The item at `index`, if it is a nested pipeline.
    pub fn nested_mut(&mut self, index: usize) -> Option<&mut Pipeline> {
        match self.items.get_mut(index)? {
            PipelineItem::Nested(nested) => Some(nested),
            PipelineItem::Pass(_) => None,
        }
    }

    pub(crate) fn push(&mut self, item: PipelineItem) {
        self.items.push(item);
    }

    /// The anchors that no op can have, at any depth. A pipeline under one of them never runs.
    pub fn unknown_anchors(&self, context: &Context) -> Vec<PipelineProblem> {
        let could_exist = |name: &str| {
            let dialect = name.split_once('.').and_then(|(prefix, _)| context.whole_dialect(prefix));
            context.op(name).is_some()
                || ((context.allow_unregistered || context.allow_unknown_syntax) && dialect.is_none())
        };
        let problem = |pipeline: &Pipeline| {
            let name = pipeline.op_name().filter(|name| !could_exist(name))?;
            let ops = context.dialects().flat_map(Dialect::all_ops).filter(|def| def.owns_body()).map(|def| def.name);
            let unprefixed = |op: &&str| op.split_once('.').is_some_and(|(_, rest)| rest == name);
            let ops: Vec<_> = ops.collect();
            let nearest = ops.iter().copied().find(unprefixed).or_else(|| nearest_name(name, ops));
            let advice = nearest.map(|nearest| format!("; did you mean '{nearest}'?")).unwrap_or_default();
            let message = format!("the anchor '{name}' names no known op, so its passes never run{advice}");
            let span = pipeline.anchor_span.clone().unwrap_or_default();
            Some(PipelineProblem { span, message, suggestion: nearest.map(Into::into) })
        };
        self.levels().flatten().filter_map(problem).collect()
    }

    /// Its passes and those of the pipelines nested in it, outermost first.
    pub fn passes(&self) -> impl Iterator<Item = &PassInstance> {
        self.levels().flatten().flat_map(Self::items).filter_map(|item| match item {
            PipelineItem::Pass(pass) => Some(pass),
            PipelineItem::Nested(_) => None,
        })
    }

    /// The levels of nesting, itself included.
    pub(crate) fn depth(&self) -> usize {
        self.levels().count()
    }

    fn levels(&self) -> impl Iterator<Item = Vec<&Pipeline>> {
        std::iter::successors(Some(vec![self]), |level| {
            Some(level.iter().flat_map(|pipeline| pipeline.nested()).collect::<Vec<_>>())
                .filter(|next| !next.is_empty())
        })
    }

    fn nested(&self) -> impl Iterator<Item = &Pipeline> {
        self.items.iter().filter_map(|item| match item {
            PipelineItem::Nested(nested) => Some(nested),
            PipelineItem::Pass(_) => None,
        })
    }

    fn place(&mut self, pass: PassInstance, nesting: Nesting) -> Result<(), String> {
        let info = pass.info();
        match (&info.anchor, self.op_name()) {
            (Anchor::Op(wanted), Some(anchor)) if wanted != anchor => {
                if nesting == Nesting::Explicit {
                    return Err(format!(
                        "Can't add pass '{}' restricted to '{wanted}' on a PassManager intended to run on \
                         '{anchor}', did you intend to nest? Write {wanted}({})",
                        info.name, info.argument
                    ));
                }
                self.nest(wanted.to_string()).push(PipelineItem::Pass(pass));
            }
            _ => self.push(PipelineItem::Pass(pass)),
        }
        Ok(())
    }
}

impl PartialEq for Pipeline {
    fn eq(&self, other: &Self) -> bool {
        self.anchor == other.anchor && self.items == other.items
    }
}
