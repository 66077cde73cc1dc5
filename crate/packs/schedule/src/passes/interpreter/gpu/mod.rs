//! Applying the ops that spread `scf.forall` loops over the blocks and the threads of a GPU.

mod spread;

use passlab_core::arith::index_constant;
use passlab_core::scf::Forall;
use passlab_ir::{Departure, Diagnostic, Op, OpDef, OpId, Position, Rewriter, RuleKind};
use passlab_parallel::gpu::{Barrier, BlockDim, Dimension, Launch, ThreadId, build_launch};

use self::spread::Spread;
use super::handles::{Payload, Place};
use super::{Applied, Failure, Interpreter, Rule, definite, silenceable};
use crate::transform::rewrites::{MapToBlocks, MapToThreads};

pub static RULES: &[(&OpDef, Rule)] = &[
    (&MapToBlocks, |interpreter, op| for_each_target(interpreter, op, map_to_blocks)),
    (&MapToThreads, |interpreter, op| for_each_target(interpreter, op, map_to_threads)),
];

static ZERO_BLOCK_SIZE: Departure = Departure {
    name: "gpu-zero-block-size",
    reference: "mlir-opt replaces a gpu.block_dim by zero along an axis on which the loop has one iteration",
};

/// The rule gives the launch.
fn for_each_target(
    interpreter: &mut Interpreter,
    op: Op<'_>,
    rule: fn(&mut Interpreter, Op<'_>, &Place) -> Result<Place, Failure>,
) -> Applied {
    let mut launches = Vec::new();
    for target in interpreter.targets(op.operand(0)) {
        if target.resolve(interpreter.cx.op()).is_some() {
            launches.push(Payload::Op(rule(interpreter, op, &target)?));
        }
    }
    Ok(vec![launches])
}

fn refusal(op: Op<'_>, message: &str, target: &Place) -> Failure {
    let error = Diagnostic::error(op.location(), message);
    Failure::Silenceable(error.with_note(target.location, "when applied to this payload op"))
}

fn map_to_blocks(interpreter: &mut Interpreter, op: Op<'_>, target: &Place) -> Result<Place, Failure> {
    let given = MapToBlocks { op };
    let makes_launch = given.generate_gpu_launch().is_some();
    let root = interpreter.cx.op();
    if !makes_launch && !target.resolve(root).is_some_and(|launch| launch.is(&Launch)) {
        return Err(refusal(op, "Given target is not gpu.launch, set `generate_gpu_launch` attribute", target));
    }
    let is_outermost = |op: Op<'_>| op.is(&Forall) && !op.ancestors().skip(1).any(|outer| outer.is(&Forall));
    let [place] = &target.find_inside(root, &is_outermost)[..] else {
        return Err(refusal(op, "could not find a unique topLevel scf.forall", target));
    };
    let forall = place.resolve(root).and_then(Op::cast::<Forall>).expect("the loop was just found");
    if !makes_launch && given.grid_dims().len() != 3 {
        return Err(definite(op, "transform require size-3 mapping"));
    }
    let spread = Spread::of(forall, true, 1).map_err(|why| definite(op, why))?;
    let grid = match *given.grid_dims() {
        [x, y, z] => [x, y, z],
        _ => spread
            .least_grid()
            .ok_or_else(|| definite(op, "a loop with more than 3 linear dimensions needs grid_dims"))?,
    };
    spread.check_fit(grid).map_err(|why| definite(op, why))?;
    check_limits(op, grid, [1; 3])?;
    let around = forall.block().expect("a loop is in a block");
    let is_lost =
        |inner: &Op<'_>| inner.is(&BlockDim) && spread.trips().get(Dimension::of(*inner) as usize) == Some(&1);
    let seen = if makes_launch { forall.walk() } else { around.walk() };
    seen.filter(is_lost).for_each(|inner| inner.depart(&ZERO_BLOCK_SIZE));

    let (body, forall) = place.enter(interpreter.cx.body_mut());
    body.begin_rule(RuleKind::Step, op.name(), forall);
    let rewriter = &mut Rewriter::new(body);
    let launch = match makes_launch {
        true => {
            let one = index_constant(rewriter.at(forall), 1);
            let (launch, entry) = build_launch(rewriter, [one; 6]);
            rewriter.move_op(forall, Position::Start(entry));
            launch
        }
        false => *target.path.last().expect("a launch is not the root"),
    };
    let start = Position::Start(rewriter.op(forall).block().expect("a loop is in a block").id());
    index_constant(rewriter.go_to(start), 0);
    spread.apply(rewriter.at(forall), forall, grid);
    set_sizes(rewriter, launch, 0, grid);
    Ok(place.beside(rewriter.op(launch)))
}

fn map_to_threads(interpreter: &mut Interpreter, op: Op<'_>, target: &Place) -> Result<Place, Failure> {
    let given = MapToThreads { op };
    let Some(launch) = target.resolve(interpreter.cx.op()).filter(|launch| launch.is(&Launch)) else {
        return Err(silenceable(op, "Given target is not a gpu.launch"));
    };
    let &[x, y, z] = given.block_dims() else { return Err(definite(op, "requires size-3 thread mapping")) };
    let block = [x, y, z];
    check_limits(op, [1; 3], block)?;
    let mut loops = Vec::new();
    for forall in launch.walk_post_order().filter_map(Op::cast::<Forall>) {
        let spread = Spread::of(forall, false, given.warp_size()).map_err(|why| definite(op, why))?;
        spread.check_fit(block).map_err(|why| definite(op, why))?;
        loops.push((forall.id(), spread));
    }

    let (body, launch) = target.enter(interpreter.cx.body_mut());
    body.begin_rule(RuleKind::Step, op.name(), launch);
    let rewriter = &mut Rewriter::new(body);
    set_sizes(rewriter.at(launch), launch, 3, block);
    let start = Position::Start(rewriter.op(launch).region(0).entry().expect("a launch has its block").id());
    let zero = index_constant(rewriter.go_to(start), 0);
    for (forall, spread) in loops {
        if given.sync_after_distribute() {
            Barrier::builder(rewriter.at(forall).go_to(Position::After(forall))).create();
        }
        spread.apply(rewriter.at(forall), forall, block);
    }
    let is_zero = |id: &Op<'_>| id.is(&ThreadId) && block[Dimension::of(*id) as usize] == 1;
    for id in rewriter.op(launch).walk().filter(is_zero).map(|id| id.result(0).id()).collect::<Vec<_>>() {
        rewriter.replace_all_uses(id, zero);
    }
    Ok(target.clone())
}

/// The sizes must be ones that every GPU allows.
fn check_limits(op: Op<'_>, grid: [i64; 3], block: [i64; 3]) -> Result<(), Failure> {
    const MOST_BLOCKS: i64 = i32::MAX as i64;
    let fits = |sizes: [i64; 3], most: [i64; 3]| {
        (0..3).all(|axis| (1..=most[axis]).contains(&sizes[axis])) && sizes.iter().product::<i64>() <= most[0]
    };
    if fits(grid, [MOST_BLOCKS, 65535, 65535]) && fits(block, [1024, 1024, 64]) {
        return Ok(());
    }
    let [grid, block] = [grid, block].map(|[x, y, z]| format!("({x}, {y}, {z})"));
    let sizes = format_args!("grid_dims = {grid} block_dims = {block}");
    Err(silenceable(op, format_args!("Trying to launch a GPU kernel with {sizes}. It is larger than the limits.")))
}

/// Gives a launch constants for the three sizes from `first` on.
fn set_sizes(rewriter: &mut Rewriter<'_>, launch: OpId, first: usize, sizes: [i64; 3]) {
    let view = rewriter.view::<Launch>(launch);
    let first = view.dependencies().len() + first;
    // They go next to the size of a block, as in mlir-opt, which need not be near the launch.
    let position = match (view.block_x().defining_op(), view.block_x().argument_of()) {
        (Some(maker), _) => Position::After(maker.id()),
        (None, block) => block.map_or(Position::Before(launch), |block| Position::Start(block.id())),
    };
    rewriter.go_to(position);
    for (index, size) in (first..).zip(sizes) {
        let constant = index_constant(rewriter, size);
        rewriter.set_operand(launch, index, constant);
    }
}
