//! The folds and patterns that were tried on an op, and why each did not apply.

use std::cell::LazyCell;

use indexmap::IndexMap;
use passlab::ir::{Body, OpRef, Reason, RuleKind, ValueId};
use passlab::pass::Execution;
use passlab::syntax::{self, Printer, has_custom_form};
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::rewrites::stretches;
use super::{RecordedRun, bodies_in};
use crate::boundary::{Answer, each_typed, refusal};
use crate::text::{PrintOptions, print_options};

/// A fold or a pattern that a pass tried on an op, once or several times.
#[derive(Serialize, Tsify)]
pub struct Attempt {
    step: usize,
    kind: AttemptKind,
    name: &'static str,
    /// Whether it applied at any of those times.
    applied: bool,
    /// Why it did not apply the last time, where the rule says so.
    #[tsify(optional)]
    reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum AttemptKind {
    Pattern,
    Fold,
}

/// A rule's kind and name.
type Rule = (AttemptKind, &'static str);

enum Verdict {
    Applied,
    Declined(Option<Reason>),
}

type Verdicts = IndexMap<Rule, Verdict, FxBuildHasher>;

#[wasm_bindgen]
impl RecordedRun {
    pub fn attempts(&self, id: f64, options: Ts<PrintOptions>) -> Answer<Vec<Ts<Attempt>>> {
        let op = self.op_with_id(id).ok_or_else(|| refusal(format_args!("there is no op {id}")))?;
        let options = print_options(options)?;
        let aliases = self.aliases_of(op);
        let executions: Vec<_> = self.steps.executions(&self.trace).collect();
        let mut attempts = Vec::new();
        for family in executions.chunk_by(|_, (_, next)| self.trace[next.node].dynamic) {
            // A pass's journal also has the rewrites of the passes that it ran, so those claim theirs first.
            let mut claimed = FxHashSet::default();
            let start = attempts.len();
            for &(step, execution) in family.iter().rev() {
                let verdicts = verdicts(execution, &aliases, &mut claimed);
                let own = self.describe(step, execution, op, verdicts, &options);
                attempts.extend(own.into_iter().rev());
            }
            attempts[start..].reverse();
        }
        Ok(each_typed(&attempts))
    }
}

impl RecordedRun {
    /// A journal names an isolated op by its stub in the body around it.
    fn aliases_of(&self, op: OpRef) -> Vec<OpRef> {
        let mut aliases = vec![op];
        for outer in [&self.input.body, &self.output.body].into_iter().flat_map(bodies_in) {
            let stubs = outer.nested_bodies().filter(|(_, inner)| inner.root().reference() == op);
            aliases.extend(stubs.map(|(stub, _)| OpRef { body: outer.id(), op: stub }));
        }
        aliases
    }

    /// Values go by their names after the step, or if they are gone by then, by those before it.
    fn describe(
        &self,
        step: usize,
        execution: &Execution,
        op: OpRef,
        verdicts: Verdicts,
        options: &syntax::PrintOptions,
    ) -> Vec<Attempt> {
        let namer = |version: Option<&Body>| {
            let body = version?.find_body(op.body)?.clone();
            let generic = options.generic || !has_custom_form(body.root());
            let options = syntax::PrintOptions { generic, ..options.clone() };
            let names = Printer::for_module(&self.input, &options).value_names(body.root());
            Some(move |value: ValueId| (value.index() < body.value_capacity()).then(|| names(body.value(value)))?)
        };
        let snapshots = execution.snapshots.as_ref();
        let after = LazyCell::new(|| namer(snapshots.map(|snapshots| &*snapshots.after)));
        let before = LazyCell::new(|| namer(snapshots.map(|snapshots| &*snapshots.before)));
        let name_of = |value| {
            let name = after.as_ref().and_then(|names| names(value));
            name.or_else(|| before.as_ref()?(value)).unwrap_or_else(|| "a value that it reads".into())
        };
        let attempt = |((kind, name), verdict)| match verdict {
            Verdict::Applied => Attempt { step, kind, name, applied: true, reason: None },
            Verdict::Declined(reason) => {
                Attempt { step, kind, name, applied: false, reason: reason.map(|reason| reason.describe(name_of)) }
            }
        };
        verdicts.into_iter().map(attempt).collect()
    }
}

/// What came of each rule in one execution, in the order of their first tries. `claimed` has the rewrites that other
/// executions made.
fn verdicts(execution: &Execution, aliases: &[OpRef], claimed: &mut FxHashSet<(OpRef, usize)>) -> Verdicts {
    let mut verdicts = Verdicts::default();
    for journal in execution.journals.iter().filter(|journal| aliases.iter().any(|op| op.body == journal.body)) {
        let tried =
            journal.attempts().iter().filter(|tried| aliases.contains(&OpRef { body: journal.body, op: tried.op }));
        verdicts.extend(
            tried.filter_map(|tried| Some(((attempt_kind(tried.kind)?, tried.rule), Verdict::Declined(tried.reason)))),
        );
    }
    for stretch in stretches(execution).into_iter().filter(|it| aliases.iter().any(|op| op.body == it.journal.body)) {
        for (number, (rewrite, _)) in stretch.journal.rewrites().enumerate().skip(stretch.first) {
            let root = OpRef { body: stretch.journal.body, op: rewrite.root };
            if let Some(kind) = attempt_kind(rewrite.kind)
                && aliases.contains(&root)
                && !rewrite.is_taken_back
                && claimed.insert((root, number))
            {
                verdicts.insert((kind, rewrite.rule), Verdict::Applied);
            }
        }
    }
    verdicts
}

fn attempt_kind(kind: RuleKind) -> Option<AttemptKind> {
    match kind {
        RuleKind::Fold => Some(AttemptKind::Fold),
        RuleKind::Pattern => Some(AttemptKind::Pattern),
        RuleKind::Step => None,
    }
}
