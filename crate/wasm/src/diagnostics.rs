//! Diagnostics as plain data.

use std::cell::OnceCell;

use passlab::ir::{self, Diagnostic, Location, Source};
use passlab::pass::{PipelineError, PipelineProblem};
use passlab::syntax::render_diagnostic;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::JsValue;

use crate::boundary::{TextRange, Utf16Offsets, to_js};

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Error,
    Warning,
    Remark,
    Note,
}

impl From<ir::Severity> for Severity {
    fn from(severity: ir::Severity) -> Self {
        match severity {
            ir::Severity::Error => Self::Error,
            ir::Severity::Warning => Self::Warning,
            ir::Severity::Remark => Self::Remark,
            ir::Severity::Note => Self::Note,
        }
    }
}

impl From<Severity> for ir::Severity {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Remark => Self::Remark,
            Severity::Note => Self::Note,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    Source,
    Pipeline,
    #[expect(dead_code, reason = "JavaScript makes these diagnostics")]
    Script,
}

#[derive(Serialize, Tsify)]
pub struct DiagnosticData {
    severity: Severity,
    message: String,
    /// The text that `range` points into.
    origin: Origin,
    /// Absent where the location is unknown, or names another file.
    #[tsify(optional)]
    range: Option<TextRange>,
    notes: Vec<DiagnosticData>,
    /// As mlir-opt writes it: position, message, source line, caret and notes.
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
            severity: diagnostic.severity.into(),
            message: diagnostic.message.clone(),
            origin: Origin::Source,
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
    to_js(&in_pipeline(ir::Severity::Error, &error.text, &error.problems))
}

pub fn in_pipeline(severity: ir::Severity, text: &str, problems: &[PipelineProblem]) -> Vec<DiagnosticData> {
    let offsets = Utf16Offsets::new(text);
    let described = problems.iter().map(|problem| DiagnosticData {
        severity: severity.into(),
        message: problem.message.clone(),
        origin: Origin::Pipeline,
        range: Some(offsets.range(problem.span.clone())),
        notes: Vec::new(),
        text: problem.describe(severity, text) + "\n",
    });
    described.collect()
}
