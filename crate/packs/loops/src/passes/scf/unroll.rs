//! Unrolling a `scf.for`, with or without jamming.

use passlab_core::arith::{self, binary, int_constant};
use passlab_core::scf::For;
use passlab_interfaces::alias::Aliases;
use passlab_ir::{Departure, Int, Mapping, Op, OpId, OrDecline, Position, Rewriter, ValueId, require};

use crate::passes::counted::Counted;
use crate::passes::jam;
use crate::passes::ordering::is_at_least;

/// The most ops that unrolling one loop may make.
const MOST_UNROLLED: usize = 4_000_000;

static CROSSED_BOUNDS: Departure = Departure {
    name: "scf-unroll-crossed-bounds",
    reference: "mlir-opt counts the iterations without a sign, which adds some when the upper bound is below the lower",
};

/// The lower bound, the step and the number of iterations of a loop with constant bounds.
pub(super) fn constant_range(op: For<'_>) -> Option<(i64, i64, i64)> {
    let known = |at| op.operand(at).constant_i64().filter(|&bound| bound >= 0 || !op.is_unsigned());
    let (lower, step) = (known(0)?, known(2).filter(|&step| step > 0)?);
    Some((lower, step, (known(1)?.checked_sub(lower)?.max(0) as u64).div_ceil(step as u64) as i64))
}

/// Replaces a loop that runs once by its body.
pub fn promote_if_single(rewriter: &mut Rewriter<'_>, op: OpId) {
    let view = rewriter.view::<For>(op);
    if constant_range(view).is_some_and(|(.., trips)| trips == 1) {
        let arguments = [&[view.lower_bound().id()][..], &view.inits().ids()].concat();
        rewriter.replace_op_with_block(op, view.loop_body().id(), &arguments);
    }
}

/// `factor` steps, or if the step is not known at least `factor`, unless that does not fit the loop's type.
fn stride(op: For<'_>, factor: i64) -> Option<i64> {
    let width = op.step().ty().constant_width()?;
    let stride = op.step().constant_i64().unwrap_or(1).checked_mul(factor);
    stride.filter(|&stride| stride > 0 && Int::from_i64(width, stride).to_i64() == Some(stride))
}

/// Where the iterations begin that do not fill an unrolled body, if there may be any, and the unrolled loop's step.
fn split_and_step(rewriter: &mut Rewriter<'_>, op: OpId, factor: i64) -> Option<(Option<ValueId>, ValueId)> {
    let view = rewriter.view::<For>(op);
    let stride = stride(view, factor).or_decline("the new step does not fit its type")?;
    let ty = view.step().ty();
    let [lower, upper, step] = [0, 1, 2].map(|at| view.operand(at).id());
    if let Some((start, by, trips)) = constant_range(view) {
        let split = (trips % factor > 0).then(|| int_constant(rewriter, ty, start + (trips - trips % factor) * by));
        return Some((split, if factor == 1 { step } else { int_constant(rewriter, ty, stride) }));
    }
    let mut end = upper;
    if view.is_unsigned() || !is_at_least(view.upper_bound(), view.lower_bound(), 0) {
        view.depart(&CROSSED_BOUNDS);
        let greater = if view.is_unsigned() { &arith::MaxUI } else { &arith::MaxSI };
        end = binary(rewriter, greater, upper, lower);
    }
    let span = binary(rewriter, &arith::SubI, end, lower);
    let one = int_constant(rewriter, ty, 1);
    let almost_step = binary(rewriter, &arith::SubI, step, one);
    let padded = binary(rewriter, &arith::AddI, span, almost_step);
    let trips = binary(rewriter, &arith::DivUI, padded, step);
    let factor = int_constant(rewriter, ty, factor);
    let spare = binary(rewriter, &arith::RemSI, trips, factor);
    let whole = binary(rewriter, &arith::SubI, trips, spare);
    let distance = binary(rewriter, &arith::MulI, whole, step);
    let split = binary(rewriter, &arith::AddI, lower, distance);
    Some((Some(split), binary(rewriter, &arith::MulI, step, factor)))
}

