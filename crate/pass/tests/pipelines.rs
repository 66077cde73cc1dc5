//! Pipeline text: whatever parses survives printing and parsing, and nothing else panics.

use passlab_pass::{Defaults, OptionValue, Pass, PassContext, PassResult, Pipeline, Registry, option_enum, pass};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

option_enum! {
    enum Effort { Low = "low", High = "high" }
}

pass! {
    /// Has an option of every type.
    #[allow(dead_code)]
    struct Everything: "everything" {
        /// An integer.
        count: i64 = 1,
        /// A float.
        ratio: f64 = 0.5,
        /// A bool.
        is_on: bool = true,
        /// A string.
        label: String = "plain",
        /// An enum.
        effort: Effort = Effort::Low,
        /// An optional integer.
        limit: Option<u32>,
        /// A list of integers.
        sizes: Vec<i32> = vec![4],
        /// A list of strings.
        names: Vec<String>,
        /// A pipeline.
        inner: Pipeline = "",
        /// A list of pipelines.
        each: Vec<Pipeline>,
    }
}

pass! {
    /// Has no options.
    struct Bare: "bare" {}
}

impl Pass for Everything {
    fn run(&self, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

impl Pass for Bare {
    fn run(&self, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add::<Everything>().add::<Bare>();
    registry
}

/// Text that is full of the characters that mean something in a pipeline.
const AWKWARD: &str = r#"[a=,é]{0,2}( [ab]|\{[a ,]{0,2}\}|\([a,]{0,2}\)|'|"b"){0,2}[a=,]{0,2}"#;

fn plain_option() -> impl Strategy<Value = String> {
    let text = || AWKWARD.prop_map(|text| OptionValue::String(text.trim().into()));
    let integers = vec(any::<i32>().prop_map(|number| OptionValue::Integer(number.into())), 0..3);
    prop_oneof![
        any::<i64>().prop_map(|number| format!("count={number}")),
        any::<f64>().prop_map(|number| format!("ratio={number:e}")),
        "is[-_]on(=(true|False|0|1))?|effort=(low|high)|limit(=[1-9][0-9]{0,4})?",
        text().prop_map(|value| format!("label={value}")),
        integers.prop_map(|list| format!("sizes={}", OptionValue::List(list))),
        vec(text(), 0..3).prop_map(|list| format!("names={}", OptionValue::List(list))),
    ]
}

/// The items of a pipeline.
fn items() -> impl Strategy<Value = String> {
    Just(String::from("bare")).prop_recursive(4, 24, 3, |items| {
        let nested = ("any|func\\.func|builtin\\.module", items.clone())
            .prop_map(|(anchor, items)| format!("{anchor}({items})"))
            .boxed();
        let option = prop_oneof![
            4 => plain_option(),
            1 => items.prop_map(|items| format!("inner={{{items}}}")),
            1 => vec(nested.clone(), 0..3).prop_map(|list| format!("each={{{}}}", list.join(","))),
        ];
        let pass = vec(option, 0..4).prop_map(|options| format!("everything{{{}}}", options.join(" ")));
        (vec(prop_oneof![nested, pass], 0..4), ",\n?").prop_map(|(items, separator)| items.join(&separator))
    })
}

fn assert_survives(pipeline: &Pipeline, registry: &Registry) {
    for text in [pipeline.spec(Defaults::Shown), pipeline.spec(Defaults::Hidden), format!("{pipeline:#}")] {
        let again = Pipeline::parse(&text, registry).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(again, *pipeline, "{text}");
        assert_eq!(again.to_string(), pipeline.to_string());
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_pipeline_survives_printing_and_parsing(items in items()) {
        let registry = registry();
        let pipeline = Pipeline::parse(&format!("builtin.module({items})"), &registry).unwrap_or_else(|error| panic!("{error}"));
        assert_survives(&pipeline, &registry);
    }

    #[test]
    fn a_string_keeps_its_value(text in AWKWARD) {
        let value = OptionValue::String(text.trim().into());
        let pass = registry().instantiate(&format!("everything{{label={value} count=2}}")).unwrap();
        prop_assert_eq!(pass.options().get("label"), Some(&value));
    }

    #[test]
    fn any_text_survives_or_is_refused_at_a_place(
        text in r#"(everything\{|bare,|any\()?(label=|names=|inner=|each=|bare|any|[ a,=(){}"'é]){0,8}[})]"#
    ) {
        let registry = registry();
        match Pipeline::parse(&text, &registry) {
            Ok(pipeline) => assert_survives(&pipeline, &registry),
            Err(error) => prop_assert!(error.to_string().starts_with("pipeline:1:")),
        }
    }
}

#[test]
fn nesting_has_a_limit() {
    let nest = |levels| Pipeline::parse(&format!("{}bare{}", "any(".repeat(levels), ")".repeat(levels)), &registry());
    assert!(nest(200).is_ok());
    assert!(nest(100_000).unwrap_err().problems[0].message.contains("more than 256 levels"));
}

#[test]
fn an_error_shows_only_its_part_of_a_long_line() {
    let others = "bare,".repeat(1000);
    let error = Pipeline::parse(&format!("any({others}bäre,{others}bare)"), &registry()).unwrap_err().to_string();
    let [heading, excerpt, caret] = error.lines().collect::<Vec<_>>()[..] else { panic!("{error}") };
    assert!(heading.starts_with("pipeline:1:5005: error: 'bäre'"), "{heading}");
    assert!(excerpt.len() < 500 && excerpt[caret.len() - 1..].starts_with("bäre,"), "{excerpt}");
}
