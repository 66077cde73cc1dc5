//! Reading verified irdl ops as plain rules, and refusing those that cannot be checked.

use passlab_ir::{
    Attr, Context, Diagnostic, Name, Op, OpDef, PropertyKind, Region, SymbolTable, Traits, ValueId, Values, ensure,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Declared;
use super::constraints::{Constraint, Variable};
use super::kind::Kind;
use super::ops::{Group, OpRules, RegionRules};
use super::parametric::ParameterRules;
use crate::irdl::{
    AllOf, AnyOf, Anything, Attributes, Base, DefineAttribute, DefineDialect, DefineOperation, DefineType, Is,
    OneRegion, Operands, Parameters, Parametric, Predicate, Regions, Results, Variadicities, Variadicity, reference_of,
};

type Read<T> = Result<T, Diagnostic>;

/// Checking a constraint recurses, and may visit a shared one once for each path to it.
const MOST_DEPTH: usize = 128;
const MOST_PATHS: usize = 1 << 16;

pub(super) fn dialects(context: &Context, root: Op<'_>) -> Read<Vec<Declared>> {
    let mut all = Vec::<Declared>::new();
    for holder in root.walk_deep().filter(|op| op.has(Traits::SYMBOL_TABLE)) {
        let table = SymbolTable::new(holder);
        for dialect in holder.regions().flat_map(Region::ops).filter_map(Op::cast::<DefineDialect>) {
            let name = dialect.sym_name();
            let is_taken = context.dialect(&name).is_some() || all.iter().any(|earlier| earlier.name == name);
            ensure!(dialect, !is_taken, "defines '{name}', but a dialect of that name is registered already");
            all.push(read_dialect(dialect, context, &table)?);
        }
    }
    Ok(all)
}

fn read_dialect(dialect: DefineDialect<'_>, context: &Context, table: &SymbolTable<'_>) -> Read<Declared> {
    let mut declared =
        Declared { name: dialect.sym_name(), types: Vec::new(), attributes: Vec::new(), ops: Vec::new() };
    let is_definition = |op: &Op<'_>| [&DefineType, &DefineAttribute, &DefineOperation].contains(&op.def());
    for definition in dialect.definitions().ops().filter(is_definition) {
        let mut reader = Reader { context, table, definition, variables: FxHashMap::default(), entries: Vec::new() };
        definition.region(0).ops().try_for_each(|op| reader.add(op))?;
        if definition.is(&DefineOperation) {
            declared.ops.push(reader.into_op_rules()?);
        } else {
            let list = if definition.is(&DefineType) { &mut declared.types } else { &mut declared.attributes };
            list.push(reader.into_parameter_rules()?);
        }
    }
    Ok(declared)
}

/// `dialect.mnemonic`.
fn full_name(definition: Op<'_>) -> Name {
    let name_of = |op: Option<Op<'_>>| op.and_then(Op::symbol_name).map_or("", Name::as_str);
    Name::new(&format!("{}.{}", name_of(definition.parent_op()), name_of(Some(definition))))
}

struct Entry {
    constraint: Constraint,
    depth: usize,
    paths: usize,
}

/// Reads one type, attribute or op.
struct Reader<'a, 't> {
    context: &'a Context,
    table: &'a SymbolTable<'t>,
    definition: Op<'a>,
    variables: FxHashMap<ValueId, Variable>,
    entries: Vec<Entry>,
}

impl<'a> Reader<'a, '_> {
    fn variables(&self, user: Op<'_>, values: Values<'_>) -> Read<Vec<Variable>> {
        let foreign = || user.error("uses a constraint that is not one of its definition");
        values.map(|value| self.variables.get(&value.id()).copied().ok_or_else(foreign)).collect()
    }

    fn add(&mut self, op: Op<'_>) -> Read<()> {
        ensure!(op, !op.is(&Predicate), "is C++, which a dialect that is loaded at run time cannot call");
        if ![&Anything, &Is, &Base, &Parametric, &AnyOf, &AllOf].contains(&op.def()) {
            return Ok(());
        }
        let parts = self.variables(op, op.operands())?;
        let depth = 1 + parts.iter().map(|&part| self.entries[part].depth).max().unwrap_or(0);
        let paths = parts.iter().map(|&part| self.entries[part].paths).fold(1, usize::saturating_add);
        ensure!(op, depth <= MOST_DEPTH, "nests constraints more than {MOST_DEPTH} levels deep");
        ensure!(op, paths <= MOST_PATHS, "stands for more than {MOST_PATHS} constraints when it is written out");
        let constraint = match op.cast::<Is>() {
            Some(is) => Constraint::Is(is.expected()),
            None if op.is(&Base) => Constraint::Base(self.kind(op)?),
            None if op.is(&Parametric) => Constraint::Parametric(self.kind(op)?, parts),
            None if op.is(&AnyOf) => self.check_choices(op, &parts).map(|()| Constraint::AnyOf(parts))?,
            None if op.is(&AllOf) => Constraint::AllOf(parts),
            None => Constraint::Anything,
        };
        self.variables.insert(op.result(0).id(), self.entries.len());
        self.entries.push(Entry { constraint, depth, paths });
        Ok(())
    }

    fn kind(&self, op: Op<'_>) -> Read<Kind> {
        if let Some(target) = reference_of(op).and_then(|reference| self.table.resolve(reference)) {
            return Ok(Kind { is_type: target.is(&DefineType), name: full_name(target) });
        }
        let spelling = op.cast().and_then(Base::base_name).map_or("", Name::as_str);
        let kind = Kind { is_type: spelling.starts_with('!'), name: Name::new(spelling.get(1..).unwrap_or_default()) };
        if !kind.is_in(self.context) {
            return Err(op.plain_error(format_args!("no registered {} with name {spelling}", kind.noun())));
        }
        Ok(kind)
    }

    /// A choice that fails keeps what it has assigned, so no two may start on the same attribute.
    fn check_choices(&self, op: Op<'_>, choices: &[Variable]) -> Read<()> {
        let refuse = |why: &dyn std::fmt::Display| {
            Err(op.plain_error("any_of constraints are not in the correct form").with_note(op.location(), why))
        };
        let mut taken = FxHashSet::default();
        for &choice in choices {
            let mut kinds = FxHashSet::default();
            let mut pending = vec![choice];
            while let Some(variable) = pending.pop() {
                match &self.entries[variable].constraint {
                    Constraint::Anything => return refuse(&"one choice accepts anything"),
                    Constraint::Parametric(kind, _) => _ = kinds.insert(*kind),
                    Constraint::AnyOf(inner) => pending.extend(inner),
                    Constraint::AllOf(inner) => pending.extend(inner.first()),
                    Constraint::Is(_) | Constraint::Base(_) => {}
                }
            }
            if let Some(kind) = kinds.into_iter().find(|&kind| !taken.insert(kind)) {
                return refuse(&format_args!("two choices constrain the parameters of '{}'", kind.name));
            }
        }
        Ok(())
    }

    fn child(&self, def: &OpDef) -> Option<Op<'a>> {
        self.definition.region(0).ops().find(|op| op.is(def))
    }

    fn listed(&self, list: Option<Op<'_>>) -> Read<Vec<Variable>> {
        list.map_or(Ok(Vec::new()), |list| self.variables(list, list.operands()))
    }

    fn groups(&self, list: Option<Op<'_>>) -> Read<Vec<Group>> {
        let kinds = list.and_then(|list| Variadicities::read(list.attr("variadicity")?));
        let group = |(constraint, &kind): (Variable, &Attr)| match Variadicity::read(kind) {
            Some(Variadicity::Variadic) => Group { constraint, least: 0, most: usize::MAX },
            Some(Variadicity::Optional) => Group { constraint, least: 0, most: 1 },
            _ => Group { constraint, least: 1, most: 1 },
        };
        Ok(self.listed(list)?.into_iter().zip(kinds.unwrap_or_default()).map(group).collect())
    }

    fn regions(&self) -> Read<Vec<RegionRules>> {
        let Some(list) = self.child(&Regions) else { return Ok(Vec::new()) };
        let mut all = Vec::new();
        for value in list.operands() {
            let region = value.defining_op().and_then(Op::cast::<OneRegion>);
            let region = region.ok_or_else(|| list.error("uses a region that no 'irdl.region' defines"))?;
            let arguments = region.has_arguments().map(|()| self.listed(Some(region.op))).transpose()?;
            all.push(RegionRules { blocks: region.blocks().map(|blocks| blocks as usize), arguments });
        }
        Ok(all)
    }

    /// Of two entries with one name, the later counts.
    fn attributes(&self) -> Read<Vec<(Name, Variable)>> {
        let list = self.child(&Attributes);
        let names = list.map_or(&[][..], |op| Attributes { op }.names()).iter().filter_map(|name| name.as_string());
        let entries: Vec<_> = names.zip(self.listed(list)?).collect();
        let mut seen = FxHashSet::default();
        let mut kept: Vec<_> = entries.into_iter().rev().filter(|&(name, _)| seen.insert(name)).collect();
        kept.reverse();
        Ok(kept)
    }

    fn into_constraints(self) -> Vec<Constraint> {
        self.entries.into_iter().map(|entry| entry.constraint).collect()
    }

    fn into_parameter_rules(self) -> Read<ParameterRules> {
        let parameters = self.listed(self.child(&Parameters))?;
        Ok(ParameterRules { name: full_name(self.definition), parameters, constraints: self.into_constraints() })
    }

    fn into_op_rules(self) -> Read<OpRules> {
        Ok(OpRules {
            name: full_name(self.definition),
            operands: self.groups(self.child(&Operands))?,
            results: self.groups(self.child(&Results))?,
            attributes: self.attributes()?,
            regions: self.regions()?,
            constraints: self.into_constraints(),
        })
    }
}
