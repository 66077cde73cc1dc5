//! Running pipelines on the ops inside another. Each gets its body to itself, so they can run in parallel.

use std::sync::Arc;

use passlab_ir::{Body, Diagnostic, Op, OpId, Region, Traits, on_pool};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Frame, Scope, Surveys};
use crate::trace::Record;
use crate::{Activity, Adaptor, Defaults, PassResult, Schedule};

/// Few enough that the threads end together.
const MOST_JOBS_PER_TASK: usize = 16;
/// Each job of a batch costs a stand-in for its body and a record of its own, which a large module could not all hold.
const JOBS_PER_BATCH: usize = 4096;

/// A pipeline to run on one op of the current body.
pub(crate) struct Job<'a> {
    pub op: OpId,
    pub schedule: &'a Arc<Schedule>,
    /// The pipeline's place in its adaptor, if it is in one.
    pub position: Option<usize>,
}

impl Frame<'_> {
    /// What the passes of some pipelines want to know about the body around their ops.
    fn survey(self, schedules: &[&Arc<Schedule>], around: &Body) -> Surveys {
        let steps = schedules.iter().flat_map(|schedule| schedule.steps());
        let found: Vec<_> = steps.filter_map(|step| step.as_pass()?.pass().survey(around.root())).collect();
        if found.is_empty() || self.is_dynamic {
            return Surveys { found, ..Surveys::default() };
        }
        let is_as_before = self.run.earlier.as_ref().is_some_and(|earlier| earlier.is_as_before(around));
        Surveys { found, revision: around.deep_revision(), is_as_before }
    }

    pub(super) fn run_adaptor(self, adaptor: &Adaptor, body: &mut Arc<Body>, record: &mut Record) -> PassResult {
        let job = |op: Op<'_>| {
            let position = adaptor.pipelines().iter().position(|schedule| schedule.fits(op.def()))?;
            Some(Job { op: op.id(), schedule: &adaptor.pipelines()[position], position: Some(position) })
        };
        let jobs: Vec<_> = body.root().regions().flat_map(Region::ops).filter_map(job).collect();
        self.run_jobs(&jobs, body, record)
    }

    /// Runs every job, whichever fail.
    pub fn run_jobs(self, jobs: &[Job<'_>], body: &mut Arc<Body>, record: &mut Record) -> PassResult {
        let is_serial = self.run.is_watched || jobs.iter().any(|job| job.schedule.needs_calling_thread);
        // The siblings in a batch are seen without their bodies, so its size must not depend on the number of threads.
        let batch = if is_serial { 1 } else { JOBS_PER_BATCH };
        if !jobs.is_empty() {
            self.give_symbol_view(Arc::make_mut(body));
        }
        let mut seen = FxHashSet::default();
        let schedules = jobs.iter().map(|job| job.schedule).filter(|schedule| seen.insert(Arc::as_ptr(schedule)));
        let surveys = self.survey(&schedules.collect::<Vec<_>>(), body);
        let results: Vec<_> = jobs.chunks(batch).map(|jobs| self.run_batch(jobs, &surveys, body, record)).collect();
        results.into_iter().collect()
    }

    fn run_batch(self, jobs: &[Job<'_>], surveys: &Surveys, body: &mut Arc<Body>, record: &mut Record) -> PassResult {
        let body = Arc::make_mut(body);
        let mut lent: Vec<_> = jobs.iter().map(|job| self.lend(body, job.op)).collect();
        let run = |frame: Frame<'_>, job: &Job<'_>, inner: &mut Option<Arc<Body>>, record: &mut Record| {
            let Some(inner) = inner else { return frame.refuse(job.schedule, body.op(job.op), record) };
            let scope = Scope { body, stub: job.op, outer: frame.scope, surveys };
            let first = record.len();
            Frame { scope: Some(&scope), ..frame }.run_pipeline(job.schedule, job.position, inner, record)?;
            if frame.run.manager.verifies {
                inner.take_census();
            }
            if frame.run.manager.recording.failures_only {
                record.truncate(first);
            }
            Ok(())
        };
        let mut result = Ok(());
        if self.run.manager.is_threaded() && jobs.len() > 1 {
            let frame = Frame { is_on_calling_thread: false, ..self };
            let run_next = |(so_far, mut own): (PassResult, Record), (job, inner)| {
                (so_far.and(run(frame, job, inner, &mut own)), own)
            };
            let stretches = jobs.par_iter().zip(&mut lent).with_max_len(MOST_JOBS_PER_TASK);
            for (outcome, own) in
                on_pool(|| stretches.fold(|| (Ok(()), Record::default()), run_next).collect::<Vec<_>>())
            {
                record.append(own);
                result = result.and(outcome);
            }
        } else {
            for (job, inner) in jobs.iter().zip(&mut lent) {
                result = result.and(run(self, job, inner, record));
            }
        }
        for (job, inner) in jobs.iter().zip(lent) {
            inner.map(|inner| body.replace_nested(job.op, inner));
        }
        result
    }

    /// Runs a pipeline on the op at the end of `path`.
    pub fn run_at(
        self,
        schedule: &Arc<Schedule>,
        body: &mut Arc<Body>,
        path: &[OpId],
        record: &mut Record,
    ) -> PassResult {
        let Some((&stub, rest)) = path.split_first() else { return self.run_pipeline(schedule, None, body, record) };
        let body = Arc::make_mut(body);
        self.give_symbol_view(body);
        let surveys = if rest.is_empty() { self.survey(&[schedule], body) } else { Surveys::default() };
        let Some(mut inner) = self.lend(body, stub) else { return self.refuse(schedule, body.op(stub), record) };
        let scope = Scope { body, stub, outer: self.scope, surveys: &surveys };
        let result = Frame { scope: Some(&scope), ..self }.run_at(schedule, &mut inner, rest, record);
        body.replace_nested(stub, inner);
        result
    }

    /// Lets the folds in the current body see the constant symbols as they are now.
    pub fn give_symbol_view(self, body: &mut Body) {
        match self.scope {
            Some(scope) => body.inherit_symbol_view(scope.body),
            None => body.refresh_symbol_view(),
        }
    }

    /// Takes the body of an op, if it has one of its own.
    fn lend(self, body: &mut Body, op: OpId) -> Option<Arc<Body>> {
        let inner = body.nested(op)?;
        if self.is_dynamic {
            // The pass that runs this pipeline may have changed the op since it was analysed.
            self.run.analyses.clear(inner);
            if self.run.manager.recording.journals {
                // Opening a body extends that pass's journal to it.
                body.nested_mut(op);
            }
        }
        Some(body.take_nested(op))
    }

    /// The end of a pipeline on an op that has no body of its own.
    fn refuse(self, schedule: &Schedule, op: Op<'_>, record: &mut Record) -> PassResult {
        self.check_anchor(schedule, op, record)?;
        schedule.steps().try_for_each(|step| self.check_step(step, op, record))
    }

    pub(super) fn check_step(self, step: &Activity, op: Op<'_>, record: &mut Record) -> PassResult {
        let (what, unfit) = match step.as_pass() {
            _ if !op.def().is_registered() && !op.def().is_foreign() => ("a pass".into(), "an unregistered operation"),
            _ if !op.has(Traits::ISOLATED_FROM_ABOVE) => {
                ("a pass".into(), "an operation not marked as 'IsolatedFromAbove'")
            }
            _ if op != op.body().root() => ("a pass".into(), "an operation that has operands, results or successors"),
            Some(pass) if !pass.info().anchor.accepts(op.def()) => {
                (format!("pass '{}'", pass.name()), "an unsupported operation")
            }
            _ => return Ok(()),
        };
        Err(self.fail(op.error(format_args!("trying to schedule {what} on {unfit}")), op.body().root(), record))
    }

    pub(super) fn check_anchor(self, schedule: &Schedule, op: Op<'_>, record: &mut Record) -> PassResult {
        let Some(anchor) = schedule.op_name().filter(|&anchor| anchor != op.name()) else { return Ok(()) };
        let name = op.name();
        let location = op.location();
        let mut error = Diagnostic::error(location, format_args!("can't run '{anchor}' pass manager on '{name}' op"));
        if op.has(Traits::SYMBOL_TABLE) {
            let nested = format!("{name}({})", schedule.spec(Defaults::Hidden));
            error = error.with_advice(location, format_args!("to run it on each '{anchor}' inside, write {nested}"));
        }
        Err(self.fail(error, op.body().root(), record))
    }
}
