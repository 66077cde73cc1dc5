//! The rules of definitions: their names, their lists of parts, and what they refer to.

use std::fmt::Display;

use passlab_ir::{Attr, Name, Op, OpDef, Region, SymbolTable, Verified, ensure};
use rustc_hash::FxHashMap;

use super::{
    Attributes, Base, DefineAttribute, DefineDialect, DefineOperation, DefineType, OneRegion, Operands, Parameters,
    Regions, Results, VARIADICITIES, reference_of,
};

/// An op's name without its dialect, which is also what messages call the thing that it defines.
fn noun(op: Op<'_>) -> &'static str {
    &op.name()["irdl.".len()..]
}

fn check_name(op: Op<'_>, name: &str, subject: &dyn Display) -> Verified {
    let fault_at = |(index, letter): (usize, char)| match letter {
        '_' if index == 0 || name[..index].ends_with('_') => Some("should not contain leading or double underscores"),
        'a'..='z' | '0'..='9' | '_' => None,
        'A'..='Z' => Some("should not contain uppercase letters"),
        _ => Some("must contain only lowercase letters, digits and underscores"),
    };
    let fault = if name.is_empty() { Some("is empty") } else { name.char_indices().find_map(fault_at) };
    fault.map_or(Ok(()), |fault| Err(op.plain_error(format_args!("name of {subject} {fault}"))))
}

pub fn dialect(dialect: DefineDialect<'_>) -> Verified {
    let name = dialect.sym_name();
    let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '$'));
    ensure!(dialect, is_identifier, "invalid dialect name");
    check_name(dialect.op, &name, &"dialect")
}

pub fn definition(op: Op<'_>) -> Verified {
    let lists: [&OpDef; 5] = [&Parameters, &Operands, &Results, &Attributes, &Regions];
    for list in lists {
        if op.region(0).ops().filter(|child| child.is(list)).count() > 1 {
            let fault = "failed to verify AtMostOneChildOf trait: the operation contains at least two operations";
            return Err(op.plain_error(format_args!("{fault} of type {}", list.name)));
        }
    }
    let name = op.symbol_name().map_or("", Name::as_str);
    let sigil = if op.is(&DefineType) { '!' } else { '#' };
    let bare = name.strip_prefix(sigil).filter(|_| !op.is(&DefineOperation));
    check_name(op, bare.unwrap_or(name), &noun(op))
}

fn names_of(list: Op<'_>) -> impl Iterator<Item = Name> {
    list.attr("names").and_then(Attr::as_array).unwrap_or_default().iter().filter_map(|name| name.as_string())
}

/// No operand, result or region has the name of another.
pub fn distinct_parts(op: Op<'_>) -> Verified {
    let mut owners = FxHashMap::default();
    for list in op.region(0).ops().filter(|child| [&Operands, &Results, &Regions].contains(&child.def())) {
        for name in names_of(list) {
            if let Some(earlier) = owners.insert(name, noun(list)) {
                let later = noun(list);
                return Err(
                    op.error(format_args!("contains a value named '{name}' for both its {earlier} and {later}"))
                );
            }
        }
    }
    Ok(())
}

pub fn named_parts(list: Op<'_>) -> Verified {
    let plural = noun(list);
    let one = plural.trim_end_matches('s');
    let count = list.operands().len();
    let kinds = list.attr("variadicity").and_then(|kinds| kinds.parameters_of(&VARIADICITIES));
    for (what, found) in [("variadicities", kinds.map_or(count, <[Attr]>::len)), ("names", names_of(list).count())] {
        ensure!(
            list,
            found == count,
            "the number of {plural} and their {what} must be the same, but got {count} and {found} respectively"
        );
    }
    let mut indices = FxHashMap::default();
    for (index, name) in names_of(list).enumerate() {
        check_name(list, &name, &format_args!("{one} #{index}"))?;
        if let Some(earlier) = indices.insert(name, index) {
            let message = format_args!("name of {one} #{index} is a duplicate of the name of {one} #{earlier}");
            return Err(list.error(message));
        }
    }
    Ok(())
}

pub fn attributes(list: Attributes<'_>) -> Verified {
    let names = list.names().len();
    let count = list.constraints().len();
    ensure!(
        list,
        names == count,
        "the number of attribute names and their constraints must be the same but got {names} and {count} respectively"
    );
    Ok(())
}

pub fn region(region: OneRegion<'_>) -> Verified {
    let blocks = region.blocks().unwrap_or(1);
    ensure!(region, blocks >= 1, "the number of blocks is expected to be >= 1 but got {blocks}");
    Ok(())
}

pub fn base(base: Base<'_>) -> Verified {
    let has_one = base.base_ref().is_some() != base.base_name().is_some();
    ensure!(base, has_one, "the base type or attribute should be specified by either a name or a reference");
    let has_sigil = base.base_name().is_none_or(|name| name.starts_with(['!', '#']));
    ensure!(base, has_sigil, "the base type or attribute name should start with '!' or '#'");
    Ok(())
}

pub fn has_operands(op: Op<'_>) -> Verified {
    ensure!(op, !op.operands().is_empty(), "expected 1 or more operands, but found 0");
    Ok(())
}

/// The references inside a dialect start at the table around it, so they are checked with that table.
pub fn references(dialect: Op<'_>, table: &SymbolTable<'_>) -> Verified {
    for op in dialect.regions().flat_map(Region::walk) {
        let Some(reference) = reference_of(op) else { continue };
        let Some(target) = table.resolve(reference) else {
            return Err(op.error(format_args!("symbol '{reference}' not found")));
        };
        ensure!(
            op,
            target.is(&DefineType) || target.is(&DefineAttribute),
            "symbol '{reference}' does not refer to a type or attribute definition (refers to '{}')",
            target.name()
        );
    }
    Ok(())
}
