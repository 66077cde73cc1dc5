//! What one thread notes while it runs, and how those notes become a trace.

use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use passlab_ir::Source;
use rustc_hash::FxHashMap;

use super::{Excerpt, Execution, ExecutionId, Message, Node, NodeId, Target, TargetId, Trace};
use crate::{Activity, Pipeline, Schedule};

/// Executions in preorder, and messages. Neither holds an index, so records join by appending.
#[derive(Default)]
pub(crate) struct Record {
    executions: Vec<Execution>,
    /// For each execution, its link and whether it has a target of its own, or else that of the enclosing one.
    links: Vec<(Link, bool)>,
    targets: Vec<Target>,
    pub messages: Vec<Message>,
}

/// How to find an execution's node under the node of the execution around it.
pub(crate) enum Link {
    /// It is the step of a pipeline, or the pipeline of an adaptor, with this index.
    Position(usize),
    /// It was started at run time.
    Started(Activity),
}

impl Record {
    pub fn open(&mut self, link: Link, target: Option<Target>, start: Duration) -> usize {
        self.executions.push(Execution { start, worker: crate::run::worker(), ..Execution::default() });
        self.links.push((link, target.is_some()));
        self.targets.extend(target);
        self.executions.len() - 1
    }

    pub fn close(&mut self, index: usize, end: Duration) {
        self[index].descendants = self.executions.len() - index - 1;
        self[index].duration = end.saturating_sub(self[index].start);
    }

    /// Adds the executions of an earlier run as the step at `position`.
    pub fn take_in(&mut self, Excerpt { own, inner }: Excerpt, position: usize) {
        self.executions.push(Execution { is_reused: true, ..own });
        self.links.push((Link::Position(position), false));
        for (execution, link, target) in inner {
            self.executions.push(Execution { is_reused: true, ..execution });
            self.links.push((link, true));
            self.targets.push(target);
        }
    }

    /// How many executions there are.
    pub fn len(&self) -> usize {
        self.executions.len()
    }

    /// Drops the executions from `index` on, which are all closed.
    pub fn truncate(&mut self, index: usize) {
        let targets = self.links.drain(index..).filter(|&(_, has_target)| has_target).count();
        self.targets.truncate(self.targets.len() - targets);
        self.executions.truncate(index);
    }

    pub fn append(&mut self, mut other: Self) {
        self.executions.append(&mut other.executions);
        self.links.append(&mut other.links);
        self.targets.append(&mut other.targets);
        self.messages.append(&mut other.messages);
    }

    /// `schedule` is absent if `pipeline` could not be scheduled.
    pub fn into_trace(
        self,
        schedule: Option<Arc<Schedule>>,
        pipeline: &Pipeline,
        source: Arc<Source>,
        succeeded: bool,
    ) -> Trace {
        let nodes = Vec::new();
        let targets = Vec::new();
        let executions = self.executions;
        let mut trace = Trace { nodes, executions, targets, messages: self.messages, source, succeeded };
        trace.add_node(Activity::Pipeline(schedule.unwrap_or_else(|| Schedule::empty(pipeline.anchor()))), None, false);
        let mut open = Vec::<ExecutionId>::new();
        let mut target_ids = FxHashMap::default();
        let mut own_targets = self.targets.into_iter();
        for (index, (link, has_target)) in self.links.into_iter().enumerate() {
            while open.pop_if(|outer| outer.0 + trace[*outer].descendants < index).is_some() {}
            if let Some(&outer) = open.last() {
                trace.executions[index].target = trace[outer].target;
                trace.executions[index].node = trace.child_node(trace[outer].node, link);
            }
            if has_target && let Some(target) = own_targets.next() {
                trace.executions[index].target = *target_ids.entry(target.op).or_insert_with(|| {
                    trace.targets.push(target);
                    TargetId(trace.targets.len() - 1)
                });
            }
            trace.nodes[trace.executions[index].node.0].executions.push(ExecutionId(index));
            open.push(ExecutionId(index));
        }
        trace.lay_out_reused();
        trace
    }
}

impl Index<usize> for Record {
    type Output = Execution;

    fn index(&self, index: usize) -> &Execution {
        &self.executions[index]
    }
}

impl IndexMut<usize> for Record {
    fn index_mut(&mut self, index: usize) -> &mut Execution {
        &mut self.executions[index]
    }
}

impl Trace {
    fn child_node(&mut self, parent: NodeId, link: Link) -> NodeId {
        let activity = match link {
            Link::Position(position) => return self[parent].children[position],
            Link::Started(activity) => activity,
        };
        let known = self[parent].children.iter().copied().find(|&child| self[child].activity == activity);
        known.unwrap_or_else(|| {
            let child = self.add_node(activity, None, true);
            self.nodes[parent.0].children.push(child);
            child
        })
    }

    /// Adds a node and all that is scheduled under it.
    fn add_node(&mut self, activity: Activity, written: Option<usize>, dynamic: bool) -> NodeId {
        let id = NodeId(self.nodes.len());
        let written = written.into_iter().collect();
        self.nodes.push(Node {
            activity: activity.clone(),
            children: Vec::new(),
            dynamic,
            written,
            executions: Vec::new(),
        });
        self.nodes[id.0].children = match activity {
            Activity::Pipeline(schedule) => {
                self.nodes[id.0].written.clone_from(&schedule.written);
                schedule.steps.iter().map(|step| self.add_node(step.activity.clone(), step.written, dynamic)).collect()
            }
            Activity::Adaptor(adaptor) => {
                let pipelines = adaptor.pipelines().iter().cloned().map(Activity::Pipeline);
                pipelines.map(|pipeline| self.add_node(pipeline, None, dynamic)).collect()
            }
            Activity::Pass(_) | Activity::Analysis(_) => Vec::new(),
        };
        id
    }
}
