//! The syntax of the `llvm` types. Inside one of them, another leaves out its `!llvm.`.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list, separated};
use passlab_ir::{Attr, Type, TypeDef};

use super::{Layout, Signature, Struct, address_space, array_parts, laid_out, own};

macro_rules! plain_types {
    ($($def:ident $name:literal,)*) => {$(
        pub static $def: TypeDef =
            TypeDef { name: $name, parse: |_| Ok(Type::dialect(&$def, &[])), print: |_, _| {}, alias: "" };
    )*};
}

plain_types! {
    VOID "llvm.void",
    TOKEN "llvm.token",
    LABEL "llvm.label",
    METADATA "llvm.metadata",
    PPC_FP128 "llvm.ppc_fp128",
    X86_AMX "llvm.x86_amx",
}

pub static POINTER: TypeDef = TypeDef { name: "llvm.ptr", parse: parse_pointer, print: print_pointer, alias: "" };
pub static ARRAY: TypeDef = TypeDef { name: "llvm.array", parse: parse_array, print: print_array, alias: "" };
pub static FUNCTION: TypeDef = TypeDef { name: "llvm.func", parse: parse_function, print: print_function, alias: "" };
pub static TARGET: TypeDef = TypeDef { name: "llvm.target", parse: parse_target, print: print_target, alias: "" };
pub static STRUCT: TypeDef = TypeDef { name: "llvm.struct", parse: parse_struct, print: print_struct, alias: "" };

pub static ALL: &[&TypeDef] =
    &[&POINTER, &STRUCT, &ARRAY, &FUNCTION, &TARGET, &VOID, &TOKEN, &LABEL, &METADATA, &PPC_FP128, &X86_AMX];

fn mnemonic(def: &TypeDef) -> &'static str {
    &def.name["llvm.".len()..]
}

fn parse_inner(parser: &mut dyn AttrParser) -> Parsed<Type> {
    if let Some(def) = ALL.iter().find(|def| parser.take(mnemonic(def))) {
        return parser.inner_type(def.parse);
    }
    if let Some(ty) = parser.take_type()? {
        return Ok(ty);
    }
    let position = parser.position();
    let word = parser.keyword()?;
    Err(parser.error_at(position, &format_args!("unknown LLVM type: {word}")))
}

fn print_inner(printer: &mut dyn AttrPrinter, ty: Type) {
    // As in mlir-opt, `ppc_fp128` keeps its dialect.
    let Some(def) = own(ty).filter(|&def| def != &PPC_FP128) else { return printer.ty(ty) };
    printer.text(mnemonic(def));
    (def.print)(printer, ty);
}

/// A type inside another. `role` names it in the error.
fn parse_part(parser: &mut dyn AttrParser, accepts: fn(Type) -> bool, role: &str) -> Parsed<Type> {
    let position = parser.position();
    let ty = parse_inner(parser)?;
    if accepts(ty) { Ok(ty) } else { Err(parser.error_at(position, &format_args!("invalid {role} type: '{ty}'"))) }
}

fn parse_pointer(parser: &mut dyn AttrParser) -> Parsed<Type> {
    if !parser.take("<") {
        return Ok(super::pointer(0));
    }
    let space = parser.unsigned(32)? as u32;
    parser.expect(">").map(|()| super::pointer(space))
}

fn print_pointer(printer: &mut dyn AttrPrinter, ty: Type) {
    if let Some(space @ 1..) = address_space(ty) {
        write!(printer, "<{space}>");
    }
}

fn parse_array(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let at = parser.position();
    let length = parser.integer()?;
    let length = u64::try_from(length).map_err(|_| parser.error_at(at, &"array length cannot be negative"))?;
    parser.expect("x")?;
    let element = parse_part(parser, super::can_be_member, "array element")?;
    parser.expect(">").map(|()| super::array(element, length))
}

fn print_array(printer: &mut dyn AttrPrinter, ty: Type) {
    let Some((element, length)) = array_parts(ty) else { return };
    write!(printer, "<{length} x ");
    print_inner(printer, element);
    printer.text(">");
}

fn parse_function(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let result = parse_part(parser, super::can_be_result, "function result")?;
    let mut inputs = Vec::new();
    let mut is_variadic = false;
    list(parser, Delimiter::Parens, |parser| {
        is_variadic = parser.take("...");
        match is_variadic {
            true if parser.sees(")") => Ok(()),
            true => parser.expect(")"),
            false => parse_part(parser, super::can_be_argument, "function argument").map(|input| inputs.push(input)),
        }
    })?;
    parser.expect(">").map(|()| super::function(Some(result), &inputs, is_variadic))
}

