//! Typed options, and the errors in pipeline text.

use passlab::pass::{Defaults, OptionValue, Pipeline};
use passlab::{Pass, PassContext, PassManager, PassResult, Registry, pass};

use super::fixtures::*;

pass! {
    /// Writes its options to the log.
    struct Echo: "echo" {
        /// It must be given.
        tile_sizes: u32,
        /// So must this.
        ratio: f64,
        /// It may be unset.
        limit: Option<i64>,
        /// A list.
        names: Vec<String>,
        /// A flag.
        loud: bool = false,
    }
}

impl Pass for Echo {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        cx.log(format!("{} {} {:?} {:?} {}", self.tile_sizes, self.ratio, self.limit, self.names, self.loud));
        Ok(())
    }
}

fn registry() -> Registry {
    let mut registry = passlab::registry();
    registry.add::<Echo>();
    registry
}

#[test]
fn xdsl_spellings_reach_the_fields() {
    let manager = PassManager::parse("echo{tile_sizes=4 ratio=0.25 limit names loud}", registry()).unwrap();
    assert_eq!(manager.run(&mut module("")).unwrap().log(), "4 0.25 None [] true");
}

#[test]
fn a_pass_prints_with_or_without_its_defaults() {
    let pass = registry().instantiate("echo{tile-sizes=0x10 ratio=1 names=a,{b c} loud=false}").unwrap();
    assert_eq!(pass.options().get("tile_sizes"), Some(&OptionValue::Integer(16)));
    assert_eq!(pass.spec(Defaults::Hidden), "echo{names={a,{b c}} ratio=1.000000e+00 tile-sizes=16}");
    assert_eq!(pass.spec(Defaults::Shown), "echo{ loud=false names={a,{b c}} ratio=1.000000e+00 tile-sizes=16}");
}

#[test]
fn one_error_names_every_problem_at_its_place() {
    let text = "any(cze,echo{lout=true},sccp,canonicalize{max-iterations=few})";
    let error = Pipeline::parse(text, &registry()).unwrap_err();
    let problems: Vec<_> = error.problems.iter().map(|it| (&text[it.span.clone()], it.suggestion.as_deref())).collect();
    assert_eq!(problems, [("cze", Some("cse")), ("lout", Some("loud")), ("echo", None), ("echo", None), ("few", None)]);
    assert!(
        ["ratio", "tile-sizes"]
            .iter()
            .all(|name| error.to_string().contains(&format!("missing required option {name}")))
    );
}

#[test]
fn the_registry_describes_each_option() {
    let registry = registry();
    let options = registry.find("echo").unwrap().options.iter();
    let options: Vec<_> =
        options.map(|it| (it.name.as_str(), it.ty.name(), it.required, it.default.as_deref())).collect();
    assert_eq!(options[..2], [("limit", "integer", false, None), ("loud", "bool", false, Some("false"))]);
    assert_eq!(options[4], ("tile-sizes", "integer", true, None));
}

#[test]
fn an_anchor_that_names_no_op_is_reported() {
    let problems = manager("builtin.module(func.fun(cse))").pipeline().unknown_anchors(&registry().context);
    assert_eq!(
        (problems.len(), problems[0].span.clone(), problems[0].suggestion.as_deref()),
        (1, 15..23, Some("func.func"))
    );
}

#[test]
fn a_named_pipeline_stands_for_its_passes() {
    let mut registry = registry();
    registry.register_pipeline("tidy", "Cleans up.", "func.func(cse),symbol-dce").unwrap();
    assert!(registry.register_pipeline("cse", "Has a name that is taken.", "").is_err());
    assert_eq!(
        PassManager::parse("builtin.module(tidy)", registry).unwrap().to_string(),
        "builtin.module(func.func(cse),symbol-dce)"
    );
}
