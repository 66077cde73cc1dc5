//! The [`Bufferizable`] model of each op, a file for each family.

mod arith;
mod bufferization;
mod choices;
mod func;
mod linalg;
mod loops;
mod ml_program;
mod tensor_makers;
mod tensor_views;
mod vector;

use passlab_ir::OpDef;

use crate::bufferizable::Bufferizable;

type Models = &'static [(&'static OpDef, Bufferizable)];

pub fn attach() {
    let families = [
        arith::MODELS,
        bufferization::MODELS,
        choices::MODELS,
        func::MODELS,
        loops::MODELS,
        ml_program::MODELS,
        tensor_makers::MODELS,
        tensor_views::MODELS,
        vector::MODELS,
    ];
    families.into_iter().flatten().for_each(|(op, model)| op.attach(model));
    linalg::attach();
}
