//! What happened in one run: the shape of the pipeline, each execution of a part of it, and what was reported.

mod excerpt;
mod record;

use std::borrow::Cow;
use std::fmt;
use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use excerpt::Excerpt;
use passlab_ir::{Body, Departed, Diagnostic, Journal, Location, Name, Op, OpRef, Source};
pub(crate) use record::{Link, Record};

use crate::run::Basis;
use crate::{Activity, Part};

/// Apart from its times and thread numbers, it is the same for any number of threads.
pub struct Trace {
    nodes: Vec<Node>,
    executions: Vec<Execution>,
    targets: Vec<Target>,
    pub(crate) messages: Vec<Message>,
    pub(crate) source: Arc<Source>,
    succeeded: bool,
}

macro_rules! ids {
    ($($id:ident indexes $list:ident of $item:ident,)*) => {$(
        #[doc = concat!("An index into [`Trace::", stringify!($list), "`].")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Trace {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }
    )*};
}

ids! {
    NodeId indexes nodes of Node,
    ExecutionId indexes executions of Execution,
    TargetId indexes targets of Target,
}

/// A part of the pipeline after merging, whether or not it ran.
#[non_exhaustive]
pub struct Node {
    pub activity: Activity,
    pub children: Vec<NodeId>,
    /// Whether a pass started it: it is an analysis, or a part of a pipeline of the pass's own.
    pub dynamic: bool,
    /// Where it stands in a preorder walk of its pipeline as that was written, counting from 0 for the whole. A merged
    /// pipeline has several places, and an adaptor or an analysis has none.
    pub written: Vec<usize>,
    pub executions: Vec<ExecutionId>,
}

/// An op that something ran on, as it was at the time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    pub op: OpRef,
    pub op_name: &'static str,
    pub symbol: Option<Name>,
    pub location: Location,
}

impl Target {
    pub fn of(op: Op<'_>) -> Self {
        Self { op: op.reference(), op_name: op.name(), symbol: op.symbol_name(), location: op.location() }
    }
}

/// `'func.func' operation: @main`
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}' operation", self.op_name)?;
        self.symbol.map_or(Ok(()), |symbol| write!(f, ": @{symbol}"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Changed,
    #[default]
    Unchanged,
    Failed,
}

impl Outcome {
    pub(crate) fn new(succeeded: bool, has_changed: bool) -> Self {
        match (succeeded, has_changed) {
            (false, _) => Self::Failed,
            (true, true) => Self::Changed,
            (true, false) => Self::Unchanged,
        }
    }
}

/// One node at work on one target.
#[derive(Default)]
#[non_exhaustive]
pub struct Execution {
    pub node: NodeId,
    pub target: TargetId,
    pub outcome: Outcome,
    /// Whether it failed because the verifier refused its result.
    pub left_invalid_ir: bool,
    /// The thread that ran it, counted from 0.
    pub worker: usize,
    /// From the start of the run.
    pub start: Duration,
    /// With verification, and without its own hooks.
    pub duration: Duration,
    /// What a pass added to its statistics.
    pub counts: Vec<(Cow<'static, str>, u64)>,
    pub analyses: Vec<AnalysisUse>,
    /// For a pass, with [`Recording::op_counts`](crate::Recording::op_counts).
    pub ops_before: usize,
    pub ops_after: usize,
    /// For a pass, while [`Recording::snapshot_bytes`](crate::Recording::snapshot_bytes) lasts.
    pub snapshots: Option<Snapshots>,
    /// For a pass, with [`Recording::journals`](crate::Recording::journals). A pass that another pass ran has only its
    /// attempts here: its rewrites are among that one's.
    pub journals: Vec<Journal>,
    /// For a pass, with [`PassManager::remark_departures`](crate::PassManager::remark_departures).
    pub departures: Box<[Departed]>,
    /// For a part of a pass, such as one op of a transform script. Its node is a pass that cannot be run by itself.
    pub part: Option<Box<Part>>,
    /// Whether [`PassManager::run_after`](crate::PassManager::run_after) took it from an earlier run, with the time
    /// that it had there.
    pub is_reused: bool,
    pub(crate) basis: Option<Box<Basis>>,
    /// How many of the executions that follow it were a part of it.
    descendants: usize,
}

/// The body of a target around one pass. Where the pass changed nothing, both are the same.
#[derive(Clone)]
pub struct Snapshots {
    pub before: Arc<Body>,
    pub after: Arc<Body>,
}

/// What one execution did with one analysis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnalysisUse {
    pub name: Cow<'static, str>,
    pub computed: usize,
    pub reused: usize,
    pub invalidated: usize,
}

/// Something that a pass or an instrumentation reported.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Diagnostic(Diagnostic),
    /// Text for standard error, such as an IR dump.
    Log(String),
    /// Text for standard output.
    Output(String),
    /// A file to write, with `/` between the parts of its path.
    File {
        path: String,
        text: String,
    },
}

impl Trace {
    pub fn succeeded(&self) -> bool {
        self.succeeded
    }

    /// The node of the whole pipeline.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// In the order in which one thread would start them.
    pub fn executions(&self) -> &[Execution] {
        &self.executions
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The executions that one directly started.
    pub fn children(&self, parent: ExecutionId) -> impl Iterator<Item = ExecutionId> {
        let within = move |index: usize| (index <= parent.0 + self[parent].descendants).then_some(ExecutionId(index));
        std::iter::successors(within(parent.0 + 1), move |&child| within(child.0 + self[child].descendants + 1))
    }

    /// The executions of passes, without those of pipelines, adaptors and analyses.
    pub fn passes(&self) -> impl Iterator<Item = (&crate::PassInstance, &Execution)> {
        self.executions.iter().filter_map(|execution| Some((self[execution.node].activity.as_pass()?, execution)))
    }

    /// The executions of passes that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Execution> {
        self.passes().map(|(_, execution)| execution).filter(|execution| execution.outcome == Outcome::Failed)
    }

    /// In source order.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().filter_map(|message| match message {
            Message::Diagnostic(diagnostic) => Some(diagnostic),
            _ => None,
        })
    }

    /// The IR dumps, the reports and whatever text passes wrote.
    pub fn log(&self) -> String {
        let texts = self.messages.iter().filter_map(|message| match message {
            Message::Log(text) | Message::Output(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }

    /// The path and the text of each file to write, such as those of a dump tree.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.messages.iter().filter_map(|message| match message {
            Message::File { path, text } => Some((path.as_str(), text.as_str())),
            _ => None,
        })
    }

    /// The text that the diagnostics point into.
    pub fn source(&self) -> &Source {
        &self.source
    }
}
