//! An instrumentation that is written in JavaScript.

use passlab::ir::{self, Body, Op, Rewriter};
use passlab::pass::{Activity, Defaults, Event, Instrumentation, PassInstance};
use serde::Serialize;

use super::Caller;
use crate::boundary::to_js;
use crate::module::Module;
use crate::port::{Lent, Port};

pub struct ScriptedInstrumentation {
    pub callback: u32,
    /// The hooks that it has. The others are not worth a call.
    pub hooks: Vec<String>,
}

/// `ScheduledPass` of web/lib/pass/instrumentation.ts.
#[derive(Serialize)]
struct ScheduledPass {
    name: String,
    argument: Option<String>,
    spec: String,
    pipelines: Option<Vec<String>>,
}

impl ScheduledPass {
    fn of(activity: &Activity) -> Self {
        let pipelines = match activity {
            Activity::Adaptor(adaptor) => Some(adaptor.pipelines().iter().map(|p| p.spec(Defaults::Hidden)).collect()),
            _ => None,
        };
        let argument = activity.as_pass().map(|pass| pass.info().argument.to_string());
        Self { name: activity.name(), argument, spec: activity.spec(Defaults::Hidden), pipelines }
    }
}

#[derive(Serialize)]
struct Parent {
    thread: usize,
    pass: Option<ScheduledPass>,
}

impl Lent for &Event<'_> {
    fn body(&self) -> &Body {
        Event::body(self)
    }

    fn edit(&mut self, _: &mut dyn FnMut(&mut Rewriter<'_>)) {}

    fn stubs(&self) -> Vec<Op<'_>> {
        Event::stubs(self).collect()
    }
}

impl ScriptedInstrumentation {
    fn call(&self, hook: &str, event: &mut Event) {
        if !self.hooks.iter().any(|own| own == hook) {
            return;
        }
        let caller = Caller::current();
        let (subject, parent) = match event.activity() {
            Activity::Pipeline(schedule) => {
                let parent = Parent { thread: event.parent_thread(), pass: event.parent().map(ScheduledPass::of) };
                (schedule.op_name().into(), Some(parent))
            }
            Activity::Analysis(name) => ((&**name).into(), None),
            pass => (to_js(&ScheduledPass::of(pass)), None),
        };
        let op = caller.setting.op_handle(event.op());
        let arguments = [self.callback.into(), hook.into(), subject, op.into(), to_js(&parent)];
        let mut lent = &*event;
        let mut port = Port::new(&mut lent, &caller.setting);
        if let Err(exception) =
            caller.call("hook", &arguments, &mut |command, arguments| port.serve(command, arguments))
        {
            event.emit(caller.blame(hook, exception, event.op()));
            event.signal_failure();
        }
    }
}

impl Instrumentation for ScriptedInstrumentation {
    fn before_pipeline(&self, event: &mut Event) {
        self.call("beforePipeline", event);
    }

    fn after_pipeline(&self, event: &mut Event) {
        self.call("afterPipeline", event);
    }

    fn before_pass(&self, event: &mut Event) {
        self.call("beforePass", event);
    }

    fn after_pass(&self, event: &mut Event) {
        self.call("afterPass", event);
    }

    fn after_pass_failed(&self, event: &mut Event) {
        self.call("afterPassFailed", event);
    }

    fn before_analysis(&self, event: &mut Event) {
        self.call("beforeAnalysis", event);
    }

    fn after_analysis(&self, event: &mut Event) {
        self.call("afterAnalysis", event);
    }
}

/// The callback gets a module of its own, which shares its bodies with the one that is being run on.
pub fn between_passes(
    callback: u32,
    previous: Option<&PassInstance>,
    module: &ir::Module,
    next: Option<&PassInstance>,
) {
    let caller = Caller::current();
    let describe =
        |pass: Option<&PassInstance>| to_js(&pass.map(|pass| ScheduledPass::of(&Activity::Pass(pass.clone()))));
    let copy = Module::new(caller.setting.context.clone(), module.clone());
    let arguments = [callback.into(), describe(previous), copy.into(), describe(next)];
    let mut body = &*module.body;
    let mut port = Port::new(&mut body, &caller.setting);
    if let Err(exception) = caller.call("between", &arguments, &mut |command, arguments| port.serve(command, arguments))
    {
        caller.host.record(exception);
    }
}
