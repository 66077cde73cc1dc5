//! What is wrong with a pipeline's text, and where.

use std::fmt;
use std::ops::Range;

use passlab_ir::Severity;

/// How many characters of a line are shown on each side of a problem.
const REACH: usize = 200;

/// Every problem found in a pipeline. It displays each under the line that it is in, with a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineError {
    pub text: String,
    pub problems: Vec<PipelineProblem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineProblem {
    /// Byte offsets into the text.
    pub span: Range<usize>,
    pub message: String,
    /// What was probably meant in place of `span`. The message names it too.
    pub suggestion: Option<String>,
}

impl PipelineError {
    pub(crate) fn whole(text: &str, message: String) -> Self {
        Self { text: text.into(), problems: vec![PipelineProblem { span: 0..text.len(), message, suggestion: None }] }
    }
}

impl PipelineProblem {
    /// The problem under the line of `text` that it is in.
    pub fn describe(&self, severity: Severity, text: &str) -> String {
        let (before, after) = text.split_at(self.span.start);
        let line_start = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
        let line_end = after.lines().next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = line_start.chars().count() + 1;
        let left = line_start.char_indices().nth_back(REACH).map(|(at, _)| format!("...{}", &line_start[at..]));
        let right = line_end.char_indices().nth(REACH).map(|(at, _)| format!("{}...", &line_end[..at]));
        let left = left.as_deref().unwrap_or(line_start);
        let right = right.as_deref().unwrap_or(line_end);
        let indent: String = left.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        format!("pipeline:{line}:{column}: {severity}: {}\n{left}{right}\n{indent}^", self.message)
    }
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problems: Vec<_> =
            self.problems.iter().map(|problem| problem.describe(Severity::Error, &self.text)).collect();
        f.write_str(&problems.join("\n"))
    }
}

impl std::error::Error for PipelineError {}
