//! The types of handles, which stand for payload ops or values, and of parameters, which stand for attributes.

use passlab_declare::pdl;
use passlab_ir::text::{AttrParser, AttrPrinter, Parsed};
use passlab_ir::{Attr, Name, Type, TypeDef};

macro_rules! plain_types {
    ($($def:ident $name:literal;)*) => {$(
        static $def: TypeDef = TypeDef {
            name: $name, parse: |_| Ok(Type::dialect(&$def, &[])), print: |_, _| {}, alias: "",
        };
    )*};
}

plain_types! {
    ANY_OP "transform.any_op";
    ANY_VALUE "transform.any_value";
    ANY_PARAM "transform.any_param";
    TYPE_PARAM "transform.type";
    MAP_PARAM "transform.affine_map";
}

static OP: TypeDef = TypeDef { name: "transform.op", parse: parse_op, print: print_parameter, alias: "" };
static PARAM: TypeDef = TypeDef { name: "transform.param", parse: parse_param, print: print_parameter, alias: "" };

pub(super) static ALL: &[&TypeDef] = &[&ANY_OP, &ANY_VALUE, &ANY_PARAM, &TYPE_PARAM, &MAP_PARAM, &OP, &PARAM];

/// `!transform.any_op`
pub fn any_op() -> Type {
    Type::dialect(&ANY_OP, &[])
}

pub(super) fn any_value() -> Type {
    Type::dialect(&ANY_VALUE, &[])
}

/// The name in `!transform.op<"name">`.
pub fn required_op_name(ty: Type) -> Option<Name> {
    ty.parameters_of(&OP)?.first()?.as_string()
}

pub(super) fn is_handle_to(ty: Type, op_name: &str) -> bool {
    required_op_name(ty).is_some_and(|name| *name == *op_name)
}

/// Why a parameter of this type cannot hold the attribute, if it cannot.
pub fn param_mismatch(ty: Type, value: Attr) -> Option<String> {
    if let Some(wanted) = ty.parameters_of(&PARAM).and_then(|parameters| parameters.first()?.as_type()) {
        let Some(found) = value.as_i64().and(value.ty()) else {
            return Some(format!("expected parameter to be an integer attribute, got {value}"));
        };
        let subject = format_args!("the type of the parameter attribute ('{found}')");
        return (found != wanted).then(|| format!("expected {subject} to match the parameter type ('{wanted}')"));
    }
    let kinds =
        [(&TYPE_PARAM, "type", value.as_type().is_some()), (&MAP_PARAM, "affine map", value.as_affine_map().is_some())];
    let (_, kind, _) = kinds.into_iter().find(|(def, _, fits)| ty.parameters_of(def).is_some() && !fits)?;
    Some(format!("expected {kind} attribute, got {value}"))
}

/// What the values of a type stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ops,
    Values,
    Params,
}

pub fn kind_of(ty: Type) -> Option<Kind> {
    let is_one_of = |defs: &[&TypeDef]| defs.iter().any(|def| ty.parameters_of(def).is_some());
    match () {
        () if is_one_of(&[&ANY_OP, &OP]) || pdl::is_operation(ty) => Some(Kind::Ops),
        () if is_one_of(&[&ANY_VALUE]) => Some(Kind::Values),
        () => is_one_of(ALL).then_some(Kind::Params),
    }
}

pub(super) fn kinds(types: &[Type]) -> Vec<Option<Kind>> {
    types.iter().copied().map(kind_of).collect()
}

fn parse_op(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let name = parser.string()?;
    parser.expect(">")?;
    Ok(Type::dialect(&OP, &[Attr::string(name)]))
}

fn parse_param(parser: &mut dyn AttrParser) -> Parsed<Type> {
    let start = parser.position();
    parser.expect("<")?;
    let ty = parser.ty()?;
    parser.expect(">")?;
    if !ty.is_integer() || ty.width() > Some(64) {
        return Err(parser.error_at(start, &"only supports integer types with width <=64"));
    }
    Ok(Type::dialect(&PARAM, &[Attr::of_type(ty)]))
}

fn print_parameter(printer: &mut dyn AttrPrinter, ty: Type) {
    printer.text("<");
    ty.parameters_of(&OP).or(ty.parameters_of(&PARAM)).into_iter().flatten().for_each(|&attr| printer.attr(attr));
    printer.text(">");
}
