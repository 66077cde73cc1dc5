//! Reading a format string.

use passlab_ir::{Arity, AttrSyntax, OpDef, ValueDef};

use super::{Argument, Element, Format, Group, Kind, Optional, Part, inference, spacing};
use crate::parse::Literal;

type Compiled<T = ()> = Result<T, String>;

pub(super) fn compile(def: &'static OpDef) -> Compiled<Format> {
    let mut reader = Reader { def, rest: def.format, has_attr_dict: false, has_property_dictionary: false };
    reader.format().map_err(|why| format!("the format of '{}' is wrong: {why}", def.name))
}

struct Reader {
    def: &'static OpDef,
    rest: &'static str,
    has_attr_dict: bool,
    has_property_dictionary: bool,
}

impl Reader {
    fn format(&mut self) -> Compiled<Format> {
        let def = self.def;
        let mut elements = Vec::new();
        while !self.rest.trim_start().is_empty() {
            elements.push(self.element()?);
        }
        spacing::assign(&mut elements);
        let parts: Vec<_> = elements.iter().flat_map(Element::parts).collect();
        self.check_coverage(&parts)?;
        let (inferences, infers_results) = inference::plan(def, &parts)?;
        let has_all_operands = parts.contains(&Part::Operands(Group::ALL_OPERANDS));
        let is_spelled = |slot| {
            parts.contains(&Part::Property(slot)) || (!has_all_operands && def.operand_segments_slot() == Some(slot))
        };
        let leading = |groups: &[ValueDef]| groups.iter().take_while(|group| group.arity == Arity::One).count();
        Ok(Format {
            elements,
            is_spelled: (0..def.properties.len()).map(is_spelled).collect(),
            defaults: def.properties.iter().map(|property| Some(property.default?.get())).collect(),
            leading_operands: leading(def.operands),
            leading_results: leading(def.results),
            has_property_dictionary: self.has_property_dictionary,
            inferences,
            infers_results,
            has_all_operands,
            has_all_operand_types: parts.contains(&Part::Types(Group::ALL_OPERANDS)),
            has_all_result_types: parts.contains(&Part::Types(Group::ALL_RESULTS)),
        })
    }

    fn check_coverage(&self, parts: &[Part]) -> Compiled {
        let check = |name: &str, one, all| {
            if parts.contains(&one) || parts.contains(&all) { Ok(()) } else { Err(format!("it leaves out '{name}'")) }
        };
        for (group, operand) in Group::declared_by(self.def).zip(self.def.operands) {
            check(operand.name, Part::Operands(group), Part::Operands(Group::ALL_OPERANDS))?;
        }
        for (index, region) in self.def.regions.iter().enumerate() {
            check(region.name, Part::Regions(Some(index)), Part::Regions(None))?;
        }
        for (index, successor) in self.def.successors.iter().enumerate() {
            check(successor.name, Part::Successors(Some(index)), Part::Successors(None))?;
        }
        if self.has_attr_dict { Ok(()) } else { Err("it has no attr-dict".into()) }
    }

    fn take(&mut self, text: &str) -> bool {
        self.rest.trim_start().strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Compiled {
        if self.take(text) { Ok(()) } else { Err(format!("expected '{text}' at \"{}\"", self.rest)) }
    }

    fn word(&mut self) -> &'static str {
        let text = self.rest.trim_start();
        let end = text.find(|next: char| !next.is_ascii_alphanumeric() && !"_-".contains(next)).unwrap_or(text.len());
        self.rest = &text[end..];
        &text[..end]
    }

    fn parenthesized<T>(&mut self, inner: fn(&mut Self) -> Compiled<T>) -> Compiled<T> {
        self.expect("(")?;
        let inner = inner(self)?;
        self.expect(")").map(|()| inner)
    }

    fn element(&mut self) -> Compiled<Element> {
        let kind = if self.take("`") {
            let (literal, rest) = self.rest.split_once('`').ok_or("a literal does not end")?;
            self.rest = rest;
            match literal {
                "" | " " => Kind::Space(literal == " "),
                "\n" | "\\n" => Kind::Newline,
                _ => Kind::Literal(Literal::new(literal)),
            }
        } else if self.take("(") {
            self.optional()?
        } else {
            self.directive()?
        };
        Ok(Element { kind, is_spaced: false })
    }

    fn directive(&mut self) -> Compiled<Kind> {
        let start = self.rest;
        Ok(match self.word() {
            word @ ("attr-dict" | "attr-dict-with-keyword") => {
                self.has_attr_dict = true;
                Kind::AttrDict { with_keyword: word != "attr-dict" }
            }
            "prop-dict" => {
                self.has_property_dictionary = true;
                Kind::PropertyDict
            }
            "functional-type" => self.parenthesized(|this| {
                let inputs = this.group()?;
                this.expect(",")?;
                Ok(Kind::FunctionalType(inputs, this.group()?))
            })?,
            "qualified" => match self.parenthesized(Self::part)? {
                Part::Property(slot) => Kind::Qualified(slot),
                part => Kind::Part(part),
            },
            "custom" => self.custom()?,
            "oilist" => self.clauses()?,
            _ => {
                self.rest = start;
                let part = self.part()?;
                self.container(part).unwrap_or(Kind::Part(part))
            }
        })
    }

