//! Reads what the tool wrote to standard error: which expectations failed, and what passlab lacks.

use std::ops::Range;

use passlab::Source;
use rustc_hash::FxHashMap;

use super::command::Lack;
use super::files::TEST;
use super::{Mark, Status};
use crate::expectations::expectation_in;

/// An error or a note with one of these is about passlab, not about the test.
const SIGNS_OF_LACK: [&str; 6] = [
    "passlab does not implement",
    "passlab has no dialect",
    "passlab cannot",
    "not found for custom op",
    "with an unregistered dialect",
    "with unregistered dialect",
];
const UNEXPECTED: &str = "unexpected ";

pub struct Complaint<'a> {
    /// The line of the test and the column, counted from 1.
    place: Option<(u32, usize)>,
    pub is_error: bool,
    pub message: &'a str,
}

pub fn complaints_in(stderr: &str) -> Vec<Complaint<'_>> {
    let read = |line| {
        let (head, message, is_error) = [(": error: ", true), (": note: ", false)]
            .into_iter()
            .filter_map(|(sign, is_error)| str::split_once(line, sign).map(|(head, message)| (head, message, is_error)))
            .min_by_key(|(head, ..)| head.len())?;
        Some(Complaint { place: place_in(head), is_error, message: message.trim_end() })
    };
    stderr.lines().filter_map(read).collect()
}

fn place_in(head: &str) -> Option<(u32, usize)> {
    let position = head.strip_prefix(TEST).or_else(|| head.strip_prefix("<stdin>"))?;
    let (line, column) = position.strip_prefix(':')?.split_once(':')?;
    Some((line.parse().ok()?, column.parse().ok()?))
}

/// `source` is absent if the tool read something other than the test.
pub fn lacks(complaints: &[Complaint<'_>], source: Option<&Source>) -> Vec<Lack> {
    let is_lack = |message: &str| SIGNS_OF_LACK.iter().any(|sign| message.contains(sign));
    let lack = |complaint: &Complaint<'_>| Lack {
        reason: complaint
            .message
            .trim_start_matches("unexpected error: ")
            .split(';')
            .next()
            .unwrap_or_default()
            .split(". If this")
            .next()
            .unwrap_or_default()
            .into(),
        offset: source.zip(complaint.place).and_then(|(source, (line, _))| source.line_start(line)),
    };
    complaints.iter().filter(|complaint| is_lack(complaint.message)).map(lack).collect()
}

/// A mark for each `expected-*` comment, and for each line with a diagnostic that none expects.
pub fn expectations(complaints: &[Complaint<'_>], source: &Source) -> Vec<Mark> {
    let errors = || complaints.iter().filter(|it| it.is_error).filter_map(|it| Some((it.place?, it.message)));
    let unmet: FxHashMap<_, _> = errors().filter(|(_, message)| !message.starts_with(UNEXPECTED)).collect();
    let mark = |range, message: Option<&str>| {
        let status = if message.is_some() { Status::Failed } else { Status::Passed };
        Mark { range, status, message: message.map(String::from), output: None }
    };
    let mut marks = Vec::new();
    for (line, text) in (1..).zip(source.text().lines()) {
        let Some(column) = expectation_in(text) else { continue };
        marks.extend(
            rest_of_line(source, line, column).map(|range| mark(range, unmet.get(&(line, column + 1)).copied())),
        );
    }
    for ((line, _), message) in errors().filter(|(_, message)| message.starts_with(UNEXPECTED)) {
        marks.extend(rest_of_line(source, line, 0).map(|range| mark(range, Some(message))));
    }
    marks
}

/// Whether it stands for a diagnostic, and for no directive.
pub fn is_unexpected(mark: &Mark) -> bool {
    mark.message.as_ref().is_some_and(|message| message.starts_with(UNEXPECTED))
}

fn rest_of_line(source: &Source, line: u32, column: usize) -> Option<Range<usize>> {
    let start = source.line_start(line)?;
    Some(start + column..start + source.line(line)?.trim_end().len())
}
