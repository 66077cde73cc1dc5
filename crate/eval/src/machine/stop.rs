//! Why a program ends before its time.

use std::fmt::{self, Display};
use std::ops::Deref;

use passlab_ir::{Diagnostic, Location, Name, Op, OpRef};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    /// The program did something that has no meaning, such as reading outside a buffer.
    Undefined,
    /// An assertion failed, or the program trapped.
    Aborted,
    /// The program called `exit` with this status.
    Exited(i32),
    /// It needs an op, a type or a function that the evaluator lacks, or was called wrongly.
    Unsupported,
    /// It passed one of the [`Limits`](super::Limits).
    Limit,
}

/// An op that was running.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub op: OpRef,
    pub op_name: &'static str,
    pub location: Location,
    pub function: Option<Name>,
}

impl Site {
    pub fn of(op: Op<'_>) -> Self {
        Self {
            op: op.reference(),
            op_name: op.name(),
            location: op.location(),
            function: op.body().root().symbol_name(),
        }
    }
}

/// It is one pointer wide, since every step may give one.
#[derive(Clone, Debug)]
pub struct Stop(Box<StopData>);

#[derive(Clone, Debug)]
pub struct StopData {
    pub kind: StopKind,
    pub message: String,
    /// The op that stopped, and then the calls that led to it, innermost first.
    pub stack: Vec<Site>,
    /// Whether the innermost function that has not been left yet has its site on the stack.
    is_located: bool,
}

pub type Ran<T = ()> = Result<T, Stop>;

/// The most calls that a stack lists.
const MOST_SITES: usize = 20;

impl Stop {
    #[cold]
    pub fn new(kind: StopKind, message: &dyn Display) -> Self {
        Self(Box::new(StopData { kind, message: message.to_string(), stack: Vec::new(), is_located: false }))
    }

    pub fn undefined(message: impl Display) -> Self {
        Self::new(StopKind::Undefined, &message)
    }

    pub fn unsupported(message: impl Display) -> Self {
        Self::new(StopKind::Unsupported, &message)
    }

    #[cold]
    pub(crate) fn at(mut self, op: Op<'_>) -> Self {
        if !std::mem::replace(&mut self.0.is_located, true) && self.0.stack.len() < MOST_SITES {
            self.0.stack.push(Site::of(op));
        }
        self
    }

    pub(super) fn leaving_function(mut self) -> Self {
        self.0.is_located = false;
        self
    }

    /// An error at the op that stopped, with a note for each call.
    pub fn diagnostic(&self) -> Diagnostic {
        let location = self.stack.first().map_or(Location::UNKNOWN, |site| site.location);
        self.stack.iter().skip(1).fold(Diagnostic::error(location, self), |error, call| match call.function {
            Some(function) => error.with_note(call.location, format_args!("called from @{function}")),
            None => error.with_note(call.location, "called from here"),
        })
    }
}

impl Deref for Stop {
    type Target = StopData;

    fn deref(&self) -> &StopData {
        &self.0
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.stack.first()) {
            (StopKind::Undefined, Some(site)) => {
                write!(f, "undefined behaviour in '{}': {}", site.op_name, self.message)
            }
            (StopKind::Undefined, None) => write!(f, "undefined behaviour: {}", self.message),
            _ => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Stop {}

/// Stops with undefined behaviour unless the condition holds.
#[macro_export]
macro_rules! defined_if {
    ($condition:expr, $($message:tt)+) => {
        if $condition {
        } else {
            return Err($crate::Stop::undefined(format_args!($($message)+)));
        }
    };
}
