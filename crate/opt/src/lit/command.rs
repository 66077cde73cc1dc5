//! Runs one command of a `RUN:` line: programs joined by pipes.

use passlab::{Registry, Source};
use passlab_filecheck::{Options, check};

use super::complaints::{complaints_in, expectations, lacks};
use super::files::{Files, Streams, TEST};
use super::{Judgement, Mark, Status};
use crate::invocation::shell::Stage;
use crate::invocation::{is_opt, program};
use crate::session;
use crate::settings::Settings;

/// Something that the command needs, and that is missing here.
pub struct Lack {
    pub reason: String,
    /// The place in the test that needs it, unless the whole command does.
    pub offset: Option<usize>,
}

#[derive(Default)]
pub struct Attempt {
    pub judgement: Judgement,
    pub lacks: Vec<Lack>,
    /// What the tool split the test at.
    pub marker: Option<String>,
}

pub fn run(test: &str, stages: &[Stage], files: &mut Files, registry: &dyn Fn() -> Registry) -> Attempt {
    let mut attempt = Attempt::default();
    let mut piped = String::new();
    for stage in stages {
        let (redirections, words): (Vec<_>, Vec<_>) = stage.iter().cloned().partition(|word| is_redirection(word));
        let Some((name, arguments)) = program(&words) else { continue };
        let expects_failure = words[..words.len() - arguments.len()].iter().any(|word| word == "not");
        let merges = redirections.iter().any(|word| word == "2>&1");
        let mut streams =
            Streams { test, files, stdin: piped, stdout: String::new(), stderr: String::new(), merges, missing: None };
        if let Some(path) = redirections.iter().find_map(|word| word.strip_prefix('<')) {
            streams.stdin = streams.read(path).unwrap_or_default();
        }
        match name {
            "cat" => streams.stdout = arguments.iter().filter_map(|path| streams.read(path)).collect(),
            _ if is_opt(name) => attempt.run_tool(arguments, expects_failure, &mut streams, registry()),
            _ if name.to_lowercase().starts_with("filecheck") && !expects_failure => {
                attempt.run_filecheck(arguments, &mut streams)
            }
            _ => attempt.lack(format!("passlab cannot run '{name}'")),
        }
        if let Some(path) = streams.missing.take() {
            attempt.lack(format!("passlab does not have the file '{path}'"));
        }
        // What a command wrote without all that it needs would mislead the next.
        let is_whole = attempt.lacks.iter().all(|lack| lack.offset.is_some());
        piped = redirect(streams, &redirections, is_whole);
    }
    attempt
}

fn is_redirection(word: &str) -> bool {
    word.trim_start_matches(['1', '2']).starts_with(['<', '>'])
}

/// Writes the streams that go to files, and gives what is left for the pipe.
fn redirect(mut streams: Streams<'_>, redirections: &[String], is_whole: bool) -> String {
    for word in redirections {
        let Some((descriptor, target)) = word.split_once('>').filter(|(_, target)| !target.starts_with('&')) else {
            continue;
        };
        let mut text = std::mem::take(if descriptor == "2" { &mut streams.stderr } else { &mut streams.stdout });
        let earlier = streams.files.remove(target.trim_start_matches('>'));
        if target.starts_with('>') {
            text.insert_str(0, &earlier.unwrap_or_default());
        }
        streams.files.extend(is_whole.then(|| (target.trim_start_matches('>').into(), text)));
    }
    // `2>&1 >file` leaves standard error in the pipe.
    let keeps_errors = redirections.first().is_some_and(|word| word == "2>&1") && streams.stdout.is_empty();
    if keeps_errors { streams.stderr } else { streams.stdout }
}

impl Attempt {
    fn lack(&mut self, reason: String) {
        self.judgement.status = Status::Failed;
        self.lacks.push(Lack { reason, offset: None });
    }

    fn fail(&mut self, message: Option<String>) {
        self.judgement.status = Status::Failed;
        self.judgement.message = self.judgement.message.take().or(message);
    }

    fn run_tool(&mut self, arguments: &[String], expects_failure: bool, streams: &mut Streams<'_>, registry: Registry) {
        let verifies = arguments.iter().any(|word| word.trim_start_matches('-').starts_with("verify-diagnostics"));
        let reads_test = arguments.iter().any(|word| word == TEST) || streams.stdin == streams.test;
        let source = reads_test.then(|| Source::new(TEST, streams.test));
        let has_failed = match marker_or_refusal(arguments, &registry) {
            Ok(marker) => {
                self.marker = self.marker.take().or(marker.filter(|_| reads_test));
                crate::run(arguments, registry, streams) != 0
            }
            Err(reason) => {
                self.lack(reason);
                true
            }
        };
        let complaints = complaints_in(&streams.stderr);
        self.lacks.extend(lacks(&complaints, source.as_ref()));
        let marks = source.filter(|_| verifies && !expects_failure).map(|source| expectations(&complaints, &source));
        let is_explained = marks.iter().flatten().any(|mark| mark.status == Status::Failed);
        self.judgement.marks.extend(marks.into_iter().flatten());
        if has_failed != expects_failure {
            let error = complaints.iter().find(|complaint| complaint.is_error);
            let message = match error.map(|error| error.message) {
                _ if expects_failure => "the tool succeeds, where 'not' expects it to fail".into(),
                error => format!("the tool fails: {}", error.unwrap_or(streams.stderr.trim())),
            };
            self.fail((!is_explained).then_some(message));
        }
    }

    fn run_filecheck(&mut self, arguments: &[String], streams: &mut Streams<'_>) {
        let options = match Options::parse(arguments.iter().map(String::as_str)) {
            Ok((options, files)) if files == [TEST] => options,
            Ok(_) => return self.lack("its directives are in another file".into()),
            Err(reason) => return self.lack(reason),
        };
        let output = match &options.input_file {
            Some(path) => streams.read(path).unwrap_or_default(),
            None => std::mem::take(&mut streams.stdin),
        };
        self.judgement.is_output_whole = self.judgement.status == Status::Passed;
        let report = check(streams.test, &output, &options);
        if !report.passed() {
            self.fail(report.errors.first().cloned());
        }
        self.judgement.marks.extend(report.verdicts.into_iter().map(|verdict| {
            let status = match verdict.status {
                passlab_filecheck::Status::Passed => Status::Passed,
                passlab_filecheck::Status::Failed => Status::Failed,
                passlab_filecheck::Status::NotReached => Status::NotReached,
            };
            Mark { range: verdict.directive, status, message: verdict.message, output: verdict.output }
        }));
        self.judgement.prefixes = options.check_prefixes().into_iter().map(String::from).collect();
        self.judgement.output = output;
    }
}

/// The marker that the tool would split at, or why it does not take these flags.
fn marker_or_refusal(arguments: &[String], registry: &Registry) -> Result<Option<String>, String> {
    let settings = Settings::parse(arguments, registry).map_err(first_sentence)?;
    session::pipeline(&settings, passlab::pass::Pipeline::any(), registry)
        .map_err(|error| first_sentence(error.to_string()))?;
    Ok(settings.input_marker)
}

/// The tool's complaint about its command line, without the advice that is meant for a terminal.
fn first_sentence(message: String) -> String {
    let line = message.lines().next().unwrap_or_default();
    let reason = line.split_once("error: ").or_else(|| line.split_once(": ")).map_or(line, |(_, reason)| reason);
    let sentence = reason.split(". ").next().unwrap_or_default();
    sentence.replace("Unknown command line argument", "passlab lacks")
}
