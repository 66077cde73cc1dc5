//! Building and running pipelines.

use std::sync::Arc;

use passlab::pass::{Activity, Outcome, PassFailure, Pipeline, Recording};
use passlab::{PassContext, PassManager};

use super::fixtures::*;

#[test]
fn a_built_pipeline_prints_as_text_that_parses() {
    let mut built = PassManager::new("builtin.module", passlab::registry());
    built.add("symbol-dce").unwrap().nest("func.func").add("cse", &passlab::registry()).unwrap();
    assert_eq!(built.to_string(), "builtin.module(symbol-dce,func.func(cse))");
    assert_eq!(manager(&built.to_string()).pipeline().anchor(), "builtin.module");
}

#[test]
fn a_bad_addition_adds_nothing() {
    let mut manager = manager("builtin.module(cse)");
    assert!(manager.add("sccp,nonsense").is_err());
    assert_eq!(manager.to_string(), "builtin.module(cse)");
}

#[test]
fn it_runs_on_one_function_and_sees_the_module_around_it() {
    let mut module = module(TWO_FUNCTIONS);
    let mut manager = manager("func.func(cse)");
    manager.add_pass("look", |cx: &mut PassContext| {
        cx.log(cx.ancestors().map(|op| op.name()).collect::<String>());
        Ok(())
    });
    let function = symbol(module.op(), "twice").reference();
    let trace = manager.run_on(&mut module, function).unwrap();
    assert_eq!((products(&module), trace.log().as_str()), (2, "builtin.module"));
}

#[test]
fn an_op_that_is_not_isolated_is_refused() {
    let mut module = module(TWO_FUNCTIONS);
    let product = symbol(module.op(), "once").region(0).ops().next().unwrap().reference();
    let error = manager("any(cse)").run_on(&mut module, product).err().unwrap();
    assert!(error.to_string().contains("not marked as 'IsolatedFromAbove'"), "{error}");
}

#[test]
fn siblings_go_on_after_a_failure_and_later_passes_do_not() {
    let mut manager = manager("builtin.module()");
    add_on_functions(&mut manager, "picky", |cx: &mut PassContext| match name_of(cx.op()) {
        "twice" => Err(cx.fail(cx.op().plain_error("too repetitive"))),
        _ => Ok(()),
    });
    manager.add("func.func(cse),symbol-dce").unwrap();
    let error = manager.run(&mut module(TWO_FUNCTIONS)).err().unwrap();
    assert_eq!(error.to_string(), "pass 'picky' failed on 'func.func' operation: @twice\nerror: too repetitive");
    let ran: Vec<_> = error.trace().passes().map(|(pass, execution)| (pass.name(), execution.outcome)).collect();
    assert_eq!(ran, [("picky", Outcome::Failed), ("picky", Outcome::Unchanged), ("CSE", Outcome::Unchanged)]);
}

#[test]
fn the_verifier_blames_the_pass_that_broke_the_ir() {
    let mut manager = manager("builtin.module()");
    add_on_functions(&mut manager, "vandal", erase_returns);
    let error = manager.run(&mut module(TWO_FUNCTIONS)).err().unwrap();
    assert!(error.to_string().starts_with("pass 'vandal' left invalid IR in 'func.func' operation: @twice"), "{error}");
    assert!(manager.enable_verifier(false).run(&mut module(TWO_FUNCTIONS)).is_ok());
}

#[test]
fn a_pass_that_changes_the_ir_is_verified_whatever_it_preserves() {
    let mut manager = manager("builtin.module()");
    add_on_functions(&mut manager, "liar", |cx: &mut PassContext| {
        cx.preserve_all();
        erase_returns(cx)
    });
    add_on_functions(&mut manager, "idle", |_: &mut PassContext| Ok(()));
    let trace = manager.run(&mut module(TWO_FUNCTIONS)).err().unwrap().into_trace();
    assert_eq!(trace[trace.failures().next().unwrap().node].activity.name(), "liar");
}

