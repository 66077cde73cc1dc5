//! Running programs: calling a function, checking each pass, and reducing a failure.

mod call;
mod check;
pub mod data;
mod reduce;
mod stack;

use std::rc::Rc;

pub use call::{CallResult, FunctionInfo, call, functions_of};
pub use check::{CheckedStep, check_versions};
use passlab::eval::{self, Datum, Limits};
use passlab::ir;
use passlab::pass::PassManager;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, checked};
use crate::module::Module;
use crate::port::Setting;
use crate::run::Plan;

/// What to call, and under which limits.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProgramOptions {
    /// The function. By default it is `main` or `entry`, or else a public one.
    #[tsify(optional)]
    entry: Option<String>,
    /// A list of values, or a text such as `1, [2.5, 3]`. By default they are made up.
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    #[tsify(optional, type = "readonly Argument[] | string")]
    arguments: JsValue,
    /// The size of the cache whose misses are counted. By default none is simulated.
    #[tsify(optional)]
    cache_bytes: Option<u64>,
    #[tsify(optional)]
    max_steps: Option<u64>,
    /// The bytes that may be allocated at once.
    #[tsify(optional)]
    max_memory: Option<u64>,
}

pub fn options_from(options: Ts<ProgramOptions>) -> Answer<eval::check::Options> {
    let ProgramOptions { entry, arguments, cache_bytes, max_steps, max_memory } = checked(options)?;
    let usual = Limits::default();
    let limits =
        Limits { steps: max_steps.unwrap_or(usual.steps), memory: max_memory.unwrap_or(usual.memory), ..usual };
    let arguments = data::arguments_from(&arguments)?;
    Ok(eval::check::Options { entry, arguments, seed: 0, run: eval::Options { limits, cache_bytes } })
}

/// What running a program took.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Costs {
    ops: f64,
    loads: f64,
    stores: f64,
    bytes_allocated: f64,
    bytes_copied: f64,
    peak_bytes: f64,
    /// Absent unless `cacheBytes` was given.
    #[tsify(optional)]
    cache_misses: Option<f64>,
}

impl Costs {
    fn new(costs: &eval::Costs, options: &eval::Options) -> Self {
        Self {
            ops: costs.ops as f64,
            loads: costs.loads as f64,
            stores: costs.stores as f64,
            bytes_allocated: costs.bytes_allocated as f64,
            bytes_copied: costs.bytes_copied as f64,
            peak_bytes: costs.peak_bytes as f64,
            cache_misses: options.cache_bytes.map(|_| costs.cache_misses as f64),
        }
    }
}

/// A module and the passes to run on it. It has copies of both, so that callbacks are free to use the originals.
#[wasm_bindgen]
pub struct Experiment {
    case: eval::reduce::Case,
    setting: Rc<Setting>,
}

impl Experiment {
    pub(crate) fn new(manager: &PassManager, module: &ir::Module, setting: &Rc<Setting>) -> Self {
        let case = eval::reduce::Case { module: module.clone(), manager: manager.clone() };
        Self { case, setting: setting.clone() }
    }
}

/// In the form that `arguments` takes.
fn spelled(arguments: &[Datum]) -> String {
    arguments.iter().map(Datum::to_string).collect::<Vec<_>>().join(", ")
}

#[wasm_bindgen]
impl Plan {
    pub fn experiment(self, module: &mut Module) -> Answer<Experiment> {
        module.ensure_valid()?;
        Ok(Experiment::new(&self.manager, &module.ir, &module.setting))
    }
}
