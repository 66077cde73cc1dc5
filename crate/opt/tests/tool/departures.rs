//! The departures in the source, in docs/differences.md and in the tests' `// DIFFERS:` lines are the same ones.

use std::collections::BTreeSet;
use std::fs;

use crate::ir_files::{IrFile, check_each, files_under};
use crate::memory;

/// The name and the tests in each row of the manual's tables of departures.
fn documented() -> Vec<(&'static str, &'static str)> {
    let page = include_str!("../../../../docs/differences.md");
    let tables = page.split("\n\n").filter(|paragraph| paragraph.starts_with("| name |"));
    let rows = tables.flat_map(|table| table.lines().skip(2)).map(|row| row.trim_matches(['|', ' ']));
    rows.map(|row| (row.split('`').nth(1).unwrap(), row.rsplit("| ").next().unwrap())).collect()
}

/// A `// DIFFERS:` line lists departures if it is single words between commas.
fn named_in(file: &IrFile) -> BTreeSet<&str> {
    let lists = file.differences().filter(|why| why.split(", ").all(|part| !part.contains(' ')));
    lists.flat_map(|list| list.split(", ")).collect()
}

#[test]
fn ir_files_name_the_departures_that_they_take() {
    check_each(|file| {
        let result = memory::run(&format!("{} --remark-departures", file.flags()?), &file.text);
        let remarks = result.stderr.split("departs from mlir-opt (").skip(1);
        let taken: BTreeSet<_> = remarks.filter_map(|remark| remark.split(')').next()).collect();
        let named = named_in(file);
        if taken == named { Ok(()) } else { Err(format!("it takes {taken:?}, but its DIFFERS lines name {named:?}")) }
    });
}

#[test]
fn the_manual_lists_each_departure_with_its_test() {
    let mut declared = BTreeSet::new();
    for source in files_under("crate", "rs").iter().filter(|path| path.iter().any(|part| part == "src")) {
        let text: String = fs::read_to_string(source).unwrap().split_whitespace().collect();
        let text = text.replace("&Departure{", "=Departure{");
        declared.extend(text.split("=Departure{").skip(1).filter_map(|rest| rest.split('"').nth(1).map(String::from)));
    }
    let listed: BTreeSet<_> = documented().into_iter().map(|(name, _)| name.to_string()).collect();
    assert_eq!(declared.symmetric_difference(&listed).collect::<Vec<_>>(), [""; 0], "only in the source or the manual");

    let paths = files_under("tests/mlir", "mlir");
    let is_tested = |name: &str, test: &str| {
        let path = paths.iter().find(|path| path.ends_with(format!("{test}.mlir")));
        path.is_some_and(|path| {
            named_in(&IrFile { path: path.clone(), text: fs::read_to_string(path).unwrap() }).contains(name)
        })
    };
    let mut untested = documented();
    untested.retain(|(name, tests)| !tests.split(", ").all(|test| is_tested(name, test)));
    assert_eq!(untested, [], "the test does not name the departure");
}
