//! Variables, aliases, and what else has a name in the module.

use passlab_ir::{Attr, Name, Op, OpDef, Type};
use passlab_llvm::llvm::types::{array, pointer, structure};
use passlab_llvm::llvm::{Func, Global};

use crate::Exported;
use crate::attributes::Attributes;
use crate::constant::literal::Literals;
use crate::constant::{Constant, Kind};
use crate::function::evaluate;
use crate::module::{Exporter, Line};
use crate::spelling::{AsMutString, array_of, flag, keyword, keyword_unless, named, number_of, put, quoted, string_of};

pub fn name_of(symbol: Op<'_>) -> String {
    named('@', symbol.symbol_name().unwrap_or_else(|| "".into()))
}

/// The linkage, `dso_local` unless that goes without saying, and the visibility. Each has a space after it.
pub fn linkage(symbol: Op<'_>) -> String {
    let linkage = keyword_unless(symbol, "linkage", "external");
    if ["private ", "internal "].contains(&&*linkage) {
        return linkage;
    }
    let visibility = keyword_unless(symbol, "visibility_", "");
    let is_implied = !visibility.is_empty() && linkage != "extern_weak ";
    format!("{linkage}{}{visibility}", if is_implied { "" } else { flag(symbol, "dso_local", "dso_local ") })
}

fn storage(symbol: Op<'_>) -> String {
    let thread = flag(symbol, "thread_local_", "thread_local ");
    format!("{}{thread}{}", linkage(symbol), keyword_unless(symbol, "unnamed_addr", ""))
}

