//! The `affine` dialect: loops, conditions and memory accesses whose bounds and subscripts are affine maps.

mod apply;
mod condition;
mod index;
mod inlining;
mod loops;
mod maps;
mod memory;
mod scope;

pub use apply::*;
pub use condition::*;
pub use index::*;
pub use loops::*;
pub use maps::ValueMap;
pub use memory::*;
use passlab_ir::Dialect;
pub use scope::*;

pub static DIALECT: Dialect = Dialect {
    summary: "Loops, conditions and memory accesses with affine bounds and subscripts.",
    ops: &[APPLY_OPS, LOOP_OPS, CONDITION_OPS, ACCESS_OPS, DMA_OPS, INDEX_OPS],
    materialize_constant: passlab_core::arith::materialize_constant,
    interfaces: &[&inlining::INLINING],
    ..Dialect::named("affine")
};
