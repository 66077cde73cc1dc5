//! The syntax that structured ops share: `ins(…) outs(…) -> types`.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Operands, Parsed};
use passlab_ir::{Attr, Block, I64Array, NameSink, NamedAttr, OPERAND_SEGMENT_SIZES, Op, OpState, PropertyKind, Types};

/// `<properties> {attributes} ins(%a : A) outs(%b : B)`, each part optional. Gives the types of the two lists.
pub fn parse_operands(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed<[Types; 2]> {
    let mut properties = None;
    if parser.take("<") {
        properties = Some(parser.attr()?);
        parser.expect(">")?;
    }
    let position = parser.position();
    parser.attr_dict(state)?;
    let lists = [parse_list(parser, "ins")?, parse_list(parser, "outs")?];
    for (operands, types, position) in &lists {
        state.operands.extend(parser.resolve_each(operands, types, *position)?);
    }
    state.set_operand_segments(&[lists[0].0.len() as i64, lists[1].0.len() as i64]);
    if let Some(properties) = properties {
        let segments = state.get(OPERAND_SEGMENT_SIZES).map(|sizes| NamedAttr::new(OPERAND_SEGMENT_SIZES, sizes));
        let entries = properties
            .as_dictionary()
            .map(|entries| entries.iter().filter(|entry| entry.name.as_str() != OPERAND_SEGMENT_SIZES));
        parser.set_properties(
            state,
            entries.map_or(properties, |entries| Attr::dictionary(entries.copied().chain(segments))),
        )?;
    }
    let mut slots = state.def.properties.iter().zip(&state.properties);
    if let Some((def, _)) = slots.find(|(def, value)| value.is_some_and(|value| !(def.constraint.accepts)(value))) {
        let op = state.def.name;
        let name = def.name;
        let wanted = def.constraint.description;
        let message = format_args!("'{op}' op attribute '{name}' failed to satisfy constraint: {wanted}");
        return Err(parser.error_at(position, &message));
    }
    Ok(lists.map(|(_, types, _)| types))
}

fn parse_list(parser: &mut dyn OpParser, keyword: &str) -> Parsed<(Operands, Types, usize)> {
    if !parser.take(keyword) {
        return Ok(Default::default());
    }
    parser.expect("(")?;
    let position = parser.position();
    let operands = parser.operands(Delimiter::None)?;
    parser.expect(":")?;
    let types = parser.types()?;
    parser.expect(")")?;
    Ok((operands, types, position))
}

/// Like [`parse_operands`], for an op with a result for each tensor among its inits; then `name = [numbers]` if the op
/// has such a property, and attributes.
pub fn parse_with_implied_results(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed<Types> {
    let [mut inputs, inits] = parse_operands(parser, state)?;
    state.result_types = inits.iter().copied().filter(|ty| ty.is_ranked_tensor()).collect();
    if let Some(property) = state.def.properties.first() {
        parser.expect(property.name)?;
        parser.expect("=")?;
        state.properties[0] = Some(parser.property(I64Array::CONSTRAINT)?);
    }
    parser.attr_dict(state)?;
    inputs.extend(inits);
    Ok(inputs)
}

pub fn print_operands(printer: &mut dyn OpPrinter, op: Op<'_>) {
    for (opening, values) in [(" ins(", op.operand_group(0)), (" outs(", op.operand_group(1))] {
        if !values.is_empty() {
            printer.text(opening);
            printer.values(values.clone());
            printer.text(" : ");
            printer.types(&values.types());
            printer.text(")");
        }
    }
}

pub fn print_with_implied_results(printer: &mut dyn OpPrinter, op: Op<'_>) {
    print_operands(printer, op);
    for (name, numbers) in op.properties() {
        write!(printer, " {name} = ");
        printer.property(I64Array::CONSTRAINT, numbers);
        printer.text(" ");
    }
    printer.dictionary(op.attributes());
}

pub fn print_results(printer: &mut dyn OpPrinter, op: Op<'_>) {
    if !op.results().is_empty() {
        printer.arrow_types(&op.results().types());
    }
}

/// Names each argument of the body `in`, or for an init `init_name`.
pub fn name_arguments(op: Op<'_>, init_name: &str, suggest: NameSink<'_>) {
    for argument in op.region(0).entry().into_iter().flat_map(Block::arguments) {
        suggest(argument, if argument.index() < op.operand_group(0).len() { "in" } else { init_name });
    }
}

/// Names the first result after what the op has done.
pub fn name_result(op: Op<'_>, suggest: NameSink<'_>) {
    let verb = op.name().trim_start_matches("linalg.");
    let name = match verb {
        "map" => "mapped".into(),
        _ => format!("{}ed", verb.trim_end_matches('e')),
    };
    op.results().take(1).for_each(|result| suggest(result, &name));
}
