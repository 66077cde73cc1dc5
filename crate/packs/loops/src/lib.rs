//! The affine dialect, its analyses, and the passes on loops.

pub mod affine;
pub mod passes;
pub mod ranges;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&affine::DIALECT);
    ranges::attach();

    registry.add::<passes::affine::AffineDataCopyGeneration>();
    registry.add::<passes::affine::AffineLoopFusion>();
    registry.add::<passes::affine::AffineScalarReplacement>();
    registry.add::<passes::affine::SimplifyAffineStructures>();
    registry.add::<passes::affine::AffineLoopInvariantCodeMotion>();
    registry.add::<passes::affine::AffineLoopNormalize>();
    registry.add::<passes::affine::AffineParallelize>();
    registry.add::<passes::affine::AffineLoopTiling>();
    registry.add::<passes::affine::AffineLoopUnroll>();
    registry.add::<passes::affine::AffineLoopUnrollAndJam>();
    registry.add::<passes::affine::LoopCoalescing>();
    registry.add::<passes::scf::ScfForLoopRangeFolding>();
    registry.add::<passes::scf::ScfForLoopSpecialization>();
    registry.add::<passes::scf::ScfParallelLoopFusion>();
    registry.add::<passes::scf::ScfParallelLoopSpecialization>();
    registry.add::<passes::scf::ScfParallelLoopTiling>();
    registry.add::<passes::expand_strided_metadata::ExpandStridedMetadataPass>();
    registry.add::<passes::int_ranges::ArithIntRangeOpts>();
    registry.add::<passes::int_ranges::ArithUnsignedWhenEquivalentPass>();
    registry.add::<passes::peeling::ScfForLoopPeeling>();
}
