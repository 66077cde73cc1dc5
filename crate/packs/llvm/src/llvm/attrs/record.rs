//! Attributes that are a list of fields, parsed and printed from a table.
//!
//! A record has one parameter for each field, and that of an absent field is the unit attribute.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list, separated};
use passlab_ir::{Attr, AttrConstraint, AttrDef, AttrSyntax, EnumDef, Name, Type};

pub struct Record {
    pub def: AttrDef,
    /// With names they are `<name = value, …>`, in any order. Without, they are `<value, …>`.
    pub fields: &'static [Field],
}

pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub is_optional: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// Any attribute that passes a test.
    Attr(fn(Attr) -> bool),
    /// Another record, without its mnemonic.
    Record(&'static Record),
    /// An optional one is absent when false.
    Flag,
    /// An unsigned integer of this width. An optional one is absent when zero.
    Number(u32),
    /// Like a number, but even zero is shown.
    Count(u32),
    /// A signed integer.
    Offset,
    Enum(&'static EnumDef),
    /// A DWARF constant, whose name has this prefix.
    Dwarf(&'static str),
    /// One or more, with commas between.
    List(&'static Kind),
    /// Such a list in braces.
    Set(&'static Kind),
}

/// Declares records: `Name "mnemonic" { field: Kind, optional[?]: Kind }`, with `aliased` for one that gets an alias.
/// A field with no name is written `_`.
macro_rules! records {
    ($($visibility:vis $record:ident $mnemonic:literal $($aliased:ident)? {
        $($name:tt $([$optional:tt])?: $kind:expr),* $(,)?
    })*) => {$(
        #[allow(non_upper_case_globals)]
        $visibility static $record: Record = Record {
            def: AttrDef {
                name: concat!("llvm.", $mnemonic),
                parse: |parser| $record.parse(parser),
                print: |printer, attr| $record.print(printer, attr),
                alias: if stringify!($($aliased)?).is_empty() { "" } else { $mnemonic },
            },
            fields: &[$(
                Field { name: stringify!($name), kind: $kind, is_optional: !stringify!($($optional)?).is_empty() }
            ),*],
        };
    )*};
}

pub(super) use records;

impl Record {
    pub fn matches(&self, attr: Attr) -> bool {
        attr.parameters_of(&self.def).is_some()
    }

    pub fn make(&'static self, values: &[Attr]) -> Attr {
        Attr::dialect(&self.def, values)
    }

    /// The value of a field, if `attr` is such a record and has it.
    pub fn get(&self, attr: Attr, name: &str) -> Option<Attr> {
        let mut values = self.fields.iter().zip(attr.parameters_of(&self.def)?);
        values.find(|&(field, &value)| field.name == name && value != Attr::UNIT).map(|(_, &value)| value)
    }

    /// The record with another value for one field. Any other attribute stays as it is.
    pub fn with(&'static self, attr: Attr, name: &str, new: Attr) -> Attr {
        let Some(values) = attr.parameters_of(&self.def) else { return attr };
        let values = self.fields.iter().zip(values).map(|(field, &old)| if field.name == name { new } else { old });
        self.make(&values.collect::<Vec<_>>())
    }

    fn is_positional(&self) -> bool {
        self.fields.first().is_some_and(|field| field.name == "_")
    }

    /// Whether it has no brackets when it has no values: so it is with no fields, or only an optional `id`.
    fn may_be_bare(&self) -> bool {
        self.fields.iter().all(|field| field.is_optional && field.name == "id")
    }

    pub(super) fn parse(&'static self, parser: &mut dyn AttrParser) -> Parsed<Attr> {
        let mut values = vec![None; self.fields.len()];
        if self.may_be_bare() && !parser.sees("<") {
            return Ok(self.make(&vec![Attr::UNIT; values.len()]));
        }
        let start = parser.position();
        parser.expect("<")?;
        if self.is_positional() {
            for (index, field) in self.fields.iter().enumerate() {
                if index > 0 {
                    parser.expect(",")?;
                }
                values[index] = Some(field.kind.parse(parser)?);
            }
        } else if !parser.sees(">") {
            while self.parse_field(parser, &mut values)? {}
        }
        if let Some((field, _)) = self.fields.iter().zip(&values).find(|(it, value)| !it.is_optional && value.is_none())
        {
            return Err(parser.error(&format_args!("struct is missing required parameter: {}", field.name)));
        }
        parser.expect(">")?;
        let is_shown = |field: &Field, value: Attr| {
            !(field.is_optional && matches!(field.kind, Kind::Flag | Kind::Number(_) | Kind::Enum(_)))
                || value.as_i64() != Some(0)
        };
        let values = self.fields.iter().zip(values).map(|(field, value)| value.filter(|&value| is_shown(field, value)));
        let attr = self.make(&values.map(|value| value.unwrap_or(Attr::UNIT)).collect::<Vec<_>>());
        super::fault_in(attr).map_or(Ok(attr), |fault| Err(parser.error_at(start, &fault)))
    }

    /// `name = value`, and the comma after it. Tells whether there was one.
    fn parse_field(&self, parser: &mut dyn AttrParser, values: &mut [Option<Attr>]) -> Parsed<bool> {
        let name = parser.take_keyword().ok_or_else(|| parser.error(&"expected a parameter name in struct"))?;
        parser.expect("=")?;
        let slot = self.fields.iter().position(|field| field.name == name.as_str()).filter(|&at| values[at].is_none());
        let slot =
            slot.ok_or_else(|| parser.error(&format_args!("duplicate or unknown struct parameter name: {name}")))?;
        let Kind::List(element) = self.fields[slot].kind else {
            values[slot] = Some(self.fields[slot].kind.parse(parser)?);
            return Ok(parser.take(","));
        };
        let mut elements = Vec::new();
        let mut has_more = true;
        while has_more && !self.fields.iter().any(|field| parser.sees(field.name)) {
            elements.push(element.parse(parser)?);
            has_more = parser.take(",");
        }
        values[slot] = Some(Attr::array(&elements));
        Ok(has_more)
    }

    pub(super) fn print(&self, printer: &mut dyn AttrPrinter, attr: Attr) {
        let values = attr.parameters_of(&self.def).unwrap_or_default();
        let mut shown = self.fields.iter().zip(values).filter(|&(it, &value)| !it.is_optional || value != Attr::UNIT);
        if self.may_be_bare() && shown.clone().next().is_none() {
            return;
        }
        printer.text("<");
        separated(printer, &mut shown, |printer, (field, &value)| {
            if !self.is_positional() {
                write!(printer, "{} = ", field.name);
            }
            field.kind.print(printer, value);
        });
        printer.text(">");
    }
}

pub(super) fn spelled_as(syntax: AttrSyntax) -> AttrConstraint {
    AttrConstraint { description: "", accepts: &|_| true, syntax }
}

impl Kind {
    pub(super) fn parse(self, parser: &mut dyn AttrParser) -> Parsed<Attr> {
        let position = parser.position();
        let (attr, is_valid) = match self {
            Self::Attr(accepts) => parser.attr().map(|attr| (attr, accepts(attr)))?,
            Self::Record(record) => {
                let attr = parser.property(&spelled_as(AttrSyntax::Dialect(&record.def)))?;
                (attr, record.matches(attr))
            }
            Self::Flag if parser.take("true") => (Attr::bool(true), true),
            Self::Flag => (Attr::bool(!parser.take("false") && parser.integer()? != 0), true),
            Self::Number(width) | Self::Count(width) => {
                (Attr::integer(Type::I64, parser.unsigned(width)? as i64), true)
            }
            Self::Offset => (Attr::integer(Type::I64, parser.integer()?), true),
            Self::Enum(def) => (def.attr(parse_cases(parser, def)?), true),
            Self::Dwarf(prefix) => {
                let word = parser.keyword()?;
                super::dwarf::check_name(prefix, &word).map_err(|why| parser.error_at(position, &why))?;
                (Attr::string(word), true)
            }
            Self::List(element) => (Attr::array(&list(parser, Delimiter::None, |parser| element.parse(parser))?), true),
            Self::Set(element) => {
                (Attr::array(&list(parser, Delimiter::Braces, |parser| element.parse(parser))?), true)
            }
        };
        if is_valid { Ok(attr) } else { Err(parser.error_at(position, &"invalid kind of attribute specified")) }
    }

    pub(super) fn print(self, printer: &mut dyn AttrPrinter, value: Attr) {
        match self {
            Self::Attr(_) | Self::Flag => printer.attr(value),
            Self::Record(record) => printer.property(&spelled_as(AttrSyntax::Dialect(&record.def)), value),
            Self::Number(_) | Self::Count(_) => write!(printer, "{}", value.as_i64().unwrap_or_default() as u64),
            Self::Offset => printer.attr_without_type(value),
            Self::Enum(def) => printer.property(&spelled_as(AttrSyntax::Enum(def)), value),
            Self::Dwarf(_) => printer.text(value.as_string().map_or("", Name::as_str)),
            Self::List(element) => {
                separated(printer, value.as_array().unwrap_or_default(), |printer, &one| element.print(printer, one));
            }
            Self::Set(element) => {
                printer.text("{");
                Self::List(element).print(printer, value);
                printer.text("}");
            }
        }
    }
}

/// A case as a keyword, or flags in a string with bars between.
fn parse_cases(parser: &mut dyn AttrParser, def: &EnumDef) -> Parsed<u64> {
    let position = parser.position();
    let words = parser.take_string().map_or_else(|| parser.keyword(), Ok)?;
    let value = words.split('|').try_fold(0, |value, word| Some(value | def.case_named(word.trim())?));
    value.ok_or_else(|| parser.error_at(position, &format_args!("invalid enum specification: {words}")))
}
