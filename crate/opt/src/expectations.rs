//! `--verify-diagnostics`: compares diagnostics with the input's `expected-error {{…}}` comments.

use passlab::Source;
use passlab::ir::{Diagnostic, Location, Severity};
use passlab::syntax::render_diagnostic;
use regex_lite::Regex;
use rustc_hash::FxHashMap;

const KEYWORD: &str = "expected-";

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    All,
    /// Diagnostics that nothing expects are allowed.
    OnlyExpected,
}

pub struct Expectations<'a> {
    source: &'a Source,
    strictness: Strictness,
    expected: Vec<Expected<'a>>,
    /// Indices into `expected` by the line that they are about. `None` stands for an unknown location.
    by_line: FxHashMap<Option<i64>, Vec<usize>>,
    complaints: String,
}

struct Expected<'a> {
    severity: Severity,
    /// Where the comment's keyword is.
    location: Location,
    text: &'a str,
    pattern: Option<Regex>,
    is_met: bool,
}

/// A comment as it is written.
struct Comment<'a> {
    column: usize,
    severity: Severity,
    is_regex: bool,
    place: Place,
    text: &'a str,
}

enum Place {
    Offset(i64),
    Above,
    Below,
    Unknown,
}

impl<'a> Comment<'a> {
    fn in_line(line: &'a str) -> Option<Self> {
        line.match_indices(KEYWORD).find_map(|(column, _)| Self::parse(column, &line[column + KEYWORD.len()..]))
    }

    fn parse(column: usize, rest: &'a str) -> Option<Self> {
        let (head, text) = rest.trim_end().strip_suffix("}}")?.split_once("{{")?;
        let (kind, place) = head.split_once('@').unwrap_or((head, "+0"));
        let (kind, is_regex) =
            kind.trim_end().strip_suffix("-re").map_or((kind.trim_end(), false), |kind| (kind, true));
        let severities = [Severity::Error, Severity::Warning, Severity::Remark, Severity::Note];
        let severity = severities.into_iter().find(|severity| severity.to_string() == kind)?;
        let place = match place.trim_end() {
            "above" => Place::Above,
            "below" => Place::Below,
            "unknown" => Place::Unknown,
            offset => Place::Offset(offset.parse::<i32>().ok().filter(|_| offset.starts_with(['+', '-']))?.into()),
        };
        Some(Self { column, severity, is_regex, place, text })
    }

    /// The parts between `{{` and `}}` are regular expressions, and the rest is plain text.
    fn pattern(&self) -> Result<Regex, String> {
        let mut pattern = String::new();
        let mut rest = self.text;
        while let Some((plain, after)) = rest.split_once("{{") {
            let (regex, after) = after.split_once("}}").ok_or("found start of regex with no end '}}'")?;
            pattern += &format!("{}({regex})", regex_lite::escape(plain));
            rest = after;
        }
        Regex::new(&(pattern + &regex_lite::escape(rest))).map_err(|error| format!("invalid regex: {error}"))
    }
}

/// Where the line's `expected-*` starts, if it has one.
pub fn expectation_in(line: &str) -> Option<usize> {
    Comment::in_line(line).map(|comment| comment.column)
}

impl<'a> Expectations<'a> {
    pub fn new(source: &'a Source, strictness: Strictness) -> Self {
        let (expected, by_line, complaints) = Default::default();
        let mut this = Self { source, strictness, expected, by_line, complaints };
        let mut last_plain_line = 0;
        let mut waiting = Vec::new();
        for (number, line) in (1..).zip(source.text().lines()) {
            let Some(comment) = Comment::in_line(line) else {
                last_plain_line = number;
                if !waiting.is_empty() {
                    this.by_line.entry(Some(number)).or_default().append(&mut waiting);
                }
                continue;
            };
            let location = Location::file(source.name(), number as u32, comment.column as u32 + 1);
            let pattern = comment.is_regex.then(|| comment.pattern()).transpose();
            let Ok(pattern) = pattern.inspect_err(|why| this.complain(location, why)) else { continue };
            match comment.place {
                Place::Offset(offset) => this.by_line.entry(Some(number + offset)).or_default(),
                Place::Above => this.by_line.entry(Some(last_plain_line)).or_default(),
                Place::Below => &mut waiting,
                Place::Unknown => this.by_line.entry(None).or_default(),
            }
            .push(this.expected.len());
            this.expected.push(Expected {
                severity: comment.severity,
                location,
                text: comment.text,
                pattern,
                is_met: false,
            });
        }
        this
    }

    pub fn check(&mut self, diagnostic: &Diagnostic) {
        let line = match diagnostic.location.position() {
            Some((file, line, _)) => (file == self.source.name()).then_some(Some(line.into())),
            None => Some(None),
        };
        let candidates = line.and_then(|line| self.by_line.get(&line)).into_iter().flatten().copied();
        let matching: Vec<_> = candidates.filter(|&index| self.expected[index].matches(&diagnostic.message)).collect();
        let severity = diagnostic.severity;
        let message = &diagnostic.message;
        let right_kind = matching.iter().filter(|&&index| self.expected[index].severity == severity);
        match (right_kind.min_by_key(|&&index| self.expected[index].is_met), matching.last()) {
            (Some(&index), _) => self.expected[index].is_met = true,
            _ if self.strictness == Strictness::OnlyExpected => {}
            (None, Some(&index)) => {
                let Expected { location, severity: wanted, .. } = self.expected[index];
                self.complain(location, &format!("'{severity}' diagnostic emitted when expecting a '{wanted}'"));
            }
            (None, None) => self.complain(diagnostic.location, &format!("unexpected {severity}: {message}")),
        }
        diagnostic.notes.iter().filter(|note| !note.is_advice).for_each(|note| self.check(note));
    }

    /// Every mismatch. It is empty if all is as expected.
    pub fn finish(mut self) -> String {
        for Expected { severity, location, text, is_met, .. } in std::mem::take(&mut self.expected) {
            if !is_met {
                self.complain(location, &format!("expected {severity} \"{text}\" was not produced"));
                if self.complaints.ends_with("^\n") {
                    self.complaints.insert_str(self.complaints.len() - 1, &"~".repeat(text.len().saturating_sub(1)));
                }
            }
        }
        self.complaints
    }

    fn complain(&mut self, location: Location, message: &str) {
        self.complaints += &render_diagnostic(&Diagnostic::error(location, message), Some(self.source));
    }
}

impl Expected<'_> {
    fn matches(&self, message: &str) -> bool {
        self.pattern.as_ref().map_or_else(|| message.contains(self.text), |pattern| pattern.is_match(message))
    }
}
