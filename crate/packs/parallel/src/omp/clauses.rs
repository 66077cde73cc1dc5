//! The clauses whose syntax a format string cannot spell.

use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot, list, separated};
use passlab_ir::{Attr, Op, PropertyKind, Value, enum_attr};

enum_attr! {
    /// Where the threads of a team run.
    pub ProcBind "ProcBindKind Clause": Bare("omp.procbindkind") {
        Primary = 0 "primary", Master = 1 "master", Close = 2 "close", Spread = 3 "spread",
    }

    /// How iterations are dealt out to threads.
    pub ScheduleKind "ScheduleKind Clause": Bare("omp.schedulekind") {
        Static = 0 "static", Dynamic = 1 "dynamic", Guided = 2 "guided", Auto = 3 "auto", Runtime = 4 "runtime",
        Distribute = 5 "distribute",
    }

    /// Whether a thread gets its iterations in rising order.
    pub ScheduleModifier "OpenMP Schedule Modifier": Bare("omp.sched_mod") {
        None = 0 "none", Monotonic = 1 "monotonic", Nonmonotonic = 2 "nonmonotonic", Simd = 3 "simd",
    }

    /// That iterations may run in any order.
    pub OrderKind "OrderKind Clause": Bare("omp.orderkind") { Concurrent = 1 "concurrent" }

    /// Whether that order is the same each time.
    pub OrderModifier "OpenMP Order Modifier": Bare("omp.order_mod") {
        Reproducible = 0 "reproducible", Unconstrained = 1 "unconstrained",
    }
}

/// `%allocator : type -> %variable : type, …`
pub(super) const ALLOCATE: Directive = Directive { name: "Allocate", parse: parse_allocate, print: print_allocate };
/// `%variable = %step : type, …`
pub(super) const LINEAR: Directive = Directive { name: "Linear", parse: parse_linear, print: print_linear };
/// `modifier:kind`, or only the kind.
pub(super) const ORDER: Directive = Directive { name: "Order", parse: parse_order, print: print_order };
/// `kind = %chunk : type, modifier, simd`, where all but the kind is optional.
pub(super) const SCHEDULE: Directive = Directive { name: "Schedule", parse: parse_schedule, print: print_schedule };

/// `%value : type`, into a slot for operands and the next one for their types.
fn parse_typed(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    slots[0].operands.push(parser.operand()?);
    slots[1].types.push(parser.colon_type()?);
    Ok(())
}

fn print_typed(printer: &mut dyn OpPrinter, value: Value<'_>) {
    printer.value(value);
    printer.text(" : ");
    printer.ty(value.ty());
}

fn parse_allocate(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let pair = |parser: &mut (dyn OpParser + '_)| {
        parse_typed(parser, &mut slots[2..])?;
        parser.expect("->")?;
        parse_typed(parser, slots)
    };
    list(parser, Delimiter::None, pair).map(drop)
}

fn print_allocate(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    separated(printer, slots[0].values.clone().zip(slots[2].values.clone()), |printer, (variable, allocator)| {
        print_typed(printer, allocator);
        printer.text(" -> ");
        print_typed(printer, variable);
    });
}

fn parse_linear(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    list(parser, Delimiter::None, |parser| {
        slots[0].operands.push(parser.operand()?);
        parser.expect("=")?;
        slots[2].operands.push(parser.operand()?);
        slots[1].types.push(parser.colon_type()?);
        Ok(())
    })
    .map(drop)
}

fn print_linear(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    separated(printer, slots[0].values.clone().zip(slots[2].values.clone()), |printer, (variable, step)| {
        printer.value(variable);
        printer.text(" = ");
        printer.value(step);
        printer.text(" : ");
        printer.ty(variable.ty());
    });
}

fn parse_order(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    if !parser.sees("concurrent") {
        slots[1].attr = Some(parser.property(OrderModifier::CONSTRAINT)?);
        parser.expect(":")?;
    }
    slots[0].attr = Some(parser.property(OrderKind::CONSTRAINT)?);
    Ok(())
}

fn print_order(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    if let Some(modifier) = slots[1].attr {
        printer.property(OrderModifier::CONSTRAINT, modifier);
        printer.text(":");
    }
    printer.text("concurrent");
}

fn parse_schedule(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    slots[0].attr = Some(parser.property(ScheduleKind::CONSTRAINT)?);
    if parser.take("=") {
        parse_typed(parser, &mut slots[3..])?;
    }
    if parser.take(",") {
        let is_simd = parser.take("simd");
        let modifier =
            if is_simd { ScheduleModifier::None.into() } else { parser.property(ScheduleModifier::CONSTRAINT)? };
        slots[1].attr = Some(modifier);
        if is_simd || (parser.take(",") && parser.expect("simd").map(|()| true)?) {
            slots[2].attr = Some(Attr::UNIT);
        }
    }
    Ok(())
}

fn print_schedule(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    printer.property(ScheduleKind::CONSTRAINT, slots[0].attr.unwrap_or_else(|| ScheduleKind::Static.into()));
    if let Some(chunk) = slots[3].values.only() {
        printer.text(" = ");
        print_typed(printer, chunk);
    }
    if let Some(modifier) = slots[1].attr {
        printer.text(", ");
        printer.property(ScheduleModifier::CONSTRAINT, modifier);
    }
    printer.text(if slots[2].attr.is_some() { ", simd" } else { "" });
}
