//! Telling the role of each loop of a contraction or a convolution.

use passlab_ir::affine::{BinaryOp, Variable};
use passlab_ir::{AffineExpr, AffineMap, MAX_NESTING, Op, Value};
use passlab_structured::linalg::{IteratorType, Structured, is_projected_permutation};

/// The value behind any effect-free ops of one operand, such as casts.
fn behind_casts<'a>(value: Value<'a>) -> Value<'a> {
    let source = |value: &Value<'a>| value.defining_op().filter(|op| op.is_effect_free())?.operands().only();
    std::iter::successors(Some(value), source).take(MAX_NESTING).last().unwrap_or(value)
}

/// The two ops of a body that is `sum(init, product(lhs, rhs))`, the product first, or else why it is not.
pub fn contraction_ops(op: Structured<'_>) -> Result<[Op<'_>; 2], &'static str> {
    let [lhs, rhs, init] = op.payload().arguments().collect::<Vec<_>>()[..] else {
        return Err("expected block with 3 arguments");
    };
    let is_binary = |op: &Op<'_>| op.results().len() == 1 && op.operands().len() == 2;
    let yielded = op.terminator().operands().only().ok_or("expected terminator with 1 operand")?;
    let sum = behind_casts(yielded).defining_op().filter(is_binary).ok_or("expected reduction op to be binary")?;
    let term = match [0, 1].map(|at| behind_casts(sum.operand(at))) {
        [first, term] | [term, first] if first == init => term,
        _ => {
            return Err("expected reduction to take block argument #2 as one of the operands (modulo unary casts)");
        }
    };
    let product = term.defining_op().filter(is_binary).ok_or("expected elementwise op to be binary")?;
    let factors = [0, 1].map(|at| behind_casts(product.operand(at)));
    match factors == [lhs, rhs] || factors == [rhs, lhs] {
        true => Ok([product, sum]),
        false => Err("expected elementwise op to apply to block arguments (modulo unary casts)"),
    }
}

/// Whether the op adds products of its two inputs to its init, with no other op on the way from there.
pub fn is_contraction(op: Structured<'_>) -> bool {
    const PAIRS: [[&str; 2]; 4] = [
        ["arith.mulf", "arith.addf"],
        ["arith.muli", "arith.addi"],
        ["complex.mul", "complex.add"],
        ["arith.andi", "arith.ori"],
    ];
    let Ok([product, sum]) = contraction_ops(op) else { return false };
    let is_boolean = sum.result(0).ty().width() == Some(1);
    PAIRS[..if is_boolean { 4 } else { 3 }].contains(&[product.name(), sum.name()])
        && op.terminator().operand(0) == sum.result(0)
        && sum.operands().any(|term| term == op.element(2))
        && op.iterators().contains(&IteratorType::Reduction)
        && op.maps().iter().all(is_projected_permutation)
}

/// The loops of one kind that are, by themselves, exactly one subscript of a map.
fn plain_loops(op: Structured<'_>, map: &AffineMap, kind: IteratorType) -> Vec<bool> {
    let is_plain = |at: u32| {
        let mut users = map.results.iter().filter(|it| it.uses(Variable::Dim(at)));
        users.next().is_some_and(|only| only.as_dim().is_some()) && users.next().is_none()
    };
    (0..).zip(op.iterators()).map(|(at, own)| own == kind && is_plain(at)).collect()
}

fn loops_where(count: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<i64> {
    (0..count).filter(|&at| is_wanted(at)).map(|at| at as i64).collect()
}

/// The batch, m, n and k loops.
pub fn contraction_loops(op: Structured<'_>) -> Option<[Vec<i64>; 4]> {
    let maps = Some(op.maps()).filter(|maps| maps.len() == 3 && op.inputs().len() == 2)?;
    let [lhs, rhs, out] = [0, 1, 2].map(|at| plain_loops(op, &maps[at], IteratorType::Parallel));
    let [summed_lhs, summed_rhs] = [0, 1].map(|at| plain_loops(op, &maps[at], IteratorType::Reduction));
    let count = lhs.len();
    Some([
        loops_where(count, |at| lhs[at] && rhs[at] && out[at]),
        loops_where(count, |at| lhs[at] && !rhs[at] && out[at]),
        loops_where(count, |at| !lhs[at] && rhs[at] && out[at]),
        loops_where(count, |at| summed_lhs[at] && summed_rhs[at]),
    ])
}

/// A loop and its factor, for `d` or `d * c`.
fn scaled_loop(term: &AffineExpr) -> Option<(usize, i64)> {
    let (dim, factor) = term.as_binary_with_constant(BinaryOp::Mul).unwrap_or((term, 1));
    Some((dim.as_dim()? as usize, factor))
}

/// The batch, image, output channel, window, input channel and depth loops, then the strides and the dilations.
pub fn convolution_loops(op: Structured<'_>) -> Option<[Vec<i64>; 8]> {
    let maps = Some(op.maps()).filter(|maps| maps.len() == 3 && op.inputs().len() == 2)?;
    let count = op.iterators().len();
    let mut factors = vec![None; count];
    let mut is_plain = vec![false; count];
    let mut uses = vec![0; count];
    for subscript in &maps[0].results {
        if let Some(dim) = subscript.as_dim() {
            is_plain[dim as usize] = true;
            uses[dim as usize] += 1;
        } else if let Some((left, right)) = subscript.as_binary(BinaryOp::Add) {
            for (dim, factor) in [left, right].into_iter().filter_map(scaled_loop) {
                factors[dim] = Some(factor);
                uses[dim] += 1;
            }
        }
    }
    let is_plain = |at: usize| is_plain[at] && uses[at] == 1;
    let slides = |at: usize| factors[at].is_some() && uses[at] == 1;
    let [filter, out] = [1, 2].map(|at| plain_loops(op, &maps[at], IteratorType::Parallel));
    let summed = plain_loops(op, &maps[1], IteratorType::Reduction);
    let image = Some(loops_where(count, |at| slides(at) && out[at])).filter(|image| !image.is_empty())?;
    let window = loops_where(count, |at| slides(at) && summed[at]);
    let factors_of = |loops: &[i64]| loops.iter().filter_map(|&at| factors[at as usize]).collect();
    let [strides, dilations] = [factors_of(&image), factors_of(&window)];
    Some([
        loops_where(count, |at| is_plain(at) && out[at] && !filter[at]),
        image,
        loops_where(count, |at| !is_plain(at) && out[at] && filter[at]),
        window,
        loops_where(count, |at| is_plain(at) && summed[at]),
        loops_where(count, |at| is_plain(at) && out[at] && filter[at]),
        strides,
        dilations,
    ])
}
