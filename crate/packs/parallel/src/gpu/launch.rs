//! `gpu.launch`: a kernel that is written where it is launched.

use passlab_core::arith::index_constant;
use passlab_interfaces::stack::Concurrent;
use passlab_ir::text::{Argument, Delimiter, OpParser, OpPrinter, Parsed, RegionParts, list, separated};
use passlab_ir::{
    Attr, BlockId, FlatSymbolRef, I32, INDEX, OPERAND_SEGMENT_SIZES, OpId, OpState, Pattern, Position, Rewriter, Type,
    Value, ValueId, ValueIds, Values, Verified, ensure, ops, require,
};

use super::tokens::{TOKEN, parse_dependencies, print_dependencies};
use super::{DIALECT, WORKGROUP_COUNT, attributions};

ops! {
    pub(super) LAUNCH_OPS;

    /// Runs its body once for each thread of each block of a grid.
    Launch "gpu.launch" {
        operands: [
            dependencies: TOKEN[*],
            grid_x: INDEX, grid_y: INDEX, grid_z: INDEX,
            block_x: INDEX, block_y: INDEX, block_z: INDEX,
            cluster_x: INDEX[?], cluster_y: INDEX[?], cluster_z: INDEX[?],
            shared_bytes: I32[?],
        ],
        results: [token: TOKEN[?]],
        properties: [module: FlatSymbolRef[?], function: FlatSymbolRef[?]],
        regions: [region: Any],
        traits: [AFFINE_SCOPE, ALLOCATION_SCOPE, OPERAND_SEGMENTS, RECURSIVE_EFFECTS],
        parse: parse,
        print: print,
        verify: verify,
        verify_regions: verify_body,
        patterns: [Pattern::new("FoldLaunchArguments", zero_single_ids)],
        interfaces: [Concurrent],
    }

    /// Ends a thread of a `gpu.launch`.
    Terminator "gpu.terminator" { traits: [PURE, TERMINATOR], parents: [Launch], format: "attr-dict" }
}

/// One of `clusters(…)`, `blocks(…)` and `threads(…)`, by where its triples start.
struct Level {
    keyword: &'static str,
    /// Among the body's arguments.
    ids: usize,
    sizes: usize,
    /// Among [`Launch::sizes`].
    operands: usize,
}

const LEVELS: [Level; 3] = [
    Level { keyword: "clusters", ids: 12, sizes: 15, operands: 6 },
    Level { keyword: "blocks", ids: 0, sizes: 6, operands: 0 },
    Level { keyword: "threads", ids: 3, sizes: 9, operands: 3 },
];

const NAMES: [&str; 2] = ["module", "function"];

impl<'a> Launch<'a> {
    /// The three sizes of the grid, those of a block, and those of a cluster if there are any.
    pub fn sizes(self) -> Values<'a> {
        self.operands().slice(self.operand_group_range(1).start..self.operand_group_range(9).end)
    }

    /// How many of the body's arguments are indices. They come in threes: the block's place, the thread's, the grid's
    /// size and the block's, and then any cluster's place and size.
    pub fn index_count(self) -> usize {
        2 * self.sizes().len()
    }

    /// The buffers of each block, and those of each thread.
    pub fn attributions(self) -> [Values<'a>; 2] {
        attributions::attributions(self.op, self.index_count())
    }
}

/// Gives a launch with these sizes of the grid and of a block, and its body, which holds only the terminator.
pub fn build_launch(rewriter: &mut Rewriter<'_>, sizes: [ValueId; 6]) -> (OpId, BlockId) {
    let [grid_x, grid_y, grid_z, block_x, block_y, block_z] = sizes;
    let grid = Launch::builder(rewriter).grid_x(grid_x).grid_y(grid_y).grid_z(grid_z);
    let launch = grid.block_x(block_x).block_y(block_y).block_z(block_z).create();
    rewriter.silently().set_attr(launch, WORKGROUP_COUNT, Some(Attr::integer(Type::I64, 0)));
    let block = rewriter.create_block(rewriter.op(launch).region(0).id(), None, &[Type::INDEX; 12]);
    rewriter.inside(Position::End(block), |rewriter| Terminator::builder(rewriter).create());
    (launch, block)
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (token, dependencies) = parse_dependencies(parser)?;
    state.result_types = token;
    state.operands = parser.resolve_all(&dependencies, super::token())?;
    let has_clusters = parser.sees("clusters");
    // Each comes with its place, since the text has another order than the op.
    let mut arguments: Vec<(usize, Argument)> = Vec::new();
    let mut sizes: Vec<(usize, ValueId)> = Vec::new();
    for level in &LEVELS[usize::from(!has_clusters)..] {
        parser.expect(level.keyword)?;
        let ids = list(parser, Delimiter::Parens, |parser| parser.argument(false))?;
        if ids.len() != 3 {
            let message = format_args!("{} expects 3 arguments, but got {}", level.keyword, ids.len());
            return Err(parser.error_at(parser.name_position(), &message));
        }
        arguments.extend((level.ids..).zip(ids));
        parser.expect("in")?;
        for (axis, before) in ["(", ",", ","].into_iter().enumerate() {
            parser.expect(before)?;
            arguments.push((level.sizes + axis, parser.argument(false)?));
            parser.expect("=")?;
            let size = parser.operand()?;
            sizes.push((level.operands + axis, parser.resolve(size, Type::INDEX)?));
        }
        parser.expect(")")?;
    }
    state.operands.extend((0..9).filter_map(|place| Some(sizes.iter().find(|size| size.0 == place)?.1)));
    let has_shared_bytes = parser.take("dynamic_shared_memory_size");
    if has_shared_bytes {
        let bytes = parser.operand()?;
        state.operands.push(parser.resolve(bytes, Type::I32)?);
    }
    let cluster = i64::from(has_clusters);
    let waits = dependencies.len() as i64;
    state.set_operand_segments(&[waits, 1, 1, 1, 1, 1, 1, cluster, cluster, cluster, has_shared_bytes.into()]);
    for name in NAMES {
        if parser.take(name) {
            parser.expect("(")?;
            state.set(name, Attr::symbol_ref(parser.symbol_name()?));
            parser.expect(")")?;
        }
    }
    let index_at = |place| Some(Argument { ty: Type::INDEX, ..arguments.iter().find(|it| it.0 == place)?.1.clone() });
    let mut arguments: Vec<_> = (0..18).filter_map(index_at).collect();
    attributions::parse(parser, state, &mut arguments)?;
    state.regions.push(parser.region(&arguments)?);
    parser.attr_dict(state)
}

