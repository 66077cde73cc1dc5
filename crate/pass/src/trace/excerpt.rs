//! The executions of one pass, on their way from one trace into the next, and the times of a trace that has some.

use std::time::Duration;

use passlab_ir::Shift;
use rustc_hash::FxHashMap;

use super::{Execution, ExecutionId, Link, Target, Trace};
use crate::{Activity, PassInstance};

/// An execution of a pass, and all that it started.
pub(crate) struct Excerpt {
    pub(super) own: Execution,
    /// In preorder.
    pub(super) inner: Vec<(Execution, Link, Target)>,
}

impl Excerpt {
    pub fn own(&mut self) -> &mut Execution {
        &mut self.own
    }

    /// Follows the text to its new place. `None` if that would take more than the targets' locations.
    pub fn shift(&mut self, shift: Shift) -> Option<()> {
        self.inner.iter_mut().try_for_each(|(execution, _, target)| {
            target.location = shift.location(target.location).filter(|_| execution.snapshots.is_none())?;
            Some(())
        })
    }
}

impl Trace {
    /// Takes the trace apart into the executions of the passes that were written in its pipeline.
    pub(crate) fn into_excerpts(self) -> Vec<(PassInstance, Excerpt)> {
        let Self { nodes, executions, targets, .. } = self;
        let mut positions = vec![None; nodes.len()];
        for node in nodes.iter().filter(|node| matches!(node.activity, Activity::Pipeline(_) | Activity::Adaptor(_))) {
            node.children.iter().enumerate().for_each(|(position, child)| positions[child.0] = Some(position));
        }
        let with_link = |execution: Execution| {
            let started = || Link::Started(nodes[execution.node.0].activity.clone());
            let link = positions[execution.node.0].map_or_else(started, Link::Position);
            let target = targets[execution.target.0];
            (execution, link, target)
        };
        let mut excerpts = Vec::new();
        let mut executions = executions.into_iter();
        while let Some(own) = executions.next() {
            if let Some(pass) = nodes[own.node.0].activity.as_pass() {
                let inner = executions.by_ref().take(own.descendants).map(with_link).collect();
                excerpts.push((pass.clone(), Excerpt { own, inner }));
            }
        }
        excerpts
    }

    /// Lays the executions end to end, as if the reused ones had taken their time again, each on its old thread.
    pub(super) fn lay_out_reused(&mut self) {
        if self.executions.iter().any(|execution| execution.is_reused) {
            self.lay_out(ExecutionId(0), self.executions[0].start);
        }
    }

    /// Moves an execution to `start`, and gives its end.
    fn lay_out(&mut self, id: ExecutionId, start: Duration) -> Duration {
        let all = id.0..=id.0 + self[id].descendants;
        if self[id].is_reused || !self.executions[all.clone()].iter().any(|execution| execution.is_reused) {
            let old_start = self[id].start;
            for execution in &mut self.executions[all] {
                execution.start = start + execution.start.saturating_sub(old_start);
            }
            return start + self[id].duration;
        }
        let is_adaptor = matches!(self[self[id].node].activity, Activity::Adaptor(_));
        let mut ends = FxHashMap::default();
        for child in self.children(id).collect::<Vec<_>>() {
            let lane = if is_adaptor { self.gather_on_old_thread(child) } else { 0 };
            let end = ends.entry(lane).or_insert(start);
            *end = self.lay_out(child, *end);
        }
        let end = ends.into_values().max().unwrap_or(start);
        self.executions[id.0].start = start;
        self.executions[id.0].duration = end - start;
        end
    }

    /// Puts a pipeline and its steps on the thread that its first reused pass had, and gives that.
    fn gather_on_old_thread(&mut self, pipeline: ExecutionId) -> usize {
        let reused = self.children(pipeline).find(|&step| self[step].is_reused);
        let Some(worker) = reused.map(|step| self[step].worker) else { return self[pipeline].worker };
        let all = pipeline.0..=pipeline.0 + self[pipeline].descendants;
        self.executions[all].iter_mut().for_each(|execution| execution.worker = worker);
        worker
    }
}
