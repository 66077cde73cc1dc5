//! The definition of `arith.select`.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{ANY_TYPE, BOOL_LIKE, OpState, Type, TypeRule, Verified, ensure, ops};

use super::rules::{
    PATTERNS, choice_between_compared, choice_of_condition, constant_condition, constant_elements, equal_choices,
    poison_choice,
};
use crate::arith::{DIALECT, ELEMENTWISE};

ops! {
    pub(in crate::arith) SELECT_OPS;

    /// Picks one of two values, as a whole or element by element.
    Select "arith.select" {
        operands: [condition: BOOL_LIKE, true_value: ANY_TYPE, false_value: ANY_TYPE],
        results: [result: ANY_TYPE],
        traits: ELEMENTWISE,
        types: [
            TypeRule::Same(&["true_value", "false_value", "result"]),
            TypeRule::Holds {
                check: |op| op.operand(0).ty() == Type::I1 || op.operand(0).ty().shape() == op.result(0).ty().shape(),
                description: "condition is signless i1 or has matching shape",
            },
        ],
        parse: parse,
        print: print,
        verify: verify,
        folds: [equal_choices, constant_condition, poison_choice, choice_of_condition, choice_between_compared, constant_elements],
        patterns: PATTERNS,
    }
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let position = parser.position();
    let operands = parser.operands(Delimiter::None)?;
    if operands.len() != 3 {
        return Err(parser.error_at(position, &"expected 3 operands"));
    }
    parser.attr_dict(state)?;
    let first = parser.colon_type()?;
    let (condition, result) = if parser.take(",") { (first, parser.ty()?) } else { (Type::I1, first) };
    state.operands = parser.resolve_each(&operands, &[condition, result, result], position)?;
    state.result_types.push(result);
    Ok(())
}

fn print(printer: &mut dyn OpPrinter, select: Select<'_>) {
    printer.text(" ");
    printer.values(select.operands());
    printer.attr_dict(select.op, &[]);
    printer.text(" : ");
    if select.condition().ty().is_shaped() {
        printer.ty(select.condition().ty());
        printer.text(", ");
    }
    printer.ty(select.result().ty());
}

fn verify(select: Select<'_>) -> Verified {
    let found = select.condition().ty();
    let result = select.result().ty();
    if found == Type::I1 {
        return Ok(());
    }
    ensure!(select, result.scalar() != result, "expected condition to be a signless i1, but got '{found}'");
    let wanted = result.with_element(Type::I1);
    ensure!(
        select,
        found == wanted,
        "expected condition type to have the same shape as the result type, expected '{wanted}', but got '{found}'"
    );
    Ok(())
}
