//! Which target lies in which, and what a pass that ran on one did to those inside it.

use std::sync::Arc;

use passlab::ir::Body;
use passlab::ir::interfaces::Function;
use passlab::pass::Snapshots;
use rustc_hash::FxHashSet;

use super::{RecordedRun, bodies_by_id, bodies_in};
use crate::trace::{InnerChange, Target, TargetIds, TraceData, target_ids};

impl RecordedRun {
    pub(super) fn describe_nesting(&self, data: &mut TraceData) {
        let ids = target_ids(&self.targets);
        place(&self.input.body, None, &ids, &mut data.targets);
        place(&self.output.body, None, &ids, &mut data.targets);
        for ((_, execution), described) in self.steps.executions(&self.trace).zip(&mut data.executions) {
            let Some(snapshots) = &execution.snapshots else { continue };
            let versions = [&snapshots.before, &snapshots.after];
            if versions.iter().any(|version| version.nested_bodies().next().is_some()) {
                described.changed_inside = Some(inner_changes(snapshots, &ids));
            }
            place(&snapshots.after, None, &ids, &mut data.targets);
        }
    }
}

/// Describes the targets in `body`, which lies in the target `parent` if that is known.
fn place(body: &Body, parent: Option<usize>, ids: &TargetIds, targets: &mut [Target]) {
    let own = ids.get(&body.id()).copied();
    if let Some(own) = own {
        let target = &mut targets[own];
        target.parent = target.parent.or(parent);
        target.is_function = Some(body.root().interface::<Function>().is_some());
    }
    body.nested_bodies().for_each(|(_, inner)| place(inner, own.or(parent), ids, targets));
}

/// Snapshots share the bodies that a pass left alone.
fn inner_changes(Snapshots { before, after }: &Snapshots, ids: &TargetIds) -> Vec<InnerChange> {
    if Arc::ptr_eq(before, after) {
        return Vec::new();
    }
    let old = bodies_by_id(before);
    let new = bodies_by_id(after);
    let ops = |body: Option<&&Arc<Body>>| body.map_or(0, |body| body.root().count_ops());
    let mut seen = FxHashSet::from_iter([before.id()]);
    let inner = [before, after].into_iter().flat_map(bodies_in).map(|body| body.id()).filter(|&id| seen.insert(id));
    let change = |id| {
        let versions = old.get(&id).zip(new.get(&id));
        if versions.is_some_and(|(old, new)| Arc::ptr_eq(old, new)) {
            return None;
        }
        Some(InnerChange { target: *ids.get(&id)?, ops_before: ops(old.get(&id)), ops_after: ops(new.get(&id)) })
    };
    inner.filter_map(change).collect()
}
