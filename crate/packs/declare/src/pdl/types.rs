//! The types of handles: what a value of a pattern stands for.

use passlab_ir::text::{AttrParser, AttrPrinter, Parsed};
use passlab_ir::{Attr, Type, TypeDef, TypeKind, type_constraints};

use crate::kinds::plain_types;

plain_types! {
    ATTRIBUTE_DEF "pdl.attribute";
    OPERATION_DEF "pdl.operation";
    TYPE_DEF "pdl.type";
    VALUE_DEF "pdl.value";
}

static RANGE_DEF: TypeDef = TypeDef { name: "pdl.range", parse: parse_range, print: print_range, alias: "" };

pub(super) static ALL: &[&TypeDef] = &[&ATTRIBUTE_DEF, &OPERATION_DEF, &TYPE_DEF, &VALUE_DEF, &RANGE_DEF];

fn plain(def: &'static TypeDef) -> Type {
    Type::dialect(def, &[])
}

/// Whether this is `!pdl.operation`.
pub fn is_operation(ty: Type) -> bool {
    ty.parameters_of(&OPERATION_DEF).is_some()
}

pub(super) fn range_of(element: Type) -> Type {
    Type::dialect(&RANGE_DEF, &[Attr::of_type(element)])
}

pub(super) fn value_range() -> Type {
    range_of(plain(&VALUE_DEF))
}

pub(crate) fn is_range(ty: Type) -> bool {
    ty.parameters_of(&RANGE_DEF).is_some()
}

/// The type of each element of a range. Any other type is its own.
pub(super) fn element_of(ty: Type) -> Type {
    ty.parameters_of(&RANGE_DEF).and_then(|parameters| parameters.first()?.as_type()).unwrap_or(ty)
}

/// Whether a handle stands for one value or for several.
pub(crate) fn holds_values(ty: Type) -> bool {
    element_of(ty) == plain(&VALUE_DEF)
}

fn holds_types(ty: Type) -> bool {
    element_of(ty) == plain(&TYPE_DEF)
}

type_constraints! {
    pub ANY_HANDLE "pdl type" = |ty| ALL.iter().any(|def| ty.parameters_of(def).is_some());
    pub ATTRIBUTE "PDL handle to an `mlir::Attribute`", is plain(&ATTRIBUTE_DEF);
    pub OPERATION "PDL handle to an `mlir::Operation *`", is plain(&OPERATION_DEF);
    pub TYPE "PDL handle to an `mlir::Type`", is plain(&TYPE_DEF);
    pub VALUE "PDL handle for an `mlir::Value`", is plain(&VALUE_DEF);
    pub TYPE_RANGE "range of PDL handle to an `mlir::Type` values", is range_of(plain(&TYPE_DEF));
    pub VALUE_RANGE "range of PDL handle for an `mlir::Value` values", is value_range();
    pub TYPES "single element or range of PDL handle to an `mlir::Type`" = holds_types;
    pub VALUES "single element or range of PDL handle for an `mlir::Value`" = holds_values;
    pub RANGE "range of PDL handle to an `mlir::Type` or PDL handle for an `mlir::Value` values" =
        |ty| is_range(ty) && (holds_types(ty) || holds_values(ty));
}

fn mnemonic(def: &TypeDef) -> &'static str {
    &def.name["pdl.".len()..]
}

fn parse_range(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let start = parser.position();
    let word = parser.keyword()?;
    let Some(def) = ALL.iter().find(|def| *mnemonic(def) == *word) else {
        return Err(parser.error_at(parser.name_position(), &format_args!("invalid 'pdl' type: `{word}'")));
    };
    let element = parser.inner_type(def.parse)?;
    parser.expect(">")?;
    if is_range(element) {
        let message = format_args!("element of pdl.range cannot be another range, but got'{element}'");
        return Err(parser.error_at(start, &message));
    }
    Ok(range_of(element))
}

fn print_range(printer: &mut dyn AttrPrinter, ty: Type) {
    if let TypeKind::Dialect { def, .. } = element_of(ty).kind() {
        write!(printer, "<{}>", mnemonic(def));
    }
}