fn print_function(printer: &mut dyn AttrPrinter, ty: Type) {
    let Some(Signature { result, inputs, is_variadic }) = Signature::of(ty) else { return };
    printer.text("<");
    print_inner(printer, result.unwrap_or_else(super::void));
    printer.text(" (");
    separated(printer, &inputs, |printer, &input| print_inner(printer, input));
    if is_variadic {
        printer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")>");
}

fn parse_struct(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let name = parser.take_string();
    if let Some(referred) = name.filter(|_| !parser.take(",")) {
        if !parser.open_types().contains(&referred) && parser.sees(">") {
            return Err(parser.error(&"struct without a body only allowed in a recursive struct"));
        }
        return parser.expect(">").map(|()| laid_out(name, Layout::Reference, &[]));
    }
    if name.is_none() && parser.sees("opaque") {
        return Err(parser.error(&"only identified structs can be opaque"));
    }
    let position = parser.position();
    if let Some(name) = name.filter(|_| parser.take("opaque")) {
        let ty = parser.expect(">").map(|()| laid_out(Some(name), Layout::Opaque, &[]))?;
        let is_new = parser.named_type(name, ty) == ty;
        return if is_new { Ok(ty) } else { Err(parser.error_at(position, &"redeclaring defined struct as opaque")) };
    }
    let layout = if parser.take("packed") { Layout::Packed } else { Layout::Aligned };
    let start = parser.position() + "(".len();
    let around = parser.open_types().len();
    parser.open_types().extend(name);
    let fields =
        list(parser, Delimiter::Parens, |parser| parse_part(parser, super::can_be_member, "LLVM structure element"));
    parser.open_types().truncate(around);
    let ty = laid_out(name, layout, &fields?);
    parser.expect(">")?;
    match name.map(|name| parser.named_type(name, ty)) {
        Some(first) if !have_same_parts(first, ty) => {
            Err(parser.error_at(start, &"identified type already used with a different body"))
        }
        _ => Ok(ty),
    }
}

/// Whether two types differ at most in how the named structs inside them are spelled, which for a recursive one depends
/// on the structs around it.
fn have_same_parts(left: Type, right: Type) -> bool {
    let name = |ty| Struct::of(ty)?.name;
    let agree = |(left, right): (&Attr, &Attr)| match left.as_type().zip(right.as_type()) {
        Some((left, right)) if name(left).is_some() => name(left) == name(right),
        Some((left, right)) => have_same_parts(left, right),
        None => left == right,
    };
    let parts = own(left).and_then(|def| left.parameters_of(def).zip(right.parameters_of(def)));
    left == right || parts.is_some_and(|(left, right)| left.len() == right.len() && left.iter().zip(right).all(agree))
}

fn print_struct(printer: &mut dyn AttrPrinter, ty: Type) {
    let Some(parts) = Struct::of(ty) else { return };
    printer.text("<");
    if let Some(name) = parts.name {
        printer.string(name);
        printer.text(if parts.layout == Layout::Reference { "" } else { ", " });
    }
    match parts.layout {
        Layout::Reference => {}
        Layout::Opaque => printer.text("opaque"),
        Layout::Aligned | Layout::Packed => {
            printer.text(if parts.layout == Layout::Packed { "packed (" } else { "(" });
            separated(printer, &parts.fields(), |printer, &field| print_inner(printer, field));
            printer.text(")");
        }
    }
    printer.text(">");
}

/// A name, then types, then integers.
fn parse_target(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let mut parameters = vec![Attr::string(parser.string()?)];
    while parser.take(",") {
        parameters.push(match parser.take_unsigned(32)? {
            Some(number) => Attr::index(number as i64),
            None if parameters[parameters.len() - 1].as_i64().is_some() => Attr::index(parser.unsigned(32)? as i64),
            None => Attr::of_type(parse_inner(parser)?),
        });
    }
    parser.expect(">").map(|()| Type::dialect(&TARGET, &parameters))
}

fn print_target(printer: &mut dyn AttrPrinter, ty: Type) {
    printer.text("<");
    separated(printer, ty.parameters_of(&TARGET).unwrap_or_default(), |printer, &part| printer.attr_without_type(part));
    printer.text(">");
}
