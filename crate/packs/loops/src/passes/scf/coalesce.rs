//! Turning a perfect nest of `scf.for` into one loop.

use passlab_core::arith::{self, SignedRange, binary, int_constant, value_of};
use passlab_core::scf::For;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, FoldResult, Op, OpDef, OpId, Position, Rewriter, Type, ValueId, ValueIds, decline,
    require,
};

use crate::affine::{composed_apply, delinearize};
use crate::passes::affine::coalesce::{CARRIED, EMPTY_RANGES, LONG_RANGE};
use crate::passes::counted::Counted;
use crate::passes::ordering::is_at_least;

/// Whether the number of all iterations is sure to fit the type. With 64 bits, a number that could be run does.
fn fits(band: &[For<'_>], width: u32) -> bool {
    let limit = SignedRange::of_width(width).greatest;
    let total = band.iter().try_fold(1, |total: i128, op| {
        let [lower, upper, step] = [0, 1, 2].map(|at| SignedRange::of(op.operand(at), 64));
        let span = (upper.greatest - lower.least).max(lower.greatest - upper.least);
        let is_known = lower.least == lower.greatest && upper.least == upper.greatest;
        if width >= 64 && !is_known {
            return Some(total);
        }
        let step = step.least.max(1);
        total.checked_mul((span + step - 1) / step).filter(|&total| total <= limit && span <= limit)
    });
    total.is_some()
        && band.iter().all(|op| !op.is_unsigned() || (0..3).all(|at| SignedRange::of(op.operand(at), 64).least >= 0))
}

fn check(band: &[For<'_>]) -> Option<Type> {
    let ty = band[0].step().ty();
    require!(band.iter().all(|op| op.step().ty() == ty), "the loops count in different types");
    require!(band.iter().all(|op| op.step().constant_i64().is_none_or(|step| step > 0)), "a step is not positive");
    if !band.windows(2).all(|pair| Counted { op: *pair[0] }.only_threads_through(Counted { op: *pair[1] })) {
        band[0].depart_by_keeping(&CARRIED);
        return decline("an inner loop reads a value that an outer one carries");
    }
    if !fits(band, ty.constant_width()?) {
        band[0].depart_by_keeping(&LONG_RANGE);
        return decline("the number of all iterations may not fit the type");
    }
    Some(ty)
}

pub fn coalesce_band(rewriter: &mut Rewriter<'_>, band: &[OpId]) -> Option<()> {
    let views: Vec<For<'_>> = band.iter().map(|&op| rewriter.view(op)).collect();
    let ty = check(&views)?;
    let mut clamps: Vec<_> = views.iter().map(|op| !is_at_least(op.upper_bound(), op.lower_bound(), 0)).collect();
    // One negative length makes the product negative, and so leaves the loop empty.
    clamps.iter_mut().filter(|clamp| **clamp).take(1).for_each(|clamp| *clamp = false);
    if clamps.contains(&true) {
        views[0].depart(&EMPTY_RANGES);
    }
    let counters: ValueIds = views.iter().map(|op| op.induction_variable().id()).collect();
    let innermost = views[band.len() - 1].loop_body().id();
    let start = |rewriter: &Rewriter<'_>| rewriter.block(innermost).first_op().map(|op| Position::Before(op.id()));

    let mut lengths = ValueIds::new();
    for (level, &op) in band.iter().enumerate() {
        let range = [0, 1, 2].map(|at| rewriter.op(op).operand(at).id());
        rewriter.locate_at(op).go_to(Position::Before(band[0]));
        let mut normal = normalized(rewriter, range, ty);
        if clamps[level] {
            normal[1] = binary(rewriter, &arith::MaxSI, normal[1], normal[0]);
        }
        normal.into_iter().enumerate().for_each(|(at, value)| rewriter.set_operand(op, at, value));
        lengths.push(normal[1]);
        let position = start(rewriter)?;
        restore_counter(rewriter.go_to(position), counters[level], range);
    }
    let total = product(rewriter.at(band[0]), &lengths, ty);
    rewriter.set_operand(band[0], 1, total);

    let position = start(rewriter)?;
    let users = uses_of(rewriter, counters[0]);
    let digits = digits(rewriter.go_to(position), counters[0], &lengths, ty);
    users.into_iter().for_each(|(user, index)| rewriter.set_operand(user, index, digits[0]));
    for (&op, &digit) in band.iter().zip(&digits).skip(1).rev() {
        let view = rewriter.view::<For>(op);
        let (block, arguments) = (view.loop_body().id(), [&[digit][..], &view.inits().ids()].concat());
        rewriter.replace_op_with_block(op, block, &arguments);
    }
    Some(())
}

fn uses_of(rewriter: &Rewriter<'_>, value: ValueId) -> Vec<(OpId, usize)> {
    rewriter.value(value).uses().map(|used| (Op::id(used.op), used.index)).collect()
}

fn is(rewriter: &Rewriter<'_>, value: ValueId, number: i64) -> bool {
    rewriter.value(value).constant_i64() == Some(number)
}

/// The range that has as many iterations, from zero in steps of one.
fn normalized(rewriter: &mut Rewriter<'_>, [lower, upper, step]: [ValueId; 3], ty: Type) -> [ValueId; 3] {
    let length = if ty.is_index() {
        let [from, to, by] = [0, 1, 2].map(AffineExpr::symbol);
        let map = AffineMap::new(0, 3, vec![(to - from).ceil_div(by)]);
        composed_apply(rewriter, &map, &[lower, upper, step].map(FoldResult::from))
    } else if is(rewriter, lower, 0) && is(rewriter, step, 1) {
        return [lower, upper, step];
    } else {
        let mut unless = |def: &'static OpDef, lhs, rhs, neutral| match is(rewriter, rhs, neutral) {
            true => lhs,
            false => rewriter.build(def).operands(&[lhs, rhs]).folded(),
        };
        let span = unless(&arith::SubI, upper, lower, 0);
        unless(&arith::CeilDivSI, span, step, 1).into()
    };
    [Attr::integer(ty, 0).into(), length, Attr::integer(ty, 1).into()].map(|bound| value_of(rewriter, bound, ty))
}

/// Has the users of a counter that now counts steps use what it was.
fn restore_counter(rewriter: &mut Rewriter<'_>, counter: ValueId, [lower, _, step]: [ValueId; 3]) {
    let users = uses_of(rewriter, counter);
    let mut old = counter;
    if rewriter.value(counter).ty().is_index() {
        let map = AffineMap::new(1, 2, vec![AffineExpr::dim(0) * AffineExpr::symbol(1) + AffineExpr::symbol(0)]);
        let applied = composed_apply(rewriter, &map, &[counter, lower, step].map(FoldResult::from));
        old = value_of(rewriter, applied, Type::INDEX);
    } else {
        for (def, operand, neutral) in [(&arith::MulI, step, 1), (&arith::AddI, lower, 0)] {
            if !is(rewriter, operand, neutral) {
                old = binary(rewriter, def, old, operand);
            }
        }
    }
    users.into_iter().for_each(|(user, index)| rewriter.set_operand(user, index, old));
}

fn product(rewriter: &mut Rewriter<'_>, lengths: &[ValueId], ty: Type) -> ValueId {
    if ty.is_index() {
        let map = AffineMap::new(0, 2, vec![AffineExpr::symbol(0) * AffineExpr::symbol(1)]);
        let times = |total, &length: &ValueId| composed_apply(rewriter, &map, &[total, length.into()]);
        let total = lengths.iter().fold(Attr::index(1).into(), times);
        return value_of(rewriter, total, ty);
    }
    let factors: ValueIds = lengths.iter().copied().filter(|&length| !is(rewriter, length, 1)).collect();
    let total = factors.into_iter().reduce(|total, length| binary(rewriter, &arith::MulI, total, length));
    total.unwrap_or_else(|| int_constant(rewriter, ty, 1))
}

/// The step that each loop is at, from the number of the iteration.
fn digits(rewriter: &mut Rewriter<'_>, number: ValueId, lengths: &[ValueId], ty: Type) -> ValueIds {
    if ty.is_index() {
        let sizes: Vec<_> = lengths.iter().map(|&length| Some(length.into())).collect();
        return delinearize(rewriter, number, &sizes);
    }
    let leading = lengths.iter().take_while(|&&length| is(rewriter, length, 1)).count();
    let mut digits: ValueIds = (0..leading).map(|_| int_constant(rewriter, ty, 0)).collect();
    let mut rest = number;
    for level in (leading..lengths.len()).rev() {
        if let Some(&inner) = lengths.get(level + 1).filter(|&&inner| !is(rewriter, inner, 1)) {
            rest = binary(rewriter, &arith::DivSI, rest, inner);
        }
        let digit = match () {
            () if level == leading => rest,
            () if is(rewriter, lengths[level], 1) => int_constant(rewriter, ty, 0),
            () => binary(rewriter, &arith::RemSI, rest, lengths[level]),
        };
        digits.insert(leading, digit);
    }
    digits
}
