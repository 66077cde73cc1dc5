//! Reproducers: IR that carries the pipeline to run on it.

use std::sync::{Arc, Mutex};

use passlab_ir::{Diagnostic, Module, Name, Resource, ResourceGroup};

use crate::run::lock;
use crate::{Activity, Defaults, Event, Instrumentation, Message, PassManager, Target, print_checked};

const OWNER: &str = "mlir_reproducer";

/// The `mlir_reproducer` resource of a file. Each entry may be absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reproducer {
    pub pipeline: Option<String>,
    pub disable_threading: Option<bool>,
    pub verify_each: Option<bool>,
}

impl Reproducer {
    /// Removes the resource from a module, and reads it. The error names an entry that makes no sense.
    pub fn take_from(module: &mut Module) -> Result<Self, String> {
        let mut reproducer = Self::default();
        for (key, value) in
            module.resources.iter().filter(|group| is_reproducer(group)).flat_map(|group| &group.entries)
        {
            match (key.as_str(), value) {
                ("pipeline", Resource::String(text)) => reproducer.pipeline = Some(text.clone()),
                ("disable_threading", &Resource::Bool(value)) => reproducer.disable_threading = Some(value),
                ("verify_each", &Resource::Bool(value)) => reproducer.verify_each = Some(value),
                ("pipeline", _) => return Err(format!("expected a string for the '{OWNER}' resource key '{key}'")),
                ("disable_threading" | "verify_each", _) => {
                    return Err(format!("expected 'true' or 'false' for the '{OWNER}' resource key '{key}'"));
                }
                _ => return Err(format!("unknown '{OWNER}' resource key '{key}'")),
            }
        }
        module.resources = other_resources(module).collect();
        Ok(reproducer)
    }

    /// The module with this as its resource.
    pub fn attached_to(&self, module: &Module) -> Module {
        let entries = [
            ("pipeline", self.pipeline.clone().map(Resource::String)),
            ("disable_threading", self.disable_threading.map(Resource::Bool)),
            ("verify_each", self.verify_each.map(Resource::Bool)),
        ];
        let entries = entries.into_iter().filter_map(|(key, value)| Some((Name::new(key), value?))).collect();
        let group = ResourceGroup { is_external: true, owner: Name::new(OWNER), entries };
        Module { resources: other_resources(module).chain([group]).collect(), ..module.clone() }
    }
}

fn is_reproducer(group: &ResourceGroup) -> bool {
    group.is_external && group.owner.as_str() == OWNER
}

fn other_resources(module: &Module) -> impl Iterator<Item = ResourceGroup> {
    module.resources.iter().filter(|group| !is_reproducer(group)).cloned()
}

/// How much of a failed run a reproducer repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReproducerScope {
    /// The whole pipeline, on the input.
    Pipeline,
    /// The pass that failed, on the IR that it was given.
    Local,
}

impl PassManager {
    /// When a pass fails, adds a reproducer to the trace as the file `path`. This makes the run serial.
    pub fn enable_crash_reproducer(&mut self, path: impl Into<String>, scope: ReproducerScope) -> &mut Self {
        self.add_instrumentation(Arc::new(CrashWatch { path: path.into(), scope, open: Mutex::default() }))
    }
}

struct CrashWatch {
    path: String,
    scope: ReproducerScope,
    /// The whole pipeline, and then each pass that is running. Empty once a failure is reported.
    open: Mutex<Vec<Attempt>>,
}

struct Attempt {
    description: String,
    /// The IR and the pipeline that would repeat it.
    replay: Option<(Module, String)>,
}

/// `steps` inside an anchor for each op from the top of the module down to that of the event.
fn anchored(event: &Event, steps: String) -> String {
    std::iter::once(event.op()).chain(event.ancestors()).fold(steps, |inner, op| format!("{}({inner})", op.name()))
}

impl Instrumentation for CrashWatch {
    fn before_pipeline(&self, event: &mut Event) {
        if let (Activity::Pipeline(schedule), None) = (event.activity(), event.parent()) {
            let steps: Vec<_> = schedule.steps().map(|step| step.spec(Defaults::Shown)).collect();
            let replay = Some((event.module(), anchored(event, steps.join(", "))));
            *lock(&self.open) = vec![Attempt { description: String::new(), replay }];
        }
    }

    fn before_pass(&self, event: &mut Event) {
        let mut open = lock(&self.open);
        if let Some(pass) = event.activity().as_pass().filter(|_| !open.is_empty()) {
            let replay =
                (self.scope == ReproducerScope::Local).then(|| (event.module(), anchored(event, pass.to_string())));
            open.push(Attempt { description: format!("`{}` on {}", pass.name(), Target::of(event.op())), replay });
        }
    }

    fn after_pass(&self, event: &mut Event) {
        lock(&self.open).pop_if(|_| event.activity().as_pass().is_some());
    }

    fn after_pass_failed(&self, event: &mut Event) {
        let open = std::mem::take(&mut *lock(&self.open));
        let Some((module, pipeline)) = open.iter().rev().find_map(|attempt| attempt.replay.clone()) else { return };
        let running: Vec<_> = open[1..].iter().map(|attempt| attempt.description.as_str()).collect();
        let running = match (self.scope, running.last()) {
            (ReproducerScope::Local, Some(&innermost)) => innermost.to_owned(),
            _ => format!("[{}]", running.join(", ")),
        };
        let manager = event.frame.run.manager;
        let disable_threading = Some(!manager.is_threaded());
        let verify_each = Some(manager.verifies);
        let module = Reproducer { pipeline: Some(pipeline), disable_threading, verify_each }.attached_to(&module);
        let text = print_checked(manager.context(), &module, module.op(), &manager.print_options);
        event.write(Message::File { path: self.path.clone(), text });
        let location = event.op().location();
        let note = format_args!("Pipeline failed while executing {running}: reproducer generated at `{}`", self.path);
        let error = Diagnostic::error(location, "Failures have been detected while processing an MLIR pass pipeline");
        event.emit(error.with_note(location, note));
    }
}
