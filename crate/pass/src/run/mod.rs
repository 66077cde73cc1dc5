//! One run of a pass manager: what its threads share, and where each of them is in the IR.

mod adaptor;
mod recording;
mod reuse;
mod steps;
mod verification;

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use adaptor::Job;
use passlab_ir::{Body, BodyId, Diagnostic, Location, Module, Op, OpId, OpRef, ResourceGroup, Severity, Source};
pub(crate) use recording::Before;
pub use recording::Recording;
pub use reuse::Earlier;
pub(crate) use reuse::{Basis, Reach};
use rustc_hash::FxHashMap;

use crate::analysis::Cache;
use crate::stopwatch::Stopwatch;
use crate::trace::Record;
use crate::{
    Activity, MAX_PIPELINE_DEPTH, Message, PassFailure, PassManager, Pipeline, Schedule, SharedAnalysis, Threading,
    Trace,
};

pub(crate) struct Run<'a> {
    pub manager: &'a PassManager,
    pub analyses: Cache,
    source: Arc<Source>,
    resources: Arc<[ResourceGroup]>,
    started: Stopwatch,
    /// Whether an instrumentation must see the run from the calling thread.
    is_watched: bool,
    /// The deep revision at which each body was last known to be valid.
    verified: Mutex<FxHashMap<BodyId, u64>>,
    snapshot_bytes: AtomicUsize,
    earlier: Option<reuse::Store>,
}

/// Where a pipeline runs.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub run: &'a Run<'a>,
    scope: Option<&'a Scope<'a>>,
    /// The adaptor or pass that started the pipeline.
    pub parent: Option<&'a Activity>,
    pub parent_worker: usize,
    pub is_dynamic: bool,
    is_on_calling_thread: bool,
    depth: usize,
}

/// A body around the current one. It has lent out the body of `stub`, and holds a declaration in its place.
struct Scope<'a> {
    body: &'a Body,
    stub: OpId,
    outer: Option<&'a Scope<'a>>,
    surveys: &'a Surveys,
}

/// What some nested passes learnt about the body around them, before it lent anything out.
#[derive(Default)]
struct Surveys {
    found: Vec<SharedAnalysis>,
    /// That body's deep revision, and whether an earlier run had the same.
    revision: u64,
    is_as_before: bool,
}

/// The number of the current thread.
pub(crate) fn worker() -> usize {
    rayon::current_thread_index().unwrap_or(0)
}

/// No lock is held while a pass or a hook runs, so a panic in one leaves the data sound.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Run<'a> {
    pub fn new(manager: &'a PassManager, module: &Module, earlier: Option<Earlier>) -> Self {
        Self {
            manager,
            analyses: Cache::default(),
            source: module.source.clone(),
            resources: module.resources.clone(),
            started: Stopwatch::start(),
            is_watched: manager.instrumentations().iter().any(|hooks| hooks.threading() != Threading::AnyThread),
            verified: Mutex::default(),
            snapshot_bytes: AtomicUsize::new(0),
            earlier: earlier.and_then(|earlier| reuse::Store::new(manager, module, earlier)),
        }
    }

    pub fn start(&self, body: &mut Arc<Body>, op: OpRef) -> Trace {
        let frame = Frame {
            run: self,
            scope: None,
            parent: None,
            parent_worker: worker(),
            is_dynamic: false,
            is_on_calling_thread: true,
            depth: 0,
        };
        let pipeline = self.manager.pipeline();
        let mut record = Record::default();
        for problem in pipeline.unknown_anchors(self.manager.context()) {
            let warning = Diagnostic::new(Severity::Warning, Location::UNKNOWN, problem.message);
            record.messages.push(Message::Diagnostic(warning));
        }
        self.assume_valid(body);
        let schedule = frame.schedule(pipeline, body.root(), &mut record);
        let result = schedule.clone().and_then(|schedule| match path_to(body, op) {
            Some(path) => frame.run_at(&schedule, body, &path, &mut record),
            None => {
                let error = Diagnostic::error(Location::UNKNOWN, "the op to run on is not in the module");
                Err(frame.fail(error, body.root(), &mut record))
            }
        });
        record.into_trace(schedule.ok(), pipeline, self.source.clone(), result.is_ok())
    }

    pub fn module(&self, body: Arc<Body>) -> Module {
        Module { body, source: self.source.clone(), resources: self.resources.clone() }
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

/// The stubs that lead to `op`, and then `op` itself unless it is the root of its body.
fn path_to(body: &Body, op: OpRef) -> Option<Vec<OpId>> {
    let found = body.find_op(op)?;
    let mut path = body.path_to(op.body)?;
    path.extend((found != found.body().root()).then_some(op.op));
    Some(path)
}

impl<'a> Frame<'a> {
    fn scopes(self) -> impl Iterator<Item = &'a Scope<'a>> {
        std::iter::successors(self.scope, |scope| scope.outer)
    }

    pub fn ancestors(self) -> impl Iterator<Item = Op<'a>> {
        self.scopes().flat_map(|scope| scope.body.op(scope.stub).ancestors().skip(1))
    }

    pub fn stubs(self) -> impl Iterator<Item = Op<'a>> {
        self.scopes().map(|scope| scope.body.op(scope.stub))
    }

    pub fn surveys(self) -> &'a [SharedAnalysis] {
        self.scope.map_or(&[], |scope| &scope.surveys.found)
    }

    /// Puts `body` back into copies of the bodies around it.
    pub fn whole_module(self, body: &Arc<Body>) -> Module {
        self.run.module(self.scopes().fold(body.clone(), |inner, scope| {
            let mut outer = scope.body.clone();
            outer.replace_nested(scope.stub, inner);
            Arc::new(outer)
        }))
    }

    /// Completes a diagnostic with the text of its op, while that is still as the diagnostic saw it.
    pub fn diagnostic(self, mut diagnostic: Diagnostic, root: Op<'_>) -> Message {
        let manager = self.run.manager;
        passlab_syntax::attach_current_op(&mut diagnostic, root, manager.notes_current_op, &manager.print_options);
        Message::Diagnostic(diagnostic)
    }

    fn fail(self, error: Diagnostic, root: Op<'_>, record: &mut Record) -> PassFailure {
        record.messages.push(self.diagnostic(error, root));
        PassFailure
    }

    /// Prepares a pipeline to be run from here, on `root` or inside it.
    pub fn schedule(
        self,
        pipeline: &Pipeline,
        root: Op<'_>,
        record: &mut Record,
    ) -> Result<Arc<Schedule>, PassFailure> {
        let manager = self.run.manager;
        let mut refuse = |location, why: &str| Err(self.fail(Diagnostic::error(location, why), root, record));
        if self.depth + pipeline.depth() > MAX_PIPELINE_DEPTH + 1 {
            return refuse(root.location(), &format!("pipelines nest more than {MAX_PIPELINE_DEPTH} levels deep"));
        }
        match Schedule::new(pipeline, manager.context(), manager.registry()) {
            Ok(schedule) if schedule.needs_calling_thread && !self.is_on_calling_thread => refuse(
                root.location(),
                "a pass that may run on any thread cannot run a pipeline that needs the calling thread",
            ),
            Ok(schedule) => Ok(schedule),
            Err(why) => refuse(Location::UNKNOWN, &why),
        }
    }
}
