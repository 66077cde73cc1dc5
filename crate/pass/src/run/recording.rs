//! What a trace keeps of the IR around each pass.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use passlab_ir::{Body, BodyId, JournalOptions};

use super::Frame;
use crate::{Execution, Snapshots};

/// What each execution of a pass keeps. The default keeps no IR, and costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recording {
    /// Keep the IR before and after, until the copies that this causes hold more than this many bytes.
    pub snapshot_bytes: usize,
    /// Count the ops before and after.
    pub op_counts: bool,
    /// Keep the rewrites. Those of a pipeline that a pass runs are a part of that pass's.
    pub journals: bool,
    /// With `journals`, also keep the rules that did not apply, and why.
    pub attempts: bool,
    /// With `journals`, the rewrite to copy a body ahead of: see [`JournalOptions`].
    pub snapshot_before: Option<(BodyId, usize)>,
    /// Keep no execution of a nested pipeline that succeeded, which leaves it out of timing and statistics too. In a
    /// module of many small functions, those take more memory than the IR.
    pub failures_only: bool,
}

impl Recording {
    /// Op counts, and up to 256 MiB of snapshots.
    pub const SNAPSHOTS: Self = Self {
        snapshot_bytes: 256 << 20,
        op_counts: true,
        journals: false,
        attempts: false,
        snapshot_before: None,
        failures_only: false,
    };
}

pub(crate) struct Before {
    snapshot: Option<Arc<Body>>,
    ops: usize,
}

impl Frame<'_> {
    pub(crate) fn before_pass(self, body: &mut Arc<Body>) -> Before {
        let recording = self.run.manager.recording;
        if recording.journals && self.is_dynamic {
            Arc::make_mut(body).end_rules();
        }
        let has_room = self.run.snapshot_bytes.load(Ordering::Relaxed) < recording.snapshot_bytes;
        let before = Before { snapshot: has_room.then(|| body.clone()), ops: self.count_ops(body) };
        if recording.journals && !self.is_dynamic {
            let Recording { attempts, snapshot_before, .. } = recording;
            Arc::make_mut(body).start_journal(JournalOptions { attempts, snapshot_before });
        }
        before
    }

    pub(crate) fn after_pass(self, before: Before, has_changed: bool, body: &mut Arc<Body>, execution: &mut Execution) {
        match (self.run.manager.recording.journals, self.is_dynamic) {
            (true, false) => execution.journals = Arc::make_mut(body).take_journals(),
            (true, true) => {
                let body = Arc::make_mut(body);
                execution.journals = body.take_recent_attempts();
                body.end_rules();
            }
            (false, _) => {}
        }
        execution.ops_before = before.ops;
        execution.ops_after = if has_changed { self.count_ops(body) } else { before.ops };
        if let Some(before) = before.snapshot {
            self.keep_snapshots(before, body, execution);
        }
    }

    pub(super) fn keep_snapshots(self, before: Arc<Body>, body: &mut Arc<Body>, execution: &mut Execution) {
        self.run.snapshot_bytes.fetch_add(share_unchanged(&before, body), Ordering::Relaxed);
        execution.snapshots = Some(Snapshots { before, after: body.clone() });
    }

    fn count_ops(self, body: &Body) -> usize {
        if self.run.manager.recording.op_counts { body.root().count_ops() } else { 0 }
    }
}

/// Drops the copies that a pass made and did not change. Gives the bytes that only `before` holds.
fn share_unchanged(before: &Arc<Body>, after: &mut Arc<Body>) -> usize {
    if Arc::ptr_eq(before, after) || before.deep_revision() == after.deep_revision() {
        *after = before.clone();
        return 0;
    }
    let mut bytes = before.memory_size();
    for (stub, old) in before.nested_bodies() {
        match after.nested(stub) {
            Some(new) if Arc::ptr_eq(old, new) => {}
            Some(new) if new.id() == old.id() => {
                let after = Arc::make_mut(after);
                let mut new = after.replace_nested(stub, old.clone());
                bytes += share_unchanged(old, &mut new);
                after.replace_nested(stub, new);
            }
            _ => bytes += old.memory_size(),
        }
    }
    bytes
}
