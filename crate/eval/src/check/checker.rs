//! Runs the same calls on one version of a module after another.

use passlab_ir::{Module, Op, Visibility};

use super::compare::{Tolerance, difference};
use super::{Options, Verdict, inputs};
use crate::{Costs, Datum, Limits, Outcome, Program, Signature, StopKind};

/// The steps that the input may take on made-up arguments, past the first list of them. Many send a loop far.
const FEW_STEPS: u64 = 100_000;
/// How many times as many steps a call may take after a pass, besides those.
const GROWTH: u64 = 200;

/// One call, and the latest outcome that it had.
#[derive(Clone)]
struct Trial {
    function: usize,
    arguments: Vec<Datum>,
    outcome: Outcome,
}

#[derive(Clone)]
struct Subject {
    name: &'static str,
    signature: Signature,
    /// Those that the text gave, or else their numbers.
    argument_names: Vec<String>,
}

/// Compares each version of a module with the one before it.
#[derive(Clone)]
pub struct Checker {
    options: crate::Options,
    subjects: Vec<Subject>,
    trials: Vec<Trial>,
    /// Why a function has no trial.
    left_out: Vec<String>,
    /// The share by which floats may differ where they round freely.
    share: f64,
    /// Whether a version before this one could not be run, so that a change may be its doing.
    has_gap: bool,
}

/// Whether the program itself decided how the call ended.
fn is_telling(outcome: &Outcome) -> bool {
    !outcome.result.as_ref().is_err_and(|stop| matches!(stop.kind, StopKind::Unsupported | StopKind::Limit))
}

fn is_undefined(outcome: &Outcome) -> bool {
    outcome.result.as_ref().is_err_and(|stop| stop.kind == StopKind::Undefined)
}

fn subject_of(module: &Module, function: Op<'_>) -> Subject {
    let written = function.contents().region(0).entry().into_iter().flat_map(|block| block.arguments());
    let name_of = |(at, value): (usize, passlab_ir::Value<'_>)| {
        module.source.slice(value.name()).map_or(format!("arg{at}"), |name| name.trim_start_matches('%').into())
    };
    Subject {
        name: function.symbol_name().map_or("", |name| name.as_str()),
        signature: Signature::of(function),
        argument_names: written.enumerate().map(name_of).collect(),
    }
}

/// Half the digits of the coarsest float in the module.
fn share_for(module: &Module) -> f64 {
    let types = module.op().walk_deep().flat_map(|op| op.results()).map(|result| result.ty().element_or_self());
    let precision =
        types.filter_map(|ty| ty.complex_part().unwrap_or(ty).float_kind()).map(|kind| kind.precision()).min();
    libm::exp2(-f64::from(precision.unwrap_or(53).min(34)) / 2.0)
}

impl Checker {
    /// Runs the input: the function that `options` names, or else `main`, or else each public one.
    pub fn new(input: &Module, options: &Options) -> Self {
        let program = Program::new(input);
        let mut checker = Self {
            options: options.run,
            subjects: Vec::new(),
            trials: Vec::new(),
            left_out: Vec::new(),
            share: share_for(input),
            has_gap: false,
        };
        let functions: Vec<_> = match (&options.entry, program.main()) {
            (Some(name), _) => program.function(name).into_iter().collect(),
            (None, Some(main)) => vec![main],
            (None, None) => {
                program.functions().filter(|function| function.visibility() == Visibility::Public).collect()
            }
        };
        if functions.is_empty() {
            let wanted = options.entry.as_ref().map_or("public function".into(), |name| format!("function @{name}"));
            checker.left_out.push(format!("the module defines no {wanted}"));
        }
        for function in functions {
            let subject = subject_of(input, function);
            if let Err(why) = checker.add_trials(&program, function, &subject, options) {
                checker.left_out.push(format!("@{} cannot be checked: {why}", subject.name));
            }
            checker.subjects.push(subject);
        }
        checker
    }

    fn add_trials(
        &mut self,
        program: &Program,
        function: Op<'_>,
        subject: &Subject,
        options: &Options,
    ) -> Result<(), String> {
        let lists = match &options.arguments {
            Some(given) => vec![given.clone()],
            None => inputs::lists_for(&subject.signature.arguments, options.seed)?,
        };
        let count = self.trials.len();
        let mut first_stop = None;
        let mut steps = options.run.limits.steps;
        for arguments in lists {
            let outcome = program.call_as(
                Some(function),
                subject.name,
                &subject.signature,
                &arguments,
                None,
                &self.allowing(steps),
            );
            steps = FEW_STEPS.min(options.run.limits.steps);
            match &outcome.result {
                _ if outcome.reads_clock => return Err("it reads the clock, so no two runs agree".into()),
                Err(stop) if !is_telling(&outcome) || is_undefined(&outcome) => {
                    first_stop = first_stop.or(Some(stop.to_string()));
                }
                _ => self.trials.push(Trial { function: self.subjects.len(), arguments, outcome }),
            }
        }
        first_stop.filter(|_| self.trials.len() == count).map_or(Ok(()), Err)
    }

