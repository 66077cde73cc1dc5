//! Errors, warnings and remarks, each at a location.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use crate::{Location, Op, OpRef, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
    Remark,
    Note,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

/// A message about the IR. It is one pointer wide, since every parsing and verifying function may return one.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<DiagnosticData>);

#[derive(Clone, Debug, PartialEq)]
pub struct DiagnosticData {
    pub severity: Severity,
    pub location: Location,
    pub message: String,
    pub notes: Vec<Diagnostic>,
    /// The op that it is about. Whoever still holds that IR turns this into the first note, "see current operation".
    pub op: Option<OpRef>,
    /// It is a note that mlir-opt would not give, so `--verify-diagnostics` passes over it.
    pub is_advice: bool,
}

impl Diagnostic {
    /// Stands in a message for the text of [`DiagnosticData::op`], which whoever adds the note puts in its place.
    pub const CURRENT_OP: &str = "\u{1}op\u{1}";

    pub fn new(severity: Severity, location: Location, message: impl Display) -> Self {
        Self::from_display(severity, location, &message)
    }

    #[cold]
    fn from_display(severity: Severity, location: Location, message: &dyn Display) -> Self {
        let message = message.to_string();
        let notes = Vec::new();
        Self(Box::new(DiagnosticData { severity, location, message, notes, op: None, is_advice: false }))
    }

    pub fn error(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Error, location, message)
    }

    #[must_use]
    pub fn with_note(mut self, location: Location, message: impl Display) -> Self {
        self.notes.push(Self::new(Severity::Note, location, message));
        self
    }

    /// Adds a note that [`is_advice`](DiagnosticData::is_advice).
    pub fn with_advice(mut self, location: Location, message: impl Display) -> Self {
        let mut note = Self::new(Severity::Note, location, message);
        note.is_advice = true;
        self.notes.push(note);
        self
    }
}

impl Deref for Diagnostic {
    type Target = DiagnosticData;

    fn deref(&self) -> &DiagnosticData {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut DiagnosticData {
        &mut self.0
    }
}

impl Op<'_> {
    /// A diagnostic at this op, with the message as it is.
    pub fn diagnostic(self, severity: Severity, message: impl Display) -> Diagnostic {
        self.diagnostic_from(severity, &message)
    }

    #[cold]
    fn diagnostic_from(self, severity: Severity, message: &dyn Display) -> Diagnostic {
        let mut diagnostic = Diagnostic::from_display(severity, self.location(), message);
        diagnostic.op = Some(self.reference());
        diagnostic
    }

    /// An error at this op, with the message as it is.
    pub fn plain_error(self, message: impl Display) -> Diagnostic {
        self.diagnostic_from(Severity::Error, &message)
    }

    /// An error at this op that opens with its name: `'arith.addi' op …`.
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.named_error(&message)
    }

    #[cold]
    fn named_error(self, message: &dyn Display) -> Diagnostic {
        self.diagnostic_from(Severity::Error, &format_args!("'{}' op {message}", self.name()))
    }
}

/// Types as messages list them: each in single quotes, with commas between.
pub fn quoted_types(types: impl IntoIterator<Item = Type>) -> String {
    types.into_iter().map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}

/// Returns [`Op::error`] with a formatted message unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($op.error(format_args!($($message)+)));
        }
    };
}
