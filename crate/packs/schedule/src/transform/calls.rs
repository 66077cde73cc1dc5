//! The rules on the ops that refer to named sequences.

use std::fmt::Arguments;

use passlab_ir::{Attr, Diagnostic, Op, SymbolTable, Type, Value, Verified, ensure};

use super::control::{CollectMatching, ForeachMatch, Include, NamedSequence};
use super::types::{Kind, kind_of, kinds};
use super::verify::{is_marked, marks};
use super::{CONSUMED, READONLY};
use passlab_core::function;

pub fn include(op: Include<'_>, table: &SymbolTable<'_>) -> Verified {
    let callee = table.resolve(op.target()).filter(|callee| callee.is(&NamedSequence));
    let callee = callee.ok_or_else(|| op.error("does not reference a named transform sequence"))?;
    let (inputs, results) = function::signature_of(callee);
    if inputs.len() != op.operands().len() {
        return Err(op.plain_error("incorrect number of operands for callee"));
    }
    for (index, (found, &wanted)) in op.operands().map(Value::ty).zip(inputs).enumerate() {
        ensure!(
            op,
            found == wanted,
            "operand type mismatch: expected operand type '{wanted}', but provided '{found}' for operand number {index}"
        );
    }
    if results.len() != op.results().len() {
        return Err(op.plain_error("incorrect number of results for callee"));
    }
    for (index, (found, &wanted)) in op.results().map(Value::ty).zip(results).enumerate() {
        let agree = kind_of(found) == kind_of(wanted);
        ensure!(
            op,
            agree,
            "type of result #{index} must implement the same transform dialect interface as the corresponding callee \
                result"
        );
    }
    marks(callee, true)
}

fn resolve<'a>(user: Op<'_>, role: &str, symbol: Attr, table: &SymbolTable<'a>) -> Result<Op<'a>, Diagnostic> {
    let sequence = table.resolve(symbol).filter(|sequence| sequence.is(&NamedSequence));
    sequence.ok_or_else(|| user.plain_error(format_args!("unresolved {role} symbol {symbol}")))
}

/// The first place at which two lists of types stand for different kinds of payload.
fn mismatch(left: &[Type], right: &[Type]) -> Option<usize> {
    left.iter().zip(right).position(|(&left, &right)| kind_of(left) != kind_of(right))
}

fn refuse(user: Op<'_>, message: Arguments<'_>) -> Verified {
    Err(user.plain_error(message))
}

pub fn foreach_match(op: ForeachMatch<'_>, table: &SymbolTable<'_>) -> Verified {
    let declared = |sequence: Op<'_>, error: Diagnostic| error.with_note(sequence.location(), "symbol declaration");
    for (&matcher, &action) in op.matchers().iter().zip(op.actions()) {
        let test = resolve(op.op, "matcher", matcher, table)?;
        let work = resolve(op.op, "action", action, table)?;
        marks(test, true).and_then(|()| marks(work, true))?;
        matcher_inputs(op.op, matcher, test).map_err(|error| declared(test, error))?;
        let given = function::signature_of(test).1;
        let taken = function::signature_of(work).0;
        if given.len() != taken.len() {
            let between = format_args!("between {matcher} ({}) and {action} ({})", given.len(), taken.len());
            return refuse(op.op, format_args!("mismatching number of matcher results and action arguments {between}"));
        }
        if let Some(at) = mismatch(given, taken) {
            let place = format_args!("argument #{at}of matcher {matcher} and action {action}");
            return refuse(op.op, format_args!("mismatching type interfaces for matcher result and action {place}"));
        }
        action_results(op, action, work).map_err(|error| declared(work, error))?;
    }
    Ok(())
}

fn matcher_inputs(op: Op<'_>, name: Attr, matcher: Op<'_>) -> Verified {
    let given = op.operands().types();
    let taken = function::signature_of(matcher).0;
    if given.len() != taken.len() {
        let subject = format_args!("the number of operands ({})", given.len());
        return refuse(
            op,
            format_args!("{subject} doesn't match the number of matcher arguments ({}) for {name}", taken.len()),
        );
    }
    if let Some(at) = (0..taken.len()).find(|&at| is_marked(matcher, at, CONSUMED)) {
        return Err(op.error(format_args!("does not expect matcher symbol to consume its operand #{at}")));
    }
    let Some(at) = mismatch(&given, taken) else { return Ok(()) };
    refuse(op, format_args!("mismatching type interfaces for operand and matcher argument #{at} of matcher {name}"))
}

fn action_results(op: ForeachMatch<'_>, name: Attr, action: Op<'_>) -> Verified {
    let given = function::signature_of(action).1;
    let taken = op.yielded().types();
    if given.len() != taken.len() {
        let subject = format_args!("the number of action results ({}) for {name}", given.len());
        return refuse(op.op, format_args!("{subject} doesn't match the number of extra op results ({})", taken.len()));
    }
    let Some(at) = mismatch(given, &taken) else { return Ok(()) };
    refuse(op.op, format_args!("mismatching type interfaces for action result #{at} of action {name} and op result"))
}

pub fn collect_matching(op: CollectMatching<'_>, table: &SymbolTable<'_>) -> Verified {
    let matcher = resolve(op.op, "matcher", op.matcher(), table)?;
    let (inputs, given) = function::signature_of(matcher);
    let taken = op.results().types();
    if kinds(inputs) != [Some(Kind::Ops)] {
        return refuse(op.op, format_args!("expected the matcher to take one operation handle argument"));
    }
    if !is_marked(matcher, 0, READONLY) {
        return refuse(op.op, format_args!("expected the matcher argument to be marked readonly"));
    }
    if given.len() != taken.len() {
        let counts = format_args!("as op has results ({}), got {}", taken.len(), given.len());
        return refuse(op.op, format_args!("expected the matcher to yield as many values {counts}"));
    }
    let Some(at) = mismatch(given, &taken) else { return Ok(()) };
    refuse(op.op, format_args!("mismatching type interfaces for matcher result and op result #{at}"))
}
