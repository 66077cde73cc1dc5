//! The control-flow graph of a target.

use passlab::ir::{Block, Op, Region};
use rustc_hash::FxHashMap;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use crate::boundary::{Answer, to_js};
use crate::callback::Host;

#[derive(Serialize)]
struct GraphBlock {
    label: String,
    ops: Vec<&'static str>,
    successors: Vec<usize>,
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
        });
        Ok(to_js(&graph.collect::<Vec<_>>()))
    }
}
