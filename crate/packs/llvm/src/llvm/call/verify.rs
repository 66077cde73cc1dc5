//! Whether a call fits its callee, and a landing pad its function.

use passlab_ir::{Attr, I32Array, Location, LocationKind, Op, PropertyKind, SymbolTable, Value, Verified, ensure};

use super::syntax::{BUNDLE_SIZES, BUNDLE_TAGS};
use super::{arguments, is_indirect};
use crate::llvm::attrs::debug::Subprogram;
use crate::llvm::types::{Signature, array_parts, is_pointer, void};
use crate::llvm::{
    AddressOf, Bitcast, Call, CallIntrinsic, Func, IFunc, InlineAsm, Invoke, Landingpad, TailCallKind, Zero,
};
use passlab_core::cf::branching::verify_weights;
use passlab_core::cf::cases::verify_shares;

pub fn bundles(op: Op<'_>) -> Verified {
    let operands = op.operand_group(op.def().operands.len() - 1).len();
    verify_shares(op, BUNDLE_SIZES, "op_bundle_operands", operands, None)?;
    let tags = op.attr(BUNDLE_TAGS).and_then(Attr::as_array).unwrap_or_default();
    if tags.iter().any(|tag| tag.as_string().is_none()) {
        return Err(op.plain_error("operand bundle tag must be a StringAttr"));
    }
    match (op.attr(BUNDLE_SIZES).and_then(I32Array::read).unwrap_or_default().len(), tags.len()) {
        (wanted, found) if wanted == found => Ok(()),
        (wanted, found) => {
            Err(op.plain_error(format_args!("expected {wanted} operand bundle tags, but actually got {found}")))
        }
    }
}

pub fn call(op: Op<'_>) -> Verified {
    bundles(op)?;
    if is_indirect(op) {
        let pointer = op.operand_group(0).get(0).map(Value::ty);
        let pointer =
            pointer.ok_or_else(|| op.error("must have either a `callee` attribute or at least an operand"))?;
        ensure!(op, is_pointer(pointer), "indirect call expects a pointer as callee: '{pointer}'");
    }
    op.attr("var_callee_type")
        .and_then(Attr::as_type)
        .and_then(Signature::of)
        .map_or(Ok(()), |it| variadic_type(op, &it))
}

fn variadic_type(op: Op<'_>, signature: &Signature) -> Verified {
    ensure!(op, signature.is_variadic, "expected var_callee_type to be a variadic function type");
    let count = arguments(op).len();
    ensure!(op, signature.inputs.len() <= count, "expected var_callee_type to have at most {count} parameters");
    for (&wanted, found) in signature.inputs.iter().zip(arguments(op).map(Value::ty)) {
        ensure!(op, wanted == found, "var_callee_type parameter type mismatch: '{wanted}' != '{found}'");
    }
    match (signature.result.unwrap_or_else(void), op.results().get(0).map(Value::ty)) {
        (_, None) => ensure!(op, signature.result.is_none(), "expected var_callee_type to return void"),
        (wanted, Some(found)) => {
            ensure!(op, wanted == found, "var_callee_type return type mismatch: '{wanted}' != '{found}'")
        }
    }
    Ok(())
}

