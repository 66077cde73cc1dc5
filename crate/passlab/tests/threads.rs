//! The number of threads shows in nothing but times and thread numbers.

use std::fmt::Write;
use std::sync::{Arc, Barrier};

use passlab::ir::Severity;
use passlab::pass::{Counters, IrPrinting, PassDisplayMode, PassInfo, Passes, Recording, RunError, Threading};
use passlab::syntax::render_diagnostic;
use passlab::{PassContext, PassManager, Registry};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rayon::ThreadPoolBuilder;

/// Functions of unequal size, in the module and in modules inside it.
fn program() -> String {
    let function = |number: usize| {
        let sums: String = (0..number * 3).map(|at| format!("%s{at} = arith.addi %c, %c : index\n")).collect();
        format!(
            "func.func @f{number}(%n: index) -> index {{
               %c = arith.constant {number} : index
               {sums}
               %r = scf.for %i = %c to %n step %n iter_args(%sum = %c) -> index {{
                 %square = arith.muli %n, %n : index
                 %more = func.call @f{}(%square) : (index) -> index
                 scf.yield %more : index
               }}
               return %r : index
             }}\n",
            number / 2
        )
    };
    let functions: String = (0..6).map(function).collect();
    format!("{functions} module @a {{ {functions} }} module @b {{ {functions} }}")
}

/// Adds `grumble`, which warns about each op and fails on some.
fn registry() -> Registry {
    let grumble = |cx: &mut PassContext| {
        cx.emit(cx.op().diagnostic(Severity::Warning, "seen"));
        cx.count("seen", 1);
        if cx.op().symbol_name().is_some_and(|name| name.ends_with('1')) {
            Err(cx.fail(cx.op().error("is odd")))
        } else {
            Ok(())
        }
    };
    let mut registry = passlab::registry();
    registry.register(PassInfo::new("grumble", move |_| Ok(Box::new(grumble)))).unwrap();
    registry
}

fn everything_observable(pipeline: &str, threading: bool) -> String {
    let mut manager = PassManager::parse(pipeline, registry()).unwrap();
    manager.enable_threading(threading).record(Recording::SNAPSHOTS);
    manager.enable_ir_printing(IrPrinting {
        before: Passes::Named(vec!["cse".into()]),
        after_change: true,
        ..IrPrinting::default()
    });
    let mut module = passlab::parse(manager.context(), &program()).unwrap();
    let trace = manager.run(&mut module).unwrap_or_else(RunError::into_trace);
    let mut text =
        passlab::print(&module) + &trace.log() + &trace.statistics(Counters::All).to_text(PassDisplayMode::Pipeline);
    text.extend(trace.diagnostics().map(|diagnostic| render_diagnostic(diagnostic, Some(trace.source()))));
    for it in trace.executions() {
        writeln!(text, "{:?}", (it.node, it.target, it.outcome, it.ops_before, it.ops_after, &it.counts, &it.analyses))
            .unwrap();
    }
    text
}

/// The items of a pipeline on a module. Some hold `grumble`, and so fail.
fn items() -> impl Strategy<Value = String> {
    let on_function = "cse|licm|canonicalize|sccp|convert-scf-to-cf|scf-for-loop-peeling|print-op-stats|grumble";
    let nested =
        ("func\\.func|any", vec(on_function, 1..4)).prop_map(|(anchor, all)| format!("{anchor}({})", all.join(",")));
    let on_module = r"canonicalize|cse|sccp|inline|remove-dead-values|symbol-privatize\{exclude=f5\},symbol-dce";
    prop_oneof![nested, on_module].prop_recursive(2, 4, 3, |item| {
        (vec(item, 1..4), any::<bool>()).prop_map(|(items, is_nested)| match is_nested {
            true => format!("builtin.module({})", items.join(",")),
            false => items.join(","),
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_number_of_threads_gives_the_same_trace(items in vec(items(), 1..3), threads in 2..9usize) {
        let pipeline = format!("builtin.module({})", items.join(","));
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        prop_assert!(pool.install(|| everything_observable(&pipeline, true)) == everything_observable(&pipeline, false));
    }
}

fn run_on_two_threads(info: PassInfo) -> Vec<usize> {
    let mut registry = passlab::registry();
    registry.register(info).unwrap();
    let manager = PassManager::parse("builtin.module(func.func(probe))", registry).unwrap();
    let mut module = passlab::parse(manager.context(), "func.func private @a() func.func private @b()").unwrap();
    let trace = ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| manager.run(&mut module).unwrap());
    trace.passes().map(|(_, execution)| execution.worker).collect()
}

#[test]
fn siblings_run_at_the_same_time() {
    let both = Arc::new(Barrier::new(2));
    let workers = run_on_two_threads(PassInfo::new("probe", move |_| {
        let both = both.clone();
        Ok(Box::new(move |_: &mut PassContext| {
            both.wait();
            Ok(())
        }))
    }));
    assert_ne!(workers[0], workers[1]);
}

#[test]
fn a_pass_can_keep_to_the_calling_thread() {
    let slow = |_: &mut PassContext| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        Ok(())
    };
    let workers =
        run_on_two_threads(PassInfo::new("probe", move |_| Ok(Box::new(slow))).threading(Threading::CallingThread));
    assert_eq!(workers[0], workers[1]);
}
