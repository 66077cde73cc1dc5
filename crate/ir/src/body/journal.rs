//! An optional record of which rule made, changed, moved or erased which op.

use std::sync::Arc;

use crate::{Body, BodyId, Explanation, OpId, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Created,
    Changed,
    Moved,
    Erased,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Fold,
    Pattern,
    /// Any other step of a driver or a pass, such as erasing a dead op.
    Step,
}

/// One application of a named rule.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub kind: RuleKind,
    /// Empty for changes that came before any rule was named.
    pub rule: &'static str,
    /// The op that the rule matched.
    pub root: OpId,
    /// Whether the rule gave up after all, so that the ops which it made were erased again.
    pub is_taken_back: bool,
    first_change: u32,
}

/// A rule that was tried on an op, and did not apply.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub kind: RuleKind,
    pub rule: &'static str,
    pub op: OpId,
    /// The last of its checks that failed, if that is known.
    pub reason: Option<Reason>,
}

/// What a journal keeps beside the rewrites.
#[derive(Clone, Copy, Debug, Default)]
pub struct JournalOptions {
    /// The rules that did not apply. They are many times as many as those that did.
    pub attempts: bool,
    /// One rewrite, by its body and its number there, ahead of which that body is copied: a second run of a pass can so
    /// show any of its moments.
    pub snapshot_before: Option<(BodyId, usize)>,
}

/// The rewrites of one body, in order.
#[derive(Clone)]
pub struct Journal {
    pub body: BodyId,
    /// The body as it was before the rewrite that [`JournalOptions::snapshot_before`] names.
    pub snapshot: Option<Arc<Body>>,
    pub(super) options: JournalOptions,
    pub explanations: Vec<Explanation>,
    rewrites: Vec<Rewrite>,
    changes: Vec<(Change, OpId)>,
    /// The rule being tried. It enters the record with its first change.
    pending: Option<Rewrite>,
    attempts: Vec<Attempt>,
    /// How many attempts there were at the last [`Body::end_rules`].
    earlier_attempts: usize,
}

impl Journal {
    fn new(body: BodyId, options: JournalOptions) -> Self {
        Self {
            body,
            snapshot: None,
            options,
            rewrites: Vec::new(),
            changes: Vec::new(),
            pending: None,
            attempts: Vec::new(),
            earlier_attempts: 0,
            explanations: Vec::new(),
        }
    }

    /// The rules that did not apply, in the order in which they were tried. A driver may try one several times.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    fn has_recent_attempts(&self) -> bool {
        self.attempts.len() > self.earlier_attempts
    }

    fn is_between_rules(&self) -> bool {
        self.pending.as_ref().is_some_and(|rewrite| rewrite.rule.is_empty())
    }

    /// Each rewrite with what it did. An op can be listed more than once.
    pub fn rewrites(&self) -> impl ExactSizeIterator<Item = (&Rewrite, &[(Change, OpId)])> {
        self.rewrites.iter().enumerate().map(|(index, rewrite)| {
            let end = self.rewrites.get(index + 1).map_or(self.changes.len(), |next| next.first_change as usize);
            (rewrite, &self.changes[rewrite.first_change as usize..end])
        })
    }
}

impl Body {
    /// Starts to record changes to this body and those inside it.
    pub fn start_journal(&mut self, options: JournalOptions) {
        self.journal = Some(Box::new(Journal::new(self.id, options)));
        self.keeps_attempts = options.attempts;
        self.begin_rule(RuleKind::Step, "", self.root().id());
    }

    /// Stops recording, and gives the journals of the bodies in which a rule was tried, outermost first.
    pub fn take_journals(&mut self) -> Vec<Journal> {
        self.keeps_attempts = false;
        let own = self.journal.take().filter(|journal| !journal.rewrites.is_empty() || !journal.attempts.is_empty());
        let mut journals: Vec<_> = own.into_iter().map(|journal| *journal).collect();
        for inner in self.nested.iter_mut().filter_map(|nested| nested.body.as_mut()) {
            if inner.journal.is_some() {
                journals.extend(Arc::make_mut(inner).take_journals());
            }
        }
        journals
    }

