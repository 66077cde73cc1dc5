//! A run laid over the pipeline as it was written, before adjacent nested pipelines merged.

use passlab::pass::{Activity, Defaults, Execution, NodeId, Outcome, Pipeline, PipelineItem, Trace};
use serde::Serialize;

use crate::trace::milliseconds;

/// `Step` of web/lib/types.ts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub id: usize,
    kind: &'static str,
    pub name: String,
    spec: String,
    pub dynamic: bool,
    outcome: &'static str,
    ops_before: usize,
    ops_after: usize,
    time: f64,
    pub children: Vec<Step>,
}

pub struct Steps {
    pub root: Step,
    /// For each node of the trace that is a pass, its step.
    step_of_node: Vec<Option<usize>>,
}

pub fn outcome_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Changed) => "changed",
        Some(Outcome::Unchanged) => "unchanged",
        Some(Outcome::Failed) => "failed",
        None => "skipped",
    }
}

impl Steps {
    /// `ops` are those of the op that was run on, before and after.
    pub fn new(pipeline: &Pipeline, trace: &Trace, ops: (usize, usize)) -> Self {
        let mut node_of_step = vec![None; count_steps(pipeline)];
        for (index, node) in trace.nodes().iter().enumerate().filter(|(_, node)| !node.dynamic) {
            node.written.iter().for_each(|&step| node_of_step[step] = Some(NodeId(index)));
        }
        let step_of_node = vec![None; trace.nodes().len()];
        let next_dynamic = node_of_step.len();
        let mut builder = Builder { trace, node_of_step, step_of_node, next: 0, next_dynamic };
        let mut root = builder.written_pipeline(pipeline);
        (root.ops_before, root.ops_after, root.time) = (ops.0, ops.1, milliseconds(trace.timing().wall()));
        if !trace.succeeded() {
            root.outcome = outcome_name(Some(Outcome::Failed));
        }
        Self { root, step_of_node: builder.step_of_node }
    }

    /// The executions of passes, each with its step.
    pub fn executions<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = (usize, &'a Execution)> {
        trace.executions().iter().filter_map(|execution| Some((self.step_of_node[execution.node.0]?, execution)))
    }
}

fn count_steps(pipeline: &Pipeline) -> usize {
    let count = |item: &PipelineItem| if let PipelineItem::Nested(nested) = item { count_steps(nested) } else { 1 };
    1 + pipeline.items().iter().map(count).sum::<usize>()
}

struct Builder<'a> {
    trace: &'a Trace,
    node_of_step: Vec<Option<NodeId>>,
    step_of_node: Vec<Option<usize>>,
    next: usize,
    next_dynamic: usize,
}

impl Builder<'_> {
    fn written_pipeline(&mut self, pipeline: &Pipeline) -> Step {
        let id = post_increment(&mut self.next);
        let children = pipeline.items().iter().map(|item| match item {
            PipelineItem::Nested(nested) => self.written_pipeline(nested),
            PipelineItem::Pass(pass) => {
                let id = post_increment(&mut self.next);
                self.pass(
                    Step::new(id, "pass", &pass.info().argument, pass.spec(Defaults::Hidden)),
                    self.node_of_step[id],
                )
            }
        });
        let children = children.collect();
        self.pipeline(
            Step::new(id, "pipeline", pipeline.anchor(), pipeline.spec(Defaults::Hidden)),
            self.node_of_step[id],
            children,
        )
    }

    /// The steps that a pass ran by itself, or those of such a step.
    fn started_by(&mut self, parent: NodeId) -> Vec<Step> {
        let mut steps = Vec::new();
        for &node in &self.trace[parent].children {
            let activity = &self.trace[node].activity;
            let mut step = |kind, name| {
                let id = post_increment(&mut self.next_dynamic);
                Step { dynamic: true, ..Step::new(id, kind, name, activity.spec(Defaults::Hidden)) }
            };
            match activity {
                Activity::Analysis(_) => {}
                Activity::Adaptor(_) => steps.extend(self.started_by(node)),
                Activity::Pass(pass) => {
                    let step = step("pass", &pass.info().argument);
                    steps.push(self.pass(step, Some(node)));
                }
                Activity::Pipeline(schedule) => {
                    let step = step("pipeline", schedule.anchor());
                    let children = self.started_by(node);
                    steps.push(self.pipeline(step, Some(node), children));
                }
            }
        }
        steps
    }

    fn pass(&mut self, mut step: Step, node: Option<NodeId>) -> Step {
        let Some(node) = node else { return step };
        self.step_of_node[node.0] = Some(step.id);
        for execution in self.trace[node].executions.iter().map(|&execution| &self.trace[execution]) {
            step.take_outcome(outcome_name(Some(execution.outcome)));
            step.ops_before += execution.ops_before;
            step.ops_after += execution.ops_after;
            step.time += milliseconds(execution.duration);
        }
        step.children = self.started_by(node);
        step
    }

    /// A merged node's figures are those of several written pipelines, so each sums its own children.
    fn pipeline(&self, mut step: Step, node: Option<NodeId>, children: Vec<Step>) -> Step {
        if children.is_empty() && node.is_some_and(|node| !self.trace[node].executions.is_empty()) {
            step.take_outcome("unchanged");
        }
        children.iter().for_each(|child| step.take_outcome(child.outcome));
        let growth =
            |steps: &[Step]| steps.iter().map(|step| step.ops_after as isize - step.ops_before as isize).sum::<isize>();
        // Only a pass of its own counts all the ops of its targets.
        let first_pass = children.iter().position(|child| child.kind == "pass" && child.ops_before > 0).unwrap_or(0);
        let counted = children.get(first_pass).map_or(0, |child| child.ops_before);
        step.ops_before = counted.saturating_add_signed(-growth(&children[..first_pass]));
        step.ops_after = step.ops_before.saturating_add_signed(growth(&children));
        step.time = children.iter().fold(0.0, |time, child| time + child.time);
        Step { children, ..step }
    }
}

fn post_increment(counter: &mut usize) -> usize {
    std::mem::replace(counter, *counter + 1)
}

impl Step {
    fn new(id: usize, kind: &'static str, name: &str, spec: String) -> Self {
        let name = name.into();
        let outcome = outcome_name(None);
        let children = Vec::new();
        Self { id, kind, name, spec, dynamic: false, outcome, ops_before: 0, ops_after: 0, time: 0.0, children }
    }

    /// Keeps the weightier of two outcomes.
    fn take_outcome(&mut self, outcome: &'static str) {
        let weight = |outcome| ["skipped", "unchanged", "changed", "failed"].iter().position(|&known| known == outcome);
        if weight(outcome) > weight(self.outcome) {
            self.outcome = outcome;
        }
    }

    /// This step and those under it, in preorder.
    pub fn flattened(&self) -> Vec<&Step> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::flattened)).collect()
    }
}
