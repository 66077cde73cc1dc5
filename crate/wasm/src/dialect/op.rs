//! A declared op, as a definition.

use passlab::ir::{Arity, Blocks, Context, EffectDef, EffectKind, Given, OpDef, PropertyDef, RegionDef, Traits};
use passlab::ir::{SYMBOL_NAME, TypeRule, ValueDef};
use passlab::syntax::parse_attr;

use super::constraints::{attribute_constraint, element_of, type_constraint};
use super::declaration::{Declared, Mistake, OpParts, SlotParts, demand, each_slot, kept_text};

/// A trait's name and flags, and the test of an op that the kernel's use of it relies on, with what that asks for.
type TraitRule = (&'static str, Traits, fn(&OpDef) -> bool, &'static str);

static TRAITS: &[TraitRule] = &[
    ("pure", Traits::PURE, has_no_effects, "no effects"),
    ("noMemoryEffect", Traits::NO_MEMORY_EFFECT, has_no_effects, "no effects"),
    ("speculatable", Traits::SPECULATABLE, |_| true, ""),
    ("recursiveEffects", Traits::RECURSIVE_EFFECTS, has_regions, "a region"),
    ("recursivelySpeculatable", Traits::RECURSIVELY_SPECULATABLE, has_regions, "a region"),
    ("commutative", Traits::COMMUTATIVE, is_symmetric, "two or more operands that are declared alike"),
    ("idempotent", Traits::IDEMPOTENT, |def| has_shape(def, 1) || has_shape(def, 2), "one result, and 1 or 2 operands"),
    ("involution", Traits::INVOLUTION, |def| has_shape(def, 1), "one operand and one result"),
    ("cast", Traits::CAST, |_| true, ""),
    ("constantLike", Traits::CONSTANT_LIKE.union(Traits::PURE), is_constant, "one result, one property and no more"),
    ("elementwise", Traits::ELEMENTWISE, |_| true, ""),
    ("sameTypeOperands", Traits::SAME_TYPE_OPERANDS, |_| true, ""),
    ("sameOperandsAndResultType", Traits::SAME_OPERANDS_AND_RESULT_TYPE, |_| true, ""),
    ("sameOperandsAndResultShape", Traits::SAME_OPERANDS_AND_RESULT_SHAPE, |_| true, ""),
    ("sameOperandsAndResultElementType", Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE, |_| true, ""),
    ("terminator", Traits::TERMINATOR, |_| true, ""),
    ("noTerminator", Traits::NO_TERMINATOR, has_regions, "a region"),
    ("singleBlock", Traits::SINGLE_BLOCK, has_regions, "a region"),
    ("noRegionArguments", Traits::NO_REGION_ARGUMENTS, has_regions, "a region"),
    ("graphRegions", Traits::GRAPH_REGIONS, has_regions, "a region"),
    ("isolatedFromAbove", Traits::ISOLATED_FROM_ABOVE, has_regions, "a region"),
    ("loop", Traits::LOOP, is_open, "a region that is not isolated from above"),
    ("symbol", Traits::SYMBOL, |def| def.property_index(SYMBOL_NAME).is_some(), "the property sym_name"),
    ("symbolTable", Traits::SYMBOL_TABLE, is_table, "one region, isolatedFromAbove, and no operands or results"),
];

fn has_no_effects(def: &OpDef) -> bool {
    def.effects.is_empty()
}

fn has_regions(def: &OpDef) -> bool {
    !def.regions.is_empty()
}

fn is_open(def: &OpDef) -> bool {
    has_regions(def) && !def.traits.contains(Traits::ISOLATED_FROM_ABOVE)
}

fn is_table(def: &OpDef) -> bool {
    def.owns_body() && matches!(def.regions, [only] if only.arity == Arity::One)
}

fn has_shape(def: &OpDef, operands: usize) -> bool {
    let are_single = def.operands.iter().chain(def.results).all(|group| group.arity == Arity::One);
    are_single && def.operands.len() == operands && def.results.len() == 1
}

fn is_constant(def: &OpDef) -> bool {
    has_shape(def, 0) && !has_regions(def) && has_no_effects(def) && matches!(def.properties, [it] if !it.is_optional)
}

/// Folding may put the operands in any order.
fn is_symmetric(def: &OpDef) -> bool {
    let description = |group: &ValueDef| group.constraint.description;
    let are_tied = def.traits.intersects(Traits::SAME_TYPE_OPERANDS | Traits::SAME_OPERANDS_AND_RESULT_TYPE);
    let is_tied = |name| def.types.iter().any(|rule| matches!(rule, TypeRule::Same([_, own]) if *own == name));
    match def.operands {
        [only] => only.arity == Arity::Variadic,
        [first, rest @ ..] => {
            rest.iter().all(|other| are_tied || is_tied(other.name) || description(other) == description(first))
        }
        [] => false,
    }
}

