//! The syntax of `affine.for`.

use passlab_ir::text::{Argument, Delimiter, OpParser, OpPrinter, Operands, Parsed, RegionParts, separated};
use passlab_ir::{AffineMap, Attr, OPERAND_SEGMENT_SIZES, OpState, Type, ValueIds, Values};

use super::{For, Yield};
use crate::affine::Extreme;
use crate::affine::maps::syntax;

pub fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let mut arguments = vec![Argument { ty: Type::INDEX, ..parser.argument(false)? }];
    parser.expect("=")?;
    let lower = parse_bound(parser, &mut state.operands, Extreme::Max)?;
    parser.expect("to")?;
    let upper = parse_bound(parser, &mut state.operands, Extreme::Min)?;
    state.set_property(For::key().lower_bound_map(), &lower);
    state.set_property(For::key().upper_bound_map(), &upper);
    state.set(&For::key().step(), if parser.take("step") { parse_step(parser)? } else { Attr::index(1) });

    let mut carried = 0;
    if parser.take("iter_args") {
        let (names, inits) = parse_carried(parser, state)?;
        carried = names.len();
        for ((name, init), &ty) in names.into_iter().zip(inits).zip(&state.result_types) {
            state.operands.push(parser.resolve(init, ty)?);
            arguments.push(Argument { ty, ..name });
        }
    }
    if carried != state.result_types.len() {
        let message = "mismatch between the number of loop-carried values and results";
        return Err(parser.error_at(parser.name_position(), &message));
    }
    state.set_operand_segments(&[lower.inputs(), upper.inputs(), carried].map(|size| size as i64));
    let region = parser.region(&arguments)?;
    parser.body().ensure_terminator(region, &Yield, state.location);
    state.regions.push(region);
    parser.attr_dict(state)
}

/// `(%carried = %init, …) -> types`.
fn parse_carried(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed<(Vec<Argument>, Operands)> {
    if !parser.sees("(") {
        parser.expect("(")?;
    }
    let assignments = parser.take_assignments()?;
    if !parser.sees("->") {
        parser.expect("->")?;
    }
    state.result_types = parser.take_arrow_types()?;
    Ok(assignments)
}

fn parse_step(parser: &mut dyn OpParser) -> Parsed<Attr> {
    let position = parser.position();
    match parser.attr_of_type(Some(Type::INDEX))? {
        step if step.as_i64().is_some_and(|step| step >= 0) => Ok(step),
        step if step.as_int().is_none() => Err(parser.error_at(position, &"invalid kind of attribute specified")),
        _ => Err(parser.error_at(position, &"expected step to be representable as a positive signed integer")),
    }
}

/// A number, a symbol, or a map with its operands.
fn parse_bound(parser: &mut dyn OpParser, operands: &mut ValueIds, extreme: Extreme) -> Parsed<AffineMap> {
    let has_keyword = parser.take(extreme.keyword());
    match parser.operands(Delimiter::None)?[..] {
        [] => {}
        [symbol] => {
            operands.push(parser.resolve(symbol, Type::INDEX)?);
            return Ok(AffineMap::symbol_identity());
        }
        _ => return Err(parser.error_at(parser.name_position(), &"expected only one loop bound operand")),
    }
    let position = parser.position();
    let attr = parser.attr_of_type(Some(Type::INDEX))?;
    let Some(map) = attr.as_affine_map() else {
        let message = "expected valid affine map representation for loop bounds";
        return attr.as_i64().map(AffineMap::constant).ok_or_else(|| parser.error_at(parser.name_position(), &message));
    };
    syntax::parse_inputs_of(parser, operands, "affine map", (map.dims, map.symbols))?;
    if map.results.len() > 1 && !has_keyword {
        let side = if extreme == Extreme::Max { "lower" } else { "upper" };
        let keyword = extreme.keyword();
        let message = format_args!("{side} loop bound affine map with multiple results requires '{keyword}' prefix");
        return Err(parser.error_at(position, &message));
    }
    Ok(map.clone())
}

pub fn print(printer: &mut dyn OpPrinter, op: For<'_>) {
    printer.text(" ");
    printer.argument(op.variable(), &[], false);
    printer.text(" = ");
    print_bound(printer, op.lower_bound_map(), op.lower_bound_operands(), Extreme::Max);
    printer.text(" to ");
    print_bound(printer, op.upper_bound_map(), op.upper_bound_operands(), Extreme::Min);
    if op.step() != 1 {
        write!(printer, " step {}", op.step());
    }
    let carries = !op.inits().is_empty();
    if carries {
        printer.text(" iter_args(");
        separated(printer, op.carried().zip(op.inits()), |printer, (carried, init)| {
            printer.value(carried);
            printer.text(" = ");
            printer.value(init);
        });
        printer.text(") -> (");
        printer.types(&op.results().types());
        printer.text(")");
    }
    printer.text(" ");
    printer.region(op.loop_region(), RegionParts::NO_ARGUMENTS.with_terminators(carries));
    printer.attr_dict(*op, &["lowerBoundMap", "upperBoundMap", "step", OPERAND_SEGMENT_SIZES]);
}

fn print_bound(printer: &mut dyn OpPrinter, map: &AffineMap, operands: Values<'_>, extreme: Extreme) {
    match (&map.results[..], map.as_constant()) {
        (_, Some(constant)) if operands.is_empty() => return write!(printer, "{constant}"),
        ([only], _) if operands.len() == 1 && only.as_symbol().is_some() => return printer.values(operands),
        ([_], _) => {}
        _ => write!(printer, "{} ", extreme.keyword()),
    }
    syntax::print_applied(printer, Attr::affine_map(map), map.dims, operands);
}
