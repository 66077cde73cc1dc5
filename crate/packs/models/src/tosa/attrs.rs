//! The attributes of `tosa`, and the kinds of its properties.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list, separated};
use passlab_ir::{Attr, AttrDef, AttrKind, FloatKind, NamedAttr, Type, enum_attr, property_kinds};

enum_attr! {
    /// Whether a NaN among the inputs makes the result one.
    pub NanMode "Supported NaN propagation strategies": Angled("tosa.nan_mode") {
        Propagate = 1 "PROPAGATE", Ignore = 2 "IGNORE",
    }

    /// How a resize finds a value between pixels.
    pub ResizeMode "Supported resize/upsampling strategies": Angled("tosa.resize_mode") {
        Nearest = 1 "NEAREST_NEIGHBOR", Bilinear = 2 "BILINEAR",
    }

    /// How a scaled integer is rounded.
    pub RoundingMode "Supported rounding modes": Angled("tosa.rounding_mode") {
        Single = 1 "SINGLE_ROUND", Inexact = 2 "INEXACT_ROUND", Double = 3 "DOUBLE_ROUND",
    }

    /// How many elements share a scale.
    pub BlockSize "Block size for the block_scaled formats": Angled("tosa.block_size") { Of32 = 32 "BLOCK_SIZE_32" }
}

fn numbers(attr: Attr, count: usize) -> Option<&'static [i64]> {
    attr.as_int_array(Type::I64).filter(|numbers| numbers.len() == count)
}

fn array(numbers: &[i64]) -> Attr {
    Attr::int_array(Type::I64, numbers)
}

fn is_accumulator(ty: &Type) -> bool {
    [Type::I32, Type::integer(48)].contains(ty) || matches!(ty.float_kind(), Some(FloatKind::F16 | FloatKind::F32))
}

property_kinds! {
    pub Two "i64 dense array attribute with exactly 2 elements", list of i64 { Any, |attr| numbers(attr, 2), array }
    pub Three "i64 dense array attribute with exactly 3 elements", list of i64 { Any, |attr| numbers(attr, 3), array }
    pub Four "i64 dense array attribute with exactly 4 elements", list of i64 { Any, |attr| numbers(attr, 4), array }
    pub Six "i64 dense array attribute with exactly 6 elements", list of i64 { Any, |attr| numbers(attr, 6), array }
    pub Accumulator "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or 32-bit float": Type {
        Type, |attr| attr.as_type().filter(is_accumulator), Attr::of_type
    }
    pub Number "arbitrary integer attribute or arbitrary float attribute": Attr {
        Any, |attr| attr.is_number().then_some(attr), |attr| attr
    }
    pub Elements "constant vector/tensor attribute": Attr { Any, |attr| attr.is_elements().then_some(attr), |attr| attr }
    pub Indices "index elements attribute": Attr {
        Any, |attr| (attr.as_dense()?.ty().element() == Some(Type::INDEX)).then_some(attr), |attr| attr
    }
}

pub(super) static ALL: &[&AttrDef] = &[
    &zero_points("tosa.unary_quant"),
    &zero_points("tosa.conv_quant"),
    &zero_points("tosa.matmul_quant"),
    &zero_points("tosa.pad_quant"),
    &choice("tosa.prof"),
    &choice("tosa.ext"),
    &choice("tosa.level"),
    &choice("tosa.specification_version"),
    &AttrDef { name: "tosa.target_env", parse: parse_target, print: print_target, alias: "" },
];

fn with_parameters(parser: &dyn AttrParser, parameters: &[Attr]) -> Attr {
    let def = ALL.iter().find(|def| def.name == parser.definition_name()).expect("the attribute is listed");
    Attr::dialect(def, parameters)
}

fn parameters(attr: Attr) -> &'static [Attr] {
    if let AttrKind::Dialect { parameters, .. } = attr.kind() { parameters } else { &[] }
}

