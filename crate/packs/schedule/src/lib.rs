//! The transform dialect and its interpreter.

pub mod passes;
pub mod transform;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&transform::DIALECT);

    registry.add::<passes::interpreter::InterpreterPass>();
}
