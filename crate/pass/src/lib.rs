//! The pass manager: pipelines, options, adaptors, analyses, instrumentation and the trace. It knows no dialect.
//!
//! - [`pass!`] declares a pass and its options, and [`Pass`] gives it behaviour through a [`PassContext`].
//! - A [`Registry`] turns text into a [`Pipeline`], which a [`PassManager`] runs.
//! - A run leaves a [`Trace`], from which the timing and statistics reports are derived.

mod analysis;
mod context;
mod exploration;
mod info;
mod instance;
mod instrumentation;
mod macros;
mod manager;
mod option;
mod part;
mod pipeline;
mod printing;
mod registry;
mod report;
mod reproducer;
mod run;
mod schedule;
mod stopwatch;
mod trace;

pub use analysis::{Analysis, CallGraph, CallGraphNode, Liveness, PostDominance, SharedAnalysis, Symbols};
pub use context::{Pass, PassContext, PassFailure, PassResult};
pub use exploration::Candidate;
pub use info::{Anchor, DeclaredPass, PassInfo, StatisticInfo, Threading};
pub use instance::{Defaults, PassInstance};
pub use instrumentation::{Event, Instrumentation};
pub use manager::{PassManager, RunError};
pub use option::{OptionField, OptionInfo, OptionType, OptionValue, Options};
pub use part::{HandleState, OpenPart, Part, PartKind};
pub use pipeline::{
    MAX_PIPELINE_DEPTH, Nesting, Outline, OutlineItem, Pipeline, PipelineError, PipelineItem, PipelineProblem,
};
pub use printing::{IrPrinting, Passes, print_checked};
pub use registry::{NamedPipeline, Registry, nearest_name};
pub use report::*;
pub use reproducer::{Reproducer, ReproducerScope};
pub use run::{Earlier, Recording};
pub use schedule::{Activity, Adaptor, Schedule};
pub use stopwatch::Stopwatch;
pub use trace::{
    AnalysisUse, Execution, ExecutionId, Message, Node, NodeId, Outcome, Snapshots, Target, TargetId, Trace,
};
