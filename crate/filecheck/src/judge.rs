//! Matches a test's directives in order.
//!
//! The labels are found first, and cut the output into sections. A failure ends its section, but not the next. In a
//! section, each ordered directive matches after the one before. The `-DAG`s and `-NOT`s ahead of it come first: a group
//! of `-DAG`s matches in any order but without overlaps, and a `-NOT` must not match between its neighbours' matches.

use std::ops::Range;

use crate::directive::{Directive, Kind, directives_in};
use crate::nearest::nearest_line;
use crate::numeric::Block;
use crate::pattern::{Pattern, Reading};
use crate::variables::{Variables, split_name};
use crate::{Options, Report, Status, Verdict};

struct Check {
    kind: Kind,
    pattern: Pattern,
    /// The index of its verdict, or the text of a pattern that was given on the command line.
    origin: Result<usize, String>,
}

/// The reason is in the report.
struct Failed;

pub fn judge(test: &str, output: &str, options: &Options) -> Report {
    let mut judge =
        Judge { output: output.as_bytes(), options, variables: Variables::default(), report: Report::default() };
    let implicit = match options.validate().and_then(|()| judge.read_command_line()) {
        Ok(implicit) => implicit,
        Err(error) => return Report { verdicts: Vec::new(), errors: vec![error] },
    };
    let directives = directives_in(test, options);
    let checks = judge.read(&directives);
    judge.require_prefixes(&directives);
    if output.is_empty() && !options.allows_empty {
        judge.report.errors.push("the output is empty".into());
    }
    if checks.len() == directives.len() && judge.report.errors.is_empty() {
        judge.sections(&checks, &implicit);
    }
    judge.report
}

struct Judge<'a> {
    output: &'a [u8],
    options: &'a Options,
    variables: Variables,
    report: Report,
}

