//! Affine loops and conditions as those of `scf`.

use passlab_core::arith::{self, AtomicRmwKind, IntPredicate};
use passlab_core::scf;
use passlab_ir::{Attr, Block, Float, Op, OpDef, OpId, Position, RegionId, Rewriter, Type, ValueId, ValueIds};
use passlab_loops::affine::{Extreme, For, If, Parallel};

use super::Lowered;
use super::arithmetic::{check_divisors, expand, expand_extreme};

/// Moves the regions of `old` into `new`, has `end` make their terminators, and gives the new results.
fn take_regions(
    rewriter: &mut Rewriter<'_>,
    old: OpId,
    new: OpId,
    end: &dyn Fn(&mut Rewriter<'_>, &[ValueId]),
) -> Lowered {
    for (from, to) in rewriter.op(old).region_ids().into_iter().zip(rewriter.op(new).region_ids()) {
        rewriter.inline_region(from, to, None);
        if let Some(terminator) = rewriter.region(to).entry().and_then(Block::last_op).map(Op::id) {
            let values = rewriter.op(terminator).operands().ids();
            end(rewriter.at(terminator), &values);
            rewriter.erase_op(terminator);
        }
    }
    Ok(rewriter.op(new).results().ids())
}

fn end_with_yield(rewriter: &mut Rewriter<'_>, values: &[ValueId]) {
    scf::Yield::builder(rewriter).values(values).create();
}

pub fn lower_for(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let view = rewriter.view::<For>(op);
    let lower = view.lower_bound();
    let upper = view.upper_bound();
    let step = view.step();
    let inits = view.inits().ids();
    let types = view.results().types();
    check_divisors([&lower, &upper])?;
    let range = [
        expand_extreme(rewriter, &lower, Extreme::Max),
        expand_extreme(rewriter, &upper, Extreme::Min),
        arith::index_constant(rewriter, step),
    ];
    let [lower, upper, step] = range;
    let new = scf::For::builder(rewriter)
        .lower_bound(lower)
        .upper_bound(upper)
        .step(step)
        .inits(&inits)
        .outputs(&types)
        .create();
    take_regions(rewriter, op, new, &end_with_yield)
}

pub fn lower_if(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let view = rewriter.view::<If>(op);
    let sides = view.left_sides();
    let set = view.condition();
    let types = view.results().types();
    check_divisors([&sides])?;
    let zero = arith::index_constant(rewriter, 0);
    let mut all = None;
    for constraint in &set.constraints {
        let predicate = if constraint.is_equality { IntPredicate::Eq } else { IntPredicate::Sge };
        let side = expand(rewriter, &constraint.expr, &sides);
        let holds = arith::cmpi(rewriter, predicate, side, zero);
        all = Some(all.map_or(holds, |earlier| arith::binary(rewriter, &arith::AndI, earlier, holds)));
    }
    let condition = all.unwrap_or_else(|| arith::bool_constant(rewriter, true));
    let new = scf::If::builder(rewriter).condition(condition).outputs(&types).create();
    take_regions(rewriter, op, new, &end_with_yield)
}

pub fn lower_parallel(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let view = rewriter.view::<Parallel>(op);
    let lowers = view.lower_bounds();
    let uppers = view.upper_bounds();
    let types = view.results().types();
    let steps: Vec<_> = view.step_values().collect();
    let reductions = view.reduction_kinds().zip(&types).map(|(kind, &ty)| reduction(kind, ty));
    let reductions: Vec<_> = reductions.collect::<Option<_>>().ok_or("Reduction operation type not supported")?;
    check_divisors(lowers.iter().chain(&uppers))?;
    if steps.is_empty() || steps.iter().any(|&step| step <= 0) {
        return Err("a parallel loop needs a dimension, and positive steps, to be lowered");
    }
    let ranges = lowers.iter().zip(&uppers).map(|(lower, upper)| {
        (expand_extreme(rewriter, lower, Extreme::Max), expand_extreme(rewriter, upper, Extreme::Min))
    });
    let (lowers, uppers): (ValueIds, ValueIds) = ranges.unzip();
    let steps: ValueIds = steps.into_iter().map(|step| arith::index_constant(rewriter, step)).collect();
    let inits: ValueIds = reductions.iter().map(|&(_, identity)| arith::constant(rewriter, identity)).collect();
    let new = scf::Parallel::builder(rewriter)
        .lower_bounds(&lowers)
        .upper_bounds(&uppers)
        .steps(&steps)
        .inits(&inits)
        .outputs(&types)
        .create();
    take_regions(rewriter, op, new, &|rewriter, values| {
        let regions = reductions.iter().zip(&types).map(|(&(def, _), &ty)| combiner(rewriter, def, ty));
        let regions: Vec<_> = regions.collect();
        scf::Reduce::builder(rewriter).values(values).reductions(&regions).create();
    })
}

/// The op that combines two values, and its identity.
fn reduction(kind: AtomicRmwKind, ty: Type) -> Option<(&'static OpDef, Attr)> {
    let float = |value| Some(Attr::float(Float::from_f64(ty.float_kind()?, value)));
    let integer = |value| ty.is_signless_integer().then(|| Attr::integer(ty, value));
    Some(match kind {
        AtomicRmwKind::AddF => (&arith::AddF, float(0.0)?),
        AtomicRmwKind::MulF => (&arith::MulF, float(1.0)?),
        AtomicRmwKind::MaximumF => (&arith::MaximumF, float(f64::NEG_INFINITY)?),
        AtomicRmwKind::MinimumF => (&arith::MinimumF, float(f64::INFINITY)?),
        AtomicRmwKind::AddI => (&arith::AddI, integer(0)?),
        AtomicRmwKind::MulI => (&arith::MulI, integer(1)?),
        AtomicRmwKind::AndI => (&arith::AndI, integer(-1)?),
        AtomicRmwKind::OrI => (&arith::OrI, integer(0)?),
        _ => return None,
    })
}

/// A region for `scf.reduce`.
fn combiner(rewriter: &mut Rewriter<'_>, def: &'static OpDef, ty: Type) -> RegionId {
    let region = rewriter.silently().create_region();
    let block = rewriter.create_block(region, None, &[ty, ty]);
    let operands = rewriter.block(block).arguments().ids();
    rewriter.inside(Position::End(block), |rewriter| {
        let combined = arith::binary(rewriter, def, operands[0], operands[1]);
        scf::ReduceReturn::builder(rewriter).value(combined).create();
    });
    region
}
