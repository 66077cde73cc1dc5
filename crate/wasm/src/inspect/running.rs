//! Running the program as it is at some moment of a run.

use passlab::ir::verify;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use super::moment::Moment;
use crate::boundary::{Answer, each_typed, refusal};
use crate::callback::Host;
use crate::running::{
    CallResult, CheckedStep, Experiment, FunctionInfo, ProgramOptions, call, check_versions, functions_of, options_from,
};
use crate::steps::{Outcome, Step};

#[wasm_bindgen]
impl RecordedRun {
    /// Those of the input.
    pub fn functions(&self) -> Vec<Ts<FunctionInfo>> {
        functions_of(&self.input)
    }

    pub fn call(&self, moment: Ts<Moment>, options: Ts<ProgramOptions>, host: Host) -> Answer<Ts<CallResult>> {
        let module = self.module_at(&Moment::read(moment)?, None, &host)?;
        verify(&self.setting.context, module.op()).map_err(|_| refusal("the IR is not valid at this step"))?;
        call(&module, Some(&self.input), options, &self.setting, &|op| Some(self.id_of(op)))
    }

    pub fn experiment(&self) -> Experiment {
        Experiment::new(&self.manager, &self.input, &self.setting)
    }

    #[wasm_bindgen(js_name = checkScripts)]
    pub fn check_scripts(&self, options: Ts<ProgramOptions>) -> Answer<Vec<Ts<CheckedStep>>> {
        let options = options_from(options)?;
        let mut checked = Vec::new();
        for pass in self.steps.root.flattened().into_iter().filter(|step| !step.dynamic && has_script(step)) {
            let Ok(first) = self.around(pass.id, false) else { break };
            let ops = pass.flattened().into_iter().filter(|step| step.source.is_some() && !has_script(step));
            let after = |op: &Step| (op.outcome != Outcome::Unchanged).then(|| self.around(op.id, true));
            let mut versions = ops.map(|op| (op.id, op.name.clone(), after(op)));
            checked.extend(check_versions(&self.setting.context, &first, &mut versions, &options));
        }
        Ok(each_typed(&checked))
    }
}

/// Whether ops of a script are steps of its own.
fn has_script(step: &Step) -> bool {
    step.children.iter().any(|child| child.source.is_some())
}
