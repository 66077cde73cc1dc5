//! The folds and patterns of `affine.linearize_index`.

use std::ops::Range;

use passlab_ir::{AffineExpr, AffineMap, Attr, Dominance, FoldResult, Op, OpId, Rewriter, Value, ValueId, ValueIds};

use super::basis::known_size;
use super::{Basis, DelinearizeIndex, DigitSize, LinearizeIndex, delinearize, linearize};
use crate::affine::ValueMap;
use passlab_core::arith;

pub fn only_digit(op: LinearizeIndex<'_>) -> Option<Value<'_>> {
    op.multi_index().only()
}

pub fn constant_index(op: LinearizeIndex<'_>) -> Option<Attr> {
    let mut index = 0_i64;
    let mut stride = 1_i64;
    let mut sizes = op.static_basis().iter().rev();
    for digit in op.multi_index().rev() {
        index = index.wrapping_add(digit.constant_i64()?.wrapping_mul(stride));
        stride = stride.wrapping_mul(sizes.next().copied().unwrap_or(1));
    }
    op.dynamic_basis().is_empty().then(|| Attr::index(index))
}

/// Replaces the op by a linearization of other digits.
fn replace(rewriter: &mut Rewriter<'_>, op: OpId, digits: &[(ValueId, DigitSize)]) {
    let (digits, sizes): (ValueIds, Vec<_>) = digits.iter().copied().unzip();
    let disjoint = rewriter.view::<LinearizeIndex>(op).disjoint();
    let index = match digits[..] {
        [] => arith::index_constant(rewriter, 0),
        _ => linearize(rewriter, &digits, &sizes, disjoint),
    };
    rewriter.replace_op(op, &[index]);
}

fn digits_of(op: Op<'_>) -> Vec<(ValueId, DigitSize)> {
    op.operand_group(0).map(Value::id).zip(Basis::of(op).sizes).collect()
}

pub fn drop_leading_zero(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let digits = digits_of(rewriter.op(op));
    (rewriter.value(digits.first()?.0).constant_i64()? == 0).then(|| replace(rewriter, op, &digits[1..]))
}

/// A digit of size one adds nothing if it is zero, as `disjoint` promises.
pub fn drop_unit_digits(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<LinearizeIndex>(op);
    let mut digits = digits_of(rewriter.op(op));
    let is_zero = |digit| view.disjoint() || rewriter.value(digit).constant_i64() == Some(0);
    digits.retain(|&(digit, size)| known_size(rewriter, size) != Some(1) || !is_zero(digit));
    (digits.len() < view.multi_index().len()).then(|| replace(rewriter, op, &digits))
}

/// Neighbouring digits that are neighbouring results of one delinearization, with the same sizes.
struct Run {
    digits: Range<usize>,
    source: OpId,
    first_result: usize,
}

fn run_at(op: LinearizeIndex<'_>, digits: &[(ValueId, DigitSize)], start: usize) -> Option<Run> {
    let first = op.body().value(digits[start].0);
    let size = digits[start].1;
    let source = first.defined_by::<DelinearizeIndex>()?;
    let first_result = first.index();
    let results: Vec<_> = source.results().map(Value::id).zip(Basis::of(*source).sizes).skip(first_result).collect();
    let is_outermost = first_result == 0 && (start == 0 || (op.disjoint() && results[0].1.is_none()));
    let length = 1 + digits[start + 1..].iter().zip(&results[1..]).take_while(|(own, other)| own == other).count();
    // The product of the sizes is computed just before the source.
    let is_at_hand = || match size {
        Some(FoldResult::Value(size)) => Dominance::new(op.body()).is_available_at(op.body().value(size), *source),
        _ => true,
    };
    let run = Run { digits: start..start + length, source: source.id(), first_result };
    (length > 1 && (size == results[0].1 || (is_outermost && is_at_hand()))).then_some(run)
}

/// Makes each run one digit, so that it is no longer split only to be put together again.
pub fn merge_runs(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let digits = digits_of(rewriter.op(op));
    let mut runs = Vec::<Run>::new();
    let mut start = 0;
    while start < digits.len() {
        let run = run_at(rewriter.view(op), &digits, start).filter(|run| runs.iter().all(|r| r.source != run.source));
        start += run.as_ref().map_or(1, |run| run.digits.len());
        runs.extend(run);
    }
    runs.first()?;
    let mut merged = Vec::new();
    let mut replacements = Vec::new();
    let mut done = 0;
    for Run { digits: run, source, first_result } in runs {
        merged.extend_from_slice(&digits[done..run.start]);
        done = run.end;
        let sizes: Vec<_> = digits[run].iter().map(|digit| digit.1).collect();
        let size = product(rewriter.at(source).locate_at(op), &sizes);
        let mut digit = rewriter.op(source).operand(0).id();
        let mut coarse = Basis::of(rewriter.op(source)).sizes;
        if sizes.len() < coarse.len() {
            coarse.splice(first_result..first_result + sizes.len(), [size]);
            let mut results = delinearize(rewriter.locate_at(source), digit, &coarse);
            digit = results.remove(first_result);
            results.insert_from_slice(first_result, &delinearize(rewriter, digit, &sizes));
            replacements.push((source, results));
        }
        merged.push((digit, size));
    }
    merged.extend_from_slice(&digits[done..]);
    replace(rewriter.at(op), op, &merged);
    replacements.iter().for_each(|(source, results)| rewriter.replace_op(*source, results));
    Some(())
}

fn product(rewriter: &mut Rewriter<'_>, sizes: &[DigitSize]) -> DigitSize {
    let mut product = AffineExpr::constant(1);
    let mut symbols = ValueIds::new();
    for &size in sizes {
        product = match (known_size(rewriter, size), size?) {
            (None, FoldResult::Value(value)) => {
                symbols.push(value);
                product * AffineExpr::symbol(symbols.len() as u32 - 1)
            }
            (known, _) => product * known?,
        };
    }
    Some(match product.as_constant() {
        Some(size) => Attr::index(size).into(),
        None => ValueMap::new(AffineMap::new(0, symbols.len() as u32, vec![product]), &symbols).apply(rewriter).into(),
    })
}
