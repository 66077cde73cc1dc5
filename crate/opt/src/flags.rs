//! Each flag once: its name, its help and its effect.

use passlab::ir::Severity;
use passlab::pass::{Counters, PassDisplayMode, Passes, TimingDisplayMode};

use crate::expectations::Strictness;
use crate::settings::{Request, Settings};
use crate::split::DEFAULT_MARKER;

type Setter = fn(&mut Settings, &str) -> Result<(), String>;

pub struct Flag {
    /// Its spellings, with `|` between them.
    names: &'static str,
    pub help: &'static str,
    pub takes: Takes,
}

/// The text beside a setter stands for the value in the help.
#[derive(Clone, Copy)]
pub enum Takes {
    /// At most `=true` or `=false`.
    Nothing(fn(&mut Settings, bool)),
    Value(&'static str, Setter),
    Optional(&'static str, Setter),
}

impl Flag {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.split('|')
    }
}

const fn switch(names: &'static str, help: &'static str, set: fn(&mut Settings, bool)) -> Flag {
    Flag { names, help, takes: Takes::Nothing(set) }
}

const fn value(names: &'static str, shape: &'static str, help: &'static str, set: Setter) -> Flag {
    Flag { names, help, takes: Takes::Value(shape, set) }
}

const fn optional(names: &'static str, shape: &'static str, help: &'static str, set: Setter) -> Flag {
    Flag { names, help, takes: Takes::Optional(shape, set) }
}

fn text(slot: &mut Option<String>, value: &str) -> Result<(), String> {
    *slot = Some(value.into());
    Ok(())
}

fn choice<T: Copy>(slot: &mut T, word: &str, choices: &[(&str, T)]) -> Result<(), String> {
    let chosen = choices.iter().find(|(known, _)| *known == word);
    *slot = chosen.ok_or_else(|| format!("Cannot find option named '{word}'!"))?.1;
    Ok(())
}

/// `-1` lifts the limit.
fn limit(slot: &mut Option<u64>, value: &str) -> Result<(), String> {
    let number = || value.parse().map_err(|_| format!("'{value}' value invalid for uint argument!"));
    *slot = if value == "-1" { None } else { Some(number()?) };
    Ok(())
}

fn add_passes(passes: &mut Passes, names: &str) -> Result<(), String> {
    let names = names.split(',').map(String::from);
    match passes {
        Passes::None => *passes = Passes::Named(names.collect()),
        Passes::Named(known) => known.extend(names),
        Passes::All => {}
    }
    Ok(())
}

fn all_passes(passes: &mut Passes, is_on: bool) {
    if is_on {
        *passes = Passes::All;
    }
}

const TIMING_DISPLAYS: &[(&str, TimingDisplayMode)] =
    &[("tree", TimingDisplayMode::Tree), ("list", TimingDisplayMode::List)];
const STATISTICS_DISPLAYS: &[(&str, PassDisplayMode)] =
    &[("pipeline", PassDisplayMode::Pipeline), ("list", PassDisplayMode::List)];

#[rustfmt::skip]
pub static FLAGS: &[Flag] = &[
    value("o", "FILE", "Write the result to a file, if the run succeeds", |s, v| text(&mut s.output, v)),
    switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects",
        |s, on| s.allow_unregistered = on),
    switch("allow-unknown-syntax", "Accept those too, and their ops in custom syntax",
        |s, on| s.allow_unknown_syntax = on),
    value("irdl-file", "FILE", "Define the dialects of this IRDL file before reading the input",
        |s, v| text(&mut s.irdl_file, v)),
    switch("no-implicit-module", "Take the input's one op as it is, with no module around it",
        |s, on| s.no_implicit_module = on),
    switch("wrap-fragment", "Put ops that use undefined values in a function that takes those values",
        |s, on| s.wraps_fragments = on),
    optional("split-input-file", "MARKER", "Cut the input at each '// -----', and run each piece alone",
        |s, v| text(&mut s.input_marker, if v.is_empty() { DEFAULT_MARKER } else { v })),
    value("output-split-marker", "MARKER", "What to write between the results of the pieces",
        |s, v| text(&mut s.output_marker, v)),

