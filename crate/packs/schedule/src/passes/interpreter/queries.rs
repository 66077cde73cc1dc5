//! Applying the ops that ask whether the payload is valid, and what its target is like.

use passlab_core::dlti;
use passlab_ir::{Attr, Diagnostic, Op, OpDef, verify};

use super::{Applied, Failure, Interpreter, Payload, Place, Rule, definite, silenceable};
use crate::transform::QueryLayout;
use crate::transform::rewrites::Verify;

pub static RULES: &[(&OpDef, Rule)] = &[(&Verify, verify_targets), (&QueryLayout, query)];

fn verify_targets(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    for target in interpreter.targets(op.operand(0)) {
        let Some(payload) = target.resolve(interpreter.cx.op()) else { continue };
        if let Err(errors) = verify(interpreter.cx.context(), payload.contents()) {
            errors.into_iter().for_each(|error| interpreter.cx.emit(error));
            let error = Diagnostic::error(op.location(), "failed to verify payload op");
            return Err(Failure::Definite(error.with_note(target.location, "payload op")));
        }
    }
    Ok(Vec::new())
}

/// The value at the end of the keys, in the nearest table on or around an op. The error lists the notes.
fn look_up(root: Op<'_>, target: &Place, keys: &[Attr]) -> Result<Attr, Diagnostic> {
    let error = target.resolve(root).unwrap_or(root).plain_error("target op of failed DLTI query");
    let mut around = std::iter::successors(Some(target.clone()), |place| place.parent(root));
    let table_on = |place: Place| {
        let mut attributes = place.resolve(root)?.attributes().iter().map(|entry| entry.value);
        Some((attributes.find(|&value| dlti::entries(value).is_some())?, place.location))
    };
    let Some((mut found, holder)) = around.find_map(table_on) else {
        return Err(error.with_note(target.location, "no DLTI-queryable attrs on target op or any of its ancestors"));
    };
    for (at, &key) in keys.iter().enumerate() {
        let listed = |keys: &[Attr]| keys.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
        let Some(mut entries) = dlti::entries(found) else {
            let note =
                format_args!("got non-DLTI-queryable attribute upon looking up keys [{}] at op", listed(&keys[..at]));
            return Err(error.with_note(holder, note));
        };
        let Some((_, value)) = entries.find(|&(own, _)| own == key) else {
            return Err(error.with_note(holder, format_args!("key {key} has no DLTI-mapping per attr: {found}")));
        };
        found = value;
    }
    Ok(found)
}

fn query(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let keys = QueryLayout { op }.keys();
    if keys.is_empty() || keys.iter().any(|key| key.as_string().is_none() && key.as_type().is_none()) {
        return Err(definite(
            op,
            "'transform.dlti.query' keys of wrong type: only StringAttr and TypeAttr are allowed",
        ));
    }
    let mut found = Vec::new();
    for target in interpreter.targets(op.operand(0)) {
        match look_up(interpreter.cx.op(), &target, keys) {
            Ok(value) => found.push(Payload::Param(value)),
            Err(error) => {
                interpreter.cx.emit(error);
                return Err(silenceable(op, "'transform.dlti.query' op failed to apply"));
            }
        }
    }
    Ok(vec![found])
}
