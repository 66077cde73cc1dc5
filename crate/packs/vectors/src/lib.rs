//! Lowers `vector` ops to simpler ones, and to loops.
//!
//! Each module has one or more named sets of patterns, which passes and transform scripts put together.

pub mod broadcast;
pub mod build;
pub mod contract;
pub mod mask;
pub mod masked;
pub mod multi_reduction;
mod passes;
pub mod range;
pub mod scan;
pub mod shape_cast;
mod shuffle_tree;
pub mod sink;
pub mod slice;
mod super_vectorize;
pub mod to_scf;
pub mod transfer;
pub mod transpose;
pub mod unit_dims;
pub mod unroll;

pub use passes::simplifications;
use passlab_pass::Registry;

/// Adds this pack's passes.
pub fn register(registry: &mut Registry) {
    registry.add::<passes::ConvertVectorToSCF>();
    registry.add::<passes::LowerVectorMaskPass>();
    registry.add::<passes::LowerVectorMultiReduction>();
    registry.add::<shuffle_tree::LowerVectorToFromElementsToShuffleTree>();
    registry.add::<super_vectorize::AffineVectorize>();
}
