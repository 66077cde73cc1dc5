//! The seven hooks, and IR printing, which is built on them.

use std::sync::Arc;

use passlab::PassContext;
use passlab::pass::{Event, Instrumentation, IrPrinting, Message, PassFailure, Passes};

use super::fixtures::*;

struct Witness(&'static str, Lines);

impl Witness {
    fn note(&self, hook: &str, event: &Event) {
        self.1.push(format!("{}{hook} {} on {}", self.0, event.activity().name(), name_of(event.op())));
    }
}

impl Instrumentation for Witness {
    fn before_pipeline(&self, event: &mut Event) {
        self.note(&format!("under {:?} start", event.parent().map(|parent| parent.name())), event);
    }

    fn after_pipeline(&self, event: &mut Event) {
        self.note("end", event);
    }

    fn before_pass(&self, event: &mut Event) {
        self.note("before", event);
    }

    fn after_pass(&self, event: &mut Event) {
        self.note("after", event);
    }

    fn after_pass_failed(&self, event: &mut Event) {
        self.note("failed", event);
    }

    fn before_analysis(&self, event: &mut Event) {
        self.note("compute", event);
    }

    fn after_analysis(&self, event: &mut Event) {
        self.note("computed", event);
    }
}

#[test]
fn every_hook_is_called_in_order() {
    let lines = Lines::default();
    let mut manager = manager("builtin.module(func.func(cse))");
    manager
        .add_pass("stop", |_: &mut PassContext| Err(PassFailure))
        .add_instrumentation(Arc::new(Witness("", lines.clone())));
    assert!(manager.run(&mut module("func.func @f() { return }")).is_err());
    let expected = [
        "under None start 'builtin.module' Pipeline on module",
        "before Pipeline Collection : ['func.func'] on module",
        "under Some(\"Pipeline Collection : ['func.func']\") start 'func.func' Pipeline on f",
        "before CSE on f",
        "compute DominanceInfo on f",
        "computed DominanceInfo on f",
        "after CSE on f",
        "end 'func.func' Pipeline on f",
        "after Pipeline Collection : ['func.func'] on module",
        "before stop on module",
        "failed stop on module",
        "end 'builtin.module' Pipeline on module",
    ];
    assert_eq!(lines.take(), expected);
}

#[test]
fn instrumentations_nest_like_a_stack() {
    let lines = Lines::default();
    let mut manager = manager("builtin.module(symbol-dce)");
    for name in ["a ", "b "] {
        manager.add_instrumentation(Arc::new(Witness(name, lines.clone())));
    }
    manager.run(&mut module("")).unwrap();
    assert_eq!(lines.take().iter().map(|line| &line[..1]).collect::<String>(), "ababbaba");
}

#[test]
fn a_hook_can_stop_a_pass_from_running() {
    struct Veto;

    impl Instrumentation for Veto {
        fn before_pass(&self, event: &mut Event) {
            event.signal_failure();
        }
    }

    let mut module = module(TWO_FUNCTIONS);
    assert!(manager("builtin.module(cse)").add_instrumentation(Arc::new(Veto)).run(&mut module).is_err());
    assert_eq!(products(&module), 3);
}

#[test]
fn only_changes_are_dumped_when_asked() {
    let printing = IrPrinting { after_change: true, ..IrPrinting::default() };
    let trace = manager("builtin.module(func.func(cse,cse))")
        .enable_ir_printing(printing)
        .run(&mut module(TWO_FUNCTIONS))
        .unwrap();
    assert_eq!(trace.log().matches("IR Dump After CSE").count(), 1);
    assert!(trace.log().contains("@twice"));
}

#[test]
fn invalid_ir_is_dumped_in_the_generic_form() {
    let mut manager = manager("builtin.module()");
    add_on_functions(&mut manager, "vandal", erase_returns);
    manager.enable_ir_printing(IrPrinting { after_failure: true, ..IrPrinting::default() });
    let log = manager.run(&mut module(TWO_FUNCTIONS)).err().unwrap().trace().log();
    assert!(log.starts_with("// -----// IR Dump After vandal Failed (vandal) //----- //\n\"func.func\"()"), "{log}");
}

#[test]
fn no_symbol_leads_out_of_the_dump_tree() {
    let long = "x".repeat(300);
    let mut module = module(&format!(r#"func.func private @"../../up\\and\0Aout"() func.func private @{long}()"#));
    let printing =
        IrPrinting { before: Passes::All, after: Passes::None, tree_dir: Some("ir".into()), ..IrPrinting::default() };
    let trace = manager("builtin.module(func.func(cse))").enable_ir_printing(printing).run(&mut module).unwrap();
    let paths: Vec<_> = trace.files().map(|(path, _)| path).collect();
    assert_eq!(paths[0], "ir/builtin_module_no-symbol-name/func_func_.._.._up_and_out/0_0_cse.mlir");
    assert!(paths[1].split('/').all(|part| part.len() < 255));
}

#[test]
fn streamed_messages_leave_the_trace_until_one_is_refused() {
    let lines = Lines::default();
    let mut manager = manager("builtin.module(func.func(print-ir),print-op-stats,print-ir)");
    let written = lines.clone();
    manager.stream_messages(move |message| match message {
        Message::Log(text) if text.contains("IR Dump") => {
            written.push(text.clone());
            true
        }
        _ => false,
    });
    let log = manager.run(&mut module(TWO_FUNCTIONS)).unwrap().log();
    assert!(matches!(&lines.take()[..], [first, second] if first.contains("@twice") && second.contains("@once")));
    assert!(log.starts_with("Operations encountered") && log.contains("IR Dump"), "{log}");
}
