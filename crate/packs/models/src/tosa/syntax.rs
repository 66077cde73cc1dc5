//! The syntax that format strings cannot give.

use passlab_ir::text::{Argument, Delimiter, OpParser, OpPrinter, Parsed, RegionParts, list, separated};
use passlab_ir::{Attr, AttrKind, AttrSyntax, DYNAMIC, NamedAttr, Op, OpState, Region, Type, Values};

use super::values::{indices_attr, integers_in};
use super::{If, NanMode, Variable, While};

fn parse_function_type(parser: &mut dyn OpParser) -> Parsed<(&'static [Type], &'static [Type])> {
    let start = parser.position();
    parser.ty()?.signature().ok_or_else(|| parser.error_at(start, &"invalid kind of type specified"))
}

/// As the usual format, but an enum in the dictionary may be a bare word.
pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let start = parser.position();
    let operands = parser.operands(Delimiter::None)?;
    if parser.sees("{") {
        let entries = list(parser, Delimiter::Braces, |parser| parse_entry(parser, state))?;
        state.set_all(&entries);
    }
    parser.expect(":")?;
    let (inputs, results) = parse_function_type(parser)?;
    state.operands = parser.resolve_each(&operands, inputs, start)?;
    state.result_types = results.into();
    Ok(())
}

fn parse_entry(parser: &mut (dyn OpParser + '_), state: &OpState) -> Parsed<NamedAttr> {
    let name = parser.take_string().map_or_else(|| parser.keyword(), Ok)?;
    if !parser.take("=") {
        return Ok(NamedAttr { name, value: Attr::UNIT });
    }
    let syntax = state.def.property_index(&name).map(|slot| state.def.properties[slot].constraint.syntax);
    if let Some(AttrSyntax::Enum(cases)) = syntax
        && let Some(word) = parser.take_keyword()
    {
        let what = if name.as_str() == "mode" { "resize mode" } else { name.as_str() };
        let case =
            cases.case_named(&word).ok_or_else(|| parser.error(&format_args!("invalid {what} value: {word}")))?;
        return Ok(NamedAttr { name, value: cases.attr(case) });
    }
    Ok(NamedAttr { name, value: parser.attr()? })
}

pub(super) fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.text(" ");
    printer.values(op.operands());
    let mut entries = op.attributes_except(&[]);
    entries.retain(|entry| entry.name.as_str() != "nan_mode" || entry.value != NanMode::Propagate.into());
    if !entries.is_empty() {
        printer.text(" {");
        separated(printer, entries, print_entry);
        printer.text("}");
    }
    printer.text(" : ");
    printer.functional_type(&op.operands().types(), &op.results().types());
}

fn print_entry(printer: &mut (dyn OpPrinter + '_), NamedAttr { name, value }: NamedAttr) {
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|next| next.is_ascii_alphanumeric() || "_.$".contains(next));
    if is_word {
        printer.text(&name)
    } else {
        printer.string(name)
    }
    printer.text(" = ");
    match value.kind() {
        AttrKind::Enum { def, value } if def.name().is_some_and(|name| name.starts_with("tosa.")) => {
            printer.text(&def.spell(value));
        }
        _ => printer.attr(value),
    }
}

/// ` (%argument = %operand, …)`, or nothing.
fn print_assignments(printer: &mut dyn OpPrinter, region: Region<'_>, operands: Values<'_>) {
    let Some(entry) = region.entry().filter(|_| !operands.is_empty()) else { return };
    printer.text(" (");
    separated(printer, entry.arguments().zip(operands), |printer, (argument, operand)| {
        printer.value(argument);
        printer.text(" = ");
        printer.value(operand);
    });
    printer.text(")");
}

