//! Finds the runs of an `opt` tool that a text asks for: in a command line, in `RUN:` lines or in a crash reproducer.
//!
//! Unlike the tool's own command line, this reader refuses nothing. The text may be for any project's tool, so it
//! sorts the flags into passes and the rest, and leaves it to the pipeline's parser to say which passes are missing.

pub(crate) mod lit;
pub(crate) mod shell;

use memchr::memmem;
use passlab::Registry;
use passlab::pass::Anchor;

use crate::flags::{FLAGS, Takes, UNSUPPORTED};
use crate::split::DEFAULT_MARKER;
use shell::Stage;

/// A longer text is IR.
const LONGEST_COMMAND: usize = 50_000;

/// What may stand before a program's name: a prompt, or a program that runs another.
const LAUNCHERS: &[&str] = &["$", "%", "env", "not", "npx", "time", "exec", "sudo", "nice"];

/// Programs that only look at the output.
const CHECKERS: &[&str] = &["FileCheck", "filecheck", "tee", "cat", "less", "diff", "grep", "count"];

/// Flags that LLVM gives to every tool, and those of older and newer versions of mlir-opt.
const GENERAL_FLAGS: &[&str] =
    &["color", "debug", "stats", "threads", "time-passes", "print-op-generic", "print-options"];
const GENERAL_PREFIXES: &[&str] =
    &["mlir-", "debug-", "stats-", "help-", "verify-", "print-ir-", "load-", "log-", "allow-unregistered"];

/// One command that runs an `opt` tool, with the later ones that it pipes into.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Invocation {
    /// Where its `RUN:` line starts, counted from 1.
    pub line: Option<usize>,
    /// Whether the text is shell commands, with no IR among them.
    pub is_bare: bool,
    /// The pipelines that run on the module, one after the other.
    pub pipelines: Vec<String>,
    /// What `--split-input-file` cuts at.
    pub marker: Option<String>,
    pub allow_unregistered: bool,
    /// The other flags, and the programs that go on to work on the output.
    pub left_out: Vec<String>,
}

impl Invocation {
    /// Those of a reproducer's resources and of `RUN:` lines. Failing these, `text` may itself be a command or flags.
    pub fn all_in(text: &str, registry: &Registry) -> Vec<Self> {
        let mut found = Vec::from_iter(Self::of_reproducer(text));
        for run in lit::run_lines(text) {
            let commands = shell::commands(&run.script);
            let read = commands.iter().filter_map(|stages| Self::of_command(stages, registry));
            found.extend(read.map(|invocation| Self { line: Some(run.line), ..invocation }));
        }
        if found.is_empty() && text.len() <= LONGEST_COMMAND {
            let tool = if text.trim_start().starts_with('-') { "opt " } else { "" };
            let commands = shell::commands(&format!("{tool}{}", text.trim_start()));
            let first = commands.iter().find_map(|stages| Self::of_command(stages, registry));
            let is_bare = !commands.iter().flatten().flatten().any(|word| word.starts_with("//") || word == "}");
            found.extend(first.map(|invocation| Self { is_bare, ..invocation }));
        }
        found
    }

    fn of_reproducer(text: &str) -> Option<Self> {
        let resource = memmem::find_iter(text.as_bytes(), b"mlir_reproducer:").last()?;
        let (_, value) = text[resource..].split_once("pipeline:")?;
        let pipeline = unescaped(value.trim_start().strip_prefix('"')?)?;
        Some(Self { pipelines: vec![pipeline], ..Self::default() })
    }

    fn of_command(stages: &[Stage], registry: &Registry) -> Option<Self> {
        let programs = stages.iter().filter_map(|stage| program(stage));
        let mut programs = programs.skip_while(|(name, _)| !is_opt(name)).peekable();
        let mut invocation = Self::default();
        let mut has_arguments = false;
        while let Some((_, arguments)) = programs.next_if(|(name, _)| is_opt(name)) {
            has_arguments |= arguments.iter().any(|word| word.starts_with(['-', '%']) || word.ends_with(".mlir"));
            invocation.read_flags(arguments, registry);
        }
        let followers = programs.filter(|(name, _)| !CHECKERS.iter().any(|checker| name.starts_with(checker)));
        followers.for_each(|(name, _)| invocation.leave_out(name.into()));
        has_arguments.then_some(invocation)
    }

