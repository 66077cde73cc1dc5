//! Running the program as it is at some moment of a run.

use passlab::ir::verify;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use super::moment::Moment;
use crate::boundary::{Answer, refusal};
use crate::callback::Host;
use crate::running::{CallResult, Experiment, FunctionInfo, ProgramOptions, call, functions_of};

#[wasm_bindgen]
impl RecordedRun {
    /// Those of the input.
    pub fn functions(&self) -> Vec<Ts<FunctionInfo>> {
        functions_of(&self.input)
    }

    pub fn call(&self, moment: Ts<Moment>, options: Ts<ProgramOptions>, host: Host) -> Answer<Ts<CallResult>> {
        let module = self.module_at(moment, None, &host)?;
        verify(&self.setting.context, module.op()).map_err(|_| refusal("the IR is not valid at this step"))?;
        call(&module, Some(&self.input), options, &self.setting, &|op| Some(self.id_of(op)))
    }

    pub fn experiment(&self) -> Experiment {
        Experiment::new(&self.manager, &self.input, &self.setting)
    }
}