impl Exporter<'_> {
    pub fn address_of(&self, name: Name, ty: Option<Type>) -> Option<Constant> {
        let symbol = self.symbols.get(name)?;
        let space = if symbol.is(&Func) { Some(self.target.program_space) } else { number_of(symbol, "addr_space") };
        let content = symbol.cast::<Global>().map(Global::global_type);
        let alignment = content.map(|ty| number_of(symbol, "alignment").unwrap_or(self.target.alignments(ty).required));
        let kind = Kind::Symbol {
            name,
            bytes: content.map_or(0, |ty| self.target.bits(ty).div_ceil(8)),
            alignment: alignment.unwrap_or(1),
            may_be_null: keyword(symbol, "linkage").is_some_and(|linkage| linkage == "extern_weak"),
        };
        Some(Constant::new(ty.unwrap_or(pointer(space.unwrap_or(0) as u32)), kind))
    }

    pub fn literal(&self, op: Op<'_>, value: Attr, ty: Type) -> Exported<Constant> {
        let literals = Literals { module: self.module, address_of: &|name| self.address_of(name, None) };
        let constant = literals.convert(value, ty).filter(|constant| constant.ty == ty);
        constant.ok_or_else(|| op.plain_error(format_args!("unsupported constant value for the type '{ty}'")))
    }

    pub fn global(&mut self, global: Global<'_>) -> Exported {
        let op = global.op;
        let ty = global.global_type();
        let linkage = keyword(op, "linkage").unwrap_or_default();
        let value = match global.value() {
            _ if linkage == "extern_weak" => None,
            Some(value) => Some(self.literal(op, value, ty)?),
            None if !op.region(0).is_empty() => Some(evaluate(self, op)?),
            None => (linkage != "external").then(|| Constant::new(ty, Kind::Undef)),
        };
        let external = if value.is_none() && linkage == "external" { "external " } else { "" };
        let mut text = format!("{} = {external}{}", name_of(op), storage(op));
        if let Some(space @ 1..) = number_of(op, "addr_space") {
            put!(text, "addrspace({space}) ");
        }
        text += flag(op, "externally_initialized", "externally_initialized ");
        text += if global.is_constant().is_some() { "constant " } else { "global " };
        text += &value.map_or_else(|| self.printer.types.text(ty).to_string(), |value| self.printer.typed(&value));
        text += &self.placement(op, ", ");
        for node in array_of(op, "dbg_exprs").iter().filter_map(|&variable| self.metadata.debug_node(variable)) {
            put!(text, ", !dbg {node}");
        }
        let mut attributes = Attributes::default();
        attributes.add_properties(op)?;
        text += &self.group(&attributes);
        self.sections.variables.push(Line::of(op, text));
        Ok(())
    }

    /// The section, the comdat and the alignment of a variable or a function, each after the separator.
    pub fn placement(&mut self, symbol: Op<'_>, separator: &str) -> String {
        let mut text = String::new();
        if let Some(section) = string_of(symbol, "section").filter(|section| !section.is_empty())
            && !(symbol.is(&Func) && symbol.region(0).is_empty())
        {
            put!(text, "{separator}section {}", quoted(section.as_bytes()));
        }
        if let Some(selector) = symbol.attr("comdat").and_then(|reference| self.symbols.resolve(reference))
            && let Some(name) = selector.symbol_name()
        {
            let comdat = named('$', name);
            put!(text, "{separator}comdat");
            if symbol.symbol_name() != Some(name) {
                put!(text, "({comdat})");
            }
            let rule = format!("{comdat} = comdat {}", keyword(selector, "comdat").unwrap_or_default());
            self.sections.comdats.extend(self.declared.insert(comdat).then(|| Line::of(selector, rule)));
        }
        if let Some(alignment @ 1..) = number_of(symbol, "alignment") {
            put!(text, "{separator}align {alignment}");
        }
        text
    }

    /// The one variable that lists the functions of all ops of a kind.
    pub fn startup_list(&mut self, ops: &[Op<'_>], def: &OpDef, property: &str) {
        let entry_type = structure(&[Type::I32, pointer(self.target.program_space as u32), pointer(0)]);
        let address = |reference: &Attr| self.address_of(reference.as_flat_symbol_ref()?, None);
        let mut entries = Vec::new();
        let lists: Vec<_> = ops.iter().copied().filter(|op| op.is(def)).collect();
        for &op in &lists {
            let rows = array_of(op, property).iter().zip(array_of(op, "priorities")).zip(array_of(op, "data"));
            entries.extend(rows.filter_map(|((function, priority), data)| {
                let data = address(data).unwrap_or(Constant::zero(pointer(0)));
                Some(Constant::aggregate(
                    entry_type,
                    vec![Constant::integer(32, priority.as_i64()?), address(function)?, data],
                ))
            }));
        }
        if let Some(&first) = lists.first() {
            let list = self.printer.typed(&Constant::aggregate(array(entry_type, entries.len() as u64), entries));
            self.sections.variables.push(Line::of(first, format!("@llvm.global_{property} = appending global {list}")));
        }
    }

    fn type_in(&self, op: Op<'_>, property: &str) -> String {
        self.printer.types.result(op.attr(property).and_then(Attr::as_type)).to_string()
    }

    pub fn alias(&mut self, op: Op<'_>) -> Exported {
        let aliasee = evaluate(self, op)?;
        let is_symbol = matches!(aliasee.kind, Kind::Symbol { .. });
        let aliasee = if is_symbol { self.printer.typed(&aliasee) } else { self.printer.bare(&aliasee) };
        let text = format!("{} = {}alias {}, {aliasee}", name_of(op), storage(op), self.type_in(op, "alias_type"));
        self.sections.aliases.push(Line::of(op, text));
        Ok(())
    }

    pub fn ifunc(&mut self, op: Op<'_>) {
        let resolver = op.attr("resolver").and_then(|name| self.address_of(name.as_flat_symbol_ref()?, None));
        let resolver = resolver.map(|resolver| self.printer.typed(&resolver)).unwrap_or_default();
        let text = format!("{} = {}ifunc {}, {resolver}", name_of(op), linkage(op), self.type_in(op, "i_func_type"));
        self.sections.ifuncs.push(Line::of(op, text));
    }
}
