//! Takes ops out of a module, and gives their users something else to use.

use std::ops::Range;

use passlab_core::func;
use passlab_ir::{Attr, Body, Module, Op, OpId, OpRef, Traits, Type, Value, ValueId};
use rustc_hash::FxHashSet;

/// What is preferred in place of a result. It has the result's type.
#[derive(Clone, Copy)]
pub(super) enum StandIn {
    FirstOperand,
    LastOperand,
    /// An argument of the function, which gets one more if it has none of that type.
    Argument,
}

/// The module without these of its ops, counted in preorder, as far as they can go. Gives nothing if none can.
pub(super) fn without(module: &Module, range: Range<usize>, stand_in: StandIn) -> Option<Module> {
    let doomed: FxHashSet<_> =
        module.op().walk_deep().skip(1 + range.start).take(range.len()).map(|op| op.contents().reference()).collect();
    let mut smaller = module.clone();
    cut(smaller.body_mut(), &doomed, stand_in);
    (smaller.op().count_ops() < module.op().count_ops()).then_some(smaller)
}

fn cut(body: &mut Body, doomed: &FxHashSet<OpRef>, stand_in: StandIn) {
    let is_doomed = |op: Op<'_>| doomed.contains(&op.contents().reference()) && !op.has(Traits::TERMINATOR);
    let listed: Vec<_> = body.root().walk().skip(1).filter(|&op| is_doomed(op)).map(Op::id).collect();
    for &op in listed.iter().rev() {
        if !body.op(op).is_erased() && !holds_a_kept_op(body.op(op), doomed) && replace_results(body, op, stand_in) {
            body.erase_op(op);
        }
    }
    let stubs: Vec<_> = body.nested_bodies().map(|(stub, _)| stub).collect();
    for stub in stubs {
        let is_touched = body.op(stub).walk_deep().any(|op| doomed.contains(&op.reference()));
        if is_touched && let Some(inner) = body.nested_mut(stub) {
            cut(inner, doomed, stand_in);
        }
    }
}

/// A range that begins a function or a loop and ends inside it is meant for what it holds.
fn holds_a_kept_op(op: Op<'_>, doomed: &FxHashSet<OpRef>) -> bool {
    doomed.len() > 1 && op.walk_deep().any(|inner| !doomed.contains(&inner.contents().reference()))
}

fn replace_results(body: &mut Body, op: OpId, stand_in: StandIn) -> bool {
    let used: Vec<_> = body.op(op).results().filter(|result| !result.is_unused()).map(Value::id).collect();
    used.into_iter().all(|result| {
        let ty = body.value(result).ty();
        let mut alike =
            body.op(op).operands().filter(|operand| operand.ty() == ty && operand.id() != result).map(Value::id);
        let other = match stand_in {
            StandIn::FirstOperand => alike.next(),
            StandIn::LastOperand => alike.last(),
            StandIn::Argument => argument_of(body, ty),
        };
        other.inspect(|&other| body.replace_all_uses(result, other)).is_some()
    })
}

fn argument_of(body: &mut Body, ty: Type) -> Option<ValueId> {
    let function = body.root();
    let entry = function.regions().next()?.entry()?;
    if let Some(known) = entry.arguments().find(|argument| argument.ty() == ty) {
        return Some(known.id());
    }
    let (entry, location) = function.is(&func::Func).then_some((entry.id(), function.location()))?;
    let added = body.add_argument(entry, ty, location);
    match_type_to_entry(body);
    Some(added)
}

fn match_type_to_entry(body: &mut Body) {
    let function = body.root();
    let arguments = function.region(0).entry().map(|entry| entry.arguments().types()).unwrap_or_default();
    let ty = Type::function(&arguments, &crate::Signature::of(function).results);
    body.set_attr(function.id(), &func::Func::key().function_type(), Some(Attr::of_type(ty)));
}

/// It is valid only if nothing calls the functions that lose arguments.
pub(super) fn without_unused_arguments(module: &Module) -> Module {
    let mut smaller = module.clone();
    let top = smaller.op().id();
    for body in smaller.body_mut().nested_bodies_mut(top) {
        let Some(entry) = Some(body.root()).filter(|root| root.is(&func::Func)).and_then(|root| root.region(0).entry())
        else {
            continue;
        };
        body.erase_arguments(entry.id(), |argument| argument.is_unused());
        match_type_to_entry(body);
    }
    smaller
}
