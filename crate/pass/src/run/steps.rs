//! Running the passes and adaptors of one pipeline on one op.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use passlab_ir::Body;

use super::{Frame, worker};
use crate::context::Tally;
use crate::trace::{Link, Record};
use crate::{
    Activity, Event, Instrumentation, Message, Outcome, PassContext, PassFailure, PassInstance, PassResult, Schedule,
    Target,
};

impl Frame<'_> {
    pub(super) fn run_pipeline(
        self,
        schedule: &Arc<Schedule>,
        position: Option<usize>,
        body: &mut Arc<Body>,
        record: &mut Record,
    ) -> PassResult {
        self.check_anchor(schedule, body.root(), record)?;
        let activity = Activity::Pipeline(schedule.clone());
        let revision = body.deep_revision();
        let mut is_ok = Event::new(self, &activity, body).open(Instrumentation::before_pipeline, &mut record.messages);
        let link = position.map_or_else(|| Link::Started(activity.clone()), Link::Position);
        let index = record.open(link, Some(Target::of(body.root())), self.run.now());
        let mut steps = schedule.steps().enumerate();
        is_ok = is_ok && steps.all(|(position, step)| self.run_step(step, position, body, record));
        // Nothing later in this pipeline can use them, and they would only hold memory.
        self.run.analyses.clear(body);
        record.close(index, self.run.now());
        let has_changed = body.deep_revision() != revision;
        let mut event = Event::new(self, &activity, body);
        event.has_changed = has_changed;
        is_ok &= event.close(Instrumentation::after_pipeline, &mut record.messages);
        record[index].outcome = Outcome::new(is_ok, has_changed);
        if is_ok { Ok(()) } else { Err(PassFailure) }
    }

    /// Runs a pass or an adaptor, and tells whether it succeeded.
    fn run_step(self, step: &Activity, position: usize, body: &mut Arc<Body>, record: &mut Record) -> bool {
        if self.check_step(step, body.root(), record).is_err() {
            return false;
        }
        if step.as_pass().and_then(|pass| self.reuse(pass, position, body, record)).is_some() {
            return true;
        }
        let messages = record.messages.len();
        let may_run = Event::new(self, step, body).open(Instrumentation::before_pass, &mut record.messages);
        self.flush(record);
        let before = step.as_pass().map(|_| self.before_pass(body));
        let revision = body.deep_revision();
        let index = record.open(Link::Position(position), None, self.run.now());
        let inner = Frame { parent: Some(step), parent_worker: worker(), depth: self.depth + 1, ..self };
        let (result, mut tally) = match step {
            _ if !may_run => (Err(PassFailure), Tally::default()),
            Activity::Pass(pass) => Frame { is_dynamic: true, ..inner }.run_pass(pass, revision, body, record),
            Activity::Adaptor(adaptor) => (inner.run_adaptor(adaptor, body, record), Tally::default()),
            Activity::Pipeline(_) | Activity::Analysis(_) => unreachable!("a step is a pass or an adaptor"),
        };
        self.run.analyses.invalidate(body, &tally.preserved, &mut tally.analyses);
        let needs_verifying = result.is_ok() && self.run.manager.verifies;
        let left_invalid_ir = needs_verifying && !self.verify(body, record);
        record.close(index, self.run.now());

        let has_changed = body.deep_revision() != revision;
        let is_quiet = result.is_ok() && !left_invalid_ir && record.messages.len() == messages;
        let execution = &mut record[index];
        execution.basis = step.as_pass().filter(|_| is_quiet).and_then(|pass| self.basis(pass, tally.reach));
        // A module of many small functions has more bytes of these than of IR.
        tally.counts.shrink_to_fit();
        tally.analyses.shrink_to_fit();
        (execution.counts, execution.analyses) = (tally.counts, tally.analyses);
        execution.departures = tally.departures.into();
        execution.left_invalid_ir = left_invalid_ir;
        if let Some(before) = before {
            self.after_pass(before, has_changed, body, execution);
        }
        let mut is_ok = result.is_ok() && !left_invalid_ir;
        let mut event = Event::new(self, step, body);
        event.has_changed = has_changed;
        let hook = if is_ok { Instrumentation::after_pass } else { Instrumentation::after_pass_failed };
        is_ok &= event.close(hook, &mut record.messages);
        record[index].outcome = Outcome::new(is_ok, has_changed);
        self.flush(record);
        is_ok
    }

    /// Outside the parallel part of an adaptor, `record` is that of the whole run.
    fn flush(self, record: &mut Record) {
        if let Some(take) = self.run.manager.stream.as_ref().filter(|_| self.is_on_calling_thread) {
            let taken = record.messages.iter().take_while(|message| take(message)).count();
            record.messages.drain(..taken);
        }
    }

    fn run_pass(
        self,
        pass: &PassInstance,
        revision: u64,
        body: &mut Arc<Body>,
        record: &mut Record,
    ) -> (PassResult, Tally) {
        let tally = RefCell::new(Tally { record: std::mem::take(record), ..Tally::default() });
        let mut cx = PassContext {
            frame: self,
            body,
            pass,
            analysed_revision: revision,
            has_symbol_view: false,
            reach: Cell::default(),
            tally,
        };
        let result = pass.pass().run(&mut cx);
        let mut tally = Tally { reach: cx.reach.get(), ..cx.tally.into_inner() };
        *record = std::mem::take(&mut tally.record);
        let departures = body.take_departures();
        if self.run.manager.remarks_departures {
            record.messages.extend(departures.iter().map(|departed| Message::Diagnostic(departed.remark.clone())));
            tally.departures = departures;
        }
        (result, tally)
    }
}