/// Fills in all but the op's functions, and the other ops that it names.
pub fn describe(context: &Context, parts: &OpParts, def: &mut OpDef) -> Declared {
    check_names(parts)?;
    let value = |slot: &SlotParts| {
        let constraint = type_constraint(context, &slot.is, &slot.of)?;
        Ok(ValueDef { name: kept_text(&slot.name), constraint, arity: arity_of(slot)? })
    };
    def.summary = kept_text(&parts.description);
    def.format = kept_text(&parts.format);
    def.operands = each_slot("operands", &parts.operands, &value)?.leak();
    def.results = each_slot("results", &parts.results, &value)?.leak();
    def.regions = each_slot("regions", &parts.regions, &region)?.leak();
    let is_fixed = |region: &RegionDef| region.arity == Arity::One;
    demand(def.regions.iter().rev().skip(1).all(is_fixed), &["regions"], &"only the last region can be variadic")?;
    let flexible = |groups: &[ValueDef]| groups.iter().filter(|group| group.arity != Arity::One).count();
    demand(flexible(def.results) <= 1, &["results"], &"only one result can be optional or variadic")?;

    let mut properties = each_slot("properties", &parts.properties, &|slot| property(context, slot))?;
    if flexible(def.operands) > 1 {
        def.traits |= Traits::OPERAND_SEGMENTS;
        properties.push(PropertyDef::SEGMENTS);
    }
    def.properties = properties.leak();
    let mut rules = each_slot("operands", &parts.operands, &|slot| type_rule(parts, slot))?;
    rules.extend(each_slot("results", &parts.results, &|slot| type_rule(parts, slot))?);
    def.types = rules.into_iter().flatten().collect::<Vec<_>>().leak();
    let effects = parts.effects.iter().map(|(kind, on)| effect(def, kind, on.as_deref()));
    def.effects = effects.collect::<Declared<Vec<_>>>()?.leak();
    add_traits(&parts.traits, def).map_err(|mistake| mistake.under(&["traits"]))
}

fn check_names(parts: &OpParts) -> Declared {
    let OpParts { operands, results, properties, regions, .. } = parts;
    let mut seen = vec![passlab::ir::OPERAND_SEGMENT_SIZES];
    for (key, slots) in [("operands", operands), ("results", results), ("properties", properties), ("regions", regions)]
    {
        for SlotParts { name, .. } in slots {
            demand(!seen.contains(&name.as_str()), &[key, name], &"another part of the op has this name")?;
            seen.push(name);
        }
    }
    Ok(())
}

fn arity_of(slot: &SlotParts) -> Declared<Arity> {
    match (slot.optional, slot.variadic) {
        (false, false) => Ok(Arity::One),
        (true, false) => Ok(Arity::Optional),
        (false, true) => Ok(Arity::Variadic),
        (true, true) => Err(Mistake::new("it cannot be both optional and variadic")),
    }
}

fn region(slot: &SlotParts) -> Declared<RegionDef> {
    let blocks = match slot.is.join(",").as_str() {
        "" | "any" => Blocks::Any,
        "one" => Blocks::One,
        "atMostOne" => Blocks::AtMostOne,
        "atLeastOne" => Blocks::AtLeastOne,
        _ => return Err(Mistake::new("a region's blocks are any, one, atMostOne or atLeastOne")),
    };
    Ok(RegionDef { name: kept_text(&slot.name), blocks, arity: arity_of(slot)? })
}

fn property(context: &Context, slot: &SlotParts) -> Declared<PropertyDef> {
    let constraint = attribute_constraint(context, slot)?;
    let mut default = None;
    if let Some(text) = &slot.default {
        let value = parse_attr(context, text).map_err(|error| Mistake::new(&error.message).under(&["default"]))?;
        let message = format_args!("{value} fails to satisfy the constraint: {}", constraint.description);
        demand((constraint.accepts)(value), &["default"], &message)?;
        default = Some(Given::As(value.keep_for_good()));
    }
    let is_optional = slot.optional || slot.is == ["unit"];
    Ok(PropertyDef { name: kept_text(&slot.name), constraint, is_optional, default })
}

/// What `sameAs` or `elementOf` says.
fn type_rule(parts: &OpParts, slot: &SlotParts) -> Declared<Option<TypeRule>> {
    let (key, source) = match (&slot.same_as, &slot.element_of) {
        (None, None) => return Ok(None),
        (Some(source), None) => ("sameAs", kept_text(source)),
        (None, Some(source)) => ("elementOf", kept_text(source)),
        (Some(_), Some(_)) => return Err(Mistake::new("it cannot have both sameAs and elementOf")),
    };
    let name = kept_text(&slot.name);
    let mut others = parts.operands.iter().chain(&parts.results).chain(&parts.properties);
    let is_known = others.any(|it| it.name == source && source != name && !it.variadic && !it.optional);
    demand(is_known, &[key], &format_args!("'{source}' is no other single operand, result or property"))?;
    demand(!slot.variadic, &[key], &"variadic values take their type from a trait, such as sameTypeOperands")?;
    Ok(Some(if slot.same_as.is_some() {
        TypeRule::Same(vec![source, name].leak())
    } else {
        let description = format!("the type of '{name}' is the element type of '{source}'").leak();
        TypeRule::Derived { from: source, to: name, derive: element_of, description }
    }))
}

fn effect(def: &OpDef, word: &str, on: Option<&str>) -> Declared<EffectDef> {
    let kind = match word {
        "read" => EffectKind::Read,
        "write" => EffectKind::Write,
        "allocate" => EffectKind::Allocate,
        "free" => EffectKind::Free,
        _ => return Err(Mistake::new("an effect is read, write, allocate or free").under(&["effects", word])),
    };
    if let Some(name) = on {
        let is_known = def.operand_index(name).or(def.result_index(name)).is_some();
        demand(is_known, &["effects", word], &format_args!("'{name}' is no operand or result"))?;
    }
    Ok(EffectDef { kind, on: on.map(kept_text) })
}

fn add_traits(names: &[String], def: &mut OpDef) -> Declared {
    let mut rules = Vec::new();
    for name in names {
        let Some(rule) = TRAITS.iter().find(|rule| rule.0 == name) else {
            let known = TRAITS.iter().map(|rule| rule.0).collect::<Vec<_>>().join(", ");
            return Err(Mistake::new(format_args!("there is no trait '{name}'; choose from {known}")).under(&[name]));
        };
        def.traits |= rule.1;
        rules.push(rule);
    }
    rules.into_iter().try_for_each(|&(name, _, suits, needs)| {
        demand(suits(def), &[name], &format_args!("an op with this trait needs {needs}"))
    })
}
