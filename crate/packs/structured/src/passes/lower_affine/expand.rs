//! `affine-expand-index-ops` and `affine-expand-index-ops-as-affine`.

use passlab_core::arith::value_of;
use passlab_ir::{AffineExpr, AffineMap, Attr, FoldResult, OpId, Pattern, Rewriter, Type, ValueIds};
use passlab_loops::affine::{Basis, DelinearizeIndex, LinearizeIndex, composed_apply, composed_apply_op};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::GreedyOptions;

use super::Lowered;
use super::indices::{lower_delinearize, lower_linearize};
use crate::passes::drivers::{COUNTERS, greedily};

pass! {
    /// Spells `affine.linearize_index` and `affine.delinearize_index` out in `arith` ops.
    pub struct AffineExpandIndexOps: "affine-expand-index-ops" {}
    counters: COUNTERS,
}

pass! {
    /// Spells `affine.linearize_index` and `affine.delinearize_index` out in `affine.apply` ops.
    pub struct AffineExpandIndexOpsAsAffine: "affine-expand-index-ops-as-affine" {}
    counters: COUNTERS,
}

impl Pass for AffineExpandIndexOps {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        expand(
            cx,
            |rewriter, op| replace(rewriter, op, lower_delinearize),
            |rewriter, op| replace(rewriter, op, lower_linearize),
        )
    }
}

impl Pass for AffineExpandIndexOpsAsAffine {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        expand(cx, digits_by_maps, index_by_map)
    }
}

type Rule = fn(&mut Rewriter<'_>, OpId) -> Option<()>;

fn expand(cx: &mut PassContext, delinearize: Rule, linearize: Rule) -> PassResult {
    let patterns = vec![
        Pattern::new("LowerDelinearizeIndexOps", delinearize).rooted_at(&DelinearizeIndex),
        Pattern::new("LowerLinearizeIndexOps", linearize).rooted_at(&LinearizeIndex),
    ];
    greedily(cx, &patterns, &GreedyOptions::default());
    Ok(())
}

fn replace(rewriter: &mut Rewriter<'_>, op: OpId, lower: fn(&mut Rewriter<'_>, OpId) -> Lowered) -> Option<()> {
    let values = lower(rewriter, op).ok()?;
    rewriter.replace_op(op, &values);
    Some(())
}

/// What a step of each digit adds to the index.
fn strides(rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<FoldResult> {
    let product = AffineMap::new(0, 2, vec![AffineExpr::symbol(0) * AffineExpr::symbol(1)]);
    let mut strides = vec![Attr::index(1).into()];
    for size in Basis::of(rewriter.op(op)).sizes.into_iter().skip(1).rev().flatten() {
        strides.insert(0, composed_apply(rewriter, &product, &[size, strides[0]]));
    }
    strides
}

fn digits_by_maps(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut rest = rewriter.op(op).operand(0).id();
    let mut strides = strides(rewriter, op);
    strides.pop();
    let [index, stride] = [0, 1].map(AffineExpr::dim);
    let maps = [index.clone().floor_div(stride.clone()), index.modulo(stride)].map(|it| AffineMap::new(2, 0, vec![it]));
    let strides: ValueIds = strides.into_iter().map(|stride| value_of(rewriter, stride, Type::INDEX)).collect();
    let mut digits = ValueIds::new();
    for stride in strides {
        let [digit, remainder] =
            maps.each_ref().map(|map| composed_apply_op(rewriter, map, &[rest.into(), stride.into()]));
        digits.push(digit);
        rest = remainder;
    }
    digits.push(rest);
    digits.truncate(rewriter.op(op).results().len());
    rewriter.replace_op(op, &digits);
    Some(())
}

fn index_by_map(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let digits = rewriter.view::<LinearizeIndex>(op).multi_index().ids();
    let mut operands = vec![Attr::index(0).into()];
    let mut sum = AffineExpr::symbol(0);
    for (stride, digit) in strides(rewriter, op).into_iter().zip(digits) {
        let next = operands.len() as u32;
        sum = sum + AffineExpr::symbol(next) * AffineExpr::symbol(next + 1);
        operands.extend([digit.into(), stride]);
    }
    let index = composed_apply(rewriter, &AffineMap::new(0, operands.len() as u32, vec![sum]), &operands);
    let index = value_of(rewriter, index, Type::INDEX);
    rewriter.replace_op(op, &[index]);
    Some(())
}
