//! Moving the indices of an access into a subview, which can then be hoisted.

use passlab_core::arith::index_constant;
use passlab_core::indexing::{Slice, all_known_as, make_constants_static};
use passlab_core::memref::{Layout, Load, Store, build_subview, subview_type, take_apart};
use passlab_ir::{AffineExpr, AffineMap, FoldResult, OpId, Pattern, Rewriter, require};
use passlab_loops::affine::composed_apply;
use passlab_structured::vector::{Mask, TransferRead, TransferWrite};

use crate::structured::number;

const NAME: &str = "LoadStoreLikeOpRewriter";

pub static EXTRACT_ADDRESSES: &[Pattern] = &[
    Pattern::new(NAME, |rewriter, op| extract_address(rewriter, op, 0)).rooted_at(&Load),
    Pattern::new(NAME, |rewriter, op| extract_address(rewriter, op, 1)).rooted_at(&Store),
    Pattern::new(NAME, |rewriter, op| extract_address(rewriter, op, 0)).rooted_at(&TransferRead),
    Pattern::new(NAME, |rewriter, op| extract_address(rewriter, op, 1)).rooted_at(&TransferWrite),
];

/// The buffer is the operand numbered `base`, and its indices follow it.
fn extract_address(rewriter: &mut Rewriter<'_>, id: OpId, base: usize) -> Option<()> {
    let op = rewriter.op(id);
    let ty = op.operand(base).ty();
    require!(Layout::of(ty).is_some(), "the source is no memref with strides");
    let shape = ty.shape()?;
    let indices = base + 1..base + 1 + shape.len();
    let mut operands = op.operands().ids();
    let mut offsets: Vec<FoldResult> = operands[indices.clone()].iter().map(|&index| index.into()).collect();
    require!(!all_known_as(rewriter, &offsets, 0), "all indices are 0");
    make_constants_static(rewriter, &mut offsets, |offset| offset >= 0);
    let ones = vec![number(1); shape.len()];
    let mut slice = Slice { offsets, sizes: ones.clone(), strides: ones };
    require!(slice.may_fit(rewriter, shape), "the access starts outside the buffer");

    let is_transfer = !op.is(&Load) && !op.is(&Store);
    // A `vector.mask` has room for its one op only.
    let outermost = op.parent_op().filter(|parent| parent.is(&Mask)).unwrap_or(op).id();
    rewriter.at(outermost);
    if is_transfer {
        let rest = AffineMap::new(0, 2, vec![AffineExpr::symbol(0) - AffineExpr::symbol(1)]);
        let sizes = take_apart(rewriter, operands[base]).1.sizes.into_iter().zip(&slice.offsets);
        slice.sizes = sizes.map(|(size, &offset)| composed_apply(rewriter, &rest, &[size, offset])).collect();
    }
    let view = subview_type(ty, &slice, &vec![false; shape.len()])?;
    operands[base] = build_subview(rewriter, operands[base], &slice, view).value();
    operands[indices].fill(index_constant(rewriter, 0));
    rewriter.set_operands(id, &operands);
    Some(())
}
