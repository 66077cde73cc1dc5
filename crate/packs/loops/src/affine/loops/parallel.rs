//! `affine.parallel`. The bounds of all its dimensions share one map for each side, whose results come in groups.

use passlab_ir::text::{Argument, Delimiter, OpParser, OpPrinter, Operands, Parsed, RegionParts, list, separated};
use passlab_ir::{
    AffineMap, Attr, Block, Dense, Folded, I32Attr, I64Attr, OpState, PropertyKind, Type, Values, Verified, ensure,
};

use super::{Parallel, Yield};
use crate::affine::maps::Inputs;
use crate::affine::{Extreme, Role, ValueMap, verify_roles};
use passlab_core::arith::AtomicRmwKind;

impl<'a> Parallel<'a> {
    pub fn loop_body(self) -> Block<'a> {
        self.loop_region().entry().expect("a verified loop has a body")
    }

    /// For each dimension, the map whose greatest result is its lower bound.
    pub fn lower_bounds(self) -> Vec<ValueMap> {
        self.side(Extreme::Max).groups()
    }

    /// For each dimension, the map whose least result is its upper bound.
    pub fn upper_bounds(self) -> Vec<ValueMap> {
        self.side(Extreme::Min).groups()
    }

    pub fn step_values(self) -> impl Iterator<Item = i64> {
        self.steps().iter().filter_map(|step| step.as_i64())
    }

    pub fn reduction_kinds(self) -> impl Iterator<Item = AtomicRmwKind> {
        self.reductions().iter().filter_map(|&kind| AtomicRmwKind::read(kind))
    }

    fn side(self, extreme: Extreme) -> Side<'a> {
        let split = self.lower_bounds_map().inputs();
        let (map, sizes, operands) = match extreme {
            Extreme::Max => (self.lower_bounds_map(), self.lower_bounds_groups(), self.operands().slice(..split)),
            Extreme::Min => (self.upper_bounds_map(), self.upper_bounds_groups(), self.operands().slice(split..)),
        };
        Side { map, sizes, operands }
    }
}

/// The lower or the upper bounds.
struct Side<'a> {
    map: &'static AffineMap,
    sizes: Dense,
    operands: Values<'a>,
}

impl Side<'_> {
    fn sizes(&self) -> impl Iterator<Item = usize> {
        (0..self.sizes.count() as usize).map(|index| self.sizes.get(index).as_i64().unwrap_or(0) as u32 as usize)
    }

    fn whole(&self) -> ValueMap {
        ValueMap::new(self.map.clone(), &self.operands.ids())
    }

    fn groups(&self) -> Vec<ValueMap> {
        let whole = self.whole();
        let mut results = self.map.results.iter().cloned();
        self.sizes().map(|size| whole.with_results(results.by_ref().take(size).collect())).collect()
    }
}

pub fn compose_bounds(op: Parallel<'_>) -> Option<Folded> {
    let old = [Extreme::Max, Extreme::Min].map(|extreme| op.side(extreme).whole());
    let new = old.clone().map(|bounds| bounds.composed(op.body()));
    (new != old).then(|| {
        Folded::in_place(move |body, op| {
            let [lower, upper] = new;
            body.set_operands(op, &[&lower.operands[..], &upper.operands].concat());
            body.set_property(op, Parallel::key().lower_bounds_map(), &lower.map);
            body.set_property(op, Parallel::key().upper_bounds_map(), &upper.map);
        })
    })
}

pub fn verify(op: Parallel<'_>) -> Verified {
    let sides = [("lower", op.side(Extreme::Max)), ("upper", op.side(Extreme::Min))];
    let arguments = op.loop_body().arguments().len();
    let steps = op.steps().len();
    let lower = op.lower_bounds_groups().count();
    let upper = op.upper_bounds_groups().count();
    ensure!(
        op,
        [arguments as u64, lower, upper] == [steps as u64; 3],
        "the number of region arguments ({arguments}) and the number of map groups for lower ({lower}) and upper \
         bound ({upper}), and the number of steps ({steps}) must all match"
    );
    for (name, side) in &sides {
        ensure!(op, side.sizes().all(|size| size > 0), "expected {name} bound map to have at least one result");
        let total: u64 = side.sizes().map(|size| size as u64).sum();
        ensure!(op, total == side.map.results.len() as u64, "expected {name} bounds map to have {total} results");
    }
    ensure!(op, op.reductions().len() == op.results().len(), "a reduction must be specified for each output");
    let are_reducible = op.reduction_kinds().zip(op.results()).all(|(kind, result)| reduces(kind, result.ty()));
    ensure!(op, are_reducible, "result type cannot match reduction attribute");
    for (name, Side { map, operands, .. }) in sides {
        ensure!(op, map.inputs() == operands.len(), "expected {name} bounds to have an operand for each map input");
        verify_roles(*op, operands, map.dims)?;
    }
    let counts = op.loop_body().arguments().all(|variable| variable.ty().is_index());
    ensure!(op, counts, "expected the induction variables to be of index type");
    Ok(())
}

