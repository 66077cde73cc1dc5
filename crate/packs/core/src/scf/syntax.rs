//! The custom syntax of the `scf` ops.

use passlab_ir::text::{
    Argument, Delimiter, OpParser, OpPrinter, Operands, Parsed, ParsedSlot, PrintedSlot, RegionParts, list, separated,
};
use passlab_ir::{Attr, OPERAND_SEGMENT_SIZES, Op, OpState, Type, Values, View};

use super::{ExecuteRegion, For, If, IndexSwitch, Parallel, While};

/// A region whose last block may leave out its terminator.
pub fn parse_body(parser: &mut dyn OpParser, state: &mut OpState, arguments: &[Argument]) -> Parsed {
    let region = parser.region(arguments)?;
    if let Some(terminator) = state.def.terminator {
        parser.body().ensure_terminator(region, terminator, state.location);
    }
    state.regions.push(region);
    Ok(())
}

/// `(%argument = %operand, …)`.
pub fn parse_assignments(parser: &mut dyn OpParser) -> Parsed<(Vec<Argument>, Operands)> {
    if !parser.sees("(") {
        parser.expect("(")?;
    }
    parser.take_assignments()
}

pub fn print_assignments(printer: &mut dyn OpPrinter, prefix: &str, arguments: Values<'_>, operands: Values<'_>) {
    if operands.is_empty() {
        return;
    }
    printer.text(prefix);
    printer.text("(");
    separated(printer, arguments.zip(operands), |printer, (argument, operand)| {
        printer.value(argument);
        printer.text(" = ");
        printer.value(operand);
    });
    printer.text(")");
}

pub fn set_types(arguments: &mut [Argument], types: &[Type]) {
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
}

/// `(%i, %j)`, as arguments of type `index`.
pub fn parse_induction_variables(parser: &mut dyn OpParser) -> Parsed<Vec<Argument>> {
    list(parser, Delimiter::Parens, |parser| Ok(Argument { ty: Type::INDEX, ..parser.argument(false)? }))
}

/// ` -> (types)`, with the parentheses even around one type, or nothing.
pub fn print_result_types(printer: &mut dyn OpPrinter, op: Op<'_>) {
    if !op.results().is_empty() {
        printer.text(" -> (");
        printer.types(&op.results().types());
        printer.text(")");
    }
}

fn print_arrow_types(printer: &mut dyn OpPrinter, op: Op<'_>) {
    if !op.results().is_empty() {
        printer.arrow_types(&op.results().types());
    }
}

/// A region whose arguments were named already, and whose terminator shows only if the op has results.
pub fn print_body(printer: &mut dyn OpPrinter, op: Op<'_>, region: usize) {
    printer.text(" ");
    printer.region(op.region(region), RegionParts::NO_ARGUMENTS.with_terminators(!op.results().is_empty()));
}

pub fn parse_for(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    if parser.take("unsigned") {
        state.set_property(For::key().unsigned_cmp(), ());
    }
    let mut arguments = vec![parser.argument(false)?];
    let mut range = Operands::new();
    let mut inits = Operands::new();
    for token in ["=", "to", "step"] {
        parser.expect(token)?;
        range.push(parser.operand()?);
    }
    if parser.take("iter_args") {
        let (carried, operands) = parse_assignments(parser)?;
        arguments.extend(carried);
        inits = operands;
        if !parser.sees("->") {
            parser.expect("->")?;
        }
        state.result_types = parser.take_arrow_types()?;
    }
    if inits.len() != state.result_types.len() {
        let message = "mismatch in number of loop-carried values and defined values";
        return Err(parser.error_at(parser.name_position(), &message));
    }
    let ty = if parser.take(":") { parser.ty()? } else { Type::INDEX };
    arguments[0].ty = ty;
    set_types(&mut arguments[1..], &state.result_types);
    parse_body(parser, state, &arguments)?;
    state.operands = parser.resolve_all(&range, ty)?;
    state.operands.extend(parser.resolve_each(&inits, &state.result_types, parser.name_position())?);
    parser.attr_dict(state)
}

pub fn print_for(printer: &mut dyn OpPrinter, for_op: For<'_>) {
    printer.text(if for_op.is_unsigned() { " unsigned " } else { " " });
    printer.value(for_op.induction_variable());
    for (word, value) in [" = ", " to ", " step "].into_iter().zip(for_op.operands()) {
        printer.text(word);
        printer.value(value);
    }
    print_assignments(printer, " iter_args", for_op.carried(), for_op.inits());
    print_result_types(printer, for_op.op);
    if !for_op.step().ty().is_index() {
        printer.text("  : ");
        printer.ty(for_op.step().ty());
    }
    print_body(printer, for_op.op, 0);
    printer.attr_dict(for_op.op, &["unsignedCmp"]);
}

