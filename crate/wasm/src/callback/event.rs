//! All that Rust calls in JavaScript. A callback is known by a number, or is a function that came with a command.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

use crate::module::Module;
use crate::wire::{Data, Nothing, OpHandle, Pair, events};

events! {
    pass(callback: u32, op: OpHandle, options: Vec<Pair<String, Ts<OptionValue>>>) -> Data<PassReport>;
    /// Returns the texts of the options that are worth trying.
    schedules(callback: u32, op: OpHandle) -> Vec<String>;
    /// Returns whether the hook signalled a failure.
    hook(callback: u32, call: Ts<HookCall>, op: OpHandle) -> bool;
    between(callback: u32, previous: Option<Ts<ScheduledPass>>, module: Module, next: Option<Ts<ScheduledPass>>) -> Nothing;
    /// Returns why the pattern does not apply, if it says so.
    apply(rewrite: JsValue, op: OpHandle) -> Option<String>;
    construct(construct: JsValue) -> Nothing;
}

/// A pipeline is its text, and an enum its word.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum OptionValue {
    Number(f64),
    Bool(bool),
    Text(String),
    List(#[tsify(type = "(number | boolean | string)[]")] Vec<OptionValue>),
}

/// What a pass reported. JavaScript collects it, so that a pattern can report too.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PassReport {
    pub failed: bool,
    pub preserves_all: bool,
    pub preserved: Vec<String>,
    pub counts: Vec<(String, usize)>,
    pub log: String,
}

/// A pass, or an adaptor: the step that runs nested pipelines on the ops inside another.
#[derive(Serialize, Tsify)]
pub struct ScheduledPass {
    /// The name in reports.
    pub name: String,
    /// The name in a pipeline. An adaptor has none.
    #[tsify(optional)]
    pub argument: Option<String>,
    /// In pipeline syntax.
    pub spec: String,
    /// An adaptor's pipelines, after merging.
    #[tsify(optional)]
    pub pipelines: Option<Vec<String>>,
}

/// What started a pipeline.
#[derive(Serialize, Tsify)]
pub struct PipelineParent {
    /// Counted from 0.
    pub thread: usize,
    /// The outermost pipeline has none.
    #[tsify(optional)]
    pub pass: Option<ScheduledPass>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "about", rename_all = "camelCase")]
pub enum HookCall {
    Pipeline {
        #[tsify(type = "\"beforePipeline\" | \"afterPipeline\"")]
        hook: &'static str,
        anchor: Option<String>,
        parent: PipelineParent,
    },
    Pass {
        #[tsify(type = "\"beforePass\" | \"afterPass\" | \"afterPassFailed\"")]
        hook: &'static str,
        pass: ScheduledPass,
    },
    Analysis {
        #[tsify(type = "\"beforeAnalysis\" | \"afterAnalysis\"")]
        hook: &'static str,
        name: String,
    },
}
