//! `scf.forall`: a grid of threads, each of which may write a slice of some shared tensors.

mod simplify;

use passlab_interfaces::stack::Concurrent;
use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Operands, Parsed};
use passlab_ir::{
    ANY_TYPE, Attr, AttrKind, Block, BlockId, Body, FoldResult, I64Array, INDEX, Location, OPERAND_SEGMENT_SIZES, Op,
    OpState, Position, RANKED_TENSOR, RegionId, Traits, Type, Values, Verified, ensure, ops, property_kinds,
};

use super::syntax::{
    parse_assignments, parse_body, parse_induction_variables, print_assignments, print_body, print_result_types,
    set_types,
};
use super::{DIALECT, block_of, end_of, flow};
use crate::indexing::{mixed, parse_index_list, print_index_list, verify_index_list};
use passlab_interfaces::destination::Destinations;
use passlab_interfaces::parallel_write::shared_destination;

property_kinds! {
    pub DeviceMapping "Device Mapping array attribute", list of Attr {
        Array, |attr| attr.as_array_of(is_device_unit), Attr::array
    }
}

/// The attributes that say what runs a dimension, besides those of unknown dialects.
const DEVICE_UNITS: [&str; 6] =
    ["gpu.block", "gpu.warpgroup", "gpu.warp", "gpu.thread", "gpu.lane", "gpu.memory_space"];
/// An attribute among them that stands for no dimension, but picks the units that take part.
const DEVICE_MASK: &str = "gpu.mask";

fn is_device_unit(attr: Attr) -> bool {
    match attr.kind() {
        AttrKind::Opaque { .. } => true,
        AttrKind::Enum { def, .. } => def.name().is_some_and(|name| DEVICE_UNITS.contains(&name)),
        _ => is_device_mask(attr),
    }
}

fn is_device_mask(attr: Attr) -> bool {
    matches!(attr.kind(), AttrKind::Dialect { def, .. } if def.name == DEVICE_MASK)
}

ops! {
    pub(super) FORALL_OPS;

    /// Runs its body as one thread for each point of a grid, and gives the shared tensors as the threads left them.
    Forall "scf.forall" {
        operands: [lower_bounds: INDEX[*], upper_bounds: INDEX[*], steps: INDEX[*], shared: RANKED_TENSOR[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [
            static_lower as "staticLowerBound": I64Array,
            static_upper as "staticUpperBound": I64Array,
            static_step as "staticStep": I64Array,
            mapping: DeviceMapping[?],
        ],
        regions: [region: One],
        traits: [LOOP, ALLOCATION_SCOPE, RECURSIVE_EFFECTS, OPERAND_SEGMENTS],
        terminator: InParallel,
        interfaces: [Concurrent, flow::FORALL, Destinations { operands: |op| op.operand_group_range(3) }],
        parse: parse_forall,
        print: print_forall,
        verify: verify_forall,
        patterns: simplify::PATTERNS,
    }

    /// Ends the body of an `scf.forall`, and holds one thread's writes to the shared tensors.
    InParallel "scf.forall.in_parallel" {
        regions: [region: One],
        traits: [PURE, TERMINATOR, NO_TERMINATOR, SINGLE_BLOCK, GRAPH_REGIONS],
        parents: [Forall],
        parse: parse_in_parallel,
        print: print_in_parallel,
        verify: verify_in_parallel,
    }
}

/// The properties that hold the static parts of the lower bounds, the upper bounds and the steps.
const STATICS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl<'a> Forall<'a> {
    pub fn loop_body(self) -> Block<'a> {
        block_of(self.region())
    }

    pub fn induction_variables(self) -> Values<'a> {
        self.loop_body().arguments().slice(..self.static_lower().len())
    }

    /// The arguments of the body that stand for the shared tensors.
    pub fn shared_arguments(self) -> Values<'a> {
        self.loop_body().arguments().slice(self.static_lower().len()..)
    }

    pub fn in_parallel(self) -> Op<'a> {
        end_of(self.region())
    }

    fn statics(self) -> [&'static [i64]; 3] {
        [self.static_lower(), self.static_upper(), self.static_step()]
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn ranges(self) -> [Vec<FoldResult>; 3] {
        [0, 1, 2].map(|group| mixed(self.statics()[group], self.operand_group(group)))
    }
}

