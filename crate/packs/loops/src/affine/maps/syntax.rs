//! The two spellings of a map's operands: `#map(%dims)[%symbols]` and `[%i + symbol(%n)]`.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Operand, Operands, Parsed};
use passlab_ir::{AffineMap, Attr, OpState, Type, Value, ValueIds, Values};

/// An attribute for which `read` has an answer.
pub fn attr_of_kind<T>(parser: &mut dyn OpParser, read: fn(Attr) -> Option<T>) -> Parsed<(Attr, T)> {
    let position = parser.position();
    let attr = parser.attr()?;
    let value = read(attr).ok_or_else(|| parser.error_at(position, &"invalid kind of attribute specified"))?;
    Ok((attr, value))
}

/// `(%dims)[%symbols]`, as the number of each. The values go to `operands`.
pub fn parse_inputs(parser: &mut dyn OpParser, operands: &mut ValueIds) -> Parsed<(u32, u32)> {
    let dims = parser.operands(Delimiter::Parens)?;
    let symbols = parser.operands(Delimiter::OptionalSquares)?;
    operands.extend(parser.resolve_all(&dims, Type::INDEX)?);
    operands.extend(parser.resolve_all(&symbols, Type::INDEX)?);
    Ok((dims.len() as u32, symbols.len() as u32))
}

/// Like [`parse_inputs`], for the inputs of an "affine map" or an "integer set".
pub fn parse_inputs_of(parser: &mut dyn OpParser, operands: &mut ValueIds, noun: &str, wanted: (u32, u32)) -> Parsed {
    let found = parse_inputs(parser, operands)?;
    let role = if found.0 != wanted.0 { "dim" } else { "symbol" };
    if found != wanted {
        let message = format_args!("{role} operand count and {noun} {role} count must match");
        return Err(parser.error_at(parser.name_position(), &message));
    }
    Ok(())
}

/// A map or a set, and its operands.
pub fn print_applied(printer: &mut dyn OpPrinter, attr: Attr, dims: u32, operands: Values<'_>) {
    printer.attr(attr);
    printer.text("(");
    printer.values(operands.slice(..dims as usize));
    printer.text(")");
    if operands.len() > dims as usize {
        printer.text("[");
        printer.values(operands.slice(dims as usize..));
        printer.text("]");
    }
}

/// `%memref[subscripts]`, whose map becomes the attribute `name`.
pub fn parse_element(parser: &mut dyn OpParser, state: &mut OpState, name: &str) -> Parsed<(Operand, Operands)> {
    let memref = parser.operand()?;
    let (map, operands) = parser.affine_map_of_operands(Delimiter::Squares)?;
    state.set(name, Attr::affine_map(&map));
    Ok((memref, operands))
}

/// Adds what [`parse_element`] read to the op's operands.
pub fn resolve_element(
    parser: &mut dyn OpParser,
    state: &mut OpState,
    (memref, subscripts): &(Operand, Operands),
    ty: Type,
) -> Parsed {
    state.operands.push(parser.resolve(*memref, ty)?);
    state.operands.extend(parser.resolve_all(subscripts, Type::INDEX)?);
    Ok(())
}

pub fn print_element(printer: &mut dyn OpPrinter, memref: Value<'_>, map: &AffineMap, operands: Values<'_>) {
    printer.value(memref);
    printer.text("[");
    printer.affine_map_of_operands(map, operands);
    printer.text("]");
}
