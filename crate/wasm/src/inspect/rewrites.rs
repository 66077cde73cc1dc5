//! The single rewrites of one pass on one target, and the IR between them.

use std::sync::Arc;

use passlab::ir::{Body, BodyId, Change, Journal, Module, OpId, OpRef, RuleKind};
use passlab::pass::{Execution, PassManager, Pipeline, Recording, Snapshots};
use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::moment::{Overlay, snapshots_of};
use super::{RecordedRun, bodies_by_id, bodies_in, known_op};
use crate::boundary::{Answer, each_typed, refusal};
use crate::callback::{Host, hosted};
use crate::diagnostics::thrown_for_pipeline;

/// One application of a pattern or a fold, or another step of a pass.
#[derive(Serialize, Tsify)]
pub struct Rewrite {
    kind: RewriteKind,
    name: String,
    created: Vec<f64>,
    changed: Vec<f64>,
    erased: Vec<f64>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RewriteKind {
    Pattern,
    Fold,
    Erase,
    Step,
}

/// The rewrites that one execution made in one body: those of `journal` from number `first` on.
pub(super) struct Stretch<'a> {
    pub journal: &'a Journal,
    pub first: usize,
}

impl Stretch<'_> {
    fn len(&self) -> usize {
        self.journal.rewrites().len().saturating_sub(self.first)
    }
}

/// Inner bodies first, as the greedy driver takes them. A pass that another pass ran writes its rewrites to that
/// one's journals, and its snapshots hold them as they were at either end.
pub(super) fn stretches(execution: &Execution) -> Vec<Stretch<'_>> {
    let mut stretches: Vec<_> = execution.journals.iter().map(|journal| Stretch { journal, first: 0 }).collect();
    let Some(Snapshots { before, after }) = &execution.snapshots else { return stretches };
    if after.keeps_journal() && !Arc::ptr_eq(before, after) {
        let earlier = bodies_by_id(before);
        stretches.extend(bodies_in(after).into_iter().filter_map(|body| {
            let so_far = earlier.get(&body.id()).and_then(|body| body.journal());
            Some(Stretch { journal: body.journal()?, first: so_far.map_or(0, |journal| journal.rewrites().len()) })
        }));
    }
    stretches.retain(|stretch| stretch.len() > 0);
    let own = stretches.iter().position(|stretch| stretch.journal.body == before.id());
    own.into_iter().for_each(|own| stretches[own..].rotate_left(1));
    stretches
}

/// A journal names an isolated op by its stub, which leads to the op only in a version that still has it.
fn reference_in(versions: [Option<&Body>; 2], journal: &Journal, op: OpId) -> OpRef {
    let stub = versions.into_iter().flatten().filter_map(|body| known_op(body, op)).find(|op| op.is_stub());
    stub.map_or(OpRef { body: journal.body, op }, |stub| stub.reference())
}

#[wasm_bindgen]
impl RecordedRun {
    pub fn rewrites(&self, step: usize, target: usize) -> Answer<Vec<Ts<Rewrite>>> {
        let Some((execution, stretches)) = self.work_on(step, Some(target))? else {
            return Ok(Vec::new());
        };
        let snapshots = snapshots_of(execution)?;
        let before = bodies_by_id(&snapshots.before);
        let after = bodies_by_id(&snapshots.after);
        let pass = self.trace[execution.node].activity.as_pass().map_or("", |pass| &pass.info().argument);
        let mut rewrites = Vec::new();
        for Stretch { journal, first } in stretches {
            let versions = [&before, &after].map(|bodies| bodies.get(&journal.body).map(|&body| &**body));
            for (rewrite, changes) in journal.rewrites().skip(first) {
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
                    RuleKind::Pattern => RewriteKind::Pattern,
                    RuleKind::Fold => RewriteKind::Fold,
                    RuleKind::Step if created.is_empty() && changed.is_empty() => RewriteKind::Erase,
                    RuleKind::Step => RewriteKind::Step,
                };
                let name = if rewrite.rule.is_empty() { pass } else { rewrite.rule };
                rewrites.push(Rewrite { kind, name: name.into(), created, changed, erased });
            }
        }
        Ok(each_typed(&rewrites))
    }
}

impl RecordedRun {
    /// The execution of a step on a target or on an op around it, and what it did in that target. With no target, the
    /// first execution of the step.
    fn work_on(&self, step: usize, target: Option<usize>) -> Answer<Option<(&Execution, Vec<Stretch<'_>>)>> {
        let mut executions = self.steps.executions(&self.trace).filter(|&(own, _)| own == step).map(|found| found.1);
        let Some(target) = target else { return Ok(executions.next().map(|first| (first, stretches(first)))) };
        let wanted = self.target(target)?.body;
        for execution in executions {
            if execution.target.0 == target {
                return Ok(Some((execution, stretches(execution))));
            }
            let versions = execution.snapshots.iter().flat_map(|snapshots| [&snapshots.before, &snapshots.after]);
            let roots = versions.filter_map(|version| version.find_body(wanted));
            let mut inside = FxHashSet::default();
            for root in roots {
                inside.insert(wanted);
                inside.extend(root.nested_bodies().flat_map(|(_, inner)| bodies_in(inner)).map(|body| body.id()));
            }
            if !inside.is_empty() {
                let mut stretches = stretches(execution);
                stretches.retain(|stretch| inside.contains(&stretch.journal.body));
                return Ok(Some((execution, stretches)));
            }
        }
        Ok(None)
    }

    pub(super) fn amid_rewrites(
        &self,
        step: usize,
        target: Option<usize>,
        count: usize,
        host: &Host,
    ) -> Answer<Module> {
        let base = self.around(step, false)?;
        let Some((execution, stretches)) = self.work_on(step, target)? else { return Ok(base) };
        let after = &snapshots_of(execution)?.after;
        let finished = bodies_by_id(after);
        let mut overlay = Overlay::default();
        let mut left = count;
        for stretch in stretches {
            let body = stretch.journal.body;
            if left < stretch.len() {
                overlay.add(&match self.written_pass_around(execution).filter(|_| execution.part.is_some()) {
                    // A part cannot run by itself, and its rewrites are among those of its pass.
                    Some((step, whole)) => {
                        self.replay(whole, self.around(step, false)?, (body, stretch.first + left), host)?
                    }
                    None => self.replay(execution, base.clone(), (body, left), host)?,
                });
                return Ok(overlay.over(&base));
            }
            left -= stretch.len();
            finished.get(&body).into_iter().for_each(|body| overlay.add(body));
        }
        overlay.add(after);
        Ok(overlay.over(&base))
    }

    fn written_pass_around(&self, inner: &Execution) -> Option<(usize, &Execution)> {
        let earlier = self.steps.executions(&self.trace).take_while(|&(_, execution)| !std::ptr::eq(execution, inner));
        earlier.filter(|(_, execution)| !self.trace[execution.node].dynamic).last()
    }

    /// Runs the pass again, to copy one body ahead of one of its rewrites.
    fn replay(
        &self,
        execution: &Execution,
        mut module: Module,
        rewrite: (BodyId, usize),
        host: &Host,
    ) -> Answer<Arc<Body>> {
        // The journals of the pass around this one would go on counting from where they were.
        let mut start = snapshots_of(execution)?.before.clone();
        if start.keeps_journal() {
            Arc::make_mut(&mut start).take_journals();
            let mut overlay = Overlay::default();
            overlay.add(&start);
            module = overlay.over(&module);
        }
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