/// Whether an `affine.parallel` can reduce values of a type in this way.
pub fn reduces(kind: AtomicRmwKind, ty: Type) -> bool {
    use AtomicRmwKind::*;
    match kind {
        Assign => true,
        AddF | MulF | MaximumF | MinimumF => ty.is_float(),
        AddI | MulI | AndI | OrI => ty.is_integer(),
        MaxS | MinS => ty.is_integer() && !ty.is_signless_integer() && !ty.is_unsigned_integer(),
        MaxU | MinU => ty.is_unsigned_integer(),
        MaxNumF | MinNumF | XOrI => false,
    }
}

pub fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let variables =
        list(parser, Delimiter::Parens, |parser| Ok(Argument { ty: Type::INDEX, ..parser.argument(false)? }))?;
    parser.expect("=")?;
    parse_side(parser, state, Extreme::Max, ["lowerBoundsMap", "lowerBoundsGroups"])?;
    parser.expect("to")?;
    parse_side(parser, state, Extreme::Min, ["upperBoundsMap", "upperBoundsGroups"])?;

    let mut steps = vec![Some(1); variables.len()];
    if parser.take("step") {
        steps = parser.affine_map_of_operands(Delimiter::Parens)?.0.results.iter().map(|s| s.as_constant()).collect();
    }
    let steps: Option<Vec<_>> = steps.into_iter().map(|step| step.map(I64Attr::write)).collect();
    let steps = steps.ok_or_else(|| parser.error_at(parser.name_position(), &"steps must be constant integers"))?;
    state.set(&Parallel::key().steps(), Attr::array(&steps));

    let mut reductions = Vec::new();
    if parser.take("reduce") {
        parser.expect("(")?;
        reductions = list(parser, Delimiter::None, parse_reduction)?;
        parser.expect(")")?;
    }
    state.set(&Parallel::key().reductions(), Attr::array(&reductions));
    state.result_types = parser.take_arrow_types()?;
    let region = parser.region(&variables)?;
    parser.body().ensure_terminator(region, &Yield, state.location);
    state.regions.push(region);
    parser.attr_dict(state)
}

fn parse_reduction<P: OpParser + ?Sized>(parser: &mut P) -> Parsed<Attr> {
    let position = parser.position();
    let attr = parser.attr_of_type(Some(Type::NONE))?;
    let word = attr.as_string().ok_or_else(|| parser.error_at(position, &"invalid kind of attribute specified"))?;
    let kind = AtomicRmwKind.case_named(&word).map(|kind| AtomicRmwKind.attr(kind));
    kind.ok_or_else(|| parser.error_at(position, &format_args!("invalid reduction value: {attr}")))
}

/// `(expr, max(expr, expr), …)`.
fn parse_side(parser: &mut dyn OpParser, state: &mut OpState, extreme: Extreme, names: [&str; 2]) -> Parsed {
    let mut inputs = Inputs::default();
    let mut results = Vec::new();
    let sizes = list(parser, Delimiter::Parens, |parser| {
        let (group, operands) = if parser.take(extreme.keyword()) {
            parser.affine_map_of_operands(Delimiter::Parens)?
        } else {
            let mut dims = Operands::new();
            let mut symbols = Operands::new();
            let only = parser.affine_expr_of_operands(&mut dims, &mut symbols)?;
            let map = AffineMap::new(dims.len() as u32, symbols.len() as u32, vec![only]);
            (map, dims.into_iter().chain(symbols).collect())
        };
        let values = parser.resolve_all(&operands, Type::INDEX)?;
        let (dims, symbols) = values.split_at(group.dims as usize);
        let [dims, symbols]: [Vec<_>; 2] = [(Role::Dim, dims), (Role::Symbol, symbols)]
            .map(|(role, values)| values.iter().map(|&value| inputs.find_or_push(role, value)).collect());
        results.extend(group.results.iter().map(|result| result.replace_dims_and_symbols(&dims, &symbols)));
        Ok(I32Attr::write(group.results.len() as i64))
    })?;
    let bounds = inputs.finish(results);
    state.operands.extend(bounds.operands);
    state.set(names[0], Attr::affine_map(&bounds.map));
    state.set(names[1], Attr::dense(Type::tensor(&[sizes.len() as i64], Type::I32), sizes));
    Ok(())
}

pub fn print(printer: &mut dyn OpPrinter, op: Parallel<'_>) {
    printer.text(" (");
    printer.values(op.loop_body().arguments());
    for (opening, extreme) in [(") = (", Extreme::Max), (") to (", Extreme::Min)] {
        printer.text(opening);
        let side = op.side(extreme);
        separated(printer, side.groups(), |printer, ValueMap { map, .. }| {
            if map.results.len() == 1 {
                return printer.affine_map_of_operands(&map, side.operands.clone());
            }
            write!(printer, "{}(", extreme.keyword());
            printer.affine_map_of_operands(&map, side.operands.clone());
            printer.text(")");
        });
    }
    if op.step_values().any(|step| step != 1) {
        printer.text(") step (");
        separated(printer, op.step_values(), |printer, step| write!(printer, "{step}"));
    }
    let has_results = !op.results().is_empty();
    if has_results {
        printer.text(") reduce (");
        separated(printer, op.reduction_kinds(), |printer, kind| {
            write!(printer, "\"{}\"", AtomicRmwKind.spell(kind as u64));
        });
        printer.text(") -> (");
        printer.types(&op.results().types());
    }
    printer.text(") ");
    printer.region(op.loop_region(), RegionParts::NO_ARGUMENTS.with_terminators(has_results));
    printer.dictionary(op.attributes());
}
