//! An instrumentation that is written in JavaScript.

use passlab::ir::{self, Body, Op, Rewriter};
use passlab::pass::{Activity, Defaults, Event, Instrumentation, PassInstance};

use super::Caller;
use super::event::{self, HookCall, PipelineParent, ScheduledPass};
use crate::boundary::typed;
use crate::module::Module;
use crate::port::{Lent, Port};

pub struct ScriptedInstrumentation {
    pub callback: u32,
    /// The hooks that it has. The others are not worth a call.
    pub hooks: Vec<String>,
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
    fn call(&self, hook: &'static str, event: &mut Event) {
        if !self.hooks.iter().any(|own| own == hook) {
            return;
        }
        let caller = Caller::current();
        let call = match event.activity() {
            Activity::Pipeline(schedule) => {
                let parent =
                    PipelineParent { thread: event.parent_thread(), pass: event.parent().map(ScheduledPass::of) };
                HookCall::Pipeline { hook, anchor: schedule.op_name().map(Into::into), parent }
            }
            Activity::Analysis(name) => HookCall::Analysis { hook, name: name.to_string() },
            pass => HookCall::Pass { hook, pass: ScheduledPass::of(pass) },
        };
        let op = caller.setting.op_handle(event.op());
        let mut lent = &*event;
        let mut port = Port::new(&mut lent, &caller.setting);
        let has_failed = caller.call(event::hook(self.callback, typed(&call), op), &mut |command| port.serve(command));
        let mut diagnostics = port.effects.diagnostics;
        let has_failed = has_failed.unwrap_or_else(|exception| {
            diagnostics.push(caller.blame(hook, exception, event.op()));
            true
        });
        diagnostics.into_iter().for_each(|diagnostic| event.emit(diagnostic));
        if has_failed {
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
    let describe = |pass: &PassInstance| typed(&ScheduledPass::of(&Activity::Pass(pass.clone())));
    let copy = Module::new(caller.setting.context.clone(), module.clone());
    let event = event::between(callback, previous.map(describe), copy, next.map(describe));
    let mut body = &*module.body;
    let mut port = Port::new(&mut body, &caller.setting);
    if let Err(exception) = caller.call(event, &mut |command| port.serve(command)) {
        caller.host.record(exception);
    }
}
