//! What must hold for any input. Each function panics where it does not.

use std::sync::{Arc, LazyLock};

use passlab::eval::Limits;
use passlab::eval::check::{self, Verdict};
use passlab::ir::affine::Variable;
use passlab::pass::{Nesting, Pipeline, RunError};
use passlab::syntax::{PrintOptions, Printer};
use passlab::{Module, PassManager, Registry};

/// All dialects and passes, with unregistered ops allowed.
pub static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| {
    let mut registry = passlab::registry();
    registry.context.allow_unregistered = true;
    Arc::new(registry)
});

/// The module that `text` spells. If there is none, the refusal has an error to show.
pub fn read(text: &str) -> Option<Module> {
    let result = passlab::parse(&REGISTRY.context, text);
    result.inspect_err(|refusal| assert!(refusal.to_string().contains("error: "), "refused in silence")).ok()
}

/// Text with foreign ops is read or refused with an error, and the general passes run on what is read.
pub fn run_on_foreign(text: &str) {
    static MANAGER: LazyLock<PassManager> = LazyLock::new(|| {
        let mut registry = passlab::registry();
        registry.context.allow_unknown_syntax = true;
        PassManager::parse("any(canonicalize,cse,loop-invariant-code-motion,sccp,inline)", registry).unwrap()
    });
    match passlab::parse(MANAGER.context(), text) {
        Ok(mut module) => drop(MANAGER.run(&mut module).map(|_| passlab::print(&module))),
        Err(refusal) => assert!(refusal.to_string().contains("error: "), "refused in silence"),
    }
}

pub fn generic_text(module: &Module, debug_info: bool) -> String {
    let options = PrintOptions { generic: true, debug_info, ..PrintOptions::default() };
    Printer::for_module(module, &options).print(module.op())
}

/// The generic form reads back as the same IR, locations included, and so verifies.
///
/// The custom form only has to print and to be read or refused: as in MLIR, it cannot spell all that verifies, such as
/// a named linalg op with a body of its own.
pub fn assert_round_trip(module: &Module) {
    read(&passlab::print(module));
    let before = generic_text(module, true);
    let again = passlab::parse(&REGISTRY.context, &before)
        .unwrap_or_else(|error| panic!("printed IR does not read back: {error}\n{before}"));
    let after = generic_text(&again, true);
    // As in MLIR, a decimal literal is read as an `f64` first, which the wider floats do not survive.
    if before != after && !before.contains("f80") && !before.contains("f128") && !agree_in_value(module, &again) {
        let (old, new) = before.lines().zip(after.lines()).find(|(old, new)| old != new).unwrap_or_default();
        panic!("printed IR reads back changed:\n- {old}\n+ {new}\n{before}");
    }
}

/// Whether two modules differ only in the spelling of affine expressions. As in MLIR, `j + (i + 4)` prints without its
/// parentheses, and reading that sorts the terms.
fn agree_in_value(left: &Module, right: &Module) -> bool {
    let options = PrintOptions { generic: true, debug_info: true, local_scope: true, ..PrintOptions::default() };
    let [left, right] = [left, right].map(|module| Printer::for_module(module, &options).print(module.op()));
    let agree = |(left, right): (&str, &str)| {
        let (left, left_rest) = left.split_once(")>")?;
        let (right, right_rest) = right.split_once(")>")?;
        (outline(left) == outline(right)).then_some(())?;
        let left = samples(left)?;
        let right = samples(right)?;
        let mut defined = left.iter().zip(&right).filter_map(|(left, right)| left.zip(*right));
        Some(left_rest == right_rest && left.len() == right.len() && defined.all(|(left, right)| left == right))
    };
    let [left, right] = [&left, &right].map(|text| text.split("affine_").collect::<Vec<_>>());
    left.len() == right.len() && left.into_iter().zip(right).all(|pair| pair.0 == pair.1 || agree(pair) == Some(true))
}

/// What regrouping cannot change in the text of a map or set: its inputs, and the relation of each constraint.
fn outline(middle: &str) -> (Option<&str>, Vec<&str>) {
    (middle.split(['-', ':']).next(), middle.matches(['=', '>']).collect())
}

/// The values, at some points, of the map or set that is spelled `affine_{middle})>`.
fn samples(middle: &str) -> Option<Vec<Option<i64>>> {
    let attr = read(&format!("module attributes {{a.b = affine_{middle})>}} {{}}"))?.op().attr("a.b")?;
    let expressions: Vec<_> = match attr.as_affine_map() {
        Some(map) => map.results.iter().collect(),
        None => attr.as_integer_set()?.constraints.iter().map(|constraint| &constraint.expr).collect(),
    };
    let at = |scale: i64| move |variable: Variable| Some(scale * (variable.input_index(7) as i64 + 2) + 1);
    Some(expressions.iter().flat_map(|expr| [1, -3, 10].map(|scale| expr.evaluate(&at(scale)))).collect())
}

/// Runs the passes among the flags of `passlab-opt`, on one thread. Other flags, and those with a fault, are left out.
pub fn run_passes(module: &mut Module, flags: &str) -> Result<(), RunError> {
    let mut pipeline = Pipeline::new("builtin.module");
    for flag in shlex::split(flags).unwrap_or_default() {
        let flag = flag.trim_start_matches('-');
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("pass-pipeline", text) => pipeline = Pipeline::parse(text, &REGISTRY).unwrap_or(pipeline),
            (name, options) => _ = pipeline.add_named(name, options, Nesting::Implicit, &REGISTRY),
        }
    }
    PassManager::with_pipeline(pipeline, REGISTRY.clone()).enable_threading(false).run(module).map(drop)
}

/// Each function returns or stops with a reason, and the general passes do not change its answer.
pub fn assert_answer_holds(module: &Module) {
    static MANAGER: LazyLock<PassManager> = LazyLock::new(|| {
        let passes = "any(canonicalize,cse,loop-invariant-code-motion,sccp,inline)";
        let mut manager = PassManager::parse(passes, REGISTRY.clone()).unwrap();
        manager.enable_threading(false);
        manager
    });
    let mut options = check::Options::default();
    options.run.limits = Limits { steps: 2_000, memory: 1 << 24, depth: 64, ..Limits::default() };
    for step in check::check_each(&MANAGER, module, &options) {
        let is_changed = matches!(step.verdict, Verdict::Changed(_));
        assert!(!is_changed, "{}\n{}", step.verdict.describe(&step.pass, false), passlab::print(module));
    }
}

/// A pipeline prints as text that reads back the same, and a refusal has an error to show.
pub fn assert_pipeline_round_trip(text: &str) {
    match Pipeline::parse(text, &REGISTRY) {
        Ok(pipeline) => {
            let printed = pipeline.to_string();
            let again = Pipeline::parse(&printed, &REGISTRY).map(|pipeline| pipeline.to_string());
            assert_eq!(again.map_err(|error| error.to_string()), Ok(printed));
        }
        Err(refusal) => assert!(refusal.to_string().contains("error: "), "refused in silence"),
    }
}