    value("pass-pipeline|p", "PIPELINE", "The pipeline to run, such as builtin.module(func.func(cse))",
        |s, v| text(&mut s.pipeline, v)),
    switch("dump-pass-pipeline", "Print the pipeline, with every option, before it runs", |s, on| s.dump_pipeline = on),
    switch("verify-each", "Verify the IR after each pass; on unless =false", |s, on| s.skip_verifier = !on),
    switch("remark-departures", "Say where a pass departs from mlir-opt on purpose", |s, on| s.remark_departures = on),
    switch("verify-roundtrip", "Check that the input prints to text that parses to the same IR",
        |s, on| s.verify_round_trip = on),
    switch("mlir-disable-threading", "Use one thread", |s, on| s.disable_threading = on),

    switch("check-each", "Run the program after each pass, and fail at the one that changes its answer",
        |s, on| s.checking.checks_each = on),
    value("check-log", "FILE", "Do the same for the dumps in a log of this input", |s, v| text(&mut s.checking.log, v)),
    value("entry", "NAME", "The function to check; by default main, or else each public one",
        |s, v| text(&mut s.checking.entry, v)),
    value("arguments", "VALUES", "Its arguments, such as '1, [2.5, 3]'; by default they are made up",
        |s, v| text(&mut s.checking.arguments, v)),
    switch("costs", "As --check-each, and report what the program costs after each pass",
        |s, on| s.checking.shows_costs = on),
    value("cache-size", "BYTES", "The size of the cache that --costs simulates",
        |s, v| limit(&mut s.checking.cache_bytes, v)),
    switch("reduce", "Print a small test that has the run's changed answer or its error",
        |s, on| s.checking.reduces = on),
    value("reduce-text", "TEXT", "As --reduce, and keep this text in the output",
        |s, v| text(&mut s.checking.text, v)),
    value("reduce-script", "PROGRAM", "As --reduce, and keep this program failing on the test's file",
        |s, v| text(&mut s.checking.script, v)),

    switch("mlir-print-op-generic", "Print every op in the generic form", |s, on| s.printing.options.generic = on),
    switch("mlir-print-debuginfo", "Print locations", |s, on| s.printing.options.debug_info = on),
    switch("mlir-pretty-debuginfo", "Print locations in a shorter form that does not parse",
        |s, on| s.printing.options.pretty_debug_info = on),
    switch("mlir-print-local-scope", "Print no aliases and no resources", |s, on| s.printing.options.local_scope = on),
    switch("mlir-print-skip-regions", "Print {...} for each region", |s, on| s.printing.options.skip_regions = on),
    switch("mlir-print-unique-ssa-ids", "Give no two values the same number",
        |s, on| s.printing.options.unique_ssa_ids = on),
    switch("mlir-print-value-users", "List the users of each value in a comment",
        |s, on| s.printing.options.value_users = on),
    switch("mlir-use-nameloc-as-prefix", "Name values after their named locations",
        |s, on| s.printing.options.name_location_prefix = on),
    switch("keep-value-names", "Print the names that values have in the input",
        |s, on| s.printing.options.keep_value_names = on),
    switch("mlir-print-assume-verified", "Do not verify the result before printing it", |s, on| s.assume_verified = on),
    value("mlir-elide-elementsattrs-if-larger", "N", "Leave out literals of more than N elements",
        |s, v| limit(&mut s.printing.options.elide_elements_above, v)),
    value("mlir-elide-resource-strings-if-larger", "N", "Leave out resources of more than N characters",
        |s, v| limit(&mut s.printing.options.elide_resources_above, v)),
    value("mlir-print-elementsattrs-with-hex-if-larger", "N", "Print larger literals in hex; -1 for never",
        |s, v| limit(&mut s.printing.options.hex_above, v)),

    value("mlir-print-ir-before", "PASSES", "Dump the IR before these passes",
        |s, v| add_passes(&mut s.printing.before, v)),
    value("mlir-print-ir-after", "PASSES", "Dump the IR after these passes",
        |s, v| add_passes(&mut s.printing.after, v)),
    switch("mlir-print-ir-before-all", "Dump the IR before every pass", |s, on| all_passes(&mut s.printing.before, on)),
    switch("mlir-print-ir-after-all", "Dump the IR after every pass", |s, on| all_passes(&mut s.printing.after, on)),
    switch("mlir-print-ir-after-change", "Of the dumps after passes, keep those that show a change",
        |s, on| s.printing.after_change = on),
    switch("mlir-print-ir-after-failure", "Dump the IR after a pass only if it fails",
        |s, on| s.printing.after_failure = on),
    switch("mlir-print-ir-module-scope", "Dump the whole module each time", |s, on| s.printing.module_scope = on),
    value("mlir-print-ir-tree-dir", "DIR", "Write the dumps as a tree of files", |s, v| {
        s.printing.tree_dir = Some(v.to_owned()).filter(|directory| !directory.is_empty());
        Ok(())
    }),

