//! The whole module at one moment of a run, put together from the snapshots of its parts.

use std::sync::Arc;

use passlab::ir::{Body, BodyId, Module};
use passlab::pass::{Execution, Snapshots};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use tsify::{Ts, Tsify};

use super::{RecordedRun, bodies_by_id};
use crate::boundary::{Answer, checked, refusal};
use crate::callback::Host;
use crate::steps::{Step, StepKind};

/// A moment of a run. A step counts as done when it has run on all of its targets.
/// With `rewrites`, it is the moment at which that many of `Run.rewrites(before, target)` are applied.
#[derive(Deserialize, Tsify)]
#[serde(untagged)]
pub enum Moment {
    End(End),
    Before {
        before: usize,
        #[tsify(optional)]
        rewrites: Option<usize>,
    },
    After {
        after: usize,
    },
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum End {
    Input,
    Output,
}

/// Versions of bodies to lay over a module. Where two overlap, the one that was added later wins.
#[derive(Default)]
pub(super) struct Overlay {
    versions: FxHashMap<BodyId, (usize, Arc<Body>)>,
    added: usize,
}

impl Overlay {
    pub fn add(&mut self, body: &Arc<Body>) {
        self.added += 1;
        self.versions.insert(body.id(), (self.added, body.clone()));
    }

    pub fn over(&self, module: &Module) -> Module {
        Module { body: self.apply(&module.body, 0), ..module.clone() }
    }

    fn apply(&self, body: &Arc<Body>, age: usize) -> Arc<Body> {
        let newer = self.versions.get(&body.id()).filter(|(added, _)| *added > age);
        let (age, body) = newer.map_or((age, body), |(added, newer)| (*added, newer));
        let mut result = body.clone();
        for (stub, inner) in body.nested_bodies() {
            let version = self.apply(inner, age);
            if !Arc::ptr_eq(inner, &version) {
                Arc::make_mut(&mut result).replace_nested(stub, version);
            }
        }
        result
    }
}

pub(super) fn snapshots_of(execution: &Execution) -> Answer<&Snapshots> {
    let why = "the IR is too large to keep at every step: only the input, the first steps and the output can be shown";
    execution.snapshots.as_ref().ok_or_else(|| refusal(why))
}

impl Moment {
    pub(super) fn read(moment: Ts<Self>) -> Answer<Self> {
        checked(moment).map_err(|_| refusal("a moment is 'input', 'output', {before: step} or {after: step}"))
    }
}

impl RecordedRun {
    /// Whether the run has found each body valid as it is at this moment.
    pub(super) fn was_verified(&self, moment: &Moment) -> bool {
        let is_written = |id| self.steps.root.flattened().iter().any(|step| step.id == id && !step.dynamic);
        match *moment {
            Moment::End(End::Input) => true,
            Moment::End(End::Output) => self.is_verified,
            Moment::Before { rewrites: Some(_), .. } => false,
            Moment::Before { before: step, .. } | Moment::After { after: step } => self.is_verified && is_written(step),
        }
    }

    pub(super) fn module_at(&self, moment: &Moment, target: Option<usize>, host: &Host) -> Answer<Module> {
        match *moment {
            Moment::End(End::Input) => Ok(self.input.clone()),
            Moment::End(End::Output) => Ok(self.output.clone()),
            Moment::Before { before, rewrites: Some(count) } => self.amid_rewrites(before, target, count, host),
            Moment::Before { before, rewrites: None } => self.around(before, false),
            Moment::After { after } => self.around(after, true),
        }
    }

    pub(super) fn around(&self, id: usize, is_after: bool) -> Answer<Module> {
        let steps = self.steps.root.flattened();
        let index = steps
            .iter()
            .position(|step| step.id == id)
            .ok_or_else(|| refusal(format_args!("there is no step {id}")))?;
        if steps[index].dynamic {
            let holds = |outer: &&&Step| outer.kind == StepKind::Pass && outer.flattened().iter().any(|it| it.id == id);
            let owner = steps[..index].iter().rfind(holds).map_or(0, |owner| owner.id);
            return self.around_dynamic(steps[index], owner, is_after);
        }
        let written = steps[index].flattened().into_iter().filter(|step| !step.dynamic).count();
        self.ahead_of(if is_after { id + written } else { id })
    }

    /// The module once all written steps below `end` have run on all of their targets.
    fn ahead_of(&self, end: usize) -> Answer<Module> {
        if self.written_executions().all(|(step, _)| step < end) {
            return Ok(self.output.clone());
        }
        let mut overlay = Overlay::default();
        for (_, execution) in self.written_executions().filter(|&(step, _)| step < end) {
            overlay.add(&snapshots_of(execution)?.after);
        }
        Ok(overlay.over(&self.input))
    }

    /// The targets of a step that the pass `owner` ran, at one end of it. Around them is the same module for both ends,
    /// since the owner's own work between two targets is no part of the step.
    fn around_dynamic(&self, step: &Step, owner: usize, is_after: bool) -> Answer<Module> {
        let inside: FxHashSet<_> = outermost_passes(step).into_iter().collect();
        let executions = self.steps.executions(&self.trace).filter(|(step, _)| inside.contains(step));
        let snapshots: Vec<_> = executions.map(|(_, execution)| snapshots_of(execution)).collect::<Answer<_>>()?;
        let mut overlay = Overlay::default();
        match is_after {
            true => snapshots.iter().for_each(|snapshots| overlay.add(&snapshots.after)),
            false => snapshots.iter().rev().for_each(|snapshots| overlay.add(&snapshots.before)),
        }
        let module = overlay.over(&self.around(owner, false)?);
        let present = bodies_by_id(&module.body);
        // The owner may have made a target itself.
        match snapshots.iter().all(|own| present.contains_key(&own.before.id())) {
            true => Ok(module.clone()),
            false => Ok(overlay.over(&self.around(owner, true)?)),
        }
    }
}

/// The snapshots of a pass hold what the passes under it did.
fn outermost_passes(step: &Step) -> Vec<usize> {
    match step.kind {
        StepKind::Pass => vec![step.id],
        StepKind::Pipeline => step.children.iter().flat_map(outermost_passes).collect(),
    }
}