pub(super) fn parse_if(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let start = parser.position();
    let condition = parser.operand()?;
    let (_, inputs) = parser.take_assignments()?;
    let ty = parser.colon_type()?;
    state.operands.push(parser.resolve(condition, ty)?);
    if parser.sees("(") {
        let (types, results) = parse_function_type(parser)?;
        state.operands.extend(parser.resolve_each(&inputs, types, start)?);
        state.result_types = results.into();
    } else {
        parser.resolve_each(&inputs, &[], start)?;
        state.result_types = parser.take_arrow_types()?;
    }
    state.regions.push(parser.region(&[])?);
    let other = if parser.take("else") { parser.region(&[])? } else { parser.body().create_region() };
    state.regions.push(other);
    parser.attr_dict(state)
}

pub(super) fn print_if(printer: &mut dyn OpPrinter, op: If<'_>) {
    printer.text(" ");
    printer.value(op.condition());
    print_assignments(printer, op.then_graph(), op.inputs());
    printer.text(" : ");
    printer.ty(op.condition().ty());
    if op.inputs().is_empty() {
        printer.arrow_types(&op.results().types());
    } else {
        printer.text(" ");
        printer.functional_type(&op.inputs().types(), &op.results().types());
    }
    for (word, region) in [(" ", op.then_graph()), (" else ", op.else_graph())] {
        printer.text(word);
        printer.region(region, RegionParts::ALL);
    }
    printer.attr_dict(op.op, &[]);
}

pub(super) fn parse_while(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let start = parser.position();
    let (arguments, inputs) = parser.take_assignments()?;
    parser.expect(":")?;
    let (types, results) = parse_function_type(parser)?;
    state.operands = parser.resolve_each(&inputs, types, start)?;
    state.result_types = results.into();
    let arguments: Vec<_> =
        arguments.into_iter().zip(types).map(|(argument, &ty)| Argument { ty, ..argument }).collect();
    state.regions.push(parser.region(&arguments)?);
    parser.expect("do")?;
    state.regions.push(parser.region(&[])?);
    parser.attr_dict_with_keyword(state)
}

pub(super) fn print_while(printer: &mut dyn OpPrinter, op: While<'_>) {
    print_assignments(printer, op.cond_graph(), op.inputs());
    printer.text(" : ");
    printer.functional_type(&op.inputs().types(), &op.results().types());
    printer.text(" ");
    printer.region(op.cond_graph(), RegionParts::NO_ARGUMENTS);
    printer.text(" do ");
    printer.region(op.body_graph(), RegionParts::ALL);
    printer.attr_dict_with_keyword(op.op, &[]);
}

impl Variable<'_> {
    /// The type of the tensor that it holds.
    pub fn ty(self) -> Type {
        let sizes = integers_in(self.var_shape()).unwrap_or_default();
        let shape: Vec<_> = sizes.into_iter().map(|size| if size < 0 { DYNAMIC } else { size }).collect();
        Type::tensor(&shape, self.element())
    }
}

pub(super) fn parse_variable(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    state.set_property(Variable::key().sym_name(), parser.symbol_name()?);
    parser.attr_dict(state)?;
    let value = if parser.take("=") { Some(parser.attr()?) } else { None };
    let ty = match value {
        Some(value) => value.ty().ok_or_else(|| parser.error(&"expected Typed attr"))?,
        None => parser.colon_type()?,
    };
    let fault = if ty.is_shaped() { "expected ranked type" } else { "expected shaped type" };
    let shape = ty.shape().ok_or_else(|| parser.error(&fault))?;
    let sizes: Vec<_> = shape.iter().map(|&size| size.max(-1)).collect();
    state.set_property(Variable::key().var_shape(), indices_attr(&sizes));
    state.set_property(Variable::key().element(), ty.element_or_self());
    state.set_property(Variable::key().initial_value(), value);
    Ok(())
}

pub(super) fn print_variable(printer: &mut dyn OpPrinter, variable: Variable<'_>) {
    printer.text(" ");
    printer.symbol_name(variable.sym_name());
    printer.dictionary(variable.attributes());
    if variable.initial_value().and_then(Attr::ty).is_none() {
        printer.text(" : ");
        printer.ty(variable.ty());
    }
    if let Some(value) = variable.initial_value() {
        printer.text(" = ");
        printer.attr(value);
    }
}
