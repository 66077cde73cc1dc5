//! Timing and statistics, as data and as text.

use passlab::pass::{Counters, PassDisplayMode, TimingDisplayMode, TimingRow};

use super::fixtures::*;

fn outline(rows: &[TimingRow]) -> String {
    let row = |row: &TimingRow| match &row.children[..] {
        [] => row.name.clone(),
        children => format!("{} [{}]", row.name, outline(children)),
    };
    rows.iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_timing_tree_follows_the_pipeline() {
    let trace = manager("builtin.module(func.func(cse),symbol-dce)").run(&mut module(TWO_FUNCTIONS)).unwrap();
    assert_eq!(outline(&trace.timing().tree()), "'func.func' Pipeline [CSE [(A) DominanceInfo]], SymbolDCE");
    let per_function = outline(&trace.timing_per_function().tree()[0].children);
    assert!(
        per_function.starts_with("'func.func' operation: @twice [CSE") && per_function.contains("@once"),
        "{per_function}"
    );
}

#[test]
fn a_pass_inside_one_of_its_own_kind_is_not_counted_twice() {
    let mut manager =
        manager("builtin.module(composite-fixed-point-pass{pipeline=composite-fixed-point-pass{pipeline=cse}})");
    let timing = manager.enable_threading(false).run(&mut module(TWO_FUNCTIONS)).unwrap().timing();
    let listed = timing.list().into_iter().find(|row| row.name == "CompositeFixedPointPass").unwrap();
    assert_eq!((timing.tree().len(), listed.user), (1, timing.tree()[0].user));
}

#[test]
fn statistics_add_up_over_functions_and_instances() {
    let text = format!("{TWO_FUNCTIONS} module {{ {TWO_FUNCTIONS} }}");
    let trace = manager("builtin.module(func.func(cse,canonicalize),cse)").run(&mut module(&text)).unwrap();
    let rows = trace.statistics(Counters::Standard).rows(PassDisplayMode::List);
    assert_eq!((rows.len(), rows[0].statistics[0].name.as_str(), rows[0].statistics[0].value), (1, "num-cse'd", 2));
    assert_eq!(trace.statistics(Counters::All).rows(PassDisplayMode::List).len(), 2);
}

#[test]
fn enabled_reports_end_the_log() {
    let mut manager = manager("builtin.module(cse)");
    assert_eq!(manager.run(&mut module("")).unwrap().log(), "");
    manager.enable_timing(TimingDisplayMode::Tree).enable_statistics(PassDisplayMode::Pipeline);
    let log = manager.run(&mut module(TWO_FUNCTIONS)).unwrap().log();
    assert!(log.contains("(S) 1 num-cse'd") && log.ends_with("Total\n"), "{log}");
}
