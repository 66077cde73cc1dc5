//! Runs the program before a pipeline and after each of its passes, and names the pass that changed the answer.
//!
//! [`check_each`] runs the passes one at a time, each over the whole module. A [`Checker`] judges any series of
//! versions of a module, such as the [`Dumps`] of another compiler's log.

mod blame;
mod checker;
mod compare;
mod dumps;
mod inputs;

use std::fmt;

pub use checker::Checker;
pub use dumps::Dumps;
use passlab_ir::{Location, Module, OpRef};
use passlab_pass::{Defaults, PassManager, Pipeline, PipelineItem, Recording};

use crate::{Costs, Datum, Signature};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The function to call. By default it is `main` or `entry`, or else each public function in turn.
    pub entry: Option<String>,
    /// By default they are made up.
    pub arguments: Option<Vec<Datum>>,
    pub seed: u64,
    pub run: crate::Options,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// Every call gave an answer that may stand for the one before.
    Holds {
        calls: usize,
    },
    Changed(Change),
    /// Some call could not be made. This many others held.
    Unchecked {
        calls: usize,
        why: String,
    },
}

/// A call whose answer changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    pub function: &'static str,
    pub arguments: Vec<Datum>,
    /// "for x = -1 the result was 0, and is now -1"
    pub text: String,
    pub rewrite: Option<Rewrite>,
    /// Whether the step before could not be checked, so that the change may be its doing.
    pub may_be_earlier: bool,
}

/// The one application of a rule that changed the answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rewrite {
    pub rule: &'static str,
    /// The op that it matched.
    pub op: OpRef,
    pub location: Location,
    /// Its place in the journal of that op's body.
    pub number: usize,
}

impl Change {
    /// "ShiftForDivide in my-pass: for x = -1 the result was 0, and is now -1"
    pub fn describe(&self, pass: &str) -> String {
        let rule =
            self.rewrite.filter(|it| !it.rule.is_empty()).map(|it| format!("{} in ", it.rule)).unwrap_or_default();
        let doubt = if self.may_be_earlier { ", or an unchecked step before it" } else { "" };
        format!("{rule}{pass}{doubt}: {}", self.text)
    }
}

/// The program after one pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its place in a preorder walk of the pipeline. The input has 0.
    pub place: usize,
    /// The pass with its options, or "the input".
    pub pass: String,
    pub verdict: Verdict,
    /// Of the first call of each function.
    pub costs: Option<Costs>,
}

impl Verdict {
    /// A sentence about `pass`, or about the input, which no pass made.
    pub fn describe(&self, pass: &str, is_input: bool) -> String {
        match self {
            Self::Changed(change) => change.describe(pass),
            Self::Unchecked { why, .. } => format!("{pass}: {why}"),
            Self::Holds { calls } => {
                let what = if is_input { "runs" } else { "keeps the answer" };
                format!("{pass} {what} in {calls} call{}", if *calls == 1 { "" } else { "s" })
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.verdict.describe(&self.pass, self.place == 0))
    }
}

/// The first list of arguments that the check makes up for a function of this type.
pub fn made_up_arguments(signature: &Signature) -> Result<Vec<Datum>, String> {
    Ok(inputs::lists_for(&signature.arguments, 0)?.swap_remove(0))
}

/// One pass of a pipeline, under the anchors around it.
#[derive(Clone)]
pub(crate) struct Stage {
    place: usize,
    anchors: Vec<String>,
    pub pass: passlab_pass::PassInstance,
}

/// The passes in the order in which they are written.
pub(crate) fn stages_of(pipeline: &Pipeline) -> Vec<Stage> {
    fn collect(pipeline: &Pipeline, anchors: &[String], place: &mut usize, stages: &mut Vec<Stage>) {
        for item in pipeline.items() {
            *place += 1;
            match item {
                PipelineItem::Pass(pass) => {
                    stages.push(Stage { place: *place, anchors: anchors.into(), pass: pass.clone() })
                }
                PipelineItem::Nested(inner) => {
                    collect(inner, &[anchors, &[inner.anchor().into()]].concat(), place, stages)
                }
            }
        }
    }
    let mut stages = Vec::new();
    collect(pipeline, &[], &mut 0, &mut stages);
    stages
}

/// A manager like `manager` for these passes alone, which prints and records nothing.
pub(crate) fn manager_for(manager: &PassManager, stages: &[Stage]) -> PassManager {
    let mut pipeline = Pipeline::new(manager.pipeline().anchor());
    for stage in stages {
        let innermost = stage.anchors.iter().fold(&mut pipeline, |outer, anchor| outer.nest(anchor));
        innermost.add_pass(stage.pass.clone()).expect("the pass stood under this anchor");
    }
    let mut quiet = manager.unobserved(pipeline);
    quiet.record(Recording { failures_only: true, ..Recording::default() });
    quiet
}

/// Gives a step for the input, and one for each pass up to the first that fails.
pub fn check_each(manager: &PassManager, input: &Module, options: &Options) -> Vec<Step> {
    let mut steps = Vec::new();
    check_while(manager, input, options, &mut |step, _| {
        steps.push(step);
        true
    });
    steps
}

/// As [`check_each`], but hands each step to `take` as it comes, and stops once that gives false.
pub fn check_while(
    manager: &PassManager,
    input: &Module,
    options: &Options,
    take: &mut dyn FnMut(Step, &Checker) -> bool,
) {
    walk(manager, input, options, true, take);
}

pub(crate) fn walk(
    manager: &PassManager,
    input: &Module,
    options: &Options,
    blames: bool,
    take: &mut dyn FnMut(Step, &Checker) -> bool,
) {
    let mut checker = Checker::new(input, options);
    let mut module = input.clone();
    let mut standing = checker.verdict_on_input();
    if !take(Step { place: 0, pass: "the input".into(), verdict: standing.clone(), costs: checker.costs() }, &checker) {
        return;
    }
    for stage in stages_of(manager.pipeline()) {
        let single = manager_for(manager, std::slice::from_ref(&stage));
        let pass = stage.pass.spec(Defaults::Hidden);
        let before = module.clone();
        if single.run(&mut module).is_err() {
            let verdict = Verdict::Unchecked { calls: 0, why: "the pass failed".into() };
            take(Step { place: stage.place, pass, verdict, costs: None }, &checker);
            return;
        }
        if before.body.deep_revision() != module.body.deep_revision() || matches!(standing, Verdict::Changed(_)) {
            let earlier = blames.then(|| checker.clone());
            standing = checker.check(&module);
            if let (Verdict::Changed(change), Some(earlier)) = (&mut standing, earlier) {
                change.rewrite = blame::rewrite_behind(&single, &before, &earlier.narrowed_to(change));
            }
        }
        if !take(Step { place: stage.place, pass, verdict: standing.clone(), costs: checker.costs() }, &checker) {
            return;
        }
    }
}
