//! Where an op came from, and which passes and rules touched it.

use passlab::ir::{Body, Change, Op, OpRef};
use passlab::pass::{Execution, Snapshots};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{RecordedRun, known_op};
use crate::boundary::{Answer, TextRange, refusal, to_js};
use crate::diagnostics::Locator;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct History {
    op_name: &'static str,
    source: Option<TextRange>,
    events: Vec<Event>,
}

#[derive(Serialize, PartialEq)]
struct Event {
    kind: &'static str,
    step: usize,
    rewrite: Option<&'static str>,
}

/// Weightiest first.
const CHANGES: [(Change, &str); 4] =
    [(Change::Erased, "erased"), (Change::Created, "created"), (Change::Moved, "moved"), (Change::Changed, "changed")];

#[wasm_bindgen]
impl RecordedRun {
    pub fn history(&self, id: f64) -> Answer {
        let unknown = || refusal(format_args!("there is no op {id}"));
        let reference = self.op_with_id(id).ok_or_else(unknown)?;
        let afters = self.trace.executions().iter().filter_map(|execution| Some(&execution.snapshots.as_ref()?.after));
        let mut versions = std::iter::once(&self.input.body).chain(afters).chain([&self.output.body]);
        let op =
            versions.find_map(|root| known_op(root.find_body(reference.body)?, reference.op)).ok_or_else(unknown)?;

        let locator = Locator::new(&self.input.source);
        let span = Some(op.span()).filter(|span| !span.is_empty());
        let source = span.map(|span| locator.range(span.range())).or_else(|| locator.word_at(op.location()));
        let mut events: Vec<_> =
            self.written_executions().flat_map(|(step, run)| events(step, run, reference)).collect();
        events.dedup();
        Ok(to_js(&History { op_name: op.name(), source, events }))
    }
}

fn events(step: usize, execution: &Execution, op: OpRef) -> Vec<Event> {
    let mut events = Vec::new();
    for journal in execution.journals.iter().filter(|journal| journal.body == op.body) {
        for (rewrite, changes) in journal.rewrites() {
            let made = CHANGES.iter().find(|&&(change, _)| changes.contains(&(change, op.op)));
            let rewrite = Some(rewrite.rule).filter(|rule| !rule.is_empty());
            events.extend(made.map(|&(_, kind)| Event { kind, step, rewrite }));
        }
    }
    // A whole function comes or goes with no entry for the ops inside it.
    if let Some(Snapshots { before, after }) = &execution.snapshots {
        let find = |root| Body::find_op(root, op).map(Op::id);
        let lacks = |events: &[Event], kind| events.iter().all(|event| event.kind != kind);
        match (find(before), find(after)) {
            (None, Some(_)) if lacks(&events, "created") => {
                events.insert(0, Event { kind: "created", step, rewrite: None })
            }
            (Some(_), None) if lacks(&events, "erased") => events.push(Event { kind: "erased", step, rewrite: None }),
            _ => {}
        }
    }
    events
}
