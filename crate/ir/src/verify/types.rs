//! Whether an op's types agree as its rules and traits say.

use super::Verified;
use crate::{Op, Traits, Type, TypeRule, Value, ensure};

pub(super) fn check_rules(op: Op<'_>) -> Verified {
    let type_of = |name: &str| match op.values_named(name) {
        Some(values) => values.get(0).map(Value::ty),
        None => op.attr(name)?.ty(),
    };
    for rule in op.def().types {
        match *rule {
            TypeRule::Same(names) => {
                let holds = are_equal(names.iter().filter_map(|name| type_of(name)));
                ensure!(op, holds, "failed to verify that all of {{{}}} have same type", names.join(", "));
            }
            TypeRule::Derived { from, to, derive, description } => {
                let holds = type_of(from).zip(type_of(to)).is_none_or(|(from, to)| derive(from) == Some(to));
                ensure!(op, holds, "failed to verify that {description}");
            }
            TypeRule::Holds { check, description } => ensure!(op, check(op), "failed to verify that {description}"),
        }
    }
    Ok(())
}

pub(super) fn check_traits(op: Op<'_>) -> Verified {
    let (operands, results) = (|| op.operands().map(Value::ty), || op.results().map(Value::ty));
    let all = || results().chain(operands());
    if are_equal(all()) {
        return Ok(());
    }
    if op.has(Traits::SAME_TYPE_OPERANDS) {
        ensure!(op, are_equal(operands()), "requires all operands to have the same type");
    }
    if op.has(Traits::SAME_OPERANDS_AND_RESULT_SHAPE) {
        ensure!(op, shapes_agree(&all().collect::<Vec<_>>()), "requires the same shape for all operands and results");
    }
    if op.has(Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE) {
        let holds = are_equal(all().map(Type::element_or_self));
        ensure!(op, holds, "requires the same element type for all operands and results");
    }
    if op.has(Traits::SAME_OPERANDS_AND_RESULT_TYPE) {
        check_same_types(op, &all().collect::<Vec<_>>())?;
    }
    if op.has(Traits::ELEMENTWISE) {
        check_elementwise(op, &all().filter(|&ty| ty.scalar() != ty).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn check_same_types(op: Op<'_>, types: &[Type]) -> Verified {
    let first = types[0];
    for &ty in types {
        let is_compatible = ty.element_or_self() == first.element_or_self() && ty.has_shape_compatible_with(first);
        ensure!(op, is_compatible, "requires the same type for all operands and results");
        ensure!(op, ty.encoding() == first.encoding(), "requires the same encoding for all operands and results");
    }
    Ok(())
}

fn check_elementwise(op: Op<'_>, shaped: &[Type]) -> Verified {
    if shaped.is_empty() {
        return Ok(());
    }
    let results = op.results().filter(|value| value.ty().scalar() != value.ty()).count();
    ensure!(op, results < shaped.len(), "if a result is non-scalar, then at least one operand must be non-scalar");
    ensure!(op, results > 0, "if an operand is non-scalar, then there must be at least one non-scalar result");
    ensure!(op, results == op.results().len(), "if an operand is non-scalar, then all results must be non-scalar");
    let holds = are_equal(shaped.iter().map(|ty| std::mem::discriminant(&ty.kind()))) && shapes_agree(shaped);
    ensure!(op, holds, "all non-scalar operands/results must have the same shape and base type");
    Ok(())
}

/// Whether no two of the types rule out a common shape.
fn shapes_agree(types: &[Type]) -> bool {
    types.iter().all(|a| types.iter().all(|&b| a.has_shape_compatible_with(b)))
        && are_equal(types.iter().map(|ty| ty.scalable_dimensions().contains(&true)))
}

#[inline]
fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}
