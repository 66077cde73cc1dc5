//! Calls of a value: their syntax, their types, and making them direct.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{OpId, OpState, Rewriter, TypeRule};

use super::{Call, CallIndirect};

pub(super) const INPUTS_MATCH: TypeRule = TypeRule::Holds {
    check: |op| op.operand(0).ty().signature().is_some_and(|(inputs, _)| *op.operands().slice(1..).types() == *inputs),
    description: "callee input types match argument types",
};

pub(super) const RESULTS_MATCH: TypeRule = TypeRule::Holds {
    check: |op| op.operand(0).ty().signature().is_some_and(|(_, results)| *op.results().types() == *results),
    description: "callee result types match result types",
};

pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let callee = parser.operand()?;
    parser.expect("(")?;
    let start = parser.position();
    let arguments = parser.operands(Delimiter::None)?;
    parser.expect(")")?;
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let type_start = parser.position();
    let ty = parser.ty()?;
    let Some((inputs, results)) = ty.signature() else {
        let message = format_args!("invalid kind of type specified: expected builtin.function, but found '{ty}'");
        return Err(parser.error_at(type_start, &message));
    };
    state.operands.push(parser.resolve(callee, ty)?);
    state.operands.extend(parser.resolve_each(&arguments, inputs, start)?);
    state.result_types = results.into();
    Ok(())
}

pub(super) fn print(printer: &mut dyn OpPrinter, call: CallIndirect<'_>) {
    printer.text(" ");
    printer.value(call.callee());
    printer.text("(");
    printer.values(call.arguments());
    printer.text(")");
    printer.attr_dict(call.op, &[]);
    printer.text(" : ");
    printer.ty(call.callee().ty());
}

/// A call of a constant is a call of the function that it names.
pub(super) fn call_of_constant(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let call = rewriter.view::<CallIndirect>(op);
    let callee = call.callee().constant()?.as_flat_symbol_ref()?;
    let arguments = call.arguments().ids();
    let types = call.outputs().types();
    Call::builder(rewriter).callee(callee).arguments(&arguments).outputs(&types).replace(op);
    Some(())
}
