//! What the ops of each dialect do.

mod affine;
pub(crate) mod arrays;
mod bufferization;
pub(crate) mod calls;
pub(crate) mod casts;
mod complex;
pub(crate) mod constants;
mod control;
mod gpu;
mod linalg;
mod llvm;
pub(crate) mod memref;
mod omp;
mod parallel;
pub(crate) mod scalar;
mod tasks;
mod tensor;
pub(crate) mod types;
mod vector;

use std::sync::Once;

use passlab_ir::OpDef;

use crate::machine::{Machine, Meaning, Ran};

/// Each op with what it does.
type Table = &'static [(&'static OpDef, Meaning)];

/// Attaches the meanings, the first time that anything runs. An op that has one by then keeps it.
pub(crate) fn attach() {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        let tables = [
            affine::MEANINGS,
            bufferization::MEANINGS,
            calls::MEANINGS,
            casts::MEANINGS,
            constants::MEANINGS,
            control::MEANINGS,
            gpu::MEANINGS,
            linalg::MEANINGS,
            llvm::MEANINGS,
            llvm::VECTOR_MEANINGS,
            memref::MEANINGS,
            omp::MEANINGS,
            parallel::MEANINGS,
            tasks::MEANINGS,
            tensor::MEANINGS,
            vector::LAYOUT_MEANINGS,
            vector::MEMORY_MEANINGS,
            vector::REDUCE_MEANINGS,
        ];
        for (def, meaning) in tables.into_iter().flatten() {
            def.attach(meaning);
        }
        linalg::attach();
        llvm::attach();
        complex::attach();
        scalar::attach();
    });
}

fn do_nothing(_: &mut Machine<'_>, _: passlab_ir::Op<'_>) -> Ran {
    Ok(())
}

/// The result is the first operand.
fn pass_on<'a>(machine: &mut Machine<'a>, op: passlab_ir::Op<'a>) -> Ran {
    let value = machine.take(op.operand(0), op);
    machine.give(op, value)
}
