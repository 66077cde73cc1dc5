//! The memref dialect: buffers, views of them, and accesses to them.

mod access;
mod allocation;
mod atomic;
mod cast;
mod constraints;
mod dma;
mod global;
mod layout;
mod scope;
mod shape;
mod slots;

pub use access::*;
pub use allocation::*;
pub use atomic::*;
pub use cast::*;
pub use dma::*;
pub use global::*;
pub use layout::Layout;
use passlab_ir::Dialect;
use passlab_ir::interfaces::Inlining;
pub use scope::*;
pub use shape::*;

pub static DIALECT: Dialect = Dialect {
    summary: "Buffers, views of them, loads and stores",
    ops: &[ACCESS_OPS, ALLOCATION_OPS, ATOMIC_OPS, CAST_OPS, DMA_OPS, GLOBAL_OPS, SCOPE_OPS, SHAPE_OPS],
    materialize_constant: crate::arith::materialize_constant,
    interfaces: &[&Inlining::OPS_AND_REGIONS],
    ..Dialect::named("memref")
};

/// Declares functions that suggest a name for an op's one result.
macro_rules! result_names {
    ($($function:ident $name:literal),*) => {$(
        fn $function(op: passlab_ir::Op<'_>, suggest: passlab_ir::NameSink<'_>) {
            suggest(op.result(0), $name);
        }
    )*};
}

use result_names;
