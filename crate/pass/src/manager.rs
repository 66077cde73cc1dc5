//! The pass manager: a pipeline, and how to run it.

use std::fmt;
use std::sync::Arc;

use passlab_ir::{ConstantsInUse, Context, Module, OpRef};
use passlab_syntax::PrintOptions;

use crate::run::Run;
use crate::{
    Counters, Earlier, Instrumentation, Message, Pass, PassDisplayMode, PassInfo, PassInstance, Pipeline,
    PipelineError, Recording, Registry, TimingDisplayMode, Trace,
};

type Stream = dyn Fn(&Message) -> bool + Send + Sync;

/// Runs a pipeline on modules. It keeps nothing of a run, so it can be used again, and from several threads.
#[derive(Clone)]
pub struct PassManager {
    pipeline: Pipeline,
    registry: Arc<Registry>,
    instrumentations: Vec<Arc<dyn Instrumentation>>,
    threading: bool,
    pub(crate) verifies: bool,
    pub(crate) remarks_departures: bool,
    pub(crate) recording: Recording,
    pub(crate) notes_current_op: bool,
    pub(crate) print_options: PrintOptions,
    pub(crate) stream: Option<Arc<Stream>>,
    timing: Option<TimingDisplayMode>,
    statistics: Option<PassDisplayMode>,
}

/// Building the pipeline.
impl PassManager {
    /// An empty pipeline for ops named `anchor`, which may be `any`.
    pub fn new(anchor: &str, registry: impl Into<Arc<Registry>>) -> Self {
        Self::with_pipeline(Pipeline::new(anchor), registry)
    }

    pub fn parse(text: &str, registry: impl Into<Arc<Registry>>) -> Result<Self, PipelineError> {
        let registry = registry.into();
        Ok(Self::with_pipeline(Pipeline::parse(text, &registry)?, registry))
    }

    pub fn with_pipeline(pipeline: Pipeline, registry: impl Into<Arc<Registry>>) -> Self {
        Self {
            pipeline,
            registry: registry.into(),
            instrumentations: Vec::new(),
            threading: true,
            verifies: true,
            remarks_departures: false,
            recording: Recording::default(),
            notes_current_op: true,
            print_options: PrintOptions::default(),
            stream: None,
            timing: None,
            statistics: None,
        }
    }

    /// A manager with the same passes and settings for another pipeline, without the reports and the instrumentations
    /// that only watch.
    pub fn unobserved(&self, pipeline: Pipeline) -> Self {
        let Self { threading, verifies, .. } = *self;
        let instrumentations = self.instrumentations.iter().filter(|it| it.decides_outcome()).cloned().collect();
        let plain = Self::with_pipeline(pipeline, self.registry.clone());
        Self { threading, verifies, instrumentations, notes_current_op: false, ..plain }
    }

    /// Appends the passes and nested pipelines in `text`.
    pub fn add(&mut self, text: &str) -> Result<&mut Self, PipelineError> {
        self.pipeline.add(text, &self.registry)?;
        Ok(self)
    }

    /// Appends a pass that is in no registry, such as a closure. `name` serves in pipeline text and in reports.
    pub fn add_pass(&mut self, name: &str, pass: impl Pass) -> &mut Self {
        let pass = PassInstance::of(PassInfo::unlisted(name), pass);
        self.pipeline.push(crate::PipelineItem::Pass(pass));
        self
    }

    /// Appends an empty nested pipeline, and returns it.
    pub fn nest(&mut self, anchor: &str) -> &mut Pipeline {
        self.pipeline.nest(anchor)
    }

    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    pub fn pipeline_mut(&mut self) -> &mut Pipeline {
        &mut self.pipeline
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn context(&self) -> &Context {
        &self.registry.context
    }
}

/// Settings.
impl PassManager {
    /// Whether the IR is verified after each pass that changes it. It is by default.
    pub fn enable_verifier(&mut self, enabled: bool) -> &mut Self {
        self.verifies = enabled;
        self
    }

    /// Whether a pass says, in a remark, where it departs from mlir-opt on purpose. It does not by default.
    pub fn remark_departures(&mut self, enabled: bool) -> &mut Self {
        self.remarks_departures = enabled;
        self
    }

    /// Whether sibling ops are spread over rayon's pool. They are by default.
    pub fn enable_threading(&mut self, enabled: bool) -> &mut Self {
        self.threading = enabled;
        self
    }

