//! `omp.loop_nest`: the loops whose iterations an op around them shares out.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed, RegionParts, list, separated};
use passlab_ir::{Attr, I64Array, I64Attr, OpState, Type, UnitAttr, Verified, ensure, ops};

use super::{DIALECT, INT_LIKE, Wsloop};

const SPELLED: [&str; 3] = ["collapse_num_loops", "loop_inclusive", "tile_sizes"];

ops! {
    pub(super) NEST_OPS;

    /// A rectangular nest of loops.
    LoopNest "omp.loop_nest" {
        operands: [lower_bounds: INT_LIKE[*], upper_bounds: INT_LIKE[*], steps: INT_LIKE[*]],
        properties: [collapse_num_loops: I64Attr = 1, loop_inclusive: UnitAttr[?], tile_sizes: I64Array[?]],
        regions: [region: Any],
        traits: [RECURSIVE_EFFECTS],
        parse: parse,
        print: print,
        verify: verify,
    }
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let [collapse, inclusive, tiles] = SPELLED;
    let mut variables = list(parser, Delimiter::Parens, |parser| parser.argument(false))?;
    let ty = parser.colon_type()?;
    variables.iter_mut().for_each(|variable| variable.ty = ty);
    for before in ["=", "to", "step"] {
        if before == "step" && parser.take("inclusive") {
            state.set(inclusive, Attr::UNIT);
        }
        parser.expect(before)?;
        let start = parser.position();
        let values = parser.operands(Delimiter::Parens)?;
        if values.len() != variables.len() {
            return Err(parser.error_at(start, &format_args!("expected {} operands", variables.len())));
        }
        state.operands.extend(parser.resolve_all(&values, ty)?);
    }
    if parser.take("collapse") {
        parser.expect("(")?;
        state.set(collapse, Attr::integer(Type::I64, parser.integer()?));
        parser.expect(")")?;
    }
    if parser.take("tiles") {
        state.set(tiles, Attr::int_array(Type::I64, &list(parser, Delimiter::Parens, |parser| parser.integer())?));
    }
    state.regions.push(parser.region(&variables)?);
    parser.attr_dict(state)
}

fn print(printer: &mut dyn OpPrinter, nest: LoopNest<'_>) {
    let Some(entry) = nest.region().entry() else { return };
    printer.text(" (");
    printer.values(entry.arguments());
    printer.text(") : ");
    printer.ty(entry.argument(0).ty());
    let step = if nest.loop_inclusive().is_some() { "inclusive step" } else { "step" };
    for (before, values) in [("=", nest.lower_bounds()), ("to", nest.upper_bounds()), (step, nest.steps())] {
        write!(printer, " {before} (");
        printer.values(values);
        printer.text(")");
    }
    if nest.collapse_num_loops() > 1 {
        write!(printer, " collapse({})", nest.collapse_num_loops());
    }
    if let Some(sizes) = nest.tile_sizes() {
        printer.text(" tiles(");
        separated(printer, sizes, |printer, size| write!(printer, "{size}"));
        printer.text(")");
    }
    printer.text(" ");
    printer.region(nest.region(), RegionParts::NO_ARGUMENTS);
    printer.attr_dict(nest.op, &SPELLED);
}

fn verify(nest: LoopNest<'_>) -> Verified {
    let depth = nest.steps().len();
    ensure!(nest, depth > 0, "must represent at least one loop");
    let variables = nest.region().entry().map(|entry| entry.arguments().types()).unwrap_or_default();
    let has_ranges = variables.len() == depth && nest.operands().len() == 3 * depth;
    ensure!(nest, has_ranges, "number of range arguments and IVs do not match");
    let are_alike = nest.operands().types().iter().chain(&variables).all(|&ty| ty == variables[0]);
    ensure!(nest, are_alike, "range argument type does not match corresponding IV type");
    let collapsed = nest.collapse_num_loops();
    ensure!(nest, collapsed >= 1, "collapse value must be at least 1");
    ensure!(nest, collapsed <= depth as i64, "collapse value is larger than the number of loops");
    ensure!(
        nest,
        nest.tile_sizes().is_none_or(|sizes| sizes.len() <= depth),
        "too few canonical loops for tile dimensions"
    );
    let is_wrapped = nest.parent_op().is_some_and(|parent| parent.is(&Wsloop) || !parent.def().is_registered());
    ensure!(nest, is_wrapped, "expects parent op to be a loop wrapper");
    Ok(())
}