    switch("mlir-timing", "Report the time of each pass", |s, on| s.timing = on),
    value("mlir-timing-display", "tree|list", "The shape of the timing report",
        |s, v| choice(&mut s.timing_display, v, TIMING_DISPLAYS)),
    value("mlir-output-format", "text|json", "The format of the timing report",
        |s, v| choice(&mut s.timing_as_json, v, &[("text", false), ("json", true)])),
    switch("timing-per-function", "Give each function its own rows in the timing report",
        |s, on| s.timing_per_function = on),
    switch("mlir-pass-statistics", "Report what the passes counted", |s, on| s.statistics = on),
    value("mlir-pass-statistics-display", "pipeline|list", "The shape of the statistics report",
        |s, v| choice(&mut s.statistics_display, v, STATISTICS_DISPLAYS)),
    switch("all-statistics", "Report statistics, with the counters that MLIR's passes lack", |s, on| {
        s.statistics |= on;
        s.counters = if on { Counters::All } else { Counters::Standard };
    }),

    optional("verify-diagnostics", "all|only-expected", "Check the input's expected-* comments", |s, v| {
        let all = Some(Strictness::All);
        let only_expected = Some(Strictness::OnlyExpected);
        choice(&mut s.verify_diagnostics, v, &[("", all), ("all", all), ("only-expected", only_expected)])
    }),
    switch("mlir-print-op-on-diagnostic", "Show the op in a note to each diagnostic; on unless =false",
        |s, on| s.skip_op_notes = !on),
    value("mlir-diagnostic-verbosity-level", "errors|warnings|remarks", "The mildest diagnostics to show", |s, v| {
        let hidden: &[Severity] = &[Severity::Warning, Severity::Remark];
        choice(&mut s.hidden_severities, v, &[("errors", hidden), ("warnings", &hidden[1..]), ("remarks", &[])])
    }),

    value("mlir-pass-pipeline-crash-reproducer", "FILE", "If a pass fails, write the input with its pipeline",
        |s, v| text(&mut s.crash_reproducer, v)),
    switch("mlir-pass-pipeline-local-reproducer", "Narrow that reproducer to the pass that failed",
        |s, on| s.local_reproducer = on),
    value("mlir-generate-reproducer", "FILE", "Write the result with its pipeline",
        |s, v| text(&mut s.generate_reproducer, v)),
    switch("run-reproducer", "Run the pipeline that the input carries", |s, on| s.run_reproducer = on),

    switch("list-passes", "List the passes and their options", |s, _| s.request = Request::Passes),
    switch("show-dialects", "List the dialects", |s, _| s.request = Request::Dialects),
    switch("version", "Print the version", |s, _| s.request = Request::Version),
    switch("help|h", "Print this text", |s, _| s.request = Request::Help),
];

/// Flags of mlir-opt that are refused by name, so that nobody looks for a typo.
pub const UNSUPPORTED: &[&str] = &[
    "elide-resource-data-from-bytecode",
    "emit-bytecode",
    "emit-bytecode-version",
    "load-dialect-plugin",
    "load-pass-plugin",
    "log-actions-to",
    "log-mlir-actions-filter",
    "mlir-debug-counter",
    "mlir-disable-diagnostic-notes",
    "mlir-enable-debugger-hook",
    "mlir-print-debug-counter",
    "mlir-print-stacktrace-on-diagnostic",
    "mlir-very-unsafe-disable-verifier-on-parsing",
    "profile-actions-to",
    "remark-format",
    "remark-policy",
    "remarks-filter",
    "remarks-filter-analyse",
    "remarks-filter-failed",
    "remarks-filter-missed",
    "remarks-filter-passed",
    "remarks-output-file",
];
