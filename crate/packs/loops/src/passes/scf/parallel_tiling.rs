//! `scf-parallel-loop-tiling`.

use passlab_core::arith::{self, IntPredicate, SignedRange, binary, index_constant};
use passlab_core::bodies::for_each_body;
use passlab_core::scf::{self, Parallel, Reduce};
use passlab_ir::{
    AffineExpr, AffineMap, Departure, Diagnostic, Location, Op, OpId, Position, Rewriter, RuleKind, ValueId, ValueIds,
};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::affine::{Min, ValueMap};

pass! {
    /// Turns each innermost `scf.parallel` into a loop over tiles, and one over the points of a tile.
    pub struct ScfParallelLoopTiling: "scf-parallel-loop-tiling" {
        /// How many iterations a tile spans in each dimension. It is 1 for those that are left out.
        parallel_loop_tile_sizes: Vec<i64>,
        /// Give all tiles the full size, and test each point against the bounds.
        no_min_max_bounds: bool = false,
    }
    name: "SCFParallelLoopTiling",
}

static POINT_TEST: Departure = Departure {
    name: "parallel-tile-test",
    reference: "mlir-opt's test of a point multiplies by the step again and has no sign, and so skips iterations",
};
static OVERFLOW: Departure = Departure {
    name: "parallel-tile-overflow",
    reference: "mlir-opt tiles the loop, whose counter then wraps around past the largest index",
};

impl Pass for ScfParallelLoopTiling {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        if let Some(size) = self.parallel_loop_tile_sizes.iter().find(|&&size| size <= 0) {
            return Err(cx.fail(Diagnostic::error(Location::UNKNOWN, format_args!("tile size cannot be {size}"))));
        }
        for_each_body(cx, &|body| {
            let is_chosen = |op: &Op<'_>| {
                op.is(&Parallel) && op.results().is_empty() && !op.walk_deep().skip(1).any(|inner| inner.is(&Parallel))
            };
            for op in body.root().walk().filter(is_chosen).map(Op::id).collect::<Vec<_>>() {
                body.begin_rule(RuleKind::Pattern, "tile parallel loop", op);
                if self.tile(Rewriter::new(body).at(op), op).is_none() {
                    body.decline_rule();
                }
            }
            [0, 0]
        });
        Ok(())
    }
}

impl ScfParallelLoopTiling {
    fn tile(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let view = rewriter.view::<Parallel>(op);
        let ranges = [view.lower_bounds(), view.upper_bounds(), view.steps()];
        let mut sizes = self.parallel_loop_tile_sizes.clone();
        sizes.resize(view.steps().len(), 1);
        let mut are_whole = Vec::new();
        let mut is_plain = true;
        for (at, &size) in sizes.iter().enumerate() {
            let [lower, upper, step] = ranges.each_ref().map(|list| list.at(at).constant_i64().map(i128::from));
            let reach = upper.unwrap_or(0).max(0) + step.unwrap_or(1) * i128::from(size);
            if size > 1 && reach > i64::MAX.into() {
                return view.decline_by(&OVERFLOW);
            }
            let trips = || Some((upper? - lower? + step? - 1) / step.filter(|&step| step > 0)?);
            are_whole.push(trips().is_some_and(|trips| trips % i128::from(size) == 0));
            is_plain &= (step == Some(1) || size == 1) && SignedRange::of(ranges[0].at(at), 64).least >= 0;
        }
        let is_tested = self.no_min_max_bounds && are_whole.contains(&false);
        if is_tested && !is_plain {
            view.depart(&POINT_TEST);
        }
        let [lowers, uppers, steps] = ranges.map(|list| list.ids());
        let (work, end) = (view.loop_body().id(), view.reduce_op().id());

        let zero = index_constant(rewriter, 0);
        let sizes: ValueIds = sizes.iter().map(|&size| index_constant(rewriter, size)).collect();
        let spans: ValueIds =
            steps.iter().zip(sizes).map(|(&step, size)| binary(rewriter, &arith::MulI, step, size)).collect();
        let (_, tile) = scf::build_parallel(rewriter, [&lowers, &uppers, &spans], &[]);
        let origins = rewriter.block(tile).arguments().ids();
        rewriter.go_to(Position::End(tile));
        let rest = AffineMap::new(3, 0, vec![AffineExpr::dim(0), AffineExpr::dim(1) - AffineExpr::dim(2)]);
        let end_of_tile = |at: usize| match are_whole[at] || self.no_min_max_bounds {
            true => spans[at],
            false => ValueMap::new(rest.clone(), &[spans[at], uppers[at], origins[at]]).build(rewriter, &Min).value(),
        };
        let ends: ValueIds = (0..steps.len()).map(end_of_tile).collect();
        let (_, mut point) = scf::build_parallel(rewriter, [&vec![zero; steps.len()], &ends, &steps], &[]);
        Reduce::builder(rewriter).create();

        let offsets = rewriter.block(point).arguments().ids();
        rewriter.go_to(Position::End(point));
        let sum = |(&offset, &origin): (&ValueId, &ValueId)| binary(rewriter, &arith::AddI, offset, origin);
        let counters: ValueIds = offsets.iter().zip(&origins).map(sum).collect();
        if is_tested {
            let mut is_inside = arith::bool_constant(rewriter, true);
            for at in 0..steps.len() {
                let holds = if is_plain {
                    let scaled = binary(rewriter, &arith::MulI, offsets[at], steps[at]);
                    let counter = binary(rewriter, &arith::AddI, scaled, origins[at]);
                    arith::cmpi(rewriter, IntPredicate::Ult, counter, uppers[at])
                } else {
                    arith::cmpi(rewriter, IntPredicate::Slt, counters[at], uppers[at])
                };
                is_inside = binary(rewriter, &arith::AndI, is_inside, holds);
            }
            point = scf::build_if(rewriter, is_inside, &[], false).1;
            Reduce::builder(rewriter).create();
            rewriter.erase_op(end);
            scf::build_yield(rewriter, work, &[]);
        }
        rewriter.inline_block(work, Position::End(point), &counters);
        rewriter.erase_op(op);
        Some(())
    }
}