/// `<input_zp = 1, weight_zp = 2>`, whose names happen to be in the order of a dictionary.
const fn zero_points(name: &'static str) -> AttrDef {
    let print = |printer: &mut dyn AttrPrinter, attr| {
        printer.text("<");
        separated(printer, parameters(attr)[0].as_dictionary().unwrap_or_default(), |printer, entry| {
            write!(printer, "{} = {}", entry.name, entry.value.as_i64().unwrap_or(0));
        });
        printer.text(">");
    };
    AttrDef { name, parse: parse_zero_points, print, alias: "" }
}

fn parse_zero_points(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    let mut missing = match parser.definition_name() {
        "tosa.unary_quant" => vec!["input_zp", "output_zp"],
        "tosa.conv_quant" => vec!["input_zp", "weight_zp"],
        "tosa.matmul_quant" => vec!["a_zp", "b_zp"],
        _ => vec!["input_zp"],
    };
    let entries = list(parser, Delimiter::Angles, |parser| {
        let name = parser.keyword()?;
        let place = missing.iter().position(|&wanted| wanted == name.as_str());
        missing.remove(
            place.ok_or_else(|| parser.error(&format_args!("duplicate or unknown struct parameter name: {name}")))?,
        );
        parser.expect("=")?;
        Ok(NamedAttr { name, value: Attr::integer(Type::I64, parser.integer()?) })
    })?;
    match missing.first() {
        Some(name) => Err(parser.error(&format_args!("struct is missing required parameter: {name}"))),
        None => Ok(with_parameters(parser, &[Attr::dictionary(entries)])),
    }
}

/// The parts of a target, each with the attribute that holds one alone, and the words that it may be.
const TARGET: [(&str, &str, &str); 4] = [
    ("specification_version", "tosa.specification_version", "1.0 1.1.draft"),
    ("level", "tosa.level", "none 8k"),
    ("profiles", "tosa.prof", "pro_int pro_fp none"),
    (
        "extensions",
        "tosa.ext",
        "none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround dynamic mxfp int64 shape",
    ),
];

fn parse_word(parser: &mut dyn AttrParser, words: &str) -> Parsed<Attr> {
    let word = parser.take_keyword().or_else(|| parser.take_string());
    let word = word.filter(|word| words.split(' ').any(|known| known == word.as_str()));
    word.map(Attr::string).ok_or_else(|| parser.error(&format_args!("expected one of [{}]", words.replace(' ', ", "))))
}

fn print_word(printer: &mut (dyn AttrPrinter + '_), word: &Attr) {
    match word.as_string() {
        Some(word) if word.starts_with(char::is_alphabetic) => printer.text(&word),
        _ => printer.attr(*word),
    }
}

const fn choice(name: &'static str) -> AttrDef {
    let parse = |parser: &mut dyn AttrParser| {
        let words = TARGET.iter().find(|part| part.1 == parser.definition_name()).map_or("", |part| part.2);
        parser.expect("<")?;
        let word = parse_word(parser, words)?;
        parser.expect(">").map(|()| with_parameters(parser, &[word]))
    };
    let print = |printer: &mut dyn AttrPrinter, attr| {
        printer.text("<");
        print_word(printer, &parameters(attr)[0]);
        printer.text(">");
    };
    AttrDef { name, parse, print, alias: "" }
}

fn parse_target(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    let mut parts = Vec::new();
    for (index, (key, _, words)) in TARGET.into_iter().enumerate() {
        [if index == 0 { "<" } else { "," }, key, "="].into_iter().try_for_each(|token| parser.expect(token))?;
        parts.push(match key.ends_with('s') {
            true => Attr::array(&list(parser, Delimiter::Squares, |parser| parse_word(parser, words))?),
            false => parse_word(parser, words)?,
        });
    }
    parser.expect(">").map(|()| with_parameters(parser, &parts))
}

fn print_target(printer: &mut dyn AttrPrinter, attr: Attr) {
    printer.text("<");
    separated(printer, TARGET.iter().zip(parameters(attr)), |printer, ((key, ..), part)| {
        write!(printer, "{key} = ");
        let Some(words) = part.as_array() else { return print_word(printer, part) };
        printer.text("[");
        separated(printer, words, print_word);
        printer.text("]");
    });
    printer.text(">");
}
