//! What a pattern needs of its host, checked before it applies: its functions, and the ops that it creates.

use passlab_ir::{Arity, Context, Diagnostic, Name, Op, OpDef, Traits, TypeRule, Value, ValueDef, Verified};

use super::Natives;
use crate::pdl::{
    Attribute, NativeConstraint, NativeRewrite, OneType, Operand, Operands, Operation, Pattern, Replace, Rewrite, Types,
};

fn missing(call: Op<'_>, kind: &str, name: Name) -> Diagnostic {
    let advice = "a native function is code that the host registers, which only passlab's Rust API can";
    Diagnostic::error(call.location(), format_args!("no native {kind} is registered as \"{name}\""))
        .with_advice(call.location(), advice)
}

pub(super) fn constraints(pattern: Pattern<'_>, natives: &Natives) -> Verified {
    let mut calls = pattern.matcher().ops().filter_map(Op::cast::<NativeConstraint>);
    let unknown = calls.find(|call| !natives.constraints.contains_key(call.function().as_str()));
    unknown.map_or(Ok(()), |call| Err(missing(call.op, "constraint", call.function())))
}

pub(super) fn rewrite(rewrite: Rewrite<'_>, context: &Context, natives: &Natives) -> Verified {
    for op in rewrite.walk() {
        let function = op.cast().and_then(Rewrite::function).or(op.cast().map(NativeRewrite::function));
        if let Some(name) = function.filter(|name| !natives.rewrites.contains_key(name.as_str())) {
            return Err(missing(op, "rewrite", name));
        }
        if let Some(creation) = op.cast::<Operation>() {
            result_types(creation, definition(creation, context)?)?;
        }
    }
    Ok(())
}

/// The kind of op that a step of a rewrite creates.
pub(super) fn definition(creation: Operation<'_>, context: &Context) -> Result<&'static OpDef, Diagnostic> {
    let name = creation.op_name().unwrap_or_else(|| Name::new(""));
    let is_foreign = !name.is_empty() && context.dialect(name.split('.').next().unwrap_or_default()).is_none();
    match context.op(&name) {
        Some(def) => Ok(def),
        None if is_foreign && (context.allow_unregistered || context.allow_unknown_syntax) => {
            Ok(OpDef::unregistered(name))
        }
        None => Err(creation.error(format_args!("creates '{name}', which is not a registered op"))),
    }
}

/// The handle of the op that this one replaces, and whose result types it can therefore take.
pub(super) fn replaced_by(creation: Operation<'_>) -> Option<Value<'_>> {
    let replacements = creation.users().filter_map(Op::cast::<Replace>);
    let mut targets = replacements.filter(|step| step.new_op() == Some(creation.handle())).map(Replace::target);
    targets
        .find(|target| target.defining_op().is_some_and(|op| op.block() != creation.block() || op.is_before(*creation)))
}

fn may_infer_results(def: &OpDef) -> bool {
    let ties = |rule: &TypeRule, result: &str| match *rule {
        TypeRule::Same(names) => names.contains(&result),
        TypeRule::Derived { to, .. } => to == result,
        TypeRule::Holds { .. } => false,
    };
    let is_told =
        |result: &ValueDef| result.constraint.exact.is_some() || def.types.iter().any(|it| ties(it, result.name));
    !def.is_registered()
        || def.infer.is_some()
        || def.traits.contains(Traits::SAME_OPERANDS_AND_RESULT_TYPE)
        || (!def.results.is_empty() && def.results.iter().all(is_told))
}

/// Whether a handle to types has a meaning by the time that `creation` runs.
fn is_constrained(handle: Value<'_>, creation: Operation<'_>) -> bool {
    let binds = |user: Op<'_>| {
        let is_earlier = user.block() != creation.block() || user.is_before(*creation);
        is_earlier && [&Operand, &Operands, &Operation, &Attribute].contains(&user.def())
    };
    let is_open = |source: Op<'_>| (source.is(&OneType) || source.is(&Types)) && source.properties().next().is_none();
    !handle.defining_op().is_some_and(is_open) || handle.users().any(binds)
}

fn result_types(creation: Operation<'_>, def: &OpDef) -> Verified {
    if may_infer_results(def) || replaced_by(creation).is_some() {
        return Ok(());
    }
    let note = match creation.type_values().position(|handle| !is_constrained(handle, creation)) {
        Some(index) => format!("result type #{index} was not constrained"),
        None if creation.type_values().is_empty() && def.results.iter().any(|result| result.arity == Arity::One) => {
            let name = def.name;
            format!(
                "operation is created in a non-inferrable context, but '{name}' does not implement InferTypeOpInterface"
            )
        }
        None => return Ok(()),
    };
    let error = creation.error("must have inferable or constrained result types when nested within `pdl.rewrite`");
    Err(error.with_note(creation.location(), note))
}
