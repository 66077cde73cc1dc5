//! `gpu.binary`: compiled kernels, and the attributes that describe them.
//!
//! A parameter that is absent is the unit attribute.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Directive, Parsed, list, separated};
use passlab_ir::{Attr, AttrDef, AttrKind, NamedAttr, SymbolName, ops, property_kinds, sort_by_name};

use super::DIALECT;

property_kinds! {
    pub OffloadingHandler "any attribute with the `OffloadingTranslationAttrTrait` trait.": Attr {
        Any,
        |attr| (attr.parameters_of(&SELECT_OBJECT).is_some() || matches!(attr.kind(), AttrKind::Opaque { .. })).then_some(attr),
        |attr| attr,
    }
    pub Objects "an array of GPU object attributes with at least 1 elements", list of Attr {
        Array,
        |attr| attr.as_array_of(|object| object.parameters_of(&OBJECT).is_some()).filter(|all| !all.is_empty()),
        Attr::array,
    }
}

fn first_object() -> Attr {
    Attr::dialect(&SELECT_OBJECT, &[])
}

/// `<#handler>`, or nothing for the one that takes the first object.
const HANDLER: Directive = Directive {
    name: "Handler",
    parse: |parser, slots| {
        slots[0].attr = Some(take_angled(parser)?.unwrap_or_else(first_object));
        Ok(())
    },
    print: |printer, _, slots| print_angled(printer, slots[0].attr.filter(|&handler| handler != first_object())),
};

ops! {
    pub(super) BINARY_OPS;

    /// Kernels that are compiled already, with an object for each target.
    Binary "gpu.binary" {
        properties: [sym_name: SymbolName, handler as "offloadingHandler": OffloadingHandler[?], objects: Objects],
        traits: [SYMBOL],
        format: "$sym_name custom<Handler>($offloadingHandler) attr-dict $objects",
        directives: [HANDLER],
    }
}

fn take_angled(parser: &mut dyn AttrParser) -> Parsed<Option<Attr>> {
    if !parser.take("<") {
        return Ok(None);
    }
    let attr = parser.attr()?;
    parser.expect(">").map(|()| Some(attr))
}

fn print_angled(printer: &mut dyn AttrPrinter, attr: Option<Attr>) {
    if let Some(attr) = attr {
        printer.text("<");
        printer.attr(attr);
        printer.text(">");
    }
}

/// `#gpu.select_object<target or position>`.
pub(super) static SELECT_OBJECT: AttrDef = AttrDef {
    name: "gpu.select_object",
    parse: |parser| {
        let choice = take_angled(parser)?;
        if choice.and_then(Attr::as_i64).is_some_and(|position| position < 0) {
            return Err(parser.error_at(parser.name_position(), &"the object index must be positive"));
        }
        Ok(Attr::dialect(&SELECT_OBJECT, choice.as_slice()))
    },
    print: |printer, attr| print_angled(printer, parameters(attr).first().copied()),
    alias: "",
};

/// `#gpu.object<target, properties = {…}, kernels = <[…]>, format = "bytes">`.
pub(super) static OBJECT: AttrDef = AttrDef { name: "gpu.object", parse: parse_object, print: print_object, alias: "" };

/// `#gpu.kernel_metadata<"name", type, arg_attrs = […], metadata = {…}>`.
pub(super) static KERNEL: AttrDef =
    AttrDef { name: "gpu.kernel_metadata", parse: parse_kernel, print: print_kernel, alias: "" };

/// `#gpu.kernel_table<[kernels]>`, in the order of their names.
pub(super) static KERNELS: AttrDef =
    AttrDef { name: "gpu.kernel_table", parse: parse_kernels, print: print_kernels, alias: "" };

fn parameters(attr: Attr) -> &'static [Attr] {
    if let AttrKind::Dialect { parameters, .. } = attr.kind() { parameters } else { &[] }
}

const DEFAULT_FORMAT: &str = "fatbin";