/// Reading the test.
impl Judge<'_> {
    /// Defines the variables, and gives the implicit `-NOT`s.
    fn read_command_line(&mut self) -> Result<Vec<Check>, String> {
        let options = self.options;
        for definition in &options.definitions {
            let malformed = || format!("-D{definition} defines no variable");
            let (name, value) = definition.split_once('=').ok_or_else(malformed)?;
            if let Some(name) = name.strip_prefix('#') {
                let block = Block::parse(&format!("{name}:{value}"), None, &mut self.variables)?;
                let (name, expression) = block.defines.zip(block.expression).ok_or_else(malformed)?;
                let value = expression.evaluate(&self.variables)?;
                self.variables.numbers.entry(name).and_modify(|number| number.value = Some(value));
            } else {
                split_name(name).filter(|(_, rest)| rest.is_empty()).ok_or_else(malformed)?;
                self.variables.declare_string(name)?;
                self.variables.strings.insert(name.into(), Some(value.into()));
            }
        }
        let reading = Reading { kind: Kind::Not, is_literal: false, line: None, options };
        let read = |text: &String| {
            let pattern = Pattern::parse(text, &reading, &mut self.variables)?;
            Ok(Check { kind: Kind::Not, pattern, origin: Err(text.clone()) })
        };
        options.implicit_nots.iter().map(read).collect()
    }

    /// Leaves out the malformed ones, whose verdicts say so.
    fn read(&mut self, directives: &[Directive<'_>]) -> Vec<Check> {
        let mut checks = Vec::new();
        let mut has_ordered = false;
        for (index, directive) in directives.iter().enumerate() {
            let check = directive.kind.map_err(String::from).and_then(|kind| {
                if matches!(kind, Kind::Next | Kind::Same | Kind::Empty) && !has_ordered {
                    return Err("no directive comes before it, other than -DAG and -NOT".into());
                }
                has_ordered |= !matches!(kind, Kind::Dag | Kind::Not);
                let reading = Reading {
                    kind,
                    is_literal: directive.is_literal,
                    line: Some(directive.line),
                    options: self.options,
                };
                let pattern = Pattern::parse(directive.pattern, &reading, &mut self.variables)?;
                Ok(Check { kind, pattern, origin: Ok(index) })
            });
            let message = check.as_ref().err().cloned();
            let status = if message.is_some() { Status::Failed } else { Status::NotReached };
            self.report.verdicts.push(Verdict { directive: directive.range.clone(), status, message, output: None });
            checks.extend(check);
        }
        checks
    }

    fn require_prefixes(&mut self, directives: &[Directive<'_>]) {
        let options = self.options;
        let needs_none = options.prefixes.is_empty() && !options.implicit_nots.is_empty();
        if needs_none || (options.allows_unused_prefixes && !directives.is_empty()) {
            return;
        }
        let is_unused = |prefix: &&str| directives.iter().all(|directive| directive.prefix != *prefix);
        let unused = options.check_prefixes().into_iter().filter(is_unused);
        self.report.errors.extend(unused.map(|prefix| format!("no directive has the prefix '{prefix}'")));
    }
}

/// Matching it.
impl Judge<'_> {
    fn sections(&mut self, checks: &[Check], implicit: &[Check]) {
        let mut from = 0;
        let ends_in_label = checks.last().is_none_or(|check| check.kind == Kind::Label);
        let sections =
            checks.split_inclusive(|check| check.kind == Kind::Label).chain(ends_in_label.then_some(&[][..]));
        for (number, section) in sections.enumerate() {
            let label = section.last().filter(|check| check.kind == Kind::Label);
            let end = match label.map(|label| self.expect(label, from..self.output.len())) {
                Some(Ok(found)) => found.end,
                Some(Err(Failed)) => return,
                None => self.output.len(),
            };
            if number > 0 && self.options.scopes_variables {
                self.variables.forget_locals();
            }
            self.section(section, implicit, from..end).ok();
            from = end;
        }
    }

    fn section(&mut self, checks: &[Check], implicit: &[Check], mut rest: Range<usize>) -> Result<(), Failed> {
        let mut nots: Vec<_> = implicit.iter().collect();
        for group in checks.chunk_by(|check, next| check.kind == Kind::Dag && next.kind == Kind::Dag) {
            let check = &group[0];
            let found = match check.kind {
                Kind::Not => {
                    nots.push(check);
                    continue;
                }
                Kind::Dag => self.in_any_order(group, rest.clone())?,
                _ => self.in_order(check, rest.clone())?,
            };
            self.exclude(&std::mem::take(&mut nots), rest.start..found.start)?;
            rest.start = found.end;
            if check.kind != Kind::Dag {
                nots.extend(implicit);
            }
        }
        if checks.last().is_some_and(|check| check.kind == Kind::Label) { Ok(()) } else { self.exclude(&nots, rest) }
    }

    fn in_order(&mut self, check: &Check, rest: Range<usize>) -> Result<Range<usize>, Failed> {
        let mut found = self.expect(check, rest.clone())?;
        for done in 1..if let Kind::Count(count) = check.kind { count } else { 1 } {
            match self.find(check, found.end..rest.end)? {
                // It would match nothing in the same place every time.
                Some(next) if next.end == found.end => break,
                Some(next) => found.end = next.end,
                None => return Err(self.fail(check, format!("it matches only {done} of the times"), Some(found))),
            }
        }
        let breaks = self.output[rest.start..found.start].iter().filter(|&&byte| byte == b'\n').count();
        match (check.kind, breaks) {
            (Kind::Next | Kind::Empty, 0) => {
                Err(self.fail(check, "it matches on the same line as the directive before".into(), Some(found)))
            }
            (Kind::Next | Kind::Empty, 2..) => {
                Err(self.fail(check, format!("it matches {breaks} lines on, not on the next"), Some(found)))
            }
            (Kind::Same, 1..) => Err(self.fail(check, "it matches only on a later line".into(), Some(found))),
            _ => Ok(found),
        }
    }

    /// From the start of the first match to the end of the last.
    fn in_any_order(&mut self, group: &[Check], rest: Range<usize>) -> Result<Range<usize>, Failed> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for check in group {
            let mut found = self.expect(check, rest.clone())?;
            while !self.options.allows_dag_overlap
                && let Some(other) = taken.iter().find(|other| found.start < other.end && other.start < found.end)
            {
                found = self.expect(check, other.end..rest.end)?;
            }
            taken.insert(taken.partition_point(|other| other.start < found.start), found);
        }
        Ok(taken[0].start..taken.iter().map(|found| found.end).max().unwrap_or(rest.start))
    }

    fn exclude(&mut self, nots: &[&Check], between: Range<usize>) -> Result<(), Failed> {
        let mut result = Ok(());
        for check in nots {
            match self.find(check, between.clone()) {
                Ok(None) => self.pass(check, None),
                Ok(Some(found)) => result = Err(self.fail(check, "it matches where it must not".into(), Some(found))),
                Err(failed) => result = Err(failed),
            }
        }
        result
    }

    fn expect(&mut self, check: &Check, within: Range<usize>) -> Result<Range<usize>, Failed> {
        if let Some(found) = self.find(check, within.clone())? {
            self.pass(check, Some(found.clone()));
            return Ok(found);
        }
        let nearest = nearest_line(&self.output[within.clone()], &check.pattern.fixed_texts(&self.variables));
        let values = check.pattern.describe_variables(&self.variables).join(", ");
        let message =
            if values.is_empty() { "nothing matches".into() } else { format!("nothing matches, where {values}") };
        Err(self.fail(check, message, nearest.map(|line| within.start + line.start..within.start + line.end)))
    }

    fn find(&mut self, check: &Check, within: Range<usize>) -> Result<Option<Range<usize>>, Failed> {
        let found = check.pattern.find(&self.output[within.clone()], &mut self.variables);
        let found = found.map_err(|message| self.fail(check, message, None))?;
        // An empty line is found by the line break ahead of it, which is no part of it.
        let skipped = usize::from(check.kind == Kind::Empty);
        Ok(found.map(|found| within.start + found.start + skipped..within.start + found.end))
    }

    fn pass(&mut self, check: &Check, output: Option<Range<usize>>) {
        if let Ok(index) = check.origin {
            let verdict = &mut self.report.verdicts[index];
            verdict.status = Status::Passed;
            verdict.output = output;
        }
    }

    fn fail(&mut self, check: &Check, message: String, output: Option<Range<usize>>) -> Failed {
        match &check.origin {
            Ok(index) => {
                let verdict = &mut self.report.verdicts[*index];
                *verdict = Verdict {
                    directive: verdict.directive.clone(),
                    status: Status::Failed,
                    message: Some(message),
                    output,
                };
            }
            Err(text) => self.report.errors.push(format!("--implicit-check-not='{text}': {message}")),
        }
        Failed
    }
}
