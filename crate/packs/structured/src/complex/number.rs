//! `#complex.number<:f64 1.0, 0.0>`, a complex number as an attribute.

use passlab_ir::text::{AttrParser, AttrPrinter, Parsed};
use passlab_ir::{Attr, AttrDef, AttrKind, Type, TypeKind};

pub(super) static NUMBER: AttrDef = AttrDef { name: "complex.number", parse, print, alias: "" };

fn parse(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let position = parser.position();
    let part = parser.colon_type()?;
    let Some(kind) = part.float_kind() else {
        return Err(parser.error_at(position, &"element type of the complex attribute must be float like type."));
    };
    let mut parameters = [Attr::UNIT; 2];
    for (parameter, end) in parameters.iter_mut().zip([",", ">"]) {
        // A part is read as an `f64`, but one that has no decimal form prints as its own bits.
        let is_own_bits = parser.sees_hex_digits() == Some(kind.width().div_ceil(4) as usize);
        let value = parser.attr_of_type(Some(if is_own_bits { part } else { Type::F64 }))?.as_float();
        *parameter =
            Attr::float(value.ok_or_else(|| parser.error(&"expected floating point literal"))?.convert(kind).0);
        parser.expect(end)?;
    }
    Ok(Attr::new(AttrKind::Dialect {
        def: &NUMBER,
        parameters: &parameters,
        ty: Some(Type::new(TypeKind::Complex(part))),
    }))
}

fn print(printer: &mut dyn AttrPrinter, number: Attr) {
    let Some((&[real, imaginary], part)) = number.parameters_of(&NUMBER).zip(number.ty().and_then(Type::complex_part))
    else {
        return;
    };
    printer.text("<:");
    printer.ty(part);
    printer.text(" ");
    printer.attr_without_type(real);
    printer.text(", ");
    printer.attr_without_type(imaginary);
    printer.text(">");
}
