//! The passes that give tensors buffers, and that place and free those.

mod bodies;
pub mod bufferizable;
mod dealloc;
mod departures;
mod flow;
mod models;
pub mod one_shot;
mod passes;
mod placement;

pub use passes::deallocation::register_pipeline;
pub use passes::empty_tensors::eliminate_empty_tensors;
use passlab_pass::Registry;
pub use placement::hoisting::{Goal, hoist};

/// Adds this pack's passes, and makes the ops of the packs below bufferizable.
pub fn register(registry: &mut Registry) {
    models::attach();

    registry.add::<passes::deallocation::BufferDeallocationSimplificationPass>();
    registry.add::<passes::deallocation::ConvertBufferizationToMemRefPass>();
    registry.add::<passes::deallocation::LowerDeallocationsPass>();
    registry.add::<passes::deallocation::OwnershipBasedBufferDeallocationPass>();
    registry.add::<passes::empty_tensors::EmptyTensorEliminationPass>();
    registry.add::<passes::empty_tensors::EmptyTensorToAllocTensorPass>();
    registry.add::<passes::one_shot_bufferize::OneShotBufferizePass>();
    registry.add::<passes::placement::BufferHoistingPass>();
    registry.add::<passes::placement::BufferLoopHoistingPass>();
    registry.add::<passes::placement::BufferResultsToOutParamsPass>();
    registry.add::<passes::placement::DropEquivalentBufferResultsPass>();
    registry.add::<passes::placement::OptimizeAllocationLivenessPass>();
    registry.add::<passes::placement::PromoteBuffersToStackPass>();
}
