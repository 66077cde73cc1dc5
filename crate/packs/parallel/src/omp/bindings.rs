//! The clauses `private` and `reduction`, which give each thread a variable of its own, and the region that sees those.

use passlab_ir::text::{
    Argument, Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot, RegionParts, separated,
};
use passlab_ir::{Attr, AttrDef, Name, Op, Type, Values, Verified, ensure};
use rustc_hash::FxHashSet;

/// `#omp<reduction_modifier(task)>`.
pub(super) static REDUCTION_MODIFIER: AttrDef = AttrDef {
    name: "omp.reduction_modifier",
    parse: |parser| {
        parser.expect("(")?;
        let modifier = modifier_named(parser.keyword()?).ok_or_else(|| parser.error(&INVALID_MODIFIER))?;
        parser.expect(")").map(|()| modifier)
    },
    print: |printer, attr| name_of_modifier(attr).into_iter().for_each(|name| write!(printer, "({name})")),
    alias: "",
};

const INVALID_MODIFIER: &str = "expected one of the reduction modifiers defaultmod, inscan and task";

fn modifier_named(name: Name) -> Option<Attr> {
    let is_known = ["defaultmod", "inscan", "task"].contains(&name.as_str());
    is_known.then(|| Attr::dialect(&REDUCTION_MODIFIER, &[Attr::string(name)]))
}

fn name_of_modifier(attr: Attr) -> Option<Name> {
    attr.parameters_of(&REDUCTION_MODIFIER)?[0].as_string()
}

/// One of the two clauses, of a verified op.
pub struct Bindings<'a> {
    /// The variables outside.
    pub variables: Values<'a>,
    /// What stands for each in the region.
    pub arguments: Values<'a>,
    /// The declaration that says how each is made.
    pub symbols: &'static [Attr],
    /// For each reduction, whether its regions take pointers rather than values. Empty if none does.
    pub by_reference: &'static [i64],
}

impl<'a> Bindings<'a> {
    pub fn privates(op: Op<'a>) -> Self {
        Self::of(op, "private_vars", "private_syms", 0)
    }

    pub fn reductions(op: Op<'a>) -> Self {
        let by_reference =
            op.attr("reduction_byref").and_then(|flags| flags.as_int_array(Type::I1)).unwrap_or_default();
        Self { by_reference, ..Self::of(op, "reduction_vars", "reduction_syms", super::count(op, "private_vars")) }
    }

    fn of(op: Op<'a>, group: &str, symbols: &str, start: usize) -> Self {
        let none = op.operands().slice(..0);
        let variables = op.values_named(group).unwrap_or(none.clone());
        let all = op.region(0).entry().map_or(none, |entry| entry.arguments());
        let arguments = all.slice(start.min(all.len())..(start + variables.len()).min(all.len()));
        Self {
            variables,
            arguments,
            symbols: op.attr(symbols).and_then(Attr::as_array).unwrap_or_default(),
            by_reference: &[],
        }
    }

    fn print(&self, printer: &mut dyn OpPrinter) {
        separated(
            printer,
            self.variables.clone().zip(self.arguments.clone()).enumerate(),
            |printer, (index, (outer, inner))| {
                printer.text(if self.by_reference.get(index).is_some_and(|&flag| flag != 0) { "byref " } else { "" });
                if let Some(&symbol) = self.symbols.get(index) {
                    printer.attr(symbol);
                    printer.text(" ");
                }
                printer.value(outer);
                printer.text(" -> ");
                printer.value(inner);
            },
        );
        printer.text(" : ");
        printer.types(&self.variables.types());
        printer.text(") ");
    }
}

