//! Runs IR at any level, checks that a pipeline keeps its answer, and reduces a failure to a small test.
//!
//! [`machine`] holds values, memory and control, and knows no op. What an op does is its [`machine::Meaning`], an
//! interface that this crate attaches to the ops of the packs below it.

pub mod check;
mod convention;
mod datum;
pub mod machine;
mod meanings;
mod program;
pub mod reduce;
mod runtime;
mod transfer;

pub use convention::{RunsAs, Signature};
pub use datum::Datum;
pub use machine::{Costs, Limits, Stop, StopKind};
pub use program::{Leak, Options, Outcome, Program, Returned};
pub use runtime::scientific;
