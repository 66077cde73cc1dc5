//! Reads a pipeline for an editor: its items, its faults, and as much of it as can run.

use std::ops::Range;

use passlab::ir::Severity;
use passlab::pass::{self, Outline, OutlineItem, Pipeline};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::canonical::canonical;
use super::items::{chained, under_module};
use crate::boundary::{TextRange, Utf16Offsets, to_js};
use crate::diagnostics::in_pipeline;
use crate::registry::Registry;

/// `PipelineReading` of web/lib/engine/reading.ts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PipelineReading {
    items: Option<Vec<PipelineEntry>>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    diagnostics: JsValue,
    canonical: Option<String>,
    missing: Vec<MissingPass>,
    not_in_mlir: Vec<String>,
}

#[derive(Serialize)]
struct PipelineEntry {
    name: String,
    argument: Option<String>,
    enabled: bool,
    options: Vec<(String, Option<String>)>,
    range: Option<TextRange>,
    children: Option<Vec<PipelineEntry>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MissingPass {
    name: String,
    range: TextRange,
    is_upstream: bool,
}

#[wasm_bindgen]
impl Registry {
    #[wasm_bindgen(js_name = readPipeline)]
    pub fn read_pipeline(&self, text: &str, allow_unregistered: bool) -> JsValue {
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
        to_js(&PipelineReading {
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
