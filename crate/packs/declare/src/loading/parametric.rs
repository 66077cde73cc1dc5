//! Loaded types and attributes: a mnemonic, and then any attributes in angle brackets.

use passlab_ir::text::{AttrParser, AttrPrinter, Parsed, separated};
use passlab_ir::{Attr, AttrDef, Name, ParametricDef, Type, TypeDef};

use super::constraints::{Assignment, Constraint, Variable};
use super::kind::{parts_of_attribute, parts_of_type};

#[derive(PartialEq, Eq, Hash)]
pub struct ParameterRules {
    /// `dialect.mnemonic`.
    pub name: Name,
    pub constraints: Vec<Constraint>,
    pub parameters: Vec<Variable>,
}

impl ParameterRules {
    pub fn define_type(&'static self) -> &'static TypeDef {
        let def = TypeDef::define(
            &self.name,
            |parser| parse(parser).map(|(def, parameters)| Type::dialect(def, &parameters)),
            |printer, ty| print(printer, parts_of_type(ty).1),
        );
        def.attach(self);
        def
    }

    pub fn define_attribute(&'static self) -> &'static AttrDef {
        let def = AttrDef::define(
            &self.name,
            |parser| parse(parser).map(|(def, parameters)| Attr::dialect(def, &parameters)),
            |printer, attr| print(printer, parts_of_attribute(attr).1),
        );
        def.attach(self);
        def
    }

    fn parse(&self, parser: &mut dyn AttrParser) -> Parsed<Vec<Attr>> {
        let mut parameters = Vec::new();
        if parser.take("<") {
            while !parser.take(">") {
                if !parameters.is_empty() {
                    parser.expect(",")?;
                }
                parameters.push(parser.attr()?);
            }
        }
        let refuse = |why: &dyn std::fmt::Display| parser.error_at(parser.name_position(), why);
        let wanted = self.parameters.len();
        if parameters.len() != wanted {
            return Err(refuse(&format_args!("expected {wanted} type arguments, but had {}", parameters.len())));
        }
        let mut assignment = Assignment::new(&self.constraints);
        for (&variable, &parameter) in self.parameters.iter().zip(&parameters) {
            assignment.check(variable, parameter).map_err(|why| refuse(&why))?;
        }
        Ok(parameters)
    }
}

fn parse<T>(parser: &mut dyn AttrParser) -> Parsed<(&'static ParametricDef<T>, Vec<Attr>)> {
    let def = ParametricDef::<T>::being_parsed(parser).expect("only a loaded definition has this parser");
    let rules = def.interface::<ParameterRules>().expect("a loaded definition has its rules");
    Ok((def, rules.parse(parser)?))
}

fn print(printer: &mut dyn AttrPrinter, parameters: &[Attr]) {
    if !parameters.is_empty() {
        printer.text("<");
        separated(printer, parameters, |printer, &parameter| printer.attr(parameter));
        printer.text(">");
    }
}
