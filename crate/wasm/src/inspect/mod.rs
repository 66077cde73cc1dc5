//! The questions that a finished run answers: the IR at any moment, and what changed it.

mod attempts;
mod control_flow;
mod diff;
mod excerpt;
mod handles;
mod history;
mod listing;
mod llvm_ir;
mod moment;
mod nesting;
mod rewrites;
#[cfg(feature = "full")]
mod running;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use passlab::ir::{self, Body, BodyId, Op, OpId, OpRef};
use passlab::pass::{Earlier, Execution, PassManager, Target, Trace};
use passlab::syntax::Reading;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, checked, each_typed, refusal, typed};
use crate::callback::{Host, hosted};
use crate::module::Module;
use crate::port::{Setting, join, split};
use crate::printing::IrPrintingOptions;
use crate::run::{DumpFile, files};
use crate::steps::Steps;
use crate::trace::{PackedTrace, TraceData};

#[wasm_bindgen]
pub struct RecordedRun {
    /// It records nothing.
    manager: PassManager,
    input: ir::Module,
    /// How the input was read, if the next run may build on that.
    reading: Option<Reading>,
    output: ir::Module,
    /// Whether it succeeded with the verifier on.
    is_verified: bool,
    setting: Rc<Setting>,
    trace: Trace,
    steps: Steps,
    pub(crate) times_each_function: bool,
    /// The trace's, and then the functions that no pass ran on by themselves, which can be shown all the same.
    targets: Vec<Target>,
    /// In the order of their first appearance, so that an op has the same id whenever the run is repeated.
    bodies: OnceCell<IndexSet<BodyId, FxBuildHasher>>,
}

#[wasm_bindgen]
impl RecordedRun {
    pub fn trace(&self) -> Ts<PackedTrace> {
        let mut data = TraceData::new(&self.trace, &self.steps, &self.targets, self.times_each_function);
        self.describe_nesting(&mut data);
        typed(&PackedTrace::new(data))
    }

    /// Like [`Module::read`], for an edited version of this run's text.
    #[wasm_bindgen(js_name = readEdited)]
    pub fn read_edited(&self, text: String) -> Answer<Module> {
        let source = ir::Source::new(&self.input.source.name(), text);
        Module::read_after(self.setting.context.clone(), source, self.reading.as_ref())
    }

    /// Repeats the run with IR printing, and returns the files.
    #[wasm_bindgen(js_name = dumpTree)]
    pub fn dump_tree(&self, options: Ts<IrPrintingOptions>, host: Host) -> Answer<Vec<Ts<DumpFile>>> {
        let mut manager = self.manager.clone();
        manager.enable_ir_printing(checked(options)?.into());
        let result = hosted(host, &self.setting, || manager.run(&mut self.input.clone()));
        Ok(each_typed(&files(&result.unwrap_or_else(|error| error.into_trace()))))
    }
}

impl RecordedRun {
    pub(crate) fn new(
        manager: PassManager,
        input: ir::Module,
        output: &mut Module,
        trace: Trace,
        steps: Steps,
    ) -> Self {
        let (reading, is_verified) = (output.reading.take(), output.is_known_valid);
        let (output, setting) = (output.ir.clone(), output.setting.clone());
        let mut targets = trace.targets().to_vec();
        let mut known: FxHashSet<_> = targets.iter().map(|target| target.op).collect();
        let roots = [&input.body, &output.body].into_iter().flat_map(bodies_in).map(|body| body.root());
        targets.extend(roots.filter(|op| op.symbol_name().is_some() && known.insert(op.reference())).map(Target::of));
        Self {
            manager,
            input,
            reading,
            output,
            is_verified,
            setting,
            trace,
            steps,
            times_each_function: false,
            targets,
            bodies: OnceCell::new(),
        }
    }

    pub(crate) fn into_earlier(self) -> Earlier {
        Earlier { input: self.input, trace: self.trace }
    }

    /// The executions of the passes that were written in the pipeline, each with its step.
    fn written_executions(&self) -> impl Iterator<Item = (usize, &Execution)> {
        self.steps.executions(&self.trace).filter(|(_, execution)| !self.trace[execution.node].dynamic)
    }

    fn bodies(&self) -> &IndexSet<BodyId, FxBuildHasher> {
        self.bodies.get_or_init(|| {
            let snapshots = self.trace.executions().iter().filter_map(|execution| execution.snapshots.as_ref());
            let versions = snapshots.flat_map(|snapshots| [&snapshots.before, &snapshots.after]);
            let roots = std::iter::once(&self.input.body).chain(versions).chain([&self.output.body]);
            roots.flat_map(bodies_in).map(|body| body.id()).collect()
        })
    }

    /// An op of a body that lived only within one pass gets an id that no snapshot has.
    fn id_of(&self, op: OpRef) -> f64 {
        join(self.bodies().get_index_of(&op.body).unwrap_or(self.bodies().len()), op.op.index())
    }

    fn op_with_id(&self, id: f64) -> Option<OpRef> {
        let (body, index) = split(id);
        Some(OpRef { body: *self.bodies().get_index(body)?, op: OpId::from_index(index) })
    }

    fn target(&self, index: usize) -> Answer<OpRef> {
        Ok(self.targets.get(index).ok_or_else(|| refusal(format_args!("there is no target {index}")))?.op)
    }

    /// The op to show: a target if it exists in this version of the module, or else the whole.
    fn shown<'a>(&self, module: &'a ir::Module, target: Option<usize>) -> Answer<Option<Op<'a>>> {
        target.map_or(Ok(Some(module.op())), |target| Ok(module.body.find_op(self.target(target)?)))
    }
}

/// A body and all inside it, outermost first.
fn bodies_in(root: &Arc<Body>) -> Vec<&Arc<Body>> {
    let mut bodies = vec![root];
    let mut next = 0;
    while let Some(&body) = bodies.get(next) {
        bodies.extend(body.nested_bodies().map(|(_, inner)| inner));
        next += 1;
    }
    bodies
}

fn bodies_by_id(root: &Arc<Body>) -> FxHashMap<BodyId, &Arc<Body>> {
    bodies_in(root).into_iter().map(|body| (body.id(), body)).collect()
}

/// The op with this id if the body has ever had it, erased or not.
fn known_op(body: &Body, op: OpId) -> Option<Op<'_>> {
    (op.index() < body.op_capacity()).then(|| body.op(op))
}
