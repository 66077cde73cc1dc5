//! The loops over the tiles of an op.

use passlab_core::arith;
use passlab_core::indexing::{Slice, known, statics_of, values_of};
use passlab_core::scf::{self, Forall, InParallel};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, BlockId, Body, Departure, FoldResult, Mapping, Op, OpId, Position, Rewriter, Type,
    ValueId, ValueIds,
};
use passlab_loops::affine::composed_min;
use passlab_structured::linalg::IteratorType;
use passlab_structured::tensor::{ParallelInsertSlice, build_insert_slice};
use passlab_structured::vector::VScale;

use super::bounds::grain_of;
use super::tile::{Obstacle, Tile, Tiled, destinations, tileable};
use super::{Done, evaluate, greatest, least, number, position_after, value_of};

/// How to cut an op into tiles.
#[derive(Clone, Default)]
pub struct Plan {
    /// For each loop, the size of a tile. With zero, or past the end, the loop stays whole.
    pub sizes: Vec<FoldResult>,
    /// The loops from the outermost in. Those that it leaves out keep their places.
    pub order: Vec<usize>,
    /// Which sizes are to be multiplied by `vector.vscale`.
    pub scalable: Vec<bool>,
    pub kind: Loops,
    /// Whether all tiles along a reduction would write the same results, and not each its own partial ones.
    pub shares_results: bool,
}

static RACE: Obstacle = Obstacle {
    reason: "it is a reduction, whose threads would overwrite each other's results",
    departure: &Departure {
        name: "tiled-reduction-race",
        reference: "mlir-opt gives the tiles of a reduction to threads that overwrite each other's results",
    },
};

#[derive(Clone, Copy, Default)]
pub enum Loops {
    #[default]
    For,
    Forall {
        mapping: Option<Attr>,
    },
    /// A `scf.forall`, where the sizes are numbers of threads.
    Threads {
        mapping: Option<Attr>,
    },
}

pub struct Nest {
    /// Outermost first.
    pub loops: Vec<OpId>,
    pub tiled: Tiled,
    pub results: ValueIds,
}

/// Builds one tile from the loops' counters and the tensors that they carry, and tells where in those its results go.
pub type TileBuilder<'a> =
    &'a mut dyn FnMut(&mut Rewriter<'_>, &Tile, &[FoldResult], &[ValueId]) -> (Tiled, Vec<Slice>);

/// Puts the loops after the op, which is still to be replaced.
pub fn tile(rewriter: &mut Rewriter<'_>, op: OpId, plan: &Plan) -> Done<Nest> {
    let model = tileable(rewriter.op(op))?;
    // Destinations go ahead of the op, and so of everything else.
    let next = position_after(rewriter.op(op));
    rewriter.at(op).go_to(next);
    let (plan, whole) = plan.completed(rewriter, op)?;
    if plan.tiled_loops(rewriter).is_empty() {
        let copy = rewriter.clone_op(op, &mut Mapping::default());
        let tiled = Tiled::by(rewriter, copy, Vec::new());
        return Ok(Nest { loops: Vec::new(), results: tiled.results.clone(), tiled });
    }
    let steps = plan.steps(rewriter, &whole);
    let inits = destinations(rewriter, op);
    Ok(plan.build(rewriter, &whole, &steps, &inits, &mut |rewriter, tile, _, inits| {
        model.compute_onto(rewriter, op, tile, inits)
    }))
}

impl Plan {
    /// The loops that the plan would cut though the op does not allow it. Each gets one tile.
    pub fn obstacles(&self, op: Op<'_>) -> Vec<(usize, &'static Obstacle)> {
        let Ok(model) = tileable(op) else { return Vec::new() };
        let iterators = (model.iterators)(op);
        let is_parallel = self.shares_results && !matches!(self.kind, Loops::For);
        let obstacle = |(at, &size): (usize, &FoldResult)| {
            let grain = match (known(op.body(), size), self.kind) {
                (Some(0), _) | (Some(1), Loops::Threads { .. }) => return None,
                (_, Loops::Threads { .. }) => 1,
                _ => grain_of(op.body(), size),
            };
            let race = (is_parallel && iterators[at] == IteratorType::Reduction).then_some(&RACE);
            Some((at, (model.obstacle)(op, at, grain).or(race)?))
        };
        self.sizes.iter().enumerate().take(iterators.len()).filter_map(obstacle).collect()
    }

