//! Taking the result of a pass from an earlier run, where running it again would give the same.
//!
//! A body keeps its id when it is taken over from an earlier reading, and its revision only grows. So a body is *as
//! before* while its revision is that of the earlier input, or that which a reused pass gave it. A pass is reused on such
//! a body if it ran on that revision before, said nothing, and saw nothing outside the body that has changed.

use std::sync::{Arc, Mutex};

use passlab_ir::{Body, BodyId, Module, Outlook, Shift, TextEdit};
use rustc_hash::FxHashMap;

use super::{Frame, lock};
use crate::trace::{Excerpt, Record};
use crate::{Execution, Outcome, PassInstance, PassManager, Threading, Trace};

/// A finished run, for [`PassManager::run_after`].
pub struct Earlier {
    /// The module before it ran.
    pub input: Module,
    pub trace: Trace,
}

/// What a pass has looked at, beyond its own op and the constant symbols around that.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    #[default]
    Own,
    /// The input's text and resources.
    Text,
    /// Also a survey of the op around it.
    Survey,
    Anything,
}

/// All that an execution depended on, but for its pass and its body.
pub(crate) struct Basis {
    reach: Reach,
    outlook: Outlook,
    surveyed_revision: u64,
    settings: Settings,
}

type Settings = [bool; 5];

fn settings_of(manager: &PassManager) -> Settings {
    let recording = manager.recording;
    [manager.verifies, manager.remarks_departures, recording.journals, recording.attempts, recording.op_counts]
}

pub(crate) struct Store {
    histories: Mutex<FxHashMap<BodyId, History>>,
    has_same_text: bool,
    /// The last two that were found equal. All functions of a module have the same one.
    equal_outlooks: Mutex<[Outlook; 2]>,
}

#[derive(Default)]
struct History {
    /// The revision at which the body is as before.
    revision: Option<u64>,
    shift: Option<Shift>,
    passes: Vec<Kept>,
}

struct Kept {
    pass: PassInstance,
    /// The deep revision that it ran on.
    revision: u64,
    basis: Box<Basis>,
    /// Absent if it changed nothing. Nothing else holds it, so it can follow its text without a copy.
    after: Option<Arc<Body>>,
    excerpt: Excerpt,
}

impl Store {
    /// `None` if the run must do all its work, since something watches it.
    pub fn new(manager: &PassManager, module: &Module, Earlier { input, trace }: Earlier) -> Option<Self> {
        if !manager.may_reuse() {
            return None;
        }
        let edit = TextEdit::between(&input.source, &module.source);
        let mut histories = FxHashMap::<_, History>::default();
        each_body(&input.body, &mut |body| {
            let shift = edit.as_ref().and_then(|edit| edit.shift_at(body.root().span().start as usize));
            histories.insert(body.id(), History { revision: Some(body.revision()), shift, passes: Vec::new() });
        });
        for (pass, mut excerpt) in trace.into_excerpts() {
            let own = excerpt.own();
            let Some((basis, snapshots)) = own.basis.take().zip(own.snapshots.take()) else { continue };
            if basis.settings == settings_of(manager) {
                let revision = snapshots.before.deep_revision();
                let after = (own.outcome == Outcome::Changed).then_some(snapshots.after);
                let history = histories.entry(snapshots.before.id()).or_default();
                history.passes.push(Kept { pass, revision, basis, after, excerpt });
            }
        }
        Some(Self { histories: histories.into(), has_same_text: edit.is_none(), equal_outlooks: Mutex::default() })
    }

    pub fn is_as_before(&self, body: &Body) -> bool {
        let histories = lock(&self.histories);
        let mut is_so = true;
        each_body(body, &mut |body| {
            is_so &= histories.get(&body.id()).is_some_and(|history| history.revision == Some(body.revision()));
        });
        is_so
    }

    fn take(&self, pass: &PassInstance, body: &Body) -> Option<(Kept, Option<Shift>)> {
        if !self.is_as_before(body) {
            return None;
        }
        let revision = body.deep_revision();
        let mut histories = lock(&self.histories);
        let history = histories.get_mut(&body.id())?;
        let place = history.passes.iter().position(|kept| kept.revision == revision && kept.pass == *pass)?;
        Some((history.passes.remove(place), history.shift))
    }

    fn vouch_for(&self, body: &Body) {
        let mut histories = lock(&self.histories);
        each_body(body, &mut |body| histories.entry(body.id()).or_default().revision = Some(body.revision()));
    }

    fn are_equal(&self, old: &Outlook, new: &Outlook) -> bool {
        let mut known = lock(&self.equal_outlooks);
        let are_equal = (known[0].is(old) && known[1].is(new)) || old == new;
        if are_equal {
            *known = [old.clone(), new.clone()];
        }
        are_equal
    }
}

fn each_body(body: &Body, visit: &mut dyn FnMut(&Body)) {
    visit(body);
    body.nested_bodies().for_each(|(_, inner)| each_body(inner, visit));
}

impl PassManager {
    fn may_reuse(&self) -> bool {
        let is_watched = !self.instrumentations().is_empty() || self.stream.is_some();
        let has_scripts = self.context().needs_calling_thread() || self.registry().has_calling_thread_pass();
        !is_watched && !has_scripts && self.recording.snapshot_bytes > 0 && self.recording.snapshot_before.is_none()
    }
}

impl Frame<'_> {
    /// What a pass that has just succeeded in silence depended on. `None` if it could not be reused.
    pub(super) fn basis(self, pass: &PassInstance, reach: Reach) -> Option<Box<Basis>> {
        let manager = self.run.manager;
        let is_plain = pass.info().threading != Threading::CallingThread && reach < Reach::Anything;
        (is_plain && !self.is_dynamic && manager.may_reuse()).then(|| {
            let surveyed_revision = self.scope.map_or(0, |scope| scope.surveys.revision);
            Box::new(Basis { reach, outlook: self.outlook(), surveyed_revision, settings: settings_of(manager) })
        })
    }

    fn outlook(self) -> Outlook {
        self.scope.map(|scope| scope.body.outlook()).unwrap_or_default()
    }

    /// Does what the pass at `position` did in the earlier run, if that still holds.
    pub(super) fn reuse(
        self,
        pass: &PassInstance,
        position: usize,
        body: &mut Arc<Body>,
        record: &mut Record,
    ) -> Option<()> {
        let store = self.run.earlier.as_ref().filter(|_| !self.is_dynamic)?;
        let (Kept { mut basis, mut after, mut excerpt, .. }, shift) = store.take(pass, body)?;
        let has_same_survey = self
            .scope
            .is_none_or(|scope| scope.surveys.is_as_before && scope.surveys.revision == basis.surveyed_revision);
        let sees_the_same = match basis.reach {
            Reach::Own => true,
            Reach::Text => store.has_same_text,
            Reach::Survey => store.has_same_text && has_same_survey,
            Reach::Anything => false,
        };
        let outlook = self.outlook();
        if !sees_the_same || !store.are_equal(&basis.outlook, &outlook) {
            return None;
        }
        basis.outlook = outlook;
        if let Some(shift) = shift {
            excerpt.shift(shift)?;
            after.as_mut().map_or(Some(()), |after| Arc::make_mut(after).shift(shift))?;
        }

        let before = body.clone();
        if let Some(after) = after {
            self.run.analyses.clear(body);
            *body = after;
            store.vouch_for(body);
            self.run.assume_valid(body);
        }
        let own: &mut Execution = excerpt.own();
        self.keep_snapshots(before, body, own);
        own.basis = Some(basis);
        record.take_in(excerpt, position);
        Some(())
    }
}
