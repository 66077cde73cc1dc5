//! Planning how to find the types that a format leaves out.

use passlab_ir::{Arity, OpDef, Traits, Type, TypeRule};

use super::{Group, Part};

/// Gives every value of `target` one type.
pub(super) struct Inference {
    pub target: Group,
    pub source: Source,
    pub derive: Option<fn(Type) -> Option<Type>>,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Exactly(Type),
    /// The first type of this group.
    Group(Group),
    Property(usize),
}

/// The steps for a format that spells `parts`, and whether the results are left to the definition's `infer`.
pub(super) fn plan(def: &'static OpDef, parts: &[Part]) -> Result<(Vec<Inference>, bool), String> {
    let mut known = Vec::new();
    let mut unknown = Vec::new();
    for group in Group::declared_by(def) {
        let all = if group.is_operand(def) { Group::ALL_OPERANDS } else { Group::ALL_RESULTS };
        if parts.contains(&Part::Types(group)) {
            known.push(group);
        } else if !parts.contains(&Part::Types(all)) {
            unknown.push(group);
        }
    }
    known
        .extend([Group::ALL_OPERANDS, Group::ALL_RESULTS].into_iter().filter(|&all| parts.contains(&Part::Types(all))));
    // A group that may be empty tells no type, so it is the last resort.
    known.sort_by_key(|group| group.arity != Arity::One);
    let mut steps = Vec::new();
    while let Some(step) = unknown.iter().find_map(|&target| step_for(def, target, &known)) {
        unknown.retain(|&group| group != step.target);
        known.push(step.target);
        steps.push(step);
    }
    match unknown.iter().find(|group| group.is_operand(def) || def.infer.is_none()) {
        Some(group) => Err(format!("nothing tells the type of '{}'", group.declared(def).map_or("", |it| it.name))),
        None => Ok((steps, !unknown.is_empty())),
    }
}

fn step_for(def: &'static OpDef, target: Group, known: &[Group]) -> Option<Inference> {
    let declared = target.declared(def)?;
    let is_operand = target.is_operand(def);
    if !is_operand && declared.arity != Arity::One {
        return None;
    }
    let named = |name: &str| {
        let group = Group::named(def, name).filter(|group| known.contains(group));
        group.map(Source::Group).or_else(|| def.property_index(name).map(Source::Property))
    };
    let by_rule = |rule: &TypeRule| match *rule {
        TypeRule::Same(names) if names.contains(&declared.name) => Some((names.iter().find_map(|it| named(it))?, None)),
        TypeRule::Derived { from, to, derive, .. } if to == declared.name => Some((named(from)?, Some(derive))),
        _ => None,
    };
    let shares_type = |other: &&Group| {
        let are_operands = is_operand && other.is_operand(def);
        def.traits.contains(Traits::SAME_OPERANDS_AND_RESULT_TYPE)
            || (are_operands && def.traits.contains(Traits::SAME_TYPE_OPERANDS))
    };
    let (source, derive) = (declared.constraint.exact.map(|exact| (Source::Exactly(exact.get()), None)))
        .or_else(|| known.iter().find(shares_type).map(|&other| (Source::Group(other), None)))
        .or_else(|| def.types.iter().find_map(by_rule))?;
    Some(Inference { target, source, derive })
}
