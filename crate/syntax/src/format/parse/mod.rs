//! Parsing an op by its format.

mod resolve;

use std::ops::Range;

use passlab_ir::text::{AttrParser, Directive, OpParser, Operand, Parsed, ParsedSlot};
use passlab_ir::{Arity, Attr, AttrSyntax, Diagnostic, EnumStorage, OpState, RegionId, Traits, Type};
use smallvec::SmallVec;

use super::{Argument, Element, Group, Kind, Optional, Part};
use crate::parse::{Parser, set_properties};
use passlab_ir::Container;

/// Parses what follows the name of an op that has no parser of its own.
pub(crate) fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Parsed {
    let def = state.def;
    let format = if def.format.is_empty() { Err("has no custom assembly form") } else { super::compiled(def) };
    let format = format.map_err(|why| parser.error_at(parser.name_position(), &why))?;
    let mut findings = parser.spare_findings.pop().unwrap_or_default();
    let Findings { groups, operands, types } = &mut findings;
    groups.resize(Group::FIRST_DECLARED + def.operands.len() + def.results.len(), Found::default());
    let mut parsing = Parsing { parser, state, groups, operands, types };
    parsing.elements(&format.elements)?;
    parsing.finish(format)?;
    groups.clear();
    operands.clear();
    types.clear();
    parser.spare_findings.push(findings);
    Ok(())
}

/// What the text of one op has said so far. The room is used again for the next op.
#[derive(Default)]
pub(crate) struct Findings {
    /// By [`Group::index`].
    groups: Vec<Found>,
    /// In the text's order.
    operands: Vec<Operand>,
    types: Vec<Type>,
}

struct Parsing<'a, 's> {
    parser: &'a mut Parser<'s>,
    state: &'a mut OpState,
    groups: &'a mut [Found],
    operands: &'a mut Vec<Operand>,
    types: &'a mut Vec<Type>,
}

/// What the text says of one group of operands or results.
#[derive(Clone, Copy, Default)]
struct Found {
    operands: Stretch,
    types: Stretch,
    /// Where its operands start.
    at: u32,
    /// Whether its one type stands for all its values.
    is_inferred: bool,
}

#[derive(Clone, Copy, Default)]
struct Stretch(u32, u32);

impl Stretch {
    #[inline]
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

impl Parsing<'_, '_> {
    #[inline]
    fn found(&self, group: Group) -> Found {
        self.groups[group.index]
    }

    #[inline]
    fn types_of(&self, group: Group) -> &[Type] {
        &self.types[self.found(group).types.range()]
    }

    /// Gives `group` the operands from `start` on.
    #[inline]
    fn claim_operands(&mut self, group: Group, start: usize, at: usize) {
        let found = &mut self.groups[group.index];
        let operands = Stretch(start as u32, self.operands.len() as u32);
        (found.operands, found.at) = (operands, at as u32);
    }

    #[inline]
    fn claim_types(&mut self, group: Group, start: usize) {
        self.groups[group.index].types = Stretch(start as u32, self.types.len() as u32);
    }

    fn set_types(&mut self, group: Group, types: &[Type]) {
        let start = self.types.len();
        self.types.extend_from_slice(types);
        self.claim_types(group, start);
    }

