//! Where an op came from, and which passes and rules touched it.

use std::collections::BTreeMap;

use passlab::ir::{Body, Change, Op, OpRef};
use passlab::pass::{Execution, Snapshots};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::rewrites::stretches;
use super::{RecordedRun, known_op};
use crate::boundary::{Answer, TextRange, refusal, typed};
use crate::diagnostics::Locator;

/// Where an op came from, and what became of it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpHistory {
    op_name: &'static str,
    /// The place in the input that its location names.
    #[tsify(optional)]
    source: Option<TextRange>,
    events: Vec<OpEvent>,
    /// Why the pass that made it had to, if the pass tells.
    #[tsify(optional)]
    cause: Option<OpCause>,
}

#[derive(Serialize, Tsify)]
pub struct OpCause {
    summary: &'static str,
    witnesses: Vec<OpWitness>,
}

/// An op, from before the pass, that has a part in a cause.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpWitness {
    /// One word, such as `definition`, `write` or `read`.
    role: &'static str,
    op: f64,
    op_name: &'static str,
    /// What it does, as the rest of a sentence that starts with its name.
    text: String,
    #[tsify(optional)]
    source: Option<TextRange>,
}

#[derive(Serialize, PartialEq, Tsify)]
pub struct OpEvent {
    kind: OpEventKind,
    step: usize,
    /// The pattern or fold that did it, where the pass works by rewrites.
    #[tsify(optional)]
    rewrite: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum OpEventKind {
    Created,
    Changed,
    Moved,
    Erased,
}

/// Weightiest first.
const CHANGES: [(Change, OpEventKind); 4] = [
    (Change::Erased, OpEventKind::Erased),
    (Change::Created, OpEventKind::Created),
    (Change::Moved, OpEventKind::Moved),
    (Change::Changed, OpEventKind::Changed),
];

#[wasm_bindgen]
impl RecordedRun {
    pub fn history(&self, id: f64) -> Answer<Ts<OpHistory>> {
        let unknown = || refusal(format_args!("there is no op {id}"));
        let reference = self.op_with_id(id).ok_or_else(unknown)?;
        let afters = self.trace.executions().iter().filter_map(|execution| Some(&execution.snapshots.as_ref()?.after));
        let mut versions = std::iter::once(&self.input.body).chain(afters).chain([&self.output.body]);
        let op =
            versions.find_map(|root| known_op(root.find_body(reference.body)?, reference.op)).ok_or_else(unknown)?;

        let locator = Locator::new(&self.input.source);
        let place = |op: Op<'_>| {
            let span = Some(op.span()).filter(|span| !span.is_empty());
            span.map(|span| locator.range(span.range())).or_else(|| locator.word_at(op.location()))
        };
        // An op that nobody wrote, as in the body of a named linalg op, stems from the op around it.
        let around = op.ancestors().skip(1).take_while(|outer| outer.parent_op().is_some());
        let source = std::iter::once(op).chain(around).find_map(place);
        let executions: Vec<_> = self.steps.executions(&self.trace).collect();
        let families = executions.chunk_by(|_, (_, next)| self.trace[next.node].dynamic);
        let mut events: Vec<_> = families.flat_map(|family| events(family, reference)).collect();
        events.dedup();
        let cause = self.cause_of(reference, &place);
        Ok(typed(&OpHistory { op_name: op.name(), source, events, cause }))
    }
}

impl RecordedRun {
    /// The account that the pass which made the op gave of it.
    fn cause_of(&self, op: OpRef, place: &dyn Fn(Op<'_>) -> Option<TextRange>) -> Option<OpCause> {
        self.trace.executions().iter().find_map(|execution| {
            let journal = execution.journals.iter().find(|journal| journal.body == op.body)?;
            let explanation = journal.explanations.iter().find(|explanation| explanation.op == op.op)?;
            let body = execution.snapshots.as_ref()?.after.find_body(op.body)?;
            let witnesses = explanation.witnesses.iter().filter_map(|witness| {
                let found = known_op(body, witness.op)?;
                let op = self.id_of(OpRef { body: op.body, op: witness.op });
                Some(OpWitness {
                    role: witness.role,
                    op,
                    op_name: found.name(),
                    text: witness.text.clone(),
                    source: place(found),
                })
            });
            Some(OpCause { summary: explanation.summary, witnesses: witnesses.collect() })
        })
    }
}

/// `family` is an execution of a written pass and then those that it ran itself, each with its step. They share one
/// journal, and a rewrite goes to the innermost that was running.
fn events(family: &[(usize, &Execution)], op: OpRef) -> Vec<OpEvent> {
    let mut by_rewrite = BTreeMap::new();
    for &(step, execution) in family {
        for stretch in stretches(execution).into_iter().filter(|stretch| stretch.journal.body == op.body) {
            for (number, (rewrite, changes)) in stretch.journal.rewrites().enumerate().skip(stretch.first) {
                let made = CHANGES.iter().find(|&&(change, _)| changes.contains(&(change, op.op)));
                let rewrite = Some(rewrite.rule).filter(|rule| !rule.is_empty());
                by_rewrite.extend(made.map(|&(_, kind)| (number, OpEvent { kind, step, rewrite })));
            }
        }
    }
    let mut events: Vec<_> = by_rewrite.into_values().collect();
    let (step, execution) = family[0];
    // A whole function comes or goes with no entry for the ops inside it.
    if let Some(Snapshots { before, after }) = &execution.snapshots {
        let find = |root| Body::find_op(root, op).map(Op::id);
        let lacks = |events: &[OpEvent], kind| events.iter().all(|event| event.kind != kind);
        match (find(before), find(after)) {
            (None, Some(_)) if lacks(&events, OpEventKind::Created) => {
                events.insert(0, OpEvent { kind: OpEventKind::Created, step, rewrite: None })
            }
            (Some(_), None) if lacks(&events, OpEventKind::Erased) => {
                events.push(OpEvent { kind: OpEventKind::Erased, step, rewrite: None })
            }
            _ => {}
        }
    }
    events
}