fn print(printer: &mut dyn OpPrinter, launch: Launch<'_>) {
    let Some(entry) = launch.region().entry() else { return };
    if launch.token().is_some() || !launch.dependencies().is_empty() {
        printer.text(" ");
        print_dependencies(printer, launch.token().is_some(), launch.dependencies());
    }
    for level in &LEVELS[usize::from(launch.cluster_x().is_none())..] {
        write!(printer, " {}(", level.keyword);
        printer.values(entry.arguments().slice(level.ids..level.ids + 3));
        printer.text(") in (");
        separated(printer, 0..3, |printer, axis| {
            printer.value(entry.argument(level.sizes + axis));
            printer.text(" = ");
            printer.value(launch.sizes().at(level.operands + axis));
        });
        printer.text(")");
    }
    if let Some(bytes) = launch.shared_bytes() {
        printer.text(" dynamic_shared_memory_size ");
        printer.value(bytes);
    }
    for (name, symbol) in NAMES.into_iter().zip([launch.module(), launch.function()]) {
        if let Some(symbol) = symbol {
            write!(printer, " {name}(");
            printer.symbol_name(symbol);
            printer.text(")");
        }
    }
    attributions::print(printer, launch.op, launch.index_count());
    printer.text(" ");
    printer.region(launch.region(), RegionParts::NO_ARGUMENTS);
    printer.attr_dict(launch.op, &[OPERAND_SEGMENT_SIZES, WORKGROUP_COUNT, NAMES[0], NAMES[1]]);
}

fn verify(launch: Launch<'_>) -> Verified {
    ensure!(launch, matches!(launch.sizes().len(), 6 | 9), "cluster size must be all present");
    let Some(entry) = launch.region().entry() else { return Err(launch.error("body region is empty")) };
    let least = launch.index_count() + attributions::workgroup_count(launch.op);
    ensure!(launch, entry.arguments().len() >= least, "unexpected number of region arguments");
    let are_indices = entry.arguments().take(launch.index_count()).all(|argument| argument.ty().is_index());
    ensure!(launch, are_indices, "expected the first {} region arguments to be indices", launch.index_count());
    attributions::verify(launch.op, launch.index_count())
}

fn verify_body(launch: Launch<'_>) -> Verified {
    let mut ends = launch.region().blocks().filter_map(|block| block.last_op());
    match ends.find(|end| end.successors().len() == 0 && !end.is(&Terminator)) {
        None => Ok(()),
        Some(end) => Err(end
            .plain_error("expected 'gpu.terminator' or a terminator with successors")
            .with_note(launch.location(), "in 'gpu.launch' body region")),
    }
}

/// Along an axis of size one, the place is zero.
fn zero_single_ids(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let launch = rewriter.view::<Launch>(op);
    let entry = launch.region().entry()?;
    let is_zero = |&(id, size): &(Value<'_>, Value<'_>)| size.constant_i64() == Some(1) && !id.is_unused();
    let ids: ValueIds = entry.arguments().zip(launch.sizes()).take(6).filter(is_zero).map(|(id, _)| id.id()).collect();
    require!(!ids.is_empty(), "no id that is used has the size one");
    let start = Position::Start(entry.id());
    let zero = index_constant(rewriter.go_to(start), 0);
    ids.into_iter().for_each(|id| rewriter.replace_all_uses(id, zero));
    Some(())
}
