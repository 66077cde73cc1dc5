//! What the op reference says of each op, read from its definition.

use passlab::ir::{
    Arity, AttrSyntax, Blocks, Context, EffectDef, OpDef, PropertyDef, RegionDef, Traits, TypeRule, ValueDef,
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::each_typed;
use crate::registry::Registry;
use crate::vocabulary::built_in;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpDetails {
    name: &'static str,
    description: &'static str,
    /// What follows the name, in MLIR's notation for formats. Empty if the syntax is code, or if there is none.
    format: &'static str,
    has_custom_syntax: bool,
    operands: Vec<OpPart>,
    results: Vec<OpPart>,
    properties: Vec<OpPart>,
    regions: Vec<OpPart>,
    successors: Vec<OpPart>,
    traits: Vec<String>,
    /// The ops of which one must be directly around it.
    parents: Vec<&'static str>,
    /// How its types are tied together, in words.
    rules: Vec<String>,
    /// What it does to memory, in words.
    effects: Vec<String>,
    folds: Vec<&'static str>,
    patterns: Vec<&'static str>,
}

#[derive(Default, Serialize, Tsify)]
pub struct OpPart {
    name: &'static str,
    /// What it must be, in the verifier's words.
    constraint: &'static str,
    #[tsify(type = r#""one" | "optional" | "variadic""#)]
    arity: &'static str,
    /// The words of an enum, or of a set of flags.
    cases: Vec<&'static str>,
    /// Empty if there is none.
    default: String,
}

#[wasm_bindgen]
impl Registry {
    /// The details of every op.
    #[wasm_bindgen(js_name = describeOps)]
    pub fn describe_ops(&self) -> Vec<Ts<OpDetails>> {
        let context = &self.passes.context;
        let ops = context.dialects().flat_map(|dialect| dialect.all_ops());
        each_typed(&ops.map(|def| OpDetails::of(def, context)).collect::<Vec<_>>())
    }
}

impl OpDetails {
    /// Those of the built-in ops are written down by the build, and only loaded when someone asks.
    pub fn unless_built_in(def: &'static OpDef, context: &Context) -> Option<Self> {
        (built_in().context.op(def.name) != Some(def)).then(|| Self::of(def, context))
    }

    fn of(def: &'static OpDef, context: &Context) -> Self {
        let declared = def.properties.len() - usize::from(def.operand_segments_slot().is_some());
        let successors = def.successors.iter().map(|it| OpPart::new(it.name, "block", it.arity));
        Self {
            name: def.name,
            description: def.summary.trim(),
            format: if def.parse.is_some() { "" } else { def.format },
            has_custom_syntax: def.parse.is_some() || !def.format.is_empty(),
            operands: def.operands.iter().map(OpPart::of_values).collect(),
            results: def.results.iter().map(OpPart::of_values).collect(),
            properties: def.properties[..declared].iter().map(OpPart::of_property).collect(),
            regions: def.regions.iter().map(OpPart::of_region).collect(),
            successors: successors.collect(),
            traits: trait_names(def.traits),
            parents: def.parents.iter().map(|parent| parent.name).collect(),
            rules: def.types.iter().map(rule_in_words).collect(),
            effects: def.effects.iter().map(effect_in_words).collect(),
            folds: def.folds.iter().map(|fold| fold.name()).collect(),
            patterns: context.patterns_for(def).iter().map(|pattern| pattern.name).collect(),
        }
    }
}

impl OpPart {
    fn new(name: &'static str, constraint: &'static str, arity: Arity) -> Self {
        let arity = match arity {
            Arity::One => "one",
            Arity::Optional => "optional",
            Arity::Variadic => "variadic",
        };
        Self { name, constraint, arity, ..Self::default() }
    }

    fn of_values(group: &ValueDef) -> Self {
        Self::new(group.name, group.constraint.description, group.arity)
    }

    fn of_region(region: &RegionDef) -> Self {
        let blocks = match region.blocks {
            Blocks::Any => "any number of blocks",
            Blocks::One => "one block",
            Blocks::AtMostOne => "at most one block",
            Blocks::AtLeastOne => "at least one block",
        };
        Self::new(region.name, blocks, region.arity)
    }

    fn of_property(property: &PropertyDef) -> Self {
        let arity = if property.is_optional { Arity::Optional } else { Arity::One };
        let mut part = Self::new(property.name, property.constraint.description, arity);
        let default = property.default.map(|default| default.get());
        part.default = default.map(|attr| attr.to_string()).unwrap_or_default();
        if let AttrSyntax::Enum(def) = property.constraint.syntax {
            part.cases = def.cases.iter().map(|case| case.0).collect();
            part.default = default.and_then(|attr| def.value(attr)).map(|value| def.spell(value)).unwrap_or_default();
        }
        part
    }
}

/// In MLIR's manner, such as `IsolatedFromAbove`.
fn trait_names(traits: Traits) -> Vec<String> {
    let is_pure = traits.contains(Traits::PURE);
    let others = if is_pure { traits - Traits::PURE } else { traits };
    let capitalized = |word: &str| word[..1].to_owned() + &word[1..].to_ascii_lowercase();
    let names = is_pure.then_some("PURE").into_iter().chain(others.iter_names().map(|(name, _)| name));
    names.map(|name| name.split('_').map(capitalized).collect()).collect()
}

fn rule_in_words(rule: &TypeRule) -> String {
    match rule {
        TypeRule::Same(names) => format!("`{}` have the same type", names.join("`, `")),
        TypeRule::Derived { description, .. } | TypeRule::Holds { description, .. } => (*description).into(),
    }
}

fn effect_in_words(effect: &EffectDef) -> String {
    let verb = format!("{:?}s", effect.kind).to_ascii_lowercase();
    effect.on.map_or_else(|| format!("{verb} any memory"), |name| format!("{verb} `{name}`"))
}
