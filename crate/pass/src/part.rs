//! The parts of one pass's work that a trace shows as steps, such as the ops of a transform script.
//!
//! A part is no pass: no instrumentation hears of it, and nothing is verified after it. A run that keeps no IR has none.

use passlab_ir::{OpRef, Span};

use crate::run::Before;
use crate::trace::Link;
use crate::{Activity, Outcome, PassContext, PassInfo, PassInstance, PassResult};

/// What an execution of a part tells, beyond what that of a pass does.
pub struct Part {
    /// The text of the input that asked for it.
    pub source: Span,
    /// Those that are in scope once it is done.
    pub handles: Vec<HandleState>,
}

/// What a value of a script stands for at one moment.
pub struct HandleState {
    /// Where the input defines it.
    pub name: Span,
    /// Its ops, or those that define its values.
    pub ops: Vec<OpRef>,
    pub parameters: Vec<String>,
    /// The name and the text of the op after which it may no longer be used.
    pub consumer: Option<(&'static str, Span)>,
}

/// Executions of one kind share a node of the trace.
#[derive(Clone)]
pub struct PartKind(PassInstance);

impl PartKind {
    pub fn new(name: &str) -> Self {
        Self(PassInstance::of(PassInfo::unlisted(name), |_: &mut PassContext| -> PassResult { Ok(()) }))
    }
}

/// A part that has begun. Parts nest, and end in the reverse order of their starts.
#[must_use]
pub struct OpenPart {
    index: usize,
    revision: u64,
    before: Before,
}

impl PassContext<'_> {
    /// Whether the run has a use for parts.
    pub fn records_parts(&self) -> bool {
        self.frame.run.manager.recording.snapshot_bytes > 0
    }

    pub fn begin_part(&mut self, kind: &PartKind) -> OpenPart {
        let before = self.frame.before_pass(self.body);
        let link = Link::Started(Activity::Pass(kind.0.clone()));
        let index = self.tally.get_mut().record.open(link, None, self.frame.run.now());
        OpenPart { index, revision: self.body.deep_revision(), before }
    }

    /// `describe` is called once the part's time has been taken.
    pub fn end_part(&mut self, open: OpenPart, succeeded: bool, describe: &mut dyn FnMut(&Self) -> Part) {
        self.tally.get_mut().record.close(open.index, self.frame.run.now());
        let part = describe(self);
        let has_changed = self.body.deep_revision() != open.revision;
        let execution = &mut self.tally.get_mut().record[open.index];
        execution.outcome = Outcome::new(succeeded, has_changed);
        execution.part = Some(Box::new(part));
        self.frame.after_pass(open.before, has_changed, self.body, execution);
        // An unchanged body is swapped for its snapshot, which may be older than the view.
        self.has_symbol_view = false;
    }
}
