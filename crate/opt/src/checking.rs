//! `--check-each`, `--check-log` and `--reduce`.

use passlab::eval::check::{self, Checker, Dumps, Verdict};
use passlab::eval::reduce::{Case, Failure, reduce};
use passlab::eval::{self, Datum};
use passlab::ir::{Diagnostic, Location, Severity};
use passlab::{Module, PassManager};

use crate::messages::failure;
use crate::runner::costs_report;
use crate::settings::Checking;
use crate::{Host, PROGRAM, Stop, session};

const DUMP_HEADER: &str = "// -----// IR Dump ";

fn options_of(checking: &Checking) -> Result<check::Options, Stop> {
    let arguments = checking.arguments.as_deref().map(Datum::parse_all).transpose();
    Ok(check::Options {
        entry: checking.entry.clone(),
        arguments: arguments.map_err(|why| Stop::Error(format!("{PROGRAM}: for the --arguments option: {why}")))?,
        seed: 0,
        run: eval::Options {
            cache_bytes: checking.shows_costs.then(|| checking.cache_bytes.unwrap_or(32 << 10)),
            ..Default::default()
        },
    })
}

/// An error for a step that changed the answer, and a warning for one that was not checked.
fn complaint(pass: &str, verdict: &Verdict, module: &Module) -> Option<Diagnostic> {
    match verdict {
        Verdict::Holds { .. } => None,
        Verdict::Unchecked { why, .. } => {
            Some(Diagnostic::new(Severity::Warning, Location::UNKNOWN, format_args!("{pass}: {why}")))
        }
        Verdict::Changed(change) => {
            let function = module
                .op()
                .walk_deep()
                .find(|op| op.symbol_name().is_some_and(|name| name.as_str() == change.function));
            let location =
                change.rewrite.map(|rewrite| rewrite.location).or(function.map(|function| function.location()));
            let error = Diagnostic::error(location.unwrap_or(Location::UNKNOWN), change.describe(pass));
            Some(error.with_note(
                function.map_or(Location::UNKNOWN, |it| it.location()),
                format_args!("in a call of @{}", change.function),
            ))
        }
    }
}

/// What there is to say of the passes, up to the first that changes the answer.
pub fn check_each(
    checking: &Checking,
    manager: &PassManager,
    module: &Module,
    host: &mut dyn Host,
) -> Result<Vec<Diagnostic>, Stop> {
    let mut complaints = Vec::new();
    check::check_while(manager, module, &options_of(checking)?, &mut |step, _| {
        if let Some(costs) = step.costs.as_ref().filter(|_| checking.shows_costs) {
            host.write_stderr(&format!("{}: {}", step.pass, costs_report(costs)));
        }
        complaints.extend(complaint(&step.pass, &step.verdict, module));
        !matches!(step.verdict, Verdict::Changed(_))
    });
    Ok(complaints)
}

/// The same, for the dumps of `--mlir-print-ir-after-all` that began with `module`.
pub fn check_log(
    checking: &Checking,
    path: &str,
    manager: &PassManager,
    module: &Module,
    host: &mut dyn Host,
) -> Result<Vec<Diagnostic>, Stop> {
    let log = session::read(Some(path), host)?;
    let sections =
        log.text().split(DUMP_HEADER).skip(1).filter_map(|section| section.strip_prefix("After ")?.split_once('\n'));
    let sections: Vec<_> = sections.collect();
    if sections.is_empty() {
        return Err(Stop::Error(format!("{PROGRAM}: error: '{path}' has no dump after a pass")));
    }
    let mut checker = Checker::new(module, &options_of(checking)?);
    let mut complaints = Vec::from_iter(complaint("the input", &checker.verdict_on_input(), module));
    let mut dumps = Dumps::new(module.clone());
    for (header, text) in sections {
        let pass = pass_named_in(header);
        let verdict = match dumps.apply(manager.context(), dump_in(text)) {
            Ok(version) => checker.check(version),
            Err(why) => checker.pass_over(format!("the dump cannot be read: {why}")),
        };
        complaints.extend(complaint(pass, &verdict, module));
        if matches!(verdict, Verdict::Changed(_)) {
            break;
        }
    }
    Ok(complaints)
}

/// A dump ends with a blank line. What the tool wrote after that, such as a warning or a report, is no part of it.
fn dump_in(section: &str) -> &str {
    let mut blank_lines = section.match_indices("\n\n").map(|(at, _)| at);
    let is_end = |&at: &usize| !section[at..].trim_start_matches('\n').starts_with([' ', '}', '{', '^', '#']);
    &section[..blank_lines.find(is_end).unwrap_or(section.len())]
}

/// A header has `CSE (cse)` or, from LLVM 23 on, `CSEPass: cse{options}`.
fn pass_named_in(header: &str) -> &str {
    match header.split_once(": ").filter(|(name, _)| !name.contains("('")) {
        Some((_, spec)) => spec.split([' ', '{']).next().unwrap_or(spec),
        None => header.split(['(', ')']).nth(1).unwrap_or(header),
    }
}

/// The text of a small test that fails as this case does.
pub fn reduced(checking: &Checking, case: Case, host: &mut dyn Host) -> Result<String, Stop> {
    let nothing_to_keep = |why: &str| Stop::Error(format!("{PROGRAM}: error: there is nothing to reduce: {why}"));
    let (ops, passes) = (case.op_count(), case.pass_count());
    let mut flags = "";
    let smallest = if let Some(script) = &checking.script {
        let mut verdict = |case: &Case| host.run_script(script, &case.to_test(""));
        if !verdict(&case).map_err(|error| failure(&format!("cannot run '{script}'"), &error))? {
            return Err(nothing_to_keep("the script exits with 0 on the input, and must fail on what is to be kept"));
        }
        reduce(case, &mut |case| verdict(case).unwrap_or(false), &mut |_| true)
    } else {
        let failure = match &checking.text {
            Some(text) => {
                Some(Failure::Text(text.clone())).filter(|it| it.shows_in(&case)).ok_or("the output lacks that text")
            }
            None => Failure::of(&case, &options_of(checking)?).ok_or("no pass fails or changes the answer"),
        };
        let failure = failure.map_err(nothing_to_keep)?;
        if matches!(failure, Failure::Answer { .. }) {
            flags = " --check-each";
        }
        reduce(case, &mut |case| failure.shows_in(case), &mut |_| true)
    };
    host.write_stderr(&format!(
        "reduced {ops} ops and {passes} passes to {} and {}\n",
        smallest.op_count(),
        smallest.pass_count()
    ));
    Ok(smallest.to_test(flags))
}
