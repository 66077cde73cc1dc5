//! The transform dialect and its interpreter.

mod buffers;
mod independent;
mod loops;
pub mod passes;
mod patterns;
mod siblings;
mod signatures;
mod structured;
pub mod transform;
mod vectorize;

use passlab_pass::Registry;
pub use structured::tile as tiling;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&transform::DIALECT);
    passes::interpreter::attach_models();
    structured::tileable::attach();

    registry.add::<passes::block_pack::BlockPackMatmulPass>();
    registry.add::<passes::forall::ForallToFor>();
    registry.add::<passes::forall::ForallToParallel>();
    registry.add::<passes::forall::ParallelToFor>();
    registry.add::<passes::interpreter::InterpreterPass>();
}
