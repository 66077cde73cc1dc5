//! What the handles of a transform script stand for at one of its steps.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use crate::boundary::{TextRange, each_typed};
use crate::diagnostics::Locator;

/// A value of a transform script.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScriptHandle {
    /// Its name, where the script defines it.
    source: TextRange,
    /// Its payload ops, or those that define its payload values. For a consumed handle, the ops that it had.
    ops: Vec<f64>,
    parameters: Vec<String>,
    /// The op after which it may no longer be used.
    #[tsify(optional)]
    consumer: Option<HandleConsumer>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HandleConsumer {
    op_name: &'static str,
    source: TextRange,
}

#[wasm_bindgen]
impl RecordedRun {
    /// Those that are in scope after a step. Only an op of a script has any.
    pub fn handles(&self, step: usize) -> Vec<Ts<ScriptHandle>> {
        let execution = self.steps.executions(&self.trace).find(|&(own, _)| own == step);
        let Some(part) = execution.and_then(|(_, execution)| execution.part.as_ref()) else { return Vec::new() };
        let locator = Locator::new(&self.input.source);
        let handles = part.handles.iter().map(|handle| ScriptHandle {
            source: locator.range(handle.name.range()),
            ops: handle.ops.iter().map(|&op| self.id_of(op)).collect(),
            parameters: handle.parameters.clone(),
            consumer: handle
                .consumer
                .map(|(op_name, span)| HandleConsumer { op_name, source: locator.range(span.range()) }),
        });
        each_typed(&handles.collect::<Vec<_>>())
    }
}
