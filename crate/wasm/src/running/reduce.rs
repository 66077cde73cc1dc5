//! Shrinking a module and a pipeline while a failure stays.

use js_sys::Function;
use passlab::eval::reduce::{Case, Failure, reduce};
use passlab::pass::Defaults;
use passlab::syntax::{PrintOptions, Printer};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Experiment, ProgramOptions, options_from, spelled};
use crate::boundary::{Answer, refusal, to_js, typed};
use crate::callback::{Host, hosted};

/// The smallest case so far.
#[derive(Serialize, Tsify)]
pub struct ReductionProgress {
    ops: usize,
    passes: usize,
    /// How many smaller cases have been tried.
    tries: usize,
}

/// A small case that fails as the large one did.
#[derive(Serialize, Tsify)]
pub struct Reduction {
    /// What was kept.
    #[tsify(type = r#""answer" | "error" | "text""#)]
    failure: &'static str,
    source: String,
    pipeline: String,
    /// The source under a `RUN:` line that shows the failure.
    test: String,
    before: ReductionProgress,
    after: ReductionProgress,
}

fn size_of(case: &Case, tries: usize) -> ReductionProgress {
    ReductionProgress { ops: case.op_count(), passes: case.pass_count(), tries }
}

/// Those that make `passlab-opt` show the failure.
fn flags_for(failure: &Failure, case: &Case) -> String {
    let unregistered = if case.manager.context().allow_unregistered { " --allow-unregistered-dialect" } else { "" };
    let Failure::Answer { options, .. } = failure else { return unregistered.into() };
    let arguments = options.arguments.as_deref().map(|given| format!(" --arguments='{}'", spelled(given)));
    let is_plain = |name: &&str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.".contains(letter));
    let entry = options.entry.as_deref().filter(is_plain).map(|name| format!(" --entry={name}"));
    format!("{unregistered} --check-each{}{}", entry.unwrap_or_default(), arguments.unwrap_or_default())
}

#[wasm_bindgen]
impl Experiment {
    /// `goes_on` ends the search by giving false. What it throws, this throws.
    pub fn reduce(
        self,
        options: Ts<ProgramOptions>,
        text: Option<String>,
        #[wasm_bindgen(unchecked_param_type = "(progress: ReductionProgress) => unknown")] goes_on: &Function,
        host: Host,
    ) -> Answer<Ts<Reduction>> {
        let options = options_from(options)?;
        let case = self.case;
        hosted(host, &self.setting, || {
            let failure = match text {
                Some(text) => {
                    Some(Failure::Text(text)).filter(|it| it.shows_in(&case)).ok_or("the output lacks that text")
                }
                None => Failure::of(&case, &options).ok_or("no pass fails or changes the answer"),
            };
            let failure = failure.map_err(|why| refusal(format_args!("there is nothing to reduce: {why}")))?;
            let before = size_of(&case, 0);
            let mut tries = 0;
            let mut reply = Ok(JsValue::UNDEFINED);
            let smallest = reduce(case, &mut |case| failure.shows_in(case), &mut |best| {
                reply = goes_on.call1(&JsValue::UNDEFINED, &to_js(&size_of(best, tries)));
                tries += 1;
                reply.as_ref().is_ok_and(|reply| reply.as_bool() != Some(false))
            });
            reply?;
            let print = PrintOptions { keep_value_names: true, ..PrintOptions::default() };
            Ok(typed(&Reduction {
                failure: match failure {
                    Failure::Answer { .. } => "answer",
                    Failure::Error(_) => "error",
                    Failure::Text(_) => "text",
                },
                source: Printer::for_module(&smallest.module, &print).print(smallest.module.op()),
                pipeline: smallest.manager.pipeline().spec(Defaults::Hidden),
                test: smallest.to_test(&flags_for(&failure, &smallest)),
                before,
                after: size_of(&smallest, tries),
            }))
        })
    }
}