fn parse_object(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let target = parser.attr()?;
    parser.expect(",")?;
    let mut field = |name: &str, parse: fn(&mut dyn AttrParser) -> Parsed<Attr>| {
        if !parser.take(name) {
            return Ok(Attr::UNIT);
        }
        parser.expect("=")?;
        let value = parse(parser)?;
        parser.expect(",").map(|()| value)
    };
    let properties = field("properties", |parser| parser.attr())?;
    let kernels = field("kernels", |parser| if parser.sees("<") { parse_kernels(parser) } else { parser.attr() })?;
    let format = ["offload", "assembly", "bin", DEFAULT_FORMAT].into_iter().find(|word| parser.take(word));
    format.map_or(Ok(()), |_| parser.expect("="))?;
    let bytes = Attr::string(parser.string()?);
    parser.expect(">")?;
    Ok(Attr::dialect(&OBJECT, &[target, properties, kernels, Attr::string(format.unwrap_or(DEFAULT_FORMAT)), bytes]))
}

fn print_field(printer: &mut dyn AttrPrinter, name: &str, value: Attr) {
    if value != Attr::UNIT {
        write!(printer, ", {name} = ");
        if value.parameters_of(&KERNELS).is_some() { print_kernels(printer, value) } else { printer.attr(value) }
    }
}

fn print_object(printer: &mut dyn AttrPrinter, attr: Attr) {
    let &[target, properties, kernels, format, bytes] = parameters(attr) else { return };
    printer.text("<");
    printer.attr(target);
    print_field(printer, "properties", properties);
    print_field(printer, "kernels", kernels);
    printer.text(", ");
    if let Some(format) = format.as_string().filter(|format| format.as_str() != DEFAULT_FORMAT) {
        write!(printer, "{format} = ");
    }
    printer.attr(bytes);
    printer.text(">");
}

const KERNEL_FIELDS: [&str; 2] = ["arg_attrs", "metadata"];

fn parse_kernel(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let name = Attr::string(parser.string()?);
    parser.expect(",")?;
    let mut parameters = [name, Attr::of_type(parser.ty()?), Attr::UNIT, Attr::UNIT];
    while parser.take(",") {
        let index = KERNEL_FIELDS.iter().position(|field| parser.take(field));
        let index = index.ok_or_else(|| parser.error(&"expected 'arg_attrs' or 'metadata'"))?;
        parser.expect("=")?;
        parameters[2 + index] = parser.attr()?;
    }
    parser.expect(">").map(|()| Attr::dialect(&KERNEL, &parameters))
}

fn print_kernel(printer: &mut dyn AttrPrinter, attr: Attr) {
    let &[name, ty, arguments, metadata] = parameters(attr) else { return };
    printer.text("<");
    separated(printer, [name, ty], |printer, part| printer.attr(part));
    print_field(printer, KERNEL_FIELDS[0], arguments);
    print_field(printer, KERNEL_FIELDS[1], metadata);
    printer.text(">");
}

fn parse_kernels(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let mut kernels = list(parser, Delimiter::OptionalSquares, |parser| {
        let kernel = parser.attr()?;
        let name = kernel.parameters_of(&KERNEL).and_then(|all| all[0].as_string());
        Ok(NamedAttr { name: name.ok_or_else(|| parser.error(&"expected a #gpu.kernel_metadata"))?, value: kernel })
    })?;
    parser.expect(">")?;
    sort_by_name(&mut kernels);
    if kernels.windows(2).any(|pair| pair[0].name == pair[1].name) {
        return Err(parser.error_at(parser.name_position(), &"expected all kernels to be uniquely named"));
    }
    Ok(Attr::dialect(&KERNELS, &kernels.iter().map(|kernel| kernel.value).collect::<Vec<_>>()))
}

fn print_kernels(printer: &mut dyn AttrPrinter, attr: Attr) {
    let kernels = parameters(attr);
    printer.text(if kernels.is_empty() { "<" } else { "<[" });
    separated(printer, kernels, |printer, &kernel| printer.attr(kernel));
    printer.text(if kernels.is_empty() { ">" } else { "]>" });
}
