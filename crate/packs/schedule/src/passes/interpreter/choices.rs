//! Applying the ops that choose: among blocks that may fail, or as a tuner has decided.

use passlab_ir::{Attr, Body, Diagnostic, Op, OpDef, Traits};

use super::{Applied, Failure, Interpreter, Payload, Place, Rule, definite, silenceable};
use crate::transform::FailureMode;
use crate::transform::control::Alternatives;
use crate::transform::tuning::{Knob, Variants};

pub static RULES: &[(&OpDef, Rule)] = &[(&Alternatives, alternatives), (&Knob, knob), (&Variants, variant)];

/// A block works on the payload itself. If it fails, copies from before it are put back.
fn alternatives(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let scopes = match (Alternatives { op }).scope() {
        Some(handle) => interpreter.targets(handle),
        None => vec![Place::root(interpreter.cx.op())],
    };
    for scope in &scopes {
        let fault = if interpreter.check_is_payload(op, scope).is_err() {
            "scope must not contain the transforms being applied"
        } else if !scope.resolve(interpreter.cx.op()).is_some_and(|it| it.has(Traits::ISOLATED_FROM_ABOVE)) {
            "only isolated-from-above ops can be alternative scopes"
        } else {
            continue;
        };
        return Err(Failure::Definite(Diagnostic::error(op.location(), fault).with_note(scope.location, "scope")));
    }
    for region in op.regions() {
        // A block may also add to the module around its scope, as outlining does.
        let (payload, handles) = (Body::clone(interpreter.cx.op().body()), interpreter.handles.clone());
        let arguments = vec![scopes.iter().cloned().map(Payload::Op).collect()];
        match interpreter.region(region, arguments, FailureMode::Propagate) {
            Err(Failure::Silenceable(_)) => {
                *interpreter.cx.body_mut() = payload;
                interpreter.handles = handles;
                interpreter.other_errors.clear();
            }
            outcome => return outcome,
        }
    }
    Err(silenceable(op, "all alternatives failed"))
}

fn knob(_: &mut Interpreter, op: Op<'_>) -> Applied {
    let knob = Knob { op };
    let name = Attr::string(knob.knob_name());
    let open = || {
        definite(
            op,
            format_args!("non-deterministic choice {name} is only resolved through providing a `selected` attr"),
        )
    };
    Ok(vec![vec![Payload::Param(knob.selected().ok_or_else(open)?)]])
}

fn variant(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let variants = Variants { op };
    let selected = match variants.selected_region_param().map(|param| interpreter.params(param)).as_deref() {
        None => variants.selected_region_attr().and_then(Attr::as_i64),
        Some([only]) if only.as_i64().is_some() => only.as_i64(),
        Some(_) => return Err(definite(op, "param should hold exactly one integer attribute")),
    };
    let Some(selected) = selected else {
        let name = Attr::string(variants.choice_name());
        let message = format_args!(
            "non-deterministic choice {name} is only resolved through providing a `selected_region` attr/param"
        );
        return Err(definite(op, message));
    };
    let Some(region) = usize::try_from(selected).ok().and_then(|at| op.regions().nth(at)) else {
        let count = op.regions().len();
        let message = format_args!(
            "'selected_region' attribute/param specifies region at index {selected} while op has only {count} regions"
        );
        return Err(definite(op, message));
    };
    interpreter.region(region, Vec::new(), FailureMode::Propagate)
}