    fn elements(&mut self, elements: &[Element]) -> Parsed {
        for element in elements {
            match &element.kind {
                Kind::Literal(literal) => self.parser.expect_literal(literal)?,
                Kind::Space(_) | Kind::Newline => {}
                Kind::Part(Part::Operands(group)) => self.operand_list(*group)?,
                Kind::Part(Part::Types(group)) => self.type_list(*group)?,
                Kind::Part(Part::Property(slot)) => self.property(*slot)?,
                Kind::Part(Part::Regions(which)) => self.regions(*which)?,
                Kind::Part(Part::Successors(which)) => self.successors(*which)?,
                Kind::Part(Part::Attributes) | Kind::AttrDict { with_keyword: false } => {
                    self.parser.attr_dict(self.state)?
                }
                Kind::AttrDict { with_keyword: true } => self.parser.attr_dict_with_keyword(self.state)?,
                Kind::Container(group, container) => self.container(*group, *container)?,
                Kind::Qualified(slot) => self.state.properties[*slot] = Some(self.parser.attr()?),
                Kind::Flag(slot) => self.state.properties[*slot] = Some(Attr::UNIT),
                Kind::PropertyDict => self.property_dictionary()?,
                Kind::FunctionalType(inputs, results) => self.functional_type(*inputs, *results)?,
                Kind::Custom(directive, arguments) => self.custom(directive, arguments)?,
                Kind::Optional(optional) => self.optional(optional)?,
                Kind::Clauses(clauses) => self.clauses(clauses)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn operand_list(&mut self, group: Group) -> Parsed {
        let start = self.operands.len();
        let at = self.parser.position();
        let arity = group.arity;
        let mut has_more = arity == Arity::One || self.parser.sees_operand();
        while has_more {
            self.operands.push(self.parser.operand()?);
            has_more = arity == Arity::Variadic && self.parser.take(",");
        }
        self.claim_operands(group, start, at);
        Ok(())
    }

    #[inline]
    fn type_list(&mut self, group: Group) -> Parsed {
        let start = self.types.len();
        let arity = group.arity;
        let mut has_more = arity != Arity::Optional || self.parser.sees_type();
        while has_more {
            self.types.push(self.parser.ty()?);
            has_more = arity == Arity::Variadic && self.parser.take(",");
        }
        self.claim_types(group, start);
        Ok(())
    }

    #[inline(never)]
    fn container(&mut self, group: Group, container: Container) -> Parsed {
        let at = self.parser.position();
        let ty = self.parser.ty()?;
        self.set_types(group, &[ty]);
        if container.accepts(ty) { Ok(()) } else { Err(self.wrong_kind(at, container.type_name(), ty)) }
    }

    #[cold]
    fn wrong_kind(&self, at: usize, expected: Option<&str>, found: Type) -> Diagnostic {
        let detail = expected.map(|expected| format!(": expected {expected}, but found '{found}'"));
        self.parser.error_at(at, &format_args!("invalid kind of type specified{}", detail.unwrap_or_default()))
    }

    #[inline(never)]
    fn functional_type(&mut self, inputs: Group, results: Group) -> Parsed {
        let at = self.parser.position();
        let parts = self.parser.function_parts()?;
        let (input_types, result_types) =
            parts.map_err(|other| self.wrong_kind(at, Some("builtin.function"), other))?;
        self.set_types(inputs, &input_types);
        self.set_types(results, &result_types);
        Ok(())
    }

    #[inline(never)]
    fn property(&mut self, slot: usize) -> Parsed {
        let def = &self.state.def.properties[slot];
        self.state.properties[slot] = Some(match def.constraint.syntax {
            AttrSyntax::Enum(cases) if matches!(cases.storage, EnumStorage::Integer(_)) => {
                self.parser.integer_enum(cases, def.name)?
            }
            _ => self.parser.property(def.constraint)?,
        });
        Ok(())
    }

    #[inline(never)]
    fn property_dictionary(&mut self) -> Parsed {
        if self.parser.take("<") {
            set_properties(self.state, self.parser.attr()?)?;
            self.parser.expect(">")?;
        }
        Ok(())
    }

    #[inline(never)]
    fn regions(&mut self, which: Option<usize>) -> Parsed {
        let is_one = which.is_some_and(|index| self.state.def.regions[index].arity == Arity::One);
        let mut index = which.unwrap_or(0);
        let mut has_more = is_one || self.parser.sees("{");
        while has_more {
            let region = self.parser.region(&[])?;
            self.complete_region(region);
            self.set_region(index, region);
            (index, has_more) = (index + 1, !is_one && self.parser.take(","));
        }
        Ok(())
    }

    /// Adds the block and the terminator that the text may leave out.
    #[inline(never)]
    fn complete_region(&mut self, region: RegionId) {
        let def = self.state.def;
        let body = self.parser.body();
        if let Some(terminator) = def.terminator {
            body.ensure_terminator(region, terminator, self.state.location);
        } else if def.traits.contains(Traits::SINGLE_BLOCK) && body.region(region).is_empty() {
            let block = body.create_block();
            body.place_block(block, region, None);
        }
    }

    fn set_region(&mut self, index: usize, region: RegionId) {
        self.pad_regions(index);
        match self.state.regions.get_mut(index) {
            Some(slot) => *slot = region,
            None => self.state.regions.push(region),
        }
    }

    /// Adds empty regions, for those that the text leaves out, until there are `count`.
    fn pad_regions(&mut self, count: usize) {
        while self.state.regions.len() < count {
            self.state.regions.push(self.parser.body().create_region());
        }
    }

    #[inline(never)]
    fn successors(&mut self, which: Option<usize>) -> Parsed {
        let is_one = which.is_some_and(|index| self.state.def.successors[index].arity == Arity::One);
        let mut has_more = is_one || self.parser.sees_successor();
        while has_more {
            self.state.successors.push(self.parser.successor()?);
            has_more = !is_one && self.parser.take(",");
        }
        Ok(())
    }

    #[inline(never)]
    fn custom(&mut self, directive: &Directive, arguments: &[Argument]) -> Parsed {
        let slot =
            |argument: &Argument| if argument.is_reference { self.slot(argument.part) } else { Default::default() };
        let mut slots = arguments.iter().map(slot).collect::<Vec<_>>();
        let at = self.parser.position();
        (directive.parse)(self.parser, &mut slots)?;
        for (argument, slot) in arguments.iter().zip(slots).filter(|(argument, _)| !argument.is_reference) {
            self.store(argument.part, slot, at);
        }
        Ok(())
    }

    fn slot(&self, part: Part) -> ParsedSlot {
        let mut slot = ParsedSlot::default();
        match part {
            Part::Operands(group) => slot.operands = self.operands[self.found(group).operands.range()].into(),
            Part::Types(group) => slot.types = self.types_of(group).into(),
            Part::Property(index) => slot.attr = self.state.properties[index],
            Part::Regions(which) => slot.regions.extend(self.state.regions.iter().skip(which.unwrap_or(0))),
            Part::Successors(which) => slot.successors.extend(self.state.successors.iter().skip(which.unwrap_or(0))),
            Part::Attributes => slot.attr = Some(Attr::dictionary(self.state.attributes.iter().copied())),
        }
        slot
    }

    fn store(&mut self, part: Part, slot: ParsedSlot, at: usize) {
        match part {
            Part::Operands(group) => {
                let start = self.operands.len();
                self.operands.extend(slot.operands);
                self.claim_operands(group, start, at);
            }
            Part::Types(group) => self.set_types(group, &slot.types),
            Part::Property(index) => self.state.properties[index] = slot.attr.or(self.state.properties[index]),
            Part::Regions(which) => {
                (which.unwrap_or(0)..).zip(slot.regions).for_each(|(index, region)| self.set_region(index, region));
            }
            Part::Successors(_) => self.state.successors.extend(slot.successors),
            Part::Attributes => {
                let entries = slot.attr.and_then(Attr::as_dictionary).unwrap_or_default();
                self.state.set_all(entries);
            }
        }
    }

    fn optional(&mut self, optional: &Optional) -> Parsed {
        let mut rest = &optional.first[..];
        while let [Element { kind: Kind::Space(_) | Kind::Newline, .. }, later @ ..] = rest {
            rest = later;
        }
        let is_there = match &rest[0].kind {
            Kind::Literal(literal) => self.parser.sees_literal(literal),
            Kind::Part(Part::Operands(_)) => self.parser.sees_operand(),
            Kind::Part(Part::Types(_)) => self.parser.sees_type(),
            Kind::Part(Part::Property(slot)) => self.parser.sees_property(self.state.def.properties[*slot].constraint),
            Kind::Qualified(_) => self.parser.sees_attribute(),
            Kind::Part(Part::Successors(_)) => self.parser.sees_successor(),
            Kind::Custom(directive, arguments) => {
                let before = self.parser.position();
                self.custom(directive, arguments)?;
                rest = &rest[1..];
                self.parser.position() != before
            }
            _ => self.parser.sees("{"),
        };
        match if is_there { rest } else { &optional.second } {
            [] => Ok(()),
            branch => self.elements(branch),
        }
    }

    #[inline(never)]
    fn clauses(&mut self, clauses: &[Vec<Element>]) -> Parsed {
        let mut seen = SmallVec::<[&str; 8]>::new();
        let opening = |clause: &[Element]| if let Kind::Literal(literal) = clause[0].kind { literal.text } else { "" };
        while let Some(clause) = clauses.iter().find(|clause| self.parser.sees(opening(clause))) {
            let keyword = opening(clause);
            if seen.contains(&keyword) {
                let message =
                    format_args!("`{keyword}` clause can appear at most once in the expansion of the oilist directive");
                return Err(self.parser.error_at(self.parser.name_position(), &message));
            }
            seen.push(keyword);
            self.elements(clause)?;
        }
        Ok(())
    }
}
