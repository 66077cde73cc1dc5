//! The rules of patterns: every handle gets a meaning, and the ops to match hang together.

use passlab_ir::{Op, OpId, Region, Value, Verified, ensure};
use rustc_hash::FxHashSet;

use super::types::{element_of, is_operation, is_range};
use super::{
    Attribute, DIALECT, NativeConstraint, OneResult, Operand, Operands, Operation, Pattern, Range, Replace, Results,
    Rewrite,
};

fn is_in_matcher(op: Op<'_>) -> bool {
    op.parent_op().is_some_and(|parent| parent.is(&Pattern))
}

fn is_in_rewrite(op: Op<'_>) -> bool {
    op.parent_op().is_some_and(|parent| parent.is(&Rewrite))
}

fn takes_results(op: Op<'_>) -> bool {
    op.is(&OneResult) || op.is(&Results)
}

pub fn has_binding_use(op: Op<'_>) -> Verified {
    let is_bound = !is_in_matcher(op) || op.users().any(|user| !takes_results(user) || !user.is_unused());
    ensure!(op, is_bound, "expected a bindable user when defined in the matcher body of a `pdl.pattern`");
    Ok(())
}

pub fn is_constant_or_bound(op: Op<'_>) -> Verified {
    if op.properties().next().is_some() { Ok(()) } else { has_binding_use(op) }
}

pub fn pattern(pattern: Pattern<'_>) -> Verified {
    let matcher = pattern.matcher();
    if let Some(last) = matcher.ops().last().filter(|last| !last.is(&Rewrite)) {
        let error = pattern.error("expected body to terminate with `pdl.rewrite`");
        return Err(error.with_note(last.location(), "see terminator defined here"));
    }
    if let Some(other) = matcher.walk_post_order().find(|op| op.def().dialect != Some(&DIALECT)) {
        let error = pattern.error("expected only `pdl` operations within the pattern body");
        return Err(error.with_note(other.location(), "see non-`pdl` operation defined here"));
    }
    ensure!(
        pattern,
        matcher.ops().any(|op| op.is(&Operation)),
        "the pattern must contain at least one `pdl.operation`"
    );
    let Some(apart) = disconnected(matcher) else { return Ok(()) };
    let error = pattern.error("the operations must form a connected component");
    Err(error.with_note(apart.location(), "see a disconnected value / operation here"))
}

/// The first op or value that the rewrite uses, and that has no path to the first such one.
fn disconnected(matcher: Region<'_>) -> Option<Op<'_>> {
    let is_node = |op: &Op<'_>| takes_results(*op) || [&Operand, &Operands, &Operation].contains(&op.def());
    let is_rewritten = |op: &Op<'_>| op.users().any(|user| user.is(&Rewrite) || is_in_rewrite(user));
    let mut needed = matcher.ops().filter(is_node).filter(is_rewritten);
    let mut pending = vec![needed.next()?];
    let mut reached = FxHashSet::<OpId>::default();
    while let Some(op) = pending.pop() {
        if !is_in_matcher(op) || op.is(&Rewrite) || !reached.insert(op.id()) {
            continue;
        }
        if op.is(&Operation) || takes_results(op) {
            pending.extend(op.operand_group(0).filter_map(Value::defining_op));
        }
        pending.extend(op.users());
    }
    needed.find(|op| !reached.contains(&op.id()))
}

pub fn rewrite(rewrite: Rewrite<'_>) -> Verified {
    // The trait would say this too, but would also give `{}` a block.
    ensure!(rewrite, !rewrite.steps().has_several_blocks(), "expects region #0 to have 0 or 1 blocks");
    let is_inline = !rewrite.steps().is_empty();
    if rewrite.function().is_some() {
        ensure!(rewrite, !is_inline, "expected rewrite region to be empty when rewrite is external");
        return Ok(());
    }
    ensure!(rewrite, is_inline, "expected rewrite region to be non-empty if external name is not specified");
    let has_arguments = !rewrite.external_arguments().is_empty();
    ensure!(rewrite, !has_arguments, "expected no external arguments when the rewrite is specified inline");
    Ok(())
}

pub fn operation(op: Operation<'_>) -> Verified {
    let is_named = op.op_name().is_some() || !is_in_rewrite(op.op);
    ensure!(op, is_named, "must have an operation name when nested within a `pdl.rewrite`");
    let names = op.attribute_names().len();
    let values = op.attribute_values().len();
    ensure!(
        op,
        names == values,
        "expected the same number of attribute values and attribute names, got {names} names and {values} values"
    );
    has_binding_use(op.op)
}

pub fn results(results: Results<'_>) -> Verified {
    let ty = results.value().ty();
    let fits = results.index().is_some() || is_range(ty);
    ensure!(results, fits, "expected `pdl.range<value>` result type when no index is specified, but got: '{ty}'");
    Ok(())
}

pub fn attribute(op: Attribute<'_>) -> Verified {
    if op.value().is_none() {
        ensure!(op, !is_in_rewrite(op.op), "expected constant value when specified within a `pdl.rewrite`");
        return has_binding_use(op.op);
    }
    ensure!(op, op.value_type().is_none(), "expected only one of [`type`, `value`] to be set");
    Ok(())
}

pub fn range(range: Range<'_>) -> Verified {
    let wanted = element_of(range.handle().ty());
    for found in range.arguments().map(|argument| element_of(argument.ty())) {
        ensure!(range, found == wanted, "expected operand to have element type '{wanted}', but got '{found}'");
    }
    Ok(())
}

pub fn replace(op: Replace<'_>) -> Verified {
    let has_both = op.new_op().is_some() && !op.new_values().is_empty();
    ensure!(op, !has_both, "expected no replacement values to be provided when the replacement operation is present");
    Ok(())
}

pub fn native_constraint(op: NativeConstraint<'_>) -> Verified {
    ensure!(op, !op.arguments().is_empty(), "expected at least one argument");
    let gives_op = op.outputs().any(|output| is_operation(output.ty()));
    ensure!(op, !gives_op, "returning an operation from a constraint is not supported");
    Ok(())
}

pub fn native_rewrite(op: Op<'_>) -> Verified {
    ensure!(op, op.operands().len() + op.results().len() > 0, "expected at least one argument or result");
    Ok(())
}
