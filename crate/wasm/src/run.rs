//! Running a pipeline on a module that JavaScript owns.

use std::sync::Arc;

use js_sys::Array;
use passlab::ir::OpRef;
use passlab::pass::{PassDisplayMode, PassManager, Recording, TimingDisplayMode, Trace};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, from_js, list, pair, to_js};
use crate::callback::{Host, ScriptedInstrumentation, between_passes, hosted};
use crate::inspect::RecordedRun;
use crate::module::Module;
use crate::pipeline::Pipeline;
use crate::port::Port;
use crate::printing::ir_printing;
use crate::registry::Registry;
use crate::steps::Steps;
use crate::trace::TraceData;

/// What `PassManager.prepare` in web/lib/pass/manager.ts sends.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    verify: bool,
    threading: bool,
    remark_departures: bool,
    timing: Option<String>,
    per_function: bool,
    statistics: Option<String>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    ir_printing: JsValue,
    instrumentations: Vec<Vec<String>>,
    callbacks_between_passes: u32,
}

/// A pass manager as it is when a run starts. Callbacks may go on to change what it was made from.
#[wasm_bindgen]
pub struct Plan {
    manager: PassManager,
    verifies: bool,
    times_each_function: bool,
}

#[wasm_bindgen]
impl Plan {
    #[wasm_bindgen(constructor)]
    pub fn new(pipeline: &Pipeline, registry: &Registry, module: &Module, settings: JsValue) -> Answer<Plan> {
        let settings: Settings = from_js(settings)?;
        let mut manager = PassManager::with_pipeline(pipeline.copy(), registry.for_module(module));
        manager.enable_verifier(settings.verify).enable_threading(settings.threading);
        manager.remark_departures(settings.remark_departures);
        if let Some(mode) = settings.timing {
            manager.enable_timing(if mode == "list" { TimingDisplayMode::List } else { TimingDisplayMode::Tree });
        }
        if let Some(mode) = settings.statistics {
            manager.enable_statistics(if mode == "list" { PassDisplayMode::List } else { PassDisplayMode::Pipeline });
        }
        if !settings.ir_printing.is_undefined() {
            manager.enable_ir_printing(ir_printing(settings.ir_printing)?);
        }
        for (callback, hooks) in (0..).zip(settings.instrumentations) {
            manager.add_instrumentation(Arc::new(ScriptedInstrumentation { callback, hooks }));
        }
        for callback in 0..settings.callbacks_between_passes {
            manager.between_passes(move |previous, module, next| between_passes(callback, previous, module, next));
        }
        Ok(Self { manager, verifies: settings.verify, times_each_function: settings.per_function })
    }

    /// Returns the trace, the files that the run wrote, and who is to blame if it failed.
    pub fn run(mut self, module: &mut Module, op: f64, host: Host) -> Answer<Array> {
        let op = Port::new(&mut module.ir, &module.setting).op(op)?.reference();
        self.manager.record(Recording { op_counts: true, ..Recording::default() });
        let (trace, steps, blame) = self.execute(module, op, host)?;
        let data = TraceData::new(&trace, &steps, trace.targets(), self.times_each_function);
        Ok(Array::of3(&to_js(&data), &files(&trace), &blame.into()))
    }

    /// Runs on the whole module, and keeps the IR of every step.
    pub fn record(mut self, module: &mut Module, host: Host) -> Answer<RecordedRun> {
        let input = module.ir.clone();
        let plain = self.manager.clone();
        self.manager.record(Recording { journals: true, ..Recording::SNAPSHOTS });
        let (trace, steps, _) = self.execute(module, input.op().reference(), host)?;
        let mut recorded = RecordedRun::new(plain, input, module, trace, steps);
        recorded.times_each_function = self.times_each_function;
        Ok(recorded)
    }
}

impl Plan {
    fn execute(&self, module: &mut Module, op: OpRef, host: Host) -> Answer<(Trace, Steps, Option<String>)> {
        if self.verifies {
            module.ensure_valid()?;
        }
        let count = |module: &Module| module.ir.body.find_op(op).map_or(0, |op| op.walk_deep().count());
        let ops_before = count(module);
        let result = hosted(host, &module.setting, || self.manager.run_on(&mut module.ir, op));
        module.is_known_valid = self.verifies && result.is_ok();
        let blame = result.as_ref().err().and_then(|error| error.to_string().lines().next().map(str::to_owned));
        let trace = result.unwrap_or_else(|error| error.into_trace());
        let steps = Steps::new(self.manager.pipeline(), &trace, (ops_before, count(module)));
        Ok((trace, steps, blame))
    }
}

pub fn files(trace: &Trace) -> JsValue {
    list(trace.files().map(|(path, text)| pair(path, text)))
}