    fn read_flags(&mut self, arguments: &[String], registry: &Registry) {
        let flags = flags_of(arguments);
        let has_pipeline = flags.iter().any(|(name, _)| takes_pipeline(name));
        for (name, value) in flags {
            match name {
                "o" => {}
                _ if takes_pipeline(name) => self.pipelines.push(value.into()),
                "allow-unregistered-dialect" | "allow-unknown-syntax" => self.allow_unregistered = true,
                "split-input-file" if !["false", "0"].contains(&value) => {
                    self.marker.get_or_insert_with(|| if value.is_empty() { DEFAULT_MARKER } else { value }.into());
                }
                _ if registry.contains(name) || registry.is_upstream(name) => self.add_pass(name, value, registry),
                _ if !has_pipeline && may_be_pass(name, value) => self.add_pass(name, value, registry),
                _ => self.leave_out(format!("--{name}")),
            }
        }
    }

    fn add_pass(&mut self, name: &str, options: &str, registry: &Registry) {
        let pass = if options.is_empty() { name.to_owned() } else { format!("{name}{{{options}}}") };
        let is_for_functions = registry.find(name).is_some_and(|info| info.anchor == Anchor::Function);
        self.pipelines.push(if is_for_functions { format!("func.func({pass})") } else { pass });
    }

    fn leave_out(&mut self, what: String) {
        if !self.left_out.contains(&what) {
            self.left_out.push(what);
        }
    }
}

/// The program's name, without its folder or extension, and its arguments.
pub(crate) fn program(stage: &[String]) -> Option<(&str, &[String])> {
    let is_assignment = |word: &str| word.split_once('=').is_some_and(|(name, _)| name.chars().all(is_word_char));
    let is_prelude = |word: &String| LAUNCHERS.contains(&&**word) || word.starts_with('-') || is_assignment(word);
    let start = stage.iter().position(|word| !is_prelude(word))?;
    let file = stage[start].rsplit(['/', '\\', '%', ':']).next()?;
    Some((file.strip_suffix(".exe").unwrap_or(file), &stage[start + 1..]))
}

/// `opt`, `mlir-opt`, `iree_opt` or `mlir-opt-22`.
pub(crate) fn is_opt(program: &str) -> bool {
    let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-');
    let is_name = program.chars().all(|c| is_word_char(c) || c == '-');
    is_name && unversioned.rsplit(['-', '_']).next() == Some("opt")
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn takes_pipeline(flag: &str) -> bool {
    ["p", "pass-pipeline", "passes"].contains(&flag)
}

fn own_flag(name: &str) -> Option<Takes> {
    FLAGS.iter().find(|flag| flag.names().any(|known| known == name)).map(|flag| flag.takes)
}

/// Each flag's name and its value, which is empty if it has none.
fn flags_of(arguments: &[String]) -> Vec<(&str, &str)> {
    let mut flags = Vec::new();
    let mut rest = arguments.iter().map(String::as_str);
    while let Some(argument) = rest.next() {
        let flag = argument.trim_start_matches('-');
        if flag.len() == argument.len() || flag.is_empty() {
            continue;
        }
        let takes_next = takes_pipeline(flag) || matches!(own_flag(flag), Some(Takes::Value(..)));
        let next = if takes_next { rest.next() } else { None };
        flags.push(flag.split_once('=').unwrap_or((flag, next.unwrap_or_default())));
    }
    flags
}

/// Whether a flag that names no known pass looks like one of another project's. A pass's value starts with an option.
fn may_be_pass(name: &str, value: &str) -> bool {
    let is_general = GENERAL_FLAGS.contains(&name) || GENERAL_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let key = value.split(['=', ' ']).next().unwrap_or_default();
    let is_key = key.starts_with(char::is_alphabetic) && key.chars().all(|c| is_word_char(c) || c == '-');
    let has_options = value.is_empty() || (is_key && !["true", "false"].contains(&value));
    let is_name = name.chars().all(|c| is_word_char(c) || "-.".contains(c));
    is_name && has_options && !is_general && own_flag(name).is_none() && !UNSUPPORTED.contains(&name)
}

/// The value of the MLIR string whose opening quote stands just before `text`.
fn unescaped(text: &str) -> Option<String> {
    let mut value = Vec::new();
    let mut rest = text.as_bytes();
    let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or_default() as u8;
    loop {
        let (byte, after) = match rest {
            [] => return None,
            [b'"', ..] => return Some(String::from_utf8_lossy(&value).into()),
            [b'\\', high, low, after @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (digit(high) * 16 + digit(low), after)
            }
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
        };
        value.push(byte);
        rest = after;
    }
}
