//! `affine-loop-coalescing`, and its work on `affine.for`.

use passlab_ir::{
    AffineExpr, AffineMap, Departure, Op, OpId, Position, Rewriter, RuleKind, ValueId, ValueIds, decline, require,
};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

use super::analysis::TripCount;
use crate::affine::{Apply, For, Max, Min, Role, ValueMap, scope_of};
use crate::passes::counted::Counted;
use crate::passes::scf::coalesce::coalesce_band as coalesce_scf_band;

pass! {
    /// Turns each perfect nest of `affine.for` or `scf.for` with independent bounds into one loop.
    pub struct LoopCoalescing: "affine-loop-coalescing" {}
    anchor: Anchor::op("func.func"),
}

pub static EMPTY_RANGES: Departure = Departure {
    name: "coalesce-empty-ranges",
    reference: "mlir-opt multiplies the lengths of the loops, which gives iterations when two of them are negative",
};
pub static LONG_RANGE: Departure = Departure {
    name: "coalesce-overflow",
    reference: "mlir-opt counts all iterations in the signed type of the loops, where their number may not fit",
};
pub static CARRIED: Departure = Departure {
    name: "coalesce-carried-values",
    reference: "mlir-opt coalesces the loops, and so changes the values that they carry",
};

impl Pass for LoopCoalescing {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let loops: Vec<_> = cx.op().walk().filter_map(Counted::of).map(|each| each.op.id()).collect();
        let mut rewriter = cx.edit();
        for op in loops {
            if !rewriter.op(op).is_erased() {
                coalesce_nest(&mut rewriter, op);
            }
        }
        Ok(())
    }
}

/// Coalesces the longest bands of a perfect nest whose ranges are known ahead of them, from the inside out. Tells
/// whether there was one.
pub fn coalesce_nest(rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
    let is_affine = rewriter.op(op).is(&For);
    let nest = Counted { op: rewriter.op(op) }.perfect_nest();
    let earliest_start = |level: usize| {
        let (own, outer) = (nest[level], nest[level.saturating_sub(1)]);
        let is_threaded = outer.carried().eq(own.inits()) && outer.terminator().operands().eq(own.op.results());
        let operands = if is_affine { own.op.operands() } else { own.range_operands() };
        let is_known = |start: &usize| operands.clone().all(|value| !value.is_defined_inside(nest[*start].op));
        (0..level).find(is_known).filter(|_| is_affine || is_threaded).unwrap_or(level)
    };
    let earliest: Vec<_> = (0..nest.len()).map(earliest_start).collect();
    let loops: Vec<_> = nest.iter().map(|each| each.op.id()).collect();
    let mut has_changed = false;
    let mut end = loops.len();
    while end > 1 {
        let start = (0..end - 1).find(|&start| earliest[start..end].iter().all(|&level| level <= start));
        if let Some(start) = start {
            let coalesce = if is_affine { coalesce_band } else { coalesce_scf_band };
            rewriter.silently().begin_rule(RuleKind::Pattern, "coalesce loops", loops[start]);
            match coalesce(rewriter, &loops[start..end]) {
                Some(()) => has_changed = true,
                None => rewriter.silently().decline_rule(),
            }
        }
        end = start.unwrap_or(end - 1);
    }
    has_changed
}

fn check(band: &[For<'_>]) -> Option<()> {
    let is_normal = |op: &For<'_>| op.step() == 1 && op.lower_bound_map().as_constant() == Some(0);
    require!(band.iter().all(is_normal), "a loop does not count from zero in steps of one");
    let is_symbol = |value| Role::Symbol.suits_in(value, scope_of(*band[0]));
    require!(band.iter().flat_map(|op| op.upper_bound_operands()).all(is_symbol), "a bound varies with an outer loop");
    if band.iter().any(|op| op.results().any(|result| !result.is_unused()))
        || band.iter().any(|op| op.carried().any(|carried| !carried.is_unused()))
        || !band[0].results().is_empty()
    {
        band[0].depart_by_keeping(&CARRIED);
        return decline("a loop carries values");
    }
    if band
        .iter()
        .filter_map(|op| op.literal_trip_count())
        .try_fold(1, |all: i64, n| all.checked_mul(n as i64))
        .is_none()
    {
        band[0].depart_by_keeping(&LONG_RANGE);
        return decline("the number of all iterations does not fit an index");
    }
    Some(())
}

fn coalesce_band(rewriter: &mut Rewriter<'_>, band: &[OpId]) -> Option<()> {
    let views: Vec<For<'_>> = band.iter().map(|&op| rewriter.view(op)).collect();
    check(&views)?;
    let can_be_negative = |&op: &For<'_>| match op.upper_bound_map().as_constant() {
        Some(end) => end < 0,
        None => TripCount::of(op).is_none_or(|trips| trips.can_be_negative(op)),
    };
    let mut clamps: Vec<_> = views.iter().map(can_be_negative).collect();
    // One negative length makes the product negative, and so leaves the loop empty.
    clamps.iter_mut().filter(|clamp| **clamp).take(1).for_each(|clamp| *clamp = false);
    if clamps.contains(&true) {
        views[0].depart(&EMPTY_RANGES);
    }
    let uppers: Vec<_> = views.iter().map(|op| op.upper_bound()).collect();
    let counters: ValueIds = views.iter().map(|op| op.variable().id()).collect();
    let (outer_body, inner) = (views[0].loop_body().id(), views[band.len() - 1]);
    let work: Vec<_> = inner.loop_body().ops_before_terminator().map(Op::id).collect();

    let [dim, symbol] = [AffineExpr::dim(0), AffineExpr::symbol(0)];
    let apply = |rewriter: &mut Rewriter<'_>, result: AffineExpr, operands: [ValueId; 2]| {
        ValueMap::new(AffineMap::new(1, 1, vec![result]), &operands).apply(rewriter)
    };
    let mut lengths = ValueIds::new();
    let mut total = None;
    rewriter.at(band[0]);
    for (upper, clamp) in uppers.iter().zip(clamps) {
        let mut length = upper.build(rewriter, if upper.map.results.len() == 1 { &Apply } else { &Min }).value();
        if clamp {
            length = ValueMap::new(AffineMap::new(0, 1, vec![symbol.clone(), 0.into()]), &[length])
                .build(rewriter, &Max)
                .value();
        }
        lengths.push(length);
        total = Some(total.map_or(length, |total| apply(rewriter, dim.clone() * symbol.clone(), [total, length])));
    }
    let upper = ValueMap::new(AffineMap::symbol_identity(), &[total?]);
    rewriter.modify(band[0], |body| For::set_upper_bound(body, band[0], &upper));

    rewriter.go_to(Position::Before(band[1]));
    let mut rest = counters[0];
    for level in (0..band.len()).rev() {
        if let Some(&inner_length) = lengths.get(level + 1) {
            rest = apply(rewriter, dim.clone().floor_div(symbol.clone()), [rest, inner_length]);
        }
        let digit =
            if level == 0 { rest } else { apply(rewriter, dim.clone().modulo(symbol.clone()), [rest, lengths[level]]) };
        rewriter
            .replace_uses_if(counters[level], digit, &|used| used.op.block().is_some_and(|it| it.id() != outer_body));
    }
    work.into_iter().for_each(|op| rewriter.move_op(op, Position::Before(band[1])));
    rewriter.erase_op(band[1]);
    Some(())
}
