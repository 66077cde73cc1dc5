//! What both dialects are made of: types without parameters, and lists of named values.

use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot, separated};
use passlab_ir::{Attr, Op, property_kinds};

macro_rules! plain_types {
    ($($def:ident $name:literal;)*) => {$(
        pub(crate) static $def: passlab_ir::TypeDef = passlab_ir::TypeDef {
            name: $name, parse: |_| Ok(passlab_ir::Type::dialect(&$def, &[])), print: |_, _| {}, alias: "",
        };
    )*};
}
pub(crate) use plain_types;

property_kinds! {
    pub Strings "string array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_string().is_some()), Attr::array
    }
}

/// `{"name" = %value, …}`, or nothing.
pub(crate) const NAMED_ATTRIBUTES: Directive =
    Directive { name: "NamedAttributes", parse: parse_named_attributes, print: print_named_attributes };

fn parse_named_attributes(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let mut names = Vec::new();
    if parser.take("{") {
        while names.is_empty() || parser.take(",") {
            names.push(parser.attr()?);
            parser.expect("=")?;
            slots[0].operands.push(parser.operand()?);
        }
        parser.expect("}")?;
    }
    slots[1].attr = Some(Attr::array(&names));
    Ok(())
}

fn print_named_attributes(printer: &mut dyn OpPrinter, op: Op<'_>, slots: &[PrintedSlot<'_>]) {
    let names = slots[1].attr.and_then(Attr::as_array).unwrap_or_default();
    if names.is_empty() {
        return;
    }
    printer.text(if op.is(&crate::pdl::Operation) { " {" } else { "{" });
    separated(printer, names.iter().zip(slots[0].values.clone()), |printer, (&name, value)| {
        printer.attr(name);
        printer.text(" = ");
        printer.value(value);
    });
    printer.text("}");
}
