//! Running a pipeline on a module that JavaScript owns.

use std::sync::Arc;

use passlab::ir::OpRef;
use passlab::pass::{Earlier, PassDisplayMode, PassManager, Recording, RunError, TimingDisplayMode, Trace};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, checked, typed};
use crate::callback::{Host, ScriptedInstrumentation, between_passes, hosted};
use crate::inspect::RecordedRun;
use crate::module::Module;
use crate::pipeline::Pipeline;
use crate::port::Port;
use crate::printing::IrPrintingOptions;
use crate::registry::Registry;
use crate::steps::Steps;
use crate::trace::{PackedTrace, TraceData};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunSettings {
    verify: bool,
    threading: bool,
    remark_departures: bool,
    timing: Option<TimingMode>,
    per_function: bool,
    statistics: Option<StatisticsMode>,
    ir_printing: Option<IrPrintingOptions>,
    /// The hooks that each has.
    instrumentations: Vec<Vec<String>>,
    callbacks_between_passes: u32,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum TimingMode {
    Tree,
    List,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StatisticsMode {
    Pipeline,
    List,
}

#[derive(Serialize, Tsify)]
pub struct RunResult {
    trace: PackedTrace,
    files: Vec<DumpFile>,
    /// Who is to blame if the run failed.
    blame: Option<String>,
}

/// The path and the text of a file of the dump tree.
#[derive(Serialize, Tsify)]
pub struct DumpFile(String, String);

/// A pass manager as it is when a run starts. Callbacks may go on to change what it was made from.
#[wasm_bindgen]
pub struct Plan {
    pub(crate) manager: PassManager,
    verifies: bool,
    times_each_function: bool,
}

#[wasm_bindgen]
impl Plan {
    #[wasm_bindgen(constructor)]
    pub fn new(pipeline: &Pipeline, registry: &Registry, module: &Module, settings: Ts<RunSettings>) -> Answer<Plan> {
        let settings = checked(settings)?;
        let mut manager = PassManager::with_pipeline(pipeline.copy(), registry.for_module(module));
        manager.enable_verifier(settings.verify).enable_threading(settings.threading);
        manager.remark_departures(settings.remark_departures);
        if let Some(mode) = settings.timing {
            manager.enable_timing(match mode {
                TimingMode::Tree => TimingDisplayMode::Tree,
                TimingMode::List => TimingDisplayMode::List,
            });
        }
        if let Some(mode) = settings.statistics {
            manager.enable_statistics(match mode {
                StatisticsMode::Pipeline => PassDisplayMode::Pipeline,
                StatisticsMode::List => PassDisplayMode::List,
            });
        }
        if let Some(options) = settings.ir_printing {
            manager.enable_ir_printing(options.into());
        }
        #[cfg(feature = "full")]
        if manager.context().needs_calling_thread() {
            manager.add_instrumentation(Arc::new(crate::callback::hooks::FailureReport));
        }
        for (callback, hooks) in (0..).zip(settings.instrumentations) {
            manager.add_instrumentation(Arc::new(ScriptedInstrumentation { callback, hooks }));
        }
        for callback in 0..settings.callbacks_between_passes {
            manager.between_passes(move |previous, module, next| between_passes(callback, previous, module, next));
        }
        Ok(Self { manager, verifies: settings.verify, times_each_function: settings.per_function })
    }

    pub fn run(mut self, module: &mut Module, op: f64, host: Host) -> Answer<Ts<RunResult>> {
        let op = Port::new(&mut module.ir, &module.setting).op(op)?.reference();
        self.manager.record(Recording { op_counts: true, ..Recording::default() });
        let (trace, steps, blame) = self.execute(module, op, None, host)?;
        let data = TraceData::new(&trace, &steps, trace.targets(), self.times_each_function);
        Ok(typed(&RunResult { trace: PackedTrace::new(data), files: files(&trace), blame }))
    }

    /// Runs on the whole module, and keeps the IR of every step. It takes what it can from `earlier`.
    pub fn record(
        mut self,
        module: &mut Module,
        earlier: Option<RecordedRun>,
        attempts: bool,
        host: Host,
    ) -> Answer<RecordedRun> {
        let earlier = earlier.map(RecordedRun::into_earlier);
        let input = module.ir.clone();
        let plain = self.manager.clone();
        self.manager.record(Recording { journals: true, attempts, ..Recording::SNAPSHOTS });
        let (trace, steps, _) = self.execute(module, input.op().reference(), earlier, host)?;
        let mut recorded = RecordedRun::new(plain, input, module, trace, steps);
        recorded.times_each_function = self.times_each_function;
        Ok(recorded)
    }
}

impl Plan {
    fn execute(
        &self,
        module: &mut Module,
        op: OpRef,
        earlier: Option<Earlier>,
        host: Host,
    ) -> Answer<(Trace, Steps, Option<String>)> {
        if self.verifies {
            module.ensure_valid()?;
        }
        let count = |module: &Module| module.ir.body.find_op(op).map_or(0, |op| op.count_ops());
        let ops_before = count(module);
        let result = self.run_keeping_bodies(module, op, earlier, host);
        module.is_known_valid = self.verifies && result.is_ok();
        let blame = result.as_ref().err().and_then(|error| error.to_string().lines().next().map(str::to_owned));
        let trace = result.unwrap_or_else(|error| error.into_trace());
        let steps = Steps::new(self.manager.pipeline(), &trace, (ops_before, count(module)));
        Ok((trace, steps, blame))
    }

    /// If a dialect's pattern leaves IR that no fold may see, its body is emptied. The module then goes back to its start.
    fn run_keeping_bodies(
        &self,
        module: &mut Module,
        op: OpRef,
        earlier: Option<Earlier>,
        host: Host,
    ) -> Result<Trace, RunError> {
        #[cfg(feature = "full")]
        let input = self.manager.context().needs_calling_thread().then(|| module.ir.clone());
        let result = hosted(host, &module.setting, || match earlier {
            Some(earlier) => self.manager.run_after(&mut module.ir, earlier),
            None => self.manager.run_on(&mut module.ir, op),
        });
        #[cfg(feature = "full")]
        if let Some(input) = input.filter(|_| crate::callback::hooks::take_has_emptied_body() && result.is_err()) {
            module.ir = input;
        }
        result
    }
}

pub fn files(trace: &Trace) -> Vec<DumpFile> {
    trace.files().map(|(path, text)| DumpFile(path.into(), text.into())).collect()
}
