//! Trying passes without committing to them, and watching the IR between passes.

use std::sync::{Arc, Mutex};

use passlab_ir::{Module, Op, Region};

use crate::run::lock;
use crate::{
    Defaults, Event, Instrumentation, Nesting, PassInfo, PassInstance, PassManager, Pipeline, Registry, RunError, Trace,
};

/// An instance of a pass that changes a module without error.
#[non_exhaustive]
pub struct Candidate {
    pub pass: PassInstance,
    /// Text to append to the module's pipeline: the pass, nested under its anchor if it needs one.
    pub spec: String,
    /// What it makes of the module.
    pub result: Module,
}

impl PassManager {
    /// Runs on a clone, which shares with `module` every body that stays as it is.
    pub fn apply_to_clone(&self, module: &Module) -> Result<(Module, Trace), RunError> {
        let mut clone = module.clone();
        self.run(&mut clone).map(|trace| (clone, trace))
    }

    /// Calls back with the previous pass, the whole module and the next pass: before each pass of the pipeline, and
    /// once more after the last. A pass that runs on three functions comes three times. This makes the run serial.
    pub fn between_passes(
        &mut self,
        callback: impl Fn(Option<&PassInstance>, &Module, Option<&PassInstance>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_instrumentation(Arc::new(BetweenPasses { callback, previous: Mutex::default() }))
    }
}

impl PassInfo {
    /// The instances of this registered pass that would change `module` without error.
    pub fn schedule_space(&self, module: &Module, registry: &Arc<Registry>) -> Vec<Candidate> {
        let choices = self.schedules.as_ref().map_or_else(|| vec![String::new()], |schedules| schedules(module.op()));
        let Some(anchor) = self.anchor_in(module.op()) else { return Vec::new() };
        let candidate = |options: &String| {
            let mut pipeline = Pipeline::new(module.op().name());
            let holder = if anchor == module.op().name() { &mut pipeline } else { pipeline.nest(anchor) };
            holder.add_named(&self.argument, options, Nesting::Explicit, registry).ok()?;
            let pass = pipeline.passes().next()?.clone();
            let spec = pipeline.items().first()?.spec(Defaults::Hidden);
            let (result, _) = PassManager::with_pipeline(pipeline, registry.clone()).apply_to_clone(module).ok()?;
            let is_untouched = result.body.deep_revision() == module.body.deep_revision();
            (!is_untouched && !result.op().is_equivalent_to(module.op())).then_some(Candidate { pass, spec, result })
        };
        choices.iter().filter_map(candidate).collect()
    }

    /// The name of `root` if the pass can run on it, or else of the first op in it that it can run on.
    fn anchor_in(&self, root: Op<'_>) -> Option<&'static str> {
        let mut ops = std::iter::once(root).chain(root.regions().flat_map(Region::ops));
        ops.find(|op| self.anchor.accepts(op.def())).map(Op::name)
    }
}

struct BetweenPasses<F> {
    callback: F,
    previous: Mutex<Option<PassInstance>>,
}

impl<F: Fn(Option<&PassInstance>, &Module, Option<&PassInstance>) + Send + Sync> Instrumentation for BetweenPasses<F> {
    fn before_pass(&self, event: &mut Event) {
        if let Some(next) = event.activity().as_pass().filter(|_| !event.is_dynamic()) {
            let previous = lock(&self.previous).replace(next.clone());
            (self.callback)(previous.as_ref(), &event.module(), Some(next));
        }
    }

    fn after_pipeline(&self, event: &mut Event) {
        if event.parent().is_none() {
            let previous = lock(&self.previous).take();
            (self.callback)(previous.as_ref(), &event.module(), None);
        }
    }
}
