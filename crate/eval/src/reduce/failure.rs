//! The failures that passlab can tell by itself.

use passlab_ir::Severity;
use passlab_syntax::{PrintOptions, Printer};

use super::Case;
use crate::check::{self, Options, Verdict, manager_for, stages_of};

#[derive(Clone, Debug)]
pub enum Failure {
    /// The pipeline's first error has this message.
    Error(String),
    /// The first pass to change the answer is this one.
    Answer { pass: String, options: Options },
    /// The printed result, or a message of the run, has this text.
    Text(String),
}

/// The messages of a run, and its result if it has one.
fn run(case: &Case) -> (Vec<(Severity, String)>, Option<passlab_ir::Module>) {
    let mut module = case.module.clone();
    let manager = manager_for(&case.manager, &stages_of(case.manager.pipeline()));
    let trace = manager.run(&mut module).unwrap_or_else(|error| error.into_trace());
    (trace.diagnostics().map(|it| (it.severity, it.message.clone())).collect(), trace.succeeded().then_some(module))
}

fn first_error(case: &Case) -> Option<String> {
    let (messages, result) = run(case);
    let error = messages.into_iter().find(|(severity, _)| *severity == Severity::Error).map(|(_, message)| message);
    result.is_none().then(|| error.unwrap_or_default())
}

/// The pass, and the function in which it shows.
fn first_change(case: &Case, options: &Options) -> Option<(String, &'static str)> {
    let mut found = None;
    check::walk(&case.manager, &case.module, options, false, &mut |step, _| {
        if let Verdict::Changed(change) = step.verdict {
            found = Some((step.pass, change.function));
        }
        found.is_none()
    });
    found
}

/// A program that has lost an op may never end, and so gets only this many times the steps that it took.
const SLACK: u64 = 4;
const LEAST_STEPS: u64 = 200_000;

impl Failure {
    /// A changed answer, or else an error, if the case has one.
    pub fn of(case: &Case, options: &Options) -> Option<Self> {
        let Some((pass, function)) = first_change(case, options) else { return first_error(case).map(Self::Error) };
        let mut options = Options { entry: Some(function.into()), ..options.clone() };
        let mut most = 0;
        check::walk(&case.manager, &case.module, &options, false, &mut |step, checker| {
            most = checker.outcomes().map(|outcome| outcome.steps).fold(most, u64::max);
            !matches!(step.verdict, Verdict::Changed(_))
        });
        options.run.limits.steps = options.run.limits.steps.min(most * SLACK + LEAST_STEPS);
        Some(Self::Answer { pass, options })
    }

    pub fn shows_in(&self, case: &Case) -> bool {
        match self {
            Self::Error(message) => first_error(case).as_ref() == Some(message),
            Self::Answer { pass, options } => first_change(case, options).is_some_and(|(first, _)| first == *pass),
            Self::Text(text) => {
                let (messages, result) = run(case);
                let printed =
                    result.map(|module| Printer::for_module(&module, &PrintOptions::default()).print(module.op()));
                messages.into_iter().map(|(_, message)| message).chain(printed).any(|shown| shown.contains(text))
            }
        }
    }
}
