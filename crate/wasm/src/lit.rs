//! Judges a lit test's `CHECK` and `expected-*` lines.

use passlab_opt::lit::{self, Status};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{TextRange, Utf16Offsets, each_typed};

/// What came of one command of a `RUN:` line.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    /// Where the `RUN:` line starts, counted from 1.
    line: usize,
    /// It is `unjudged` also if only some chunks are, and the others pass.
    status: CheckStatus,
    /// Why it is not judged, or why it fails where no mark says so.
    #[tsify(optional)]
    message: Option<String>,
    marks: Vec<CheckMark>,
    /// Those that FileCheck was given, if it is in the command.
    prefixes: Vec<String>,
    /// What FileCheck read.
    output: String,
    /// Whether the tools ahead of FileCheck did all that they were asked.
    is_output_whole: bool,
}

/// What came of a `CHECK` or an `expected-*`. A diagnostic that nothing expects also makes one, on its line.
#[derive(Serialize, Tsify)]
pub struct CheckMark {
    /// In the test.
    range: TextRange,
    status: CheckStatus,
    #[tsify(optional)]
    message: Option<String>,
    /// The part of `Judgement.output` that it matched, or that came nearest.
    #[tsify(optional)]
    output: Option<TextRange>,
}

/// With an `output`, that is judged, and nothing runs.
#[wasm_bindgen(js_name = judgeTest)]
pub fn judge_test(test: &str, output: Option<String>) -> Vec<Ts<Judgement>> {
    let in_test = Utf16Offsets::new(test);
    let describe = |judgement: lit::Judgement| {
        let in_output = Utf16Offsets::new(&judgement.output);
        let marks = judgement.marks.into_iter().map(|mark| CheckMark {
            range: in_test.range(mark.range),
            status: mark.status.into(),
            message: mark.message,
            output: mark.output.map(|range| in_output.range(range)),
        });
        Judgement {
            line: judgement.line,
            status: judgement.status.into(),
            message: judgement.message,
            marks: marks.collect(),
            prefixes: judgement.prefixes,
            output: judgement.output,
            is_output_whole: judgement.is_output_whole,
        }
    };
    let judgements = match output {
        Some(output) => vec![lit::judge_output(test, &output)],
        None => lit::judge(test, &passlab::registry),
    };
    each_typed(&judgements.into_iter().map(describe).collect::<Vec<_>>())
}

/// `notReached`: FileCheck stops before it, at another failure. `unjudged`: it needs something that passlab lacks.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum CheckStatus {
    Passed,
    Failed,
    NotReached,
    Unjudged,
}

impl From<Status> for CheckStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Passed => Self::Passed,
            Status::Failed => Self::Failed,
            Status::NotReached => Self::NotReached,
            Status::Unjudged => Self::Unjudged,
        }
    }
}
