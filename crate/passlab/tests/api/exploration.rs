//! Trying passes on clones.

use std::sync::Arc;

use passlab::pass::PassInstance;

use super::fixtures::*;

#[test]
fn a_clone_takes_the_changes() {
    let original = module(TWO_FUNCTIONS);
    let (changed, _) = manager("cse").apply_to_clone(&original).unwrap();
    assert_eq!((products(&original), products(&changed)), (3, 2));
    assert!(!changed.op().is_equivalent_to(original.op()));
    assert!(changed.op().is_equivalent_to(module(&passlab::print(&changed)).op()));
}

#[test]
fn a_schedule_space_holds_only_what_changes_the_module() {
    let registry = Arc::new(passlab::registry());
    let specs = |name: &str, text: &str| {
        let candidates = registry.find(name).unwrap().schedule_space(&module(text), &registry);
        candidates.into_iter().map(|candidate| candidate.spec).collect::<Vec<_>>()
    };
    assert_eq!(specs("cse", TWO_FUNCTIONS), ["cse"]);
    assert!(specs("symbol-dce", TWO_FUNCTIONS).is_empty() && specs("transform-interpreter", TWO_FUNCTIONS).is_empty());
    let unrollings = specs(
        "affine-loop-unroll",
        "func.func @f() { affine.for %i = 0 to 8 { %j = arith.addi %i, %i : index }\n return }",
    );
    assert!(
        unrollings.len() > 1 && unrollings.iter().all(|spec| spec.starts_with("func.func(affine-loop-unroll")),
        "{unrollings:?}"
    );
}

#[test]
fn a_callback_sees_the_whole_module_between_passes() {
    let lines = Lines::default();
    let mut manager = manager("builtin.module(func.func(cse),symbol-dce)");
    let written = lines.clone();
    manager.between_passes(move |previous, module, next| {
        let name = |pass: Option<&PassInstance>| pass.map_or("-", PassInstance::name).to_owned();
        written.push(format!("{} {} {}", name(previous), products(module), name(next)));
    });
    manager.run(&mut module(TWO_FUNCTIONS)).unwrap();
    assert_eq!(lines.take(), ["- 3 CSE", "CSE 2 CSE", "CSE 2 SymbolDCE", "SymbolDCE 2 -"]);
}
