//! The passes that would change a module.

use std::rc::Rc;
use std::sync::Arc;

use passlab::ir;
use passlab::pass::{self, PassInfo};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, each_typed, refusal, typed};
use crate::callback::{Host, hosted};
use crate::module::Module;
use crate::port::Setting;
use crate::registry::Registry;

/// An instance of a pass that would change the module without error.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    /// The pass's argument.
    pass: String,
    /// Pipeline text to append to the module's pipeline, nested under its anchor if it needs one.
    spec: String,
    ops_before: usize,
    ops_after: usize,
}

/// The way from a module to the llvm dialect.
#[derive(Serialize, Tsify)]
pub struct Lowering {
    /// Text to append to the module's pipeline, an item each. If a pass fails on the way, it is the last.
    passes: Vec<&'static str>,
    /// The names of the ops of other dialects that are left after those passes.
    remaining: Vec<&'static str>,
}

#[wasm_bindgen(js_name = lowerToLlvm)]
pub fn lower_to_llvm(module: &mut Module) -> Answer<Ts<Lowering>> {
    module.ensure_valid()?;
    let found = passlab::Lowering::to_llvm(&module.ir, &Arc::new(Registry::built_in().for_module(module)));
    Ok(typed(&Lowering { passes: found.passes, remaining: found.remaining }))
}

/// It has copies of all that it needs, so that callbacks are free to use the originals.
#[wasm_bindgen]
pub struct Exploration {
    registry: Arc<pass::Registry>,
    passes: Vec<Arc<PassInfo>>,
    module: ir::Module,
    setting: Rc<Setting>,
}

#[wasm_bindgen]
impl Exploration {
    #[wasm_bindgen(constructor)]
    pub fn new(registry: &Registry, module: &mut Module, pass: Option<String>) -> Answer<Exploration> {
        module.ensure_valid()?;
        let registry = Arc::new(registry.for_module(module));
        let passes = match pass {
            None => registry.passes().cloned().collect(),
            Some(name) => {
                let advice = || registry.advice_on(&name).map(|advice| format!(": {advice}")).unwrap_or_default();
                vec![
                    registry
                        .find(&name)
                        .ok_or_else(|| refusal(format!("there is no pass '{name}'{}", advice())))?
                        .clone(),
                ]
            }
        };
        Ok(Self { registry, passes, module: module.ir.clone(), setting: module.setting.clone() })
    }

    #[wasm_bindgen(js_name = scheduleSpace)]
    pub fn schedule_space(self, host: Host) -> Vec<Ts<Candidate>> {
        let count = |module: &ir::Module| module.op().count_ops();
        let ops_before = count(&self.module);
        let found = self.passes.iter().flat_map(|info| info.schedule_space(&self.module, &self.registry));
        let candidates = found.map(|found| Candidate {
            pass: found.pass.info().argument.to_string(),
            ops_before,
            ops_after: count(&found.result),
            spec: found.spec,
        });
        each_typed(&hosted(host, &self.setting, || candidates.collect::<Vec<_>>()))
    }
}
