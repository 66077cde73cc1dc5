//! The `gpu` dialect: kernels, their launches, and what the threads of one do together.

mod attributions;
mod binary;
mod collective;
mod ids;
mod kernel;
mod launch;
mod launch_func;
mod mapping;
mod matrix;
mod memory;
pub(crate) mod ranges;
mod sparse;
mod tokens;
mod warp;

pub use attributions::{AddressSpace, WORKGROUP_COUNT};
pub use binary::Binary;
pub use collective::*;
pub use ids::*;
pub use kernel::*;
pub use launch::*;
pub use launch_func::*;
pub use mapping::*;
pub use matrix::*;
pub use memory::*;
use passlab_core::builtin;
use passlab_ir::interfaces::Inlining;
use passlab_ir::text::{AttrParser, Parsed};
use passlab_ir::{Attr, Dialect, NamedAttr, Op, Type, TypeDef, Verified, ensure};
pub use tokens::{Wait, token};
pub use warp::WarpExecuteOnLane0;

pub static DIALECT: Dialect = Dialect {
    summary: "Kernels for GPUs, and their launches",
    ops: &[
        binary::BINARY_OPS,
        collective::COLLECTIVE_OPS,
        ids::ID_OPS,
        kernel::KERNEL_OPS,
        launch::LAUNCH_OPS,
        launch_func::LAUNCH_FUNC_OPS,
        matrix::MATRIX_OPS,
        memory::MEMORY_OPS,
        sparse::SPARSE_OPS,
        tokens::TOKEN_OPS,
        warp::WARP_OPS,
    ],
    types: &[&tokens::TOKEN_TYPE, &MATRIX_TYPE, &sparse::DENSE_TYPE, &sparse::SPARSE_TYPE, &sparse::PRODUCT_TYPE],
    attrs: &[&LOOP_DIM_MAP, &MASK, &binary::KERNEL, &binary::KERNELS, &binary::OBJECT, &binary::SELECT_OBJECT],
    enums: &[
        &AddressSpace,
        &BroadcastType,
        &Dimension,
        &MatrixOperation,
        &Reduction,
        &ShuffleMode,
        &sparse::Phase,
        &sparse::Pruning,
        &sparse::Transposition,
        &BLOCK,
        &WARPGROUP,
        &WARP,
        &THREAD,
        &LANE,
        &MEMORY_SPACE,
    ],
    verify_attribute: Some(verify_attribute),
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("gpu")
};

/// Marks a module whose functions may launch the kernels in it.
pub const CONTAINER_MODULE: &str = "gpu.container_module";

fn verify_attribute(op: Op<'_>, NamedAttr { name, value }: NamedAttr) -> Verified {
    if ["gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"].contains(&name.as_str()) {
        let sizes = value.as_int_array(Type::I32);
        ensure!(op, sizes.is_some(), "{name} must be a dense i32 array");
        ensure!(op, sizes.is_some_and(|sizes| sizes.len() == 3), "{name} must contain exactly 3 elements");
    }
    if name.as_str() == CONTAINER_MODULE && value == Attr::UNIT && !op.is(&builtin::ModuleOp) {
        return Err(op.plain_error(format_args!("expected '{name}' attribute to be attached to 'builtin.module'")));
    }
    Ok(())
}

/// A type without parameters.
const fn handle_type(name: &'static str) -> TypeDef {
    TypeDef { name, parse: parse_handle, print: |_, _| {}, alias: "" }
}

fn parse_handle(parser: &mut dyn AttrParser) -> Parsed<Type> {
    let def = DIALECT.types.iter().find(|def| def.name == parser.definition_name());
    Ok(Type::dialect(def.expect("the dialect lists the type that is being parsed"), &[]))
}