/// Ends a loop at `split`, and adds a copy of it that goes on from there.
fn split_off_rest(rewriter: &mut Rewriter<'_>, op: OpId, split: ValueId) {
    let rest = rewriter.go_to(Position::After(op)).clone_op(op, &mut Mapping::default());
    let results = rewriter.op(op).results().ids();
    for (&old, new) in results.iter().zip(rewriter.op(rest).results().ids()) {
        rewriter.replace_all_uses(old, new);
    }
    rewriter.set_group(rest, For::key().inits(), &results);
    rewriter.set_operand(rest, 0, split);
    rewriter.set_operand(op, 1, split);
    promote_if_single(rewriter, rest);
}

/// Puts `factor` iterations in the body of a loop, and those that are left over in a loop after it.
pub fn unroll(rewriter: &mut Rewriter<'_>, op: OpId, factor: i64) -> Option<()> {
    let view = rewriter.view::<For>(op);
    let size = view.walk().count() as u64;
    require!(size.saturating_mul(factor as u64) <= MOST_UNROLLED as u64, "the loop would grow too large");
    let work: Vec<_> = view.loop_body().ops_before_terminator().map(Op::id).collect();
    if work.is_empty() {
        return Some(());
    }
    let (counter, step, ty) = (view.induction_variable().id(), view.step().id(), view.step().ty());
    let (carried, end) = (view.carried().ids(), view.yield_op().id());
    let (split, new_step) = split_and_step(rewriter.at(op), op, factor)?;
    split.into_iter().for_each(|split| split_off_rest(rewriter, op, split));
    rewriter.set_operand(op, 2, new_step);
    let first_yielded = rewriter.op(end).operands().ids();
    let mut yielded = first_yielded.clone();
    let uses_counter = !rewriter.value(counter).is_unused();
    for copy in 1..factor {
        let mut mapping = Mapping { values: carried.iter().copied().zip(yielded).collect(), ..Mapping::default() };
        rewriter.locate_at(op).go_to(Position::Before(end));
        if uses_counter {
            let count = int_constant(rewriter, ty, copy);
            let distance = binary(rewriter, &arith::MulI, step, count);
            mapping.values.insert(counter, binary(rewriter, &arith::AddI, counter, distance));
        }
        for &inner in &work {
            rewriter.clone_op(inner, &mut mapping);
        }
        yielded = first_yielded.iter().map(|&value| mapping.value(value)).collect();
    }
    rewriter.set_operands(end, &yielded);
    promote_if_single(rewriter, op);
    Some(())
}

/// Unrolls a loop whose number of iterations is a multiple of `factor`, so that the copies share the inner loops.
pub fn unroll_and_jam(rewriter: &mut Rewriter<'_>, op: OpId, factor: i64, aliases: &Aliases) -> Option<()> {
    let view = rewriter.view::<For>(op);
    if factor == 1 {
        return Some(());
    }
    let root = Counted { op: *view };
    require!(jam::has_fixed_inner_ranges(root), "the range of an inner loop depends on this one");
    require!(view.results().is_empty(), "the loop has results");
    let (_, by, trips) = constant_range(view).or_decline("the number of iterations is not known")?;
    let factor = factor.min(trips);
    require!(factor > 0 && trips % factor == 0, "the factor does not divide the number of iterations");
    if view.loop_body().only_op().is_some() {
        return Some(());
    }
    jam::check(root, factor as u64, stride(view, factor)?, aliases)?;
    let (step, ty) = (view.step().id(), view.step().ty());
    let count = int_constant(rewriter.at(op), ty, factor);
    let new_step = rewriter.build(&arith::MulI).operands(&[step, count]).folded();
    rewriter.set_operand(op, 2, new_step);
    jam::jam(rewriter, op, factor as usize, &|rewriter, counter, copy| {
        let distance = int_constant(rewriter, ty, by * copy as i64);
        binary(rewriter, &arith::AddI, counter, distance)
    });
    promote_if_single(rewriter, op);
    Some(())
}
