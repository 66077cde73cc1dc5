//! The affine dialect, its analyses, and the passes on loops.

pub mod affine;
pub mod passes;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&affine::DIALECT);

    registry.add::<passes::affine::AffineLoopInvariantCodeMotion>();
    registry.add::<passes::affine::AffineLoopNormalize>();
    registry.add::<passes::affine::AffineParallelize>();
    registry.add::<passes::affine::AffineLoopTiling>();
    registry.add::<passes::affine::AffineLoopUnroll>();
    registry.add::<passes::expand_strided_metadata::ExpandStridedMetadataPass>();
    registry.add::<passes::peeling::ScfForLoopPeeling>();
}
