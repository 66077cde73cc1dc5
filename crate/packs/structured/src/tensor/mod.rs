//! The `tensor` dialect: making, reading and reshaping immutable arrays.

mod build;
mod cast;
mod concat;
mod create;
mod destination;
mod dimension;
mod element;
mod gather;
mod pad;
mod pad_rules;
mod reshape;
mod slice;
mod slice_rules;

pub use build::*;
pub use cast::{Bitcast, Cast, before_forgetting, cast_to, cast_unless_same, refines};
pub use concat::Concat;
pub use create::CAST_OF_EMPTY;
pub use create::{Empty, FromElements, Generate, Splat, Yield, empty};
pub use destination::ABSORB_CASTS;
pub use destination::{SECOND_OPERAND, rebuild_with};
pub use dimension::{Dim, Rank, size_of};
pub use element::{Extract, Insert};
pub use gather::{Gather, Scatter};
pub use pad::Pad;
pub use pad_rules::uniform_padding;
pub use passlab_interfaces::destination::{Destinations, destination_of};
use passlab_ir::interfaces::Inlining;
use passlab_ir::{Attr, Dialect, NameSink, Op, OpState, Type, Value};
pub use reshape::{CollapseShape, ExpandShape, Reshape};
pub use slice::{ExtractSlice, InsertSlice, ParallelInsertSlice};

use crate::complex;
use passlab_core::arith;

pub static DIALECT: Dialect = Dialect {
    summary: "Making, reading and reshaping tensors.",
    ops: &[
        cast::OPS,
        concat::OPS,
        create::OPS,
        dimension::OPS,
        element::OPS,
        gather::OPS,
        pad::OPS,
        reshape::OPS,
        slice::OPS,
    ],
    materialize_constant,
    interfaces: &[&Inlining::OPS_AND_REGIONS],
    ..Dialect::named("tensor")
};

fn materialize_constant(value: Attr, ty: Type) -> Option<OpState> {
    arith::materialize_constant(value, ty).or_else(|| (complex::DIALECT.materialize_constant)(value, ty))
}

/// Names a result after its op, as a participle where the op is a verb.
fn name_result(op: Op<'_>, name: NameSink<'_>) {
    let word = match op.name().trim_start_matches("tensor.") {
        "collapse_shape" => "collapsed",
        "expand_shape" => "expanded",
        "extract" => "extracted",
        "extract_slice" => "extracted_slice",
        "generate" => "generated",
        "insert" => "inserted",
        "insert_slice" => "inserted_slice",
        "pad" => "padded",
        noun => noun,
    };
    name(op.result(0), word);
}

/// The dimensions of a ranked tensor.
fn shape(tensor: Value<'_>) -> &'static [i64] {
    tensor.ty().shape().unwrap_or_default()
}

/// Any selection from a splat is a splat.
fn of_splat(op: Op<'_>) -> Option<Attr> {
    let dense = op.operand(0).constant()?.as_dense()?;
    let ty = op.result(0).ty();
    (dense.is_splat() && ty.has_static_shape()).then(|| dense.reshaped(ty))
}

/// The value of a constant that a dense literal can hold.
fn dense_element(scalar: Value<'_>) -> Option<Attr> {
    let is_complex = |value: Attr| scalar.ty().complex_part().is_some() && value.as_array().is_some();
    scalar.constant().filter(|&value| value.is_number() || is_complex(value))
}