pub(super) fn verify(op: Op<'_>) -> Verified {
    let [privates, reductions] = [Bindings::privates(op), Bindings::reductions(op)];
    let wanted = privates.variables.len() + reductions.variables.len();
    let found = op.region(0).entry().map_or(0, |entry| entry.arguments().len());
    ensure!(op, found >= wanted, "expected at least {wanted} entry block argument(s)");
    ensure!(
        op,
        privates.symbols.len() == privates.variables.len(),
        "expected as many privatizers as private variables"
    );
    let count = reductions.variables.len();
    ensure!(
        op,
        reductions.symbols.len() == count,
        "expected as many reduction symbol references as reduction variables"
    );
    let has_flags = [0, count].contains(&reductions.by_reference.len());
    ensure!(op, has_flags, "expected as many reduction variable by reference attributes as reduction variables");
    let mut seen = FxHashSet::default();
    ensure!(
        op,
        reductions.variables.clone().all(|it| seen.insert(it.id())),
        "accumulator variable used more than once"
    );
    ensure!(op, op.attr("reduction_mod").is_none_or(|it| name_of_modifier(it).is_some()), "{INVALID_MODIFIER}");
    Ok(())
}

/// `private(@p %a -> %b : type) private_barrier reduction(mod: task, byref @r %c -> %d : type) { … }`
pub(super) const BINDINGS: Directive = Directive { name: "Bindings", parse, print };

fn parse(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let [region, privates, private_types, privatizers, barrier, modifier, sums, sum_types, by_reference, declarations] =
        slots
    else {
        unreachable!("the formats give ten arguments")
    };
    let mut arguments = Vec::new();
    if parser.take("private") {
        parser.expect("(")?;
        parse_list(parser, [privates, private_types, privatizers], &mut arguments)?;
        barrier.attr = parser.take("private_barrier").then_some(Attr::UNIT);
    }
    if parser.take("reduction") {
        parser.expect("(")?;
        if parser.take("mod") {
            parser.expect(":")?;
            modifier.attr = Some(modifier_named(parser.keyword()?).ok_or_else(|| parser.error(&INVALID_MODIFIER))?);
            parser.expect(",")?;
        }
        let flags = parse_list(parser, [sums, sum_types, declarations], &mut arguments)?;
        by_reference.attr = Some(Attr::int_array(Type::I1, &flags));
    }
    region.regions.push(parser.region(&arguments)?);
    Ok(())
}

/// Reads up to the closing bracket, and tells which entries say `byref`.
fn parse_list(
    parser: &mut dyn OpParser,
    slots: [&mut ParsedSlot; 3],
    arguments: &mut Vec<Argument>,
) -> Parsed<Vec<i64>> {
    let [variables, types, declarations] = slots;
    let start = arguments.len();
    let mut symbols = Vec::new();
    let mut flags = Vec::new();
    while flags.is_empty() || parser.take(",") {
        flags.push(i64::from(parser.take("byref")));
        symbols.push(parser.attr()?);
        variables.operands.push(parser.operand()?);
        parser.expect("->")?;
        arguments.push(parser.argument(false)?);
    }
    parser.expect(":")?;
    types.types = parser.types()?;
    if types.types.len() != flags.len() {
        return Err(parser.error(&"expected a type for each variable"));
    }
    arguments[start..].iter_mut().zip(&types.types).for_each(|(argument, &ty)| argument.ty = ty);
    declarations.attr = Some(Attr::array(&symbols));
    parser.expect(")").map(|()| flags)
}

fn print(printer: &mut dyn OpPrinter, op: Op<'_>, _: &[PrintedSlot<'_>]) {
    let [privates, reductions] = [Bindings::privates(op), Bindings::reductions(op)];
    if !privates.variables.is_empty() {
        printer.text("private(");
        privates.print(printer);
        printer.text(if op.attr("private_needs_barrier").is_some() { "private_barrier " } else { "" });
    }
    if !reductions.variables.is_empty() {
        printer.text("reduction(");
        op.attr("reduction_mod")
            .and_then(name_of_modifier)
            .into_iter()
            .for_each(|name| write!(printer, "mod: {name}, "));
        reductions.print(printer);
    }
    printer.region(op.region(0), RegionParts::NO_ARGUMENTS);
}
