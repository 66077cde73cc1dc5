//! What a pass is, and what it can reach while it runs.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

use passlab_ir::{Body, Context, Diagnostic, Module, Op, OpId, Rewriter};
use passlab_syntax::PrintOptions;

use crate::analysis::Preserved;
use crate::run::{Frame, Job, Reach};
use crate::trace::Record;
use crate::{AnalysisUse, Message, PassInstance, Pipeline, Registry, SharedAnalysis};

/// A transformation of one isolated op. Threads share the pass, so whatever belongs to one run goes through `cx`.
pub trait Pass: Send + Sync + 'static {
    fn run(&self, cx: &mut PassContext) -> PassResult;

    /// Its name in reports, if that depends on its options.
    fn name(&self) -> Option<&str> {
        None
    }

    /// For a nested pass, a look at the op around it while the ops inside that are still whole, as they are not once
    /// its pipeline runs. [`PassContext::surveyed`] gives the result, so it must hold whatever the pipeline does.
    fn survey(&self, _around: Op<'_>) -> Option<SharedAnalysis> {
        None
    }

    /// Refuses options that have the right types but make no sense, when the pipeline is built.
    fn check_options(&self) -> Result<(), String> {
        Ok(())
    }
}

impl<F: Fn(&mut PassContext) -> PassResult + Send + Sync + 'static> Pass for F {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        self(cx)
    }
}

/// The pass failed. It says why through [`PassContext::fail`], if at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassFailure;

pub type PassResult = Result<(), PassFailure>;

/// One pass at work on one op.
pub struct PassContext<'a> {
    pub(crate) frame: Frame<'a>,
    pub(crate) body: &'a mut Arc<Body>,
    pub(crate) pass: &'a PassInstance,
    /// The revision up to which the op's cached analyses are known to hold.
    pub(crate) analysed_revision: u64,
    /// Whether the body has looked at the symbols around it for this pass.
    pub(crate) has_symbol_view: bool,
    pub(crate) reach: Cell<Reach>,
    /// In a cell, so that a pass can count and report while it holds views of the IR.
    pub(crate) tally: RefCell<Tally>,
}

/// What a pass has reported so far.
#[derive(Default)]
pub(crate) struct Tally {
    pub record: Record,
    pub counts: Vec<(Cow<'static, str>, u64)>,
    pub analyses: Vec<AnalysisUse>,
    pub preserved: Preserved,
    pub reach: Reach,
    pub departures: Vec<passlab_ir::Departed>,
}

/// The IR.
impl<'a> PassContext<'a> {
    /// The op that the pass runs on. It is the root of its body.
    pub fn op(&self) -> Op<'_> {
        self.body.root()
    }

    /// The op's body, copied first if a snapshot shares it.
    pub fn body_mut(&mut self) -> &mut Body {
        let body = Arc::make_mut(self.body);
        if !std::mem::replace(&mut self.has_symbol_view, true) {
            self.frame.give_symbol_view(body);
        }
        body
    }

    pub fn edit(&mut self) -> Rewriter<'_> {
        Rewriter::new(self.body_mut())
    }

    /// The ops around this one, innermost first. Of their other isolated ops, only the attributes may be relied on.
    pub fn ancestors(&self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        self.look_around();
        self.frame.ancestors()
    }

    /// The stub of this op in the body around it, then the stub of that body, and so on.
    pub fn stubs(&self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        self.look_around();
        self.frame.stubs()
    }

    fn look_around(&self) {
        if self.frame.stubs().next().is_some() {
            self.reach_to(Reach::Anything);
        }
    }

    fn reach_to(&self, reach: Reach) {
        self.reach.set(self.reach.get().max(reach));
    }

    /// What [`Pass::survey`] found in the op around this one. `None` in a pipeline that a pass runs on its own op.
    pub fn surveyed<T: std::any::Any>(&self) -> Option<&'a T> {
        self.reach_to(Reach::Survey);
        self.frame.surveys().iter().find_map(|survey| survey.downcast_ref())
    }

    /// The op as a module of its own that shares its body, with the input's text and resources.
    pub fn snapshot(&self) -> Module {
        self.reach_to(Reach::Text);
        self.frame.run.module(self.body.clone())
    }

    pub fn context(&self) -> &'a Context {
        self.frame.run.manager.context()
    }

    pub fn registry(&self) -> &'a Registry {
        self.frame.run.manager.registry()
    }

    /// The pass that is running, with its options.
    pub fn pass(&self) -> &'a PassInstance {
        self.pass
    }

    /// Whether the pass may spread its own work over the thread pool.
    pub fn is_threaded(&self) -> bool {
        self.frame.run.manager.is_threaded()
    }
}

