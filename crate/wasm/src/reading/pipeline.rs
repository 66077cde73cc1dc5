//! Reads a pipeline for an editor: its items, its faults, and as much of it as can run.

use std::ops::Range;

use passlab::ir::Severity;
use passlab::pass::{self, Outline, OutlineItem, Pipeline};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::canonical::canonical;
use super::items::{chained, under_module};
use crate::boundary::{TextRange, Utf16Offsets, typed};
use crate::diagnostics::{DiagnosticData, in_pipeline};
use crate::registry::Registry;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PipelineReading {
    /// What runs on the module. Absent if a bracket or a comma is out of place.
    #[tsify(optional)]
    items: Option<Vec<PipelineEntry>>,
    diagnostics: Vec<DiagnosticData>,
    /// The passes before the first missing one, on the module, as mlir-opt accepts them. Absent if they have an error.
    #[tsify(optional)]
    canonical: Option<String>,
    /// The passes that are turned on and not registered.
    missing: Vec<MissingPass>,
    /// The passes of `canonical` that MLIR lacks, such as those of a script.
    not_in_mlir: Vec<String>,
}

/// A pass, or an anchor with the entries under it.
#[derive(Serialize, Tsify)]
pub struct PipelineEntry {
    /// As it is written.
    name: String,
    /// The registered pass that it names, if any.
    #[tsify(optional)]
    argument: Option<String>,
    /// False after a `!`.
    enabled: bool,
    /// Each option's name, and the text after its `=` if it has one.
    options: Vec<(String, Option<String>)>,
    /// Where its name is. Absent for an anchor that a pass needs and the text leaves out.
    #[tsify(optional)]
    range: Option<TextRange>,
    /// Present on an anchor.
    #[tsify(optional)]
    children: Option<Vec<PipelineEntry>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MissingPass {
    name: String,
    range: TextRange,
    /// Whether MLIR has it.
    is_upstream: bool,
}

#[wasm_bindgen]
impl Registry {
    #[wasm_bindgen(js_name = readPipeline)]
    pub fn read_pipeline(&self, text: &str, allow_unregistered: bool) -> Ts<PipelineReading> {
        let registry = &*self.passes;
        let outline = Outline::read(text);
        let offsets = Utf16Offsets::new(text);
        let diagnostics = match Pipeline::from_outline(&outline, registry) {
            Ok(pipeline) => {
                let mut context = registry.context.clone();
                context.allow_unregistered = allow_unregistered;
                in_pipeline(Severity::Warning, text, &pipeline.unknown_anchors(&context))
            }
            Err(error) => in_pipeline(Severity::Error, text, &error.problems),
        };

        let mut missing = Vec::new();
        let mut runnable = outline.clone();
        stop_at_missing_pass(&mut runnable.items, registry, &mut |item| {
            let range = offsets.range(outline.span(item));
            missing.push(MissingPass { name: item.name.into(), range, is_upstream: registry.is_upstream(item.name) });
        });
        let pipeline = Pipeline::from_outline(&runnable, registry).ok();
        let reader = EntryReader { text, registry, offsets: &offsets };
        typed(&PipelineReading {
            items: outline.is_whole().then(|| reader.entries(&under_module(&outline, registry))),
            diagnostics,
            canonical: pipeline.as_ref().map(|pipeline| canonical(pipeline, registry)),
            missing,
            not_in_mlir: pipeline.map(|pipeline| not_in_mlir(&pipeline, registry)).unwrap_or_default(),
        })
    }

    #[wasm_bindgen(js_name = chainPipelines)]
    pub fn chain_pipelines(&self, texts: Vec<String>) -> String {
        chained(&texts, &self.passes)
    }
}

/// Reports each pass that the registry lacks, and turns off the first of them and every pass after it.
fn stop_at_missing_pass<'a>(
    items: &mut [OutlineItem<'a>],
    registry: &pass::Registry,
    report: &mut dyn FnMut(&OutlineItem<'a>),
) {
    let mut has_stopped = false;
    let mut pending: Vec<_> = items.iter_mut().rev().collect();
    while let Some(item) = pending.pop() {
        if item.enabled && item.children.is_none() {
            if !registry.contains(item.name) {
                report(item);
                has_stopped = true;
            }
            item.enabled = !has_stopped;
        } else if item.enabled {
            pending.extend(item.children.iter_mut().flatten().rev());
        }
    }
}

fn not_in_mlir(pipeline: &Pipeline, registry: &pass::Registry) -> Vec<String> {
    let mut names = Vec::new();
    for name in pipeline.passes().map(|pass| pass.info().argument.to_string()) {
        if !names.contains(&name) && !registry.is_upstream(&name) {
            names.push(name);
        }
    }
    names
}

struct EntryReader<'a> {
    text: &'a str,
    registry: &'a pass::Registry,
    offsets: &'a Utf16Offsets,
}

impl EntryReader<'_> {
    fn entries(&self, items: &[OutlineItem<'_>]) -> Vec<PipelineEntry> {
        let entry = |item: &OutlineItem<'_>| {
            let options = item.option_entries(self.registry).into_iter();
            PipelineEntry {
                name: item.name.into(),
                argument: self.registry.find(item.name).map(|info| info.argument.to_string()),
                enabled: item.enabled,
                options: options.map(|(name, value)| (name.replace('_', "-"), value.map(Into::into))).collect(),
                range: self.span(item.name).map(|span| self.offsets.range(span)),
                children: item.children.as_deref().map(|children| self.entries(children)),
            }
        };
        items.iter().map(entry).collect()
    }

    /// An anchor that was added for a pass is not in the text.
    fn span(&self, name: &str) -> Option<Range<usize>> {
        let start = name.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (start < self.text.len()).then(|| start..start + name.len())
    }
}
