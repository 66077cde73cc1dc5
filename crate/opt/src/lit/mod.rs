//! Runs a lit test in memory, and tells what came of each `CHECK` and each `expected-*` in it.
//!
//! Any `opt` tool in a `RUN:` line stands for this one. A command that needs a pass, a dialect or a program that is
//! missing here is not judged, rather than failed. Where only some chunks of a split file need one, they are blanked and
//! the command runs again, so that the others are judged.

mod command;
mod complaints;
mod files;

use std::ops::Range;

use passlab::Registry;

use crate::invocation::{lit::run_lines, shell};
use crate::split::chunks;
use command::{Attempt, Lack};
use files::Files;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Passed,
    Failed,
    /// FileCheck does not come to it, since an earlier directive failed.
    NotReached,
    /// It needs something that passlab lacks.
    Unjudged,
}

/// What came of a directive. A diagnostic that nothing expects also makes one, on its line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Bytes of the test.
    pub range: Range<usize>,
    pub status: Status,
    pub message: Option<String>,
    /// The bytes of [`Judgement::output`] that it matched, or that came nearest.
    pub output: Option<Range<usize>>,
}

/// What came of one command of a `RUN:` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Where the `RUN:` line starts, counted from 1.
    pub line: usize,
    /// It is `Unjudged` also if only some chunks are, and the others pass.
    pub status: Status,
    /// Why it is not judged, or why it fails where no mark says so.
    pub message: Option<String>,
    pub marks: Vec<Mark>,
    /// Those that FileCheck was given, if it is in the command.
    pub prefixes: Vec<String>,
    /// What FileCheck read.
    pub output: String,
    /// Whether the tools ahead of FileCheck did all that they were asked, so that new directives can be made from it.
    pub is_output_whole: bool,
}

/// `registry` is called for each run of the tool. Nothing is read from or written to the file system.
pub fn judge(test: &str, registry: &dyn Fn() -> Registry) -> Vec<Judgement> {
    let mut files = Files::default();
    let mut judgements = Vec::new();
    for run in run_lines(test) {
        for stages in shell::commands_with_redirections(&run.script) {
            judgements.push(Judgement { line: run.line, ..judge_command(test, &stages, &mut files, registry) });
        }
    }
    judgements
}

/// Judges an output that came from elsewhere by the `CHECK` lines of a test, whose `RUN:` lines play no part.
pub fn judge_output(test: &str, output: &str) -> Judgement {
    let stage = ["FileCheck", files::TEST, "<%t"].map(String::from).into();
    let mut files = Files::from_iter([("%t".into(), output.into())]);
    command::run(test, &[stage], &mut files, &Registry::default).judgement
}

fn judge_command(test: &str, stages: &[shell::Stage], files: &mut Files, registry: &dyn Fn() -> Registry) -> Judgement {
    let Attempt { judgement, lacks, marker } = command::run(test, stages, files, registry);
    let Some(first) = lacks.first().filter(|_| judgement.status != Status::Passed) else { return judgement };
    let pieces = chunks(test, marker.as_deref()).ranges;
    let is_lacking = |piece: &Range<usize>| lacks.iter().any(|lack| lack.offset.is_none_or(|at| piece.contains(&at)));
    let (lacking, others): (Vec<_>, Vec<_>) = pieces.into_iter().partition(is_lacking);
    let unjudged =
        |mark: Mark| Mark { status: Status::Unjudged, message: Some(first.reason.clone()), output: None, ..mark };
    let is_blanked = |mark: &Mark| lacking.iter().any(|piece| piece.contains(&mark.range.start));

    let mut rest = Judgement { prefixes: judgement.prefixes, ..Judgement::default() };
    let directives = judgement.marks.into_iter().filter(|mark| !complaints::is_unexpected(mark));
    let mut marks: Vec<_> = directives.filter(|mark| others.is_empty() || is_blanked(mark)).map(unjudged).collect();
    if !others.is_empty() {
        rest = command::run(&blanked(test, &lacking), stages, files, registry).judgement;
        // All of a prefix's directives may have been blanked.
        rest.message = None;
    }
    marks.append(&mut rest.marks);
    marks.sort_by_key(|mark| mark.range.start);
    let has_failed = marks.iter().any(|mark| mark.status == Status::Failed);
    let status = if has_failed { Status::Failed } else { Status::Unjudged };
    Judgement {
        status,
        message: Some(describe(first, lacking.len(), others.len())),
        marks,
        is_output_whole: false,
        ..rest
    }
}

fn describe(first: &Lack, lacking: usize, others: usize) -> String {
    match others {
        0 => format!("its checks cannot be judged: {}", first.reason),
        _ => format!("the checks of {lacking} of {} chunks cannot be judged: {}", lacking + others, first.reason),
    }
}

/// The same lines and offsets, with spaces in those pieces.
fn blanked(test: &str, pieces: &[Range<usize>]) -> String {
    let mut bytes = test.as_bytes().to_vec();
    for piece in pieces {
        bytes[piece.clone()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into()
}