/// Reporting. Whatever the number of threads, it reaches the trace in source order.
impl PassContext<'_> {
    /// Adds to a statistic.
    pub fn count(&self, name: impl Into<Cow<'static, str>>, amount: usize) {
        let name = name.into();
        let counts = &mut self.tally.borrow_mut().counts;
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total = total.saturating_add(amount as u64),
            None => counts.push((name, amount as u64)),
        }
    }

    /// Reports a diagnostic. An error alone does not fail the pass.
    pub fn emit(&self, diagnostic: Diagnostic) {
        let message = self.frame.diagnostic(diagnostic, self.op());
        self.tally.borrow_mut().record.messages.push(message);
    }

    /// Reports a diagnostic, and gives the failure to return.
    pub fn fail(&self, diagnostic: Diagnostic) -> PassFailure {
        self.emit(diagnostic);
        PassFailure
    }

    /// The printing flags that the run was given.
    pub fn print_options(&self) -> &PrintOptions {
        &self.frame.run.manager.print_options
    }

    /// The text of this op or of one inside it, in the generic form if it is invalid.
    pub fn print(&self, op: Op<'_>, options: &PrintOptions) -> String {
        crate::print_checked(self.context(), &self.snapshot(), op, options)
    }

    /// Writes text that mlir-opt would write to standard error.
    pub fn log(&self, text: impl Into<String>) {
        self.tally.borrow_mut().record.messages.push(Message::Log(text.into()));
    }

    /// Writes text that mlir-opt would write to standard output.
    pub fn output(&self, text: impl Into<String>) {
        self.tally.borrow_mut().record.messages.push(Message::Output(text.into()));
    }
}

/// Pipelines of the pass's own. They are instrumented and verified like any other, and show in the trace under it.
impl PassContext<'_> {
    /// Runs a pipeline on this op.
    pub fn run_pipeline(&mut self, pipeline: &Pipeline) -> PassResult {
        if self.body.deep_revision() != self.analysed_revision {
            self.frame.run.analyses.clear(self.body);
        }
        let result = self.run_pipeline_at(pipeline, &[]);
        self.analysed_revision = self.body.deep_revision();
        result
    }

    /// Runs a pipeline on the op at the end of `path`, in which each id belongs to the body of the op before it.
    pub fn run_pipeline_at(&mut self, pipeline: &Pipeline, path: &[OpId]) -> PassResult {
        // Its passes may look anywhere.
        self.look_around();
        self.reach_to(Reach::Text);
        let record = &mut self.tally.get_mut().record;
        let schedule = self.frame.schedule(pipeline, self.body.root(), record)?;
        self.frame.run_at(&schedule, self.body, path, record)
    }

    /// Runs a pipeline on each of these ops of this body, in parallel. The others go on after one fails.
    pub fn run_pipeline_on(&mut self, pipeline: &Pipeline, ops: &[OpId]) -> PassResult {
        self.look_around();
        self.reach_to(Reach::Text);
        let record = &mut self.tally.get_mut().record;
        let schedule = self.frame.schedule(pipeline, self.body.root(), record)?;
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct = ops.iter().filter(|&&op| seen.insert(op));
        let jobs: Vec<_> = distinct.map(|&op| Job { op, schedule: &schedule, position: None }).collect();
        self.frame.run_jobs(&jobs, self.body, record)
    }
}
