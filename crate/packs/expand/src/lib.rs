//! The passes that spell ops out in simpler ones, on the way to LLVM.

pub mod complex;
pub mod duplicate_functions;
mod expansion;
pub mod math;
pub mod memref;
pub mod wider_floats;

use passlab_pass::Registry;

/// Adds this pack's passes.
pub fn register(registry: &mut Registry) {
    registry.add::<complex::ConvertComplexToStandardPass>();
    registry.add::<duplicate_functions::DuplicateFunctionEliminationPass>();
    registry.add::<math::funcs::ConvertMathToFuncs>();
    registry.add::<math::libm::ConvertMathToLibmPass>();
    registry.add::<memref::flatten::FlattenMemrefsPass>();
    registry.add::<memref::normalize::NormalizeMemRefsPass>();
    registry.add::<memref::realloc::ExpandReallocPass>();
    registry.add::<memref::reshape::ExpandOpsPass>();
    registry.add::<wider_floats::ArithEmulateUnsupportedFloats>();
    registry.add::<wider_floats::MathExtendToSupportedTypes>();
}
