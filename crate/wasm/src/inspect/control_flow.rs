//! The control-flow graph of a target.

use passlab::ir::{Attr, Block, Op, Region};
use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use super::moment::Moment;
use crate::boundary::{Answer, typed};
use crate::callback::Host;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ControlFlowBlock {
    label: String,
    /// The names of its ops.
    ops: Vec<&'static str>,
    /// Indices into `ControlFlowGraph.blocks`.
    successors: Vec<usize>,
    /// When each successor is taken, such as `true` or a case's value. Empty where that is not known.
    edge_labels: Vec<String>,
}

/// The blocks of a target's first region; the entry comes first.
#[derive(Serialize, Tsify)]
pub struct ControlFlowGraph {
    blocks: Vec<ControlFlowBlock>,
}

#[wasm_bindgen]
impl RecordedRun {
    #[wasm_bindgen(js_name = controlFlow)]
    pub fn control_flow(&self, moment: Ts<Moment>, target: usize, host: Host) -> Answer<Ts<ControlFlowGraph>> {
        let module = self.module_at(&Moment::read(moment)?, Some(target), &host)?;
        let region = self.shown(&module, Some(target))?.and_then(|op| op.regions().next());
        let blocks = region.into_iter().flat_map(Region::blocks);
        let numbers: FxHashMap<_, _> = blocks.clone().map(Block::id).zip(0..).collect();
        let graph = blocks.enumerate().map(|(number, block)| ControlFlowBlock {
            label: format!("^bb{number}"),
            ops: block.ops().map(Op::name).collect(),
            successors: block.successors().filter_map(|successor| numbers.get(&successor.id()).copied()).collect(),
            edge_labels: block.last_op().filter(|op| op.def().is_registered()).map(edge_labels).unwrap_or_default(),
        });
        Ok(typed(&ControlFlowGraph { blocks: graph.collect() }))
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
