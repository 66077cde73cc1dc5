//! A concatenation as insertions into an empty tensor.

use passlab_ir::{AffineExpr, AffineMap, OpId, Pattern, Rewriter};
use passlab_loops::affine::composed_apply;
use passlab_structured::tensor::{self, Concat};

pub static DECOMPOSE_CONCAT: &[Pattern] = &[Pattern::new("DecomposeTensorConcatOp", decompose).rooted_at(&Concat)];

fn decompose(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let concat = rewriter.view::<Concat>(id);
    let inputs = concat.inputs().ids();
    let dimension = concat.dim() as usize;
    let ty = concat.result().ty();
    let sum = AffineMap::new(0, 2, vec![AffineExpr::symbol(0) + AffineExpr::symbol(1)]);
    let mut whole = Vec::new();
    let mut slices = Vec::new();
    for &input in &inputs {
        let mut slice = tensor::leading_slice(tensor::sizes_of(rewriter, input));
        if whole.is_empty() {
            whole.clone_from(&slice.sizes);
        } else {
            slice.offsets[dimension] = whole[dimension];
            whole[dimension] = composed_apply(rewriter, &sum, &[whole[dimension], slice.sizes[dimension]]);
        }
        slices.push(slice);
    }
    let mut joined = tensor::empty_as(rewriter, &whole, ty);
    for (&input, slice) in inputs.iter().zip(&slices) {
        joined = tensor::build_insert_slice(rewriter, input, joined, slice).value();
    }
    let joined = tensor::cast_unless_same(rewriter, joined, ty);
    rewriter.replace_op(id, &[joined]);
    Some(())
}
