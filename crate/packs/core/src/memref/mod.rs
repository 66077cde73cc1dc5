//! The memref dialect: buffers, views of them, and accesses to them.

mod access;
mod allocation;
mod atomic;
mod cast;
pub mod constraints;
mod dma;
mod global;
mod layout;
mod metadata;
mod reassociate;
mod scope;
mod shape;
mod slots;
mod subview;
mod view;

pub use access::*;
pub use allocation::*;
pub use atomic::*;
pub use cast::*;
pub use dma::*;
pub use global::*;
pub use layout::Layout;
pub use metadata::*;
use passlab_ir::Dialect;
use passlab_ir::interfaces::Inlining;
pub use reassociate::*;
pub use scope::*;
pub use shape::*;
pub use subview::*;
pub use view::*;

pub static DIALECT: Dialect = Dialect {
    summary: "Buffers, views of them, loads and stores",
    ops: &[
        ACCESS_OPS,
        ALLOCATION_OPS,
        ATOMIC_OPS,
        CAST_OPS,
        DMA_OPS,
        GLOBAL_OPS,
        METADATA_OPS,
        REASSOCIATE_OPS,
        SCOPE_OPS,
        SHAPE_OPS,
        SUBVIEW_OPS,
        VIEW_OPS,
    ],
    materialize_constant: crate::arith::materialize_constant,
    interfaces: &[&Inlining::OPS_AND_REGIONS, &slots::SLOTS],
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
