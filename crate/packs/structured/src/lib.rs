//! The dialects of tensors, vectors and linear algebra, and their passes.

pub mod bufferization;
pub mod complex;
mod int_ranges;
pub mod linalg;
pub mod passes;
mod result_shapes;
mod scf_on_tensors;
pub mod tensor;
pub mod vector;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&bufferization::DIALECT);
    registry.context.register(&complex::DIALECT);
    registry.context.register(&linalg::DIALECT);
    registry.context.register(&tensor::DIALECT);
    registry.context.register(&vector::DIALECT);
    int_ranges::attach();
    result_shapes::attach();
    scf_on_tensors::attach(&mut registry.context);

    registry.add::<passes::fold_memref_alias_ops::FoldMemRefAliasOpsPass>();
    registry.add::<passes::fold_memref_alias_ops::affine_accesses::AffineFoldMemRefAliasOps>();
    registry.add::<passes::linalg::ConvertLinalgToAffineLoopsPass>();
    registry.add::<passes::linalg::ConvertLinalgToLoopsPass>();
    registry.add::<passes::linalg::ConvertLinalgToParallelLoopsPass>();
    registry.add::<passes::linalg::LinalgGeneralizeNamedOpsPass>();
    registry.add::<passes::linalg::elementwise::ConvertElementwiseToLinalgPass>();
    registry.add::<passes::linalg::fuse::LinalgElementwiseOpFusionPass>();
    registry.add::<passes::linalg::morph::LinalgMorphOpsPass>();
    registry.add::<passes::linalg::pad::ConvertTensorToLinalgPass>();
    registry.add::<passes::linalg::scalar_operands::LinalgInlineScalarOperandsPass>();
    registry.add::<passes::linalg::specialize::LinalgSpecializeGenericOpsPass>();
    registry.add::<passes::linalg::unit_dims::LinalgFoldUnitExtentDimsPass>();
    registry.add::<passes::tensor::result_dims::ReifyResultShapesPass>();
    registry.add::<passes::tensor::result_dims::ResolveRankedShapeTypeResultDimsPass>();
    registry.add::<passes::tensor::result_dims::ResolveShapedTypeResultDimsPass>();
    registry.add::<passes::tensor::subsets::FoldTensorSubsetOpsPass>();
    registry.add::<passes::loops::canonicalization::ScfForLoopCanonicalization>();
    registry.add::<passes::loops::subset_hoisting::LoopInvariantSubsetHoisting>();
    registry.add::<passes::lower_affine::expand::AffineExpandIndexOps>();
    registry.add::<passes::lower_affine::expand::AffineExpandIndexOpsAsAffine>();
    registry.add::<passes::lower_affine::LowerAffinePass>();
}
