//! The cases of a switch: how an op stores them, and their syntax.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{
    Attr, Block, Dense, I32Array, Int, OPERAND_SEGMENT_SIZES, Op, OpState, PropertyKind, Type, Value, ValueId, Values,
    Verified, ensure,
};

use super::Target;

pub const CASE_VALUES: &str = "case_values";
pub const CASE_SEGMENTS: &str = "case_operand_segments";

pub fn case_values(op: Op<'_>) -> impl Iterator<Item = Int> {
    let values = op.attr(CASE_VALUES).and_then(Attr::as_dense);
    values.into_iter().flat_map(|values| (0..values.count() as usize).map(move |case| values.int(case)))
}

/// How many operands each case has.
pub fn case_segments(op: Op<'_>) -> &'static [i64] {
    op.attr(CASE_SEGMENTS).and_then(|sizes| sizes.as_int_array(Type::I32)).unwrap_or_default()
}

/// Each case's value, block and operands.
pub fn cases(op: Op<'_>) -> impl Iterator<Item = (Int, Block<'_>, Values<'_>)> {
    let mut rest = op.operand_group(2);
    case_values(op).zip(op.successors().skip(1)).zip(case_segments(op)).map(move |((value, block), &size)| {
        let operands = rest.slice(..size as usize);
        rest = rest.slice(size as usize..);
        (value, block, operands)
    })
}

pub fn verify_segments(op: Op<'_>) -> Verified {
    verify_shares(op, CASE_SEGMENTS, "caseOperands", op.operand_group(2).len(), Some(op.successors().len() - 1))
}

/// Checks that the sizes in the property `name` share out the `count` operands of a group, into `parts` if given.
pub fn verify_shares(op: Op<'_>, name: &str, group: &str, count: usize, parts: Option<usize>) -> Verified {
    let sizes = op.attr(name).and_then(I32Array::read).unwrap_or_default();
    ensure!(op, sizes.iter().all(|&size| size >= 0), "'{name}' attribute cannot have negative elements");
    let total: i64 = sizes.iter().sum();
    ensure!(
        op,
        total == count as i64,
        "{group} count ({count}) does not match with the total size ({total}) specified in attribute '{name}'"
    );
    let given = sizes.len();
    let wanted = parts.unwrap_or(sizes.len());
    ensure!(op, given == wanted, "'{name}' attribute must have {wanted} elements, but got {given}");
    Ok(())
}

/// Gives a switch its operands, successors and case values.
pub fn fill(state: &mut OpState, flag: Value<'_>, default: &Target, cases: &[(Int, Target)]) {
    state.operands.push(flag.id());
    for target in std::iter::once(default).chain(cases.iter().map(|(_, target)| target)) {
        state.operands.extend_from_slice(&target.arguments);
        state.successors.push(target.block);
    }
    let sizes: Vec<_> = cases.iter().map(|(_, target)| target.arguments.len() as i64).collect();
    state.set(CASE_SEGMENTS, Attr::int_array(Type::I32, &sizes));
    state.set_operand_segments(&[1, default.arguments.len() as i64, sizes.iter().sum()]);
    if !cases.is_empty() {
        let mut data = Vec::new();
        cases.iter().for_each(|(value, _)| Dense::encode_int(value, &mut data));
        state.set(CASE_VALUES, Attr::dense_from_bytes(Type::vector(&[cases.len() as i64], flag.ty()), &data));
    }
}

/// `^block(%a, %b : types)`, where the parentheses may be absent.
pub fn parse_target(parser: &mut dyn OpParser) -> Parsed<Target> {
    let mut target = Target::new(parser.successor()?, &[]);
    if parser.take("(") {
        let position = parser.position();
        let operands = parser.operands(Delimiter::None)?;
        parser.expect(":")?;
        let types = parser.types()?;
        parser.expect(")")?;
        target.arguments = parser.resolve_each(&operands, &types, position)?;
    }
    Ok(target)
}

pub fn print_target(printer: &mut dyn OpPrinter, block: Block<'_>, operands: Values<'_>) {
    printer.successor(block);
    if !operands.is_empty() {
        printer.text("(");
        printer.values(operands.clone());
        printer.text(" : ");
        printer.types(&operands.types());
        printer.text(")");
    }
}

/// `%flag : type,`, and the width of that type.
pub fn parse_flag(parser: &mut dyn OpParser) -> Parsed<(ValueId, u32)> {
    let flag = parser.operand()?;
    parser.expect(":")?;
    let position = parser.position();
    let ty = parser.ty()?;
    let Some(width) = ty.width().filter(|_| ty.is_integer()) else {
        return Err(parser.error_at(
            position,
            &format_args!("invalid kind of type specified: expected builtin.integer, but found '{ty}'"),
        ));
    };
    parser.expect(",")?;
    Ok((parser.resolve(flag, ty)?, width))
}

/// `value: ^block(…)`.
pub fn parse_case(parser: &mut dyn OpParser, width: u32) -> Parsed<(Int, Target)> {
    let value = Int::from_i64(width, parser.integer()?);
    parser.expect(":")?;
    Ok((value, parse_target(parser)?))
}

pub(super) fn parse_switch(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (flag, width) = parse_flag(parser)?;
    ["[", "default", ":"].into_iter().try_for_each(|token| parser.expect(token))?;
    let default = parse_target(parser)?;
    let mut cases = Vec::new();
    while parser.take(",") {
        cases.push(parse_case(parser, width)?);
    }
    parser.expect("]")?;
    fill(state, parser.body().value(flag), &default, &cases);
    parser.attr_dict(state)
}

/// ` %flag : type, `.
pub fn print_flag(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.text(" ");
    printer.value(op.operand(0));
    printer.text(" : ");
    printer.ty(op.operand(0).ty());
    printer.text(", ");
}

pub(super) fn print_switch(printer: &mut dyn OpPrinter, op: Op<'_>) {
    print_flag(printer, op);
    printer.text("[");
    printer.newline();
    printer.text("  default: ");
    print_target(printer, op.successor(0), op.operand_group(1));
    for (value, block, operands) in cases(op) {
        printer.text(",");
        printer.newline();
        write!(printer, "  {}: ", value.display_unsigned());
        print_target(printer, block, operands);
    }
    if op.attr(CASE_VALUES).is_some() {
        printer.newline();
    }
    printer.text("]");
    printer.attr_dict(op, &[CASE_VALUES, CASE_SEGMENTS, OPERAND_SEGMENT_SIZES]);
}
