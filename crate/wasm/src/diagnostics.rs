//! Diagnostics as the plain data of web/lib/types.ts.

use std::cell::OnceCell;

use passlab::ir::{Diagnostic, Location, Severity, Source};
use passlab::pass::{PipelineError, PipelineProblem};
use passlab::syntax::render_diagnostic;
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::boundary::{TextRange, Utf16Offsets, to_js};

#[derive(Serialize)]
pub struct DiagnosticData {
    severity: String,
    message: String,
    origin: &'static str,
    range: Option<TextRange>,
    notes: Vec<DiagnosticData>,
    text: String,
}

/// Finds locations in one source.
pub struct Locator<'a> {
    source: &'a Source,
    offsets: OnceCell<Utf16Offsets>,
}

impl<'a> Locator<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, offsets: OnceCell::new() }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> TextRange {
        self.offsets.get_or_init(|| Utf16Offsets::new(self.source.text())).range(bytes)
    }

    /// The word that the location points at, if it is in this source.
    pub fn word_at(&self, location: Location) -> Option<TextRange> {
        let (_, line, column) = location.position().filter(|&(file, ..)| file == self.source.name())?;
        let before = (column as usize).saturating_sub(1);
        let rest = self.source.line(line)?.get(before..)?;
        let goes_on = |character: char| character.is_alphanumeric() || "_.$".contains(character);
        let length = rest.char_indices().skip(1).find(|&(_, next)| !goes_on(next)).map_or(rest.len(), |(end, _)| end);
        let start = self.source.line_start(line)? + before;
        Some(self.range(start..start + length))
    }

    pub fn describe(&self, diagnostics: &[Diagnostic]) -> Vec<DiagnosticData> {
        let describe = |diagnostic: &Diagnostic| DiagnosticData {
            severity: diagnostic.severity.to_string(),
            message: diagnostic.message.clone(),
            origin: "source",
            range: self.word_at(diagnostic.location),
            notes: self.describe(&diagnostic.notes),
            text: render_diagnostic(diagnostic, Some(self.source)),
        };
        diagnostics.iter().map(describe).collect()
    }
}

pub fn thrown(diagnostics: &[Diagnostic], source: &Source) -> JsValue {
    to_js(&Locator::new(source).describe(diagnostics))
}

pub fn thrown_for_pipeline(error: PipelineError) -> JsValue {
    in_pipeline(Severity::Error, &error.text, &error.problems)
}

pub fn in_pipeline(severity: Severity, text: &str, problems: &[PipelineProblem]) -> JsValue {
    let offsets = Utf16Offsets::new(text);
    let described = problems.iter().map(|problem| DiagnosticData {
        severity: severity.to_string(),
        message: problem.message.clone(),
        origin: "pipeline",
        range: Some(offsets.range(problem.span.clone())),
        notes: Vec::new(),
        text: problem.describe(severity, text) + "\n",
    });
    to_js(&described.collect::<Vec<_>>())
}
