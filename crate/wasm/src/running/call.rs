//! One call of a function.

use passlab::eval::check::made_up_arguments;
use passlab::eval::{Datum, Program, Signature, StopKind};
use passlab::ir::{self, Op, OpRef, Type, Visibility};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::datum_to_js;
use super::{Costs, ProgramOptions, options_from, spelled};
use crate::boundary::{Answer, each_typed, list, refusal, typed};
use crate::diagnostics::{DiagnosticData, Locator};
use crate::module::Module;
use crate::port::Setting;

/// A function that has a body.
#[derive(Serialize, Tsify)]
pub struct FunctionInfo {
    name: String,
    /// Their types.
    arguments: Vec<String>,
    results: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CallResult {
    /// The function that was called.
    entry: String,
    /// The arguments as text, if they were made up.
    #[tsify(optional)]
    made_up: Option<String>,
    /// Empty if the program stopped.
    #[serde(with = "preserve")]
    #[tsify(type = "Datum[]")]
    results: JsValue,
    /// For each argument that is a memref, what it holds afterwards. What was passed in is never changed.
    #[serde(with = "preserve")]
    #[tsify(type = "(Datum | undefined)[]")]
    buffers: JsValue,
    /// What the program printed.
    output: String,
    /// Absent if the function returned.
    #[tsify(optional)]
    stop: Option<ProgramStop>,
    /// A warning for each op whose memory was never freed.
    leaks: Vec<DiagnosticData>,
    costs: Costs,
    /// How often each op ran, by its id, for those that did.
    op_counts: Vec<(f64, f64)>,
}

/// Why a function did not return.
#[derive(Serialize, Tsify)]
pub struct ProgramStop {
    #[tsify(type = r#""undefined" | "aborted" | "exited" | "unsupported" | "limit""#)]
    kind: &'static str,
    /// At the op that stopped, with a note for each call that led to it.
    diagnostic: DiagnosticData,
}

fn name_of(function: Op<'_>) -> String {
    function.symbol_name().map_or("", |name| name.as_str()).into()
}

/// The default one comes first.
fn in_order(program: &Program) -> Vec<Op<'_>> {
    let main = program.main();
    let mut functions: Vec<_> = program.functions().collect();
    let first = functions.iter().position(|&it| main.map_or(it.visibility() == Visibility::Public, |main| main == it));
    if let Some(first) = first {
        functions[..=first].rotate_right(1);
    }
    functions
}

pub fn functions_of(module: &ir::Module) -> Vec<Ts<FunctionInfo>> {
    let spell = |types: Vec<Type>| types.iter().map(Type::to_string).collect();
    let describe = |function: Op<'_>| {
        let Signature { arguments, results } = Signature::of(function);
        FunctionInfo { name: name_of(function), arguments: spell(arguments), results: spell(results) }
    };
    each_typed(&in_order(&Program::new(module)).into_iter().map(describe).collect::<Vec<_>>())
}

/// Calls a function of `module` by the type that it has in `original`, which passes have made `module` from.
pub fn call(
    module: &ir::Module,
    original: Option<&ir::Module>,
    options: Ts<ProgramOptions>,
    setting: &Setting,
    id_of: &dyn Fn(OpRef) -> Option<f64>,
) -> Answer<Ts<CallResult>> {
    let options = options_from(options)?;
    let program = Program::new(module);
    let original = original.map(Program::new);
    let original = original.as_ref().unwrap_or(&program);
    let entry = options.entry.or_else(|| in_order(original).first().copied().map(name_of));
    let entry = entry.ok_or_else(|| refusal("the module defines no function"))?;
    let function = original.function(&entry).or_else(|| program.function(&entry));
    let signature = Signature::of(function.ok_or_else(|| refusal(format_args!("there is no function @{entry}")))?);
    let is_made_up = options.arguments.is_none();
    let arguments = options.arguments.map_or_else(|| made_up_arguments(&signature).map_err(refusal), Ok)?;
    let outcome = program.call_like(original, &entry, &arguments, &options.run);

    let locator = Locator::new(&setting.source);
    let stop = outcome.result.as_ref().err().map(|stop| ProgramStop {
        kind: match stop.kind {
            StopKind::Undefined => "undefined",
            StopKind::Aborted => "aborted",
            StopKind::Exited(_) => "exited",
            StopKind::Unsupported => "unsupported",
            StopKind::Limit => "limit",
        },
        diagnostic: locator.describe(&[stop.diagnostic()]).remove(0),
    });
    let returned = outcome.result.unwrap_or_default();
    let buffer = |(held, &ty): (&Option<Datum>, &Type)| held.as_ref().map(|datum| datum_to_js(datum, ty));
    Ok(typed(&CallResult {
        entry,
        made_up: is_made_up.then(|| spelled(&arguments)),
        results: list(returned.results.iter().zip(&signature.results).map(|(datum, &ty)| datum_to_js(datum, ty))),
        buffers: list(returned.buffers.iter().zip(&signature.arguments).map(buffer)),
        output: outcome.output,
        stop,
        leaks: locator.describe(&outcome.leaks.iter().map(|leak| leak.diagnostic()).collect::<Vec<_>>()),
        costs: Costs::new(&outcome.costs, &options.run),
        op_counts: outcome.op_counts.iter().filter_map(|&(op, count)| Some((id_of(op)?, count as f64))).collect(),
    }))
}

#[wasm_bindgen]
impl Module {
    pub fn functions(&mut self) -> Answer<Vec<Ts<FunctionInfo>>> {
        self.ensure_valid()?;
        Ok(functions_of(&self.ir))
    }

    pub fn call(&mut self, options: Ts<ProgramOptions>) -> Answer<Ts<CallResult>> {
        self.ensure_valid()?;
        call(&self.ir, None, options, &self.setting, &|_| None)
    }
}
