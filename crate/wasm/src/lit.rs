//! Judges a lit test's `CHECK` and `expected-*` lines.

use passlab_opt::lit::{self, Status};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::boundary::{TextRange, Utf16Offsets, to_js};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Judgement {
    line: usize,
    status: &'static str,
    message: Option<String>,
    marks: Vec<CheckMark>,
    prefixes: Vec<String>,
    output: String,
    is_output_whole: bool,
}

#[derive(Serialize)]
struct CheckMark {
    range: TextRange,
    status: &'static str,
    message: Option<String>,
    output: Option<TextRange>,
}

#[wasm_bindgen(js_name = judgeTest)]
pub fn judge_test(test: &str) -> JsValue {
    let in_test = Utf16Offsets::new(test);
    let describe = |judgement: lit::Judgement| {
        let in_output = Utf16Offsets::new(&judgement.output);
        let marks = judgement.marks.into_iter().map(|mark| CheckMark {
            range: in_test.range(mark.range),
            status: status_name(mark.status),
            message: mark.message,
            output: mark.output.map(|range| in_output.range(range)),
        });
        Judgement {
            line: judgement.line,
            status: status_name(judgement.status),
            message: judgement.message,
            marks: marks.collect(),
            prefixes: judgement.prefixes,
            output: judgement.output,
            is_output_whole: judgement.is_output_whole,
        }
    };
    to_js(&lit::judge(test, &passlab::registry).into_iter().map(describe).collect::<Vec<_>>())
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::NotReached => "notReached",
        Status::Unjudged => "unjudged",
    }
}
