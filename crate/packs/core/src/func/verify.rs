//! Calls, returns and references must agree with the function that they are about.

use passlab_ir::{Op, SymbolTable, Value, Verified, ensure, quoted_types};

use super::{Call, Constant, Func, Return};
use crate::function::signature_of;

pub(super) fn call(call: Call<'_>, symbols: &SymbolTable<'_>) -> Verified {
    let name = call.callee();
    let Some(callee) = symbols.get(name).filter(|callee| callee.is(&Func)) else {
        return Err(call.error(format_args!("'{name}' does not reference a valid function")));
    };
    let (inputs, results) = signature_of(callee);
    ensure!(call, inputs.len() == call.arguments().len(), "incorrect number of operands for callee");
    for (index, (found, &wanted)) in call.arguments().map(Value::ty).zip(inputs).enumerate() {
        ensure!(
            call,
            found == wanted,
            "operand type mismatch: expected operand type '{wanted}', but provided '{found}' for operand number {index}"
        );
    }
    ensure!(call, results.len() == call.outputs().len(), "incorrect number of results for callee");
    let Some(index) = call.outputs().zip(results).position(|(found, &wanted)| found.ty() != wanted) else {
        return Ok(());
    };
    Err(call
        .error(format_args!("result type mismatch at index {index}"))
        .with_note(call.location(), format_args!("      op result types: {}", quoted_types(call.outputs().types())))
        .with_note(call.location(), format_args!("function result types: {}", quoted_types(results.iter().copied()))))
}

pub(super) fn constant(constant: Constant<'_>, symbols: &SymbolTable<'_>) -> Verified {
    let name = constant.value();
    let Some(function) = symbols.get(name).and_then(Op::cast::<Func>) else {
        return Err(constant.error(format_args!("reference to undefined function '{name}'")));
    };
    ensure!(constant, function.function_type() == constant.result().ty(), "reference to function with mismatched type");
    Ok(())
}

pub(super) fn returned(op: Return<'_>) -> Verified {
    let Some(function) = op.enclosing::<Func>() else { return Ok(()) };
    let name = function.sym_name();
    let (_, results) = signature_of(function.op);
    let count = op.values().len();
    ensure!(
        op,
        count == results.len(),
        "has {count} operands, but enclosing function (@{name}) returns {}",
        results.len()
    );
    match op.values().map(Value::ty).zip(results).enumerate().find(|(_, (found, wanted))| found != *wanted) {
        Some((index, (found, wanted))) => Err(op.plain_error(format_args!(
            "type of return operand {index} ('{found}') doesn't match function result type ('{wanted}') in function \
             @{name}"
        ))),
        None => Ok(()),
    }
}
