//! A declared type or attribute: its parameters, and their syntax.

use passlab::ir::text::{AttrParser, AttrPrinter, Parsed};
use passlab::ir::{Attr, AttrConstraint, AttrDef, AttrKind, AttrSyntax, Context, Type, TypeDef, TypeKind};

use super::constraints::attribute_constraint;
use super::declaration::{Declared, Mistake, ParametricParts, demand, each_slot, kept_text};
use super::format::is_literal;

/// Attached to the definition.
pub struct Parameters {
    pub declared: Vec<(&'static str, &'static AttrConstraint)>,
    format: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Literal(&'static str),
    Parameter(usize),
}

pub fn define_type(name: &str) -> &'static TypeDef {
    let parse = |parser: &mut dyn AttrParser| {
        let def = TypeDef::being_parsed(parser).expect("it was defined at run time");
        Ok(Type::dialect(def, &parse_parameters(def.interface(), parser)?))
    };
    TypeDef::define(name, parse, |printer, ty| {
        let TypeKind::Dialect { def, parameters } = ty.kind() else { return };
        def.interface::<Parameters>().inspect(|syntax| syntax.print(printer, parameters));
    })
}

pub fn define_attribute(name: &str) -> &'static AttrDef {
    let parse = |parser: &mut dyn AttrParser| {
        let def = AttrDef::being_parsed(parser).expect("it was defined at run time");
        Ok(Attr::dialect(def, &parse_parameters(def.interface(), parser)?))
    };
    AttrDef::define(name, parse, |printer, attr| {
        let AttrKind::Dialect { def, parameters, .. } = attr.kind() else { return };
        def.interface::<Parameters>().inspect(|syntax| syntax.print(printer, parameters));
    })
}

/// A definition has no parameters yet while the constraints on them are being read.
fn parse_parameters(syntax: Option<&Parameters>, parser: &mut dyn AttrParser) -> Parsed<Vec<Attr>> {
    let Some(Parameters { declared, format }) = syntax else { return Err(parser.error(&"it is declared later")) };
    let mut values = vec![Attr::UNIT; declared.len()];
    for &piece in format {
        match piece {
            Piece::Literal(text) => parser.expect(text)?,
            Piece::Parameter(index) => {
                let (name, constraint) = declared[index];
                let at = parser.position();
                values[index] = match constraint.syntax {
                    AttrSyntax::Type => Attr::of_type(parser.ty()?),
                    _ => parser.property(constraint)?,
                };
                if !(constraint.accepts)(values[index]) {
                    let wanted = constraint.description;
                    let message = format_args!("parameter '{name}' failed to satisfy constraint: {wanted}");
                    return Err(parser.error_at(at, &message));
                }
            }
        }
    }
    Ok(values)
}

impl Parameters {
    pub fn new(context: &Context, parts: &ParametricParts) -> Declared<Self> {
        let declared = each_slot("parameters", &parts.parameters, &|slot| {
            let constraint = attribute_constraint(context, slot)?;
            demand(!matches!(constraint.syntax, AttrSyntax::Unit), &[], &"a parameter cannot be a unit")?;
            Ok((kept_text(&slot.name), constraint))
        })?;
        let names: Vec<_> = declared.iter().map(|&(name, _)| name).collect();
        let format = match &parts.format {
            Some(format) => read_format(format, &names).map_err(|mistake| mistake.under(&["format"]))?,
            None => listed(names.len()),
        };
        Ok(Self { declared, format })
    }

    fn print(&self, printer: &mut dyn AttrPrinter, values: &[Attr]) {
        let mut is_open = true;
        for &piece in &self.format {
            if !is_open && !matches!(piece, Piece::Literal("<" | ">" | "(" | ")" | "]" | ",")) {
                printer.text(" ");
            }
            is_open = matches!(piece, Piece::Literal("<" | "(" | "["));
            match piece {
                Piece::Literal(text) => printer.text(text),
                Piece::Parameter(index) => printer.property(self.declared[index].1, values[index]),
            }
        }
    }
}

/// `<first, second>`, or nothing if there are none.
fn listed(count: usize) -> Vec<Piece> {
    let opened = |index| [Piece::Literal(if index == 0 { "<" } else { "," }), Piece::Parameter(index)];
    (0..count).flat_map(opened).chain((count > 0).then_some(Piece::Literal(">"))).collect()
}

fn read_format(format: &str, names: &[&str]) -> Declared<Vec<Piece>> {
    let piece = |word: &str| {
        let literal = word.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
        let literal = literal.filter(|text| is_literal(text) && !["{", "}"].contains(text));
        let parameter = names.iter().position(|&name| word.strip_prefix('$') == Some(name));
        let piece = literal.map(|text| Piece::Literal(kept_text(text))).or(parameter.map(Piece::Parameter));
        piece.ok_or_else(|| Mistake::new(format_args!("'{word}' is neither a `literal` nor a $parameter")))
    };
    let pieces: Vec<_> = format.split_whitespace().map(piece).collect::<Declared<_>>()?;
    for (index, name) in names.iter().enumerate() {
        let count = pieces.iter().filter(|&&piece| piece == Piece::Parameter(index)).count();
        demand(count == 1, &[], &format_args!("it must have ${name} exactly once"))?;
    }
    let is_enclosed = matches!(pieces[..], [] | [Piece::Literal("<"), .., Piece::Literal(">")]);
    demand(is_enclosed && is_balanced(&pieces), &[], &"it must stand in `<` and `>`, and close each bracket")?;
    Ok(pieces)
}

/// Whether each bracket is closed, and the first one last.
fn is_balanced(pieces: &[Piece]) -> bool {
    let mut awaited = Vec::new();
    for (index, &piece) in pieces.iter().enumerate() {
        match piece {
            _ if index > 0 && awaited.is_empty() => return false,
            Piece::Literal("<") => awaited.push(">"),
            Piece::Literal("(") => awaited.push(")"),
            Piece::Literal("[") => awaited.push("]"),
            Piece::Literal(close @ (">" | ")" | "]")) if awaited.pop() != Some(close) => return false,
            _ => {}
        }
    }
    awaited.is_empty()
}
