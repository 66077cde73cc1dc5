//! The pieces of syntax that irdl ops share.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Directive, Parsed, RegionParts, list, separated};
use passlab_ir::{Attr, PropertyKind};

use super::{Variadicities, Variadicity};

/// A region of one block, which is left out if that is empty.
pub const BODY: Directive = Directive {
    name: "Body",
    parse: |parser, slots| {
        let region = if parser.sees("{") { parser.region(&[])? } else { parser.body().create_region() };
        let body = parser.body();
        if body.region(region).is_empty() {
            let block = body.create_block();
            body.place_block(block, region, None);
        }
        slots[0].regions.push(region);
        Ok(())
    },
    print: |printer, _, slots| {
        for &region in slots[0].regions.iter().filter(|region| region.ops().next().is_some()) {
            printer.region(region, RegionParts::ALL);
        }
    },
};

/// `(name: %constraint, …)`. With a third argument, `optional` or `variadic` may stand before a constraint.
pub const NAMED: Directive = Directive {
    name: "Named",
    parse: |parser, slots| {
        let has_kinds = slots.len() > 2;
        let mut kinds = Vec::new();
        let names = list(parser, Delimiter::Parens, |parser| {
            let name = parser.keyword()?;
            parser.expect(":")?;
            let kind = Variadicity.cases.iter().find(|(word, _)| has_kinds && parser.take(word));
            kinds.push(Variadicity.attr(kind.map_or(Variadicity::Single as u64, |&(_, value)| value)));
            slots[0].operands.push(parser.operand()?);
            Ok(Attr::string(name))
        })?;
        slots[1].attr = Some(Attr::array(&names));
        if has_kinds {
            slots[2].attr = Some(Variadicities::write(&kinds));
        }
        Ok(())
    },
    print: |printer, _, slots| {
        let names = slots[1].attr.and_then(Attr::as_array).unwrap_or_default();
        let kinds = slots.get(2).and_then(|slot| Variadicities::read(slot.attr?)).unwrap_or_default();
        let entries = names.iter().filter_map(|name| name.as_string()).zip(slots[0].values.clone());
        printer.text("(");
        separated(printer, entries.enumerate(), |printer, (index, (name, constraint))| {
            write!(printer, "{name}: ");
            let kind = kinds.get(index).and_then(|&kind| Variadicity.value(kind));
            if let Some(kind) = kind.filter(|&kind| kind != Variadicity::Single as u64) {
                write!(printer, "{} ", Variadicity.spell(kind));
            }
            printer.value(constraint);
        });
        printer.text(")");
    },
};

pub fn parse_variadicities(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    let kinds = list(parser, Delimiter::Squares, |parser| parser.property(<Variadicity as PropertyKind>::CONSTRAINT))?;
    Ok(Variadicities::write(&kinds))
}

pub fn print_variadicities(printer: &mut dyn AttrPrinter, attr: Attr) {
    let kinds = Variadicities::read(attr).unwrap_or_default().iter().filter_map(|&kind| Variadicity.value(kind));
    printer.text("[");
    separated(printer, kinds, |printer, kind| write!(printer, " {}", Variadicity.spell(kind)));
    printer.text("]");
}