pub fn callee(op: Call<'_>, table: &SymbolTable<'_>) -> Verified {
    let Some(name) = op.callee() else { return Ok(()) };
    let symbol = table.get(name);
    let symbol =
        symbol.ok_or_else(|| op.error(format_args!("'{name}' does not reference a symbol in the current scope")))?;
    let ty = match symbol {
        _ if symbol.is(&Func) => Func { op: symbol }.function_type(),
        _ if symbol.is(&IFunc) => IFunc { op: symbol }.i_func_type(),
        _ => return Err(op.error(format_args!("'{name}' does not reference a valid LLVM function or IFunc"))),
    };
    verify_debug_location(op.op, symbol)?;
    let signature =
        Signature::of(ty).ok_or_else(|| op.error(format_args!("callee does not have a functional type: '{ty}'")))?;
    let found = op.callee_operands().len();
    let wanted = signature.inputs.len();
    if signature.is_variadic {
        ensure!(op, op.var_callee_type().is_some(), "missing var_callee_type attribute for vararg call");
        ensure!(
            op,
            found >= wanted,
            "incorrect number of operands ({found}) for varargs callee (expecting at least: {wanted})"
        );
    } else {
        ensure!(op, found == wanted, "incorrect number of operands ({found}) for callee (expecting: {wanted})");
    }
    for (index, (found, &wanted)) in op.callee_operands().map(Value::ty).zip(&signature.inputs).enumerate() {
        ensure!(op, found == wanted, "operand type mismatch for operand {index}: '{found}' != '{wanted}'");
    }
    match (op.output().map(Value::ty), signature.result) {
        (None, Some(_)) => Err(op.error("expected function call to produce a value")),
        (Some(_), None) => Err(op.error("calling function with void result must not produce values")),
        (Some(found), Some(wanted)) if found != wanted => {
            Err(op.error(format_args!("result type mismatch: '{found}' != '{wanted}'")))
        }
        _ => Ok(()),
    }
}

/// Once the callee is inlined, its debug information needs the place of the call.
fn verify_debug_location(call: Op<'_>, callee: Op<'_>) -> Verified {
    let has_subprogram = |function: Op<'_>| matches!(function.location().kind(), LocationKind::Fused { metadata: Some(scope), .. } if Subprogram.matches(scope));
    let is_inlinable = || callee.is(&Func) && !callee.region(0).is_empty() && has_subprogram(callee);
    if call.location() == Location::UNKNOWN
        && is_inlinable()
        && call.enclosing::<Func>().is_some_and(|it| has_subprogram(it.op))
    {
        return Err(call.plain_error(
            "inlinable function call in a function with a DISubprogram location must have a debug location",
        ));
    }
    Ok(())
}

pub fn invoke(op: Invoke<'_>) -> Verified {
    verify_weights(op.op)?;
    call(op.op)?;
    match op.unwind_dest().first_op() {
        None => Err(op.plain_error("must have at least one operation in unwind destination")),
        Some(first) if first.is(&Landingpad) => Ok(()),
        Some(_) => Err(op.plain_error("first operation in unwind destination should be a llvm.landingpad operation")),
    }
}

pub fn intrinsic(op: CallIntrinsic<'_>) -> Verified {
    ensure!(op, op.intrin().starts_with("llvm."), "intrinsic name must start with 'llvm.'");
    bundles(op.op)
}

pub fn assembly(op: InlineAsm<'_>) -> Verified {
    let holds = op.tail_call_kind() != TailCallKind::MustTail;
    ensure!(op, holds, "tail call kind 'musttail' is not supported by this operation");
    Ok(())
}

pub fn landingpad(op: Landingpad<'_>) -> Verified {
    if op.enclosing::<Func>().is_some_and(|func| func.personality().is_none()) {
        return Err(op.plain_error("llvm.landingpad needs to be in a function with a personality"));
    }
    if op.cleanup().is_none() && op.clauses().is_empty() {
        return Err(op.plain_error("landingpad instruction expects at least one clause or cleanup attribute"));
    }
    let is_address = |value: Value<'_>| value.defined_by::<AddressOf>().is_some();
    for (index, clause) in op.clauses().enumerate().filter(|(_, clause)| array_parts(clause.ty()).is_none()) {
        if let Some(cast) = clause.defined_by::<Bitcast>() {
            if !is_address(cast.arg()) {
                let note = "global addresses expected as operand to bitcast used in clauses for landingpad";
                return Err(op.plain_error("constant clauses expected").with_note(cast.location(), note));
            }
        } else if !is_address(clause) && clause.defined_by::<Zero>().is_none() {
            return Err(
                op.plain_error(format_args!("clause #{index} is not a known constant - null, addressof, bitcast"))
            );
        }
    }
    Ok(())
}
