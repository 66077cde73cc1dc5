//! Whether each pass keeps the program's answer.

use passlab::eval::check::{Checker, Dumps, Options, Verdict, check_each};
use passlab::ir::{self, Context, Source, verify};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Costs, Experiment, ProgramOptions, options_from, spelled};
use crate::boundary::{Answer, TextRange, each_typed};
use crate::callback::{Host, hosted};
use crate::diagnostics::Locator;
use crate::text::context;

/// The program after one pass.
#[derive(Serialize, Tsify)]
pub struct CheckedStep {
    /// The pass's `Step.id`, or the dump's number from 1. The input has 0.
    step: usize,
    pass: String,
    /// `unchecked` is no success: some call could not be made, and `message` says why.
    #[tsify(type = r#""holds" | "changed" | "unchecked""#)]
    verdict: &'static str,
    /// "ShiftForDivide in my-pass: for x = -1 the result was 0, and is now -1"
    message: String,
    /// How many calls kept their answer, unless one changed.
    calls: usize,
    #[tsify(optional)]
    change: Option<AnswerChange>,
    /// Those of each function's first call, summed.
    #[tsify(optional)]
    costs: Option<Costs>,
}

/// A call whose answer changed. It can be given to `call` as its options.
#[derive(Serialize, Tsify)]
pub struct AnswerChange {
    entry: &'static str,
    arguments: String,
    /// The pattern or fold whose one rewrite did it, if that could be told.
    #[tsify(optional)]
    rule: Option<&'static str>,
    /// The op that it matched, in the source.
    #[tsify(optional)]
    range: Option<TextRange>,
}

impl CheckedStep {
    fn new(step: usize, pass: String, verdict: &Verdict, costs: Option<Costs>, locator: Option<&Locator<'_>>) -> Self {
        let message = verdict.describe(&pass, step == 0);
        let (verdict, calls, change) = match verdict {
            &Verdict::Holds { calls } => ("holds", calls, None),
            &Verdict::Unchecked { calls, .. } => ("unchecked", calls, None),
            Verdict::Changed(change) => ("changed", 0, Some(change)),
        };
        let change = change.map(|change| AnswerChange {
            entry: change.function,
            arguments: spelled(&change.arguments),
            rule: change.rewrite.map(|rewrite| rewrite.rule).filter(|rule| !rule.is_empty()),
            range: change.rewrite.zip(locator).and_then(|(rewrite, locator)| locator.word_at(rewrite.location)),
        });
        Self { step, pass, verdict, message, calls, change, costs }
    }
}

#[wasm_bindgen]
impl Experiment {
    pub fn check(self, options: Ts<ProgramOptions>, host: Host) -> Answer<Vec<Ts<CheckedStep>>> {
        let options = options_from(options)?;
        let steps = hosted(host, &self.setting, || check_each(&self.case.manager, &self.case.module, &options));
        let locator = Locator::new(&self.setting.source);
        let described = steps.into_iter().map(|step| {
            let costs = step.costs.map(|costs| Costs::new(&costs, &options.run));
            CheckedStep::new(step.place, step.pass, &step.verdict, costs, Some(&locator))
        });
        Ok(each_typed(&described.collect::<Vec<_>>()))
    }
}

/// A step and its name, with the module after it unless it changed nothing.
pub type Version = (usize, String, Option<Answer<ir::Module>>);

/// Judges each version of a module against the one before it.
pub fn check_versions(
    context: &Context,
    first: &ir::Module,
    versions: &mut dyn Iterator<Item = Version>,
    options: &Options,
) -> Vec<CheckedStep> {
    let mut checker = Checker::new(first, options);
    let mut standing = checker.verdict_on_input();
    let judge = |(step, name, module): Version| {
        let verdict = match module {
            None => standing.clone(),
            Some(Ok(module)) if verify(context, module.op()).is_ok() => checker.check(&module),
            Some(Ok(_)) => checker.pass_over("the IR is not valid at this step".into()),
            Some(Err(_)) => checker.pass_over("the IR is too large to keep at every step".into()),
        };
        if !matches!(verdict, Verdict::Changed(_)) {
            standing = verdict.clone();
        }
        CheckedStep::new(step, name, &verdict, checker.costs().map(|it| Costs::new(&it, &options.run)), None)
    };
    versions.map(judge).collect()
}

fn start_from(context: &Context, text: &str, options: &Options) -> Result<(Checker, Dumps), String> {
    let first = |errors: Vec<ir::Diagnostic>| errors.first().map(|error| error.message.clone()).unwrap_or_default();
    let module = passlab::syntax::parse(context, Source::new("-", text)).map_err(first)?;
    verify(context, module.op()).map_err(first)?;
    Ok((Checker::new(&module, options), Dumps::new(module)))
}

/// `texts` are the input and then the dump after each of `passes`. Until one of them runs, each is a new start.
#[wasm_bindgen(js_name = checkDumps)]
pub fn check_dumps(
    texts: Vec<String>,
    passes: Vec<String>,
    options: Ts<ProgramOptions>,
) -> Answer<Vec<Ts<CheckedStep>>> {
    let options = options_from(options)?;
    let context = context(true);
    let unchecked = |why: String| Verdict::Unchecked { calls: 0, why };
    let mut state: Option<(Checker, Dumps)> = None;
    let mut steps = Vec::new();
    for (number, (text, pass)) in texts.iter().zip(std::iter::once("the input".into()).chain(passes)).enumerate() {
        let verdict = match &mut state {
            Some((checker, dumps)) => match dumps.apply(&context, text) {
                Ok(version) => checker.check(version),
                Err(why) => checker.pass_over(format!("the dump cannot be read: {why}")),
            },
            None => match start_from(&context, text, &options) {
                Ok(start) => {
                    let verdict = start.0.verdict_on_input();
                    state = Some(start).filter(|(checker, _)| checker.outcomes().next().is_some());
                    let is_late = number > 0 && state.is_some();
                    if is_late { unchecked("the IR before it could not be run".into()) } else { verdict }
                }
                Err(why) => unchecked(format!("the IR cannot be read: {why}")),
            },
        };
        let costs = state.as_ref().and_then(|(checker, _)| checker.costs());
        steps.push(CheckedStep::new(number, pass, &verdict, costs.map(|it| Costs::new(&it, &options.run)), None));
    }
    Ok(each_typed(&steps))
}