#[test]
fn a_function_pass_that_breaks_a_caller_is_caught_in_the_module() {
    let mut manager = manager("builtin.module()");
    add_on_functions(&mut manager, "rename", |cx: &mut PassContext| {
        let function = cx.op().id();
        let name = format!("{}2", name_of(cx.op()));
        cx.edit().set_attr(function, "sym_name", Some(passlab::ir::Attr::string(name.as_str())));
        Ok(())
    });
    let error = manager.run(&mut module("func.func @f() { call @f() : () -> ()\n return }")).err().unwrap();
    assert!(error.to_string().contains("does not reference a valid function"), "{error}");
}

#[test]
fn adjacent_pipelines_merge_and_remember_where_they_were_written() {
    let trace =
        manager("builtin.module(func.func(cse),builtin.module(cse),func.func(sccp))").run(&mut module("")).unwrap();
    let [adaptor] = trace[trace.root()].children[..] else { panic!("there should be one adaptor") };
    let Activity::Adaptor(collection) = &trace[adaptor].activity else { panic!("it should be an adaptor") };
    assert_eq!(collection.name(), "Pipeline Collection : ['builtin.module', 'func.func']");
    assert_eq!(collection.pipelines()[1].steps().map(Activity::name).collect::<Vec<_>>(), ["CSE", "SCCP"]);
    assert_eq!(trace[trace[adaptor].children[1]].written, [1, 5]);
}

#[test]
fn a_pass_that_runs_itself_ends_with_an_error() {
    let mut manager = manager("builtin.module()");
    manager.add_pass("again", |cx: &mut PassContext| {
        let mut pipeline = Pipeline::any();
        pipeline.add_pass(cx.pass().clone()).map_err(|_| PassFailure)?;
        cx.run_pipeline(&pipeline)
    });
    let error = manager.run(&mut module("")).err().unwrap();
    assert!(error.to_string().contains("pipelines nest more than 256 levels deep"), "{error}");
}

#[test]
fn snapshots_share_what_a_pass_left_alone() {
    let trace = manager("builtin.module(cse)").record(Recording::SNAPSHOTS).run(&mut module(TWO_FUNCTIONS)).unwrap();
    let (_, execution) = trace.passes().next().unwrap();
    let snapshots = execution.snapshots.as_ref().unwrap();
    let pairs = snapshots.before.nested_bodies().zip(snapshots.after.nested_bodies());
    assert_eq!(pairs.map(|((_, old), (_, new))| Arc::ptr_eq(old, new)).collect::<Vec<_>>(), [false, true]);
    assert_eq!((execution.ops_before, execution.ops_after), (8, 7));
}

#[test]
fn a_trace_can_leave_out_the_nested_pipelines_that_succeeded() {
    let mut manager = manager("builtin.module(func.func(cse),symbol-dce)");
    let trace =
        manager.record(Recording { failures_only: true, ..Recording::default() }).run(&mut module(TWO_FUNCTIONS));
    let trace = trace.unwrap();
    let ran: Vec<_> = trace.passes().map(|(pass, execution)| (pass.name(), trace[execution.target].op_name)).collect();
    assert_eq!(ran, [("SymbolDCE", "builtin.module")]);
}

#[test]
fn snapshots_stop_at_their_cap() {
    let recording = Recording { snapshot_bytes: 1, ..Recording::default() };
    let trace = manager("builtin.module(sccp,cse,cse)").record(recording).run(&mut module(TWO_FUNCTIONS)).unwrap();
    assert_eq!(
        trace.passes().map(|(_, execution)| execution.snapshots.is_some()).collect::<Vec<_>>(),
        [true, true, false]
    );
}

#[test]
fn a_journal_holds_the_rewrites_of_a_pass_and_of_the_pipelines_that_it_runs() {
    let mut manager = manager("builtin.module(composite-fixed-point-pass{pipeline=func.func(cse)})");
    let trace =
        manager.record(Recording { journals: true, ..Recording::default() }).run(&mut module(TWO_FUNCTIONS)).unwrap();
    let journals = &trace.passes().next().unwrap().1.journals;
    let rules: Vec<_> =
        journals.iter().flat_map(|journal| journal.rewrites()).map(|(rewrite, _)| rewrite.rule).collect();
    assert!(journals.len() == 1 && rules.contains(&"replace by an equal op"), "{rules:?}");
}
