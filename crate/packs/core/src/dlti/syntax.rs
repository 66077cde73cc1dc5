//! The text of the dialect's attributes.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list, separated};
use passlab_ir::{Attr, AttrDef, Type};
use rustc_hash::FxHashSet;

use super::{entries, pairs};

pub static ENTRY: AttrDef = AttrDef { name: "dlti.dl_entry", parse: parse_entry, print: print_entry, alias: "" };
pub static SPEC: AttrDef = table("dlti.dl_spec", |parser| parse_table(parser, &SPEC));
pub static MAP: AttrDef = table("dlti.map", |parser| parse_table(parser, &MAP));
pub static SYSTEM_SPEC: AttrDef = table("dlti.target_system_spec", |parser| parse_table(parser, &SYSTEM_SPEC));
pub static DEVICE_SPEC: AttrDef = table("dlti.target_device_spec", |parser| parse_table(parser, &DEVICE_SPEC));
/// Its parameters are the alignment in bits, and whether a function's own alignment counts too.
pub static FUNCTION_POINTER_ALIGNMENT: AttrDef =
    AttrDef { name: "dlti.function_pointer_alignment", parse: parse_alignment, print: print_alignment, alias: "" };

const fn table(name: &'static str, parse: fn(&mut dyn AttrParser) -> Parsed<Attr>) -> AttrDef {
    AttrDef { name, parse, print: print_table, alias: "" }
}

fn take_key(parser: &mut dyn AttrParser, may_be_type: bool) -> Parsed<Option<Attr>> {
    let ty = if may_be_type { parser.take_type()? } else { None };
    Ok(ty.map(Attr::of_type).or_else(|| parser.take_string().map(Attr::string)))
}

fn parse_entry(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let key = take_key(parser, true)?.ok_or_else(|| parser.error(&"expected a type or a quoted string"))?;
    parser.expect(",")?;
    let value = parser.attr()?;
    parser.expect(">").map(|()| Attr::dialect(&ENTRY, &[key, value]))
}

fn print_entry(printer: &mut dyn AttrPrinter, entry: Attr) {
    printer.text("<");
    separated(printer, entry.parameters_of(&ENTRY).unwrap_or_default(), |printer, &part| printer.attr(part));
    printer.text(">");
}

/// `key = value`, or a whole `#dlti.dl_entry`.
fn parse_row(parser: &mut dyn AttrParser, may_have_type: bool) -> Parsed<[Attr; 2]> {
    if let Some(key) = take_key(parser, may_have_type)? {
        parser.expect("=")?;
        return Ok([key, parser.attr()?]);
    }
    let position = parser.position();
    match parser.attr()?.parameters_of(&ENTRY) {
        Some(&[key, value]) => Ok([key, value]),
        _ => Err(parser.error_at(position, &"invalid kind of attribute specified")),
    }
}

fn parse_table(parser: &mut dyn AttrParser, def: &'static AttrDef) -> Parsed<Attr> {
    let may_have_types = def == &SPEC || def == &MAP;
    let rows = list(parser, Delimiter::Angles, |parser| parse_row(parser, may_have_types))?;
    let table = Attr::dialect(def, rows.as_flattened());
    let fault = match rows.is_empty() && !may_have_types {
        true => Some("no DLTI entries provided".into()),
        false => fault_in(def, table.parameters_of(def).unwrap_or_default()),
    };
    fault.map_or(Ok(table), |fault| Err(parser.error_at(parser.name_position(), &fault)))
}

fn fault_in(def: &AttrDef, parameters: &'static [Attr]) -> Option<String> {
    let mut seen = FxHashSet::default();
    pairs(parameters).find_map(|(key, value)| {
        let is_type = key.as_type().is_some();
        let is_repeated = !seen.insert(key);
        Some(match def == &SYSTEM_SPEC {
            true if is_type => "non-string key of DLTI system spec".into(),
            true if value.parameters_of(&DEVICE_SPEC).is_none() => {
                format!("value associated with key {key} is not a DLTI device spec")
            }
            true if is_repeated => format!("repeated device ID in dlti.target_system_spec: {key}"),
            false if is_type && def == &DEVICE_SPEC => "type as DLTI key is not allowed".into(),
            false if key == Attr::string("") => "empty string as DLTI key is not allowed".into(),
            false if is_repeated => format!("repeated DLTI key: {key}"),
            _ => return None,
        })
    })
}

fn print_table(printer: &mut dyn AttrPrinter, table: Attr) {
    printer.text("<");
    separated(printer, entries(table).into_iter().flatten(), |printer, (key, value)| {
        printer.attr(key);
        printer.text(" = ");
        printer.attr(value);
    });
    printer.text(">");
}

fn parse_alignment(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let bits = Attr::integer(Type::I64, parser.unsigned(64)? as i64);
    [",", "function_dependent", "="].into_iter().try_for_each(|token| parser.expect(token))?;
    let is_dependent = parser.take("true") || (!parser.take("false") && parser.integer()? != 0);
    parser.expect(">").map(|()| Attr::dialect(&FUNCTION_POINTER_ALIGNMENT, &[bits, Attr::bool(is_dependent)]))
}

fn print_alignment(printer: &mut dyn AttrPrinter, attr: Attr) {
    if let Some(&[bits, is_dependent]) = attr.parameters_of(&FUNCTION_POINTER_ALIGNMENT) {
        write!(printer, "<{}, function_dependent = {is_dependent}>", bits.as_i64().unwrap_or_default() as u64);
    }
}
