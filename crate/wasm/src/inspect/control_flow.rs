//! The control-flow graph of a target.

use passlab::ir::{Attr, Block, Op, Region};
use rustc_hash::FxHashMap;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use crate::boundary::{Answer, to_js};
use crate::callback::Host;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GraphBlock {
    label: String,
    ops: Vec<&'static str>,
    successors: Vec<usize>,
    edge_labels: Vec<String>,
}

#[wasm_bindgen]
impl RecordedRun {
    /// Returns the blocks of the target's first region.
    #[wasm_bindgen(js_name = controlFlow)]
    pub fn control_flow(&self, moment: JsValue, target: usize, host: Host) -> Answer {
        let module = self.module_at(moment, Some(target), &host)?;
        let region = self.shown(&module, Some(target))?.and_then(|op| op.regions().next());
        let blocks = region.into_iter().flat_map(Region::blocks);
        let numbers: FxHashMap<_, _> = blocks.clone().map(Block::id).zip(0..).collect();
        let graph = blocks.enumerate().map(|(number, block)| GraphBlock {
            label: format!("^bb{number}"),
            ops: block.ops().map(Op::name).collect(),
            successors: block.successors().filter_map(|successor| numbers.get(&successor.id()).copied()).collect(),
            edge_labels: block.last_op().filter(|op| op.def().is_registered()).map(edge_labels).unwrap_or_default(),
        });
        Ok(to_js(&graph.collect::<Vec<_>>()))
    }
}

/// When a terminator takes each of its successors, for the conditional branches and switches of any known dialect.
fn edge_labels(terminator: Op<'_>) -> Vec<String> {
    let successors = terminator.successors().len();
    if terminator.name().ends_with(".cond_br") && successors == 2 {
        return vec!["true".into(), "false".into()];
    }
    let values = terminator.attr("case_values").and_then(Attr::as_dense);
    let Some(values) = values.filter(|values| values.count() + 1 == successors as u64) else { return Vec::new() };
    let cases = (0..successors - 1).map(|index| values.int(index).display_signed().to_string());
    std::iter::once("default".into()).chain(cases).collect()
}
