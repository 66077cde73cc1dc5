//! A run's output as LLVM IR.

use wasm_bindgen::prelude::*;

use super::RecordedRun;

#[wasm_bindgen]
impl RecordedRun {
    /// Whether the output is all of the llvm dialect, which it cannot be in a build that lacks that.
    #[wasm_bindgen(js_name = isLowered)]
    pub fn is_lowered(&self) -> bool {
        #[cfg(feature = "full")]
        return self.trace.succeeded() && passlab::export::is_lowered(&self.output);
        #[cfg(not(feature = "full"))]
        false
    }
}

#[cfg(feature = "full")]
mod export {
    use passlab::export::{Options, to_llvm_ir};
    use passlab::ir::verify;
    use serde::Serialize;
    use tsify::{Ts, Tsify};
    use wasm_bindgen::prelude::*;

    use super::RecordedRun;
    use crate::boundary::{Answer, typed};
    use crate::diagnostics::{DiagnosticData, Locator};

    #[derive(Default, Serialize, Tsify)]
    pub struct LlvmIr {
        /// Empty if there is an error.
        text: String,
        /// For each line, the op that it stands for.
        #[tsify(type = "(number | undefined)[]")]
        ops: Vec<Option<f64>>,
        /// The error at an op that cannot be exported, or else warnings.
        diagnostics: Vec<DiagnosticData>,
    }

    #[wasm_bindgen]
    impl RecordedRun {
        #[wasm_bindgen(js_name = llvmIr)]
        pub fn llvm_ir(&self, elide_above: Option<f64>) -> Answer<Ts<LlvmIr>> {
            let options = Options { elide_elements_above: elide_above.map(|limit| limit as u64) };
            let locator = Locator::new(&self.output.source);
            let exported = verify(&self.setting.context, self.output.op())
                .and_then(|()| to_llvm_ir(&self.output, options).map_err(|error| vec![error]));
            Ok(typed(&match exported {
                Ok(ir) => LlvmIr {
                    ops: ir.lines.iter().map(|op| op.map(|op| self.id_of(op))).collect(),
                    text: ir.text,
                    diagnostics: locator.describe(&ir.warnings),
                },
                Err(errors) => LlvmIr { diagnostics: locator.describe(&errors), ..LlvmIr::default() },
            }))
        }
    }
}
