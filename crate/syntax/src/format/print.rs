//! Printing an op by its format.

use passlab_ir::text::{AttrPrinter, OpPrinter, PrintedSlot, RegionParts, separated};
use passlab_ir::{Arity, Attr, Block, NamedAttr, Op, Region, Types, Value, Values, sort_by_name};

use super::{Element, Format, Group, Kind, Part};
use crate::print::OpWriter;

/// Prints what follows the name of an op that has a format.
pub(crate) fn print(printer: &mut OpWriter<'_>, op: Op<'_>) {
    match super::compiled(op.def()) {
        Ok(format) => Printing { printer, op, format }.elements(&format.elements),
        Err(why) => write!(printer, " <<{why}>>"),
    }
}

struct Printing<'a, 'p, 'w> {
    printer: &'p mut OpWriter<'w>,
    op: Op<'a>,
    format: &'static Format,
}

impl<'a> Printing<'a, '_, '_> {
    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            if element.is_spaced {
                self.printer.text(" ");
            }
            match &element.kind {
                Kind::Literal(literal) => self.printer.text(literal.text),
                Kind::Space(_) | Kind::Flag(_) => {}
                Kind::Newline => self.printer.newline(),
                Kind::Part(part @ (Part::Operands(group) | Part::Types(group))) => match (self.leading(*group), part) {
                    (Some(value), Part::Operands(_)) => self.printer.value(value),
                    (Some(value), _) => self.printer.ty(value.ty()),
                    (None, _) => self.part(*part),
                },
                Kind::Part(part) => self.part(*part),
                Kind::Container(group, _) => self.part(Part::Types(*group)),
                Kind::Qualified(slot) => self.property(*slot).into_iter().for_each(|attr| self.printer.attr(attr)),
                Kind::AttrDict { with_keyword } => self.attr_dict(*with_keyword),
                Kind::PropertyDict => self.property_dictionary(),
                Kind::FunctionalType(inputs, results) => {
                    let inputs = self.values(*inputs).types();
                    let results = self.values(*results).types();
                    self.printer.functional_type(&inputs, &results);
                }
                Kind::Custom(directive, arguments) => {
                    let slots: Vec<_> = arguments.iter().map(|argument| self.slot(argument.part)).collect();
                    (directive.print)(self.printer, self.op, &slots);
                }
                Kind::Optional(optional) => {
                    let is_first = optional.anchor.iter().any(|&part| self.has(part)) == optional.is_anchor_in_first;
                    self.elements(if is_first { &optional.first } else { &optional.second });
                }
                Kind::Clauses(clauses) => {
                    for clause in clauses {
                        if clause.iter().flat_map(Element::parts).any(|part| self.has(part)) {
                            self.elements(clause);
                        }
                    }
                }
            }
        }
    }

    fn part(&mut self, part: Part) {
        match part {
            Part::Operands(group) => self.printer.values(self.values(group)),
            Part::Types(group) => {
                let values = self.values(group);
                separated(self.printer, values, |printer, value| printer.ty(value.ty()));
            }
            Part::Property(slot) => {
                if let Some(attr) = self.property(slot) {
                    self.printer.property(self.op.def().properties[slot].constraint, attr);
                }
            }
            Part::Regions(which) => {
                let regions = self.regions(which);
                let is_implied = self.op.def().terminator.is_some();
                separated(self.printer, regions, |printer, region| {
                    printer.region(
                        region,
                        RegionParts::ALL.with_terminators(!is_implied || has_telling_terminator(region)),
                    );
                });
            }
            Part::Successors(which) => {
                let successors = self.successors(which);
                separated(self.printer, successors, |printer, block| printer.successor(block));
            }
            Part::Attributes => self.attr_dict(false),
        }
    }

    fn slot(&self, part: Part) -> PrintedSlot<'a> {
        let values = self.op.operands().slice(..0);
        let empty =
            PrintedSlot { values, types: Types::new(), attr: None, regions: Vec::new(), successors: Vec::new() };
        match part {
            Part::Operands(group) => PrintedSlot { values: self.values(group), ..empty },
            Part::Types(group) => PrintedSlot { types: self.values(group).types(), ..empty },
            Part::Property(slot) => PrintedSlot { attr: self.op.property_slots()[slot], ..empty },
            Part::Regions(which) => PrintedSlot { regions: self.regions(which), ..empty },
            Part::Successors(which) => PrintedSlot { successors: self.successors(which), ..empty },
            Part::Attributes => PrintedSlot { attr: Some(Attr::dictionary(self.op.attributes_except(&[]))), ..empty },
        }
    }

    /// Whether an anchor is there.
    fn has(&self, part: Part) -> bool {
        match part {
            Part::Operands(group) | Part::Types(group) => !self.values(group).is_empty(),
            Part::Property(slot) => self.unless_default(slot).is_some(),
            Part::Regions(which) => self.regions(which).iter().any(|region| !region.is_empty()),
            Part::Successors(which) => !self.successors(which).is_empty(),
            Part::Attributes => !self.op.attributes().is_empty(),
        }
    }

    /// The one value of a group that no group of another size comes before.
    #[inline]
    fn leading(&self, group: Group) -> Option<Value<'a>> {
        let index = group.index.checked_sub(Group::FIRST_DECLARED)?;
        match index.checked_sub(self.op.def().operands.len()) {
            None => (index < self.format.leading_operands).then(|| self.op.operand(index)),
            Some(index) => (index < self.format.leading_results).then(|| self.op.result(index)),
        }
    }

    #[inline]
    fn values(&self, group: Group) -> Values<'a> {
        let operands = self.op.def().operands.len();
        match group.index.checked_sub(Group::FIRST_DECLARED) {
            Some(index) if index < operands => self.op.operand_group(index),
            Some(index) => self.op.result_group(index - operands),
            None if group == Group::ALL_OPERANDS => self.op.operands(),
            None => self.op.results(),
        }
    }

    fn regions(&self, which: Option<usize>) -> Vec<Region<'a>> {
        let is_one = which.is_some_and(|index| self.op.def().regions[index].arity == Arity::One);
        self.op.regions().skip(which.unwrap_or(0)).take(if is_one { 1 } else { usize::MAX }).collect()
    }

    fn successors(&self, which: Option<usize>) -> Vec<Block<'a>> {
        let is_one = which.is_some_and(|index| self.op.def().successors[index].arity == Arity::One);
        self.op.successors().skip(which.unwrap_or(0)).take(if is_one { 1 } else { usize::MAX }).collect()
    }

    fn property(&self, slot: usize) -> Option<Attr> {
        self.op.property_slots()[slot].or(self.format.defaults[slot])
    }

    fn unless_default(&self, slot: usize) -> Option<Attr> {
        self.op.property_slots()[slot].filter(|&attr| Some(attr) != self.format.defaults[slot])
    }

    /// The properties that the format does not spell and that differ from their defaults.
    fn other_properties(&self) -> Vec<NamedAttr> {
        let slots = (0..self.format.is_spelled.len()).filter(|&slot| !self.format.is_spelled[slot]);
        slots
            .filter_map(|slot| Some(NamedAttr::new(self.op.def().properties[slot].name, self.unless_default(slot)?)))
            .collect()
    }

    fn attr_dict(&mut self, with_keyword: bool) {
        if self.op.attributes().is_empty() && !self.format.is_spelled.contains(&false) {
            return;
        }
        let mut entries = if self.format.has_property_dictionary { Vec::new() } else { self.other_properties() };
        entries.extend(self.op.attributes());
        if !entries.is_empty() {
            sort_by_name(&mut entries);
            self.printer.text(if with_keyword { " attributes" } else { "" });
            self.printer.dictionary(&entries);
        }
    }

    fn property_dictionary(&mut self) {
        let entries = self.other_properties();
        if !entries.is_empty() {
            self.printer.text(" <");
            self.printer.attr(Attr::dictionary(entries));
            self.printer.text(">");
        }
    }
}

/// Whether the region's terminator holds anything that an implied one would not.
fn has_telling_terminator(region: Region<'_>) -> bool {
    region.entry().and_then(Block::last_op).is_none_or(|last| {
        !last.operands().is_empty() || !last.results().is_empty() || !last.attributes_except(&[]).is_empty()
    })
}
