//! A run laid over the pipeline as it was written, before adjacent nested pipelines merged.
//!
//! A pass may run one pipeline on one op many times, with work of its own in between, as `inline` does. Each such round
//! is a step of its own. So a step runs on a target at most once, and what lies between its ends is its own work.

use std::time::Duration;

use indexmap::IndexMap;
use passlab::pass::{self, Activity, Defaults, Execution, ExecutionId, NodeId, Pipeline, PipelineItem, Trace};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use tsify::Tsify;

use crate::boundary::TextRange;
use crate::diagnostics::Locator;
use crate::trace::milliseconds;

/// A node of the pipeline: a pass, or a pipeline nested under an anchor op.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The step's place in a preorder walk of the pipeline as it was written. Dynamic steps are numbered after those.
    pub id: usize,
    pub kind: StepKind,
    /// A pass's argument (`cse`), or a pipeline's anchor (`func.func`, `any`).
    pub name: String,
    /// The step in pipeline syntax, with its options.
    spec: String,
    /// Whether a pass ran it as a part of its own work, as `inline` does. It is then among that pass's children, once
    /// for each time that it came back to the same op.
    pub dynamic: bool,
    /// `skipped`: it never ran, since its anchor matched no op or an earlier pass failed.
    pub outcome: Outcome,
    /// Ops, nested ones too, summed over the step's targets.
    ops_before: usize,
    ops_after: usize,
    /// Summed over the step's targets.
    time: f64,
    /// The time of the thread that spent most on it, as in the timing report. Older stored traces lack it.
    #[tsify(optional)]
    wall: f64,
    /// For an op of a transform script, its text.
    #[tsify(optional)]
    pub source: Option<TextRange>,
    pub children: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StepKind {
    Pass,
    Pipeline,
}

// From the lightest to the weightiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Skipped,
    Unchanged,
    Changed,
    Failed,
}

pub struct Steps {
    pub root: Step,
    /// For each execution of the trace that is of a pass, its step.
    step_of_execution: Vec<Option<usize>>,
}

impl From<pass::Outcome> for Outcome {
    fn from(outcome: pass::Outcome) -> Self {
        match outcome {
            pass::Outcome::Changed => Self::Changed,
            pass::Outcome::Unchanged => Self::Unchanged,
            pass::Outcome::Failed => Self::Failed,
        }
    }
}

impl Steps {
    /// `ops` are those of the op that was run on, before and after.
    pub fn new(pipeline: &Pipeline, trace: &Trace, ops: (usize, usize)) -> Self {
        let mut node_of_step = vec![None; count_steps(pipeline)];
        for (index, node) in trace.nodes().iter().enumerate().filter(|(_, node)| !node.dynamic) {
            node.written.iter().for_each(|&step| node_of_step[step] = Some(NodeId(index)));
        }
        let step_of_execution = vec![None; trace.executions().len()];
        let next_dynamic = node_of_step.len();
        let mut builder = Builder {
            trace,
            node_of_step,
            step_of_execution,
            locator: Locator::new(trace.source()),
            next: 0,
            next_dynamic,
        };
        let mut root = builder.written_pipeline(pipeline);
        (root.ops_before, root.ops_after) = ops;
        root.time = milliseconds(trace.timing().wall());
        root.wall = root.time;
        if !trace.succeeded() {
            root.outcome = Outcome::Failed;
        }
        Self { root, step_of_execution: builder.step_of_execution }
    }

    /// The executions of passes, each with its step.
    pub fn executions<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = (usize, &'a Execution)> {
        self.step_of_execution.iter().zip(trace.executions()).filter_map(|(&step, execution)| Some((step?, execution)))
    }
}

fn count_steps(pipeline: &Pipeline) -> usize {
    let count = |item: &PipelineItem| if let PipelineItem::Nested(nested) = item { count_steps(nested) } else { 1 };
    1 + pipeline.items().iter().map(count).sum::<usize>()
}

struct Builder<'a> {
    trace: &'a Trace,
    node_of_step: Vec<Option<NodeId>>,
    step_of_execution: Vec<Option<usize>>,
    locator: Locator<'a>,
    next: usize,
    next_dynamic: usize,
}

impl<'a> Builder<'a> {
    fn written_pipeline(&mut self, pipeline: &Pipeline) -> Step {
        let id = post_increment(&mut self.next);
        let children = pipeline.items().iter().map(|item| match item {
            PipelineItem::Nested(nested) => self.written_pipeline(nested),
            PipelineItem::Pass(pass) => {
                let id = post_increment(&mut self.next);
                let step = Step::new(id, StepKind::Pass, &pass.info().argument, pass.spec(Defaults::Hidden));
                self.pass(step, self.executions_of_written(id))
            }
        });
        let children = children.collect();
        let step = Step::new(id, StepKind::Pipeline, pipeline.anchor(), pipeline.spec(Defaults::Hidden));
        let mut step = self.pipeline(step, self.executions_of_written(id), children);
        // A merged node's times are those of several written pipelines, so each sums its own children.
        if self.node_of_step[id].is_some_and(|node| self.trace[node].written.len() > 1) {
            step.time = step.children.iter().fold(0.0, |time, child| time + child.time);
            step.wall = step.children.iter().fold(0.0, |wall, child| wall + child.wall);
        }
        step
    }