fn parse_forall(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let mut arguments = parse_induction_variables(parser)?;
    let is_normal = parser.take("in");
    let mut sizes = Vec::new();
    for (name, (token, implied)) in STATICS.into_iter().zip([("=", Some(0)), ("to", None), ("step", Some(1))]) {
        let (operands, statics) = match implied {
            Some(value) if is_normal => (Operands::new(), Attr::int_array(Type::I64, &vec![value; arguments.len()])),
            None if is_normal => parse_index_list(parser, Delimiter::Parens)?,
            _ => parser.expect(token).and_then(|()| parse_index_list(parser, Delimiter::Parens))?,
        };
        state.operands.extend(parser.resolve_all(&operands, Type::INDEX)?);
        state.set(name, statics);
        sizes.push(operands.len() as i64);
    }
    let position = parser.position();
    if parser.take("shared_outs") {
        let (mut shared, operands) = parse_assignments(parser)?;
        state.result_types = parser.take_arrow_types()?;
        state.operands.extend(parser.resolve_each(&operands, &state.result_types, position)?);
        set_types(&mut shared, &state.result_types);
        arguments.extend(shared);
    }
    sizes.push(state.result_types.len() as i64);
    state.set_operand_segments(&sizes);
    let region = parser.region(&arguments)?;
    end_body(parser.body(), region, state.location);
    state.regions.push(region);
    parser.attr_dict(state)
}

fn ensure_block(body: &mut Body, region: RegionId) -> BlockId {
    body.region(region).last_block().map(Block::id).unwrap_or_else(|| {
        let block = body.create_block();
        body.place_block(block, region, None);
        block
    })
}

/// Adds the terminator that the text may leave out, with its empty block.
fn end_body(body: &mut Body, region: RegionId, location: Location) {
    let block = ensure_block(body, region);
    if !body.block(block).last_op().is_some_and(|last| last.has(Traits::TERMINATOR)) {
        let mut state = OpState { location, ..OpState::new(&InParallel) };
        state.regions.push(body.create_region());
        ensure_block(body, state.regions[0]);
        let end = body.create_op(state);
        body.place_op(end, Position::End(block));
    }
}

fn print_forall(printer: &mut dyn OpPrinter, forall: Forall<'_>) {
    printer.text(" (");
    printer.values(forall.induction_variables());
    printer.text(")");
    let is_all = |group: usize, value| {
        forall.ranges()[group].iter().all(|&one| crate::indexing::known(forall.body(), one) == Some(value))
    };
    let lists: &[_] =
        if is_all(0, 0) && is_all(2, 1) { &[(" in ", 1)] } else { &[(" = ", 0), (" to ", 1), (" step ", 2)] };
    for &(word, group) in lists {
        printer.text(word);
        print_index_list(printer, Delimiter::Parens, forall.statics()[group], forall.operand_group(group));
    }
    print_assignments(printer, " shared_outs", forall.shared_arguments(), forall.shared());
    print_result_types(printer, forall.op);
    print_body(printer, forall.op, 0);
    printer.attr_dict(forall.op, &[STATICS[0], STATICS[1], STATICS[2], OPERAND_SEGMENT_SIZES]);
}

fn parse_in_parallel(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parse_body(parser, state, &[])?;
    ensure_block(parser.body(), state.regions[0]);
    parser.attr_dict(state)
}

fn print_in_parallel(printer: &mut dyn OpPrinter, op: Op<'_>) {
    print_body(printer, op, 0);
    printer.attr_dict(op, &[]);
}

fn verify_forall(op: Forall<'_>) -> Verified {
    let rank = op.static_lower().len();
    let results = op.results().len();
    let shared = op.shared().len();
    ensure!(op, results == shared, "produces {results} results, but has only {shared} outputs");
    ensure!(op, op.loop_body().arguments().len() == rank + shared, "region expects {rank} arguments");
    for variable in op.induction_variables() {
        ensure!(op, variable.ty().is_index(), "expects {}-th block argument to be an index", variable.index());
    }
    for (at, ((argument, tensor), result)) in op.shared_arguments().zip(op.shared()).zip(op.results()).enumerate() {
        ensure!(
            op,
            argument.ty() == tensor.ty(),
            "type mismatch between {at}-th output and corresponding block argument"
        );
        let index = op.operand_group_range(3).start + at;
        let found = tensor.ty();
        let wanted = result.ty();
        ensure!(
            op,
            found == wanted,
            "expected type of operand #{index} ('{found}') to match type of corresponding result ('{wanted}')"
        );
    }
    let units = op.mapping().unwrap_or_default();
    let masks = units.iter().filter(|&&unit| is_device_mask(unit)).count();
    ensure!(op, units.is_empty() || units.len() - masks == rank, "mapping attribute size must match op rank");
    ensure!(op, masks <= 1, "supports at most one device masking attribute");
    let lists = ["lower bound", "upper bound", "step"].into_iter().zip(op.statics()).enumerate();
    lists
        .into_iter()
        .try_for_each(|(group, (what, statics))| verify_index_list(op.op, what, rank, statics, op.operand_group(group)))
}

fn verify_in_parallel(op: InParallel<'_>) -> Verified {
    let Some(forall) = op.enclosing::<Forall>() else { return Ok(()) };
    for write in op.region().ops() {
        let Some(destination) = shared_destination(write) else { continue };
        let holds = forall.shared_arguments().any(|argument| argument == destination);
        ensure!(write, holds, "may only insert into an output block argument");
    }
    Ok(())
}
