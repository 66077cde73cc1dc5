//! The `tosa` dialect: the operators of neural networks, on whole tensors.

mod attrs;
mod fold;
mod infer;
mod ops;
pub(crate) mod patterns;
mod syntax;
mod types;
pub(crate) mod values;
pub(crate) mod verify;

pub use attrs::{BlockSize, NanMode, ResizeMode, RoundingMode};
pub use infer::{Inferred, ShapeInference};
pub use ops::*;
use passlab_ir::interfaces::Inlining;
use passlab_ir::{Attr, Dialect, OpState, Type};
pub use types::{shape_rank, shape_type};

pub static DIALECT: Dialect = Dialect {
    summary: "The operators of neural networks, on whole tensors.",
    ops: &[ELEMENTWISE_OPS, TENSOR_OPS, LAYOUT_OPS, PROGRAM_OPS, SHAPE_OPS],
    types: &[&types::SHAPE_TYPE, &types::MX_INT8],
    attrs: attrs::ALL,
    enums: &[&NanMode, &ResizeMode, &RoundingMode, &BlockSize],
    materialize_constant,
    interfaces: &[&Inlining::OPS_AND_REGIONS],
    ..Dialect::named("tosa")
};

fn materialize_constant(value: Attr, ty: Type) -> Option<OpState> {
    let def = if shape_rank(ty).is_some() { &ConstShape } else { &Const };
    let mut state = OpState::new(def);
    state.set("values", value);
    state.result_types.push(ty);
    value.is_elements().then_some(state)
}
