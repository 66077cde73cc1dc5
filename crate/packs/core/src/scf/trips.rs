//! How often a loop runs, and `scf.for` loops that run too seldom or do too little to be loops.

use passlab_ir::{Body, Departure, FoldResult, Int, OpId, OrDecline, PropertyKind, Rewriter, require};

use super::For;
use crate::arith::{AddI, Overflow};

static LONG_LOOP: Departure = Departure {
    name: "long-loop",
    reference: "mlir-opt deletes the loop as empty, since the distance between its bounds overflows the signed type",
};

static UNSIGNED_LOOP: Departure = Departure {
    name: "unsigned-loop",
    reference: "mlir-opt deletes the loop as empty, since it reads the step or the length of an unsigned loop with a \
                sign",
};

/// What is known of the number of iterations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trips {
    None,
    One,
    Several,
}

fn constant_of(body: &Body, bound: FoldResult) -> Option<&'static Int> {
    match bound {
        FoldResult::Value(value) => body.value(value).constant()?.as_int(),
        FoldResult::Constant(constant) => constant.as_int(),
    }
}

/// How far the upper bound is above the lower one, or zero. It is unsigned, since it may not fit the signed type.
fn span(body: &Body, lower: FoldResult, upper: FoldResult, is_unsigned: bool) -> Option<Int> {
    if let (Some(lower), Some(upper)) = (constant_of(body, lower), constant_of(body, upper)) {
        let order = if is_unsigned { lower.cmp_unsigned(upper) } else { lower.cmp_signed(upper) };
        return Some(if order.is_lt() { upper.wrapping_sub(lower) } else { Int::zero(lower.width()) });
    }
    let FoldResult::Value(upper) = upper else { return None };
    let sum = body.value(upper).defined_by::<AddI>()?;
    let flags = Overflow::read(sum.attr("overflowFlags")?)?;
    let is_exact = flags.contains(if is_unsigned { Overflow::NUW } else { Overflow::NSW });
    let added = sum.operand(1).constant()?.as_int().filter(|_| is_exact && lower == sum.operand(0).into())?;
    Some(if !is_unsigned && added.is_negative() { Int::zero(added.width()) } else { added.clone() })
}

/// A step that is not positive is undefined behaviour, and counts as no iteration.
pub fn trips(body: &Body, [lower, upper, step]: [FoldResult; 3], is_unsigned: bool) -> Option<Trips> {
    let step = constant_of(body, step);
    if lower == upper || step.is_some_and(|step| step.is_zero() || (step.is_negative() && !is_unsigned)) {
        return Some(Trips::None);
    }
    Some(match span(body, lower, upper, is_unsigned)? {
        span if span.is_zero() => Trips::None,
        span if span.cmp_unsigned(step?).is_le() => Trips::One,
        _ => Trips::Several,
    })
}

/// For a loop that runs.
fn note_signed_misreading(for_op: For<'_>) {
    let body = for_op.body();
    let [lower, upper, step] = [0, 1, 2].map(|at| for_op.operand(at).into());
    let is_long = span(body, lower, upper, for_op.is_unsigned()).is_some_and(|span| span.is_negative());
    let has_long_step = constant_of(body, step).is_some_and(Int::is_negative);
    if !for_op.is_unsigned() && is_long {
        for_op.depart(&LONG_LOOP);
    } else if has_long_step || (is_long && constant_of(body, upper).is_none()) {
        for_op.depart(&UNSIGNED_LOOP);
    }
}

/// A loop of no iteration or of one goes, and so does an empty one that runs and yields only values from outside.
pub fn simplify_trivial_loop(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let for_op = rewriter.view::<For>(op);
    let inits = for_op.inits().ids();
    let block = for_op.loop_body();
    let trips = trips(rewriter, [0, 1, 2].map(|at| for_op.operand(at).into()), for_op.is_unsigned())
        .or_decline("the number of trips is not known")?;
    if trips != Trips::None {
        note_signed_misreading(for_op);
    }
    match trips {
        Trips::None => rewriter.replace_op(op, &inits),
        Trips::One => {
            let arguments = [&[for_op.lower_bound().id()], &inits[..]].concat();
            rewriter.replace_op_with_block(op, block.id(), &arguments);
        }
        Trips::Several => {
            let yielded =
                block.only_op().or_decline("the loop runs several times, and does more than yield")?.operands();
            require!(
                yielded.clone().all(|value| value.argument_of() != Some(block)),
                "the body yields one of its own arguments"
            );
            rewriter.replace_op(op, &yielded.ids());
        }
    }
    Some(())
}