    fn executions_of_written(&self, step: usize) -> &'a [ExecutionId] {
        self.node_of_step[step].map_or(&[], |node| &self.trace[node].executions)
    }

    /// The steps that these executions of a pass ran by themselves, in the order in which they began.
    fn rounds(&mut self, executions: &[ExecutionId]) -> Vec<Step> {
        let trace = self.trace;
        let mut visits = FxHashMap::default();
        let mut rounds = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for id in executions.iter().flat_map(|&id| trace.children(id)) {
            let Execution { node, target, .. } = trace[id];
            if matches!(trace[node].activity, Activity::Pipeline(_) | Activity::Pass(_)) {
                let round = post_increment(visits.entry((node, target)).or_default());
                rounds.entry((node, trace[target].op_name, round)).or_default().push(id);
            }
        }
        rounds.into_iter().flat_map(|((node, ..), executions)| self.dynamic(node, &executions)).collect()
    }

    /// The steps of one node in one round. An adaptor stands for its pipelines.
    fn dynamic(&mut self, node: NodeId, executions: &[ExecutionId]) -> Vec<Step> {
        let activity = &self.trace[node].activity;
        let mut step = |kind, name| {
            let id = post_increment(&mut self.next_dynamic);
            Step { dynamic: true, ..Step::new(id, kind, name, activity.spec(Defaults::Hidden)) }
        };
        match activity {
            Activity::Analysis(_) => Vec::new(),
            Activity::Adaptor(_) => self.dynamic_children(node, executions),
            Activity::Pass(pass) => {
                let step = step(StepKind::Pass, &pass.info().argument);
                vec![self.pass(step, executions)]
            }
            Activity::Pipeline(schedule) => {
                let step = step(StepKind::Pipeline, schedule.anchor());
                let children = self.dynamic_children(node, executions);
                vec![self.pipeline(step, executions, children)]
            }
        }
    }

    fn dynamic_children(&mut self, node: NodeId, executions: &[ExecutionId]) -> Vec<Step> {
        let trace = self.trace;
        let mut by_node = FxHashMap::<_, Vec<_>>::default();
        for id in executions.iter().flat_map(|&id| trace.children(id)) {
            by_node.entry(trace[id].node).or_default().push(id);
        }
        let children = trace[node].children.iter();
        children.flat_map(|child| self.dynamic(*child, &by_node.remove(child).unwrap_or_default())).collect()
    }

    fn pass(&mut self, mut step: Step, executions: &[ExecutionId]) -> Step {
        for &id in executions {
            let execution = &self.trace[id];
            self.step_of_execution[id.0] = Some(step.id);
            step.take_outcome(execution.outcome.into());
            step.ops_before += execution.ops_before;
            step.ops_after += execution.ops_after;
            if let Some(part) = execution.part.as_ref().filter(|part| !part.source.is_empty()) {
                step.source = Some(self.locator.range(part.source.range()));
            }
        }
        self.take_times(&mut step, executions);
        step.children = self.rounds(executions);
        step
    }

    /// As the timing report has them: the sum over threads, and the share of the thread that had most to do.
    fn take_times(&self, step: &mut Step, executions: &[ExecutionId]) {
        let mut by_worker = FxHashMap::<_, Duration>::default();
        for execution in executions.iter().map(|&id| &self.trace[id]) {
            *by_worker.entry(execution.worker).or_default() += execution.duration;
        }
        step.time = milliseconds(by_worker.values().sum());
        step.wall = milliseconds(by_worker.into_values().max().unwrap_or_default());
    }

    fn pipeline(&self, mut step: Step, executions: &[ExecutionId], children: Vec<Step>) -> Step {
        if children.is_empty() && !executions.is_empty() {
            step.take_outcome(Outcome::Unchanged);
        }
        children.iter().for_each(|child| step.take_outcome(child.outcome));
        let growth =
            |steps: &[Step]| steps.iter().map(|step| step.ops_after as isize - step.ops_before as isize).sum::<isize>();
        // Only a pass of its own counts all the ops of its targets.
        let first_pass =
            children.iter().position(|child| child.kind == StepKind::Pass && child.ops_before > 0).unwrap_or(0);
        let counted = children.get(first_pass).map_or(0, |child| child.ops_before);
        step.ops_before = counted.saturating_add_signed(-growth(&children[..first_pass]));
        step.ops_after = step.ops_before.saturating_add_signed(growth(&children));
        self.take_times(&mut step, executions);
        Step { children, ..step }
    }
}

fn post_increment(counter: &mut usize) -> usize {
    std::mem::replace(counter, *counter + 1)
}

impl Step {
    fn new(id: usize, kind: StepKind, name: &str, spec: String) -> Self {
        let name = name.into();
        let outcome = Outcome::Skipped;
        let children = Vec::new();
        Self {
            id,
            kind,
            name,
            spec,
            dynamic: false,
            outcome,
            ops_before: 0,
            ops_after: 0,
            time: 0.0,
            wall: 0.0,
            source: None,
            children,
        }
    }

    /// Keeps the weightier of two outcomes.
    fn take_outcome(&mut self, outcome: Outcome) {
        self.outcome = self.outcome.max(outcome);
    }

    /// This step and those under it, in preorder.
    pub fn flattened(&self) -> Vec<&Step> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::flattened)).collect()
    }
}
