//! The single rewrites of one pass on one target, and the IR between them.

use passlab::ir::{Body, Change, Journal, Module, OpId, OpRef, RuleKind};
use passlab::pass::{Execution, PassManager, Pipeline, Recording};
use rustc_hash::FxHashSet;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::moment::{Overlay, snapshots_of};
use super::{RecordedRun, bodies_by_id, known_op};
use crate::boundary::{Answer, refusal, to_js};
use crate::callback::{Host, hosted};
use crate::diagnostics::thrown_for_pipeline;

#[derive(Serialize)]
struct Rewrite<'a> {
    kind: &'static str,
    name: &'a str,
    created: Vec<f64>,
    changed: Vec<f64>,
    erased: Vec<f64>,
}

/// Inner bodies first, as the greedy driver takes them.
fn journals(execution: &Execution) -> impl Iterator<Item = &Journal> {
    let own = execution.snapshots.as_ref().map(|snapshots| snapshots.before.id());
    let journals = execution.journals.iter();
    journals
        .clone()
        .filter(move |journal| Some(journal.body) != own)
        .chain(journals.filter(move |journal| Some(journal.body) == own))
}

/// A journal names an isolated op by its stub, which leads to the op only in a version that still has it.
fn reference_in(versions: [Option<&Body>; 2], journal: &Journal, op: OpId) -> OpRef {
    let stub = versions.into_iter().flatten().filter_map(|body| known_op(body, op)).find(|op| op.is_stub());
    stub.map_or(OpRef { body: journal.body, op }, |stub| stub.reference())
}

#[wasm_bindgen]
impl RecordedRun {
    pub fn rewrites(&self, step: usize, target: usize) -> Answer {
        let Some(execution) = self.execution(step, Some(target)) else { return Ok(js_sys::Array::new().into()) };
        let snapshots = snapshots_of(execution)?;
        let before = bodies_by_id(&snapshots.before);
        let after = bodies_by_id(&snapshots.after);
        let pass = self.trace[execution.node].activity.as_pass().map_or("", |pass| &pass.info().argument);
        let mut rewrites = Vec::new();
        for journal in journals(execution) {
            let versions = [&before, &after].map(|bodies| bodies.get(&journal.body).map(|&body| &**body));
            for (rewrite, changes) in journal.rewrites() {
                // Each op is listed once, under the first of these that holds for it.
                let mut seen = FxHashSet::default();
                let mut ids = |wanted: &[Change]| {
                    let ops = changes.iter().filter(|(change, op)| wanted.contains(change) && seen.insert(*op));
                    ops.map(|&(_, op)| self.id_of(reference_in(versions, journal, op))).collect::<Vec<_>>()
                };
                let erased = ids(&[Change::Erased]);
                let created = ids(&[Change::Created]);
                let changed = ids(&[Change::Changed, Change::Moved]);
                let kind = match rewrite.kind {
                    RuleKind::Pattern => "pattern",
                    RuleKind::Fold => "fold",
                    RuleKind::Step if created.is_empty() && changed.is_empty() => "erase",
                    RuleKind::Step => "step",
                };
                let name = if rewrite.rule.is_empty() { pass } else { rewrite.rule };
                rewrites.push(Rewrite { kind, name, created, changed, erased });
            }
        }
        Ok(to_js(&rewrites))
    }
}

impl RecordedRun {
    /// With no target, the first execution of the step.
    fn execution(&self, step: usize, target: Option<usize>) -> Option<&Execution> {
        let is_wanted = |execution: &Execution| target.is_none_or(|target| execution.target.0 == target);
        self.written_executions().find(|&(own, execution)| own == step && is_wanted(execution)).map(|found| found.1)
    }

    pub(super) fn amid_rewrites(
        &self,
        step: usize,
        target: Option<usize>,
        count: usize,
        host: &Host,
    ) -> Answer<Module> {
        let base = self.around(step, false)?;
        let Some(execution) = self.execution(step, target).or_else(|| self.execution(step, None)) else {
            return Ok(base);
        };
        let after = &snapshots_of(execution)?.after;
        let finished = bodies_by_id(after);
        let mut overlay = Overlay::default();
        let mut left = count;
        for journal in journals(execution) {
            if left < journal.rewrites().len() {
                overlay.add(&self.replay(execution, base.clone(), (journal.body, left), host)?);
                return Ok(overlay.over(&base));
            }
            left -= journal.rewrites().len();
            finished.get(&journal.body).into_iter().for_each(|body| overlay.add(body));
        }
        overlay.add(after);
        Ok(overlay.over(&base))
    }

    /// Runs the pass again, to copy one body ahead of one of its rewrites.
    fn replay(
        &self,
        execution: &Execution,
        mut module: Module,
        rewrite: (passlab::ir::BodyId, usize),
        host: &Host,
    ) -> Answer<std::sync::Arc<Body>> {
        let mut manager: PassManager = self.manager.clone();
        *manager.pipeline_mut() = Pipeline::any();
        if let Some(pass) = self.trace[execution.node].activity.as_pass() {
            manager.pipeline_mut().add_pass(pass.clone()).map_err(thrown_for_pipeline)?;
        }
        manager.enable_verifier(false);
        manager.record(Recording { journals: true, snapshot_before: Some(rewrite), ..Recording::default() });
        let result =
            hosted(host.clone(), &self.setting, || manager.run_on(&mut module, self.trace[execution.target].op));
        let trace = result.unwrap_or_else(|error| error.into_trace());
        let mut journals = trace.executions().iter().flat_map(|execution| &execution.journals);
        journals
            .find_map(|journal| journal.snapshot.clone())
            .ok_or_else(|| refusal("the pass did not repeat this rewrite"))
    }
}
