//! The folds and patterns of `affine.delinearize_index`.

use passlab_ir::{Attr, DYNAMIC, FoldResult, Op, OpId, Rewriter, Value, ValueIds};

use super::basis::known_size;
use super::{Basis, DelinearizeIndex, DigitSize, LinearizeIndex, delinearize, linearize};
use passlab_core::arith;

pub fn only_digit(op: DelinearizeIndex<'_>) -> Option<Value<'_>> {
    (op.results().len() == 1).then(|| op.linear_index())
}

pub fn constant_digits(op: DelinearizeIndex<'_>) -> Option<Vec<FoldResult>> {
    let mut rest = op.linear_index().constant_i64().filter(|_| op.dynamic_basis().is_empty())?;
    let mut digits = Vec::new();
    for &size in op.static_basis().iter().rev().take(op.results().len().checked_sub(1)?) {
        digits.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    digits.push(rest);
    Some(digits.into_iter().rev().map(|digit| Attr::index(digit).into()).collect())
}

/// A digit of size one is zero.
pub fn drop_unit_digits(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let index = rewriter.op(op).operand(0).id();
    let sizes = Basis::of(rewriter.op(op)).sizes;
    let units: Vec<_> = sizes.iter().map(|&size| known_size(rewriter, size) == Some(1)).collect();
    let zero = units.contains(&true).then(|| arith::index_constant(rewriter, 0))?;
    let kept: Vec<_> = sizes.iter().zip(&units).filter(|(_, is_unit)| !**is_unit).map(|(&size, _)| size).collect();
    let mut digits = delinearize(rewriter, index, &kept).into_iter();
    let results: Option<ValueIds> = units.iter().map(|&unit| if unit { Some(zero) } else { digits.next() }).collect();
    rewriter.replace_op(op, &results?);
    Some(())
}

/// A delinearization of what a disjoint linearization made.
struct RoundTrip {
    source: OpId,
    digits: ValueIds,
    old_sizes: Vec<DigitSize>,
    new_sizes: Vec<DigitSize>,
}

impl RoundTrip {
    fn ending_at(op: Op<'_>) -> Option<Self> {
        let source = op.operand(0).defined_by::<LinearizeIndex>().filter(|source| source.disjoint())?;
        let old_sizes = Basis::of(*source).sizes;
        let new_sizes = Basis::of(op).sizes;
        Some(Self { source: source.id(), digits: source.multi_index().ids(), old_sizes, new_sizes })
    }

    /// The same round trip without the last `old` digits going in, and the last `new` coming out.
    fn shortened(&self, rewriter: &mut Rewriter<'_>, op: OpId, old: usize, new: usize) -> ValueIds {
        let old = self.digits.len() - old;
        let new = self.new_sizes.len() - new;
        let index = linearize(rewriter.locate_at(self.source), &self.digits[..old], &self.old_sizes[..old], true);
        delinearize(rewriter.locate_at(op), index, &self.new_sizes[..new])
    }
}

/// Last digits that have the same sizes on both sides come out as they went in.
pub fn cancel_common_tail(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let trip = RoundTrip::ending_at(rewriter.op(op))?;
    let pairs = trip.old_sizes.iter().rev().zip(trip.new_sizes.iter().rev());
    let common = Some(pairs.take_while(|(old, new)| old == new && old.is_some()).count()).filter(|&count| count > 0)?;
    let unsized_first = usize::from(trip.old_sizes[0].is_none());
    let mut results = trip.digits.clone();
    if trip.old_sizes != trip.new_sizes || common + unsized_first != results.len() {
        results = trip.shortened(rewriter, op, common, common);
        results.extend_from_slice(&trip.digits[trip.digits.len() - common..]);
    }
    rewriter.replace_op(op, &results);
    Some(())
}

/// Last digits that together are as large as the last one that went in are the digits of that one.
pub fn split_last_digit(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let trip = RoundTrip::ending_at(rewriter.op(op))?;
    let target = rewriter.view::<LinearizeIndex>(trip.source).static_basis().last().copied()?;
    let products = rewriter.view::<DelinearizeIndex>(op).static_basis().iter().rev().scan(1_i64, |product, &size| {
        *product = product.checked_mul(size).filter(|_| size != DYNAMIC)?;
        Some(*product)
    });
    let count = 1 + products.into_iter().position(|product| product == target).filter(|&index| index > 0)?;
    let mut results = trip.shortened(rewriter, op, 1, count);
    let last = trip.digits[trip.digits.len() - 1];
    results.extend(delinearize(rewriter, last, &trip.new_sizes[trip.new_sizes.len() - count..]));
    rewriter.replace_op(op, &results);
    Some(())
}