    /// Credits the changes that follow to this rule. A rule that changes nothing leaves no trace.
    #[inline]
    pub fn begin_rule(&mut self, kind: RuleKind, rule: &'static str, root: OpId) {
        if let Some(journal) = &mut self.journal {
            if self.keeps_attempts {
                Reason::take();
            }
            let first_change = journal.changes.len() as u32;
            journal.pending = Some(Rewrite { kind, rule, root, is_taken_back: false, first_change });
        }
    }

    /// Ends the rule under way in this body and those inside it, so that it gets no credit for the changes that follow.
    pub fn end_rules(&mut self) {
        self.begin_rule(RuleKind::Step, "", self.root().id());
        if let Some(journal) = &mut self.journal {
            journal.earlier_attempts = journal.attempts.len();
        }
        for inner in self.nested.iter_mut().filter_map(|nested| nested.body.as_mut()) {
            if inner.journal.as_ref().is_some_and(|journal| !journal.is_between_rules()) || inner.holds_journals() {
                Arc::make_mut(inner).end_rules();
            }
        }
    }

    /// Moves the attempts since the last [`Body::end_rules`] to journals that hold nothing else, outermost first.
    pub fn take_recent_attempts(&mut self) -> Vec<Journal> {
        let mut journals = Vec::new();
        if let Some(journal) = self.journal.as_mut().filter(|journal| journal.has_recent_attempts()) {
            let attempts = journal.attempts.split_off(journal.earlier_attempts);
            journals.push(Journal { attempts, ..Journal::new(self.id, journal.options) });
        }
        for inner in self.nested.iter_mut().filter_map(|nested| nested.body.as_mut()) {
            if inner.journal.as_ref().is_some_and(|journal| journal.has_recent_attempts()) || inner.holds_journals() {
                journals.extend(Arc::make_mut(inner).take_recent_attempts());
            }
        }
        journals
    }

    fn holds_journals(&self) -> bool {
        self.nested_bodies().any(|(_, inner)| inner.journal.is_some())
    }

    /// What has been recorded so far.
    pub fn journal(&self) -> Option<&Journal> {
        self.journal.as_deref()
    }

    #[inline]
    pub fn keeps_journal(&self) -> bool {
        self.journal.is_some()
    }

    /// Whether its journal has the rules that did not apply.
    #[inline]
    pub fn keeps_attempts(&self) -> bool {
        self.keeps_attempts
    }

    /// Records that the rule which was last begun did not apply.
    #[inline]
    pub fn decline_rule(&mut self) {
        if self.keeps_attempts
            && let Some(Rewrite { kind, rule, root, .. }) = self.journal().and_then(|journal| journal.pending.clone())
        {
            self.note_declined(kind, rule, root);
        }
    }

    /// Like [`Body::decline_rule`], for a rule that may have made ops or tried other rules before it gave up.
    #[inline]
    pub fn note_declined(&mut self, kind: RuleKind, rule: &'static str, op: OpId) {
        if let Some(journal) = &mut self.journal {
            let is_own = |rewrite: &Rewrite| rewrite.root == op && rewrite.rule == rule;
            if !journal.pending.as_ref().is_some_and(is_own)
                && let Some(own) = journal.rewrites.iter_mut().rfind(|rewrite| is_own(rewrite))
            {
                own.is_taken_back = true;
            }
            if self.keeps_attempts {
                journal.attempts.push(Attempt { kind, rule, op, reason: Reason::take() });
            }
        }
    }

    /// The lookups that most rules open with give their own reasons. One that succeeds withdraws the last reason.
    #[inline]
    pub(crate) fn note_check(&self, holds: bool, reason: impl FnOnce() -> Reason) {
        if self.keeps_attempts {
            Reason::set((!holds).then(reason));
        }
    }

    /// Every primitive calls this before it changes anything.
    #[inline]
    pub(super) fn record(&mut self, change: Change, op: Option<OpId>) {
        if self.journal.is_some() {
            self.write_journal(change, op);
        }
        self.note_changed(op);
        self.memos.note_changed(op);
        self.census.take();
        self.revision += 1;
    }

    fn write_journal(&mut self, change: Change, op: Option<OpId>) {
        let Some(mut journal) = self.journal.take() else { return };
        if let Some(rewrite) = journal.pending.take() {
            if journal.options.snapshot_before == Some((self.id, journal.rewrites.len())) {
                journal.snapshot = Some(Arc::new(self.clone()));
            }
            journal.rewrites.push(rewrite);
        }
        journal.changes.extend(op.map(|op| (change, op)));
        self.journal = Some(journal);
    }
}