pub fn parse_if(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let condition = parser.operand()?;
    state.operands.push(parser.resolve(condition, Type::I1)?);
    state.result_types = parser.take_arrow_types()?;
    parse_body(parser, state, &[])?;
    if parser.take("else") {
        parse_body(parser, state, &[])?;
    } else {
        state.regions.push(parser.body().create_region());
    }
    parser.attr_dict(state)
}

pub fn print_if(printer: &mut dyn OpPrinter, if_op: If<'_>) {
    printer.text(" ");
    printer.value(if_op.condition());
    print_result_types(printer, if_op.op);
    print_body(printer, if_op.op, 0);
    if if_op.else_block().is_some() {
        printer.text(" else");
        print_body(printer, if_op.op, 1);
    }
    printer.attr_dict(if_op.op, &[]);
}

pub fn parse_while(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (mut arguments, inits) = parser.take_assignments()?;
    let position = parser.position();
    let ty = parser.colon_type()?;
    let Some((inputs, results)) = ty.signature() else {
        let message = format_args!("invalid kind of type specified: expected builtin.function, but found '{ty}'");
        return Err(parser.error_at(position, &message));
    };
    if inputs.len() != inits.len() {
        let counts = format_args!("expected {} got {}", inits.len(), inputs.len());
        return Err(parser.error_at(position, &format_args!("expected as many input types as operands ({counts})")));
    }
    (state.operands, state.result_types) = (parser.resolve_each(&inits, inputs, position)?, results.into());
    set_types(&mut arguments, inputs);
    parse_body(parser, state, &arguments)?;
    parser.expect("do")?;
    parse_body(parser, state, &[])?;
    parser.attr_dict_with_keyword(state)
}

pub fn print_while(printer: &mut dyn OpPrinter, while_op: While<'_>) {
    print_assignments(printer, " ", while_op.before_block().arguments(), while_op.inits());
    printer.text(" : ");
    printer.functional_type(&while_op.inits().types(), &while_op.results().types());
    printer.text(" ");
    printer.region(while_op.before(), RegionParts::NO_ARGUMENTS);
    printer.text(" do ");
    printer.region(while_op.after(), RegionParts::ALL);
    printer.attr_dict_with_keyword(while_op.op, &[]);
}

pub fn parse_execute_region(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    state.result_types = parser.take_arrow_types()?;
    if parser.take("no_inline") {
        state.set_property(ExecuteRegion::key().no_inline(), ());
    }
    parse_body(parser, state, &[])?;
    parser.attr_dict(state)
}

pub fn print_execute_region(printer: &mut dyn OpPrinter, op: ExecuteRegion<'_>) {
    print_arrow_types(printer, op.op);
    printer.text(if op.no_inline().is_some() { " no_inline " } else { " " });
    printer.region(op.region(), RegionParts::NO_ARGUMENTS);
    printer.attr_dict(op.op, &["no_inline"]);
}

pub fn parse_cases(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let mut values = Vec::new();
    while parser.take("case") {
        values.push(parser.integer()?);
        slots[1].regions.push(parser.region(&[])?);
    }
    slots[0].attr = Some(Attr::int_array(Type::I64, &values));
    Ok(())
}

pub fn print_cases(printer: &mut dyn OpPrinter, op: Op<'_>, _: &[PrintedSlot<'_>]) {
    for (value, region) in IndexSwitch::wrap(op).cases().iter().zip(op.regions().skip(1)) {
        printer.newline();
        write!(printer, "case {value} ");
        printer.region(region, RegionParts::NO_ARGUMENTS);
    }
}

pub fn parse_parallel(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let arguments = parse_induction_variables(parser)?;
    let count = arguments.len();
    for token in ["=", "to", "step"] {
        parser.expect(token)?;
        let position = parser.position();
        let operands = parser.operands(Delimiter::Parens)?;
        if operands.len() != count {
            return Err(parser.error_at(position, &format_args!("expected {count} operands")));
        }
        state.operands.extend(parser.resolve_all(&operands, Type::INDEX)?);
    }
    let inits = if parser.take("init") { parser.operands(Delimiter::Parens)? } else { Operands::new() };
    state.result_types = parser.take_arrow_types()?;
    parse_body(parser, state, &arguments)?;
    state.set_operand_segments(&[count, count, count, inits.len()].map(|size| size as i64));
    parser.attr_dict(state)?;
    state.operands.extend(parser.resolve_each(&inits, &state.result_types, parser.name_position())?);
    Ok(())
}

pub fn print_parallel(printer: &mut dyn OpPrinter, op: Parallel<'_>) {
    printer.text(" (");
    printer.values(op.loop_body().arguments());
    for (group, word) in [") = (", ") to (", ") step (", ") init ("].into_iter().enumerate() {
        if !op.operand_group(group).is_empty() {
            printer.text(word);
            printer.values(op.operand_group(group));
        }
    }
    printer.text(")");
    print_arrow_types(printer, op.op);
    printer.text(" ");
    printer.region(op.region(), RegionParts::NO_ARGUMENTS);
    printer.attr_dict(op.op, &[OPERAND_SEGMENT_SIZES]);
}
