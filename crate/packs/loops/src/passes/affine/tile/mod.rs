//! `affine-loop-tile`.

mod nest;
mod sizes;

use crate::affine::For;
use passlab_ir::{AffineExpr, Departure, Diagnostic, Op, RuleKind, Severity};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};

use super::analysis::{Tiling, TripCount, aliases_for, judge_tiling, survey_calls};

pass! {
    /// Cuts the outermost affine loop nests into tiles, where that reverses no dependence.
    pub struct AffineLoopTiling: "affine-loop-tile" {
        /// The size of the cache, in KiB, that a tile should fit if no tile size is given.
        cache_size: u64 = 512,
        /// Whether full tiles get loops of their own, with simpler bounds.
        separate: bool = false,
        /// The tile size for every loop, unless it is zero.
        tile_size: u32 = 0,
        /// The tile size for each loop of a nest, from the outside in. Further loops get 4.
        tile_sizes: Vec<u32>,
    }
    anchor: Anchor::op("func.func"),
    counters: [
        ("num-tiled", "Number of loop nests tiled"),
        ("num-refused", "Number of loop nests left alone because of a dependence"),
    ],
    schedules: schedules,
}

/// The powers of two that are smaller than some loop of a band.
fn schedules(root: Op<'_>) -> Vec<String> {
    let functions = root.walk_deep().map(Op::contents).filter(|op| op.is(&passlab_core::func::Func));
    let counts: Vec<_> = functions.flat_map(bands).flatten().map(TripCount::constant_of).collect();
    let cuts = |size: &u64| counts.iter().any(|count| count.is_none_or(|count| count > *size));
    [2, 4, 8, 16, 32].into_iter().filter(cuts).map(|size| format!("tile-size={size}")).collect()
}

/// The runs of perfectly nested loops that start in the function's own blocks and have the shape for tiling.
fn bands(function: Op<'_>) -> impl Iterator<Item = Vec<For<'_>>> {
    let roots = function.region(0).ops().filter_map(Op::cast);
    roots.map(band_from).filter(|band| is_rectangular(band))
}

pub(super) fn band_from(root: For<'_>) -> Vec<For<'_>> {
    let inner = |outer: &For<'_>| {
        let first = outer.loop_body().first_op().filter(|first| first.next() == Some(outer.terminator()))?;
        first.is(&For).then(|| first.id())
    };
    std::iter::successors(Some(root), |outer| Some(root.body().view(inner(outer)?))).collect()
}

/// Whether the loops carry no values, and no bound depends on another loop of the band.
fn is_rectangular(band: &[For<'_>]) -> bool {
    band.iter().all(|op| {
        let is_affine = [op.lower_bound_map(), op.upper_bound_map()]
            .iter()
            .all(|map| band.len() == 1 || map.results.iter().all(AffineExpr::is_pure_affine));
        let is_fixed = !op.operands().any(|operand| operand.is_defined_inside(*band[0]));
        op.results().is_empty() && op.step() > 0 && is_affine && is_fixed
    })
}

/// Whether counting whole tiles cannot overflow, as far as the upper bound is known.
fn last_tile_fits(op: For<'_>, size: u64) -> bool {
    let end = op.upper_bound().composed(op.body()).map.results.iter().map(AffineExpr::as_constant).min().flatten();
    end.is_none_or(|end| end.checked_add(op.step() * size as i64 - 1).is_some())
}

const RULE: &str = "tile loop nest";

static OVERFLOW: Departure = Departure {
    name: "tile-overflow",
    reference: "mlir-opt tiles the loop, whose counter then wraps around past the largest index",
};
static REORDERING: Departure = Departure {
    name: "tile-dependence",
    reference: "mlir-opt tiles the nest, which is wrong when two of its accesses that the tiles reorder touch the \
                same memory",
};

impl Pass for AffineLoopTiling {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let aliases = aliases_for(cx);
        let mut plans = Vec::new();
        let mut refused = Vec::new();
        for band in bands(cx.op()) {
            let sizes = self.sizes_for(&band);
            let mut steps = band.iter().zip(&sizes).map(|(op, &size)| op.step().checked_mul(size as i64));
            if !steps.all(|step| step.is_some_and(|step| step > 0)) {
                return Err(cx.fail(band[0].error("cannot be tiled: a tile's step must be positive and fit an index")));
            }
            if !band.iter().zip(&sizes).all(|(&op, &size)| last_tile_fits(op, size)) {
                band[0].depart(&OVERFLOW);
                return Err(cx.fail(band[0].error("cannot be tiled: its last tile would end past the largest index")));
            }
            let obstacle = match judge_tiling(&band, &sizes, &aliases) {
                Tiling::Legal => {
                    plans.push((band[0].id(), nest::Nest::new(&band, &sizes)));
                    continue;
                }
                Tiling::Backward(obstacle) => obstacle,
                Tiling::Reordering(obstacle) => {
                    band[0].depart(&REORDERING);
                    obstacle
                }
                Tiling::TooCostly => {
                    let message = "loop nest is not tiled: its dependences would take too long to work out";
                    cx.emit(Diagnostic::new(Severity::Warning, band[0].location(), message));
                    "its dependences would take too long to work out".into()
                }
            };
            refused.push((band[0].id(), obstacle));
            cx.count("num-refused", 1);
        }
        cx.count("num-tiled", plans.len());
        for (root, obstacle) in refused {
            cx.body_mut().begin_rule(RuleKind::Step, RULE, root);
            obstacle.report(cx.body_mut(), RULE, root, "This dependence keeps the nest from being tiled.");
        }
        for (root, nest) in plans {
            cx.body_mut().begin_rule(RuleKind::Step, RULE, root);
            nest.build(cx.edit().at(root), self.separate);
            cx.edit().erase_op(root);
        }
        Ok(())
    }
}
