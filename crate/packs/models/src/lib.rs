//! The dialects that machine-learning models arrive in, and the passes that lower them to tensors and `linalg`.

pub mod ml_program;
pub mod passes;
pub mod quant;
pub mod tosa;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&ml_program::DIALECT);
    registry.context.register(&quant::DIALECT);
    registry.context.register(&tosa::DIALECT);

    registry.add::<passes::TosaInferShapesPass>();
    registry.add::<passes::TosaToArithPass>();
    registry.add::<passes::TosaToLinalg>();
    registry.add::<passes::TosaToLinalgNamed>();
    registry.add::<passes::TosaToSCFPass>();
    registry.add::<passes::TosaToTensorPass>();
}
