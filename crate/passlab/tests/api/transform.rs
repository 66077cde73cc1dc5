//! `transform.apply_registered_pass` from Rust.

use passlab::Module;
use passlab::dialects::transform::ApplyRegisteredPass;
use passlab::ir::{Attr, NamedAttr, Op, Rewriter};

use super::fixtures::*;

fn with_script(ops: &str) -> Module {
    module(&format!(
        r#"module attributes {{transform.with_named_sequence}} {{
          {TWO_FUNCTIONS}
          transform.named_sequence @__transform_main(%root: !transform.any_op) {{
            %functions = transform.structured.match ops{{["func.func"]}} in %root : (!transform.any_op) -> !transform.any_op
            {ops}
            transform.yield
          }}
        }}"#
    ))
}

fn edit_script(module: &mut Module) -> Rewriter<'_> {
    let script = symbol(module.op(), "__transform_main").id();
    Rewriter::new(module.body_mut().nested_mut(script).unwrap())
}

#[test]
fn a_built_op_runs_its_pass_and_that_shows_in_the_trace() {
    let mut module = with_script("");
    let mut rewriter = edit_script(&mut module);
    let [found, end] = rewriter.root().region(0).entry().unwrap().op_ids()[..] else {
        panic!("there should be two ops")
    };
    let functions = rewriter.op(found).result(0).id();
    let op =
        ApplyRegisteredPass::build(rewriter.at(end), functions, "sccp", &[NamedAttr::new("spare", Attr::bool(true))]);
    ApplyRegisteredPass::set_pass_name(&mut rewriter, op, "cse");
    ApplyRegisteredPass::set_option(&mut rewriter, op, "spare", None);
    let view = rewriter.op(op).cast::<ApplyRegisteredPass>().unwrap();
    assert_eq!((view.pass_name().as_str(), view.target().id(), view.option("spare")), ("cse", functions, None));
    assert!(rewriter.op(found).cast::<ApplyRegisteredPass>().is_none());

    let trace = manager("transform-interpreter").run(&mut module).unwrap();
    assert_eq!(trace.passes().map(|(pass, _)| pass.name()).collect::<Vec<_>>(), ["InterpreterPass", "CSE", "CSE"]);
    assert_eq!(products(&module), 2);
}

#[test]
fn options_are_replaced_and_removed_whole() {
    let mut module = with_script(
        r#"%p = transform.param.constant 2 -> !transform.any_param
           %q = transform.param.constant 9 -> !transform.any_param
           %r = transform.apply_registered_pass "canonicalize" with options = {a = %p, b = %q}
             to %functions : (!transform.any_op, !transform.any_param, !transform.any_param) -> !transform.any_op"#,
    );
    let mut rewriter = edit_script(&mut module);
    let view = rewriter.root().walk().find_map(Op::cast::<ApplyRegisteredPass>).unwrap();
    let op = view.id();
    let options = [NamedAttr::new("d", Attr::bool(true)), NamedAttr::new("c", view.option("b").unwrap())];
    ApplyRegisteredPass::set_options(&mut rewriter, op, &options);
    assert!(
        passlab::print(&module)
            .contains(r#"{"c" = %2, "d" = true} to %0 : (!transform.any_op, !transform.any_param) "#)
    );
    ApplyRegisteredPass::remove_options(&mut edit_script(&mut module), op);
    assert!(passlab::print(&module).contains(r#""canonicalize" to %0 : (!transform.any_op) "#));
}

#[test]
fn replacing_an_option_drops_its_parameter() {
    let mut module = with_script(
        r#"%p = transform.param.constant 2 -> !transform.any_param
           %q = transform.param.constant 9 -> !transform.any_param
           %r = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %p, "max-num-rewrites" = %q}
             to %functions : (!transform.any_op, !transform.any_param, !transform.any_param) -> !transform.any_op"#,
    );
    let mut rewriter = edit_script(&mut module);
    let op = rewriter.root().walk().find_map(Op::cast::<ApplyRegisteredPass>).unwrap().id();
    ApplyRegisteredPass::set_option(&mut rewriter, op, "max-iterations", Some(Attr::string("3")));
    let text = passlab::print(&module);
    assert!(
        text.contains(
            r#"{"max-iterations" = "3", "max-num-rewrites" = %2} to %0 : (!transform.any_op, !transform.any_param)"#
        ),
        "{text}"
    );
}
