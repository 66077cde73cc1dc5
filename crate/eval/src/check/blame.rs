//! Finds the one rewrite of a pass that changed the answer.
//!
//! First it finds a function whose new body changes the answer by itself. Then it bisects that body's journal, and runs
//! the pass again for a copy of the body ahead of each rewrite that it asks about. A copy that is not valid tells
//! nothing, and then no rewrite is named.

use std::sync::Arc;

use passlab_ir::{Body, BodyId, Journal, Module, OpRef, verify};
use passlab_pass::{PassManager, Recording};

use super::{Checker, Rewrite, Verdict};

fn find_body(within: &Arc<Body>, id: BodyId) -> Option<&Arc<Body>> {
    if within.id() == id { Some(within) } else { within.nested_bodies().find_map(|(_, inner)| find_body(inner, id)) }
}

/// `within`, with `version` in place of the body that it is a version of.
fn with_body(within: &Arc<Body>, version: &Arc<Body>) -> Arc<Body> {
    let mut result = if within.id() == version.id() { return version.clone() } else { within.clone() };
    if let Some((stub, inner)) = within.nested_bodies().find(|(_, inner)| find_body(inner, version.id()).is_some()) {
        Arc::make_mut(&mut result).replace_nested(stub, with_body(inner, version));
    }
    result
}

fn replay(
    pass: &PassManager,
    before: &Module,
    snapshot_before: Option<(BodyId, usize)>,
) -> Option<(Module, Vec<Journal>)> {
    let mut module = before.clone();
    let mut manager = pass.clone();
    let trace =
        manager.record(Recording { journals: true, snapshot_before, ..Recording::default() }).run(&mut module).ok()?;
    Some((module, trace.executions().iter().flat_map(|execution| execution.journals.iter().cloned()).collect()))
}

/// `checker` has judged `before`, and has the one call that changes.
pub(super) fn rewrite_behind(pass: &PassManager, before: &Module, checker: &Checker) -> Option<Rewrite> {
    let is_wrong = |version: &Arc<Body>| {
        let module = Module { body: with_body(&before.body, version), ..before.clone() };
        verify(pass.context(), module.op()).ok()?;
        match checker.clone().check(&module) {
            Verdict::Unchecked { .. } => None,
            verdict => Some(matches!(verdict, Verdict::Changed(_))),
        }
    };
    let (after, journals) = replay(pass, before, None)?;
    let has_run =
        |journal: &&Journal| checker.outcomes().flat_map(|it| &it.op_counts).any(|(op, _)| op.body == journal.body);
    let mut candidates = journals.iter().filter(|journal| journal.rewrites().len() > 0).filter(has_run);
    let journal = candidates.find(|journal| find_body(&after.body, journal.body).and_then(is_wrong) == Some(true))?;
    let mut right = 0;
    let mut wrong = journal.rewrites().len();
    let mut last_right = find_body(&before.body, journal.body)?.clone();
    while wrong - right > 1 {
        let middle = right.midpoint(wrong);
        let (_, again) = replay(pass, before, Some((journal.body, middle)))?;
        let version = again.into_iter().find_map(|journal| journal.snapshot)?;
        if is_wrong(&version)? {
            wrong = middle;
        } else {
            right = middle;
            last_right = version;
        }
    }
    let (rewrite, _) = journal.rewrites().nth(right)?;
    let root =
        if rewrite.root.index() < last_right.op_capacity() { last_right.op(rewrite.root) } else { last_right.root() };
    Some(Rewrite {
        rule: rewrite.rule,
        op: OpRef { body: journal.body, op: rewrite.root },
        location: root.location(),
        number: right,
    })
}
