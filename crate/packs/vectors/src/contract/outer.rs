//! Lowers `vector.outerproduct` to a product for each row.

use passlab_core::arith;
use passlab_ir::{OpId, Pattern, Rewriter, ValueId, require};
use passlab_structured::vector::{CombiningKind, Fma, OuterProduct};

use super::multiply;
use crate::build::{VectorBuilder, accumulate, outside_mask, replace, rows};

pub static OUTER_PRODUCT: &[Pattern] = &[Pattern::new("OuterProductOpLowering", lower).rooted_at(&OuterProduct)];

fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (root, mask) = outside_mask(rewriter, op);
    let product = rewriter.view::<OuterProduct>(op);
    let kind = product.kind();
    let lhs = product.lhs().id();
    let rhs = product.rhs().id();
    let accumulator = product.acc().map(|accumulator| accumulator.id());
    let row_type = product.rhs().ty();
    let ty = product.result().ty();
    require!(kind.arith_op(ty.element_or_self()).is_some(), "the kind does not suit the elements");
    if !row_type.is_vector() {
        let factor = rewriter.broadcast(rhs, ty);
        let result = multiply_and_accumulate(rewriter, kind, [lhs, factor], accumulator, mask);
        return replace(rewriter, root, result);
    }
    let rows = rows(ty)?;
    let mut result = rewriter.zero(ty);
    for index in rows {
        let scalar = rewriter.extract(lhs, &[index]);
        let factor = rewriter.broadcast(scalar, row_type);
        let [start, row_mask] = [accumulator, mask].map(|whole| Some(rewriter.extract(whole?, &[index])));
        let row = multiply_and_accumulate(rewriter, kind, [factor, rhs], start, row_mask);
        result = rewriter.insert(row, result, &[index]);
    }
    replace(rewriter, root, result)
}

/// The kind suits the elements.
pub(super) fn multiply_and_accumulate(
    rewriter: &mut Rewriter<'_>,
    kind: CombiningKind,
    [lhs, rhs]: [ValueId; 2],
    accumulator: Option<ValueId>,
    mask: Option<ValueId>,
) -> ValueId {
    let Some(accumulator) = accumulator else { return multiply(rewriter, lhs, rhs) };
    let ty = rewriter.type_of(accumulator);
    if kind == CombiningKind::Add && ty.is_vector() && ty.element_or_self().is_float() {
        let fused = Fma::builder(rewriter).lhs(lhs).rhs(rhs).acc(accumulator).create_value();
        return mask.map_or(fused, |mask| arith::select(rewriter, mask, fused, accumulator));
    }
    let product = multiply(rewriter, lhs, rhs);
    accumulate(rewriter, kind, product, accumulator, mask)
}