    fn allowing(&self, steps: u64) -> crate::Options {
        crate::Options { limits: Limits { steps, ..self.options.limits }, ..self.options }
    }

    /// What the input allows: [`Verdict::Holds`] if it ran.
    pub fn verdict_on_input(&self) -> Verdict {
        self.verdict(self.trials.len(), self.left_out.first().cloned())
    }

    fn verdict(&self, calls: usize, doubt: Option<String>) -> Verdict {
        match doubt {
            Some(why) => Verdict::Unchecked { calls, why },
            None => Verdict::Holds { calls },
        }
    }

    /// The first call of each function, in the latest version that could be run.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.trials.chunk_by(|one, next| one.function == next.function).map(|trials| &trials[0].outcome)
    }

    /// The sum over [`Checker::outcomes`], unless the latest version could not be run.
    pub fn costs(&self) -> Option<Costs> {
        self.outcomes().map(|outcome| outcome.costs.clone()).reduce(Costs::then).filter(|_| !self.has_gap)
    }

    /// Judges the next version, which the one after it is then compared with.
    pub fn check(&mut self, module: &Module) -> Verdict {
        let program = Program::new(module);
        let functions: rustc_hash::FxHashMap<_, _> =
            program.functions().filter_map(|it| Some((it.symbol_name()?.as_str(), it))).collect();
        let mut change = None;
        let mut doubt = None;
        let mut calls = 0;
        for at in 0..self.trials.len() {
            let trial = &self.trials[at];
            let subject = &self.subjects[trial.function];
            let steps = if at == 0 { u64::MAX } else { (trial.outcome.steps + FEW_STEPS).saturating_mul(GROWTH) };
            let options = self.allowing(steps.min(self.options.limits.steps));
            let function = functions.get(subject.name).copied();
            let earlier = trial.outcome.result.as_ref().ok();
            let mut outcome =
                program.call_as(function, subject.name, &subject.signature, &trial.arguments, earlier, &options);
            if !is_telling(&outcome) {
                doubt =
                    doubt.or(outcome.result.err().map(|stop| format!("@{} cannot be checked: {stop}", subject.name)));
                continue;
            }
            outcome.rounds_freely |= trial.outcome.rounds_freely;
            let tolerance = Tolerance::new(outcome.rounds_freely.then_some(self.share), &trial.arguments);
            change = change.or_else(|| Some((at, difference(&trial.outcome, &outcome, tolerance)?)));
            calls += usize::from(!is_undefined(&trial.outcome));
            self.trials[at].outcome = outcome;
        }
        let had_gap = std::mem::replace(&mut self.has_gap, doubt.is_some());
        let Some((at, difference)) = change else {
            let is_void = (calls == 0).then(|| "an earlier pass left the program undefined".to_owned());
            return self.verdict(calls, doubt.or_else(|| self.left_out.first().cloned()).or(is_void));
        };
        let Trial { function, arguments, .. } = &self.trials[at];
        let Subject { name, argument_names, .. } = &self.subjects[*function];
        let named: Vec<_> =
            argument_names.iter().zip(arguments).map(|(name, datum)| format!("{name} = {datum:#}")).collect();
        let call = if named.is_empty() { String::new() } else { format!("for {} ", named.join(", ")) };
        Verdict::Changed(super::Change {
            function: name,
            arguments: arguments.clone(),
            text: call + &difference,
            rewrite: None,
            may_be_earlier: had_gap,
        })
    }

    /// Notes a version that cannot be had.
    pub fn pass_over(&mut self, why: String) -> Verdict {
        self.has_gap = true;
        Verdict::Unchecked { calls: 0, why }
    }

    /// The same state, with only the call that showed a change.
    pub(super) fn narrowed_to(&self, change: &super::Change) -> Self {
        // NaN is not equal to itself, but its text is.
        let wanted = format!("{:?}", change.arguments);
        let is_it = |trial: &&Trial| {
            self.subjects[trial.function].name == change.function && format!("{:?}", trial.arguments) == wanted
        };
        Self {
            trials: self.trials.iter().filter(is_it).take(1).cloned().collect(),
            subjects: self.subjects.clone(),
            left_out: Vec::new(),
            ..*self
        }
    }
}