    fn container(&self, part: Part) -> Option<Kind> {
        let Part::Types(group) = part else { return None };
        let declared = group.declared(self.def).filter(|declared| declared.arity == Arity::One)?;
        Some(Kind::Container(group, declared.constraint.container?))
    }

    fn part(&mut self) -> Compiled<Part> {
        let def = self.def;
        let start = self.rest;
        if self.take("$") {
            let name = self.word();
            let region = || Some(Part::Regions(Some(def.regions.iter().position(|it| it.name == name)?)));
            let successor = || Some(Part::Successors(Some(def.successors.iter().position(|it| it.name == name)?)));
            let operand = Group::named(def, name).filter(|group| group.is_operand(def)).map(Part::Operands);
            let part = operand.or(def.property_index(name).map(Part::Property)).or_else(region).or_else(successor);
            return part.ok_or_else(|| format!("'{name}' is no operand, property, region or successor"));
        }
        Ok(match self.word() {
            "operands" => Part::Operands(Group::ALL_OPERANDS),
            "regions" => Part::Regions(None),
            "successors" => Part::Successors(None),
            "type" => Part::Types(self.parenthesized(Self::group)?),
            "qualified" => self.parenthesized(Self::part)?,
            "attr-dict" => {
                self.has_attr_dict = true;
                Part::Attributes
            }
            _ => return Err(format!("expected a variable or a directive at \"{start}\"")),
        })
    }

    fn group(&mut self) -> Compiled<Group> {
        let is_variable = self.take("$");
        let name = self.word();
        let group = match name {
            _ if is_variable => Group::named(self.def, name),
            "operands" => Some(Group::ALL_OPERANDS),
            "results" => Some(Group::ALL_RESULTS),
            _ => None,
        };
        group.ok_or_else(|| format!("'{name}' is no operand or result"))
    }

    fn custom(&mut self) -> Compiled<Kind> {
        self.expect("<")?;
        let name = self.word();
        let directive = self.def.directives.iter().find(|directive| directive.name == name);
        let directive = directive.ok_or_else(|| format!("'{name}' is not among its directives"))?;
        self.expect(">")?;
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            let is_reference = self.take("ref");
            let part = if is_reference { self.parenthesized(Self::part)? } else { self.part()? };
            arguments.push(Argument { part, is_reference });
        }
        Ok(Kind::Custom(directive, arguments))
    }

    fn clauses(&mut self) -> Compiled<Kind> {
        self.expect("(")?;
        let mut clauses = Vec::new();
        loop {
            let mut clause = vec![self.element()?];
            if !matches!(clause[0].kind, Kind::Literal(_)) {
                return Err("a clause of an oilist must open with a literal".into());
            }
            while !self.rest.trim_start().starts_with(['|', ')']) {
                let element = self.element()?;
                clause.push(self.flagged(element));
            }
            clauses.push(clause);
            if !self.take("|") {
                return self.expect(")").map(|()| Kind::Clauses(clauses));
            }
        }
    }

    /// What follows the `(` of an optional group.
    fn optional(&mut self) -> Compiled<Kind> {
        let mut anchor = Vec::new();
        let first = self.branch(&mut anchor)?;
        let is_anchor_in_first = !anchor.is_empty();
        let second =
            if self.take(":") { self.expect("(").and_then(|()| self.branch(&mut anchor))? } else { Vec::new() };
        self.expect("?")?;
        if anchor.is_empty() {
            return Err("an optional group has no anchor".into());
        }
        match first.iter().map(|element| &element.kind).find(|kind| !matches!(kind, Kind::Space(_) | Kind::Newline)) {
            Some(Kind::Literal(_) | Kind::Part(_) | Kind::Qualified(_) | Kind::Custom(..)) => {
                Ok(Kind::Optional(Box::new(Optional { first, second, anchor, is_anchor_in_first })))
            }
            _ => Err("an optional group must open with a literal, a variable, a type or a custom directive".into()),
        }
    }

    fn branch(&mut self, anchor: &mut Vec<Part>) -> Compiled<Vec<Element>> {
        let mut elements = Vec::new();
        while !self.take(")") {
            let mut element = self.element()?;
            if self.take("^") {
                *anchor = element.parts();
                if !elements.is_empty() {
                    element = self.flagged(element);
                }
            }
            elements.push(element);
        }
        Ok(elements)
    }

    fn flagged(&self, element: Element) -> Element {
        match element.kind {
            Kind::Part(Part::Property(slot))
                if matches!(self.def.properties[slot].constraint.syntax, AttrSyntax::Unit) =>
            {
                Element { kind: Kind::Flag(slot), ..element }
            }
            _ => element,
        }
    }
}
