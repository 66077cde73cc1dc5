//! Linearization and delinearization as `arith` ops.

use std::cmp::Reverse;

use passlab_core::arith::{self, Overflow, binary, index_constant};
use passlab_ir::{FoldResult, OpId, Rewriter, Traits, Value, ValueIds};
use passlab_loops::affine::{Basis, LinearizeIndex};

use super::Lowered;
use super::arithmetic::{exact, made_positive};

/// What a step of each digit but the last adds to the index.
fn strides(rewriter: &mut Rewriter<'_>, op: OpId, is_in_range: bool) -> ValueIds {
    let flags = if is_in_range { Overflow::NSW.union(Overflow::NUW) } else { Overflow::NSW };
    let mut dynamic = None;
    let mut fixed = 1_i64;
    let mut strides = ValueIds::new();
    for size in Basis::of(rewriter.op(op)).sizes.into_iter().skip(1).rev().flatten() {
        match size {
            FoldResult::Constant(size) => fixed = fixed.wrapping_mul(size.as_i64().expect("a size is an integer")),
            FoldResult::Value(size) => {
                dynamic = Some(dynamic.map_or(size, |product| exact(rewriter, &arith::MulI, product, size, flags)));
            }
        }
        let stride = dynamic.filter(|_| fixed == 1).unwrap_or_else(|| {
            let fixed = index_constant(rewriter, fixed);
            dynamic.map_or(fixed, |dynamic| exact(rewriter, &arith::MulI, dynamic, fixed, flags))
        });
        strides.insert(0, stride);
    }
    strides
}

pub fn lower_delinearize(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let index = rewriter.op(op).operand(0).id();
    let strides = strides(rewriter, op, true);
    let Some(&first) = strides.first() else { return Ok(ValueIds::from_elem(index, rewriter.op(op).results().len())) };
    let zero = index_constant(rewriter, 0);
    let mut digits = ValueIds::from_elem(binary(rewriter, &arith::FloorDivSI, index, first), 1);
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = binary(rewriter, &arith::RemSI, index, stride);
        let rest = made_positive(rewriter, remainder, stride, zero, Overflow::NSW);
        digits.push(strides.get(position + 1).map_or(rest, |&next| binary(rewriter, &arith::DivSI, rest, next)));
    }
    Ok(digits)
}

/// The terms that could leave the most loops are added up first.
pub fn lower_linearize(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let view = rewriter.view::<LinearizeIndex>(op);
    let invariance = |digit: Value<'_>| {
        view.ancestors().filter(|outer| outer.has(Traits::LOOP) && !digit.is_defined_inside(*outer)).count()
    };
    let mut terms: Vec<_> = view.multi_index().map(|digit| (digit.id(), Reverse(invariance(digit)))).collect();
    let is_disjoint = view.disjoint();
    for ((term, _), stride) in terms.iter_mut().zip(strides(rewriter, op, is_disjoint)) {
        *term = exact(rewriter, &arith::MulI, *term, stride, Overflow::NSW);
    }
    terms.sort_by_key(|term| term.1);
    let sum = terms.into_iter().map(|term| term.0).reduce(|a, b| exact(rewriter, &arith::AddI, a, b, Overflow::NSW));
    Ok(ValueIds::from_elem(sum.unwrap_or_else(|| index_constant(rewriter, 0)), 1))
}
