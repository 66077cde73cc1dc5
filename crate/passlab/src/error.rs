//! Whatever can go wrong between text and trace.

use std::fmt;
use std::sync::Arc;

use passlab_ir::{Diagnostic, Source};
use passlab_pass::{PipelineError, RunError};
use passlab_syntax::render_diagnostic;

/// It displays as `passlab-opt` would report it.
#[non_exhaustive]
pub enum Error {
    /// The IR does not parse, does not verify, or cannot be exported.
    Input {
        source: Arc<Source>,
        diagnostics: Vec<Diagnostic>,
    },
    Pipeline(PipelineError),
    Run(RunError),
}

impl From<PipelineError> for Error {
    fn from(error: PipelineError) -> Self {
        Self::Pipeline(error)
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input { source, diagnostics } => {
                diagnostics.iter().try_for_each(|diagnostic| f.write_str(&render_diagnostic(diagnostic, Some(source))))
            }
            Self::Pipeline(error) => error.fmt(f),
            Self::Run(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