    /// Whether a diagnostic about an op gets the note "see current operation". It does by default.
    pub fn enable_op_notes(&mut self, enabled: bool) -> &mut Self {
        self.notes_current_op = enabled;
        self
    }

    /// How reproducers, diagnostics, and passes such as `print-ir`, print the IR.
    pub fn set_print_options(&mut self, options: PrintOptions) -> &mut Self {
        self.print_options = options;
        self
    }

    /// Ends the log of each run with the timing report. [`Trace::timing`] works without this.
    pub fn enable_timing(&mut self, mode: TimingDisplayMode) -> &mut Self {
        self.timing = Some(mode);
        self
    }

    /// Ends the log of each run with the statistics report. [`Trace::statistics`] works without this.
    pub fn enable_statistics(&mut self, mode: PassDisplayMode) -> &mut Self {
        self.statistics = Some(mode);
        self
    }

    /// Chooses what the trace keeps of the IR. By default it keeps nothing.
    pub fn record(&mut self, recording: Recording) -> &mut Self {
        self.recording = recording;
        self
    }

    /// Offers each message to `take`, on the calling thread, as soon as none can come ahead of it. Those that it takes
    /// leave the trace. One that it refuses stays, and holds back the rest.
    pub fn stream_messages(&mut self, take: impl Fn(&Message) -> bool + Send + Sync + 'static) -> &mut Self {
        self.stream = Some(Arc::new(take));
        self
    }

    pub fn add_instrumentation(&mut self, instrumentation: Arc<dyn Instrumentation>) -> &mut Self {
        self.instrumentations.push(instrumentation);
        self
    }

    pub(crate) fn instrumentations(&self) -> &[Arc<dyn Instrumentation>] {
        &self.instrumentations
    }

    pub(crate) fn is_threaded(&self) -> bool {
        self.threading && !self.context().needs_calling_thread()
    }
}

/// Running. The IR must be valid to begin with. After a failure it is as the passes left it.
impl PassManager {
    pub fn run(&self, module: &mut Module) -> Result<Trace, RunError> {
        self.run_on(module, module.op().reference())
    }

    /// Runs on one op of the module.
    pub fn run_on(&self, module: &mut Module, op: OpRef) -> Result<Trace, RunError> {
        self.execute(module, op, None)
    }

    /// Gives what [`PassManager::run`] does, and takes from an earlier run the work that an edit of the text or of the
    /// pipeline has not touched. Both runs must [`record`](PassManager::record) snapshots.
    pub fn run_after(&self, module: &mut Module, earlier: Earlier) -> Result<Trace, RunError> {
        self.execute(module, module.op().reference(), Some(earlier))
    }

    fn execute(&self, module: &mut Module, op: OpRef, earlier: Option<Earlier>) -> Result<Trace, RunError> {
        let _constants = ConstantsInUse::begin();
        let mut trace = Run::new(self, module, earlier).start(&mut module.body, op);
        let statistics = self.statistics.map(|mode| trace.statistics(Counters::Standard).to_text(mode));
        let timing = self.timing.map(|mode| trace.timing().to_text(mode));
        trace.messages.extend(statistics.into_iter().chain(timing).map(Message::Log));
        if trace.succeeded() { Ok(trace) } else { Err(RunError(Box::new(trace))) }
    }
}

/// The pipeline in a form that [`PassManager::parse`] reads back.
impl fmt::Display for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pipeline.fmt(f)
    }
}

/// A run that failed. Its trace holds the diagnostics and the steps that did run.
pub struct RunError(Box<Trace>);

impl RunError {
    pub fn trace(&self) -> &Trace {
        &self.0
    }

    pub fn into_trace(self) -> Trace {
        *self.0
    }
}

/// Names the pass that is to blame, and then gives the message of each error.
impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trace = self.trace();
        match trace.failures().next() {
            Some(failure) => {
                let what = if failure.left_invalid_ir { "left invalid IR in" } else { "failed on" };
                write!(f, "pass '{}' {what} {}", trace[failure.node].activity.name(), trace[failure.target])?;
            }
            None => f.write_str("the pipeline could not run")?,
        }
        let mut errors = trace.diagnostics().filter(|diagnostic| diagnostic.severity == passlab_ir::Severity::Error);
        errors.try_for_each(|error| write!(f, "\nerror: {}", error.message))
    }
}

impl fmt::Debug for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RunError {}