    /// The plan with an entry for each loop of the op, and the op's iterations.
    pub fn completed(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Done<(Self, Tile)> {
        let model = tileable(rewriter.op(op))?;
        let count = (model.iterators)(rewriter.op(op)).len();
        let mut plan = self.clone();
        plan.sizes.resize(count, number(0));
        plan.order.extend(plan.order.len()..count);
        plan.order.truncate(count);
        if !(0..count).all(|position| plan.order.contains(&position)) {
            return Err("invalid intechange vector, not a permutation of the entire iteration space".into());
        }
        if plan.sizes.iter().any(|&size| known(rewriter, size).is_some_and(|size| size < 0)) {
            return Err("a tile size is negative".into());
        }
        let whole = (model.domain)(rewriter, op);
        for (size, _) in plan.sizes.iter_mut().zip(&self.scalable).filter(|(_, is_scalable)| **is_scalable) {
            let factor = value_of(rewriter, *size);
            let scale = VScale::builder(rewriter).create_value();
            *size = arith::binary(rewriter, &arith::MulI, factor, scale).into();
        }
        for (at, obstacle) in self.obstacles(rewriter.op(op)) {
            let is_one_tile = known(rewriter, plan.sizes[at]).zip(known(rewriter, whole.sizes[at]));
            plan.sizes[at] = match self.kind {
                Loops::Threads { .. } => number(1),
                _ if is_one_tile.is_some_and(|(size, whole)| size >= whole) => continue,
                _ => greatest(rewriter, whole.sizes[at], number(1)),
            };
            rewriter.op(op).depart(obstacle.departure);
        }
        Ok((plan, whole))
    }

    pub fn tiled_loops(&self, body: &Body) -> Vec<usize> {
        self.order.iter().copied().filter(|&position| known(body, self.sizes[position]) != Some(0)).collect()
    }

    /// The size of a full tile, for each loop that is tiled.
    pub fn steps(&self, rewriter: &mut Rewriter<'_>, whole: &Tile) -> Vec<FoldResult> {
        let share = AffineExpr::symbol(0).ceil_div(AffineExpr::symbol(1));
        let positions = self.tiled_loops(rewriter);
        let step = |at: usize| match self.kind {
            Loops::Threads { .. } => evaluate(rewriter, share.clone(), 0, &[whole.sizes[at], self.sizes[at]]),
            _ => self.sizes[at],
        };
        positions.into_iter().map(step).collect()
    }

    /// At least one loop must be tiled.
    pub fn build(
        &self,
        rewriter: &mut Rewriter<'_>,
        whole: &Tile,
        steps: &[FoldResult],
        inits: &[ValueId],
        build: TileBuilder<'_>,
    ) -> Nest {
        let positions = self.tiled_loops(rewriter);
        let picked = |list: &[FoldResult]| positions.iter().map(|&position| list[position]).collect::<Vec<_>>();
        let ranges = [&picked(&whole.offsets)[..], &picked(&whole.sizes), steps];
        let (loops, block) = match self.kind {
            Loops::For => sequential(rewriter, ranges, inits),
            Loops::Forall { mapping } => parallel(rewriter, ranges, inits, mapping),
            Loops::Threads { mapping } => {
                let [zeros, ones] = [0, 1].map(|value| vec![number(value); positions.len()]);
                parallel(rewriter, [&zeros, &picked(&self.sizes), &ones], inits, mapping)
            }
        };
        let arguments = rewriter.block(block).arguments().ids();
        let carried = &arguments[arguments.len() - inits.len()..];
        let counters = loops
            .iter()
            .flat_map(|&op| rewriter.op(op).region(0).entry())
            .flat_map(|body| body.arguments().slice(..body.arguments().len() - inits.len()));
        let counters: Vec<FoldResult> = counters.map(Into::into).collect();
        let end = rewriter.block(block).last_op().map(|last| last.id());
        let tiled = rewriter.inside(end.map_or(Position::End(block), Position::Before), |rewriter| {
            let mut tile = whole.clone();
            for ((&at, &counter), &step) in positions.iter().zip(&counters).zip(steps) {
                (tile.offsets[at], tile.sizes[at]) = match self.kind {
                    Loops::Threads { .. } => share_of_thread(rewriter, counter, self.sizes[at], step, whole.sizes[at]),
                    _ => (counter, bounded_size(rewriter, counter, step, whole.sizes[at])),
                };
            }
            let (tiled, slices) = build(rewriter, &tile, &counters, carried);
            let parts = tiled.results.clone();
            insert_results(rewriter, end, parts.into_iter().zip(carried.iter().copied()).zip(slices).collect());
            tiled
        });
        Nest { results: rewriter.op(loops[0]).results().ids(), loops, tiled }
    }
}

/// Ends the innermost loop, in its `scf.forall.in_parallel` if it has one.
fn insert_results(rewriter: &mut Rewriter<'_>, in_parallel: Option<OpId>, parts: Vec<((ValueId, ValueId), Slice)>) {
    let Some(writes) = in_parallel.and_then(|op| rewriter.op(op).region(0).entry()).map(|block| block.id()) else {
        let mut insert = |((part, whole), slice): ((ValueId, ValueId), Slice)| {
            build_insert_slice(rewriter, part, whole, &slice).value()
        };
        let values: ValueIds = parts.into_iter().map(&mut insert).collect();
        scf::Yield::builder(rewriter).values(&values).create();
        return;
    };
    rewriter.go_to(Position::End(writes));
    for ((part, whole), slice) in parts {
        slice.add_to(rewriter.build(&ParallelInsertSlice).operand(part).operand(whole)).finish();
    }
}

/// The last tile may be smaller than the others.
fn bounded_size(rewriter: &mut Rewriter<'_>, offset: FoldResult, step: FoldResult, whole: FoldResult) -> FoldResult {
    match [step, whole].map(|size| known(rewriter, size)) {
        [Some(1), _] => step,
        [Some(size), Some(whole)] if whole.checked_rem(size) == Some(0) => step,
        _ => {
            // mlir-opt leaves this constant behind.
            value_of(rewriter, whole);
            let results = vec![AffineExpr::symbol(0) - AffineExpr::dim(0), AffineExpr::symbol(1)];
            composed_min(rewriter, &AffineMap::new(1, 2, results), &[offset, whole, step])
        }
    }
}

/// The offset and the size of a thread's tile. The last threads may have less, or nothing.
fn share_of_thread(
    rewriter: &mut Rewriter<'_>,
    thread: FoldResult,
    threads: FoldResult,
    share: FoldResult,
    whole: FoldResult,
) -> (FoldResult, FoldResult) {
    let reach = || AffineExpr::dim(0) * AffineExpr::symbol(0);
    let offset = evaluate(rewriter, reach(), 1, &[thread, share]);
    let rest = evaluate(rewriter, AffineExpr::symbol(1) - reach(), 1, &[threads, share, whole]);
    let mut size = share;
    if known(rewriter, rest) != Some(0) {
        let left = evaluate(rewriter, AffineExpr::symbol(0) - AffineExpr::dim(0), 1, &[offset, whole]);
        size = least(rewriter, left, share);
    }
    let all_have_work = match [share, threads, whole].map(|size| known(rewriter, size)) {
        [Some(share), Some(threads), Some(whole)] => share.saturating_mul(threads - 1) < whole,
        _ => false,
    };
    (offset, if all_have_work { size } else { greatest(rewriter, number(0), size) })
}

/// Nested `scf.for` loops, and the innermost block, which has no terminator yet.
pub fn sequential(rewriter: &mut Rewriter<'_>, ranges: [&[FoldResult]; 3], inits: &[ValueId]) -> (Vec<OpId>, BlockId) {
    let ranges = ranges.map(|list| list.iter().map(|&bound| value_of(rewriter, bound)).collect::<ValueIds>());
    let range = |at: usize| [0, 1, 2].map(|part| ranges[part][at]);
    let (outermost, mut block) = scf::build_for(rewriter, range(0), inits);
    let mut loops = vec![outermost];
    for at in 1..ranges[0].len() {
        let carried = rewriter.block(block).arguments().slice(1..).ids();
        let (inner, body) =
            rewriter.inside(Position::End(block), |rewriter| scf::build_for(rewriter, range(at), &carried));
        scf::build_yield(rewriter, block, &rewriter.op(inner).results().ids());
        loops.push(inner);
        block = body;
    }
    (loops, block)
}

/// A `scf.forall` without a body.
pub fn bare_forall(
    rewriter: &mut Rewriter<'_>,
    ranges: [&[FoldResult]; 3],
    inits: &[ValueId],
    mapping: Option<Attr>,
) -> (OpId, BlockId) {
    let types: Vec<_> = inits.iter().map(|&init| rewriter.value(init).ty()).collect();
    let [lower, upper, step] = ranges.map(statics_of);
    let [lowers, uppers, steps] = ranges.map(values_of);
    let mut forall = Forall::builder(rewriter).lower_bounds(&lowers).upper_bounds(&uppers).steps(&steps).shared(inits);
    forall = forall.outputs(&types).static_lower(&lower).static_upper(&upper).static_step(&step);
    let op = forall.with_attribute(Forall::key().mapping(), mapping).create();
    let arguments = [vec![Type::INDEX; lower.len()], types].concat();
    (op, rewriter.create_block(rewriter.op(op).region(0).id(), None, &arguments))
}

fn parallel(
    rewriter: &mut Rewriter<'_>,
    ranges: [&[FoldResult]; 3],
    inits: &[ValueId],
    mapping: Option<Attr>,
) -> (Vec<OpId>, BlockId) {
    let (op, block) = bare_forall(rewriter, ranges, inits, mapping);
    let end = rewriter.inside(Position::End(block), |rewriter| InParallel::builder(rewriter).create());
    rewriter.create_block(rewriter.op(end).region(0).id(), None, &[]);
    (vec![op], block)
}

/// Replaces a `scf.forall` by one that counts from zero in steps of one.
pub fn normalize(rewriter: &mut Rewriter<'_>, op: OpId) -> OpId {
    let old = rewriter.view::<Forall>(op);
    let [lowers, uppers, steps] = old.ranges();
    let (inits, body, mapping) = (old.shared().ids(), old.loop_body().id(), old.attr(&Forall::key().mapping()));
    let [zeros, ones] = [0, 1].map(|value| vec![number(value); lowers.len()]);
    if lowers == zeros && steps == ones {
        return op;
    }
    rewriter.at(op);
    let [lower, upper, step] = [0, 1, 2].map(AffineExpr::symbol);
    let trips = (upper - lower).ceil_div(step);
    let counts: Vec<_> = (0..lowers.len())
        .map(|at| evaluate(rewriter, trips.clone(), 0, &[lowers[at], uppers[at], steps[at]]))
        .collect();
    let (new, block) = bare_forall(rewriter, [&zeros, &counts, &ones], &inits, mapping);
    let mut arguments = rewriter.block(block).arguments().ids();
    rewriter.go_to(Position::End(block));
    for at in 0..lowers.len() {
        let place = AffineExpr::symbol(0) + AffineExpr::dim(0) * AffineExpr::symbol(1);
        let counter = evaluate(rewriter, place, 1, &[arguments[at].into(), lowers[at], steps[at]]);
        arguments[at] = value_of(rewriter, counter);
    }
    rewriter.inline_block(body, Position::End(block), &arguments);
    rewriter.replace_op_with(op, new);
    new
}
