//! The syntax of calls, their operand bundles, and landing pads.

use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Operands, Parsed, list, separated};
use passlab_ir::{Attr, I32Array, OPERAND_SEGMENT_SIZES, Op, OpState, PropertyKind, Type, Types, ValueIds};

use super::{CallIntrinsic, Invoke, arguments, is_indirect};
use crate::llvm::FastMath;
use crate::llvm::global::{parse_keyword, print_keyword};
use crate::llvm::types::{array_parts, void};
use passlab_core::cf::cases::{parse_target, print_target};
use passlab_core::function::{Signature, print_signature};

pub const BUNDLE_SIZES: &str = "op_bundle_sizes";
pub const BUNDLE_TAGS: &str = "op_bundle_tags";

/// `["tag"(%operands : types), …]`, or nothing. Gives the operands of all bundles.
pub fn parse_bundles(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed<ValueIds> {
    let mut values = ValueIds::new();
    let mut sizes = Vec::new();
    let tags = list(parser, Delimiter::OptionalSquares, |parser| {
        let tag = parser.take_string().ok_or_else(|| parser.error(&"expect operand bundle tag"))?;
        parser.expect("(")?;
        let position = parser.position();
        let operands = parser.operands(Delimiter::None)?;
        let types =
            if operands.is_empty() { Types::new() } else { parser.expect(":").and_then(|()| parser.types())? };
        parser.expect(")")?;
        values.extend(parser.resolve_each(&operands, &types, position)?);
        sizes.push(operands.len() as i64);
        Ok(Attr::string(tag))
    })?;
    state.set(BUNDLE_SIZES, Attr::int_array(Type::I32, &sizes));
    if !tags.is_empty() {
        state.set(BUNDLE_TAGS, Attr::array(&tags));
    }
    Ok(values)
}

/// The bundles are an op's last group of operands.
pub fn print_bundles(printer: &mut dyn OpPrinter, op: Op<'_>) {
    let Some(tags @ [_, ..]) = op.attr(BUNDLE_TAGS).and_then(Attr::as_array) else { return };
    let sizes = op.attr(BUNDLE_SIZES).and_then(I32Array::read).unwrap_or_default();
    let mut rest = op.operand_group(op.def().operands.len() - 1);
    printer.text(" [");
    separated(printer, tags.iter().zip(sizes), |printer, (&tag, &size)| {
        let operands = rest.slice(..size as usize);
        rest = rest.slice(size as usize..);
        printer.attr(tag);
        printer.text("(");
        if size > 0 {
            printer.values(operands.clone());
            printer.text(" : ");
            printer.types(&operands.types());
        }
        printer.text(")");
    });
    printer.text("]");
}

/// The three kinds of call differ in what names the callee, and in whether blocks follow the arguments.
pub fn parse_call(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    ["CConv", "TailCallKind"].into_iter().for_each(|name| parse_keyword(parser, state, name));
    let mut operands = Operands::new();
    if state.def == &CallIntrinsic {
        state.set("intrin", Attr::string(parser.string()?));
    } else if let Some(pointer) = parser.take_operand()? {
        operands.push(pointer);
    } else {
        state.set("callee", parser.attr()?);
    }
    let is_indirect = !operands.is_empty();
    operands.extend(parser.operands(Delimiter::Parens)?);

    let mut groups = Vec::new();
    for word in ["to", "unwind"].into_iter().filter(|_| state.def == &Invoke).collect::<Vec<_>>() {
        parser.expect(word)?;
        let target = parse_target(parser)?;
        state.successors.push(target.block);
        groups.push(target.arguments);
    }
    if state.def != &CallIntrinsic && parser.take("vararg") {
        parser.expect("(")?;
        state.set("var_callee_type", Attr::of_type(parser.ty()?));
        parser.expect(")")?;
    }
    groups.push(parse_bundles(parser, state)?);
    parser.attr_dict(state)?;

    let types = parse_call_type(parser, state, is_indirect)?;
    groups.insert(0, parser.resolve_each(&operands, &types, parser.name_position())?);
    state.set_operand_segments(&groups.iter().map(|group| group.len() as i64).collect::<Vec<_>>());
    state.operands = groups.into_iter().flatten().collect();
    Ok(())
}

/// `: pointer, (inputs) -> result`. Sets the result, and gives the types of the operands.
fn parse_call_type(parser: &mut dyn OpParser, state: &mut OpState, is_indirect: bool) -> Parsed<Types> {
    let start = parser.position();
    let mut types = Types::new();
    parser.expect(":")?;
    if is_indirect {
        types.push(parser.ty()?);
        if !parser.take(",") {
            return Err(parser.error_at(start, &"expected indirect call to have 2 trailing types"));
        }
    }
    let signature = Signature::parse(parser, false)?;
    state.result_types = signature.result_types();
    match state.result_types[..] {
        [_, _, ..] => return Err(parser.error_at(start, &"expected function with 0 or 1 result")),
        [result] if result == void() => return Err(parser.error_at(start, &"expected a non-void result type")),
        _ => signature.store_attributes(state),
    }
    types.extend(signature.input_types());
    Ok(types)
}

pub fn print_call(printer: &mut dyn OpPrinter, op: Op<'_>) {
    ["CConv", "TailCallKind"].into_iter().for_each(|name| print_keyword(printer, op, name));
    printer.text(" ");
    match op.property_slots()[0] {
        Some(callee) => printer.attr(callee),
        None => printer.value(op.operand(0)),
    }
    printer.text("(");
    printer.values(arguments(op));
    printer.text(")");
    for ((word, group), block) in [(" to ", 1), (" unwind ", 2)].into_iter().zip(op.successors()) {
        printer.text(word);
        print_target(printer, block, op.operand_group(group));
    }
    if let Some(ty) = op.attr("var_callee_type") {
        printer.text(" vararg(");
        printer.attr(ty);
        printer.text(")");
    }
    print_bundles(printer, op);

    let mut spelled = vec![op.def().properties[0].name, "CConv", "TailCallKind", "var_callee_type"];
    spelled.extend([BUNDLE_SIZES, BUNDLE_TAGS, OPERAND_SEGMENT_SIZES, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES]);
    spelled.extend((op.attr("fastmathFlags") == Some(FastMath::NONE.into())).then_some("fastmathFlags"));
    printer.attr_dict(op, &spelled);
    printer.text(" : ");
    if is_indirect(op) {
        printer.ty(op.operand(0).ty());
        printer.text(", ");
    }
    print_signature(printer, op, &arguments(op).types(), false, &op.results().types());
    printer.text(if op.results().is_empty() { " -> ()" } else { "" });
}

pub fn parse_landingpad(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    if parser.take("cleanup") {
        state.set("cleanup", Attr::UNIT);
    }
    while parser.take("(") {
        if !parser.take("filter") {
            parser.expect("catch")?;
        }
        let clause = parser.operand()?;
        let ty = parser.colon_type()?;
        state.operands.push(parser.resolve(clause, ty)?);
        parser.expect(")")?;
    }
    parser.attr_dict(state)?;
    parser.colon_type().map(|ty| state.result_types.push(ty))
}

pub fn print_landingpad(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.text(if op.attr("cleanup").is_some() { " cleanup " } else { " " });
    for clause in op.operands() {
        printer.text(if array_parts(clause.ty()).is_some() { "(filter " } else { "(catch " });
        printer.value(clause);
        printer.text(" : ");
        printer.ty(clause.ty());
        printer.text(") ");
    }
    printer.attr_dict(op, &["cleanup"]);
    printer.text(": ");
    printer.ty(op.result(0).ty());
}
