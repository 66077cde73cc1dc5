//! Dialects and patterns that are written as IR: `irdl` with its loader, and `pdl` with its interpreter.

pub mod irdl;
mod kinds;
pub mod loading;
pub mod passes;
pub mod patterns;
pub mod pdl;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&irdl::DIALECT);
    registry.context.register(&pdl::DIALECT);

    registry.add::<passes::ApplyPdlPatterns>();
    registry.add::<passes::TestPdlByteCode>();
}
