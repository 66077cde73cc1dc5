//! The `llvm` dialect: LLVM IR's instructions, intrinsics, types and metadata as ops, types and attributes.

mod aggregate;
mod arithmetic;
mod atomic;
pub mod attrs;
mod branch;
mod call;
mod cast;
mod constant;
mod data_layout;
mod func;
mod global;
mod inlining;
pub mod intrinsics;
pub mod layout;
mod memory;
mod parameter;
mod slots;
pub mod types;

pub use aggregate::*;
pub use arithmetic::*;
pub use atomic::*;
pub use attrs::enums::*;
pub use branch::*;
pub use call::*;
pub use cast::*;
pub use constant::*;
pub use func::*;
pub use global::*;
pub use memory::*;
use passlab_ir::interfaces::VectorElements;
use passlab_ir::{Dialect, Op, Traits, Verified, ensure};

pub static DIALECT: Dialect = Dialect {
    summary: "LLVM IR's instructions, intrinsics, types and metadata",
    ops: &[
        AGGREGATE_OPS,
        ARITHMETIC_OPS,
        ATOMIC_OPS,
        BRANCH_OPS,
        CALL_OPS,
        CAST_OPS,
        CONSTANT_OPS,
        FUNC_OPS,
        GLOBAL_OPS,
        MEMORY_OPS,
        intrinsics::FLOAT_OPS,
        intrinsics::FLOAT_VARIANTS,
        intrinsics::INTEGER_OPS,
        intrinsics::INTEGER_VARIANTS,
        intrinsics::MEMORY_OPS,
        intrinsics::MEMORY_VARIANTS,
        intrinsics::PREDICATED_OPS,
        intrinsics::PREDICATED_VARIANTS,
        intrinsics::RUNTIME_OPS,
        intrinsics::VECTOR_OPS,
        intrinsics::VECTOR_VARIANTS,
    ],
    types: types::ALL,
    attrs: attrs::ALL,
    enums: &[&CConv, &FastMath, &FramePointerKind, &Linkage, &Overflow, &TailCallKind, &UwTableKind],
    materialize_constant: constant::materialize,
    verify_attribute: Some(data_layout::verify_attribute),
    verify_parameter_attribute: Some(parameter::verify_attribute),
    interfaces: &[
        &inlining::INLINING,
        &slots::SLOTS,
        &VectorElements { accepts: |ty| types::is_pointer(ty) || types::is_float(ty) },
    ],
    ..Dialect::named("llvm")
};

/// As the reference does, this takes any symbol table that is isolated from above for a module.
fn verify_at_module_level(op: Op<'_>) -> Verified {
    let is_module = |parent: Op<'_>| parent.has(Traits::SYMBOL_TABLE | Traits::ISOLATED_FROM_ABOVE);
    ensure!(op, op.parent_op().is_none_or(is_module), "must appear at the module level");
    Ok(())
}
