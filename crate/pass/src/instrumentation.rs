//! Hooks around every pipeline, pass and analysis of a run.

use std::sync::Arc;

use passlab_ir::{Body, Diagnostic, Module, Op};

use crate::run::Frame;
use crate::{Activity, Message, Threading};

/// Watches a run. The `before` hooks are called in the order in which the instrumentations were added, and the `after`
/// hooks in the reverse order. The pass hooks are called for adaptors too.
pub trait Instrumentation: Send + Sync {
    /// By default the hooks are called on the thread that started the run, in source order, which makes the run serial.
    fn threading(&self) -> Threading {
        Threading::CallingThread
    }

    /// Whether a pass that fails could seem to succeed without it. It then also joins the runs that check and reduce.
    fn decides_outcome(&self) -> bool {
        false
    }

    fn before_pipeline(&self, _: &mut Event) {}
    fn after_pipeline(&self, _: &mut Event) {}
    fn before_pass(&self, _: &mut Event) {}
    fn after_pass(&self, _: &mut Event) {}
    /// Called in place of `after_pass` if the pass failed or left invalid IR.
    fn after_pass_failed(&self, _: &mut Event) {}
    fn before_analysis(&self, _: &mut Event) {}
    fn after_analysis(&self, _: &mut Event) {}
}

/// A moment of a run, as a hook sees it.
pub struct Event<'a> {
    pub(crate) frame: Frame<'a>,
    activity: &'a Activity,
    /// The body of the op that the current pipeline runs on.
    body: &'a Arc<Body>,
    pub(crate) op: Op<'a>,
    pub(crate) has_changed: bool,
    pub(crate) has_failed: bool,
    messages: Vec<Message>,
}

impl<'a> Event<'a> {
    pub(crate) fn new(frame: Frame<'a>, activity: &'a Activity, body: &'a Arc<Body>) -> Self {
        Self { frame, activity, body, op: body.root(), has_changed: false, has_failed: false, messages: Vec::new() }
    }

    /// The pipeline, pass, adaptor or analysis that starts or ends.
    pub fn activity(&self) -> &'a Activity {
        self.activity
    }

    /// The op that it runs on.
    pub fn op(&self) -> Op<'a> {
        self.op
    }

    /// The ops around the one that the current pipeline runs on, innermost first.
    pub fn ancestors(&self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        self.frame.ancestors()
    }

    /// The body of the op that the current pipeline runs on.
    pub fn body(&self) -> &'a passlab_ir::Body {
        self.body
    }

    /// The stub of [`Event::body`] in the body around it, then the stub of that body, and so on.
    pub fn stubs(&self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        self.frame.stubs()
    }

    /// The whole IR as it is now. Under [`Threading::AnyThread`], the siblings of the op may lack their bodies.
    pub fn module(&self) -> Module {
        self.frame.whole_module(self.body)
    }

    /// The op that the current pipeline runs on, as a module of its own that shares its body.
    pub fn snapshot(&self) -> Module {
        self.frame.run.module(self.body.clone())
    }

    /// The adaptor or pass that started the current pipeline. The outermost pipeline has none.
    pub fn parent(&self) -> Option<&'a Activity> {
        self.frame.parent
    }

    /// The thread that [`Event::parent`] runs on, counted from 0.
    pub fn parent_thread(&self) -> usize {
        self.frame.parent_worker
    }

    /// The thread that this hook runs on, counted from 0.
    pub fn thread(&self) -> usize {
        crate::run::worker()
    }

    /// Whether a pass is running this as a part of its own work.
    pub fn is_dynamic(&self) -> bool {
        self.frame.is_dynamic
    }

    /// After a pass or a pipeline, whether it changed the IR.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Adds a message to the trace, in source order whatever the thread.
    pub fn write(&mut self, message: Message) {
        self.messages.push(message);
    }

    pub fn emit(&mut self, diagnostic: Diagnostic) {
        self.messages.push(self.frame.diagnostic(diagnostic, self.body.root()));
    }

    /// From a pass hook or a pipeline hook, fails that pass or pipeline. If it has not started, it does not run.
    pub fn signal_failure(&mut self) {
        self.has_failed = true;
    }

    /// Calls a `before` hook of every instrumentation, and tells whether none signalled a failure.
    pub(crate) fn open(self, hook: Hook, messages: &mut Vec<Message>) -> bool {
        let instrumentations = self.frame.run.manager.instrumentations();
        self.dispatch(&mut instrumentations.iter(), hook, messages)
    }

    /// Like [`Event::open`], for an `after` hook.
    pub(crate) fn close(self, hook: Hook, messages: &mut Vec<Message>) -> bool {
        let instrumentations = self.frame.run.manager.instrumentations();
        self.dispatch(&mut instrumentations.iter().rev(), hook, messages)
    }

    fn dispatch(
        mut self,
        instrumentations: &mut dyn Iterator<Item = &Arc<dyn Instrumentation>>,
        hook: Hook,
        messages: &mut Vec<Message>,
    ) -> bool {
        instrumentations.for_each(|instrumentation| hook(&**instrumentation, &mut self));
        messages.append(&mut self.messages);
        !self.has_failed
    }
}

pub(crate) type Hook = fn(&(dyn Instrumentation + 'static), &mut Event);
